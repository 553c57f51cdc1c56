use hearth_core::daily::{DayReport, ReplayOptions};

use super::cottage::{id, log_of, model, usual_days};

fn written(day: &DayReport, name: &str) -> Option<String> {
    let marker = day.marker(name).unwrap();
    marker.value.map(|value| marker.unit.write(value))
}

#[test]
fn the_markers_are_those_of_her_routine() {
    let diary = model().diary(&log_of(usual_days(7..16)), &ReplayOptions::default());
    let day = &diary.days[7];
    let counts =
        ["night_bathroom_visits", "outings", "meals_prepared", "washes"].map(|name| written(day, name).unwrap());
    assert_eq!(counts, ["1", "1", "3", "2"]);
    for (name, hours) in [("bedtime", -1.4), ("rising_time", 7.0), ("hours_in_bed", 8.4), ("hours_out", 2.0)] {
        let marker = day.marker(name).unwrap();
        let [low, high] = marker.usual.unwrap();
        assert!([marker.value.unwrap(), low, high].iter().all(|figure| (figure - hours).abs() < 0.25), "{marker:?}");
    }
    assert!(day.summary.starts_with("All seems well: up at 07:0"), "{}", day.summary);
}

#[test]
fn what_the_sensors_cannot_show_is_empty() {
    let is_kept =
        |event: &hearth_core::home::Event| ![id("front_door"), id("bathroom_motion")].contains(&event.reading.sensor);
    let log = log_of(usual_days(0..10).into_iter().filter(is_kept).collect());
    let diary = hearth_core::daily::DailyMonitor::default().replay(&log, &ReplayOptions::default());
    let values = ["hours_out", "washes", "hours_with_company"].map(|name| written(&diary.days[8], name));
    assert_eq!(values, [None, None, None]);
    assert_eq!([diary.days[6].is_learning, diary.days[7].is_learning], [true, false]);
}
