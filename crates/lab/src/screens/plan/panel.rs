//! The selected item's name, place and size, so that everything can also be done by keyboard.

use hearth_core::home::{EntityKind, Point, Rect};
use hearth_project::{
    Edit,
    plan::{Item, Plan, PlanDevice, PlanEdit, PlanRoom},
};
use yew::prelude::*;

use super::Editor;
use crate::{
    page::browser::new_id,
    parts::{
        controls::{input, select},
        devices::full_name,
    },
};

const HOW_TO_SELECT: &str = "Pick a sensor, device or room, here or on the plan, and drag it to move it. \
    A picked room's corner resizes it. Pinch, or hold Ctrl and turn the wheel, to zoom.";
const WHY_NAME_ROOMS: &str =
    "Rooms with usual names, such as Kitchen, Bedroom and Bathroom, give a log with no labels its first guess.";
/// The buttons for any more kinds of device are folded away.
const KINDS_IN_VIEW: usize = 3;

pub(super) fn panel(editor: &Editor) -> Html {
    // The key ends one item's fields when another is selected, so what was typed goes to the one that it was meant for.
    let fields = editor.selected.iter().map(|item| {
        html! { <div class="toolbar fields" key={format!("{item:?}")}>{fields(editor, item)}</div> }
    });
    html! {
        <section class="card" aria-label="Selection">
            {picker(editor)}
            {for fields}
            if editor.selected.is_none() { <p class="muted">{HOW_TO_SELECT}</p> }
            <h3>{"Whole plan"}</h3>
            {whole_plan_buttons(editor)}
            <p class="muted">{WHY_NAME_ROOMS}</p>
        </section>
    }
}

fn whole_plan_buttons(editor: &Editor) -> Html {
    let Editor { lab, session, select, .. } = editor.clone();
    let add_room = editor.on(move |_| {
        let id = new_id();
        select.set(Some(Item::Room(id.clone())));
        PlanEdit::AddRoom(id)
    });
    let reset =
        if session.document.is_simulated() { "Back to the simulated plan" } else { "Back to the inferred plan" };
    html! {
        <div class="toolbar">
            <button onclick={add_room}>{"Add a room"}</button>
            if session.plan.is_inferred {
                <button onclick={editor.on(|_| PlanEdit::MarkChecked)}>{"Mark the plan as checked"}</button>
            }
            if session.plan.backdrop.is_some() {
                <button onclick={editor.on(|_| PlanEdit::SetBackdrop(None))}>{"Remove the picture"}</button>
            }
            if session.document.plan.is_some() {
                <button onclick={lab.on_edit(&session.origin.project, |_| Edit::UsePlanFromLog)}>{reset}</button>
            }
        </div>
    }
}

fn picker(editor: &Editor) -> Html {
    let plan = &editor.session.plan;
    let items: Vec<_> = plan.items().collect();
    let named = items.iter().enumerate().filter_map(|(index, item)| Some((index.to_string(), label(plan, item)?)));
    let options: Vec<_> = [(String::new(), "Nothing".into())].into_iter().chain(named).collect();
    let current = items.iter().position(|item| Some(item) == editor.selected.as_ref());
    let set_selected = editor.select.clone();
    let pick = Callback::from(move |index: String| {
        set_selected.set(index.parse().ok().and_then(|index: usize| items.get(index).cloned()))
    });
    select("Selected", current.map_or(String::new(), |index| index.to_string()), options, pick)
}

fn label(plan: &Plan, item: &Item) -> Option<String> {
    Some(match item {
        Item::Room(id) => format!("Room: {}", plan.room(id)?.name),
        Item::Sensor(name) => format!("Sensor: {name}"),
        Item::Device(id) => {
            let device = plan.device(id)?;
            format!("Device: {}", full_name(plan.room_of_device(device).map(|room| room.name.as_str()), &device.name))
        }
    })
}

fn fields(editor: &Editor, item: &Item) -> Option<Html> {
    let plan = &editor.session.plan;
    let Point { x, y } = plan.position(item)?;
    let [across, down] = [item.clone(), item.clone()];
    let place = html! { <>
        {metres(editor, "From left (m)", x, move |x| PlanEdit::MoveTo(across.clone(), Point { x, y }))}
        {metres(editor, "From top (m)", y, move |y| PlanEdit::MoveTo(down.clone(), Point { x, y }))}
    </> };
    Some(match item {
        Item::Room(id) => room_fields(editor, plan.room(id)?, place),
        Item::Device(id) => device_fields(editor, plan.device(id)?, place),
        // Sensors come from the log, so they can only be moved.
        Item::Sensor(_) => place,
    })
}

fn room_fields(editor: &Editor, room: &PlanRoom, place: Html) -> Html {
    let item = Item::Room(room.id.clone());
    let Rect { width, height: depth, .. } = room.area;
    let id = room.id.clone();
    let resize = move |width, depth| PlanEdit::Resize { room: id.clone(), width, depth };
    let (resize_width, resize_depth) = (resize.clone(), resize);
    let id = room.id.clone();
    let set_floor = editor.on(move |floor: String| {
        PlanEdit::SetFloor(id.clone(), Some(floor.trim().to_owned()).filter(|floor| !floor.is_empty()))
    });
    html! { <>
        {name_field(editor, &item, &room.name)}
        {place}
        {metres(editor, "Width (m)", width, move |width| resize_width(width, depth))}
        {metres(editor, "Depth (m)", depth, move |depth| resize_depth(width, depth))}
        {input("Floor", "text", room.floor.as_deref().unwrap_or_default(), set_floor)}
        {aliases_field(editor, &item, &room.aliases)}
        {add_buttons(editor, room)}
        {remove_button(editor, item.clone())}
    </> }
}

fn add_buttons(editor: &Editor, room: &PlanRoom) -> Html {
    let button = |kind: EntityKind| {
        let room = room.id.clone();
        let onclick = editor.on(move |_| PlanEdit::AddDevice { id: new_id(), room: room.clone(), kind });
        html! { <button {onclick}>{format!("Add {}", kind.usual_name())}</button> }
    };
    html! { <>
        {for EntityKind::all().take(KINDS_IN_VIEW).map(button)}
        <details class="kinds">
            <summary>{"More devices"}</summary>
            <div class="toolbar">{for EntityKind::all().skip(KINDS_IN_VIEW).map(button)}</div>
        </details>
    </> }
}

fn device_fields(editor: &Editor, device: &PlanDevice, place: Html) -> Html {
    let item = Item::Device(device.id.clone());
    html! { <>
        {name_field(editor, &item, &device.name)}
        {place}
        {aliases_field(editor, &item, &device.aliases)}
        {remove_button(editor, item.clone())}
    </> }
}

fn name_field(editor: &Editor, item: &Item, name: &str) -> Html {
    let item = item.clone();
    input("Name", "text", name, editor.on(move |name| PlanEdit::Rename(item.clone(), name)))
}

fn aliases_field(editor: &Editor, item: &Item, aliases: &[String]) -> Html {
    let item = item.clone();
    let set = editor.on(move |list: String| {
        let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
        PlanEdit::SetAliases(item.clone(), names.map(String::from).collect())
    });
    input("Other names", "text", aliases.join(", "), set)
}

fn remove_button(editor: &Editor, item: Item) -> Html {
    html! { <button class="danger" onclick={editor.on(move |_| PlanEdit::Remove(item.clone()))}>{"Remove"}</button> }
}

fn metres(editor: &Editor, label: &str, value: f32, change: impl Fn(f32) -> PlanEdit + 'static) -> Html {
    let editor = editor.clone();
    let on_change = Callback::from(move |text: String| match text.trim().replace(',', ".").parse() {
        Ok(metres) => editor.edit(change(metres)),
        Err(_) => editor.lab.notify(format!("\"{text}\" is not a length in metres, such as 3.5.")),
    });
    input(label, "text", format!("{value:.2}"), on_change)
}
