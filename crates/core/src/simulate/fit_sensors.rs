//! Fits a floorplan with motion sensors, door sensors and light switches.
//!
//! The offsets written in place are in metres, and only decide where a sensor is drawn.

use super::plan::{Plan, Spot, Trigger};
use crate::home::{FixtureKind, PlacedSensor, Point, Role, Sensor, SensorKind};

/// A spot this close to a motion sensor gets none of its own.
const MOTION_SPACING_METRES: f32 = 1.15;
/// Only a larger room gets an area sensor and a light switch.
const SMALL_ROOM_SQUARE_METRES: f32 = 6.0;
/// A sensor that makes way is drawn this far from any other.
const CLEARANCE_METRES: f32 = 0.45;
/// It tries this many places, each this much further up the drawing.
const PLACES_TRIED: u8 = 5;
const NUDGE_METRES: f32 = 0.35;

/// Sensors are numbered in the order in which they are fitted.
pub(super) fn fit_sensors(plan: &mut Plan) {
    for fixture in plan.layout.fixtures.clone() {
        let spot = plan.spot_by(&fixture);
        let place = (fixture.kind == FixtureKind::Bed).then_some("Bed");
        cover(plan, spot, place);
    }
    for spot in plan.passages.concat() {
        cover(plan, spot, None);
    }
    for room in 0..plan.layout.rooms.len() {
        fit_room(plan, room);
    }
    for fixture in plan.layout.fixtures.clone() {
        let door = Trigger::Opens(fixture.kind);
        let centre = fixture.area.centre();
        match fixture.kind {
            FixtureKind::Doormat => fit(plan, door, Point { x: centre.x + 0.55, y: centre.y + 0.3 }, Some("FrontDoor")),
            FixtureKind::MedicineCabinet => fit(plan, door, centre, Some("MedCabinet")),
            FixtureKind::Fridge | FixtureKind::Cupboard => fit(plan, door, centre, None),
            _ => {}
        }
    }
}

/// Fits a motion sensor over a spot, unless one is close by.
fn cover(plan: &mut Plan, spot: Spot, place: Option<&str>) {
    let is_close_by =
        |trigger: &Trigger| matches!(trigger, Trigger::Near(other) if other.is_within(MOTION_SPACING_METRES, spot));
    if !plan.triggers.iter().any(is_close_by) {
        fit(plan, Trigger::Near(spot), spot.at, place);
    }
}

fn fit_room(plan: &mut Plan, room: usize) {
    let area = plan.layout.rooms[room].area;
    let is_passage = matches!(plan.role(room), Some(Role::Hall | Role::Entrance));
    if !is_passage && area.width * area.height > SMALL_ROOM_SQUARE_METRES {
        let by_right_wall = make_way(plan, Point { x: area.x + area.width - 0.4, y: area.y + area.height * 0.42 });
        fit(plan, Trigger::InRoom(room), by_right_wall, None);
        let in_corner = make_way(plan, Point { x: area.x + 0.35, y: area.y + area.height - 0.35 });
        fit(plan, Trigger::Light(room), in_corner, None);
    }
    if plan.is_main_bathroom(room) {
        let inside_door = plan.passages.iter().flatten().find(|spot| spot.room == room);
        let door = inside_door.map(|spot| spot.at).unwrap_or_default();
        fit(plan, Trigger::BathroomDoor, Point { x: door.x + 0.4, y: door.y + 0.2 }, None);
    }
}

/// A free place near `wanted`, in the same room, for a sensor that serves the whole room wherever it is drawn.
fn make_way(plan: &Plan, wanted: Point) -> Point {
    let layout = &plan.layout;
    let is_in_room = |at: Point| layout.room_at(at) == layout.room_at(wanted);
    let is_clear_of_sensors = |at: Point| layout.sensors.iter().all(|other| other.at.distance(at) > CLEARANCE_METRES);
    let is_on_fixture = |at: Point| layout.fixtures.iter().any(|fixture| fixture.area.contains(at));
    (0..PLACES_TRIED)
        .map(|nudges| Point { y: wanted.y - NUDGE_METRES * f32::from(nudges), ..wanted })
        .find(|at| is_in_room(*at) && is_clear_of_sensors(*at) && !is_on_fixture(*at))
        .unwrap_or(wanted)
}

fn fit(plan: &mut Plan, trigger: Trigger, at: Point, place: Option<&str>) {
    let (prefix, kind) = match trigger {
        Trigger::Near(_) => ("M", SensorKind::Motion),
        Trigger::InRoom(_) => ("MA", SensorKind::MotionArea),
        Trigger::Opens(_) | Trigger::BathroomDoor => ("D", SensorKind::Door),
        Trigger::Light(_) => ("L", SensorKind::LightSwitch),
    };
    let name = format!("{prefix}{:03}", plan.sensors.len() + 1);
    let room = plan.layout.room_at(at).map(|room| room.name.clone());
    plan.sensors.push(Sensor { room, place: place.map(String::from), ..Sensor::new(&name, kind) });
    plan.layout.sensors.push(PlacedSensor { name, kind, at });
    plan.triggers.push(trigger);
}
