//! Follows a home day by day. Each statistic feeds a CUSUM, so a change must be strong or lasting to raise the alarm.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;

use super::{
    Cause, Profile,
    profile::EARLIER_DAYS,
    statistics::{SILENT, STATISTICS, View},
    summary::{DaySummary, Summariser},
    track::Track,
};
use crate::{
    home::{Date, Log, Step},
    protocol::{Family, Verdict},
};

/// Recording gaps of up to three weeks are not novelty.
const LONGEST_GAP_DAYS: i32 = 21;
const FLAT_BATTERY_DAYS: i32 = 3;
/// A hint narrows the search, so its statistics need less evidence.
const HINTED_SHARE: f32 = 0.7;

/// A line of `hearth watch`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DayVerdict {
    pub date: String,
    #[serde(flatten)]
    pub verdict: Verdict,
}

#[derive(Clone, Debug)]
pub struct Watch {
    pub(super) profile: Profile,
    pub(super) summariser: Summariser,
    earlier: VecDeque<DaySummary>,
    pub(super) tracks: Vec<Track>,
    last_date: Option<Date>,
    /// The days on either side of a jump.
    pub(super) jump: Option<(Date, Date)>,
    silent_since: BTreeMap<usize, Date>,
    pub(super) flat_batteries: Vec<(usize, Date)>,
    pub(super) family: Option<Family>,
    pub(super) hinted: Option<Cause>,
}

impl Watch {
    pub fn new(profile: Profile) -> Self {
        let track = |statistic, rises| Track {
            statistic,
            rises,
            sum: 0.0,
            since: Date::default(),
            recent_z: 0.0,
            recent_value: 0.0,
            sensors: Vec::new(),
        };
        let tracks = (0..STATISTICS.len()).flat_map(|statistic| [track(statistic, true), track(statistic, false)]);
        let tracks = tracks.filter(|track| !track.sign().is_empty()).collect();
        let summariser = Summariser::knowing(profile.sensors.clone());
        Self {
            profile,
            summariser,
            earlier: VecDeque::new(),
            tracks,
            last_date: None,
            jump: None,
            silent_since: BTreeMap::new(),
            flat_batteries: Vec::new(),
            family: None,
            hinted: None,
        }
    }

    /// A verdict on each of a log's days from `first_day` on.
    pub fn over(mut self, log: &Log, first_day: usize) -> impl Iterator<Item = DayVerdict> {
        (first_day..log.days.len()).map(move |day| {
            log.steps(day..day + 1).for_each(|(step, _)| self.take_in(&step));
            DayVerdict { date: log.days[day].date.to_string(), verdict: self.end_day() }
        })
    }

    /// In a trial: only this family's causes are named, and a hint may name the level.
    pub(crate) fn expect(&mut self, family: Family, hinted_level: Option<u8>) {
        self.family = Some(family);
        self.hinted =
            hinted_level.and_then(|level| Cause::of_family(family).get(usize::from(level).checked_sub(1)?)).copied();
    }

    /// The home is known to be unchanged so far.
    pub(crate) fn clear_evidence(&mut self) {
        self.tracks.iter_mut().for_each(|track| track.sum = 0.0);
        self.jump = None;
    }

    pub fn take_in(&mut self, step: &Step) {
        self.summariser.take_in(step);
    }

    pub fn end_day(&mut self) -> Verdict {
        if let Some(day) = self.summariser.end_day() {
            self.weigh(day);
        }
        let needed = |track: &Track| {
            if track.sign().iter().any(|(cause, _)| Some(*cause) == self.hinted) { HINTED_SHARE } else { 1.0 }
        };
        let strength = self
            .tracks
            .iter()
            .map(|track| track.sum / needed(track))
            .fold(if self.jump.is_some() { 2.0 } else { 0.0 }, f32::max);
        self.verdict(1.0 - libm::pow(0.5, f64::from(strength * strength * strength)))
    }

    fn weigh(&mut self, day: DaySummary) {
        if let Some(before) =
            self.last_date.replace(day.date).filter(|before| day.date.0 - before.0 - 1 > LONGEST_GAP_DAYS)
        {
            self.jump = Some((before, day.date));
        }
        self.flat_batteries.retain(|(slot, _)| day.sensor(*slot).firings == 0);
        let Profile { normal, fewest_hours, .. } = &self.profile;
        let is_full = day.is_full(*fewest_hours);
        let view = View {
            day: &day,
            normal,
            sensors: &self.summariser.sensors,
            earlier: &self.earlier,
            fewest_hours: *fewest_hours,
        };
        for tracks in self.tracks.chunk_by_mut(|a, b| a.statistic == b.statistic) {
            let statistic = tracks[0].statistic();
            let spread = self.profile.spreads.get(statistic.name).filter(|_| is_full || statistic.takes_partial_days);
            if let Some((spread, measure)) = spread.and_then(|spread| Some((*spread, (statistic.measure)(&view)?))) {
                tracks.iter_mut().for_each(|track| track.update(&measure, spread, day.date));
            }
        }
        if is_full {
            let silent: Vec<_> = view.silent_slots().collect();
            self.track_flat_batteries(&silent, day.date);
        }
        self.earlier.push_front(day);
        self.earlier.truncate(EARLIER_DAYS);
    }

    /// A sensor that stays silent alone is noted and then no longer expected, so that the next one is forgiven too.
    fn track_flat_batteries(&mut self, silent: &[usize], today: Date) {
        self.silent_since.retain(|slot, _| silent.contains(slot));
        silent.iter().for_each(|slot| _ = self.silent_since.entry(*slot).or_insert(today));
        let lasting: Vec<_> =
            self.silent_since.iter().filter(|(_, since)| today.0 - since.0 >= FLAT_BATTERY_DAYS).collect();
        if let [(&slot, &since)] = lasting[..]
            && !self.tracks.iter().any(|track| track.statistic().name == SILENT && track.sum >= 0.6)
        {
            self.profile.normal.habits[slot].silence_surprise = 0.0;
            self.flat_batteries.push((slot, since));
        }
    }
}
