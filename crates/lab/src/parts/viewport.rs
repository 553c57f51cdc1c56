//! Which part of a plan is on show, and how pixels map to its metres.

use hearth_core::home::{Point, Rect};

const MOST_ZOOM: f32 = 16.0;
/// Zooming in and out again may miss 1 by a rounding error.
const LEAST_ZOOM: f32 = 1.001;

/// A place or a distance on the screen. Places are counted from the middle of the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pixels {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    whole: Rect,
    frame: Pixels,
    zoom: f32,
    centre: Point,
}

impl Viewport {
    pub fn new(whole: Rect, frame: Pixels) -> Self {
        Self { whole, frame, zoom: 1.0, centre: whole.centre() }
    }

    /// After the plan or the window has changed size.
    pub fn refitted(self, whole: Rect, frame: Pixels) -> Self {
        Self { whole, frame, ..self }.kept_on_plan()
    }

    pub fn zoomed_out(self) -> Self {
        Self::new(self.whole, self.frame)
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoom > 1.0
    }

    pub fn can_zoom_in(&self) -> bool {
        self.zoom < MOST_ZOOM
    }

    pub fn pixels_per_metre(&self) -> f32 {
        self.zoom * (self.frame.x / self.whole.width).min(self.frame.y / self.whole.height)
    }

    /// It has the shape of the whole at any zoom, so the frame keeps its height.
    pub fn view_box(&self) -> Rect {
        around(self.centre, self.whole.width / self.zoom, self.whole.height / self.zoom)
    }

    pub fn point_at(&self, place: Pixels) -> Point {
        let scale = self.pixels_per_metre();
        Point { x: self.centre.x + place.x / scale, y: self.centre.y + place.y / scale }
    }

    /// What is under `anchor` stays there.
    pub fn zoomed(self, factor: f32, anchor: Pixels) -> Self {
        let zoom = (self.zoom * factor).min(MOST_ZOOM);
        if zoom < LEAST_ZOOM {
            return self.zoomed_out();
        }
        Self { zoom, centre: self.point_at(anchor), ..self }.dragged(anchor)
    }

    /// The plan follows the pointer.
    pub fn dragged(self, by: Pixels) -> Self {
        Self { centre: self.point_at(Pixels { x: -by.x, y: -by.y }), ..self }.kept_on_plan()
    }

    /// Moves only if none of the area is on show.
    pub fn revealing(self, area: Rect) -> Self {
        if overlap(self.shown(), area) { self } else { Self { centre: area.centre(), ..self }.kept_on_plan() }
    }

    fn shown(&self) -> Rect {
        let scale = self.pixels_per_metre();
        around(self.centre, self.frame.x / scale, self.frame.y / scale)
    }

    fn kept_on_plan(self) -> Self {
        let (shown, middle) = (self.shown(), self.whole.centre());
        let near = |wanted: f32, middle: f32, spare: f32| {
            let slack = if self.is_zoomed() { spare.max(0.0) / 2.0 } else { 0.0 };
            wanted.max(middle - slack).min(middle + slack)
        };
        let x = near(self.centre.x, middle.x, self.whole.width - shown.width);
        let y = near(self.centre.y, middle.y, self.whole.height - shown.height);
        Self { centre: Point { x, y }, ..self }
    }
}

pub fn around(centre: Point, width: f32, height: f32) -> Rect {
    Rect { x: centre.x - width / 2.0, y: centre.y - height / 2.0, width, height }
}

pub fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole() -> Viewport {
        Viewport::new(Rect { x: 0.0, y: 0.0, width: 10.0, height: 5.0 }, Pixels { x: 400.0, y: 200.0 })
    }

    #[test]
    fn zooming_keeps_the_point_under_the_pointer() {
        let pointer = Pixels { x: 120.0, y: -40.0 };
        assert_eq!(whole().zoomed(4.0, pointer).point_at(pointer), Point { x: 8.0, y: 1.5 });
        assert_eq!(whole().zoomed(1.7, pointer).zoomed(1.0 / 1.7, Pixels::default()), whole());
    }

    #[test]
    fn the_plan_cannot_be_dragged_out_of_sight() {
        let far = Pixels { x: 9e3, y: 9e3 };
        assert_eq!(whole().dragged(far), whole());
        let corner = whole().zoomed(2.0, Pixels::default()).dragged(far);
        assert_eq!(corner.view_box(), Rect { x: 0.0, y: 0.0, width: 5.0, height: 2.5 });
    }
}
