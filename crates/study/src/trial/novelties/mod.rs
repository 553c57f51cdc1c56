//! Each novelty as a change to a stream of days. One implementation serves simulated and recorded homes.

mod people;
mod sensors;
mod time;

use super::{
    Difficulty, Impossible, Novelty,
    days::{DayEvents, Days},
};
use hearth_core::{
    home::{ActivityId, Event, Log, SensorId, SensorKind},
    random::Random,
};

type Alter = Box<dyn FnMut(&mut Days, &mut Random) -> Option<DayEvents>>;

pub(super) struct Injection {
    /// Left out before the onset, in training too.
    pub withheld_sensors: Vec<SensorId>,
    /// The withheld sensors are not even listed until the onset.
    pub unlisted: bool,
    pub withheld_activity: Option<ActivityId>,
    pub affected: Vec<SensorId>,
    /// Gives each day from the onset on. The stream sorts its events afterwards.
    pub next_day: Alter,
}

impl Injection {
    fn new(next_day: Alter) -> Self {
        Self { withheld_sensors: Vec::new(), unlisted: false, withheld_activity: None, affected: Vec::new(), next_day }
    }

    fn each_day(mut alter: impl FnMut(&mut DayEvents, &mut Random) + 'static) -> Self {
        Self::new(Box::new(move |days, random| {
            let mut day = days.next()?;
            alter(&mut day, random);
            Some(day)
        }))
    }

    fn nothing() -> Self {
        Self::each_day(|_, _| {})
    }
}

/// What a novelty may look at to fit itself to a home.
pub(super) struct Setting<'a> {
    pub training: &'a Log,
    /// The source as it will stand at the onset, and the date of the day before.
    pub at_onset: (Days, hearth_core::home::Date),
    pub random: &'a mut Random,
}

impl Setting<'_> {
    fn firings(&self, counts: impl Fn(&Event) -> bool) -> Vec<u32> {
        let mut firings = vec![0; self.training.sensors.len()];
        self.training
            .events
            .iter()
            .filter(|event| event.reading.is_firing() && counts(event))
            .for_each(|event| firings[event.reading.sensor.index()] += 1);
        firings
    }

    /// On/off sensors that fire about daily or more. Changing one that never fires would change nothing.
    fn live_sensors(&self) -> Vec<SensorId> {
        let firings = self.firings(|_| true);
        let is_live = |index: &usize| {
            firings[*index] as usize >= self.training.days.len()
                && self.training.sensors[*index].kind != SensorKind::Numeric
        };
        (0..firings.len()).filter(is_live).map(|index| SensorId(index as u16)).collect()
    }

    /// A number of sensors that was written for a home of `out_of`.
    fn scaled(&self, count: usize, out_of: usize) -> usize {
        let live = self.live_sensors().len();
        ((count * live + out_of / 2) / out_of).clamp(1, count)
    }

    fn activity(&self, name: &str) -> Result<ActivityId, Impossible> {
        let id = self.training.activities.iter().position(|known| known == name).map(ActivityId::new);
        id.filter(|id| self.training.events.iter().any(|event| event.activity == Some(*id)))
            .ok_or_else(|| Impossible(format!("no training event is labelled {name}")))
    }
}

pub(super) fn prepare(
    novelty: Novelty,
    difficulty: Difficulty,
    setting: &mut Setting,
) -> Result<Injection, Impossible> {
    if setting.live_sensors().len() < 4 {
        return Err(Impossible("fewer than four on/off sensors fire daily".into()));
    }
    match novelty.code() {
        101 => sensors::some_off(setting, difficulty.pick([10, 25, 50])),
        102 => time::same_each_day(difficulty.pick([10, 2, 0])),
        103 => people::new_activity(setting, difficulty.pick(["take_medicine", "wash_dishes", "cook"])),
        104 => sensors::linked_pairs(setting, difficulty.pick([1, 2, 4])),
        105 => people::second_inhabitant(difficulty.pick([6, 12, 24])),
        106 => time::random_times(difficulty.pick([0.1, 0.5, 1.0])),
        107 => people::away_more(setting, difficulty.pick([1, 2, 4])),
        108 | 208 => time::fast_forward(setting, difficulty.pick([3, 4, 6])),
        1 | 202 => time::jump(setting, difficulty.pick([(30, 60), (120, 150), (260, 300)])),
        2 => sensors::more(setting, difficulty.pick([5, 10, 18]), 58, false),
        3 => sensors::linked_areas(setting, difficulty.pick([10, 8, 5])),
        201 => sensors::more(setting, difficulty.pick([5, 10, 30]), 70, true),
        203 => people::another_inhabitant(setting, difficulty.pick([(30, 0.15, 1), (60, 0.3, 2), (120, 0.6, 4)])),
        204 => sensors::room_off(setting, difficulty),
        205 => people::visitors(difficulty.pick([(1, 1), (1, 3), (2, 4)])),
        206 => sensors::over_firing(setting, difficulty.pick([0.1, 0.25, 0.5])),
        207 => people::faked_trips(setting, difficulty.pick([1, 3, 6])),
        _ => Ok(Injection::nothing()),
    }
}

/// Sorts events from several sources, and keeps each sensor on while any source holds it on.
fn merge(events: &mut Vec<Event>) {
    events.sort_by_key(|event| event.micros);
    let mut holders = rustc_hash::FxHashMap::<SensorId, u32>::default();
    events.retain(|event| {
        let count = holders.entry(event.reading.sensor).or_default();
        let was_on = *count > 0;
        *count = if event.reading.is_firing() { *count + 1 } else { count.saturating_sub(1) };
        was_on != (*count > 0) || !was_on
    });
}

/// Whole pulses only: drops an off with no on before it, and an on with no off after it.
fn whole_pulses(events: impl IntoIterator<Item = Event>) -> Vec<Event> {
    let mut open = rustc_hash::FxHashMap::default();
    let mut pulses = Vec::new();
    for event in events {
        if event.reading.is_firing() {
            open.entry(event.reading.sensor).or_insert(event);
        } else if let Some(on) = open.remove(&event.reading.sensor) {
            pulses.extend([on, event]);
        }
    }
    pulses
}

/// Lays other events over a day. They take the label of the day's own event before them.
fn overlay(day: &mut DayEvents, added: Vec<Event>) {
    let own = &day.events;
    let labelled = |event: Event| {
        let before = own.partition_point(|own| own.micros <= event.micros).saturating_sub(1);
        Event { activity: own.get(before).and_then(|own| own.activity), ..event }
    };
    let added: Vec<_> = added.into_iter().map(labelled).collect();
    day.events = [whole_pulses(own.iter().copied()), added].concat();
    merge(&mut day.events);
}
