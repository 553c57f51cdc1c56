//! The recogniser as its users see it: trained on whole logs, real and simulated.

use hearth_core::{
    activity::*,
    agent::Model,
    first_guess, guess_from_days,
    home::*,
    simulate::{Home, Simulator},
};

use crate::real_home;

fn train(log: &Log, days: usize) -> Recogniser {
    Recogniser::train(log, 0..days, &mut |_| {}).unwrap()
}

fn scores(recogniser: &Recogniser, log: &Log, first_day: usize) -> Scores {
    let replay = Replay::new(recogniser, log, first_day);
    score(log, first_day, replay.activities().to_vec(), replay).unwrap().ours
}

#[test]
fn beats_the_standard_recogniser_on_every_real_home() {
    let standard_macro_f1 =
        [("casas-b2", 0.933), ("casas-kyoto", 0.787), ("aras-a", 0.677), ("kasteren-c", 0.793), ("ordonez-b", 0.807)];
    for (home, baseline) in standard_macro_f1 {
        let Some(log) = real_home(&format!("clean/{home}.csv")).map(|import| import.log) else { return };
        let first_test_day = training_days(&log);
        let macro_f1 = scores(&train(&log, first_test_day), &log, first_test_day).macro_f1;
        assert!(macro_f1 > baseline + 0.015, "{home}: {macro_f1}");
    }
}

#[test]
fn the_first_guess_on_a_real_home_needs_only_its_rooms() {
    let Some(log) = real_home("casas-b2").map(|import| import.log) else { return };
    assert!(scores(&first_guess(&log).unwrap(), &log, training_days(&log)).macro_f1 >= 0.5);
}

#[test]
fn the_guess_learns_from_a_homes_own_days_and_never_from_its_labels() {
    let simulator = Simulator::new(Home::Flat, 3);
    let mut log = simulator.log(7);
    log.take_rooms(simulator.layout());
    let mut unlabelled = log.clone();
    unlabelled.events.iter_mut().for_each(|event| event.activity = None);
    let [blind, tempted] = [&unlabelled, &log].map(|given| guess_from_days(given, 0..5).unwrap());
    assert!(blind.is_rough_guess() && blind.sensors().contains(&log.sensors[0].name));
    assert_eq!(scores(&blind, &log, 5), scores(&tempted, &log, 5));
    assert!(scores(&blind, &log, 5).macro_f1 >= 0.6);
}

#[test]
fn a_recogniser_of_one_activity_is_sure_of_it() {
    let log = crate::open("2011-06-15 10:00:00 M1 ON Cook\n").log;
    assert_eq!(Replay::new(&train(&log, 1), &log, 0).next().unwrap()[0].confidence, 1.0);
}

#[test]
fn with_no_rooms_there_is_no_guess() {
    assert!(first_guess(&crate::open("2011-06-15 10:00:00 M1 ON\n").log).is_none());
    let week: String = (10..17).map(|day| format!("2011-06-{day} 10:00:00 M1 ON\n")).collect();
    assert!(guess_from_days(&crate::open(&week).log, 0..7).is_none());
}

#[test]
fn no_answer_depends_on_a_later_event_or_a_test_label() {
    let log = Simulator::new(Home::Studio, 3).log(5);
    const UNTOUCHED_EVENTS: usize = 900;
    let cut = log.days[3].events.start + UNTOUCHED_EVENTS;
    // Every test label is replaced, and from the cut on, so is every sensor.
    let mut tampered = log.clone();
    tampered.sensors.push(Sensor::new("LATER", SensorKind::Motion));
    for (index, event) in tampered.events.iter_mut().enumerate().skip(log.days[3].events.start) {
        event.activity = Some(ActivityId::new(index % 11));
        if index >= cut {
            event.reading.sensor = SensorId((index % (log.sensors.len() + 1)) as u16);
        }
    }
    let answers = |log: &Log| -> Vec<_> {
        Replay::new(&train(log, 3), log, 3)
            .flatten()
            .map(|answer| (answer.activity, answer.confidence, answer.is_other))
            .collect()
    };
    let honest = answers(&log);
    let after_tampering = answers(&tampered);
    assert_eq!(honest[..UNTOUCHED_EVENTS], after_tampering[..UNTOUCHED_EVENTS]);
    assert_ne!(honest[UNTOUCHED_EVENTS..], after_tampering[UNTOUCHED_EVENTS..]);
}

#[test]
fn simulated_homes_are_complete_seeded_and_not_too_clean() {
    for home in Home::ALL {
        let log = Simulator::new(home, 1).log(12);
        assert!((25..=70).contains(&log.sensors.len()));
        assert!(SensorKind::ALL[..4].iter().all(|kind| log.sensors.iter().any(|sensor| sensor.kind == *kind)));
        assert!(log.events.is_sorted_by_key(|event| event.micros));
        assert!(log == Simulator::new(home, 1).log(12) && log != Simulator::new(home, 2).log(12));
        let evaluation = evaluate(&log, 8).unwrap();
        assert_eq!(evaluation.ours.activities.len(), 11);
        assert!((0.7..0.96).contains(&evaluation.baselines["window_forest"].macro_f1));
        assert!(evaluation.other.f1 > 0.4 && evaluation.expected_calibration_error < 0.1);
    }
}

#[test]
fn a_new_sensor_and_a_new_activity_are_absorbed_in_bounded_memory() {
    let mut log = Simulator::new(Home::Studio, 4).log(14);
    let mut model = Model::train(&log, 0..4, &mut |_| {}).unwrap();
    // The resident gives up work for a piano, which has a sensor of its own.
    let work = log.activity_id("work");
    let piano = log.activity_id("piano");
    log.sensors.push(Sensor::new("PIANO", SensorKind::Item));
    let keys = SensorId(log.sensors.len() as u16 - 1);
    for event in log.events.iter_mut().filter(|event| event.activity == work) {
        event.activity = piano;
        event.reading.sensor = keys;
    }
    let before = scores(model.recogniser.as_ref().unwrap(), &log, 9);
    let lessons = Log { days: log.days[4..9].to_vec(), ..log.clone() };
    model.learn(&lessons).unwrap();
    let after = scores(model.recogniser.as_ref().unwrap(), &log, 9);
    assert_eq!(before.activities["piano"].f1, 0.0);
    assert!(after.activities["piano"].f1 > 0.9 && after.activities["sleep"].f1 > 0.8, "{after:?}");
    let size = model.to_bytes().len();
    for _ in 0..4 {
        model.learn(&lessons).unwrap();
    }
    assert!(model.to_bytes().len() < size * 3 / 2);
}

#[test]
fn a_model_knows_its_own_home_even_when_ids_collide() {
    let model = Model::train(&Simulator::new(Home::Flat, 1).log(5), 0..5, &mut |_| {}).unwrap();
    assert_eq!(model.mismatch(&Simulator::new(Home::Flat, 2).log(1)), None);
    let mut shuffled = Simulator::new(Home::Flat, 1).log(1);
    let count = shuffled.sensors.len() as u16;
    for event in &mut shuffled.events {
        event.reading.sensor.0 = event.reading.sensor.0 * 7 % count;
    }
    assert!(model.mismatch(&shuffled).is_some_and(|reason| reason.contains("steps")));
    let unknown_sensors = crate::open("2011-06-15 10:00:00 Sofa ON\n").log;
    assert!(model.mismatch(&unknown_sensors).is_some_and(|reason| reason.contains("0%")));
}

#[test]
fn an_inferred_plan_puts_each_sensor_in_its_room() {
    let log = Simulator::new(Home::House, 1).log(3);
    let layout = Layout::infer(&log);
    assert!(layout.inferred && layout.sensors.len() == log.sensors.len());
    for sensor in &log.sensors {
        let placed = layout.sensors.iter().find(|placed| placed.name == sensor.name).unwrap();
        assert_eq!(layout.room_at(placed.at).map(|room| &room.name), sensor.room.as_ref());
    }
}
