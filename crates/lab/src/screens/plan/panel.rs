//! The selected item's name, place and size, so that everything can also be done by keyboard.

use hearth_core::home::{DeviceKind, Layout, Point};
use yew::prelude::*;

use super::{
    Editor,
    edits::{self, Item, resize},
};
use crate::parts::controls::{input, select};

pub(super) fn panel(editor: &Editor, layout: &Layout, selected: Option<Item>) -> Html {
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
    let (set, choices) = (editor.selected.clone(), items.clone());
    let pick = Callback::from(move |index: String| {
        set.set(index.parse().ok().and_then(|index: usize| choices.get(index).copied()))
    });
    let set = editor.selected.clone();
    let add_room =
        editor.on(move |layout, _| set.set(Some(edits::add_room(layout, Point::default(), Point { x: 3.0, y: 3.0 }))));
    html! {
        <section class="card" aria-label="Selection">
            {select("Selected", current, options, pick)}
            if let Some(item) = selected { {fields(editor, layout, item)} } else { <p class="muted">{"Drag a sensor, device or room to move it, or pick one here. A picked room's corner resizes it."}</p> }
            <h3>{"Whole plan"}</h3>
            <div class="toolbar">
                <button onclick={add_room}>{"Add a room"}</button>
                if layout.inferred { <button onclick={editor.on(|layout, _| layout.inferred = false)}>{"Mark the plan as checked"}</button> }
                if layout.backdrop.is_some() { <button onclick={editor.on(|layout, _| layout.backdrop = None)}>{"Remove the picture"}</button> }
                <button onclick={editor.lab.on(|lab, _| lab.change_project(|_| {}))}>{"Predict again with these rooms"}</button>
            </div>
            <p class="muted">{"Rooms with usual names, such as Kitchen, Bedroom and Bathroom, give a log with no labels its first guess."}</p>
        </section>
    }
}

fn fields(editor: &Editor, layout: &Layout, item: Item) -> Html {
    let metres = |label: &str, value: f32, change: fn(&mut Layout, Item, f32)| {
        let parsed = move |layout: &mut Layout, text: String| {
            text.parse::<f32>()
                .into_iter()
                .filter(|metres| metres.abs() < 500.0)
                .for_each(|metres| change(layout, item, metres))
        };
        input(label, "text", format!("{value:.2}"), editor.on(parsed))
    };
    let list =
        |text: String| text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect();
    let at = item.position(layout);
    let own = match item {
        Item::Room(index) => {
            let room = &layout.rooms[index];
            let add = |name: &'static str, kind| html! { <button onclick={editor.on(move |layout, _| edits::add_device(layout, index, name, kind))}>{format!("Add {name}")}</button> };
            html! { <>
                {metres("Width (m)", room.area.width, |layout, item, width| resize(layout, item, Some(width), None))}
                {metres("Depth (m)", room.area.height, |layout, item, height| resize(layout, item, None, Some(height)))}
                {input("Floor", "text", room.floor.as_deref().unwrap_or_default(), editor.on(move |layout, floor: String| layout.rooms[index].floor = Some(floor).filter(|floor| !floor.is_empty())))}
                {input("Other names", "text", room.aliases.join(", "), editor.on(move |layout, text| layout.rooms[index].aliases = list(text)))}
                {add("Light", DeviceKind::Light)}{add("AC", DeviceKind::Ac)}{add("Curtain", DeviceKind::Curtain)}
            </> }
        }
        Item::Device(index) => input(
            "Other names",
            "text",
            layout.devices[index].aliases.join(", "),
            editor.on(move |layout, text| layout.devices[index].aliases = list(text)),
        ),
        Item::Sensor(_) => Html::default(),
    };
    let (is_own, set) = (!matches!(item, Item::Sensor(_)), editor.selected.clone());
    html! {
        <div class="toolbar fields">
            if is_own { {input("Name", "text", item.name(layout), editor.on(move |layout, name: String| if !name.trim().is_empty() { item.rename(layout, name.trim()) }))} }
            {metres("From left (m)", at.x, |layout, item, x| item.shift(layout, x - item.position(layout).x, 0.0))}
            {metres("From top (m)", at.y, |layout, item, y| item.shift(layout, 0.0, y - item.position(layout).y))}
            {own}
            if is_own { <button class="danger" onclick={editor.on(move |layout, _| { set.set(None); item.remove(layout) })}>{"Remove"}</button> }
        </div>
    }
}
