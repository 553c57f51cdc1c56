//! What can be done to a layout. Lengths are in metres.

use hearth_core::home::{Device, DeviceKind, Layout, Point, Rect, Room};

/// A press this near a sensor or a device picks it.
const REACH_METRES: f32 = 0.35;
/// What is moved snaps to a grid of 5 cm.
const GRID_LINES_PER_METRE: f32 = 20.0;
const NARROWEST_ROOM_METRES: f32 = 0.5;

/// Something that can be selected, by its place in the layout's list of its kind.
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
        let nearest = small.filter(|(distance, _)| *distance < REACH_METRES).min_by(|a, b| a.0.total_cmp(&b.0));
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
        let [x, y] = [from.x + across, from.y + down]
            .map(|metres| (metres * GRID_LINES_PER_METRE).round() / GRID_LINES_PER_METRE);
        match self {
            Self::Room(index) => move_room(layout, index, Point { x, y }),
            Self::Sensor(index) => layout.sensors[index].at = Point { x, y },
            Self::Device(index) => {
                if let Some(room) = layout.room_at(Point { x, y }) {
                    layout.devices[index].room = room.name.clone();
                }
                layout.devices[index].at = Point { x, y };
            }
        }
    }

    pub fn rename(self, layout: &mut Layout, name: &str) {
        match self {
            Self::Room(index) => {
                let old = std::mem::replace(&mut layout.rooms[index].name, name.into());
                for device in layout.devices.iter_mut().filter(|device| device.room.eq_ignore_ascii_case(&old)) {
                    device.room = name.into();
                }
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

fn move_room(layout: &mut Layout, index: usize, to: Point) {
    let Layout { rooms, sensors, devices, fixtures, .. } = layout;
    let from = rooms[index].area;
    // Where rooms overlap, a thing belongs to the one on top.
    let is_inside = |point: Point| rooms.iter().rposition(|room| room.area.contains(point)) == Some(index);
    let sensor_places = sensors.iter_mut().map(|sensor| &mut sensor.at);
    let device_places = devices.iter_mut().map(|device| &mut device.at);
    for place in sensor_places.chain(device_places).filter(|place| is_inside(**place)) {
        *place = Point { x: place.x + to.x - from.x, y: place.y + to.y - from.y };
    }
    for area in fixtures.iter_mut().map(|fixture| &mut fixture.area).filter(|area| is_inside(area.centre())) {
        *area = Rect { x: area.x + to.x - from.x, y: area.y + to.y - from.y, ..*area };
    }
    rooms[index].area = Rect { x: to.x, y: to.y, ..from };
}

/// `a` and `b` are opposite corners.
pub fn add_room(layout: &mut Layout, a: Point, b: Point) -> Item {
    let area = Rect {
        x: a.x.min(b.x),
        y: a.y.min(b.y),
        width: (a.x - b.x).abs().max(NARROWEST_ROOM_METRES),
        height: (a.y - b.y).abs().max(NARROWEST_ROOM_METRES),
    };
    let name =
        (1..).map(|number| format!("Room {number}")).find(|name| layout.room_named(name).is_none()).unwrap_or_default();
    layout.rooms.push(Room { name, area, ..Room::default() });
    Item::Room(layout.rooms.len() - 1)
}

pub fn resize(layout: &mut Layout, item: Item, width: Option<f32>, height: Option<f32>) {
    if let Item::Room(index) = item {
        let area = &mut layout.rooms[index].area;
        area.width = width.unwrap_or(area.width).max(NARROWEST_ROOM_METRES);
        area.height = height.unwrap_or(area.height).max(NARROWEST_ROOM_METRES);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_moved_room_takes_only_its_own_devices_along() {
        let mut layout = Layout::default();
        let moved = add_room(&mut layout, Point { x: 0.0, y: 0.0 }, Point { x: 2.0, y: 2.0 });
        add_room(&mut layout, Point { x: 4.0, y: 0.0 }, Point { x: 6.0, y: 2.0 });
        add_device(&mut layout, 0, "Light", DeviceKind::Light);
        add_device(&mut layout, 1, "Light", DeviceKind::Light);
        moved.shift(&mut layout, 0.0, 3.01);
        assert_eq!(layout.devices[0].at, Point { x: 1.0, y: 4.0 });
        assert_eq!(layout.devices[1].at, Point { x: 5.0, y: 1.0 });
    }
}
