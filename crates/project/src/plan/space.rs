//! Finds free space for new rooms, sensors and devices. The sizes were set by eye.

use hearth_core::home::{Point, Rect};

use super::parts::Plan;

const NEW_ROOM_WIDTH_METRES: f32 = 3.5;
const NEW_ROOM_DEPTH_METRES: f32 = 3.0;
/// Rooms that share a wall overlap by less than this, through rounding.
const WALL_METRES: f32 = 0.01;
/// A room is searched for a free spot in this many steps each way.
const SEARCH_STEPS: u16 = 10;
/// Sensors in no known room are set out below the rooms, this far apart and so many to a row.
const TRAY_SPACING_METRES: f32 = 1.1;
const TRAY_COLUMNS: u16 = 10;

impl Plan {
    /// For a new room: against the wall of another, over nothing, and as near the top left as can be.
    pub(super) fn free_area(&self) -> Rect {
        let at = |x, y| Rect { x, y, width: NEW_ROOM_WIDTH_METRES, height: NEW_ROOM_DEPTH_METRES };
        let areas = || self.rooms.iter().map(|room| room.area);
        let beside_rooms = areas().flat_map(|area| [at(right(area), area.y), at(area.x, bottom(area))]);
        let is_free =
            |new: &Rect| !areas().any(|area| overlap(area, *new)) && !self.places().any(|place| new.contains(place));
        let reach = |area: &Rect| area.centre().distance(Point::default());
        let nearest = beside_rooms.chain([at(0.0, 0.0)]).filter(is_free).min_by(|a, b| reach(a).total_cmp(&reach(b)));
        nearest.unwrap_or_else(|| {
            let edges = areas().map(right).chain(self.places().map(|place| place.x + TRAY_SPACING_METRES));
            at(edges.fold(0.0, f32::max), 0.0)
        })
    }

    /// The point in an area that is farthest from its walls and from every sensor and device.
    pub(super) fn free_spot(&self, area: Rect) -> Point {
        let shares = || (1..SEARCH_STEPS).map(|step| f32::from(step) / f32::from(SEARCH_STEPS));
        let spots = shares().flat_map(|down| {
            shares().map(move |across| Point { x: area.x + across * area.width, y: area.y + down * area.height })
        });
        let clearance = |spot: Point| {
            let to_wall = (spot.x - area.x).min(right(area) - spot.x).min(spot.y - area.y).min(bottom(area) - spot.y);
            // Two things need twice the gap that one needs from a wall.
            self.clearance(spot).min(2.0 * to_wall)
        };
        let rated = spots.map(|spot| (clearance(spot), spot));
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(area.centre(), |(_, spot)| spot)
    }

    /// The first free place in the rows below the rooms.
    pub(super) fn free_spot_outside(&self) -> Point {
        let top = self.rooms.iter().map(|room| bottom(room.area)).fold(0.0, f32::max);
        let spot = |index: u16| Point {
            x: TRAY_SPACING_METRES * (f32::from(index % TRAY_COLUMNS) + 0.5),
            y: TRAY_SPACING_METRES * (f32::from(index / TRAY_COLUMNS) + 0.5) + top,
        };
        (0..u16::MAX).map(spot).find(|spot| self.clearance(*spot) > TRAY_SPACING_METRES / 2.0).unwrap_or_default()
    }

    fn places(&self) -> impl Iterator<Item = Point> {
        self.sensors.iter().map(|sensor| sensor.at).chain(self.devices.iter().map(|device| device.at))
    }

    /// The distance to the nearest sensor or device.
    fn clearance(&self, spot: Point) -> f32 {
        self.places().map(|place| place.distance(spot)).fold(f32::INFINITY, f32::min)
    }
}

fn right(area: Rect) -> f32 {
    area.x + area.width
}

fn bottom(area: Rect) -> f32 {
    area.y + area.height
}

fn overlap(a: Rect, b: Rect) -> bool {
    right(a).min(right(b)) - a.x.max(b.x) > WALL_METRES && bottom(a).min(bottom(b)) - a.y.max(b.y) > WALL_METRES
}
