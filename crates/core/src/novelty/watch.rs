//! Follows a home day by day. Each statistic feeds a CUSUM, so a change must be strong or lasting to raise the alarm.

use serde::{Deserialize, Serialize};

use super::{
    cause::Cause,
    cusum::Cusum,
    evidence::{Evidence, TimeJump},
    flat_batteries::{FlatBatteries, Silence},
    profile::Profile,
    quiet_days::{DayKind, EVENING_MICROS},
    renames::{Rename, Renames},
    statistics::{Days, EarlierDays, Finding},
    summariser::Summariser,
    summary::DaySummary,
    verdict::Grounds,
};
use crate::{
    home::{Date, Log, Step, time_of_day},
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
    /// The answer in a few words, such as "No lasting change" or "Away".
    pub headline: String,
    /// How much life the day showed, and why.
    pub day_kind: DayKind,
    /// The profile was learnt from under two weeks.
    pub provisional: bool,
    /// Flat batteries and renamed sensors, which need seeing to but raise no alarm.
    pub notices: Vec<String>,
    /// What the watch said at the end of that day.
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// Says at the end of each day whether a home has changed from its [`Profile`], and how.
///
/// For a recorded log, use [`Watch::over_calendar`]. For a live one, call [`Watch::take_in`] and [`Watch::close_day`].
/// It can be saved with serde at any moment, and its size does not grow with the days.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Watch {
    profile: Profile,
    summariser: Summariser,
    earlier: EarlierDays,
    evidence: Evidence,
    flat_batteries: FlatBatteries,
    renames: Renames,
    /// The profile's, found once.
    exits: Vec<usize>,
}

impl Watch {
    /// Starts with no evidence of a change.
    pub fn new(mut profile: Profile) -> Self {
        Self {
            summariser: Summariser::knowing(profile.sensors.clone()),
            earlier: EarlierDays::default(),
            evidence: Evidence { living: profile.living.take(), ..Evidence::none() },
            flat_batteries: FlatBatteries::default(),
            renames: Renames::default(),
            exits: profile.exits(),
            profile,
        }
    }

    /// A verdict on each of a log's days from `first_day` on. A log has no day for a date with no events.
    pub fn over(mut self, log: &Log, first_day: usize) -> impl Iterator<Item = DayVerdict> {
        (first_day..log.days.len()).map(move |day| self.judge(log, day))
    }

    /// A verdict on every date from that of the log's `first_day` to that of its last, with or without events.
    pub fn over_calendar(mut self, log: &Log, first_day: usize) -> impl Iterator<Item = DayVerdict> {
        let dates = (first_day..log.days.len()).flat_map(move |day| {
            let date = log.days[day].date;
            let first_empty = if day > first_day { log.days[day - 1].date.0 + 1 } else { date.0 };
            (first_empty..date.0).map(|empty| (Date(empty), None)).chain([(date, Some(day))])
        });
        dates.map(move |(date, day)| match day {
            Some(day) if day + 1 == log.days.len() => at_end_of(log, self.judge(log, day)),
            Some(day) => self.judge(log, day),
            None => self.close_day(date),
        })
    }

    /// Adds a step to the current day.
    pub fn take_in(&mut self, step: &Step) {
        let quiet_days = &mut self.evidence.quiet_days;
        self.summariser
            .take_in(step, |slot| quiet_days.take_in_firing(step.local_micros, slot, self.exits.contains(&slot)));
    }

    /// Closes the current day, and gives the verdict on all the days so far. A day with no steps changes nothing.
    pub fn end_day(&mut self) -> Verdict {
        if let Some(day) = self.summariser.end_day() {
            self.weigh(day);
        }
        self.verdict(self.evidence.probability())
    }

    /// The same for the day with this date, except that a day with no steps is judged too.
    pub fn close_day(&mut self, date: Date) -> DayVerdict {
        match self.summariser.end_day() {
            Some(day) => self.weigh(day),
            None => self.evidence.quiet_days.close(date, None, &self.profile),
        }
        self.day_verdict(date)
    }

    /// Closes a day for much of which the feed is known to have been down. What was heard of it is no evidence.
    pub(crate) fn close_day_of_outage(&mut self, date: Date) -> DayVerdict {
        self.summariser.end_day();
        self.evidence.quiet_days.close_in_outage(date);
        self.day_verdict(date)
    }

    fn day_verdict(&self, date: Date) -> DayVerdict {
        let verdict = self.verdict(self.evidence.probability());
        DayVerdict {
            date: date.to_string(),
            headline: self.grounds().headline(&verdict),
            day_kind: self.evidence.quiet_days.kind,
            provisional: self.profile.is_provisional(),
            notices: self.grounds().notices(),
            verdict,
        }
    }

    /// Whether one that was read from a file is safe to use.
    pub(crate) fn is_sound(&self) -> bool {
        let slot_count = self.summariser.sensors.len();
        self.profile.is_sound()
            && self.profile.sensors.len() <= slot_count
            && self.summariser.is_sound()
            && self.renames.is_sound(slot_count)
            && self.earlier.latest_first().all(|day| day.is_sound(slot_count))
            && self.evidence.is_sound(&self.profile, slot_count)
            && self.flat_batteries.is_sound(self.profile.sensors.len())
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
            renames: &self.renames.noted,
            sensors: &self.summariser.sensors,
            profile: &self.profile,
        }
    }

    fn judge(&mut self, log: &Log, day: usize) -> DayVerdict {
        for (step, _) in log.steps(day..day + 1) {
            self.take_in(&step);
        }
        self.close_day(log.days[day].date)
    }

    fn weigh(&mut self, mut day: DaySummary) {
        self.follow_renames(&mut day);
        self.evidence.quiet_days.close(day.date, Some(&day), &self.profile);
        self.look_for_time_jump(day.date);
        self.update_cusums(&day);
        let silences = self.flat_batteries.all_lasting(day.date);
        self.update_flat_batteries(&day);
        self.update_living(&day, &silences);
        self.earlier.push(day);
    }

    fn follow_renames(&mut self, day: &mut DaySummary) {
        for rename in self.renames.take_disproved(day) {
            self.swap(rename, day);
        }
        for rename in self.renames.find(day, &self.profile.normal) {
            self.swap(rename, day);
            // The new name was no new sensor after all.
            for cusum in self.evidence.cusums.iter_mut().filter(|cusum| cusum.statistic.finding == Finding::NewSensors)
            {
                cusum.sum = 0.0;
            }
        }
    }

    fn swap(&mut self, Rename { slot, spare, .. }: Rename, day: &mut DaySummary) {
        self.summariser.swap_names(slot, spare);
        day.swap_slots(slot, spare);
    }

    /// `silences` are those that had lasted before this day.
    fn update_living(&mut self, day: &DaySummary, silences: &[Silence]) {
        let Some(living) = &mut self.evidence.living else { return };
        if self.profile.is_quiet(day) {
            return;
        }
        for silence in silences {
            let has_ended = day.sensor(silence.slot).firings > 0;
            living.restart_around(silence.slot, if has_ended { day.date } else { silence.since });
        }
        living.take_in(day, day.is_full(self.profile.fewest_hours));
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
        // With the bedroom's sensors off, no day is full again, and the markers would blame the resident.
        let may_hide_silence = self.evidence.living.is_some() && self.evidence.quiet_days.is_partial_again(day.date);
        // A statistic that is watched in both directions is measured once.
        for cusums in self.evidence.cusums.chunk_by_mut(|a, b| std::ptr::eq(a.statistic, b.statistic)) {
            let statistic = cusums[0].statistic;
            let is_needed_anyway = may_hide_silence && statistic.finding == Finding::SilentSensors;
            if is_partial && statistic.days == Days::FullOnly && !is_needed_anyway {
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

/// A log's last day may be quiet only because the recording stops there, so its words must not frighten.
fn at_end_of(log: &Log, mut day: DayVerdict) -> DayVerdict {
    let Some(end) = log.events.last().map(|event| log.clock.local_micros(event.micros)) else { return day };
    let is_cut_short = end < Date::of(end).midnight() + EVENING_MICROS;
    if is_cut_short && matches!(day.day_kind, DayKind::Partial | DayKind::Stillness) && !day.verdict.is_alarm() {
        day.headline = format!("The log ends at {:.5}, too early to judge this day", time_of_day(end));
        day.verdict.evidence = vec!["If it was still recording after that, there has been no movement since.".into()];
        day.verdict.evidence.extend(day.notices.clone());
    }
    day
}
