//! Turns what Home Assistant says of some sensors into the entries of a log.
//!
//! A change may be heard twice, from the history and live, and is logged once. A sensor that is renamed keeps its name
//! in the log. While Hearth cannot see the resident, the log says that the feed is down.

use hearth_core::home::{MINUTE, Sensor};
use serde::{Deserialize, Serialize};

use crate::{entry::Entry, home::Home, sensors::Candidate};

/// A shorter absence says nothing of the silence in it. The daily monitor ignores such outages too.
pub const SHORTEST_OUTAGE_MICROS: i64 = 15 * MINUTE;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change {
    pub entity_id: String,
    pub micros: i64,
    /// `None` if the entity is unavailable, unknown or removed.
    pub is_on: Option<bool>,
}

impl Change {
    pub fn new(entity_id: &str, micros: i64, state: Option<&str>) -> Self {
        let is_on = state.filter(|state| ["on", "off"].contains(state)).map(|state| state == "on");
        Self { entity_id: entity_id.into(), micros, is_on }
    }

    pub fn sort(changes: &mut [Self]) {
        changes.sort_by_key(|change| change.micros);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Followed {
    /// Named by the entity id that it had at first.
    sensor: Sensor,
    entity_id: String,
    record_id: Option<String>,
    is_on: bool,
    is_unavailable: bool,
    /// The time of its latest change. Any that is not later has been heard before.
    heard_micros: i64,
}

/// It is stored: in the state file of `hearth live`, and in the lab's document.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Feed {
    followed: Vec<Followed>,
    /// The time of the latest entry.
    logged_until: Option<i64>,
    /// The sensor that saw her last.
    last_fired: Option<String>,
    is_down: bool,
    /// A sensor has been added, and its past is wanted.
    wants_all_history: bool,
}

impl Feed {
    pub fn sensors(&self) -> impl Iterator<Item = &Sensor> {
        self.followed.iter().map(|followed| &followed.sensor)
    }

    /// As they are called now.
    pub fn entity_ids(&self) -> Vec<&str> {
        self.followed.iter().map(|followed| followed.entity_id.as_str()).collect()
    }

    pub fn logged_until(&self) -> Option<i64> {
        self.logged_until
    }

    pub fn is_down(&self) -> bool {
        self.is_down
    }

    /// Finds the sensors that have been renamed, or moved to another room.
    pub fn follow_renames(&mut self, home: &Home) {
        for followed in &mut self.followed {
            if let Some(entity_id) = followed.record_id.as_deref().and_then(|id| home.entity_with_record_id(id)) {
                followed.entity_id = entity_id.into();
            }
            if home.states.contains_key(&followed.entity_id) {
                followed.record_id = home.record_id(&followed.entity_id);
                followed.sensor.room = home.room_of_entity(&followed.entity_id).map(String::from);
            }
        }
    }

    /// Follows it from the log's end on, unless it is followed already.
    pub fn add(&mut self, candidate: &Candidate, home: &Home) {
        let Candidate { entity_id, kind, .. } = candidate;
        if self.followed.iter().any(|followed| followed.entity_id == *entity_id) {
            return;
        }
        // A renamed sensor may still have this name in the log.
        let numbered = (2..).map(|number| format!("{entity_id}_{number}"));
        let is_free = |name: &String| self.sensors().all(|sensor| sensor.name != *name);
        let name = [entity_id.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        let mut sensor = Sensor::new(name, *kind);
        sensor.room.clone_from(&candidate.room);
        self.followed.push(Followed {
            sensor,
            entity_id: entity_id.clone(),
            record_id: home.record_id(entity_id),
            is_on: false,
            is_unavailable: false,
            heard_micros: self.logged_until.unwrap_or(0),
        });
    }

    /// The same, but the next catching up fetches its past too. Those entries come out of time order.
    pub fn add_with_past(&mut self, candidate: &Candidate, home: &Home) {
        let known = self.followed.len();
        self.add(candidate, home);
        if let Some(added) = self.followed.get_mut(known) {
            added.heard_micros = 0;
            self.wants_all_history = true;
        }
    }

    /// Stops following those for which the test of their entity id fails.
    pub fn retain(&mut self, is_wanted: impl Fn(&str) -> bool) {
        self.followed.retain(|followed| is_wanted(&followed.entity_id));
    }

    /// Forgets all but who the sensors are, so that [`Feed::recall`] can put it where a log ends.
    /// A sensor that last changed before `recalled_from` keeps its state, since its last row may not be recalled.
    pub fn rewind(&mut self, recalled_from: i64) {
        for followed in self.followed.iter_mut().filter(|followed| followed.heard_micros >= recalled_from) {
            (followed.is_on, followed.is_unavailable, followed.heard_micros) = (false, false, 0);
        }
        *self = Self { followed: std::mem::take(&mut self.followed), ..Self::default() };
    }

    /// Takes in a row that was logged before. `None` if its sensor is no longer followed.
    pub fn recall(&mut self, micros: i64, name: &str, is_on: bool) -> Option<Entry> {
        if name == Sensor::FEED {
            return Some(self.log_feed(micros, is_on));
        }
        let index = self.followed.iter().position(|followed| followed.sensor.name == name)?;
        self.followed[index].heard_micros = micros;
        Some(self.log_event(index, micros, is_on))
    }

    /// The entries for the live changes that the home has heard since the last call.
    pub fn take_live(&mut self, home: &mut Home) -> Vec<Entry> {
        self.take_all(&home.take_changes())
    }

    pub(crate) fn take_all(&mut self, changes: &[Change]) -> Vec<Entry> {
        changes.iter().flat_map(|change| self.take(change)).collect()
    }

    /// A sensor that did not come back after a restart leaves no trace of when it went.
    pub(crate) fn take_missing(&mut self, home: &Home) -> Vec<Entry> {
        let gone = |own: &Followed| {
            Change::new(&own.entity_id, self.logged_until.unwrap_or(0).max(own.heard_micros + 1), None)
        };
        let missing = self.followed.iter().filter(|own| !home.states.contains_key(&own.entity_id));
        self.take_all(&missing.map(gone).collect::<Vec<_>>())
    }

    pub(crate) fn take(&mut self, change: &Change) -> Vec<Entry> {
        let is_news = |own: &Followed| own.entity_id == change.entity_id && own.heard_micros < change.micros;
        let Some(index) = self.followed.iter().position(is_news) else { return Vec::new() };
        let followed = &mut self.followed[index];
        let has_gone = change.is_on.is_none() && !followed.is_unavailable;
        (followed.heard_micros, followed.is_unavailable) = (change.micros, change.is_on.is_none());
        let new_value = change.is_on.filter(|is_on| *is_on != followed.is_on);

        let goes_down = !self.is_down && has_gone && self.is_blind();
        // A sensor that stays dead must not switch the alerts off for good, so any sign of life ends the outage.
        let comes_back = self.is_down && (new_value == Some(true) || change.is_on.is_some() && !self.is_blind());
        let mut entries = Vec::new();
        if (goes_down || comes_back) && self.logged_until.is_none_or(|until| until <= change.micros) {
            entries.push(self.log_feed(change.micros, comes_back));
        }
        entries.extend(new_value.map(|is_on| self.log_event(index, change.micros, is_on)));
        entries
    }

    /// The sensor that saw her last is gone, or most sensors are.
    fn is_blind(&self) -> bool {
        let unavailable = || self.followed.iter().filter(|followed| followed.is_unavailable);
        unavailable().any(|followed| self.last_fired.as_ref() == Some(&followed.sensor.name))
            || 2 * unavailable().count() > self.followed.len()
    }

    /// Logs the silence at the end of a time in which Home Assistant may not have been recording.
    pub fn log_outage(&mut self, from_micros: i64, to_micros: i64) -> Vec<Entry> {
        let from_micros = from_micros.max(self.logged_until.unwrap_or(from_micros));
        if self.is_down || to_micros - from_micros < SHORTEST_OUTAGE_MICROS {
            return Vec::new();
        }
        vec![self.log_feed(from_micros, false), self.log_feed(to_micros, true)]
    }

    /// Where catching up must begin. `None` for as far back as there is.
    pub(crate) fn history_wanted_from(&self) -> Option<i64> {
        self.logged_until.filter(|_| !self.wants_all_history)
    }

    /// A log that would be empty gets one entry, which says when it began.
    pub(crate) fn finish_catching_up(&mut self, now_micros: i64) -> Option<Entry> {
        self.wants_all_history = false;
        self.logged_until.is_none().then(|| self.log_feed(now_micros, true))
    }

    fn log_feed(&mut self, micros: i64, is_up: bool) -> Entry {
        self.is_down = !is_up;
        self.logged_until = self.logged_until.max(Some(micros));
        Entry::of_feed(micros, is_up)
    }

    fn log_event(&mut self, index: usize, micros: i64, is_on: bool) -> Entry {
        let followed = &mut self.followed[index];
        followed.is_on = is_on;
        if is_on {
            self.last_fired = Some(followed.sensor.name.clone());
        }
        self.logged_until = self.logged_until.max(Some(micros));
        Entry { micros, sensor: followed.sensor.clone(), is_on }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sensors::candidates;

    fn feed() -> Feed {
        let home = Home::with(&["binary_sensor.a", "binary_sensor.b", "binary_sensor.c"].map(|id| (id, "motion")));
        let mut feed = Feed::default();
        for candidate in candidates(&home) {
            feed.add(&candidate, &home);
        }
        feed
    }

    /// Changes and entries are written as a second, a sensor and a state.
    fn logged(feed: &mut Feed, changes: &str) -> String {
        let change = |text: &str| {
            let [time, name, state] = text.split(' ').collect::<Vec<_>>()[..] else { panic!("{text}") };
            Change::new(&format!("binary_sensor.{name}"), time.parse().unwrap(), Some(state))
        };
        let entries = changes.split(", ").flat_map(|text| feed.take(&change(text)));
        let write = |entry: Entry| {
            let state = if entry.is_on { "on" } else { "off" };
            format!("{} {} {state}", entry.micros, entry.sensor.name.rsplit('.').next().unwrap())
        };
        entries.map(write).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn a_change_that_is_heard_again_or_restated_is_logged_once() {
        assert_eq!(logged(&mut feed(), "1 a on, 2 a off, 1 a on, 2 a off, 3 a off, 4 a on"), "1 a on, 2 a off, 4 a on");
    }

    #[test]
    fn the_feed_is_down_only_while_she_cannot_be_seen() {
        for (changes, entries) in [
            ("1 a on, 2 b unavailable, 3 b off", "1 a on"),
            ("1 a on, 2 a unavailable, 3 a on", "1 a on, 2 feed off, 3 feed on"),
            ("1 a on, 2 a unavailable, 3 b on", "1 a on, 2 feed off, 3 feed on, 3 b on"),
            ("1 a unknown, 2 b unknown, 3 c on, 4 c unknown", "2 feed off, 3 feed on, 3 c on, 4 feed off"),
            ("1 a on, 2 b unknown, 3 c unavailable, 4 c off", "1 a on, 3 feed off, 4 feed on"),
        ] {
            assert_eq!(logged(&mut feed(), changes), entries);
        }
    }

    #[test]
    fn a_feed_that_recalls_its_log_goes_on_from_the_end_of_it() {
        let mut feed = feed();
        logged(&mut feed, "1 a on, 2 a off, 3 a on");
        feed.rewind(0);
        feed.recall(1, "binary_sensor.a", true);
        assert_eq!(logged(&mut feed, "1 a on, 2 a off, 3 a on"), "2 a off, 3 a on");
    }

    #[test]
    fn a_sensor_that_is_missing_after_a_restart_is_unavailable() {
        let mut feed = feed();
        logged(&mut feed, "5 a on");
        let home = Home::with(&[("binary_sensor.b", "motion"), ("binary_sensor.c", "motion")]);
        assert_eq!(feed.take_missing(&home), [Entry::of_feed(6, false)]);
    }

    #[test]
    fn an_outage_is_the_silence_at_the_end_of_an_absence() {
        let mut feed = feed();
        logged(&mut feed, &format!("{} a on", 50 * MINUTE));
        assert_eq!(feed.log_outage(0, 60 * MINUTE), []);
        let entries = [Entry::of_feed(50 * MINUTE, false), Entry::of_feed(70 * MINUTE, true)];
        assert_eq!(feed.log_outage(0, 70 * MINUTE), entries);
    }
}
