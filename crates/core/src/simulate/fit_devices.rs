//! Fits a floorplan with lights, curtains and air conditioners, for commands to act on.
//!
//! The offsets written in place are in metres, and only decide where a device is drawn.

use super::plan::Plan;
use crate::home::{Device, DeviceKind, Fixture, FixtureKind, Point, Role, Room};

pub(super) fn fit_devices(plan: &mut Plan) {
    plan.layout.devices = (0..plan.layout.rooms.len()).flat_map(|room| devices_of(plan, room)).collect();
}

fn devices_of(plan: &Plan, room: usize) -> Vec<Device> {
    let Room { name: room_name, area, .. } = &plan.layout.rooms[room];
    let device =
        |name: &str, kind, at| Device { name: name.into(), kind, room: room_name.clone(), aliases: Vec::new(), at };

    let off_centre = Point { x: area.x + area.width * 0.6, y: area.y + area.height * 0.62 };
    let mut devices = vec![device("Ceiling Light", DeviceKind::Light, off_centre)];
    for fixture in plan.layout.fixtures.iter().filter(|fixture| area.contains(fixture.area.centre())) {
        if let Some((name, at)) = lamp_by(fixture) {
            devices.push(device(name, DeviceKind::Light, at));
        }
    }
    if matches!(plan.role(room), Some(Role::Bedroom | Role::Living | Role::Office | Role::Dining)) {
        // A room's outer wall is at the top of the drawing if it touches that, and otherwise at its own foot.
        let is_at_top = area.y == 0.0;
        let wall_y = if is_at_top { 0.0 } else { area.y + area.height };
        let inside_y = if is_at_top { wall_y + 1.0 } else { wall_y - 1.1 };
        devices.push(device("Curtain", DeviceKind::Curtain, Point { x: area.x + area.width * 0.36, y: wall_y }));
        devices.push(device("AC", DeviceKind::Ac, Point { x: area.x + area.width - 0.65, y: inside_y }));
    }
    devices
}

/// The name and place of the lamp that goes with a fixture.
fn lamp_by(fixture: &Fixture) -> Option<(&'static str, Point)> {
    let x = fixture.area.x;
    let y = fixture.area.y;
    let is_against_top_wall = y < 0.5;
    match fixture.kind {
        FixtureKind::Bed if is_against_top_wall => Some(("Bedside Lamp", Point { x: x - 0.3, y: y + 0.25 })),
        FixtureKind::Bed => Some(("Bedside Lamp", Point { x: x + 0.25, y: y - 0.3 })),
        FixtureKind::Sofa => Some(("Floor Lamp", Point { x: x + 0.3, y: y - 0.35 })),
        FixtureKind::Desk => Some(("Desk Lamp", Point { x: x + 0.25, y: y + 0.3 })),
        _ => None,
    }
}
