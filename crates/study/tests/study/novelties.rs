//! Each novelty changes the stream as described, and not before the onset.

use std::collections::BTreeSet;

use hearth_core::{home::*, simulate::Home};
use hearth_study::trial::*;

/// The days from the onset on, with the novelty and without.
struct Sides {
    stream: Stream,
    novel: Vec<Log>,
    plain: Vec<Log>,
}

fn changes(log: &Log) -> Vec<Event> {
    log.events
        .iter()
        .filter(|event| event.reading.change == Change::Value)
        .map(|event| Event { step_goes_on: false, ..*event })
        .collect()
}

fn sides(code: u16, difficulty: Difficulty) -> Sides {
    let plan = TrialPlan { novelty: code.try_into().unwrap(), difficulty, seed: 9, training_days: 6, episodes: 12 };
    let mut stream = Stream::new(&Testbed::Simulated(Home::Flat), plan).unwrap();
    let mut novel = Vec::new();
    let mut plain = Vec::new();
    while let Some(untouched) = stream.peek_untouched()
        && let Some((episode, is_novel)) = stream.next_episode()
    {
        assert!(episode.events.is_sorted_by_key(|event| event.micros));
        if is_novel {
            novel.push(episode.clone());
            plain.push(untouched);
        } else {
            assert_eq!(changes(episode), untouched.events, "{code} began early");
        }
    }
    assert_eq!(Some(12 - novel.len()), stream.onset);
    Sides { stream, novel, plain }
}

fn firings(days: &[Log]) -> impl Iterator<Item = (&Sensor, &Event)> {
    days.iter().flat_map(|log| {
        log.events
            .iter()
            .filter(|event| event.reading.is_firing())
            .map(|event| (&log.sensors[event.reading.sensor.index()], event))
    })
}

fn active(days: &[Log]) -> BTreeSet<String> {
    firings(days).map(|(sensor, _)| sensor.name.clone()).collect()
}

impl Sides {
    fn ratio(&self, counts: impl Fn(&Sensor) -> bool) -> f64 {
        let count = |days| firings(days).filter(|(sensor, _)| counts(sensor)).count() as f64;
        count(&self.novel) / count(&self.plain)
    }

    fn affected(&self) -> BTreeSet<String> {
        self.stream.affected_sensors().into_iter().collect()
    }
}

fn activity_named(name: &str) -> Option<ActivityId> {
    Some(ActivityId::new(ACTIVITIES.iter().position(|known| *known == name).unwrap()))
}

fn runs_of(days: &[Log], activity: &str) -> usize {
    let runs = |log: &Log| {
        log.events
            .chunk_by(|a, b| a.activity == b.activity)
            .filter(|run| run[0].activity.is_some_and(|own| log.activities[own.index()] == activity))
            .count()
    };
    days.iter().map(runs).sum()
}

#[test]
fn sensors_go_off() {
    let counts = Difficulty::ALL.map(|difficulty| {
        let sides = sides(101, difficulty);
        assert_eq!(&active(&sides.plain) - &active(&sides.novel), &sides.affected() & &active(&sides.plain));
        sides.affected().len()
    });
    assert!(counts[0] >= 3 && counts[0] < counts[1] && counts[1] * 2 <= counts[2] + 2, "{counts:?}");
    for (difficulty, room) in Difficulty::ALL.into_iter().zip(["Study", "Living Room", "Bedroom"]) {
        let sides = sides(204, difficulty);
        let is_in_room = |sensor: &Sensor| sensor.room.as_deref() == Some(room);
        assert!(sides.ratio(is_in_room) < 0.01 && sides.ratio(|sensor| !is_in_room(sensor)) == 1.0);
    }
}

#[test]
fn sensors_appear_or_wake() {
    for (code, is_listed_before) in [(201, false), (2, true)] {
        let sides = sides(code, Difficulty::Medium);
        let training = std::slice::from_ref(&sides.stream.training);
        assert!(sides.affected().len() >= 5);
        assert!(sides.affected().is_subset(&active(&sides.novel)));
        assert!(sides.affected().is_disjoint(&active(training)));
        assert_eq!(training[0].sensors.iter().any(|sensor| sides.affected().contains(&sensor.name)), is_listed_before);
    }
}

#[test]
fn linked_sensors_read_the_same() {
    for (code, difficulty, patterns) in [(104, Difficulty::Hard, 4), (3, Difficulty::Hard, 5)] {
        let sides = sides(code, difficulty);
        let times = |name: &String| {
            firings(&sides.novel)
                .filter(|(sensor, _)| sensor.name == *name)
                .map(|(_, event)| event.micros)
                .collect::<Vec<_>>()
        };
        assert!(sides.affected().len() >= 8);
        assert_eq!(sides.affected().iter().map(times).collect::<BTreeSet<_>>().len(), patterns);
    }
}

#[test]
fn days_repeat() {
    let times = |log: &Log| {
        changes(log).iter().map(|event| (event.reading.sensor, event.micros.rem_euclid(DAY))).collect::<Vec<_>>()
    };
    let exact = sides(102, Difficulty::Hard);
    let loose = sides(102, Difficulty::Easy);
    assert_eq!(times(&exact.novel[1]), times(&exact.novel[2]));
    let apart: Vec<_> =
        times(&loose.novel[1]).iter().zip(times(&loose.novel[2])).map(|(a, b)| (a.1 - b.1).abs()).collect();
    assert!((MINUTE..=20 * MINUTE).contains(apart.iter().max().unwrap()));
}

#[test]
fn an_activity_appears() {
    let sides = sides(103, Difficulty::Hard);
    assert_eq!(runs_of(&sides.plain, "cook") + runs_of(std::slice::from_ref(&sides.stream.training), "cook"), 0);
    assert!(runs_of(&sides.novel, "cook") >= sides.novel.len());
}

#[test]
fn people_and_cold_add_firings() {
    for (code, difficulty, range) in [
        (105, Difficulty::Easy, 1.15..1.6),
        (105, Difficulty::Hard, 1.8..2.01),
        (205, Difficulty::Easy, 1.03..1.25),
        (205, Difficulty::Hard, 1.3..1.9),
        (206, Difficulty::Easy, 1.08..1.12),
        (206, Difficulty::Hard, 1.42..1.55),
    ] {
        let ratio = sides(code, difficulty).ratio(|sensor| sensor.kind.is_motion());
        assert!(range.contains(&ratio), "{code} {difficulty:?}: {ratio}");
    }
}

#[test]
fn readings_move_to_random_times() {
    let sides = sides(106, Difficulty::Medium);
    let own: BTreeSet<_> = firings(&sides.plain).map(|(_, event)| event.micros).collect();
    let kept = firings(&sides.novel).filter(|(_, event)| own.contains(&event.micros)).count() as f64 / own.len() as f64;
    assert!(sides.ratio(|_| true) == 1.0 && (0.47..0.53).contains(&kept));
}

#[test]
fn trips_real_and_faked() {
    let hours_away = |days: &[Log]| {
        let gaps = days.iter().flat_map(|log| {
            log.events
                .windows(2)
                .filter(|pair| pair[0].activity == activity_named("leave_home"))
                .map(|pair| pair[1].micros - pair[0].micros)
        });
        gaps.sum::<i64>() as f64 / HOUR as f64 / days.len() as f64
    };
    let away = sides(107, Difficulty::Medium);
    assert!((1.0..3.0).contains(&(hours_away(&away.novel) - hours_away(&away.plain))));
    let faked = sides(207, Difficulty::Hard);
    let door_uses = |days| firings(days).filter(|(sensor, _)| sensor.place.as_deref() == Some("FrontDoor")).count();
    assert!(door_uses(&faked.novel) - door_uses(&faked.plain) >= 8 * faked.novel.len());
    assert!(runs_of(&faked.novel, "leave_home") <= runs_of(&faked.plain, "leave_home"));
}

#[test]
fn time_jumps_and_runs_fast() {
    for (code, difficulty, days) in [(1, Difficulty::Easy, 30..=60), (202, Difficulty::Hard, 260..=300)] {
        let sides = sides(code, difficulty);
        assert!(days.contains(&(sides.novel[0].days[0].date.0 - sides.plain[0].days[0].date.0 + 1)));
    }
    for (code, difficulty, range) in [(108, Difficulty::Easy, 1.3..1.8), (208, Difficulty::Hard, 2.5..3.6)] {
        let sides = sides(code, difficulty);
        assert!(range.contains(&sides.ratio(|_| true)));
        assert!(sides.novel.windows(2).all(|pair| pair[1].days[0].date.0 == pair[0].days[0].date.0 + 1));
    }
}

#[test]
fn another_inhabitant_keeps_other_hours_and_places() {
    let sides = sides(203, Difficulty::Hard);
    let first_wash = |log: &Log| {
        log.events.iter().find(|event| event.activity == activity_named("personal_hygiene")).unwrap().micros
    };
    assert!(
        sides.novel.iter().zip(&sides.plain).all(|(novel, plain)| (first_wash(novel) - first_wash(plain)).abs() > HOUR)
    );
    let favourite = |days| {
        let mut seats: Vec<_> = firings(days)
            .filter(|(_, event)| event.activity == activity_named("work"))
            .map(|(sensor, _)| sensor.name.clone())
            .collect();
        seats.sort();
        seats.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).unwrap()[0].clone()
    };
    assert_ne!(favourite(&sides.novel), favourite(&sides.plain));
}

#[test]
fn a_recorded_home_plays_its_later_days_in_order_or_says_why_not() {
    let log = std::sync::Arc::new(hearth_core::simulate::Simulator::new(Home::Studio, 1).log(16));
    let testbed = Testbed::Recorded { name: "log".into(), log: log.clone() };
    let plan = |code: u16, seed| TrialPlan {
        novelty: code.try_into().unwrap(),
        difficulty: Difficulty::Hard,
        seed,
        training_days: 0,
        episodes: 0,
    };
    let mut stream = Stream::new(&testbed, plan(204, 1)).unwrap();
    assert_eq!(stream.training.events, log.events_of(0..8));
    let dates: Vec<_> = std::iter::from_fn(|| Some(stream.next_episode()?.0.days[0].date)).collect();
    assert_eq!(dates, log.days[8..].iter().map(|day| day.date).collect::<Vec<_>>());
    assert_eq!(
        Stream::new(&testbed, plan(202, 1)).err().unwrap().0,
        "the log has no day 260 to 300 days after the onset"
    );
    assert!(
        (0..8).map(|seed| Stream::new(&testbed, plan(204, seed)).unwrap().onset).collect::<BTreeSet<_>>().len() > 1
    );
}
