//! Every way in which a plan can change.

use hearth_core::home::{EntityKind, Point, Rect};

use super::parts::{Item, Picture, Plan, PlanDevice, PlanRoom};
use crate::{
    id::Id,
    refusal::{Refusal, tidy_name},
};

const NARROWEST_ROOM_METRES: f32 = 0.5;
/// Keeps a slip of the finger from throwing the plan off the screen.
const FARTHEST_METRES: f32 = 500.0;

#[derive(Clone, Debug, PartialEq)]
pub enum PlanEdit {
    /// In free space.
    AddRoom(Id),
    /// The sensors inside it become its own.
    DrawRoom(Id, Rect),
    AddDevice {
        id: Id,
        room: Id,
        kind: EntityKind,
    },
    /// A room takes its own sensors, devices and furniture along.
    MoveTo(Item, Point),
    Resize {
        room: Id,
        width: f32,
        depth: f32,
    },
    Rename(Item, String),
    SetAliases(Item, Vec<String>),
    SetFloor(Id, Option<String>),
    /// A room takes its devices with it.
    Remove(Item),
    SetBackdrop(Option<Picture>),
    MarkChecked,
    /// Changes nothing that is shown, and so only fixes the places that new sensors were given.
    Confirm,
}

impl PlanEdit {
    /// After a refusal the plan is as it was.
    pub fn apply(&self, plan: &mut Plan) -> Result<(), Refusal> {
        match self.clone() {
            Self::AddRoom(id) => plan.add_room(id, plan.free_area()),
            Self::DrawRoom(id, area) => plan.draw_room(id, area)?,
            Self::AddDevice { id, room, kind } => plan.add_device(id, room, kind)?,
            Self::MoveTo(item, to) => plan.move_to(&item, Point { x: within_reach(to.x)?, y: within_reach(to.y)? })?,
            Self::Resize { room, width, depth } => {
                let size = (room_side(width)?, room_side(depth)?);
                let area = &mut plan.room_mut(&room)?.area;
                (area.width, area.height) = size;
            }
            Self::Rename(item, name) => plan.rename(&item, tidy_name(&name)?)?,
            Self::SetAliases(Item::Room(id), aliases) => plan.room_mut(&id)?.aliases = aliases,
            Self::SetAliases(Item::Device(id), aliases) => plan.device_mut(&id)?.aliases = aliases,
            Self::SetFloor(id, floor) => plan.room_mut(&id)?.floor = floor,
            Self::Remove(Item::Room(id)) => {
                plan.rooms.retain(|room| room.id != id);
                plan.devices.retain(|device| device.room.as_ref() != Some(&id));
            }
            Self::Remove(Item::Device(id)) => plan.devices.retain(|device| device.id != id),
            Self::SetAliases(Item::Sensor(_), _) | Self::Remove(Item::Sensor(_)) => return Err(Refusal::OnlyMovable),
            Self::SetBackdrop(picture) => plan.backdrop = picture,
            Self::MarkChecked => plan.is_inferred = false,
            Self::Confirm => {}
        }
        plan.settle_sensors();
        Ok(())
    }

    pub(crate) fn description(&self) -> &'static str {
        match self {
            Self::AddRoom(_) | Self::DrawRoom(..) => "adding a room",
            Self::AddDevice { .. } => "adding a device",
            Self::MoveTo(Item::Room(_), _) => "moving a room",
            Self::MoveTo(Item::Sensor(_), _) => "moving a sensor",
            Self::MoveTo(Item::Device(_), _) => "moving a device",
            Self::Resize { .. } => "resizing a room",
            Self::Rename(..) | Self::SetAliases(..) => "changing a name on the plan",
            Self::SetFloor(..) => "changing a room's floor",
            Self::Remove(Item::Room(_)) => "removing a room",
            Self::Remove(_) => "removing a device",
            Self::SetBackdrop(_) => "changing the plan's picture",
            Self::MarkChecked => "marking the plan as checked",
            Self::Confirm => "placing new sensors",
        }
    }
}

impl Plan {
    fn room_mut(&mut self, id: &Id) -> Result<&mut PlanRoom, Refusal> {
        self.rooms.iter_mut().find(|room| room.id == *id).ok_or(Refusal::Gone)
    }

    fn device_mut(&mut self, id: &Id) -> Result<&mut PlanDevice, Refusal> {
        self.devices.iter_mut().find(|device| device.id == *id).ok_or(Refusal::Gone)
    }

    fn has_other_room_named(&self, name: &str, own: &Id) -> bool {
        self.rooms.iter().any(|room| room.id != *own && is_same_name(&room.name, name))
    }

    fn has_other_device_named(&self, name: &str, room: &Option<Id>, own: &Id) -> bool {
        self.devices.iter().any(|device| device.id != *own && device.room == *room && is_same_name(&device.name, name))
    }

    /// It is on the same floor as the nearest room.
    fn add_room(&mut self, id: Id, area: Rect) {
        let mut names = (1..).map(|number| format!("Room {number}"));
        let name = names.find(|name| !self.has_other_room_named(name, &id)).unwrap_or_default();
        let distance = |room: &&PlanRoom| room.area.centre().distance(area.centre());
        let nearest = self.rooms.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let floor = nearest.and_then(|room| room.floor.clone());
        self.rooms.push(PlanRoom { id, name, aliases: Vec::new(), floor, area });
    }

    fn draw_room(&mut self, id: Id, Rect { x, y, width, height }: Rect) -> Result<(), Refusal> {
        let area =
            Rect { x: within_reach(x)?, y: within_reach(y)?, width: room_side(width)?, height: room_side(height)? };
        for sensor in self.sensors.iter_mut().filter(|sensor| area.contains(sensor.at)) {
            sensor.room = Some(id.clone());
        }
        self.add_room(id, area);
        Ok(())
    }

    fn add_device(&mut self, id: Id, room: Id, kind: EntityKind) -> Result<(), Refusal> {
        let at = self.free_spot(self.room(&room).ok_or(Refusal::Gone)?.area);
        let room = Some(room);
        let name = self.unused_device_name(kind.usual_name(), &room, &id);
        let (aliases, state, attributes) = Default::default();
        self.devices.push(PlanDevice { id, name, kind, aliases, at, room, state, attributes });
        Ok(())
    }

    /// `Light`, or else `Light 2`, and so on.
    fn unused_device_name(&self, name: &str, room: &Option<Id>, own: &Id) -> String {
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
        names.find(|name| !self.has_other_device_named(name, room, own)).unwrap_or_default()
    }

    fn rename(&mut self, item: &Item, name: String) -> Result<(), Refusal> {
        match item {
            Item::Room(id) if self.has_other_room_named(&name, id) => return Err(Refusal::RoomNameTaken(name)),
            Item::Room(id) => self.room_mut(id)?.name = name,
            Item::Device(id) => {
                if self.has_other_device_named(&name, &self.device(id).ok_or(Refusal::Gone)?.room, id) {
                    return Err(Refusal::DeviceNameTaken(name));
                }
                self.device_mut(id)?.name = name;
            }
            Item::Sensor(_) => return Err(Refusal::OnlyMovable),
        }
        Ok(())
    }

    fn move_to(&mut self, item: &Item, to: Point) -> Result<(), Refusal> {
        let room_there = self.room_at(to).map(|room| room.id.clone());
        match item {
            Item::Room(id) => self.move_room(id, to)?,
            Item::Sensor(name) => {
                let sensor = self.sensors.iter_mut().find(|sensor| sensor.name.eq_ignore_ascii_case(name));
                let sensor = sensor.ok_or(Refusal::Gone)?;
                (sensor.at, sensor.room) = (to, room_there);
            }
            Item::Device(id) => {
                let device = self.device(id).ok_or(Refusal::Gone)?;
                // Commands find a device by its room, so one that is put outside keeps the room that it had.
                let room = room_there.or_else(|| device.room.clone());
                let name = self.unused_device_name(&device.name, &room, id);
                let device = self.device_mut(id)?;
                (device.at, device.room, device.name) = (to, room, name);
            }
        }
        Ok(())
    }

    fn move_room(&mut self, id: &Id, to: Point) -> Result<(), Refusal> {
        let area = &mut self.room_mut(id)?.area;
        let (across, down) = (to.x - area.x, to.y - area.y);
        (area.x, area.y) = (to.x, to.y);
        let moved = |Point { x, y }| Point { x: x + across, y: y + down };
        for sensor in self.sensors.iter_mut().filter(|sensor| sensor.room.as_ref() == Some(id)) {
            sensor.at = moved(sensor.at);
        }
        for device in self.devices.iter_mut().filter(|device| device.room.as_ref() == Some(id)) {
            device.at = moved(device.at);
        }
        for placed in self.fixtures.iter_mut().filter(|placed| placed.room.as_ref() == Some(id)) {
            placed.fixture.area.x += across;
            placed.fixture.area.y += down;
        }
        Ok(())
    }

    /// A sensor stays in its room for as long as that contains it. Then it joins whichever room does.
    fn settle_sensors(&mut self) {
        for index in 0..self.sensors.len() {
            let sensor = &self.sensors[index];
            let own = sensor.room.as_ref().and_then(|id| self.room(id)).filter(|room| room.area.contains(sensor.at));
            self.sensors[index].room = own.or(self.room_at(sensor.at)).map(|room| room.id.clone());
        }
    }
}

fn is_same_name(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

fn within_reach(metres: f32) -> Result<f32, Refusal> {
    if metres.abs() <= FARTHEST_METRES { Ok(metres) } else { Err(Refusal::TooFar(FARTHEST_METRES)) }
}

fn room_side(metres: f32) -> Result<f32, Refusal> {
    Ok(within_reach(metres)?.max(NARROWEST_ROOM_METRES))
}
