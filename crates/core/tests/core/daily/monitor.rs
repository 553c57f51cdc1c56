use hearth_core::{
    agent::{Model, Monitor, RestoreError},
    daily::ReplayOptions,
    home::{Clock, MINUTE, Sensor, SensorKind},
    novelty::DayKind,
    simulate::{Home, Simulator},
};

use super::cottage::{alerts, at, follow, log_of, model, usual_days, with_silence};

#[test]
fn ticks_bring_alerts_sooner_and_change_nothing_else() {
    let events = with_silence(7..10, at(8, "13:05")..at(9, "07:00"));
    let log = log_of(events.clone());
    let mut monitor = Monitor::new(model());
    for pair in log.events.windows(2) {
        follow(&mut monitor, &log, &pair[..1]);
        for now in (pair[0].micros..pair[1].micros).step_by(7 * MINUTE as usize) {
            monitor.tick(now).unwrap();
        }
    }
    assert_eq!((monitor.alerts().len(), monitor.alerts()), (1, &alerts(events)[..]));
}

#[test]
fn a_restored_monitor_goes_on_exactly_as_one_that_never_stopped() {
    let log = Simulator::new(Home::Studio, 3).log(17);
    let model = Model::train(&log, 0..14, &mut |_| {}).unwrap();
    let events = log.events_of(14..17);
    let unbroken = follow(&mut Monitor::new(model.clone()), &log, events);

    let mut monitor = Monitor::new(model.clone());
    let mut restored = Vec::new();
    for part in events.chunks(events.len() / 5) {
        monitor = Monitor::restore(&monitor.save()).unwrap();
        restored.extend(follow(&mut monitor, &log, part));
    }
    assert!(restored == unbroken);

    let mut options = ReplayOptions::default();
    options.first_day = 14;
    let closed: Vec<_> = unbroken.into_iter().flat_map(|update| update.days).collect();
    assert!(closed.iter().all(|day| day.verdict.is_some() && day.report.marker("minutes_of_sleep").is_some()));
    let reports: Vec<_> = closed.into_iter().map(|day| day.report).collect();
    assert!(reports == model.diary(&log, &options).days[..2]);
}

#[test]
fn what_it_remembers_stays_flat_over_ten_years() {
    let mut monitor = Monitor::new(model());
    let mut sizes = Vec::new();
    for year in 0..10 {
        let first = 7 + 365 * year;
        // A fall in each year, so that alerts must be forgotten too.
        let log = log_of(with_silence(first..first + 365, at(first + 100, "13:05")..at(first + 100, "18:00")));
        follow(&mut monitor, &log, &log.events);
        assert_eq!(monitor.alerts(), []);
        sizes.push(monitor.save().len());
    }
    assert!(sizes.iter().all(|size| *size < sizes[0] * 11 / 10), "{sizes:?}");
}

#[test]
fn days_lost_to_an_outage_are_not_taken_for_stillness() {
    let outage = at(8, "03:30")..at(9, "22:25");
    let log = log_of(with_silence(7..11, outage.clone()));
    let (before, after) = log.events.split_at(log.events.partition_point(|event| event.micros < outage.start));
    let mut monitor = Monitor::new(model());
    let mut updates = follow(&mut monitor, &log, before);
    updates.push(monitor.set_connected(outage.start, false).unwrap());
    updates.push(monitor.set_connected(outage.end, true).unwrap());
    updates.extend(follow(&mut monitor, &log, after));

    let days = updates.into_iter().flat_map(|update| update.days);
    let kinds: Vec<_> = days.map(|day| day.verdict.unwrap().day_kind).collect();
    assert_eq!(kinds, [DayKind::Ordinary, DayKind::Outage, DayKind::Outage]);
}

#[test]
fn a_change_of_the_clocks_raises_nothing() {
    // The clocks go forward on day 27, and back on day 237.
    for first in [20, 230] {
        let mut log = log_of(usual_days(first..first + 14));
        log.clock = Clock::in_zone("Europe/Amsterdam").unwrap();
        for event in &mut log.events {
            event.micros = log.clock.instant(event.micros);
        }
        let mut monitor = Monitor::new(Model::train(&log, 0..7, &mut |_| {}).unwrap());
        let days = follow(&mut monitor, &log, log.events_of(7..14)).into_iter().flat_map(|update| update.days);
        assert_eq!((days.count(), monitor.alerts()), (6, &[][..]));
    }
}

#[test]
fn bad_events_and_bad_files_are_refused() {
    let mut monitor = Monitor::new(model());
    let sensor = Sensor::new("pill_box", SensorKind::Item);
    assert!(
        monitor.take_in(i64::MAX, &sensor, 1.0).is_err() && monitor.take_in(at(7, "08:00"), &sensor, f32::NAN).is_err()
    );

    monitor.tick(at(7, "08:00")).unwrap();
    assert!(monitor.tick(at(40_000, "08:00")).unwrap_err().to_string().contains("over a year"));

    let file = monitor.save();
    let newer = [&file[..13], &[2], &file[14..]].concat();
    let faults = [&model().to_bytes()[..], &newer, &file[..file.len() - 9]].map(|bytes| Monitor::restore(bytes).err());
    assert_eq!(faults, [RestoreError::NotAMonitor, RestoreError::Newer(2), RestoreError::Damaged].map(Some));
}
