//! What a drag across the plan means.

use hearth_core::home::{Point, Rect};
use hearth_project::{
    Id,
    plan::{Item, Plan, PlanEdit},
};

/// A press this near a sensor, a device or the selected room's corner takes hold of it.
const REACH_METRES: f32 = 0.35;
/// A shorter drag is a click, and moves nothing.
const SHORTEST_DRAG_METRES: f32 = 0.05;
/// What is moved snaps to a grid of 5 cm.
const GRID_LINES_PER_METRE: f32 = 20.0;

#[derive(Clone)]
pub enum Gesture {
    Move(Item),
    Resize(Id),
    DrawRoom(Id),
}

impl Gesture {
    /// For a press with the Move tool.
    pub fn at(plan: &Plan, selected: Option<&Item>, point: Point) -> Option<Self> {
        if let Some(item @ Item::Room(id)) = selected
            && handle(plan, item).is_some_and(|handle| handle.distance(point) < REACH_METRES)
        {
            return Some(Self::Resize(id.clone()));
        }
        let small = plan.items().filter(|item| !matches!(item, Item::Room(_)));
        let distances = small.filter_map(|item| Some((plan.position(&item)?.distance(point), item)));
        let nearest = distances.filter(|(distance, _)| *distance < REACH_METRES).min_by(|a, b| a.0.total_cmp(&b.0));
        let room = || plan.room_at(point).map(|room| Item::Room(room.id.clone()));
        nearest.map(|(_, item)| item).or_else(room).map(Self::Move)
    }

    pub fn item(&self) -> Item {
        match self {
            Self::Move(item) => item.clone(),
            Self::Resize(id) | Self::DrawRoom(id) => Item::Room(id.clone()),
        }
    }
}

#[derive(Clone)]
pub struct Drag {
    pub gesture: Gesture,
    pub from: Point,
    pub to: Point,
}

impl Drag {
    /// `None` for a click.
    pub fn edit(&self, plan: &Plan) -> Option<PlanEdit> {
        let Self { gesture, from, to } = self;
        if from.distance(*to) < SHORTEST_DRAG_METRES {
            return None;
        }
        let (across, down) = (to.x - from.x, to.y - from.y);
        match gesture {
            Gesture::Move(item) => shift(plan, item, across, down),
            Gesture::Resize(id) => {
                let area = plan.room(id)?.area;
                let [width, depth] = [area.width + across, area.height + down].map(snapped);
                Some(PlanEdit::Resize { room: id.clone(), width, depth })
            }
            Gesture::DrawRoom(id) => {
                let [x, y, width, height] = [from.x.min(to.x), from.y.min(to.y), across.abs(), down.abs()].map(snapped);
                Some(PlanEdit::DrawRoom(id.clone(), Rect { x, y, width, height }))
            }
        }
    }
}

pub fn shift(plan: &Plan, item: &Item, across: f32, down: f32) -> Option<PlanEdit> {
    let Point { x, y } = plan.position(item)?;
    Some(PlanEdit::MoveTo(item.clone(), Point { x: snapped(x + across), y: snapped(y + down) }))
}

/// The corner of a room that resizes it.
pub fn handle(plan: &Plan, item: &Item) -> Option<Point> {
    let Item::Room(id) = item else { return None };
    let Rect { x, y, width, height } = plan.room(id)?.area;
    Some(Point { x: x + width, y: y + height })
}

fn snapped(metres: f32) -> f32 {
    (metres * GRID_LINES_PER_METRE).round() / GRID_LINES_PER_METRE
}
