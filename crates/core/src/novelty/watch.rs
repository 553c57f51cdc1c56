//! Follows a home day by day. Each statistic feeds a CUSUM, so a change must be strong or lasting to raise the alarm.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;

use super::{
    Cause, Profile,
    profile::EARLIER_DAYS,
    statistics::{NEW, SILENT, STATISTICS, View},
    summary::{DaySummary, Summariser},
    track::Track,
};
use crate::{
    home::{Date, Log, Step},
    protocol::{Characterization, Family, LevelProbability, Verdict},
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
    profile: Profile,
    summariser: Summariser,
    earlier: VecDeque<DaySummary>,
    tracks: Vec<Track>,
    last_date: Option<Date>,
    /// The days on either side of a jump.
    jump: Option<(Date, Date)>,
    silent_since: BTreeMap<usize, Date>,
    flat_batteries: Vec<(usize, Date)>,
    family: Option<Family>,
    hinted: Option<Cause>,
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

    /// How strongly the recent days point to a cause.
    fn support(&self, cause: Cause) -> f32 {
        let signs = self.tracks.iter().flat_map(|track| {
            track
                .sign()
                .iter()
                .filter(move |sign| sign.0 == cause)
                .map(move |sign| sign.1 * track.recent_z * track.sum.min(1.0))
        });
        let certain = cause == Cause::TimeJump && self.jump.is_some() || self.hinted == Some(cause);
        signs.fold(if certain { 50.0 } else { 0.0 }, f32::max)
    }

    /// The verdict for a probability, which an agent that knows more may have raised or lowered.
    pub(crate) fn verdict(&self, probability: f64) -> Verdict {
        let mut verdict = Verdict::bare((probability * 1e4).floor() / 1e4);
        let family = self.family.unwrap_or_default();
        let weights: Vec<_> =
            Cause::of_family(family).iter().map(|cause| libm::exp(f64::from(self.support(*cause)) / 1.5)).collect();
        let shares = [1.0 - probability]
            .into_iter()
            .chain(weights.iter().map(|weight| probability * weight / weights.iter().sum::<f64>()));
        let mut levels: Vec<_> = shares
            .zip(0..)
            .map(|(share, level_number)| LevelProbability { level_number, probability: (share * 1e4).round() / 1e4 })
            .collect();
        if !verdict.is_alarm() {
            levels.retain(|level| level.probability > 0.0);
            verdict.novelty_characterization.level = levels;
            let note = |(slot, since): &(usize, Date)| {
                format!(
                    "{} has been silent since {}. One sensor alone is taken for a flat battery, not a change.",
                    self.summariser.sensors[*slot].name,
                    since.in_words()
                )
            };
            verdict.evidence = self.flat_batteries.iter().map(note).collect();
            verdict.sensors =
                self.flat_batteries.iter().map(|(slot, _)| self.summariser.sensors[*slot].name.clone()).collect();
            return verdict;
        }
        // Given an alarm, the levels are shares of it.
        levels = levels
            .into_iter()
            .skip(1)
            .map(|level| LevelProbability {
                probability: (level.probability / probability * 1e4).round() / 1e4,
                ..level
            })
            .filter(|level| level.probability > 0.0)
            .collect();
        // A family's own causes come first, but none is named with nothing to show for it.
        let fits_family =
            self.family.is_some() && Cause::of_family(family).iter().any(|cause| self.support(*cause) > 0.0);
        let others = [Family::Mock, Family::Phase2].into_iter().flat_map(Cause::of_family).filter(|_| !fits_family);
        let causes = others.chain(Cause::of_family(family).iter().rev()).copied();
        let cause = causes.max_by(|a, b| self.support(*a).total_cmp(&self.support(*b))).unwrap_or(Cause::OtherResident);
        let hint = cause.hints(family).swap_remove(0);
        verdict.novelty_characterization =
            Characterization { level: levels, entity: hint.entity, attribute: hint.attribute, change: hint.change };
        verdict.novelty_level = verdict.novelty_characterization.likeliest_level();

        let mut moved: Vec<_> = self.tracks.iter().filter(|track| track.sum >= 0.6).collect();
        let bearing = |track: &Track| {
            track.sum + if track.sign().iter().any(|sign| sign.0 == cause) { 2.0 + track.recent_z } else { 0.0 }
        };
        tiny_sort::stable::sort_by(&mut moved, |a, b| bearing(b).total_cmp(&bearing(a)));
        let jump = self.jump.map(|(before, after)| {
            format!("No events for {} days, between {before} and {after}.", after.0 - before.0 - 1)
        });
        verdict.evidence = [format!("{}.", cause.in_words())]
            .into_iter()
            .chain(jump)
            .chain(moved.iter().take(3).map(|track| self.describe(track)))
            .collect();
        verdict.sensors = moved.first().map_or(Vec::new(), |track| self.names(track));
        verdict
    }

    fn names(&self, track: &Track) -> Vec<String> {
        track.sensors.iter().map(|slot| self.summariser.sensors[*slot].name.clone()).collect()
    }

    /// The sensors whose silence has been established.
    pub(crate) fn dead_sensors(&self) -> Vec<String> {
        let in_alarm = self
            .tracks
            .iter()
            .filter(|track| track.statistic().name == SILENT && track.sum >= 1.0)
            .flat_map(|track| self.names(track));
        in_alarm
            .chain(self.flat_batteries.iter().map(|(slot, _)| self.summariser.sensors[*slot].name.clone()))
            .collect()
    }

    fn describe(&self, track: &Track) -> String {
        let (statistic, since, names) = (track.statistic(), track.since.in_words(), self.names(track));
        let listed = match names.len() {
            0 => String::new(),
            1..=6 => format!(" ({})", names.join(", ")),
            count => format!(" ({} and {} more)", names[..5].join(", "), count - 5),
        };
        let mut rooms = track.sensors.iter().map(|slot| self.summariser.sensors[*slot].likely_room());
        let room = rooms
            .next()
            .flatten()
            .filter(|first| rooms.all(|room| room == Some(first)))
            .map_or(String::new(), |room| format!("{} ", room.to_lowercase()));
        let (subject, they) = if names.len() == 1 {
            (format!("1 {room}sensor"), "it")
        } else {
            (format!("{} {room}sensors", names.len()), "they")
        };
        let usual_firings: f32 =
            track.sensors.iter().map(|slot| self.profile.normal.habit(*slot).firings_per_day).sum();
        let (label, show) = statistic.wording;
        match statistic.name {
            SILENT if !names.is_empty() => format!(
                "{subject} silent since {since}{listed}; {they} fired about {usual_firings:.0} times a day before."
            ),
            NEW if !names.is_empty() => format!(
                "{subject} firing since {since}{listed}; {they} never fired on the {} normal days.",
                self.profile.days
            ),
            name => format!(
                "{label}{listed}: {} since {since}, against {} on a normal day.",
                show(track.recent_value),
                show(self.profile.spreads[name].centre)
            ),
        }
    }
}
