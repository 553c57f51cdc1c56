//! A plan for a home that has none, from which sensors fire after which and from the room words in their names.
//!
//! The sizes below were set by hand. They affect how a plan looks, and no prediction.

use rustc_hash::FxHashMap;

use super::{Device, DeviceKind, Layout, Log, MINUTE, PlacedSensor, Point, Rect, Room, SensorKind, embedding::embed};

/// Beyond this many sensors a plan is unreadable; the busiest are shown.
const MAX_PLACED: usize = 150;
const CELL_METRES: f32 = 1.15;
/// More than one, so that the paths between sensors show.
const CELLS_PER_SENSOR: f32 = 1.6;
/// For a room's name and its light.
const SPARE_CELLS_PER_ROOM: f32 = 3.0;
/// How much wider than a square of the same area the plan is.
const WIDENING: f32 = 1.25;
const WALL_MARGIN_METRES: f32 = 0.2;
const NAME_MARGIN_METRES: f32 = 0.55;
/// Two firings further apart than this are not one walk from sensor to sensor.
const LONGEST_WALK_MICROS: i64 = MINUTE;
/// Between sensors that never fire in turn. Those that always do are 1 apart.
const FARTHEST: f32 = 12.0;
/// Added to a sensor's firings, so that one chance walk does not make a quiet sensor a neighbour.
const DOUBT_FIRINGS: f32 = 5.0;

impl Layout {
    /// Works out a plan from a log. It shows which sensors are neighbours, not the shape of the home.
    pub fn infer(log: &Log) -> Self {
        let walks = Walks::count(log);
        let sensors = walks.busiest_sensors(log);
        let points = embed(&walks.distances(&sensors));
        let groups = group_by_room(log, &sensors);
        let centres: Vec<_> = groups.iter().map(|group| centre(&group.members, &points)).collect();
        let cells_for = |group: usize| groups[group].members.len() as f32 * CELLS_PER_SENSOR + SPARE_CELLS_PER_ROOM;
        let whole = whole_area(sensors.len(), groups.len());

        let mut layout = Self { name: "Inferred plan".into(), inferred: true, ..Self::default() };
        for (group, area) in share_out(whole, (0..groups.len()).collect(), &centres, &cells_for) {
            let RoomGroup { room, members } = &groups[group];
            for (member, cell) in share_out(inside_margins(area), members.clone(), &points, &|_| 1.0) {
                let sensor = &log.sensors[sensors[member]];
                layout.sensors.push(PlacedSensor { name: sensor.name.clone(), kind: sensor.kind, at: cell.centre() });
            }
            if let Some(name) = room {
                layout.add_lit_room(name, area);
            }
        }
        layout
    }

    /// The light gives commands something to reach.
    fn add_lit_room(&mut self, name: &str, area: Rect) {
        self.devices.push(Device {
            name: "Ceiling Light".into(),
            kind: DeviceKind::Light,
            room: name.into(),
            aliases: Vec::new(),
            at: area.centre(),
        });
        self.rooms.push(Room { name: name.into(), area, ..Room::default() });
    }
}

/// How often each on/off sensor fires, and how often each pair fires in turn.
struct Walks {
    firings: Vec<f32>,
    /// The lower sensor comes first.
    by_pair: FxHashMap<(usize, usize), f32>,
}

impl Walks {
    fn count(log: &Log) -> Self {
        let mut walks = Self { firings: vec![0.0; log.sensors.len()], by_pair: FxHashMap::default() };
        let mut previous = None;
        for event in &log.events {
            let sensor = event.reading.sensor.index();
            if !event.reading.is_firing() || log.sensors[sensor].kind == SensorKind::Numeric {
                continue;
            }
            walks.firings[sensor] += 1.0;
            if let Some((micros, before)) = previous
                && before != sensor
                && event.micros - micros < LONGEST_WALK_MICROS
            {
                *walks.by_pair.entry((sensor.min(before), sensor.max(before))).or_default() += 1.0;
            }
            previous = Some((event.micros, sensor));
        }
        walks
    }

    fn busiest_sensors(&self, log: &Log) -> Vec<usize> {
        let mut sensors: Vec<_> =
            (0..log.sensors.len()).filter(|sensor| log.sensors[*sensor].kind != SensorKind::Numeric).collect();
        sensors.sort_by(|a, b| self.firings[*b].total_cmp(&self.firings[*a]));
        sensors.truncate(MAX_PLACED);
        sensors
    }

    fn direct_distance(&self, a: usize, b: usize) -> f32 {
        if a == b {
            return 0.0;
        }
        let Some(walks) = self.by_pair.get(&(a.min(b), a.max(b))) else { return FARTHEST };
        let firings_per_walk = (self.firings[a].min(self.firings[b]) + DOUBT_FIRINGS) / walks;
        firings_per_walk.max(1.0).sqrt().min(FARTHEST)
    }

    /// For each pair, the length of the shortest chain of walks between them (Floyd and Warshall's method).
    fn distances(&self, sensors: &[usize]) -> Vec<Vec<f32>> {
        let from = |a: &usize| sensors.iter().map(|b| self.direct_distance(*a, *b)).collect();
        let mut distances: Vec<Vec<f32>> = sensors.iter().map(from).collect();
        for via in 0..sensors.len() {
            let from_via = distances[via].clone();
            for row in &mut distances {
                let to_via = row[via];
                for (distance, onwards) in row.iter_mut().zip(&from_via) {
                    *distance = distance.min(to_via + onwards);
                }
            }
        }
        distances
    }
}

struct RoomGroup<'a> {
    /// `None` for the sensors whose room is not known.
    room: Option<&'a str>,
    /// Places in the list of placed sensors.
    members: Vec<usize>,
}

fn group_by_room<'a>(log: &'a Log, sensors: &[usize]) -> Vec<RoomGroup<'a>> {
    let rooms: Vec<_> = sensors.iter().map(|sensor| log.sensors[*sensor].likely_room()).collect();
    let mut distinct = rooms.clone();
    distinct.sort();
    distinct.dedup();
    let group = |room| RoomGroup { room, members: (0..rooms.len()).filter(|member| rooms[*member] == room).collect() };
    distinct.into_iter().map(group).collect()
}

fn whole_area(sensors: usize, rooms: usize) -> Rect {
    let cells = sensors as f32 * CELLS_PER_SENSOR + SPARE_CELLS_PER_ROOM * rooms as f32;
    let side = cells.sqrt() * CELL_METRES;
    Rect { x: 0.0, y: 0.0, width: side * WIDENING, height: side / WIDENING }
}

fn inside_margins(room: Rect) -> Rect {
    Rect {
        x: room.x + WALL_MARGIN_METRES,
        y: room.y + NAME_MARGIN_METRES,
        width: room.width - 2.0 * WALL_MARGIN_METRES,
        height: room.height - (NAME_MARGIN_METRES + WALL_MARGIN_METRES),
    }
}

fn centre(members: &[usize], points: &[Point]) -> Point {
    let mut centre = Point::default();
    for member in members {
        centre.x += points[*member].x / members.len() as f32;
        centre.y += points[*member].y / members.len() as f32;
    }
    centre
}

/// Cuts an area into a part for each item, by size, so that items keep their sides of each other and none overlap.
fn share_out(area: Rect, mut items: Vec<usize>, points: &[Point], size: &dyn Fn(usize) -> f32) -> Vec<(usize, Rect)> {
    if items.len() <= 1 {
        return items.into_iter().map(|item| (item, area)).collect();
    }
    let is_wide = area.width > area.height;
    let along = |item: &usize| if is_wide { points[*item].x } else { points[*item].y };
    items.sort_by(|a, b| along(a).total_cmp(&along(b)));
    let later = items.split_off(items.len() / 2);
    let [first, second] = [&items, &later].map(|half| half.iter().map(|item| size(*item)).sum::<f32>());
    let [near, far] = if is_wide {
        let width = area.width * first / (first + second);
        [Rect { width, ..area }, Rect { x: area.x + width, width: area.width - width, ..area }]
    } else {
        let height = area.height * first / (first + second);
        [Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area }]
    };
    [share_out(near, items, points, size), share_out(far, later, points, size)].concat()
}
