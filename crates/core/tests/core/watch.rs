use hearth_core::{
    home::{DAY, HOUR, Log},
    novelty::{DayVerdict, Profile, Watch},
    simulate::{Home, Simulator},
};

/// Watches a simulated flat with no labels, after dropping the events that `keeps` rejects.
fn watch(
    normal_days: usize,
    days: usize,
    keeps: impl Fn(usize, i64, &hearth_core::home::Sensor) -> bool,
) -> Vec<DayVerdict> {
    let whole = Simulator::new(Home::Flat, 5).log(days);
    let mut log = Log::new(whole.sensors.clone(), whole.clock.clone());
    for (index, day) in whole.days.iter().enumerate() {
        let events = whole
            .events_of(index..index + 1)
            .iter()
            .filter(|event| keeps(index, event.micros % DAY / HOUR, &whole.sensors[event.reading.sensor.index()]));
        log.push_day(day.date, events.map(|event| hearth_core::home::Event { activity: None, ..*event }));
    }
    Watch::new(Profile::learn(&log, 0..normal_days).unwrap()).over(&log, normal_days).collect()
}

fn first_alarm(days: &[DayVerdict]) -> Option<&DayVerdict> {
    days.iter().find(|day| day.verdict.is_alarm())
}

#[test]
fn a_silent_room_is_found_from_fourteen_days_and_explained() {
    let days = watch(14, 26, |day, _, sensor| day < 20 || sensor.room.as_deref() != Some("Bedroom"));
    let DayVerdict { date, verdict, .. } = first_alarm(&days).unwrap();
    assert_eq!(
        (date.as_str(), verdict.novelty_level, verdict.novelty_characterization.change.as_deref()),
        ("2025-03-24", 4, Some("decrease"))
    );
    assert!(
        verdict.evidence[1].contains("bedroom sensors silent since 23 March") && verdict.sensors.len() >= 3,
        "{verdict:?}"
    );
}

#[test]
fn partial_days_and_three_week_gaps_are_not_novelty() {
    assert_eq!(
        first_alarm(&watch(20, 55, |day, hour, _| !(25..46).contains(&day)
            && (!(22..25).contains(&day) || hour < 9)
            && (day != 46 || hour > 17))),
        None
    );
    assert_eq!(first_alarm(&watch(20, 60, |day, _, _| !(25..55).contains(&day))).unwrap().verdict.novelty_level, 2);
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
        let half = log.days.len() / 2;
        assert_eq!(
            first_alarm(&Watch::new(Profile::learn(&log, 0..half).unwrap()).over(&log, half).collect::<Vec<_>>()),
            None
        );
    }
}
