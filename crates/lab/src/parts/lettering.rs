//! Finds places for the words on a plan. They keep their size on screen, so some only fit once it is zoomed in.

use hearth_core::home::{Point, Rect};

use super::viewport::{around, overlap};

/// For the 12 px letters in `plan.css`.
const LINE_PIXELS: f32 = 15.0;
/// Where a room's name may go, as shares of the way across and down it, the best first.
const SHARES_ACROSS: [f32; 3] = [0.5, 0.25, 0.75];
const SHARES_DOWN: [f32; 9] = [0.5, 0.6, 0.4, 0.7, 0.3, 0.85, 0.15, 1.0, 0.0];

pub struct Label {
    pub class: &'static str,
    pub words: String,
    pub area: Rect,
}

/// Those that are added first get the best places.
pub struct Lettering {
    pub labels: Vec<Label>,
    whole: Rect,
    metres_per_pixel: f32,
    /// Sensors and devices, which words should leave in sight.
    marks: Vec<Rect>,
}

impl Lettering {
    pub fn new(whole: Rect, metres_per_pixel: f32, marks: Vec<Rect>) -> Self {
        Self { labels: Vec::new(), whole, metres_per_pixel, marks }
    }

    /// A name that is wider than its room reaches over the walls.
    pub fn name_room(&mut self, words: String, room: Rect) {
        let (width, height) = self.size_of(&words);
        let margin = height / 3.0;
        let spare = ((room.width - width - margin).max(0.0), (room.height - height - margin).max(0.0));
        let Point { x, y } = room.centre();
        let centres = SHARES_ACROSS.into_iter().flat_map(|across| {
            SHARES_DOWN.map(|down| Point { x: x + (across - 0.5) * spare.0, y: y + (down - 0.5) * spare.1 })
        });
        self.insist("room-name", words, &centres.collect::<Vec<_>>());
    }

    /// Above the corner of a floor's first room.
    pub fn name_floor(&mut self, words: String, corner: Point) {
        let (width, height) = self.size_of(&words);
        self.insist("floor-name", words, &[Point { x: corner.x + width / 2.0, y: corner.y - 0.7 * height }]);
    }

    /// Left out if it would cover a mark or other words.
    pub fn name_mark(&mut self, words: String, mark: Rect) {
        let best = self.free_areas(&words, &self.beside(&words, mark)).find(|area| self.spares_marks(*area));
        self.labels.extend(best.map(|area| Label { class: "mark-name", words, area }));
    }

    /// This one may cover a mark.
    pub fn name_chosen_mark(&mut self, words: String, mark: Rect) {
        let centres = self.beside(&words, mark);
        self.insist("mark-name chosen", words, &centres);
    }

    fn insist(&mut self, class: &'static str, words: String, centres: &[Point]) {
        let best = self.free_areas(&words, centres).min_by_key(|area| !self.spares_marks(*area));
        self.labels.extend(best.map(|area| Label { class, words, area }));
    }

    fn beside(&self, words: &str, mark: Rect) -> [Point; 4] {
        let (width, height) = self.size_of(words);
        let (across, down) = ((mark.width + width) / 2.0, (mark.height + height) / 2.0);
        let (Point { x, y }, gap) = (mark.centre(), self.metres_per_pixel);
        [(x, y + down + gap), (x, y - down - gap), (x + across + gap, y), (x - across - gap, y)]
            .map(|(x, y)| Point { x, y })
    }

    /// Each is pushed inside the picture, and kept if it is clear of other words.
    fn free_areas<'a>(&'a self, words: &str, centres: &[Point]) -> impl Iterator<Item = Rect> + use<'a> {
        let ((width, height), whole) = (self.size_of(words), self.whole);
        let inside = move |area: Rect| Rect {
            x: area.x.min(whole.x + whole.width - width).max(whole.x),
            y: area.y.min(whole.y + whole.height - height).max(whole.y),
            ..area
        };
        let areas: Vec<_> = centres.iter().map(|centre| inside(around(*centre, width, height))).collect();
        areas.into_iter().filter(|area| !self.labels.iter().any(|label| overlap(label.area, *area)))
    }

    fn spares_marks(&self, area: Rect) -> bool {
        !self.marks.iter().any(|mark| overlap(*mark, area))
    }

    /// A generous guess, since the font is the system's.
    fn size_of(&self, words: &str) -> (f32, f32) {
        let pixels = |letter: char| match letter {
            'i' | 'l' | 'j' | 't' | 'f' | 'r' | 'I' | ' ' | '·' | '\'' => 5.0,
            'm' | 'w' | 'M' | 'W' => 11.5,
            'a'..='z' | '0'..='9' | '_' => 7.8,
            'A'..='Z' => 9.0,
            _ => 12.0,
        };
        (words.chars().map(pixels).sum::<f32>() * self.metres_per_pixel, LINE_PIXELS * self.metres_per_pixel)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lettered(pixels_per_metre: f32) -> Vec<Label> {
        let room = Rect { x: 0.0, y: 0.0, width: 3.0, height: 2.0 };
        let marks: Vec<_> = (1..6).map(|step| around(Point { x: step as f32 / 2.0, y: 1.0 }, 0.3, 0.3)).collect();
        let mut lettering = Lettering::new(room, 1.0 / pixels_per_metre, marks.clone());
        lettering.name_room("Kitchen".into(), room);
        for mark in marks {
            lettering.name_mark("M001".into(), mark);
        }
        lettering.labels
    }

    #[test]
    fn crowded_names_wait_for_a_closer_look() {
        let far = lettered(25.0);
        assert_eq!(far[0].words, "Kitchen");
        assert!(far.len() < 6);
        assert!(far[1..].iter().all(|label| !overlap(label.area, far[0].area)));
        assert_eq!(lettered(200.0).len(), 6);
    }
}
