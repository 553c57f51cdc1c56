//! One day, as a caregiver is shown it.

use serde::{Deserialize, Serialize};

use super::{
    alert::{Alert, AlertKind},
    markers::{Marker, MarkerUnit, Measured},
    time::{DAY_MINUTES, WallTime, on_the_clock},
    timeline::Minute,
};
use crate::home::Date;

pub(super) const HALF_HOURS: usize = 48;
/// A day of which more minutes than this are unknown is partial.
const MOST_UNKNOWN_MINUTES: usize = 180;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Whereabouts {
    InBed,
    Home,
    Out,
    /// Nothing was recorded.
    Unknown,
}

/// Minutes are counted from the day's midnight, so those of the day before are negative.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stretch {
    pub from_minute: i32,
    pub to_minute: i32,
    pub whereabouts: Whereabouts,
    /// At home, where that is known.
    pub room: Option<String>,
}

/// How much of a day the sensors show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Coverage {
    Whole,
    /// Some hours were not recorded, so its markers may be too low.
    Partial,
    /// She was out all day.
    Away,
    /// The feed was down all day.
    Outage,
    /// There was no sign of life, and nothing says that she was out or that the feed was down.
    Silent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DayReport {
    /// Its midnight.
    pub start: WallTime,
    /// The next midnight, or the present on a day that is not over.
    pub end: WallTime,
    pub coverage: Coverage,
    /// One sentence for a relative.
    pub summary: String,
    /// Too few days came before it to know what is usual, so it raised no alerts.
    pub is_learning: bool,
    /// The night is the one that ended on its morning.
    pub markers: Vec<Marker>,
    /// From noon on the day before. The night that starts on its evening is shown in the next day's report.
    pub stretches: Vec<Stretch>,
    /// The minutes with movement in each half hour.
    pub movement: Vec<u8>,
    /// The same, as the mean of the days before it.
    pub usual_movement: Vec<f32>,
}

impl DayReport {
    pub fn date(&self) -> Date {
        self.start.date()
    }

    pub fn is_over(&self) -> bool {
        self.end.date() > self.date()
    }

    pub fn marker(&self, name: &str) -> Option<&Marker> {
        self.markers.iter().find(|marker| marker.name == name)
    }
}

impl Measured<'_> {
    pub fn coverage(&self) -> Coverage {
        let own = self.own_minutes();
        match (self.day.signs.is_empty(), own.first()) {
            (true, _) if !self.day.outages.is_empty() => Coverage::Outage,
            (true, Some(Minute::Out)) => Coverage::Away,
            (true, Some(Minute::Unknown)) => Coverage::Silent,
            _ if own.iter().filter(|minute| **minute == Minute::Unknown).count() > MOST_UNKNOWN_MINUTES => {
                Coverage::Partial
            }
            _ => Coverage::Whole,
        }
    }

    pub fn movement(&self) -> Vec<u8> {
        let is_moving = |minute: &&Minute| matches!(minute, Minute::Home { is_moving: true, .. });
        let half_hours = self.own_minutes().chunks(DAY_MINUTES / HALF_HOURS);
        half_hours.map(|minutes| minutes.iter().filter(is_moving).count() as u8).collect()
    }

    pub fn stretches(&self) -> Vec<Stretch> {
        let mut stretches: Vec<Stretch> = Vec::new();
        for (at, minute) in self.minutes.iter().enumerate().skip(DAY_MINUTES / 2) {
            let (whereabouts, room) = match *minute {
                Minute::Unknown => (Whereabouts::Unknown, None),
                Minute::Out => (Whereabouts::Out, None),
                Minute::Home { .. } if self.is_in_bed(at) && self.odds.of(*minute) >= 0.0 => (Whereabouts::InBed, None),
                Minute::Home { slot, .. } => (Whereabouts::Home, self.spots.room(slot)),
            };
            let from_minute = at as i32 - DAY_MINUTES as i32;
            match stretches.last_mut() {
                Some(last) if last.whereabouts == whereabouts && last.room.as_deref() == room => last.to_minute += 1,
                _ => stretches.push(Stretch {
                    from_minute,
                    to_minute: from_minute + 1,
                    whereabouts,
                    room: room.map(String::from),
                }),
            }
        }
        stretches
    }
}

/// `alerts` are those that were open at some time in the day.
pub(super) fn summary(report: &DayReport, alerts: &[&Alert]) -> String {
    let since = |alert: &Alert| {
        let day = if alert.since.date() == report.date() {
            String::new()
        } else {
            format!(" on {}", alert.since.date().in_words())
        };
        format!("{}{day}", on_the_clock(alert.since.0))
    };
    let worth_telling = alerts.iter().filter(|alert| is_worth_telling(alert, report.date()));
    let Some(alert) = worth_telling.min_by_key(|alert| (alert.ended.is_some(), alert.kind)) else {
        return calm_summary(report);
    };
    let sensor = alert.sensors.first().map_or("a sensor", String::as_str);
    match (alert.kind, alert.ended) {
        (AlertKind::NoMovement, None) => {
            format!("Please check: there has been too little movement since {}.", since(alert))
        }
        (AlertKind::NoMovement, Some(ended)) => format!(
            "It was unusually quiet from {}, but there was movement again at {}.",
            since(alert),
            on_the_clock(ended.0)
        ),
        (AlertKind::NightExit, None) => {
            format!("Please check: someone went out at {} and has not come back.", since(alert))
        }
        (AlertKind::NightExit, Some(ended)) => {
            format!("Someone went out in the night, at {}, and was back at {}.", since(alert), on_the_clock(ended.0))
        }
        (AlertKind::Away, _) => format!("Nobody has been home since {}, which is longer than usual.", since(alert)),
        (AlertKind::NoData, _) => {
            format!("The sensors have not been heard from since {}, so nothing can be said.", since(alert))
        }
        (AlertKind::MissedHabit, None) if alert.at.date() < report.date() => {
            format!(
                "There is still nothing from {}, missed on {}.",
                alert.sensors.join(" or "),
                alert.at.date().in_words()
            )
        }
        (AlertKind::MissedHabit, Some(ended)) => {
            format!("{sensor} was used later than usual, at {}.", on_the_clock(ended.0))
        }
        (AlertKind::LeftOn, Some(ended)) => {
            format!("{sensor} was left on from {} until {}.", since(alert), on_the_clock(ended.0))
        }
        _ => alert.message.split_inclusive(". ").next().unwrap_or_default().trim().into(),
    }
}

fn is_worth_telling(alert: &Alert, today: Date) -> bool {
    let matters = match alert.kind {
        AlertKind::NoMovement | AlertKind::NightExit | AlertKind::LeftOn => true,
        AlertKind::MissedHabit => alert.ended.is_none() || alert.at.date() == today,
        AlertKind::NoData | AlertKind::Away => alert.ended.is_none(),
        AlertKind::SensorSilent => false,
    };
    matters && !alert.is_fine
}

fn calm_summary(report: &DayReport) -> String {
    let value = |name| report.marker(name).and_then(|marker| marker.value);
    let mut facts = Vec::new();
    facts.extend(value("rising_time").map(|hours| format!("up at {}", MarkerUnit::ClockTime.write(hours))));
    facts.extend(value("outings").map(|count| match count as u32 {
        0 => "at home".into(),
        1 => "out once".into(),
        2 => "out twice".into(),
        count => format!("out {count} times"),
    }));
    let last_movement = report.movement.iter().rposition(|minutes| *minutes > 0).filter(|_| facts.is_empty());
    facts.extend(last_movement.map(|_| "there was movement".into()));
    let facts = if facts.is_empty() { String::new() } else { format!(": {}", facts.join(", and ")) };
    match report.coverage {
        Coverage::Away => "Nobody was home.".into(),
        Coverage::Outage => "The sensors were not heard from, so nothing can be said.".into(),
        Coverage::Silent => "There was no sign of life in the log.".into(),
        _ if report.is_learning => format!("Hearth is still learning what is usual{facts}."),
        Coverage::Partial => format!("Nothing was unusual in the part of the day that was recorded{facts}."),
        Coverage::Whole => format!("All seems well{facts}."),
    }
}
