//! What the plan shows at one moment of a day: which sensors are lit, and where the resident has just been.
//!
//! The numbers here are set by hand, and change only the picture.

use hearth_core::home::{Layout, PlacedSensor, Point, SensorKind};

use crate::messages::{DayView, StepView};

/// How brightly a sensor glows just after it goes off, where 1 is on.
const AFTERGLOW: f64 = 0.7;
/// The glow falls at the rate of 1 in this time.
const FADE_MS: f64 = 40e3;
/// The trail is looked for in this many of the latest steps.
const TRAIL_STEPS: usize = 60;
/// Older places leave the trail, but for the latest.
const TRAIL_AGE_MS: f64 = 180e3;
const TRAIL_PLACES: usize = 8;

impl DayView {
    /// Steps at or before `time`.
    pub(super) fn steps_until(&self, time: f64) -> usize {
        self.steps.partition_point(|step| f64::from(step.time) <= time)
    }

    /// For each of the layout's sensors, its readings on this day.
    pub fn readings_on<'a>(&'a self, layout: &'a Layout) -> impl Iterator<Item = &'a [(u32, f32)]> {
        layout.sensors.iter().map(|placed| {
            self.sensors
                .iter()
                .position(|sensor| sensor.name.eq_ignore_ascii_case(&placed.name))
                .map_or(&[][..], |id| &self.readings[id])
        })
    }

    /// For each of the layout's sensors: 1 if it is on, and less for a fading memory of that.
    pub fn levels(&self, layout: &Layout, time: f64) -> Vec<f32> {
        let level = |readings: &[(u32, f32)]| {
            let so_far = readings.partition_point(|(at, _)| f64::from(*at) <= time);
            match readings[..so_far].last() {
                Some((_, value)) if *value > 0.0 => 1.0,
                Some((at, _)) => (AFTERGLOW - (time - f64::from(*at)) / FADE_MS).max(0.0) as f32,
                None => 0.0,
            }
        };
        self.readings_on(layout).map(level).collect()
    }

    /// The last few places where a sensor fired, the latest last.
    pub fn trail(&self, layout: &Layout, time: f64) -> Vec<Point> {
        let has_spots = layout.sensors.iter().any(marks_a_spot);
        let place = |step: &StepView| {
            let name = &self.sensors[usize::from(step.sensor?)].name;
            layout.sensors.iter().find(|placed| placed.name == *name && (marks_a_spot(placed) || !has_spots))
        };
        let recent = self.steps[..self.steps_until(time)].iter().rev().take(TRAIL_STEPS);
        let mut trail = Vec::new();
        for step in recent.filter(|step| step.value > 0.0) {
            let Some(placed) = place(step) else { continue };
            if !trail.is_empty() && time - f64::from(step.time) >= TRAIL_AGE_MS {
                break;
            }
            trail.push(placed.at);
        }
        trail.dedup();
        trail.truncate(TRAIL_PLACES);
        trail.reverse();
        trail
    }
}

/// Wide sensors and lights say little about where the resident is.
fn marks_a_spot(sensor: &PlacedSensor) -> bool {
    !matches!(sensor.kind, SensorKind::LightSwitch | SensorKind::MotionArea)
}
