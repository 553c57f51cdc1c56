//! Finds points in a plane that lie about as far apart as a table of distances says, by stress majorisation.

use super::Point;

/// Set by hand. More rounds fit the distances more closely, and take longer.
const ROUNDS: usize = 100;
/// Keeps points that would start on one spot apart, so that they can push each other away.
const NUDGE: f32 = 0.01;

pub(super) fn embed(distances: &[Vec<f32>]) -> Vec<Point> {
    let mut points = rough_start(distances);
    for _ in 0..ROUNDS {
        for (index, wanted) in distances.iter().enumerate() {
            points[index] = where_neighbours_want(points[index], &points, wanted);
        }
    }
    points
}

/// Places each point by its distances from three that are far from each other.
fn rough_start(distances: &[Vec<f32>]) -> Vec<Point> {
    let farthest = |distance_to: &dyn Fn(usize) -> f32| {
        (0..distances.len()).max_by(|a, b| distance_to(*a).total_cmp(&distance_to(*b))).unwrap_or_default()
    };
    let west = farthest(&|other| distances[0][other]);
    let east = farthest(&|other| distances[west][other]);
    let north = farthest(&|other| distances[west][other].min(distances[east][other]));
    let rows = distances.iter().enumerate();
    rows.map(|(index, from)| Point { x: from[west] - from[east], y: from[north] + NUDGE * index as f32 }).collect()
}

/// The mean of the spots where each other point would have this one. Near neighbours count for most.
fn where_neighbours_want(own: Point, points: &[Point], wanted_distances: &[f32]) -> Point {
    let mut sum = Point::default();
    let mut weights = 1e-6;
    for (other, wanted) in points.iter().zip(wanted_distances).filter(|(_, wanted)| **wanted > 0.0) {
        let weight = 1.0 / (wanted * wanted);
        let stretch = wanted / other.distance(own).max(1e-3);
        sum.x += weight * (other.x + (own.x - other.x) * stretch);
        sum.y += weight * (other.y + (own.y - other.y) * stretch);
        weights += weight;
    }
    Point { x: sum.x / weights, y: sum.y / weights }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recovers_a_right_angled_triangle() {
        let points = embed(&[vec![0.0, 3.0, 4.0], vec![3.0, 0.0, 5.0], vec![4.0, 5.0, 0.0]]);
        let sides = [(0, 1), (0, 2), (1, 2)].map(|(a, b)| (10.0 * points[a].distance(points[b])).round());
        assert_eq!(sides, [30.0, 40.0, 50.0]);
    }
}
