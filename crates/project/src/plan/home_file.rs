//! From a home file to a plan, and back.

use hearth_core::home::{HomeDevice, HomeFile, Layout, PlacedSensor, Point, Room};

use super::parts::{Attributes, Plan, PlanDevice, PlanFixture, PlanRoom, PlanSensor};
use crate::id::Id;

impl Plan {
    /// The plan that a log alone gives.
    pub fn from_log(home: impl Into<HomeFile>) -> Self {
        let mut plan = Self::from_home_file(home);
        for sensor in &mut plan.sensors {
            let room = plan.rooms.iter().find(|room| sensor.room.as_ref() == Some(&room.id));
            sensor.room_in_log = room.map(|room| room.name.clone());
        }
        plan
    }

    /// Ids are made from the names, so two tabs that take over the same layout agree on them.
    /// Rooms and devices that the file gives no place are found one.
    pub fn from_home_file(home: impl Into<HomeFile>) -> Self {
        let HomeFile { plan, devices, temperature_unit, .. } = home.into();
        let Layout { name, inferred, rooms, doorways, fixtures, sensors, backdrop, devices: _ } = plan;
        let backdrop = backdrop.map(Into::into);
        let mut plan = Self { name, is_inferred: inferred, doorways, backdrop, temperature_unit, ..Self::default() };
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

    fn take_device(&mut self, HomeDevice { name, kind, room, aliases, at, state, attributes, .. }: HomeDevice) {
        // Older plans may have two rooms of one name.
        let is_named = |own: &&PlanRoom| room.as_ref().is_some_and(|name| own.name.eq_ignore_ascii_case(name));
        let namesakes = || self.rooms.iter().filter(is_named);
        let room = namesakes().find(|room| room.area.contains(at)).or(namesakes().next());
        let at = match room {
            _ if at != Point::default() => at,
            Some(room) => self.free_spot(room.area),
            None => self.free_spot_outside(),
        };
        let room = room.map(|room| room.id.clone());
        let id = unused_id(&format!("{} {name}", room.clone().unwrap_or_default()), |id| self.device(id).is_some());
        self.devices.push(PlanDevice { id, name, kind, aliases, at, room, state, attributes: Attributes(attributes) });
    }

    /// Its devices are in the plan's own order.
    pub fn to_home_file(&self) -> HomeFile {
        let device = |own: &PlanDevice| {
            let mut device = HomeDevice::new(&own.name, own.kind);
            device.room = self.room_of_device(own).map(|room| room.name.clone());
            (device.aliases, device.at) = (own.aliases.clone(), own.at);
            (device.state, device.attributes) = (own.state.clone(), own.attributes.0.clone());
            device
        };
        let mut file = HomeFile::from(self.without_devices());
        file.devices = self.devices.iter().map(device).collect();
        file.temperature_unit = self.temperature_unit.clone();
        file
    }

    /// Of the devices, it has only the lights, air conditioners and curtains.
    pub fn to_layout(&self) -> Layout {
        self.to_home_file().into_layout()
    }

    fn without_devices(&self) -> Layout {
        let room = |PlanRoom { name, aliases, floor, area, .. }| Room { name, aliases, floor, area };
        let sensor = |PlanSensor { name, kind, at, .. }| PlacedSensor { name, kind, at };
        Layout {
            name: self.name.clone(),
            inferred: self.is_inferred,
            rooms: self.rooms.iter().cloned().map(room).collect(),
            doorways: self.doorways.clone(),
            fixtures: self.fixtures.iter().map(|placed| placed.fixture.clone()).collect(),
            sensors: self.sensors.iter().cloned().map(sensor).collect(),
            devices: Vec::new(),
            backdrop: self.backdrop.clone().map(Into::into),
        }
    }
}

fn unused_id(stem: &str, is_taken: impl Fn(&Id) -> bool) -> Id {
    (1..).map(|number| Id::new(format!("{stem} {number}"))).find(|id| !is_taken(id)).unwrap_or_default()
}
