//! The selected item's name, place and size, so that everything can also be done by keyboard.

use hearth_core::home::{DeviceKind, Layout, Point};
use yew::prelude::*;

use super::{
    editor::Editor,
    edits::{self, Item, resize},
};
use crate::parts::controls::{input, select};

/// A typed length must be less than this, which keeps a slip from throwing the plan off the screen.
const LONGEST_METRES: f32 = 500.0;
const HOW_TO_SELECT: &str =
    "Drag a sensor, device or room to move it, or pick one here. A picked room's corner resizes it.";
const WHY_NAME_ROOMS: &str =
    "Rooms with usual names, such as Kitchen, Bedroom and Bathroom, give a log with no labels its first guess.";

pub fn panel(editor: &Editor, layout: &Layout, selected: Option<Item>) -> Html {
    let set_selected = editor.selected.clone();
    let add_room = editor.on(move |layout, _| {
        set_selected.set(Some(edits::add_room(layout, Point::default(), Point { x: 3.0, y: 3.0 })))
    });
    let predict_again = editor.lab.on(|lab, _| lab.change_project(|_| {}));
    html! {
        <section class="card" aria-label="Selection">
            {picker(editor, layout, selected)}
            if let Some(item) = selected {
                {fields(editor, layout, item)}
            } else {
                <p class="muted">{HOW_TO_SELECT}</p>
            }
            <h3>{"Whole plan"}</h3>
            <div class="toolbar">
                <button onclick={add_room}>{"Add a room"}</button>
                if layout.inferred {
                    <button onclick={editor.on(|layout, _| layout.inferred = false)}>
                        {"Mark the plan as checked"}
                    </button>
                }
                if layout.backdrop.is_some() {
                    <button onclick={editor.on(|layout, _| layout.backdrop = None)}>{"Remove the picture"}</button>
                }
                <button onclick={predict_again}>{"Predict again with these rooms"}</button>
            </div>
            <p class="muted">{WHY_NAME_ROOMS}</p>
        </section>
    }
}

fn picker(editor: &Editor, layout: &Layout, selected: Option<Item>) -> Html {
    let items: Vec<_> = Item::all(layout).collect();
    let label = |item: &Item| match item {
        Item::Room(_) => format!("Room: {}", item.name(layout)),
        Item::Sensor(_) => format!("Sensor: {}", item.name(layout)),
        Item::Device(index) => format!("Device: {} {}", layout.devices[*index].room, item.name(layout)),
    };
    let options = [(String::new(), "Nothing".into())]
        .into_iter()
        .chain(items.iter().enumerate().map(|(index, item)| (index.to_string(), label(item))));
    let current =
        items.iter().position(|item| Some(*item) == selected).map_or(String::new(), |index| index.to_string());
    let set_selected = editor.selected.clone();
    let choices = items.clone();
    let pick = Callback::from(move |index: String| {
        set_selected.set(index.parse().ok().and_then(|index: usize| choices.get(index).copied()))
    });
    select("Selected", current, options, pick)
}

fn fields(editor: &Editor, layout: &Layout, item: Item) -> Html {
    // Sensors come from the log, so they can only be moved.
    let is_sensor = matches!(item, Item::Sensor(_));
    let rename = editor.on(move |layout, name: String| {
        if !name.trim().is_empty() {
            item.rename(layout, name.trim());
        }
    });
    let at = item.position(layout);
    let set_left = on_metres(editor, move |layout, x| item.shift(layout, x - item.position(layout).x, 0.0));
    let set_top = on_metres(editor, move |layout, y| item.shift(layout, 0.0, y - item.position(layout).y));
    let set_selected = editor.selected.clone();
    let remove = editor.on(move |layout, _| {
        set_selected.set(None);
        item.remove(layout);
    });
    html! {
        <div class="toolbar fields">
            if !is_sensor { {input("Name", "text", item.name(layout), rename)} }
            {metres("From left (m)", at.x, set_left)}
            {metres("From top (m)", at.y, set_top)}
            {match item {
                Item::Room(index) => room_fields(editor, layout, index),
                Item::Device(index) => device_fields(editor, layout, index),
                Item::Sensor(_) => Html::default(),
            }}
            if !is_sensor { <button class="danger" onclick={remove}>{"Remove"}</button> }
        </div>
    }
}

fn room_fields(editor: &Editor, layout: &Layout, index: usize) -> Html {
    let room = &layout.rooms[index];
    let set_width = on_metres(editor, move |layout, width| resize(layout, Item::Room(index), Some(width), None));
    let set_depth = on_metres(editor, move |layout, depth| resize(layout, Item::Room(index), None, Some(depth)));
    let set_floor =
        editor.on(move |layout, floor: String| layout.rooms[index].floor = (!floor.is_empty()).then_some(floor));
    let set_aliases = editor.on(move |layout, text: String| layout.rooms[index].aliases = names_in(&text));
    let add_button = |name: &'static str, kind| {
        let onclick = editor.on(move |layout, _| edits::add_device(layout, index, name, kind));
        html! { <button {onclick}>{format!("Add {name}")}</button> }
    };
    html! { <>
        {metres("Width (m)", room.area.width, set_width)}
        {metres("Depth (m)", room.area.height, set_depth)}
        {input("Floor", "text", room.floor.as_deref().unwrap_or_default(), set_floor)}
        {input("Other names", "text", room.aliases.join(", "), set_aliases)}
        {add_button("Light", DeviceKind::Light)}
        {add_button("AC", DeviceKind::Ac)}
        {add_button("Curtain", DeviceKind::Curtain)}
    </> }
}

fn device_fields(editor: &Editor, layout: &Layout, index: usize) -> Html {
    let set_aliases = editor.on(move |layout, text: String| layout.devices[index].aliases = names_in(&text));
    input("Other names", "text", layout.devices[index].aliases.join(", "), set_aliases)
}

fn metres(label: &str, value: f32, on_change: Callback<String>) -> Html {
    input(label, "text", format!("{value:.2}"), on_change)
}

/// Text that is not a likely length changes nothing.
fn on_metres(editor: &Editor, change: impl Fn(&mut Layout, f32) + 'static) -> Callback<String> {
    editor.on(move |layout, text: String| {
        if let Ok(metres) = text.parse::<f32>()
            && metres.abs() < LONGEST_METRES
        {
            change(layout, metres);
        }
    })
}

fn names_in(list: &str) -> Vec<String> {
    list.split(',').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect()
}
