//! Follows a home day by day. Each statistic feeds a CUSUM, so a change must be strong or lasting to raise the alarm.

use serde::Serialize;

use super::{
    cause::Cause,
    cusum::Cusum,
    evidence::{Evidence, TimeJump},
    flat_batteries::FlatBatteries,
    profile::Profile,
    statistics::{Days, EarlierDays},
    summariser::Summariser,
    summary::DaySummary,
    verdict::Grounds,
};
use crate::{
    home::{Date, Log, Step},
    protocol::{Family, Verdict},
};

/// Recording gaps of up to three weeks are not novelty.
const LONGEST_GAP_DAYS: i32 = 21;

/// A line of `hearth watch`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DayVerdict {
    /// As `2011-06-15`.
    pub date: String,
    /// What the watch said at the end of that day.
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// Says at the end of each day whether a home has changed from its [`Profile`], and how.
///
/// For a recorded log, use [`Watch::over`]. For a live one, call [`Watch::take_in`] and [`Watch::end_day`].
#[derive(Clone, Debug)]
pub struct Watch {
    profile: Profile,
    summariser: Summariser,
    earlier: EarlierDays,
    evidence: Evidence,
    flat_batteries: FlatBatteries,
}

impl Watch {
    /// Starts with no evidence of a change.
    pub fn new(profile: Profile) -> Self {
        Self {
            summariser: Summariser::knowing(profile.sensors.clone()),
            profile,
            earlier: EarlierDays::default(),
            evidence: Evidence::none(),
            flat_batteries: FlatBatteries::default(),
        }
    }

    /// A verdict on each of a log's days from `first_day` on.
    pub fn over(mut self, log: &Log, first_day: usize) -> impl Iterator<Item = DayVerdict> {
        (first_day..log.days.len()).map(move |day| {
            for (step, _) in log.steps(day..day + 1) {
                self.take_in(&step);
            }
            DayVerdict { date: log.days[day].date.to_string(), verdict: self.end_day() }
        })
    }

    /// Adds a step to the current day.
    pub fn take_in(&mut self, step: &Step) {
        self.summariser.take_in(step);
    }

    /// Closes the current day, and gives the verdict on all the days so far. A day with no steps changes nothing.
    pub fn end_day(&mut self) -> Verdict {
        if let Some(day) = self.summariser.end_day() {
            self.look_for_time_jump(day.date);
            self.update_cusums(&day);
            self.update_flat_batteries(&day);
            self.earlier.push(day);
        }
        self.verdict(self.evidence.probability())
    }

    /// In a trial: only this family's causes are named, and a hint may name the level.
    pub(crate) fn expect(&mut self, family: Family, hinted_level: Option<u8>) {
        let hinted = Cause::of_family(family).iter().find(|cause| cause.level(family) == hinted_level);
        self.evidence.family = Some(family);
        self.evidence.hinted = hinted.copied();
    }

    /// The home is known to be unchanged so far.
    pub(crate) fn clear_evidence(&mut self) {
        self.evidence.clear();
    }

    /// The verdict for a probability, which an agent that knows more may have raised or lowered.
    pub(crate) fn verdict(&self, probability: f64) -> Verdict {
        self.grounds().verdict(probability)
    }

    /// The names of the sensors whose silence has been established.
    pub(crate) fn dead_sensors(&self) -> Vec<String> {
        self.grounds().dead_sensors()
    }

    fn grounds(&self) -> Grounds<'_> {
        Grounds {
            evidence: &self.evidence,
            flat_batteries: &self.flat_batteries.noted,
            sensors: &self.summariser.sensors,
            profile: &self.profile,
        }
    }

    fn look_for_time_jump(&mut self, today: Date) {
        let Some(last_day) = self.earlier.latest_first().next() else { return };
        let gap = TimeJump { before: last_day.date, after: today };
        if gap.missing_days() > LONGEST_GAP_DAYS {
            self.evidence.jump = Some(gap);
        }
    }

    fn update_cusums(&mut self, day: &DaySummary) {
        let view = self.profile.view(day, &self.summariser.sensors, &self.earlier);
        let is_partial = !day.is_full(self.profile.fewest_hours);
        // A statistic that is watched in both directions is measured once.
        for cusums in self.evidence.cusums.chunk_by_mut(|a, b| std::ptr::eq(a.statistic, b.statistic)) {
            let statistic = cusums[0].statistic;
            if is_partial && statistic.days == Days::FullOnly {
                continue;
            }
            let Some(spread) = self.profile.spreads.get(statistic.name) else { continue };
            let Some(measure) = (statistic.measure)(&view) else { continue };
            for cusum in cusums {
                cusum.update(&measure, *spread, day.date);
            }
        }
    }

    /// A sensor that stays silent alone is noted and then no longer expected, so that the next one is forgiven too.
    fn update_flat_batteries(&mut self, day: &DaySummary) {
        self.flat_batteries.forget_those_that_fired(day);
        if !day.is_full(self.profile.fewest_hours) {
            return;
        }
        let silent: Vec<_> = self.profile.view(day, &self.summariser.sensors, &self.earlier).silent_slots().collect();
        self.flat_batteries.follow(&silent, day.date);
        let looks_like_a_change = self.evidence.of_silence().any(Cusum::has_moved);
        if let Some(flat) = self.flat_batteries.lone_lasting_silence(day.date)
            && !looks_like_a_change
        {
            self.profile.normal.habits[flat.slot].silence_surprise = 0.0;
            self.flat_batteries.noted.push(flat);
        }
    }
}
