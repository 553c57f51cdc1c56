//! The watch raises the alarm for a change in the home, and for nothing less.

use hearth_core::{
    home::{DAY, Event, HOUR, Log, MINUTE, Sensor, SensorId, SensorKind},
    novelty::{DayKind, DayVerdict, Profile, Watch},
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

/// The simulated flat, with each day's events passed through `change`. It has a thermometer and a spare sensor too.
fn changed(days: usize, change: impl Fn(usize, i64, &Log, &mut Vec<Event>)) -> Log {
    let mut whole = Simulator::new(Home::Flat, 5).log(days);
    whole.sensors.extend([Sensor::new("thermometer", SensorKind::Numeric), Sensor::new("spare", SensorKind::Motion)]);
    let mut log = whole.without_days();
    for (index, day) in whole.days.iter().enumerate() {
        let mut events = whole.events_of(index..index + 1).to_vec();
        change(index, day.date.midnight(), &whole, &mut events);
        events.sort_by_key(|event| event.micros);
        log.push_day(day.date, events);
    }
    log
}

fn id(log: &Log, name: &str) -> SensorId {
    SensorId(log.sensors.iter().position(|sensor| sensor.name == name).unwrap() as u16)
}

fn is_during(log: &Log, event: &Event, activity: &str) -> bool {
    event.activity.is_some_and(|id| log.activities[id.index()] == activity)
}

fn kinds(days: &[DayVerdict]) -> Vec<DayKind> {
    days.iter().map(|day| day.day_kind).collect()
}

/// Learns from a log's first days, and watches the rest.
fn watch_after(log: &Log, normal_days: usize) -> Vec<DayVerdict> {
    Watch::new(Profile::learn(log, 0..normal_days).unwrap()).over_calendar(log, normal_days).collect()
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
fn six_days_are_too_few_and_seven_give_a_provisional_answer() {
    let message = Profile::learn(&Simulator::new(Home::Studio, 1).log(6), 0..6).unwrap_err().to_string();
    assert!(message.starts_with("6 day(s)") && message.ends_with("7 are needed"));

    let days = watch(7, 14, |day, _, sensor| day < 10 || sensor.room.as_deref() != Some("Bedroom"));
    assert_eq!(days[0].headline, "No lasting change (provisional)");
    let alarm = first_alarm(&days).unwrap();
    assert!(alarm.provisional && alarm.verdict.evidence.last().unwrap().starts_with("Provisional"), "{alarm:?}");
    assert_eq!(alarm.verdict.novelty_level, 4);
}

#[test]
fn a_calm_day_says_what_was_checked() {
    let days = watch(14, 20, |_, _, _| true);
    assert!(days[0].verdict.evidence[0].contains("It takes 4 more days to judge bedtime"), "{:?}", days[0]);
    let last = &days[5];
    assert_eq!((last.headline.as_str(), last.provisional), ("No lasting change", false));
    assert!(last.verdict.evidence[0].contains("against 14 normal days, and bedtime, rising"), "{last:?}");
}

#[test]
fn more_trips_at_night_are_told_in_a_caregivers_words() {
    let log = changed(42, |day, midnight, whole, events| {
        let is_trip = |event: &Event| is_during(whole, event, "bed_toilet_transition");
        let trip = whole.events.chunk_by(|a, b| a.activity == b.activity).find(|run| is_trip(&run[0])).unwrap();
        for minutes in [50, 150, 280].into_iter().filter(|_| day >= 29) {
            let shift = midnight + minutes * MINUTE - trip[0].micros;
            events.extend(trip.iter().map(|event| Event { micros: event.micros + shift, ..*event }));
        }
    });
    let days = watch_after(&log, 21);
    assert!(first_alarm(&days).unwrap().date.as_str() > "2025-04-01");
    let evidence = &days.last().unwrap().verdict.evidence;
    let is_about_nights = |said: &&String| said.starts_with("Up ") && said.contains("times a night since");
    assert!(evidence.iter().find(is_about_nights).is_some_and(|said| said.contains("Tuesday 1 April")), "{evidence:?}");
}

#[test]
fn a_silent_log_is_stillness_on_every_date() {
    let days = watch(20, 27, |day, hour, _| !(22..25).contains(&day) && (day != 21 || hour < 5));
    assert_eq!(days.len(), 7);
    for day in &days[2..5] {
        assert_eq!(day.day_kind, DayKind::Stillness);
        assert!(day.verdict.novelty_probability > 0.3 && day.verdict.evidence[0].contains("no movement"), "{day:?}");
    }
    assert_eq!(days[5].headline, "No lasting change");
}

#[test]
fn a_handful_of_events_a_day_raises_the_alarm() {
    let log = changed(25, |day, _, whole, events| {
        if day >= 22 {
            events.retain(|event| is_during(whole, event, "relax"));
            events.truncate(13);
        }
    });
    let days = watch_after(&log, 20);
    assert_eq!(kinds(&days[2..]), [DayKind::Stillness; 3]);
    assert_eq!(first_alarm(&days), Some(&days[3]));
    assert!(days[3].verdict.evidence[1].contains("hardly any movement since Tuesday 25 March"), "{:?}", days[3]);
}

#[test]
fn a_thermometer_tells_an_outage_from_stillness() {
    let log = changed(27, |day, midnight, whole, events| {
        if (21..25).contains(&day) {
            events.clear();
        }
        if !(21..23).contains(&day) {
            events.push(Event::new(midnight + HOUR, id(whole, "thermometer"), 20.0, None));
        }
    });
    let days = watch_after(&log, 20);
    assert_eq!(kinds(&days[1..5]), [DayKind::Outage, DayKind::Outage, DayKind::Stillness, DayKind::Stillness]);
    assert_eq!(first_alarm(&days), Some(&days[4]));
}

#[test]
fn days_after_leaving_by_the_front_door_are_spent_away() {
    let log = changed(27, |day, _, whole, events| match day {
        21 => events.truncate(events.iter().rposition(|event| is_during(whole, event, "leave_home")).unwrap() + 1),
        22..25 => events.clear(),
        _ => {}
    });
    let days = watch_after(&log, 20);
    assert_eq!(kinds(&days[2..5]), [DayKind::Away; 3]);
    assert_eq!(first_alarm(&days), None);
}

#[test]
fn coming_home_does_not_explain_a_later_silence() {
    let log = changed(24, |day, midnight, whole, events| match day {
        21 => events.truncate(events.iter().rposition(|event| is_during(whole, event, "leave_home")).unwrap() + 1),
        22 => events.truncate(events.iter().position(|event| is_during(whole, event, "cook")).unwrap() + 5),
        23 => events.retain(|event| event.micros < midnight + 4 * HOUR),
        _ => {}
    });
    let days = watch_after(&log, 20);
    assert!(matches!(days[2].day_kind, DayKind::Partial | DayKind::Stillness), "{:?}", days[2]);
}

#[test]
fn a_last_day_that_the_log_cuts_short_is_said_to_be_so() {
    let days = watch(20, 23, |day, hour, _| day < 22 || hour < 4);
    assert!(days[2].headline.starts_with("The log ends at"), "{:?}", days[2]);
}

#[test]
fn a_renamed_sensor_is_a_notice_and_keeps_its_history() {
    let log = changed(45, |day, midnight, whole, events| {
        let [old, new] = ["M002", "spare"].map(|name| id(whole, name));
        for event in events.iter_mut().filter(|event| event.reading.sensor == old) {
            if day > 22 || day == 22 && event.micros > midnight + 12 * HOUR {
                event.reading.sensor = new;
            }
        }
        events.retain(|event| day < 38 || event.reading.sensor != new);
    });
    let days = watch_after(&log, 20);
    assert_eq!(first_alarm(&days), None);
    assert!(days[5].notices[0].starts_with("M002 seems to be called spare since"), "{:?}", days[5]);
    // Only a sensor with a history can be missed.
    assert!(days[24].notices[0].starts_with("spare has been silent"), "{:?}", days[24]);
}

#[test]
fn a_watch_that_is_saved_at_any_moment_carries_on_the_same_and_does_not_grow() {
    let log = Simulator::new(Home::Studio, 2).log(150);
    let mut watch = Watch::new(Profile::learn(&log, 0..14).unwrap());
    let expected: Vec<_> = watch.clone().over(&log, 14).collect();
    let mut sizes = Vec::new();
    for (day, expected) in (14..).zip(expected) {
        for (index, (step, _)) in log.steps(day..day + 1).enumerate() {
            if index == day {
                let saved = postcard::to_stdvec(&watch).unwrap();
                sizes.push(saved.len());
                watch = postcard::from_bytes(&saved).unwrap();
            }
            watch.take_in(&step);
        }
        assert_eq!(watch.close_day(log.days[day].date), expected);
    }
    assert!(sizes.last().unwrap() * 10 < sizes[50] * 11, "{sizes:?}");
}

#[test]
fn many_sensors_off_are_named_though_one_was_silent_before() {
    let Some(whole) = crate::real_home("clean/casas-kyoto.csv").map(|import| import.log) else { return };
    let off = "M06 M07 M09 M10 M13 M14 M15 M16 M17 M18 M19 M32 M37 M39 M40";
    for onset in [26, 30, 34] {
        let mut log = whole.without_days();
        for (index, day) in whole.days.iter().enumerate() {
            let works =
                |event: &&Event| index < onset || !off.contains(&whole.sensors[event.reading.sensor.index()].name);
            log.push_day(day.date, whole.events_of(index..index + 1).iter().filter(works).copied());
        }
        let days = watch_after(&log, 23);
        let named = &first_alarm(&days).unwrap().verdict.sensors;
        assert!(named.iter().filter(|name| off.contains(*name)).count() >= 13, "{onset}: {named:?}");
    }
}

#[test]
fn untouched_real_homes_raise_no_alarm() {
    for home in ["casas-b2", "casas-kyoto", "aras-a"] {
        let Some(log) = crate::real_home(&format!("clean/{home}.csv")).map(|import| import.log) else { return };
        assert_eq!(first_alarm(&watch_after(&log, log.days.len() / 2)), None, "{home}");
    }
}
