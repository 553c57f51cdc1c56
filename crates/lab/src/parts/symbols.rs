//! The marks of an architect's plan, in metres.

use hearth_core::home::{Doorway, Fixture, FixtureKind, Point, Rect, SensorKind};
use yew::prelude::*;

pub fn moved_to(Point { x, y }: Point) -> String {
    format!("translate({x} {y})")
}

pub fn rect(class: &'static str, Rect { x, y, width, height }: Rect, corner: f32) -> Html {
    let [x, y, width, height, rx] = [x, y, width, height, corner].map(|metres| metres.to_string());
    html! { <rect {class} {x} {y} {width} {height} {rx} /> }
}

/// Text is set in pixels and scaled to metres, so that it has one size on screen at any zoom.
pub fn text(class: &'static str, centre: Point, metres_per_pixel: f32, words: &str) -> Html {
    html! { <text {class} transform={format!("{} scale({metres_per_pixel})", moved_to(centre))}>{words}</text> }
}

pub fn doorway(doorway: &Doorway) -> Html {
    let transform = format!("{} rotate({})", moved_to(doorway.at), if doorway.horizontal { 0 } else { -90 });
    html! {
        <g {transform}>
            <path class="opening" d={if doorway.has_leaf { "M-.38 0h.76" } else { "M-.55 0h1.1" }} />
            if doorway.has_leaf { <path class="swing" d="M-.38 0v-.76a.76 .76 0 0 1 .76 .76" /> }
        </g>
    }
}

pub fn fixture(Fixture { kind, area }: &Fixture) -> Html {
    // In a square from 0 to 1, stretched over the fixture.
    let (corner, detail) = match kind {
        FixtureKind::Bed => (0.06, "M.06 .1h.16v.34h-.16zM.06 .56h.16v.34h-.16zM.3 0v1M.4 0v1"),
        FixtureKind::Wardrobe => (0.0, "M0 .5h1M.15 .2v.6M.3 .2v.6M.45 .2v.6M.6 .2v.6M.8 .2v.6"),
        FixtureKind::Toilet => (0.2, "M.25 .5a.25 .3 0 1 0 .5 0a.25 .3 0 1 0 -.5 0"),
        FixtureKind::Basin | FixtureKind::Sink => (0.06, "M.18 .2h.64v.6h-.64z"),
        FixtureKind::Shower => (0.04, "M0 0L1 1M1 0L0 1"),
        FixtureKind::Stove => (
            0.0,
            "M.14 .3a.14 .14 0 1 0 0 -.01M.58 .3a.14 .14 0 1 0 0 -.01\
             M.14 .72a.14 .14 0 1 0 0 -.01M.58 .72a.14 .14 0 1 0 0 -.01",
        ),
        FixtureKind::Fridge => (0.02, "M.5 .25v.5M.28 .37l.44 .26M.28 .63l.44 -.26"),
        FixtureKind::MedicineCabinet | FixtureKind::Cupboard => (0.0, "M0 1L1 0"),
        FixtureKind::Sofa => (0.12, "M1 .08h-.75v.84h.75M.25 .36h.75M.25 .64h.75"),
        FixtureKind::Armchair => (0.14, "M.2 0v.75h.6v-.75"),
        FixtureKind::Stairs => (0.0, "M0 .125h1M0 .25h1M0 .375h1M0 .5h1M0 .625h1M0 .75h1M0 .875h1"),
        FixtureKind::Table => (0.1, "M.15 -.08h.7M.15 1.08h.7"),
        FixtureKind::Desk | FixtureKind::Doormat => (0.03, "M.3 .3h.4v.4h-.4z"),
    };
    let transform = format!("translate({} {}) scale({} {})", area.x, area.y, area.width, area.height);
    html! { <g class="fixture">{rect("", *area, corner)}<path d={detail} {transform} /></g> }
}

pub fn sensor(kind: SensorKind) -> Html {
    let d = match kind {
        SensorKind::Motion => "M-.13 0a.13 .13 0 1 0 .26 0a.13 .13 0 1 0 -.26 0",
        SensorKind::MotionArea => "M0 -.18L.18 0L0 .18L-.18 0z",
        SensorKind::Door => "M-.12 -.12h.24v.24h-.24z",
        SensorKind::LightSwitch => "M0 -.16L.15 .11h-.3z",
        SensorKind::Item => "M-.07 -.13h.14l.08 .13l-.08 .13h-.14l-.08 -.13z",
        SensorKind::Numeric => "M-.14 -.05h.28v.1h-.28z",
    };
    html! { <path class="mark" {d} /> }
}
