//! What a plan says in words: the names on it, and what a tapped thing is.

use std::rc::Rc;

use hearth_core::home::{Layout, Point, Rect};
use yew::prelude::*;

use super::{
    activities::title, device_symbols, devices::Device, gestures::Press, lettering::Lettering, symbols,
    viewport::around,
};
use crate::wording::{short_name, spaced};

const SENSOR_METRES: f32 = 0.36;
/// Beyond this, sensors stop growing with the plan, so that close ones come apart.
const LARGEST_SENSOR_PIXELS: f32 = 26.0;

/// By its place in its list.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Room(usize),
    Sensor(usize),
    Device(usize),
}

/// What is drawn on a plan, and how large.
#[derive(Clone, PartialEq)]
pub struct Scene {
    pub layout: Rc<Layout>,
    pub whole: Rect,
    pub pixels_per_metre: f32,
    pub devices: Vec<Device>,
    pub has_sensors: bool,
    /// Without this, only marked and selected sensors are named.
    pub names_sensors: bool,
    pub marked: Vec<String>,
    pub selected: Option<Subject>,
}

impl Scene {
    pub fn sensor_scale(&self) -> f32 {
        (LARGEST_SENSOR_PIXELS / (SENSOR_METRES * self.pixels_per_metre)).min(1.0)
    }

    pub fn area_of(&self, subject: Subject) -> Option<Rect> {
        let side = SENSOR_METRES * self.sensor_scale();
        match subject {
            Subject::Room(index) => self.layout.rooms.get(index).map(|room| room.area),
            Subject::Sensor(index) => self.layout.sensors.get(index).map(|sensor| around(sensor.at, side, side)),
            Subject::Device(index) => self.devices.get(index).map(device_symbols::area),
        }
    }

    /// The nearest sensor or device within reach, or else the room.
    pub fn subject_at(&self, press: Press) -> Option<Subject> {
        let distances = self.marks().map(|(subject, area)| (area.centre().distance(press.point), subject));
        let nearest = distances.filter(|(metres, _)| *metres < press.reach_metres).min_by(|a, b| a.0.total_cmp(&b.0));
        let room = || self.layout.rooms.iter().rposition(|room| room.area.contains(press.point)).map(Subject::Room);
        nearest.map(|(_, subject)| subject).or_else(room)
    }

    /// The selected thing's whole name.
    pub fn caption(&self) -> Option<String> {
        let layout = &self.layout;
        Some(match self.selected? {
            Subject::Room(index) => spaced(&layout.rooms.get(index)?.name),
            Subject::Device(index) => self.devices.get(index)?.in_words(),
            Subject::Sensor(index) => {
                let sensor = layout.sensors.get(index)?;
                let room = layout.room_at(sensor.at).map_or(String::new(), |room| format!(", {}", spaced(&room.name)));
                format!("{}: {}{room}", sensor.name, title(sensor.kind.name()).to_lowercase())
            }
        })
    }

    pub fn names(&self) -> Html {
        let metres_per_pixel = 1.0 / self.pixels_per_metre;
        let mut lettering = Lettering::new(self.whole, metres_per_pixel, self.marks().map(|(_, area)| area).collect());
        for (floor, corner) in floors(&self.layout) {
            lettering.name_floor(floor.into(), corner);
        }
        for room in &self.layout.rooms {
            lettering.name_room(spaced(&room.name), room.area);
        }
        let (chosen, others): (Vec<_>, Vec<_>) = self.marks().partition(|(subject, _)| self.is_chosen(*subject));
        for (words, area) in chosen.into_iter().filter_map(|(subject, area)| Some((self.name(subject)?, area))) {
            lettering.name_chosen_mark(words, area);
        }
        for (words, area) in others.into_iter().filter_map(|(subject, area)| Some((self.name(subject)?, area))) {
            lettering.name_mark(words, area);
        }
        let labels = lettering.labels.iter();
        labels.map(|label| symbols::text(label.class, label.area.centre(), metres_per_pixel, &label.words)).collect()
    }

    fn marks(&self) -> impl Iterator<Item = (Subject, Rect)> {
        let sensors = if self.has_sensors { self.layout.sensors.len() } else { 0 };
        let subjects = (0..self.devices.len()).map(Subject::Device).chain((0..sensors).map(Subject::Sensor));
        subjects.filter_map(|subject| Some((subject, self.area_of(subject)?)))
    }

    fn is_chosen(&self, subject: Subject) -> bool {
        self.selected == Some(subject)
            || match subject {
                Subject::Sensor(index) => self.marked.contains(&self.layout.sensors[index].name),
                Subject::Device(index) => self.devices[index].reading().is_some(),
                Subject::Room(_) => false,
            }
    }

    fn name(&self, subject: Subject) -> Option<String> {
        let is_chosen = self.is_chosen(subject);
        match subject {
            Subject::Sensor(index) if is_chosen || self.names_sensors => {
                Some(short_name(&self.layout.sensors[index].name))
            }
            Subject::Device(index) if is_chosen => {
                let device = &self.devices[index];
                Some(device.reading().unwrap_or_else(|| device.entity.name.clone()))
            }
            _ => None,
        }
    }
}

/// Each floor's name, and its first room's corner. A home with one floor has no need of them.
pub fn floors(layout: &Layout) -> Vec<(&str, Point)> {
    let mut floors: Vec<(&str, Point)> = Vec::new();
    for room in &layout.rooms {
        if let Some(floor) = room.floor.as_deref().filter(|floor| floors.iter().all(|(known, _)| known != floor)) {
            floors.push((floor, Point { x: room.area.x, y: room.area.y }));
        }
    }
    if floors.len() > 1 { floors } else { Vec::new() }
}
