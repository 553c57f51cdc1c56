use hearth_core::{
    agent::Monitor,
    daily::{Alert, AlertKind, Coverage, ReplayOptions, WallTime},
    home::{Event, HOUR, MINUTE, SECOND, Sensor, SensorId, SensorKind},
};

use super::cottage::{alerts, at, firing, follow, id, log_of, model, usual_days, with_silence};

fn kinds(alerts: &[Alert]) -> Vec<AlertKind> {
    alerts.iter().map(|alert| alert.kind).collect()
}

fn is_between(time: WallTime, from: i64, to: i64) -> bool {
    (from..=to).contains(&time.local_micros())
}

#[test]
fn usual_days_raise_nothing() {
    assert_eq!(alerts(usual_days(7..40)), []);
}

#[test]
fn three_silent_days_are_one_alert_that_says_when_it_ended() {
    let log = log_of(with_silence(7..14, at(8, "18:30")..at(12, "07:00")));
    let diary = model().diary(&log, &ReplayOptions::default());
    let [alert] = &diary.alerts[..] else { panic!("{:?}", diary.alerts) };
    assert_eq!((alert.kind, &alert.sensors[..]), (AlertKind::NoMovement, &["kitchen_motion".to_owned()][..]));
    assert!(is_between(alert.at, at(8, "19:00"), at(8, "21:00")), "{alert:?}");
    assert!(is_between(alert.ended.unwrap(), at(12, "07:00"), at(12, "07:10")));
    assert_eq!(diary.days[3].coverage, Coverage::Silent);
    assert!(diary.days[3].summary.starts_with("Please check"), "{}", diary.days[3].summary);
}

#[test]
fn not_getting_up_is_no_movement() {
    let raised = alerts(with_silence(7..9, at(8, "04:00")..at(8, "12:50")));
    assert_eq!(kinds(&raised), [AlertKind::NoMovement]);
    assert!(is_between(raised[0].at, at(8, "07:30"), at(8, "10:00")), "{raised:?}");
}

#[test]
fn a_trickle_of_events_is_not_all_well() {
    let mut events = usual_days(7..8);
    let hourly = (0..24).map(|hour| at(8, "00:30") + hour * HOUR);
    events.extend(hourly.flat_map(|micros| firing(micros, "bedroom_motion")));
    let raised = alerts(events);
    assert_eq!(raised.iter().filter(|alert| alert.kind == AlertKind::NoMovement && alert.ended.is_none()).count(), 1);
}

#[test]
fn a_recording_with_no_sign_of_life_at_all_raises_an_alert() {
    let mut monitor = Monitor::new(model());
    monitor.tick(at(7, "00:00")).unwrap();
    assert_eq!(kinds(&monitor.tick(at(10, "00:00")).unwrap().raised), [AlertKind::NoMovement]);
}

#[test]
fn being_out_for_days_is_a_notice() {
    assert_eq!(kinds(&alerts(with_silence(7..12, at(8, "11:00")..at(10, "11:00")))), [AlertKind::Away]);
}

fn leaving_each_night() -> Vec<Event> {
    let mut events = usual_days(7..14);
    events.extend(
        (7..14).flat_map(|day| [at(day, "01:30"), at(day, "02:30")]).flat_map(|time| firing(time, "front_door")),
    );
    // She comes back to bed.
    events.extend((7..14).flat_map(|day| firing(at(day, "02:32"), "bedroom_motion")));
    events
}

#[test]
fn a_night_exit_is_reported_every_night_until_someone_says_that_it_is_fine() {
    let raised = alerts(leaving_each_night());
    assert_eq!(kinds(&raised), [AlertKind::NightExit; 7]);
    assert!(is_between(raised[0].at, at(7, "01:31"), at(7, "02:00")));

    let mut options = ReplayOptions::default();
    options.fine = vec![(AlertKind::NightExit, raised[1].at)];
    let excused = model().diary(&log_of(leaving_each_night()), &options).alerts;
    assert_eq!(excused.iter().map(|alert| alert.is_fine).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn an_unopened_pill_box_is_named_that_day_and_stays_an_alert_even_if_its_sensor_may_be_flat() {
    let is_pill = |event: &Event| event.reading.sensor == id("pill_box") && event.micros > at(8, "00:00");
    let raised = alerts(usual_days(7..20).into_iter().filter(|event| !is_pill(event)).collect());
    assert_eq!(kinds(&raised), [AlertKind::MissedHabit, AlertKind::SensorSilent]);
    assert!(raised.iter().all(|alert| alert.sensors == ["pill_box"]));
    assert!(is_between(raised[0].at, at(8, "08:00"), at(8, "16:00")), "{raised:?}");
    assert_eq!(raised[0].ended, None);
}

#[test]
fn a_fridge_that_stays_open_is_reported() {
    let mut events = usual_days(7..9);
    events.push(Event::new(at(7, "12:20"), id("fridge_door"), 1.0, None));
    let raised = alerts(events);
    assert_eq!((kinds(&raised), &raised[0].sensors[0][..]), (vec![AlertKind::LeftOn], "fridge_door"));
}

#[test]
fn a_lost_connection_is_an_outage_and_never_a_fall() {
    let log = log_of(with_silence(7..8, at(7, "13:05")..at(7, "17:00")));
    let (before, after) = log.events.split_at(log.events.partition_point(|event| event.micros < at(7, "13:05")));
    let mut monitor = Monitor::new(model());
    follow(&mut monitor, &log, before);
    monitor.set_connected(at(7, "13:05"), false).unwrap();
    assert_eq!(kinds(&monitor.set_connected(at(7, "16:55"), true).unwrap().ended), [AlertKind::NoData]);
    follow(&mut monitor, &log, after);
    assert_eq!(kinds(monitor.alerts()), [AlertKind::NoData]);
}

#[test]
fn a_thermometer_tells_an_outage_from_a_fall() {
    let thermometer = SensorId(7);
    let kinds_when_it_reports_until = |last: i64| {
        let mut events = with_silence(0..8, at(7, "13:05")..at(8, "00:00"));
        let reports = (at(0, "00:00")..last).step_by(10 * MINUTE as usize);
        events.extend(reports.map(|micros| Event::new(micros, thermometer, 20.0, None)));
        let mut log = log_of(events);
        log.sensors.push(Sensor::new("temperature", SensorKind::Numeric));
        let mut options = ReplayOptions::default();
        options.until = Some(WallTime::from_local_micros(at(7, "20:00")));
        kinds(&hearth_core::daily::DailyMonitor::default().replay(&log, &options).alerts)
    };
    assert_eq!(kinds_when_it_reports_until(at(7, "13:05")), [AlertKind::NoData]);
    assert_eq!(kinds_when_it_reports_until(at(7, "08:00")), [AlertKind::NoMovement]);
    assert_eq!(kinds_when_it_reports_until(at(7, "20:00")), [AlertKind::NoMovement]);
}

#[test]
fn a_fall_just_inside_the_door_is_not_an_outing() {
    let mut events = with_silence(7..9, at(7, "12:00") + 20 * SECOND..at(8, "07:00"));
    events.extend(firing(at(7, "12:00") + 14 * SECOND, "kitchen_motion"));
    assert_eq!(kinds(&alerts(events))[0], AlertKind::NoMovement);
}

#[test]
fn neither_a_door_that_repeats_itself_nor_a_flickering_connection_hides_a_fall() {
    let log = log_of(with_silence(7..8, at(7, "13:05")..at(8, "00:00")));
    let mut monitor = Monitor::new(model());
    follow(&mut monitor, &log, &log.events);
    for now in (at(7, "13:10")..at(7, "18:00")).step_by(20 * MINUTE as usize) {
        monitor.take_in(now, &log.sensors[id("front_door").index()], 0.0).unwrap();
        monitor.set_connected(now, false).unwrap();
        monitor.set_connected(now + SECOND, true).unwrap();
    }
    assert_eq!(kinds(monitor.alerts()), [AlertKind::NoMovement]);
}
