//! Picks the sensors and the rows to train on: about as many at any size of log.
//!
//! A *stretch* is a series of events with the same label. A long or chattering stretch says less per event than a
//! short one, and a rare activity counts for more, so events are drawn by weight.

use std::{cmp::Reverse, ops::Range};

use rand::Rng;

use super::{
    recogniser::Recogniser,
    rows::{Example, Group, Rows, keep_factor},
    tracker::Tracker,
};
use crate::{
    home::{ActivityId, Change, Event, Log, SensorKind},
    random::Random,
};

/// The most sensors that a recogniser uses. Set by hand; it bounds the size of a row.
pub(super) const MAX_SENSORS: usize = 160;
/// About how many labelled rows are drawn. More scored no better: neighbouring events say much the same.
const LABELLED_ROWS: usize = 25_000;
/// About how many rows are drawn from outside the activities. Set by hand.
pub(super) const OTHER_ROWS: usize = 8_000;
/// An event weighs its stretch's length to this power: at 0 all events would count the same, and at -1 all stretches.
/// Weighing by length helped on validation days; the power was set by hand.
const STRETCH_POWER: f32 = -0.9;
/// That is multiplied by its activity's total to this power: at -1 all activities would count the same. Set by hand.
const ACTIVITY_POWER: f32 = -0.6;

/// The rows that were drawn, in time order.
pub(super) struct Sample {
    /// Those that occur, in the log's order. An example's class is a place here.
    pub activities: Vec<String>,
    pub rows: Rows,
    /// By row: how many of the log's events it stands for.
    pub stands_for: Vec<f32>,
    pub labelled: Vec<Example>,
    /// The rows of events that are known to be none of the activities.
    pub other: Vec<u32>,
}

impl Sample {
    /// Follows the days with the recogniser's sensors, and keeps the rows of some steps.
    pub fn draw(recogniser: &Recogniser, log: &Log, days: Range<usize>, random: &mut Random) -> Self {
        let weights = Weights::of(log.events_of(days.clone()), log.activities.len());
        let mut sample = Self {
            activities: Vec::new(),
            rows: Rows::new(recogniser.width()),
            stands_for: Vec::new(),
            labelled: Vec::new(),
            other: Vec::new(),
        };
        let mut class_by_id = vec![0; log.activities.len()];
        for (id, name) in log.activities.iter().enumerate() {
            if weights.by_activity[id] > 0.0 {
                class_by_id[id] = sample.activities.len() as u8;
                sample.activities.push(name.clone());
            }
        }

        let mut stretch_chances = weights.stretch_chances.into_iter();
        let mut tracker = Tracker::default();
        let mut stretch_activity = None;
        let mut chance = weights.other_chance;
        for ((step, activity), is_label_known) in log.steps(days.clone()).zip(log.labels_known(days)) {
            recogniser.follow(&mut tracker, &step);
            if activity != stretch_activity {
                stretch_activity = activity;
                chance = match activity {
                    Some(_) => stretch_chances.next().unwrap_or(weights.other_chance),
                    None => weights.other_chance,
                };
            }
            let is_passed_over = random.random::<f32>() >= chance;
            if is_passed_over || !is_label_known {
                continue;
            }
            // With no sensors, rows are still kept, so that training can tell that apart from having no labels.
            if tracker.uses(&step) || recogniser.sensors.is_empty() {
                sample.push(&tracker, activity.map(|activity| class_by_id[activity.index()]), chance);
            }
        }
        sample
    }

    /// Adds the tracker's latest step. What its `chance` of being drawn has above 1 becomes weight.
    fn push(&mut self, tracker: &Tracker, class: Option<u8>, chance: f32) {
        let (row, bytes) = self.rows.push();
        tracker.write_row(bytes);
        self.stands_for.push(1.0 / chance.min(1.0));
        match class {
            Some(class) => self.labelled.push(Example { row, class, weight: chance.max(1.0) }),
            None => self.other.push(row),
        }
    }
}

struct Stretch {
    activity: ActivityId,
    events: f32,
}

impl Stretch {
    fn weight_per_event(&self) -> f32 {
        libm::powf(self.events, STRETCH_POWER)
    }
}

/// How likely each event is to be drawn. A chance may be above 1.
struct Weights {
    /// The total weight of each activity's stretches, by activity id.
    by_activity: Vec<f32>,
    /// For an event of each labelled stretch, in time order.
    stretch_chances: Vec<f32>,
    /// For an event with no activity.
    other_chance: f32,
}

impl Weights {
    fn of(events: &[Event], activities: usize) -> Self {
        let mut stretches = Vec::new();
        let mut other_events = 0.0;
        for stretch in events.chunk_by(|a, b| a.activity == b.activity) {
            match stretch[0].activity {
                Some(activity) => stretches.push(Stretch { activity, events: stretch.len() as f32 }),
                None => other_events += stretch.len() as f32,
            }
        }
        let mut by_activity = vec![0.0; activities];
        for stretch in &stretches {
            by_activity[stretch.activity.index()] += stretch.events * stretch.weight_per_event();
        }
        let group = |stretch: &Stretch| {
            let rarity = libm::powf(by_activity[stretch.activity.index()], ACTIVITY_POWER);
            Group { weight_each: stretch.weight_per_event() * rarity, items: stretch.events }
        };
        let groups: Vec<_> = stretches.iter().map(group).collect();
        let factor = keep_factor(groups.iter().copied(), LABELLED_ROWS);
        Self {
            by_activity,
            stretch_chances: groups.iter().map(|group| group.weight_each * factor).collect(),
            other_chance: OTHER_ROWS as f32 / other_events,
        }
    }
}

/// The names of the busiest on/off sensors, in order of first reading: neither names nor later days affect the model.
pub(super) fn busiest_sensors(log: &Log, days: Range<usize>) -> Vec<String> {
    let mut counts = vec![0_u32; log.sensors.len()];
    let mut ids = Vec::new();
    for event in log.events_of(days).iter().filter(|event| event.reading.change == Change::Value) {
        let id = event.reading.sensor.index();
        if counts[id] == 0 && log.sensors[id].kind != SensorKind::Numeric {
            ids.push(id);
        }
        counts[id] += 1;
    }
    let mut busiest = ids.clone();
    busiest.sort_by_key(|id| Reverse(counts[*id]));
    busiest.truncate(MAX_SENSORS);
    ids.retain(|id| busiest.contains(id));
    ids.into_iter().map(|id| log.sensors[id].name.clone()).collect()
}
