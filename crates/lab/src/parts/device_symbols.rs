//! How devices are drawn on a plan, in metres.

use hearth_core::home::{Entity, EntityKind, Point, Rect};
use yew::prelude::*;

use super::{
    activities::hex,
    devices::Device,
    symbols::{moved_to, rect},
    viewport::around,
};

/// The side of the tile that most kinds are drawn on.
const TILE_METRES: f32 = 0.44;
const USUAL_KELVIN: f64 = 3_000.0;

pub fn draw(device: &Device) -> Html {
    html! {
        <g class={classes!("device", device.is_active().then_some("on"))} transform={moved_to(device.at)}>
            <title>{device.in_words()}</title>
            if device.kind == EntityKind::Light && device.is_active() { {glow(device)} }
            {mark(device)}
        </g>
    }
}

/// An entry in a legend.
pub fn key(kind: EntityKind) -> Html {
    let resting = Device { kind, at: Point::default(), entity: Entity::new("", "", "off") };
    let is_wide = matches!(kind, EntityKind::Ac | EntityKind::Curtain);
    html! {
        <span class="tag">
            <svg class="device-key" viewBox={if is_wide { "-.4 -.24 .8 .48" } else { "-.24 -.24 .48 .48" }}
                aria-hidden="true">
                {mark(&resting)}
            </svg>
            {kind.usual_name()}
        </span>
    }
}

pub fn area(device: &Device) -> Rect {
    let (width, height) = match device.kind {
        EntityKind::Light => (0.34, 0.34),
        EntityKind::Curtain => (1.44, 0.24),
        EntityKind::Ac => (0.76, 0.36),
        _ => (TILE_METRES, TILE_METRES),
    };
    around(device.at, width, height)
}

fn mark(device: &Device) -> Html {
    let body = |width, height| rect("body", around(Point::default(), width, height), 0.06);
    let body = match device.kind {
        EntityKind::Curtain => return curtain(device.level()),
        EntityKind::Light => html! { <circle class="body" r=".15" /> },
        EntityKind::Ac => body(0.72, 0.32),
        _ => body(TILE_METRES, TILE_METRES),
    };
    html! { <>{body}<path d={glyph(device.kind, device.is_active())} /></> }
}

fn glyph(kind: EntityKind, is_active: bool) -> &'static str {
    use EntityKind::*;
    match (kind, is_active) {
        (Light, _) => "M-.1 -.1l.2 .2M.1 -.1l-.2 .2",
        (Ac, _) => "M-.26 0h.52M-.26 .08h.52",
        (Switch | InputBoolean, _) => "M0 -.14v.14M-.07 -.08a.11 .11 0 1 0 .14 0",
        (Fan, _) => "M0 0c-.14 -.2 .14 -.2 0 0c.24 -.02 .1 .22 0 0c-.1 .22 -.24 -.02 0 0",
        (Cover, true) => "M-.13 -.12h.26M-.13 -.06h.26",
        (Cover, false) => "M-.13 -.12h.26M-.13 -.04h.26M-.13 .04h.26M-.13 .12h.26",
        (Valve, _) => "M-.13 -.08v.16l.26 -.16v.16z",
        (Lock, true) => "M-.13 0h.18v.13h-.18zM.01 0v-.07a.06 .06 0 0 1 .12 0",
        (Lock, false) => "M-.1 -.01h.2v.14h-.2zM-.06 -.01v-.06a.06 .06 0 0 1 .12 0v.06",
        (Climate, _) => "M-.09 -.13q-.06 .07 0 .13t0 .13M0 -.13q-.06 .07 0 .13t0 .13M.09 -.13q-.06 .07 0 .13t0 .13",
        (WaterHeater | Humidifier, _) => "M0 -.14l.08 .14a.09 .09 0 1 1 -.16 0z",
        (MediaPlayer, true) => "M-.14 -.04h.05l.09 -.08v.24l-.09 -.08h-.05zM.07 -.09q.1 .09 0 .18",
        (MediaPlayer, false) => "M-.08 -.04h.05l.09 -.08v.24l-.09 -.08h-.05z",
        (Vacuum | LawnMower, _) => "M-.13 0a.13 .13 0 1 0 0 -.01M-.12 -.04h.24",
        (Scene | Script, _) => "M0 -.15Q0 0 .15 0Q0 0 0 .15Q0 0 -.15 0Q0 0 0 -.15",
        (Todo, _) => "M-.13 -.06l.04 .04l.06 -.08M.02 -.06h.11M-.13 .08l.04 .04l.06 -.08M.02 .08h.11",
        (BinarySensor, true) => "M-.12 -.12v.24M.12 -.12v.24",
        (BinarySensor, false) => "M-.03 -.12v.24M.03 -.12v.24",
        _ => "M-.13 .08a.14 .14 0 1 1 .26 0M0 .05l.06 -.1",
    }
}

fn glow(light: &Device) -> Html {
    const RINGS: u8 = 6;
    let reach_metres = if light.entity.name.contains("Ceiling") { 1.25 } else { 0.75 };
    let ring = |ring: u8| {
        let radius = reach_metres * light.level().sqrt() * f64::from(ring) / f64::from(RINGS);
        html! { <circle class="glow" r={radius.to_string()} fill={colour(light)} /> }
    };
    (1..=RINGS).map(ring).collect()
}

fn colour(light: &Device) -> String {
    if let Some(name) = light.text("color_name") {
        // Home Assistant's names are those of CSS. Only letters pass, so a home file cannot name a URL here.
        return name.chars().filter(char::is_ascii_alphabetic).collect();
    }
    let coolness = ((light.number("color_temp_kelvin").unwrap_or(USUAL_KELVIN) - 1_800.0) / 5_500.0).clamp(0.0, 1.0);
    hex([(255.0, 185.0), (165.0, 220.0), (40.0, 255.0)].map(|(warm, cool)| (warm + (cool - warm) * coolness) as u8))
}

fn curtain(openness: f64) -> Html {
    let panel = |side: i8| {
        let transform = format!("scale({side} 1) translate(-.7 0) scale({} 1)", 1.0 - 0.8 * openness);
        html! { <path class="panel" d="M0 0l.1 -.08l.1 .16l.1 -.16l.1 .16l.1 -.16l.1 .16l.1 -.08" {transform} /> }
    };
    html! { <>
        <path class="window" d="M-.7 0h1.4" />
        {panel(1)}
        {panel(-1)}
    </> }
}
