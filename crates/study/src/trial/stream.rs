//! A trial's training days and episodes, made one at a time.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    Difficulty, Novelty, Testbed,
    days::{DayEvents, Days},
    novelties::{self, Injection, Setting},
};
use hearth_core::{
    home::{Change, Clock, DAY, Date, Event, Log, Reading, SensorId},
    random::{Random, seeded},
    simulate::Simulator,
};

/// Why a novelty cannot be put into a home honestly.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Impossible(pub String);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialPlan {
    pub novelty: Novelty,
    pub difficulty: Difficulty,
    pub seed: u64,
    /// For a simulated home. A recorded one has the days that it has.
    pub training_days: usize,
    pub episodes: usize,
}

pub struct Stream {
    pub training: Log,
    /// The first episode with the novelty, drawn from the seed.
    pub onset: Option<usize>,
    /// At most this many: a recorded log can run out sooner.
    pub episodes: usize,
    days: Days,
    injection: Injection,
    random: Random,
    /// The source's sensors, with those that the novelty adds last, and where each of them went.
    episode: Log,
    all_sensors: Vec<hearth_core::home::Sensor>,
    new_ids: Vec<SensorId>,
    values: Vec<f32>,
    played: usize,
}

impl Stream {
    pub fn new(testbed: &Testbed, plan: TrialPlan) -> Result<Self, Impossible> {
        let (mut days, mut training, training_days, episodes) = match testbed {
            Testbed::Simulated(home) => {
                let simulator = Box::new(Simulator::new(*home, plan.seed));
                let (tables, season) = (simulator.log(0), seeded(plan.seed, 1).random_range(0..365));
                (
                    Days::Simulated { simulator, next: Date(Simulator::FIRST_DAY.0 + season) },
                    tables,
                    plan.training_days,
                    plan.episodes,
                )
            }
            Testbed::Recorded { log, .. } => {
                let tables =
                    Log { activities: log.activities.clone(), ..Log::new(log.sensors.clone(), Clock::default()) };
                (Days::Recorded { log: log.clone(), next: 0 }, tables, log.days.len() / 2, log.days.len().div_ceil(2))
            }
        };
        if episodes < 4 || training_days == 0 {
            return Err(Impossible("a trial needs a training day and at least four episodes".into()));
        }
        days.by_ref().take(training_days).for_each(|day| training.push_day(day.date, day.events));
        let mut random = seeded(plan.seed, 2 + u64::from(plan.novelty.code()) * 3 + plan.difficulty as u64);
        let onset = random.random_range(episodes / 4..=episodes * 11 / 20);
        let mut at_onset = (days.clone(), days.dates().nth(onset - 1).unwrap_or_default());
        at_onset.0.pass_over(onset);
        let injection = novelties::prepare(
            plan.novelty,
            plan.difficulty,
            &mut Setting { training: &training, at_onset, random: &mut random },
        )?;

        let is_unlisted =
            |index: &usize| injection.unlisted && injection.withheld_sensors.contains(&SensorId(*index as u16));
        let (late, early): (Vec<_>, Vec<_>) = (0..training.sensors.len()).partition(is_unlisted);
        let mut new_ids = vec![SensorId(0); training.sensors.len()];
        early.iter().chain(&late).enumerate().for_each(|(new, old)| new_ids[*old] = SensorId(new as u16));
        let all_sensors: Vec<_> = early.iter().chain(&late).map(|old| training.sensors[*old].clone()).collect();
        let episode = Log {
            activities: training.activities.clone(),
            ..Log::new(all_sensors[..early.len()].to_vec(), Clock::default())
        };
        let onset = (plan.novelty != Novelty::NONE).then_some(onset);
        let values = vec![0.0; all_sensors.len()];
        let mut stream = Self {
            training: episode.clone(),
            onset,
            episodes,
            days,
            injection,
            random,
            episode,
            all_sensors,
            new_ids,
            values,
            played: 0,
        };
        for day in &training.days {
            let events = stream.as_seen(training.events[day.events.clone()].to_vec(), false);
            stream.training.push_day(day.date, events);
        }
        Ok(stream)
    }

    /// The sensors that the novelty acts on, where it picks some out.
    pub fn affected_sensors(&self) -> Vec<String> {
        self.injection
            .affected
            .iter()
            .map(|id| self.all_sensors[self.new_ids[id.index()].index()].name.clone())
            .collect()
    }

    fn as_seen(&self, mut events: Vec<Event>, is_novel: bool) -> Vec<Event> {
        let Injection { withheld_sensors, withheld_activity, .. } = &self.injection;
        if !is_novel {
            // A pulse goes or stays whole, as its on does.
            let mut is_dropped = vec![false; self.new_ids.len()];
            events.retain(|Event { reading, activity, .. }| {
                let is_withheld = withheld_sensors.contains(&reading.sensor)
                    || withheld_activity.is_some() && activity == withheld_activity;
                let dropped = &mut is_dropped[reading.sensor.index()];
                *dropped = if reading.is_firing() {
                    is_withheld
                } else {
                    *dropped || withheld_sensors.contains(&reading.sensor)
                };
                !*dropped
            });
            events.iter_mut().for_each(|event| {
                event.activity = event.activity.filter(|activity| Some(*activity) != *withheld_activity)
            });
        }
        events.iter_mut().for_each(|event| event.reading.sensor = self.new_ids[event.reading.sensor.index()]);
        events
    }

    /// The next day as it would be with no novelty. Call it before [`Stream::next_episode`].
    pub fn peek_untouched(&self) -> Option<Log> {
        let DayEvents { date, events } = self.days.clone().next()?;
        let mut log =
            Log { events: Vec::new(), days: Vec::new(), sensors: self.all_sensors.clone(), ..self.episode.clone() };
        log.push_day(date, self.as_seen(events, false));
        Some(log)
    }

    /// A log of one day, and whether the novelty has begun. Its first step lists every sensor, as a first vector does.
    pub fn next_episode(&mut self) -> Option<(&Log, bool)> {
        let is_novel = self.onset.is_some_and(|onset| self.played >= onset);
        let has_more = self.played < self.episodes;
        let DayEvents { date, mut events } = has_more.then(|| {
            if is_novel { (self.injection.next_day)(&mut self.days, &mut self.random) } else { self.days.next() }
        })??;
        self.played += 1;
        if is_novel {
            self.episode.sensors.clone_from(&self.all_sensors);
            events.retain(|event| (0..DAY).contains(&(event.micros - date.midnight())));
            events.sort_by_key(|event| event.micros);
        }
        let events = self.as_seen(events, is_novel);
        let first = events.first().copied().unwrap_or(Event::new(date.midnight(), SensorId(0), 0.0, None));
        let listed = self.values.iter().take(self.episode.sensors.len()).enumerate().map(|(sensor, value)| Event {
            reading: Reading::new(SensorId(sensor as u16), *value, Change::Appeared),
            step_goes_on: true,
            ..first
        });
        (self.episode.events, self.episode.days) = Default::default();
        self.episode.push_day(date, listed.chain(events.iter().copied()));
        events.iter().for_each(|event| self.values[event.reading.sensor.index()] = event.reading.value);
        Some((&self.episode, is_novel))
    }
}
