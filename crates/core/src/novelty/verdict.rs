//! Reports the evidence as a verdict: a probability for each level and, with an alarm, its cause and what was seen.

use super::{
    cause::Cause, cusum::Cusum, evidence::Evidence, flat_batteries::Silence, profile::Profile, quiet_days::DayKind,
    renames::Rename, sentences,
};
use crate::{
    home::Sensor,
    protocol::{Characterization, LevelProbability, Verdict},
};

/// Probabilities are given to four decimal places.
const PROBABILITY_STEPS: f64 = 1e4;
/// This much more support makes a level e times as likely. Raising it shares the probability more evenly.
const SUPPORT_TEMPERATURE: f64 = 1.5;
/// Added to the sum of a statistic that suggests the named cause, to list it first. It is above the highest sum.
const RELEVANCE_BONUS: f32 = 2.0;
/// How many statistics an alarm describes.
const MOST_STATISTICS_SHOWN: usize = 3;

/// What a verdict is drawn from.
pub(super) struct Grounds<'a> {
    pub evidence: &'a Evidence,
    pub flat_batteries: &'a [Silence],
    pub renames: &'a [Rename],
    /// By slot.
    pub sensors: &'a [Sensor],
    pub profile: &'a Profile,
}

impl Grounds<'_> {
    pub fn verdict(&self, probability: f64) -> Verdict {
        // Rounded down, so that rounding never raises the alarm.
        let mut verdict = Verdict::bare((probability * PROBABILITY_STEPS).floor() / PROBABILITY_STEPS);
        if verdict.is_alarm() {
            self.explain_alarm(&mut verdict, probability);
        } else {
            self.explain_calm(&mut verdict, probability);
        }
        verdict.evidence.extend(self.profile.is_provisional().then(|| sentences::provisional(self.profile)));
        verdict
    }

    /// The verdict in a few words.
    pub fn headline(&self, verdict: &Verdict) -> String {
        let words = match self.evidence.quiet_days.kind {
            DayKind::Stillness => "Little or no movement, and no sign of leaving",
            DayKind::Outage => "The sensors were not heard from",
            _ if verdict.is_alarm() => self.evidence.likeliest_cause().in_words(),
            DayKind::Away => "Away",
            DayKind::Partial => "Movement in only part of the day",
            DayKind::Ordinary => "No lasting change",
        };
        if self.profile.is_provisional() { format!("{words} (provisional)") } else { words.into() }
    }

    /// What needs seeing to in the sensors, but is no change in the home.
    pub fn notices(&self) -> Vec<String> {
        let flat = self.flat_batteries.iter().map(|flat| sentences::flat_battery(*flat, self.sensors));
        flat.chain(self.renames.iter().map(|rename| sentences::rename(*rename, self.sensors))).collect()
    }

    /// The names of the sensors whose silence has been established.
    pub fn dead_sensors(&self) -> Vec<String> {
        let in_alarm = self.evidence.of_silence().filter(|cusum| cusum.is_alarm());
        in_alarm.flat_map(|cusum| self.names_behind(cusum)).chain(self.flat_battery_names()).collect()
    }

    fn explain_calm(&self, verdict: &mut Verdict, probability: f64) {
        let mut levels = vec![LevelProbability { level_number: 0, probability: rounded(1.0 - probability) }];
        levels.extend(self.novel_levels(probability));
        levels.retain(|level| level.probability > 0.0);
        verdict.novelty_characterization.level = levels;
        verdict.evidence.extend(self.evidence.quiet_days.note.clone());
        verdict.evidence.extend(self.notices());
        if matches!(self.evidence.quiet_days.kind, DayKind::Ordinary | DayKind::Partial) {
            verdict.evidence.push(sentences::checked(self.profile, self.evidence.living.as_ref()));
        }
        verdict.sensors = self.flat_battery_names();
        verdict.sensors.extend(self.renames.iter().map(|rename| self.sensors[rename.slot].name.clone()));
    }

    fn explain_alarm(&self, verdict: &mut Verdict, probability: f64) {
        // Given an alarm, the levels are shares of it.
        let mut levels = self.novel_levels(probability);
        for level in &mut levels {
            level.probability = rounded(level.probability / probability);
        }
        levels.retain(|level| level.probability > 0.0);

        let cause = self.evidence.likeliest_cause();
        let [entity, attribute, change] =
            cause.terms(self.evidence.family.unwrap_or_default()).map(|term| Some(term.into()));
        verdict.novelty_characterization = Characterization { level: levels, entity, attribute, change };
        verdict.novelty_level = verdict.novelty_characterization.likeliest_level();

        verdict.evidence.push(format!("{}.", cause.in_words()));
        if let Some(jump) = self.evidence.jump {
            verdict.evidence.push(sentences::time_jump(jump));
        }
        let note = self.evidence.quiet_days.note.clone();
        if cause == Cause::Stillness {
            verdict.evidence.extend(note);
            return;
        }
        self.explain_figures(verdict, cause);
        verdict.evidence.extend(note);
    }

    /// Markers come first where they speak for the cause, since their words are plainer than the statistics'.
    fn explain_figures(&self, verdict: &mut Verdict, cause: Cause) {
        let moved = self.moved_by_relevance(cause);
        let living = self.evidence.living.as_ref();
        if let Some(living) = living
            && (moved.is_empty() || self.evidence.shifts().any(|shift| shift.causes().contains(&cause)))
        {
            verdict.evidence.extend(living.sentences(self.sensors));
            verdict.sensors = living.slots_concerned().iter().map(|slot| self.sensors[*slot].name.clone()).collect();
        }
        for cusum in moved.iter().take(MOST_STATISTICS_SHOWN) {
            verdict.evidence.push(sentences::moved_statistic(cusum, self.sensors, self.profile));
        }
        if let Some(most_relevant) = moved.first().filter(|_| verdict.sensors.is_empty()) {
            verdict.sensors = self.names_behind(most_relevant);
        }
    }

    /// Shares the probability of a change among the family's levels, by a softmax of their causes' support.
    fn novel_levels(&self, probability: f64) -> Vec<LevelProbability> {
        let weight = |cause: &Cause| libm::exp(f64::from(self.evidence.support(*cause)) / SUPPORT_TEMPERATURE);
        let weights: Vec<_> = Cause::of_family(self.evidence.family.unwrap_or_default()).iter().map(weight).collect();
        let total: f64 = weights.iter().sum();
        let level = |(level_number, weight): (u8, f64)| LevelProbability {
            level_number,
            probability: rounded(probability * weight / total),
        };
        (1..).zip(weights).map(level).collect()
    }

    /// The CUSUMs that have moved, with those that say most about the cause first.
    fn moved_by_relevance(&self, cause: Cause) -> Vec<&Cusum> {
        let relevance = |cusum: &Cusum| {
            let for_cause = if cusum.suggests(cause) { RELEVANCE_BONUS + cusum.recent_shift } else { 0.0 };
            cusum.sum + for_cause
        };
        let mut moved: Vec<_> = self.evidence.cusums.iter().filter(|cusum| cusum.has_moved()).collect();
        moved.sort_by(|a, b| relevance(b).total_cmp(&relevance(a)));
        moved
    }

    fn names_behind(&self, cusum: &Cusum) -> Vec<String> {
        cusum.sensors.iter().map(|slot| self.sensors[*slot].name.clone()).collect()
    }

    fn flat_battery_names(&self) -> Vec<String> {
        self.flat_batteries.iter().map(|flat| self.sensors[flat.slot].name.clone()).collect()
    }
}

fn rounded(probability: f64) -> f64 {
    (probability * PROBABILITY_STEPS).round() / PROBABILITY_STEPS
}
