//! What a drag across the plan means.

use hearth_core::home::{Point, Rect};
use hearth_project::{
    Id,
    plan::{Item, Plan, PlanEdit},
};

use crate::parts::gestures::Press;

/// What is moved snaps to a grid of 5 cm.
const GRID_LINES_PER_METRE: f32 = 20.0;

#[derive(Clone)]
pub enum Gesture {
    Move(Item),
    Resize(Id),
    DrawRoom(Id),
}

impl Gesture {
    /// For a press with the Move tool. `None` leaves it to pan the plan, or to scroll the page.
    pub fn at(plan: &Plan, selected: Option<&Item>, press: Press) -> Option<Self> {
        let is_in_reach = |point: Point| point.distance(press.point) < press.reach_metres;
        if let Some(item @ Item::Room(id)) = selected
            && handle(plan, item).is_some_and(is_in_reach)
        {
            return Some(Self::Resize(id.clone()));
        }
        // A finger is wide and also scrolls, so it only moves what a tap has selected.
        if press.is_finger {
            let is_pressed = |item: &&Item| match item {
                Item::Room(id) => plan.room(id).is_some_and(|room| room.area.contains(press.point)),
                _ => plan.position(item).is_some_and(is_in_reach),
            };
            return selected.filter(is_pressed).cloned().map(Self::Move);
        }
        let item = item_at(plan, press)?;
        // Close up, rooms may fill the frame and leave no other space to pan by.
        let is_background = press.is_zoomed && matches!(item, Item::Room(_)) && selected != Some(&item);
        (!is_background).then_some(Self::Move(item))
    }

    pub fn item(&self) -> Item {
        match self {
            Self::Move(item) => item.clone(),
            Self::Resize(id) | Self::DrawRoom(id) => Item::Room(id.clone()),
        }
    }
}

/// The nearest sensor or device within reach, or else the room.
pub fn item_at(plan: &Plan, press: Press) -> Option<Item> {
    let small = plan.items().filter(|item| !matches!(item, Item::Room(_)));
    let distances = small.filter_map(|item| Some((plan.position(&item)?.distance(press.point), item)));
    let nearest = distances.filter(|(metres, _)| *metres < press.reach_metres).min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, item)| item).or_else(|| plan.room_at(press.point).map(|room| Item::Room(room.id.clone())))
}

#[derive(Clone)]
pub struct Drag {
    pub gesture: Gesture,
    pub from: Point,
    pub to: Point,
}

impl Drag {
    /// `None` until the pointer has moved.
    pub fn edit(&self, plan: &Plan) -> Option<PlanEdit> {
        let Self { gesture, from, to } = self;
        if from == to {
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
