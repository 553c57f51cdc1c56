//! A home's plan, with whatever a screen lights up on it.

use std::rc::Rc;

use hearth_core::home::{EntityKind, Layout, PlacedSensor, Point, Rect, SensorKind};
use yew::prelude::*;

use super::{
    activities::title,
    device_symbols,
    devices::Device,
    gestures::{Editing, Press},
    plan_words::{Scene, Subject, floors},
    same::Same,
    symbols::{self, moved_to, rect},
    zooming::use_zoom,
};

const HOW_TO_ASK: &str = "Pick anything for its name.";
/// On a smaller drawing, sensors' names would bury the furniture.
const ROOMY_PIXELS_PER_METRE: f32 = 36.0;

/// The part of the plane that the plan needs.
pub fn bounds(layout: &Layout, devices: &[Device]) -> Rect {
    let corners = layout
        .rooms
        .iter()
        .flat_map(|room| [(room.area.x, room.area.y), (room.area.x + room.area.width, room.area.y + room.area.height)]);
    let points = corners.chain(
        layout.sensors.iter().flat_map(|sensor| [(sensor.at.x, sensor.at.y), (sensor.at.x + 0.2, sensor.at.y + 0.2)]),
    );
    let points = points.chain(devices.iter().map(|device| (device.at.x, device.at.y)));
    let [left, top, right, bottom] = points.fold([0.0_f32, 0.0, 6.0, 4.0], |[left, top, right, bottom], (x, y)| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    });
    let heading = if floors(layout).is_empty() { 0.0 } else { 0.6 };
    Rect { x: left - 0.35, y: top - 0.35 - heading, width: right - left + 0.7, height: bottom - top + 0.7 + heading }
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
    /// These are drawn, and the layout's own are not.
    #[prop_or_default]
    pub devices: Vec<Device>,
    /// The whole that can be zoomed into, if not the plan's own bounds.
    #[prop_or_default]
    pub view: Option<Rect>,
    #[prop_or_default]
    pub editing: Option<Editing>,
    /// An editor keeps the selection itself. Otherwise it is whatever was last tapped.
    #[prop_or_default]
    pub selected: Option<Subject>,
    #[prop_or_default]
    pub on_tap: Callback<Press>,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Floorplan(props: &Props) -> Html {
    let layout = &props.layout;
    let whole = props.view.unwrap_or_else(|| bounds(layout, &props.devices));
    let zoom = use_zoom(whole, props.editing.clone());
    let tapped = use_state_eq(|| None);
    let is_editable = props.editing.is_some();
    let is_roomy = zoom.view().pixels_per_metre() >= ROOMY_PIXELS_PER_METRE;
    let scene = Scene {
        layout: layout.clone(),
        whole,
        pixels_per_metre: zoom.view().pixels_per_metre(),
        devices: props.devices.clone(),
        has_sensors: props.devices.is_empty() || is_editable,
        names_sensors: layout.fixtures.is_empty() || (is_roomy && (is_editable || zoom.view().is_zoomed())),
        marked: props.marked.clone(),
        selected: if is_editable { props.selected } else { *tapped },
    };
    let building = use_memo(Same(layout.clone()), |_| draw_building(layout));
    let names = use_memo(scene.clone(), Scene::names);
    use_effect_with(props.selected, {
        let (zoom, area) = (zoom.clone(), props.selected.and_then(|subject| scene.area_of(subject)));
        move |_| zoom.show(area.map_or(zoom.view(), |area| zoom.view().revealing(area)))
    });
    let on_tap = {
        let scene = scene.clone();
        props.on_tap.reform(move |press| {
            tapped.set(scene.subject_at(press));
            press
        })
    };
    let Rect { x, y, width, height } = zoom.view().view_box();
    let picture = html! {
        <svg class="plan" viewBox={format!("{x} {y} {width} {height}")} role="img"
            aria-label={format!("Floorplan: {}", layout.name)}>
            {(*building).clone()}
            {draw_contents(props, &scene)}
            <g class="names">{(*names).clone()}</g>
            {props.children.clone()}
        </svg>
    };
    html! {
        <div class="floorplan">
            {zoom.frame(picture, on_tap)}
            <div class="plan-bar">
                <p class="muted" aria-live="polite">{scene.caption().unwrap_or_else(|| HOW_TO_ASK.into())}</p>
                {zoom.buttons()}
            </div>
            if !props.devices.is_empty() { {key_with_devices(props, &scene)} }
        </div>
    }
}

fn draw_contents(props: &Props, scene: &Scene) -> Html {
    let (layout, scale) = (&props.layout, scene.sensor_scale());
    let devices = props.devices.iter().map(device_symbols::draw);
    let sensors = layout.sensors.iter().enumerate().map(|(index, sensor)| draw_sensor(props, index, sensor, scale));
    let trail = props.trail.array_windows().enumerate().map(|(index, [from, to])| {
        let d = format!("M{} {}L{} {}", from.x, from.y, to.x, to.y);
        let opacity = (index + 1) as f32 / props.trail.len() as f32;
        html! { <path class="trail" {d} opacity={opacity.to_string()} /> }
    });
    html! { <>
        <g>{for devices}</g>
        <g>{for trail}</g>
        if scene.has_sensors { <g>{for sensors}</g> }
        if let Some(here) = props.trail.last() {
            <circle class="resident" r=".2" transform={format!("{} scale({scale})", moved_to(*here))} />
        }
        if let Some(area) = scene.selected.and_then(|subject| scene.area_of(subject)) { {rect("outline", area, 0.0)} }
    </> }
}

fn draw_sensor(props: &Props, index: usize, sensor: &PlacedSensor, scale: f32) -> Html {
    let level = props.levels.get(index).copied().unwrap_or_default();
    let heat = props.heat.get(index).copied().unwrap_or_default();
    let is_marked = props.marked.contains(&sensor.name);
    let class = classes!("sensor", (level >= 1.0).then_some("on"), is_marked.then_some("marked"));
    html! {
        <g {class} transform={format!("{} scale({scale})", moved_to(sensor.at))}>
            <title>{&sensor.name}</title>
            if heat > 0.0 { <circle class="heat" r={(0.2 + 0.75 * heat.sqrt()).to_string()} /> }
            if level > 0.0 { <circle class="halo" r=".36" opacity={format!("{level:.1}")} /> }
            if is_marked { <circle class="ring" r=".3" /> }
            {symbols::sensor(sensor.kind)}
        </g>
    }
}

/// The part of the plan that does not change as a day plays.
fn draw_building(layout: &Layout) -> Html {
    // A home file must not make the page fetch anything.
    let backdrop = layout.backdrop.clone().filter(|url| url.starts_with("data:image/"));
    let backdrop_width = bounds(layout, &[]).width.max(12.0).floor();
    html! {
        <g class={classes!(layout.inferred.then_some("inferred"))}>
            {for layout.rooms.iter().map(|room| rect("floor", room.area, 0.0))}
            if let Some(href) = backdrop {
                <image class="backdrop" {href} x="0" y="0" width={backdrop_width.to_string()} />
            }
            {for layout.fixtures.iter().map(symbols::fixture)}
            {for layout.rooms.iter().map(|room| rect("wall", room.area, 0.0))}
            {for layout.doorways.iter().map(symbols::doorway)}
        </g>
    }
}

fn key_with_devices(props: &Props, scene: &Scene) -> Html {
    let fitted = EntityKind::all().filter(|kind| props.devices.iter().any(|device| device.kind == *kind));
    let entries: Html = fitted.map(device_symbols::key).chain(props.trail.last().map(|_| resident_key())).collect();
    if scene.has_sensors {
        sensor_key(&props.layout, entries)
    } else {
        html! { <p class="legend">{entries}</p> }
    }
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
