//! What SmartEnv measures in a single trial.

use hearth_core::protocol::{Hint, Verdict};

use super::{
    estimate::{mean, population_deviation},
    record::{EpisodeRecord, TrialRecord},
};

/// The first and the last novel days are each one in this many of a trial's episodes, as in WSU's code.
const EPISODES_PER_WINDOW_DAY: usize = 10;
/// Standard deviations by which a robust agent's accuracy may move, as SmartEnv defines it.
const ROBUST_DEVIATIONS: f64 = 2.0;

/// A part of a trial.
#[derive(Clone, Copy)]
pub(super) enum Period {
    Whole,
    BeforeOnset,
    /// The onset, and every episode after it.
    Novel,
    /// The first `m` novel episodes, in SmartEnv's terms: a tenth of the trial.
    FirstNovel,
    /// The last `m`.
    LastNovel,
}

impl Period {
    fn of(self, record: &TrialRecord) -> &[EpisodeRecord] {
        let episodes = &record.episodes;
        let (before, novel) = episodes.split_at(record.onset().unwrap_or(episodes.len()));
        let window_days = (episodes.len() / EPISODES_PER_WINDOW_DAY).max(1).min(novel.len());
        match self {
            Self::Whole => episodes,
            Self::BeforeOnset => before,
            Self::Novel => novel,
            Self::FirstNovel => &novel[..window_days],
            Self::LastNovel => &novel[novel.len() - window_days..],
        }
    }
}

fn accuracies(record: &TrialRecord, period: Period) -> impl Iterator<Item = f64> {
    period.of(record).iter().filter_map(|episode| episode.performance)
}

pub(super) fn mean_accuracy(record: &TrialRecord, period: Period) -> Option<f64> {
    mean(accuracies(record, period))
}

pub(super) fn mean_macro_f1(record: &TrialRecord) -> Option<f64> {
    mean(record.episodes.iter().filter_map(|episode| episode.macro_f1))
}

/// The episodes from the onset to the first alarm. `None` unless the trial was correctly detected.
pub(super) fn days_to_alarm(record: &TrialRecord) -> Option<f64> {
    if record.failure.is_some() {
        return None;
    }
    let days = record.first_alarm()?.checked_sub(record.onset()?)?;
    Some(days as f64)
}

/// The first alarm came at the onset or after it, and the agent did not fail.
pub(super) fn is_detected(record: &TrialRecord) -> bool {
    days_to_alarm(record).is_some()
}

pub(super) fn has_false_alarm(record: &TrialRecord) -> bool {
    Period::BeforeOnset.of(record).iter().any(|episode| episode.verdict.is_alarm())
}

/// The share of episodes before the onset that had no alarm.
pub(super) fn true_negative_share(record: &TrialRecord) -> Option<f64> {
    mean(Period::BeforeOnset.of(record).iter().map(|episode| f64::from(!episode.verdict.is_alarm())))
}

/// Whether the verdict at the first alarm agrees with any true description of the novelty.
pub(super) fn is_named_right(record: &TrialRecord, agrees: fn(&Verdict, &Hint) -> bool) -> bool {
    let Some(alarm) = record.first_alarm() else { return false };
    record.trial.novelty.full_hints().iter().any(|truth| agrees(&record.episodes[alarm].verdict, truth))
}

/// Whether the verdict at the first alarm names the novelty's level, by its number or by its code.
pub(super) fn is_level_right(record: &TrialRecord) -> bool {
    let Some(alarm) = record.first_alarm() else { return false };
    let verdict = &record.episodes[alarm].verdict;
    // An agent may give the level outright or as probabilities; the one that it leaves out is 0.
    let said = verdict.novelty_level.max(verdict.novelty_characterization.likeliest_level());
    let novelty = record.trial.novelty;
    said == novelty.level() || u16::from(said) == novelty.code()
}

/// The agent's accuracy in the period, over the baseline's before the onset.
pub(super) fn reaction_performance(agent: &TrialRecord, baseline: &TrialRecord, period: Period) -> Option<f64> {
    Some(mean_accuracy(agent, period)? / mean_accuracy(baseline, Period::BeforeOnset)?)
}

/// The agent's share of its and the baseline's summed accuracy in the period. Not a number if both sums are zero.
pub(super) fn task_improvement(agent: &TrialRecord, baseline: &TrialRecord, period: Period) -> f64 {
    let agent_sum: f64 = accuracies(agent, period).sum();
    let baseline_sum: f64 = accuracies(baseline, period).sum();
    agent_sum / (agent_sum + baseline_sum)
}

/// Whether the mean accuracy from the onset on stays within the spread of the days before it.
pub(super) fn is_robust(record: &TrialRecord) -> Option<bool> {
    let before: Vec<_> = accuracies(record, Period::BeforeOnset).collect();
    let usual = mean(before.iter().copied())?;
    let change = mean_accuracy(record, Period::Novel)? - usual;
    Some(change.abs() < ROBUST_DEVIATIONS * population_deviation(&before, usual))
}

/// How well the novelty probabilities put early novel days above normal ones, whatever the threshold: from 0 to 1.
pub(super) fn amoc(record: &TrialRecord) -> Option<f64> {
    let probabilities: Vec<_> = record.episodes.iter().map(|episode| episode.verdict.novelty_probability).collect();
    Some(area_under_amoc(&probabilities, record.onset()?))
}

/// Lowers the threshold past one episode at a time. A novel episode lifts the curve to its earliness, and a false
/// alarm moves it one step to the right. Both axes are then scaled to end at 1.
fn area_under_amoc(probabilities: &[f64], onset: usize) -> f64 {
    let mut likeliest_first: Vec<_> = (0..probabilities.len()).filter(|day| probabilities[*day] > 0.0).collect();
    likeliest_first.sort_by(|a, b| probabilities[*b].total_cmp(&probabilities[*a]));
    let span_days = (probabilities.len() - onset + 1) as f64;
    let mut best_earliness = 0.0_f64;
    let mut false_alarms = 0.0;
    let mut area = 0.0;
    for day in likeliest_first {
        if let Some(days_late) = day.checked_sub(onset) {
            best_earliness = best_earliness.max((span_days - days_late as f64) / span_days);
        } else {
            false_alarms += 1.0;
            area += best_earliness;
        }
    }
    if best_earliness == 0.0 {
        0.0
    } else if false_alarms == 0.0 {
        1.0
    } else {
        area / false_alarms / best_earliness
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONSET: usize = 2;

    #[test]
    fn amoc_is_one_when_no_normal_day_outranks_the_novelty() {
        assert_eq!(area_under_amoc(&[0.0, 0.0, 0.0, 0.0, 0.1], ONSET), 1.0);
        assert_eq!(area_under_amoc(&[0.2, 0.1, 0.9, 0.0, 0.0], ONSET), 1.0);
    }

    #[test]
    fn amoc_is_zero_when_every_normal_day_does() {
        assert_eq!(area_under_amoc(&[0.0; 5], ONSET), 0.0);
        assert_eq!(area_under_amoc(&[0.9, 0.8, 0.7, 0.0, 0.0], ONSET), 0.0);
    }

    #[test]
    fn amoc_is_the_mean_height_at_the_false_alarms() {
        // In falling order: a hit two days late, worth 2/4; a false alarm; a hit on time, worth 1; a false alarm.
        assert_eq!(area_under_amoc(&[0.8, 0.1, 0.5, 0.0, 0.9], ONSET), (0.5 + 1.0) / 2.0);
    }
}
