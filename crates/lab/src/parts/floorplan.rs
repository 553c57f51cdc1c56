//! A home's plan, with whatever a screen lights up on it.

use std::rc::Rc;

use hearth_core::{
    command::DeviceState,
    home::{Layout, PlacedSensor, Point, Rect, Room, SensorKind},
};
use yew::prelude::*;

use super::{
    activities::title,
    same::Same,
    symbols::{self, moved_to, rect, text},
};
use crate::wording::{short_name, spaced};

/// The part of the plane that the plan needs.
pub fn bounds(layout: &Layout) -> Rect {
    let corners = layout
        .rooms
        .iter()
        .flat_map(|room| [(room.area.x, room.area.y), (room.area.x + room.area.width, room.area.y + room.area.height)]);
    let points = corners.chain(
        layout.sensors.iter().flat_map(|sensor| [(sensor.at.x, sensor.at.y), (sensor.at.x + 0.2, sensor.at.y + 0.2)]),
    );
    let [left, top, right, bottom] = points.fold([0.0_f32, 0.0, 6.0, 4.0], |[left, top, right, bottom], (x, y)| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    });
    let heading = if floors(layout).len() > 1 { 0.4 } else { 0.0 };
    Rect { x: left - 0.35, y: top - 0.35 - heading, width: right - left + 0.7, height: bottom - top + 0.7 + heading }
}

/// Each floor's name, and its first room's corner.
fn floors(layout: &Layout) -> Vec<(&str, Point)> {
    let mut floors: Vec<_> = layout
        .rooms
        .iter()
        .filter_map(|room| Some((room.floor.as_deref()?, Point { x: room.area.x, y: room.area.y - 0.25 })))
        .collect();
    floors.dedup_by_key(|floor| floor.0);
    floors
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub layout: Rc<Layout>,
    /// By the layout's sensors: 1 is on, and less a fading memory of it.
    #[prop_or_default]
    pub levels: Vec<f32>,
    #[prop_or_default]
    pub heat: Vec<f32>,
    /// Where the resident has just been, the latest last.
    #[prop_or_default]
    pub trail: Vec<Point>,
    #[prop_or_default]
    pub marked: Vec<String>,
    /// By the layout's devices. With none, devices are not drawn.
    #[prop_or_default]
    pub devices: Vec<DeviceState>,
    #[prop_or_default]
    pub view: Option<Rect>,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Floorplan(props: &Props) -> Html {
    let layout = &props.layout;
    let building = use_memo(Same(layout.clone()), |_| draw_building(layout));
    let Rect { x, y, width, height } = props.view.unwrap_or_else(|| bounds(layout));
    let view_box = format!("{x} {y} {width} {height}");
    let devices = layout.devices.iter().zip(&props.devices).map(|(device, state)| symbols::device(device, state));
    let sensors = layout.sensors.iter().enumerate().map(|(index, sensor)| draw_sensor(props, index, sensor));
    let trail = props.trail.array_windows().enumerate().map(|(index, [from, to])| {
        let d = format!("M{} {}L{} {}", from.x, from.y, to.x, to.y);
        let opacity = (index + 1) as f32 / props.trail.len() as f32;
        html! { <path class="trail" {d} opacity={opacity.to_string()} /> }
    });
    html! {
        <svg class="plan" viewBox={view_box} role="img" aria-label={format!("Floorplan: {}", layout.name)}>
            {(*building).clone()}
            <g>{for devices}</g>
            <g>{for trail}</g>
            if props.devices.is_empty() || props.view.is_some() {
                <g>{for sensors}</g>
            }
            if let Some(here) = props.trail.last() {
                <circle class="resident" r=".2" transform={moved_to(*here)} />
            }
            {props.children.clone()}
        </svg>
    }
}

fn draw_sensor(props: &Props, index: usize, sensor: &PlacedSensor) -> Html {
    let level = props.levels.get(index).copied().unwrap_or_default();
    let heat = props.heat.get(index).copied().unwrap_or_default();
    let is_marked = props.marked.contains(&sensor.name);
    let shows_name = is_marked || props.layout.fixtures.is_empty() || props.view.is_some();
    let name_at = Point { x: 0.0, y: if is_marked { 0.52 } else { 0.36 } };
    let class = classes!("sensor", (level >= 1.0).then_some("on"), is_marked.then_some("marked"));
    html! {
        <g {class} transform={moved_to(sensor.at)}>
            <title>{&sensor.name}</title>
            if heat > 0.0 { <circle class="heat" r={(0.2 + 0.75 * heat.sqrt()).to_string()} /> }
            if level > 0.0 { <circle class="halo" r=".36" opacity={format!("{level:.1}")} /> }
            if is_marked { <circle class="ring" r=".3" /> }
            {symbols::sensor(sensor.kind)}
            if shows_name { {text("small middle", name_at, &short_name(&sensor.name))} }
        </g>
    }
}

/// The part of the plan that does not change as a day plays.
fn draw_building(layout: &Layout) -> Html {
    // A home file must not make the page fetch anything.
    let backdrop = layout.backdrop.clone().filter(|url| url.starts_with("data:image/"));
    let backdrop_width = bounds(layout).width.max(12.0).floor();
    let floors = floors(layout);
    html! {
        <g class={classes!(layout.inferred.then_some("inferred"))}>
            {for layout.rooms.iter().map(|room| rect("floor", room.area, 0.0))}
            if let Some(href) = backdrop {
                <image class="backdrop" {href} x="0" y="0" width={backdrop_width.to_string()} />
            }
            {for layout.fixtures.iter().map(symbols::fixture)}
            {for layout.rooms.iter().map(|room| rect("wall", room.area, 0.0))}
            {for layout.doorways.iter().map(symbols::doorway)}
            {for layout.rooms.iter().map(|room| room_name(layout, room))}
            if floors.len() > 1 {
                {for floors.iter().map(|(floor, at)| text("room-name", *at, floor))}
            }
        </g>
    }
}

/// At the top of a bare room, and near the middle of a furnished one.
fn room_name(layout: &Layout, room: &Room) -> Html {
    let Rect { x, y, width, height } = room.area;
    let at = if layout.fixtures.is_empty() {
        Point { x: x + width / 2.0, y: y + 0.4 }
    } else {
        Point { x: x + width / 2.0, y: y + height * 0.5 + if height < 1.5 { 0.4 } else { 0.1 } }
    };
    text(if width < 2.0 { "room-name small middle" } else { "room-name middle" }, at, &spaced(&room.name))
}

pub fn resident_key() -> Html {
    html! {
        <span class="tag">
            <svg viewBox="-.2 -.2 .4 .4" aria-hidden="true"><circle class="resident" r=".2" /></svg>
            {"Latest movement"}
        </span>
    }
}

pub fn sensor_key(layout: &Layout, more: Html) -> Html {
    let fitted = SensorKind::ALL.into_iter().filter(|kind| layout.sensors.iter().any(|sensor| sensor.kind == *kind));
    let entry = |kind: SensorKind| {
        html! {
            <span class="tag">
                <svg class="sensor" viewBox="-.2 -.2 .4 .4" aria-hidden="true">{symbols::sensor(kind)}</svg>
                {title(kind.name())}
            </span>
        }
    };
    html! { <p class="legend">{for fitted.map(entry)}{more}</p> }
}
