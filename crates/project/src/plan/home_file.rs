//! From a home file's `Layout` to a plan, and back.

use hearth_core::home::{Device, Layout, PlacedSensor, Room};

use super::parts::{Plan, PlanDevice, PlanFixture, PlanRoom, PlanSensor};
use crate::id::Id;

impl Plan {
    /// The plan that a log alone gives.
    pub fn from_log(layout: Layout) -> Self {
        let mut plan = Self::from_home_file(layout);
        for sensor in &mut plan.sensors {
            let room = plan.rooms.iter().find(|room| sensor.room.as_ref() == Some(&room.id));
            sensor.room_in_log = room.map(|room| room.name.clone());
        }
        plan
    }

    /// Ids are made from the names, so two tabs that take over the same layout agree on them.
    /// Rooms and devices that the file gives no place are found one.
    pub fn from_home_file(layout: Layout) -> Self {
        let Layout { name, inferred, rooms, doorways, fixtures, sensors, devices, backdrop } = layout;
        let mut plan =
            Self { name, is_inferred: inferred, doorways, backdrop: backdrop.map(Into::into), ..Self::default() };
        for Room { name, aliases, floor, area } in rooms {
            let id = unused_id(&format!("room {name}"), |id| plan.room(id).is_some());
            plan.rooms.push(PlanRoom { id, name, aliases, floor, area });
        }
        for PlacedSensor { name, kind, at } in sensors {
            let room = plan.room_at(at).map(|room| room.id.clone());
            plan.sensors.push(PlanSensor { name, kind, at, room, room_in_log: None });
        }
        for fixture in fixtures {
            let room = plan.room_at(fixture.area.centre()).map(|room| room.id.clone());
            plan.fixtures.push(PlanFixture { fixture, room });
        }
        for index in 0..plan.rooms.len() {
            if plan.rooms[index].area.width <= 0.0 || plan.rooms[index].area.height <= 0.0 {
                plan.rooms[index].area = plan.free_area();
            }
        }
        for device in devices {
            plan.take_device(device);
        }
        plan
    }

    fn take_device(&mut self, Device { name, kind, room, aliases, at }: Device) {
        // Older plans may have two rooms of one name.
        let namesakes = || self.rooms.iter().filter(|own| own.name.eq_ignore_ascii_case(&room));
        // A home file that lacks a device's room is refused before this.
        let Some(room) = namesakes().find(|room| room.area.contains(at)).or(namesakes().next()) else { return };
        let at = if at == Default::default() { self.free_spot(room.area) } else { at };
        let id = unused_id(&format!("{} {name}", room.id), |id| self.device(id).is_some());
        self.devices.push(PlanDevice { id, name, kind, aliases, at, room: room.id.clone() });
    }

    pub fn to_layout(&self) -> Layout {
        let room = |PlanRoom { name, aliases, floor, area, .. }| Room { name, aliases, floor, area };
        let sensor = |PlanSensor { name, kind, at, .. }| PlacedSensor { name, kind, at };
        let device = |PlanDevice { name, kind, aliases, at, room, .. }| {
            Some(Device { name, kind, aliases, at, room: self.room(&room)?.name.clone() })
        };
        Layout {
            name: self.name.clone(),
            inferred: self.is_inferred,
            rooms: self.rooms.iter().cloned().map(room).collect(),
            doorways: self.doorways.clone(),
            fixtures: self.fixtures.iter().map(|placed| placed.fixture.clone()).collect(),
            sensors: self.sensors.iter().cloned().map(sensor).collect(),
            devices: self.devices.iter().cloned().filter_map(device).collect(),
            backdrop: self.backdrop.clone().map(Into::into),
        }
    }
}

fn unused_id(stem: &str, is_taken: impl Fn(&Id) -> bool) -> Id {
    (1..).map(|number| Id::new(format!("{stem} {number}"))).find(|id| !is_taken(id)).unwrap_or_default()
}
