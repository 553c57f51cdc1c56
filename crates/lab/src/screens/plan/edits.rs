//! What can be done to a layout, and the history that undoes it.

use std::rc::Rc;

use hearth_core::home::{Device, DeviceKind, Layout, Point, Rect, Room};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Room(usize),
    Sensor(usize),
    Device(usize),
}

impl Item {
    pub fn all(layout: &Layout) -> impl Iterator<Item = Self> {
        (0..layout.rooms.len())
            .map(Self::Room)
            .chain((0..layout.sensors.len()).map(Self::Sensor))
            .chain((0..layout.devices.len()).map(Self::Device))
    }

    /// The nearest sensor or device within reach, else the room.
    pub fn at(layout: &Layout, point: Point) -> Option<Self> {
        let small = Self::all(layout)
            .filter(|item| !matches!(item, Self::Room(_)))
            .map(|item| (item.position(layout).distance(point), item));
        let nearest = small.filter(|(distance, _)| *distance < 0.35).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest
            .map(|(_, item)| item)
            .or_else(|| layout.rooms.iter().rposition(|room| room.area.contains(point)).map(Self::Room))
    }

    pub fn name(self, layout: &Layout) -> &str {
        match self {
            Self::Room(index) => &layout.rooms[index].name,
            Self::Sensor(index) => &layout.sensors[index].name,
            Self::Device(index) => &layout.devices[index].name,
        }
    }

    pub fn position(self, layout: &Layout) -> Point {
        match self {
            Self::Room(index) => Point { x: layout.rooms[index].area.x, y: layout.rooms[index].area.y },
            Self::Sensor(index) => layout.sensors[index].at,
            Self::Device(index) => layout.devices[index].at,
        }
    }

    /// A room takes what is in it along.
    pub fn shift(self, layout: &mut Layout, across: f32, down: f32) {
        let from = self.position(layout);
        let [x, y] = [from.x + across, from.y + down].map(|metres| (metres * 20.0).round() / 20.0);
        match self {
            Self::Room(index) => {
                let Layout { rooms, sensors, devices, fixtures, .. } = layout;
                let is_inside = |point: Point| rooms.iter().rposition(|room| room.area.contains(point)) == Some(index);
                let moved = |point: Point| Point { x: point.x + x - from.x, y: point.y + y - from.y };
                let places = sensors
                    .iter_mut()
                    .map(|sensor| &mut sensor.at)
                    .chain(devices.iter_mut().map(|device| &mut device.at));
                places.filter(|place| is_inside(**place)).for_each(|place| *place = moved(*place));
                for area in fixtures.iter_mut().map(|fixture| &mut fixture.area).filter(|area| is_inside(area.centre()))
                {
                    (area.x, area.y) = (area.x + x - from.x, area.y + y - from.y);
                }
                rooms[index].area = Rect { x, y, ..rooms[index].area };
            }
            Self::Sensor(index) => layout.sensors[index].at = Point { x, y },
            Self::Device(index) => {
                let room =
                    layout.room_at(Point { x, y }).map_or(&layout.devices[index].room, |room| &room.name).clone();
                (layout.devices[index].at, layout.devices[index].room) = (Point { x, y }, room);
            }
        }
    }

    pub fn rename(self, layout: &mut Layout, name: &str) {
        match self {
            Self::Room(index) => {
                let old = std::mem::replace(&mut layout.rooms[index].name, name.into());
                layout
                    .devices
                    .iter_mut()
                    .filter(|device| device.room.eq_ignore_ascii_case(&old))
                    .for_each(|device| device.room = name.into());
            }
            Self::Device(index) => layout.devices[index].name = name.into(),
            Self::Sensor(_) => {}
        }
    }

    /// A room takes its devices with it.
    pub fn remove(self, layout: &mut Layout) {
        match self {
            Self::Room(index) => {
                let room = layout.rooms.remove(index);
                layout.devices.retain(|device| !device.room.eq_ignore_ascii_case(&room.name));
            }
            Self::Device(index) => _ = layout.devices.remove(index),
            Self::Sensor(_) => {}
        }
    }
}

pub fn add_room(layout: &mut Layout, a: Point, b: Point) -> Item {
    let area = Rect {
        x: a.x.min(b.x),
        y: a.y.min(b.y),
        width: (a.x - b.x).abs().max(0.5),
        height: (a.y - b.y).abs().max(0.5),
    };
    let name =
        (1..).map(|number| format!("Room {number}")).find(|name| layout.room_named(name).is_none()).unwrap_or_default();
    layout.rooms.push(Room { name, area, ..Room::default() });
    Item::Room(layout.rooms.len() - 1)
}

pub fn resize(layout: &mut Layout, item: Item, width: Option<f32>, height: Option<f32>) {
    if let Item::Room(index) = item {
        let area = &mut layout.rooms[index].area;
        (area.width, area.height) = (width.unwrap_or(area.width).max(0.5), height.unwrap_or(area.height).max(0.5));
    }
}

/// The corner of a room that resizes it.
pub fn handle(layout: &Layout, item: Item) -> Option<Point> {
    let Item::Room(index) = item else { return None };
    let Rect { x, y, width, height } = layout.rooms[index].area;
    Some(Point { x: x + width, y: y + height })
}

pub fn add_device(layout: &mut Layout, room: usize, name: &str, kind: DeviceKind) {
    let Room { name: room, area, .. } = &layout.rooms[room];
    layout.devices.push(Device { name: name.into(), kind, room: room.clone(), aliases: Vec::new(), at: area.centre() });
}

#[derive(Default)]
pub struct History {
    pub undo: Vec<Rc<Layout>>,
    pub redo: Vec<Rc<Layout>>,
}
