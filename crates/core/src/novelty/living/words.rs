//! Says how people's lives have changed, as a caregiver would.

use std::mem;

use super::{
    follower::{Follower, Shift},
    marker::{Marker, Part},
};
use crate::{
    home::{MINUTE, Sensor, time_of_day},
    novelty::sentences,
};

/// How many shifts an alarm describes.
const MOST_SHIFTS_SHOWN: usize = 3;
/// Added to the strength of a marker that a caregiver knows, so that it is told before those of single places.
const FAMILIAR_BONUS: f32 = 100.0;

impl Follower {
    /// The shifts that are worth telling, the most telling first. No two are of one kind of marker.
    fn telling_shifts(&self) -> Vec<&Shift> {
        let rank = |shift: &Shift| {
            use Marker::{Bedtime, MinutesOut, Outings, Rising, StepTime, TimesUp};
            let is_familiar = matches!(shift.marker, Bedtime | Rising | TimesUp | MinutesOut | Outings | StepTime);
            shift.strength + if is_familiar { FAMILIAR_BONUS } else { 0.0 }
        };
        let mut shifts: Vec<_> = self.shifts().collect();
        shifts.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
        let kind = |shift: &Shift| (mem::discriminant(&shift.marker), shift.is_rise());
        let mut telling: Vec<&Shift> = Vec::new();
        for shift in shifts {
            if telling.len() < MOST_SHIFTS_SHOWN && telling.iter().all(|told| kind(told) != kind(shift)) {
                telling.push(shift);
            }
        }
        telling
    }

    pub fn sentences(&self, sensors: &[Sensor]) -> Vec<String> {
        self.telling_shifts().into_iter().map(|shift| self.sentence(shift, sensors)).collect()
    }

    /// The slots of the sensors that those sentences are about.
    pub fn slots_concerned(&self) -> Vec<usize> {
        let mut slots: Vec<_> = self.telling_shifts().iter().flat_map(|shift| shift.marker.slots(&self.lie)).collect();
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    /// What it watches in this home, as items of a list.
    pub fn subjects(&self) -> Vec<&'static str> {
        let mut subjects = Vec::new();
        if !self.lie.bedside.is_empty() {
            subjects.extend(["bedtime", "rising", "times up at night"]);
        }
        if !self.lie.exits.is_empty() {
            subjects.push("outings");
        }
        subjects.extend(["movement", "company", "where each part of the day is spent"]);
        subjects
    }

    fn sentence(&self, shift: &Shift, sensors: &[Sensor]) -> String {
        let marker = shift.marker;
        let [now, usual] = [shift.recent, shift.before].map(|sample| marker.scale().undo(sample.mean));
        let since = sentences::day_and_date(shift.since);
        let say = |start: &str, figure: fn(f32) -> String, end: &str| {
            let [now_in_words, usual_in_words] = [now, usual].map(figure);
            let usually = match (now_in_words == usual_in_words, shift.is_rise()) {
                (false, _) => &usual_in_words,
                (true, true) => "less",
                (true, false) => "more",
            };
            format!("{start} {now_in_words}{end} since {since}, usually {usually}.")
        };
        let place = self.place(marker, sensors);
        match marker {
            Marker::Bedtime => say("Going to bed at about", clock_time, ""),
            Marker::Rising => say("Getting up at about", clock_time, ""),
            Marker::TimesUp => say("Up", times, " a night"),
            Marker::MinutesOut => say("Out for", duration, " a day"),
            Marker::Outings => say("Going out", times, " a day"),
            Marker::BriefTrips => say("Out of the door and straight back", times, " a day"),
            Marker::Quiet => say("No movement for", duration, " of the daytime"),
            Marker::UpAndAbout => say("Up and about for", duration, " a day"),
            Marker::StepTime => {
                format!("Walking more slowly since {since}: steps take {:.0}% longer.", 100.0 * (now / usual - 1.0))
            }
            Marker::Routes => say("Taking", whole, " different ways through the home a day"),
            Marker::TwoPlaces => say("Movement in two places at once for", duration, " of the busiest hour"),
            Marker::ThreePlaces => say("Movement in three places at once for", duration, " a day"),
            Marker::Leaps => say("Movement too far apart for one person", times, " in the busiest hour"),
            Marker::Active(part) => say("Active for", duration, each(part)),
            Marker::Moving(part) => say("Moving about for", duration, each(part)),
            Marker::TimeAt(_, part) | Marker::TimeIn(_, part) => {
                say("Spending", duration, &format!("{} {place}", each(part)))
            }
            Marker::ActiveIn(_, part) => say(&format!("Active {place} for"), duration, each(part)),
            Marker::Visits(_, part) => say(&format!("Seen {place}"), times, each(part)),
        }
    }

    /// "in the kitchen", "near M004" or "near M004 in the kitchen".
    fn place(&self, marker: Marker, sensors: &[Sensor]) -> String {
        if let Marker::TimeIn(area, _) | Marker::ActiveIn(area, _) | Marker::Visits(area, _) = marker
            && let Some(room) = &self.lie.areas[area].room
        {
            return format!("in the {}", room.to_lowercase());
        }
        let slots = marker.slots(&self.lie);
        let names: Vec<_> = slots.iter().map(|slot| sensors[*slot].name.as_str()).collect();
        match slots.first().and_then(|slot| sensors[*slot].likely_room()) {
            Some(room) => format!("near {} in the {}", sentences::listed(&names), room.to_lowercase()),
            None => format!("near {}", sentences::listed(&names)),
        }
    }
}

fn each(part: Part) -> &'static str {
    match part {
        Part::AllDay => " a day",
        Part::Night => " a night",
        Part::Morning => " each morning",
        Part::Afternoon => " each afternoon",
        Part::Evening => " each evening",
    }
}

/// To five minutes, since the sensors show no better.
fn clock_time(minutes: f32) -> String {
    time_of_day(i64::from((minutes / 5.0).round() as i16) * 5 * MINUTE)[.."07:15".len()].into()
}

fn duration(minutes: f32) -> String {
    match minutes.round() as u32 {
        0 => "under a minute".into(),
        minutes @ 1..60 => format!("{minutes} min"),
        minutes => match (minutes as f32 / 10.0).round() as u32 {
            tens if tens % 6 == 0 => format!("{} h", tens / 6),
            tens => format!("{} h {} min", tens / 6, tens % 6 * 10),
        },
    }
}

fn times(count: f32) -> String {
    const WORDS: [&str; 7] =
        ["less than once", "once", "twice", "three times", "four times", "five times", "six times"];
    WORDS.get(count.round() as usize).map_or_else(|| format!("{count:.0} times"), |words| (*words).into())
}

fn whole(count: f32) -> String {
    format!("{count:.0}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_rounded_as_a_person_would() {
        assert_eq!([-62.0, 448.0].map(clock_time), ["23:00", "07:30"]);
        assert_eq!([0.2, 12.4, 118.0, 153.0].map(duration), ["under a minute", "12 min", "2 h", "2 h 30 min"]);
        assert_eq!([0.2, 1.1, 2.9, 11.0].map(times), ["less than once", "once", "three times", "11 times"]);
    }
}
