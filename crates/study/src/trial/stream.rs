//! A trial's training days and episodes, made one at a time.

use hearth_core::{
    home::{Change, Clock, DAY, Date, Event, Log, Reading, Sensor, SensorId},
    random::{Random, seeded},
    simulate::Simulator,
};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    catalogue::Novelty,
    days::{DayEvents, Days, Testbed},
    difficulty::Difficulty,
    impossible::Impossible,
    novelties::{Injection, Setting},
};

/// The onset is drawn, so that no agent can learn it. It comes this far through the episodes at the earliest, and
/// [`LATEST_ONSET_PERCENT`] at the latest. Both were set by hand, to leave days on either side.
const EARLIEST_ONSET_PERCENT: usize = 25;
const LATEST_ONSET_PERCENT: usize = 55;
/// With fewer, the onset could fall on the first episode.
const FEWEST_EPISODES: usize = 4;

/// The random stream of a seed that picks the time of year.
const SEASON_STREAM: u64 = 1;
/// From here on, each novelty at each difficulty has a random stream of its own.
const FIRST_NOVELTY_STREAM: u64 = 2;

/// All that decides a trial's days, given the home.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialPlan {
    pub novelty: Novelty,
    pub difficulty: Difficulty,
    pub seed: u64,
    /// For a simulated home. A recorded one has the days that it has.
    pub training_days: usize,
    pub episodes: usize,
}

impl TrialPlan {
    /// The generator of the onset, and of all that the novelty leaves to chance.
    fn novelty_random(self) -> Random {
        let cell = u64::from(self.novelty.code()) * Difficulty::ALL.len() as u64 + self.difficulty as u64;
        seeded(self.seed, FIRST_NOVELTY_STREAM + cell)
    }
}

/// A home's untouched days, cut into those for training and those to play.
struct Source {
    training: Log,
    later_days: Days,
    episodes: usize,
}

impl Source {
    fn open(testbed: &Testbed, plan: TrialPlan) -> Result<Self, Impossible> {
        match testbed {
            Testbed::Simulated(home) => {
                let simulator = Box::new(Simulator::new(*home, plan.seed));
                let tables = simulator.log(0);
                let season_days = seeded(plan.seed, SEASON_STREAM).random_range(0..365);
                let days = Days::Simulated { simulator, next: Date(Simulator::FIRST_DAY.0 + season_days) };
                Self::cut(days, tables, plan.training_days, plan.episodes)
            }
            Testbed::Recorded { log, .. } => {
                let tables =
                    Log { activities: log.activities.clone(), ..Log::new(log.sensors.clone(), Clock::default()) };
                let days = Days::Recorded { log: log.clone(), next: 0 };
                Self::cut(days, tables, log.days.len() / 2, log.days.len().div_ceil(2))
            }
        }
    }

    /// `training` comes with the home's sensors and activities, and no days yet.
    fn cut(mut days: Days, mut training: Log, training_days: usize, episodes: usize) -> Result<Self, Impossible> {
        if episodes < FEWEST_EPISODES || training_days == 0 {
            return Err(Impossible("a trial needs a training day and at least four episodes".into()));
        }
        for day in days.by_ref().take(training_days) {
            training.push_day(day.date, day.events);
        }
        Ok(Self { training, later_days: days, episodes })
    }

    fn draw_onset(&self, random: &mut Random) -> usize {
        let earliest = self.episodes * EARLIEST_ONSET_PERCENT / 100;
        let latest = self.episodes * LATEST_ONSET_PERCENT / 100;
        random.random_range(earliest..=latest)
    }

    fn setting<'a>(&'a self, difficulty: Difficulty, onset: usize, random: &'a mut Random) -> Setting<'a> {
        let day_before_onset = self.later_days.dates().nth(onset - 1).unwrap_or_default();
        let mut days_from_onset = self.later_days.clone();
        days_from_onset.pass_over(onset);
        Setting { difficulty, training: &self.training, days_from_onset, day_before_onset, random }
    }
}

/// The sensors as agents see them. Those that the novelty adds go last, so that the list only grows at the onset.
struct SensorOrder {
    sensors: Vec<Sensor>,
    listed_before_onset: usize,
    /// Where each of the source's sensors is in `sensors`.
    new_ids: Vec<SensorId>,
}

impl SensorOrder {
    fn new(source: &[Sensor], injection: &Injection) -> Self {
        let (late, early): (Vec<_>, Vec<_>) =
            (0..source.len()).partition(|index| injection.is_unlisted_before_onset(SensorId(*index as u16)));
        let mut sensors = Vec::new();
        let mut new_ids = vec![SensorId(0); source.len()];
        for old in early.iter().chain(&late) {
            new_ids[*old] = SensorId(sensors.len() as u16);
            sensors.push(source[*old].clone());
        }
        Self { sensors, listed_before_onset: early.len(), new_ids }
    }

    fn renumber(&self, events: &mut [Event]) {
        for event in events {
            event.reading.sensor = self.new_ids[event.reading.sensor.index()];
        }
    }
}

/// The days of one trial, as its agents see them.
pub struct Stream {
    pub training: Log,
    /// The first episode with the novelty, drawn from the seed.
    pub onset: Option<usize>,
    /// At most this many: a recorded log can run out sooner.
    pub episodes: usize,
    days: Days,
    injection: Injection,
    random: Random,
    order: SensorOrder,
    /// The episode given last.
    episode: Log,
    /// Each sensor's value at the end of that episode.
    values: Vec<f32>,
    played: usize,
}

impl Stream {
    pub fn new(testbed: &Testbed, plan: TrialPlan) -> Result<Self, Impossible> {
        let source = Source::open(testbed, plan)?;
        let mut random = plan.novelty_random();
        let onset = source.draw_onset(&mut random);
        let injection = plan.novelty.inject(&mut source.setting(plan.difficulty, onset, &mut random))?;

        let Source { training, later_days, episodes } = source;
        let order = SensorOrder::new(&training.sensors, &injection);
        let episode = Log {
            activities: training.activities.clone(),
            ..Log::new(order.sensors[..order.listed_before_onset].to_vec(), Clock::default())
        };
        let mut stream = Self {
            training: episode.clone(),
            onset: (plan.novelty != Novelty::NONE).then_some(onset),
            episodes,
            days: later_days,
            injection,
            random,
            values: vec![0.0; order.sensors.len()],
            order,
            episode,
            played: 0,
        };
        for day in &training.days {
            let events = stream.as_seen_before_onset(training.events[day.events.clone()].to_vec());
            stream.training.push_day(day.date, events);
        }
        Ok(stream)
    }

    /// The sensors that the novelty acts on, where it picks some out.
    pub fn affected_sensors(&self) -> Vec<String> {
        let SensorOrder { sensors, new_ids, .. } = &self.order;
        self.injection.affected.iter().map(|id| sensors[new_ids[id.index()].index()].name.clone()).collect()
    }

    /// The next day as it would be with no novelty. Call it before [`Stream::next_episode`].
    pub fn peek_untouched(&self) -> Option<Log> {
        let DayEvents { date, events } = self.days.clone().next()?;
        let sensors = self.order.sensors.clone();
        let mut log = Log { events: Vec::new(), days: Vec::new(), sensors, ..self.episode.clone() };
        log.push_day(date, self.as_seen_before_onset(events));
        Some(log)
    }

    /// A log of one day, and whether the novelty has begun. Its first step lists every sensor, as a first vector does.
    pub fn next_episode(&mut self) -> Option<(&Log, bool)> {
        if self.played >= self.episodes {
            return None;
        }
        let is_novel = self.onset.is_some_and(|onset| self.played >= onset);
        let day = if is_novel { self.next_novel_day()? } else { self.next_normal_day()? };
        if is_novel {
            self.episode.sensors.clone_from(&self.order.sensors);
        }
        self.replace_episode(&day);
        self.played += 1;
        Some((&self.episode, is_novel))
    }

    fn as_seen_before_onset(&self, mut events: Vec<Event>) -> Vec<Event> {
        self.injection.withhold(&mut events, self.order.sensors.len());
        self.order.renumber(&mut events);
        events
    }

    fn next_normal_day(&mut self) -> Option<DayEvents> {
        let DayEvents { date, events } = self.days.next()?;
        Some(DayEvents { date, events: self.as_seen_before_onset(events) })
    }

    fn next_novel_day(&mut self) -> Option<DayEvents> {
        let DayEvents { date, mut events } = (self.injection.next_day)(&mut self.days, &mut self.random)?;
        events.retain(|event| (0..DAY).contains(&(event.micros - date.midnight())));
        events.sort_by_key(|event| event.micros);
        self.order.renumber(&mut events);
        Some(DayEvents { date, events })
    }

    /// Makes the day the present episode, after a reading of each listed sensor as the day before left it.
    fn replace_episode(&mut self, day: &DayEvents) {
        let first = day.events.first().copied().unwrap_or(Event::new(day.date.midnight(), SensorId(0), 0.0, None));
        let listed = self.values.iter().take(self.episode.sensors.len()).enumerate().map(|(sensor, value)| Event {
            reading: Reading::new(SensorId(sensor as u16), *value, Change::Appeared),
            step_goes_on: true,
            ..first
        });
        self.episode.events.clear();
        self.episode.days.clear();
        self.episode.push_day(day.date, listed.chain(day.events.iter().copied()));
        for event in &day.events {
            self.values[event.reading.sensor.index()] = event.reading.value;
        }
    }
}
