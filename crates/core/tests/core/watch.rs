//! The watch raises the alarm for a change in the home, and for nothing less.

use hearth_core::{
    home::{DAY, Event, HOUR, Log, Sensor},
    novelty::{DayVerdict, Profile, Watch},
    simulate::{Home, Simulator},
};

/// Watches a simulated flat with no labels. `keeps` picks its events by their day, hour and sensor.
fn watch(normal_days: usize, days: usize, keeps: impl Fn(usize, i64, &Sensor) -> bool) -> Vec<DayVerdict> {
    let whole = Simulator::new(Home::Flat, 5).log(days);
    let mut log = Log::new(whole.sensors.clone(), whole.clock.clone());
    for (index, day) in whole.days.iter().enumerate() {
        let events = whole
            .events_of(index..index + 1)
            .iter()
            .filter(|event| keeps(index, event.micros % DAY / HOUR, &whole.sensors[event.reading.sensor.index()]));
        log.push_day(day.date, events.map(|event| Event { activity: None, ..*event }));
    }
    watch_after(&log, normal_days)
}

/// Learns from a log's first days, and watches the rest.
fn watch_after(log: &Log, normal_days: usize) -> Vec<DayVerdict> {
    Watch::new(Profile::learn(log, 0..normal_days).unwrap()).over(log, normal_days).collect()
}

fn first_alarm(days: &[DayVerdict]) -> Option<&DayVerdict> {
    days.iter().find(|day| day.verdict.is_alarm())
}

#[test]
fn a_silent_room_is_found_from_fourteen_days_and_explained() {
    let days = watch(14, 26, |day, _, sensor| day < 20 || sensor.room.as_deref() != Some("Bedroom"));
    let DayVerdict { date, verdict, .. } = first_alarm(&days).unwrap();
    assert_eq!(date, "2025-03-24");
    assert_eq!(verdict.novelty_level, 4);
    assert_eq!(verdict.novelty_characterization.change.as_deref(), Some("decrease"));
    assert!(verdict.evidence[1].contains("bedroom sensors silent since 23 March"), "{verdict:?}");
    assert!(verdict.sensors.len() >= 3, "{verdict:?}");
}

#[test]
fn partial_days_and_three_week_gaps_are_not_novelty() {
    let days = watch(20, 55, |day, hour, _| match day {
        22..25 => hour < 9,
        25..46 => false,
        46 => hour > 17,
        _ => true,
    });
    assert_eq!(first_alarm(&days), None);
}

#[test]
fn a_gap_of_thirty_days_is_a_time_jump() {
    let days = watch(20, 60, |day, _, _| !(25..55).contains(&day));
    assert_eq!(first_alarm(&days).unwrap().verdict.novelty_level, 2);
}

#[test]
fn one_flat_battery_is_noted_without_an_alarm() {
    let days = watch(20, 32, |day, _, sensor| day < 22 || sensor.name != "M002");
    assert_eq!(first_alarm(&days), None);
    assert!(days[11].verdict.evidence[0].starts_with("M002 has been silent since 25 March"));
}

#[test]
fn thirteen_days_are_too_few() {
    let message = Profile::learn(&Simulator::new(Home::Studio, 1).log(13), 0..13).unwrap_err().to_string();
    assert!(message.starts_with("13 day(s)") && message.ends_with("14 are needed"));
}

#[test]
fn untouched_real_homes_raise_no_alarm() {
    for home in ["casas-b2", "casas-kyoto", "aras-a"] {
        let Some(log) = crate::real_home(&format!("clean/{home}.csv")).map(|import| import.log) else { return };
        assert_eq!(first_alarm(&watch_after(&log, log.days.len() / 2)), None, "{home}");
    }
}
