//! A new sensor that does just what a newly silent one did is that sensor under another name.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    normal::Normal,
    statistics::LEAST_SURPRISE,
    summary::{DaySummary, Pair},
};
use crate::home::Date;

/// The old name must have been heard within this many days of the new one's first, or this many of its usual gaps.
const HANDOVER_DAYS: f32 = 2.0;
const HANDOVER_GAPS: f32 = 4.0;
/// A day's active minutes must be within this many times the old name's usual, either way.
const MOST_RATIO: f32 = 5.0;
/// With this many moves under each name, their neighbours must be at least this alike, as a cosine.
const TELLING_MOVES: f32 = 10.0;
const LEAST_LIKENESS: f32 = 0.6;
/// With fewer moves this will do, for a sensor that often rests. One that fires daily has its silence to show.
const LEAST_LIKENESS_OF_FEW: f32 = 0.5;
/// In nats of surprise at a silence: what having the very same neighbours is worth, in choosing among old names.
const LIKENESS_WEIGHT: f32 = 5.0;
/// A new sensor with fewer active minutes may be a stray firing.
const STRAY_MINUTES: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Rename {
    /// The slot with the sensor's history, which takes the new name.
    pub slot: usize,
    /// The slot that the new name had, which takes the old one.
    pub spare: usize,
    pub since: Date,
}

/// When a sensor fired, counted in the days that were watched.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Heard {
    first_date: Date,
    first_day: u32,
    last_day: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Renames {
    pub noted: Vec<Rename>,
    /// By slot.
    heard: BTreeMap<usize, Heard>,
    today: u32,
}

impl Renames {
    /// Takes back the renames whose old name has fired again.
    pub fn take_disproved(&mut self, day: &DaySummary) -> Vec<Rename> {
        let disproved: Vec<_> = self.noted.extract_if(.., |rename| day.sensor(rename.spare).firings > 0).collect();
        // The new sensor keeps its first day, so that it is not taken for the next one that rests.
        for rename in &disproved {
            if let Some(heard) = self.heard.remove(&rename.slot) {
                self.heard.insert(rename.spare, heard);
            }
        }
        disproved
    }

    /// Takes in a day, and gives the renames that it shows. It gives none if some sensor is really new, since then
    /// the home has changed anyway.
    pub fn find(&mut self, day: &DaySummary, normal: &Normal) -> Vec<Rename> {
        self.today = self.today.saturating_add(1);
        let fired = || (0..day.sensors.len()).filter(|slot| day.sensor(*slot).firings > 0);
        for slot in fired() {
            let first = Heard { first_date: day.date, first_day: self.today, last_day: self.today };
            self.heard.entry(slot).or_insert(first).last_day = self.today;
        }
        let mut found: Vec<Rename> = Vec::new();
        for new in fired().filter(|slot| normal.habit(*slot).firings_per_day == 0.0) {
            let free = (0..normal.habits.len()).filter(|old| found.iter().all(|rename| rename.slot != *old));
            let fits = free.filter_map(|old| Some((old, self.fit(old, new, day, normal)?)));
            match fits.max_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((slot, _)) => found.push(Rename { slot, spare: new, since: self.heard[&new].first_date }),
                None if day.sensor(new).minutes < STRAY_MINUTES => {}
                None => return Vec::new(),
            }
        }
        for rename in &found {
            if let Some(heard) = self.heard.remove(&rename.spare) {
                self.heard.insert(rename.slot, heard);
            }
            self.noted.retain(|earlier| earlier.slot != rename.slot);
        }
        self.noted.extend(&found);
        found
    }

    pub fn is_sound(&self, slot_count: usize) -> bool {
        self.noted.iter().all(|rename| rename.slot.max(rename.spare) < slot_count)
    }

    /// How well the new sensor takes the old one's place, or `None` if it cannot be the same.
    fn fit(&self, old: usize, new: usize, day: &DaySummary, normal: &Normal) -> Option<f32> {
        let habit = normal.habit(old);
        if habit.firings_per_day == 0.0 || day.sensor(old).firings > 0 {
            return None;
        }
        let first_day = self.heard[&new].first_day;
        let days_unheard = first_day.checked_sub(self.heard.get(&old).map_or(0, |heard| heard.last_day))?;
        let handed_over = days_unheard as f32 <= HANDOVER_DAYS.max(HANDOVER_GAPS / habit.minutes_per_day);
        // One day without a sensor that often rests says nothing yet.
        let fires_daily = habit.silence_surprise > LEAST_SURPRISE;
        let is_missed = fires_daily || first_day < self.today;
        let ratio = day.sensor(new).minutes as f32 / habit.minutes_per_day.max(1.0);
        if !handed_over || !is_missed || !(1.0 / MOST_RATIO..=MOST_RATIO).contains(&ratio) {
            return None;
        }
        let usual = neighbours(old, normal.moves.iter().map(|(pair, times)| (*pair, *times)));
        let now = neighbours(new, day.moves.iter().map(|(pair, times)| (*pair, *times as f32)));
        let likeness = cosine(&usual, &now);
        let is_telling = [usual, now].iter().all(|moves| moves.values().sum::<f32>() >= TELLING_MOVES);
        let is_alike =
            if is_telling { likeness >= LEAST_LIKENESS } else { fires_daily || likeness >= LEAST_LIKENESS_OF_FEW };
        is_alike.then_some(habit.silence_surprise + LIKENESS_WEIGHT * likeness)
    }
}

/// By the other sensor's slot, the moves to and from this one.
fn neighbours(slot: usize, moves: impl Iterator<Item = (Pair, f32)>) -> BTreeMap<usize, f32> {
    let other = |((a, b), times): (Pair, f32)| match [a, b].map(usize::from) {
        [own, other] | [other, own] if own == slot => Some((other, times)),
        _ => None,
    };
    moves.filter_map(other).collect()
}

/// 0 if either is empty.
fn cosine(a: &BTreeMap<usize, f32>, b: &BTreeMap<usize, f32>) -> f32 {
    let dot = |a: &BTreeMap<usize, f32>, b: &BTreeMap<usize, f32>| -> f32 {
        a.iter().map(|(slot, times)| times * b.get(slot).unwrap_or(&0.0)).sum()
    };
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(f32::MIN_POSITIVE)
}
