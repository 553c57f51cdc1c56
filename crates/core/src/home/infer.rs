//! A plan for a home that has none, from which sensors fire after which and from the room words in their names.

use rustc_hash::FxHashMap;

use super::{Device, DeviceKind, Layout, Log, PlacedSensor, Point, Rect, Room, SECOND, SensorKind};

/// Beyond this many sensors a plan is unreadable; the busiest are shown.
const MAX_PLACED: usize = 150;
const CELL_METRES: f32 = 1.15;

impl Layout {
    pub fn infer(log: &Log) -> Self {
        let (sensors, distances) = walking_distances(log);
        let points = embed(&distances);
        let room_of = |index: usize| log.sensors[sensors[index]].likely_room();
        let mut names: Vec<_> = (0..sensors.len()).map(room_of).collect();
        names.sort();
        names.dedup();
        let members = |name: &Option<&str>| (0..sensors.len()).filter(|index| room_of(*index) == *name).collect();
        let groups: Vec<Vec<usize>> = names.iter().map(members).collect();
        let centres: Vec<_> = groups.iter().map(|group| centre(group.iter().map(|index| points[*index]))).collect();
        // With no rooms known, the spare space lets the paths between sensors show.
        let cells = sensors.len() as f32 * 1.6 + 3.0 * groups.len() as f32;
        let side = cells.sqrt() * CELL_METRES;
        let whole = Rect { x: 0.0, y: 0.0, width: side * 1.25, height: side / 1.25 };
        let mut layout = Self { name: "Inferred plan".into(), inferred: true, ..Self::default() };
        for (group, area) in
            share_out(whole, (0..groups.len()).collect(), &centres, &|group| groups[group].len() as f32 * 1.6 + 3.0)
        {
            let inner = Rect { x: area.x + 0.2, y: area.y + 0.55, width: area.width - 0.4, height: area.height - 0.75 };
            for (index, cell) in share_out(inner, groups[group].clone(), &points, &|_| 1.0) {
                let sensor = &log.sensors[sensors[index]];
                layout.sensors.push(PlacedSensor { name: sensor.name.clone(), kind: sensor.kind, at: cell.centre() });
            }
            if let Some(name) = names[group] {
                let at = area.centre();
                layout.devices.push(Device {
                    name: "Ceiling Light".into(),
                    kind: DeviceKind::Light,
                    room: name.into(),
                    aliases: Vec::new(),
                    at,
                });
                layout.rooms.push(Room { name: name.into(), area, ..Room::default() });
            }
        }
        layout
    }
}

/// The sensors to place, and for each pair the length of the shortest chain of usual steps between them.
fn walking_distances(log: &Log) -> (Vec<usize>, Vec<Vec<f32>>) {
    let (mut firings, mut steps) = (vec![0.0_f32; log.sensors.len()], FxHashMap::<_, f32>::default());
    let mut last: Option<(i64, usize)> = None;
    for event in log.events.iter().filter(|event| {
        event.reading.is_firing() && log.sensors[event.reading.sensor.index()].kind != SensorKind::Numeric
    }) {
        let sensor = event.reading.sensor.index();
        firings[sensor] += 1.0;
        if let Some((_, before)) = last
            .replace((event.micros, sensor))
            .filter(|(micros, before)| *before != sensor && event.micros - micros < 60 * SECOND)
        {
            *steps.entry((sensor.min(before), sensor.max(before))).or_default() += 1.0;
        }
    }
    let mut sensors: Vec<_> =
        (0..firings.len()).filter(|sensor| log.sensors[*sensor].kind != SensorKind::Numeric).collect();
    sensors.sort_by(|a, b| firings[*b].total_cmp(&firings[*a]));
    sensors.truncate(MAX_PLACED);
    let direct = |a: usize, b: usize| match steps.get(&(a.min(b), a.max(b))) {
        _ if a == b => 0.0,
        Some(count) => ((firings[a].min(firings[b]) + 5.0) / count).max(1.0).sqrt().min(12.0),
        None => 12.0,
    };
    let mut distances: Vec<Vec<_>> = sensors.iter().map(|a| sensors.iter().map(|b| direct(*a, *b)).collect()).collect();
    for (via, a, b) in (0..sensors.len().pow(3))
        .map(|index| (index / sensors.len().pow(2), index / sensors.len() % sensors.len(), index % sensors.len()))
    {
        distances[a][b] = distances[a][b].min(distances[a][via] + distances[via][b]);
    }
    (sensors, distances)
}

/// Stress majorisation: each point moves to where its near neighbours would have it.
fn embed(distances: &[Vec<f32>]) -> Vec<Point> {
    let farthest = |from: &dyn Fn(usize) -> f32| {
        (0..distances.len()).max_by(|a, b| from(*a).total_cmp(&from(*b))).unwrap_or_default()
    };
    let west = farthest(&|other| distances[0][other]);
    let east = farthest(&|other| distances[west][other]);
    let north = farthest(&|other| distances[west][other].min(distances[east][other]));
    let mut points: Vec<_> = distances
        .iter()
        .enumerate()
        .map(|(index, from)| Point { x: from[west] - from[east], y: from[north] + 0.01 * index as f32 })
        .collect();
    for own in (0..100).flat_map(|_| 0..distances.len()) {
        let (mut sum, mut weights) = (Point::default(), 1e-6);
        for (other, wanted) in points.iter().zip(&distances[own]).filter(|(_, wanted)| **wanted > 0.0) {
            let (weight, stretch) = (1.0 / (wanted * wanted), wanted / other.distance(points[own]).max(1e-3));
            sum = Point {
                x: sum.x + weight * (other.x + (points[own].x - other.x) * stretch),
                y: sum.y + weight * (other.y + (points[own].y - other.y) * stretch),
            };
            weights += weight;
        }
        points[own] = Point { x: sum.x / weights, y: sum.y / weights };
    }
    points
}

fn centre(points: impl ExactSizeIterator<Item = Point>) -> Point {
    let count = points.len() as f32;
    points.fold(Point::default(), |sum, point| Point { x: sum.x + point.x / count, y: sum.y + point.y / count })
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
    let (width, height) = (area.width * first / (first + second), area.height * first / (first + second));
    let [near, far] = match is_wide {
        true => [Rect { width, ..area }, Rect { x: area.x + width, width: area.width - width, ..area }],
        false => [Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area }],
    };
    [share_out(near, items, points, size), share_out(far, later, points, size)].concat()
}
