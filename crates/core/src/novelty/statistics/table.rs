//! The table of statistics. Its order breaks ties among the sentences of an alarm.

use super::{
    presence, routine, sensors,
    statistic::{Baseline, Days, Finding, LikelyCause, Statistic},
};
use crate::novelty::cause::Cause::{self, *};

pub(in crate::novelty) static STATISTICS: &[Statistic] = &[
    Statistic {
        name: "new_sensors",
        measure: sensors::new_sensors,
        least_spread: 0.16,
        days: Days::PartialToo,
        baseline: Baseline::Steady,
        rise_suggests: &[likely(MoreSensors, 4.0), likely(NewActivity, 2.0)],
        fall_suggests: &[],
        finding: Finding::NewSensors,
        label: "New sensors",
        figure: tenths,
    },
    Statistic {
        name: "silent_sensors",
        measure: sensors::silent_sensors,
        least_spread: 0.6,
        days: Days::FullOnly,
        baseline: Baseline::Steady,
        rise_suggests: &[likely(SensorsOff, 2.0)],
        fall_suggests: &[],
        finding: Finding::SilentSensors,
        label: "Silent sensors",
        figure: tenths,
    },
    Statistic {
        name: "twins",
        measure: sensors::twins,
        least_spread: 0.15,
        days: Days::PartialToo,
        baseline: Baseline::Steady,
        rise_suggests: &[likely(LinkedSensors, 3.0)],
        fall_suggests: &[],
        finding: Finding::UnusualFigure,
        label: "Sensors that always fire together",
        figure: |root| format!("{:.0}", root * root),
    },
    Statistic {
        name: "likeness",
        measure: sensors::likeness,
        least_spread: 0.035,
        days: Days::PartialToo,
        baseline: Baseline::Steady,
        rise_suggests: &[likely(SameEachDay, 4.0)],
        fall_suggests: &[],
        finding: Finding::UnusualFigure,
        label: "Overlap with the most similar day of the week before",
        figure: |share| format!("{:.0}%", 100.0 * share),
    },
    Statistic {
        name: "repeats",
        measure: sensors::repeats,
        least_spread: 0.35,
        days: Days::PartialToo,
        baseline: Baseline::Steady,
        rise_suggests: &[likely(RandomTimes, 2.6)],
        fall_suggests: &[],
        finding: Finding::UnusualFigure,
        label: "Readings that repeat a sensor's state",
        figure: percent,
    },
    Statistic {
        name: "pulse",
        measure: sensors::pulse,
        least_spread: 0.035,
        days: Days::FullOnly,
        baseline: Baseline::Steady,
        rise_suggests: &[],
        fall_suggests: &[likely(FastForward, 2.4), likely(OverFiring, 0.5)],
        finding: Finding::UnusualFigure,
        label: "Time for which sensors stay on, against the usual for each",
        figure: of_usual,
    },
    Statistic {
        name: "odd_moves",
        measure: presence::odd_moves,
        least_spread: 0.3,
        days: Days::FullOnly,
        baseline: Baseline::Steady,
        rise_suggests: &[likely(MorePeople, 1.3)],
        fall_suggests: &[],
        finding: Finding::UnusualFigure,
        label: "Steps between sensors too far apart for one person",
        figure: count,
    },
    Statistic {
        name: "crowding",
        measure: presence::crowding,
        least_spread: 0.03,
        days: Days::FullOnly,
        baseline: Baseline::Steady,
        rise_suggests: &[likely(MorePeople, 1.1)],
        fall_suggests: &[],
        finding: Finding::UnusualFigure,
        label: "Sensors that fire in a busy minute",
        figure: |log| format!("{:.2}", libm::expf(log)),
    },
    Statistic {
        name: "refiring",
        measure: sensors::refiring,
        least_spread: 0.025,
        days: Days::FullOnly,
        baseline: Baseline::Steady,
        rise_suggests: &[likely(OverFiring, 2.2)],
        fall_suggests: &[],
        finding: Finding::UnusualFigure,
        label: "Motion firings in a busy minute, against the usual for each sensor",
        figure: of_usual,
    },
    Statistic {
        name: "active_minutes",
        measure: presence::active_minutes,
        least_spread: 0.08,
        days: Days::FullOnly,
        baseline: Baseline::Wandering,
        rise_suggests: &[likely(MorePeople, 0.8), likely(NewActivity, 0.5), likely(RandomTimes, 0.7)],
        fall_suggests: &[likely(AwayMore, 0.7)],
        finding: Finding::UnusualFigure,
        label: "Minutes with any activity",
        figure: count,
    },
    Statistic {
        name: "daytime_quiet",
        measure: presence::daytime_quiet,
        least_spread: 1.5,
        days: Days::FullOnly,
        baseline: Baseline::Wandering,
        rise_suggests: &[likely(AwayMore, 1.0)],
        fall_suggests: &[],
        finding: Finding::UnusualFigure,
        label: "Long silences between 09:00 and 22:00",
        figure: hours,
    },
    Statistic {
        name: "trips",
        measure: presence::trips,
        least_spread: 0.2,
        days: Days::FullOnly,
        baseline: Baseline::Steady,
        rise_suggests: &[likely(AwayMore, 1.2)],
        fall_suggests: &[],
        finding: Finding::UnusualFigure,
        label: "Trips out",
        figure: |root| format!("{:.1}", root * root),
    },
    Statistic {
        name: "idle_door",
        measure: presence::idle_door,
        least_spread: 0.3,
        days: Days::FullOnly,
        baseline: Baseline::Steady,
        rise_suggests: &[likely(FakedTrips, 1.25)],
        fall_suggests: &[],
        finding: Finding::UnusualFigure,
        label: "Uses of the front door with no absence",
        figure: |root| format!("{:.1}", root * root - 1.0),
    },
    Statistic {
        name: "timing",
        measure: routine::timing,
        least_spread: 10.0,
        days: Days::FullOnly,
        baseline: Baseline::Steady,
        rise_suggests: &[likely(OtherResident, 1.8)],
        fall_suggests: &[likely(OtherResident, 1.8)],
        finding: Finding::UnusualFigure,
        label: "Shift of the daily routine",
        figure: |minutes| format!("{minutes:+.0} minutes"),
    },
    Statistic {
        name: "places",
        measure: routine::places,
        least_spread: 0.19,
        days: Days::FullOnly,
        baseline: Baseline::Retired,
        rise_suggests: &[likely(OtherResident, 1.4), likely(NewActivity, 0.9)],
        fall_suggests: &[],
        finding: Finding::UnusualFigure,
        label: "Change in the use of places, in usual day-to-day swings",
        figure: tenths,
    },
    Statistic {
        name: "busier_spot",
        measure: routine::busier_spot,
        least_spread: 0.15,
        days: Days::FullOnly,
        baseline: Baseline::Retired,
        rise_suggests: &[likely(NewActivity, 1.1), likely(OtherResident, 1.1)],
        fall_suggests: &[],
        finding: Finding::UnusualFigure,
        label: "Use of the spots that gained most, against the usual",
        figure: |log| format!("{:.1} times", libm::expf(log)),
    },
];

const fn likely(cause: Cause, weight: f32) -> LikelyCause {
    LikelyCause { cause, weight }
}

fn count(log_value: f32) -> String {
    format!("{:.0}", libm::expf(log_value))
}

fn percent(log_share: f32) -> String {
    format!("{:.1}%", 100.0 * libm::expf(log_share))
}

fn of_usual(log_ratio: f32) -> String {
    format!("{:.0}%", 100.0 * libm::expf(log_ratio))
}

fn tenths(value: f32) -> String {
    format!("{value:.1}")
}

fn hours(root_minutes: f32) -> String {
    format!("{:.1} hours", root_minutes * root_minutes / 60.0)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn no_two_statistics_share_a_name() {
        let names: BTreeSet<_> = STATISTICS.iter().map(|statistic| statistic.name).collect();
        assert_eq!(names.len(), STATISTICS.len());
    }
}
