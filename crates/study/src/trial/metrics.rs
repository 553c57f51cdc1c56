//! SmartEnv's metrics over a set of trials. The M numbers are SmartEnv's own.

use hearth_core::protocol::{Hint, Verdict};
use serde::{Deserialize, Serialize};

use super::{
    catalogue::Novelty,
    estimate::{Estimate, median},
    measures::{self, Period},
    record::TrialRecord,
};

/// Each is `None` where no trial bears on it. The *baseline* is the agent that never adapts, on the same trial.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Metrics {
    /// Correctly detected trials (M2): of those with a novelty, the share whose first alarm is at the onset or later.
    pub cdt: Option<Estimate>,
    /// The share of trials with an alarm before the onset (M2.1).
    pub false_alarm: Option<Estimate>,
    /// The share of episodes before the onset that have no alarm (M2.2).
    pub true_negative: Option<Estimate>,
    /// From the onset, in correctly detected trials (M1). An alarm at the end of the first novel episode is 0.
    pub days_to_alarm: Option<Estimate>,
    pub median_days_to_alarm: Option<f64>,
    /// Novelty reaction performance (M3, or M4 with the novelty indicator): the agent's accuracy from the onset on,
    /// over the baseline's before it. 1 is a full recovery.
    pub nrp: Option<Estimate>,
    /// The same, in the last tenth of the trial.
    pub nrp_last: Option<Estimate>,
    /// The same, in the tenth of the trial that starts at the onset.
    pub nrp_first: Option<Estimate>,
    /// Overall performance task improvement: the agent's share of its and the baseline's summed accuracy, from the
    /// onset on. Above 0.5, adapting helped.
    pub opti: Option<Estimate>,
    /// Initial performance task improvement: the same, in the tenth of the trial that starts at the onset.
    pub ipti: Option<Estimate>,
    /// Asymptotic performance task improvement: the same, in the last tenth of the trial.
    pub apti: Option<Estimate>,
    /// Novelty robustness measure: the share of trials whose accuracy stays within two deviations of its earlier mean.
    pub nrm: Option<Estimate>,
    /// The area under the activity monitoring operating characteristic, a curve of earliness against false alarms.
    pub amoc: Option<Estimate>,
    /// Of correctly detected trials, the share whose first alarm named the level. The next three are alike.
    pub level_right: Option<Estimate>,
    pub entity_right: Option<Estimate>,
    pub attribute_right: Option<Estimate>,
    pub change_right: Option<Estimate>,
    /// The mean over a trial's episodes.
    pub accuracy: Option<Estimate>,
    /// The mean over a trial's episodes.
    pub macro_f1: Option<Estimate>,
}

/// The agent's record of a trial, and the baseline's if it played too.
pub(super) type WithBaseline<'a> = (&'a TrialRecord, Option<&'a TrialRecord>);

impl Metrics {
    /// Each trial is the agent's record, and the baseline's where it played too.
    pub fn over(trials: &[WithBaseline]) -> Self {
        let played = || trials.iter().map(|(agent, _)| *agent).filter(|agent| agent.impossible.is_none());
        let finished = || played().filter(|agent| agent.failure.is_none());
        let with_novelty = played().filter(|agent| agent.trial.novelty != Novelty::NONE);
        let detected = || played().filter(|agent| measures::is_detected(agent));
        let named_right = |agrees: fn(&Verdict, &Hint) -> bool| {
            Estimate::of_outcomes(detected().map(|agent| measures::is_named_right(agent, agrees)))
        };
        Self {
            cdt: Estimate::of_outcomes(with_novelty.map(measures::is_detected)),
            false_alarm: Estimate::of_outcomes(played().map(measures::has_false_alarm)),
            true_negative: Estimate::of_values(played().filter_map(measures::true_negative_share)),
            days_to_alarm: mean_days_to_alarm(played()),
            median_days_to_alarm: median(played().filter_map(measures::days_to_alarm)),
            nrp: reaction_performance(trials, Period::Novel),
            nrp_last: reaction_performance(trials, Period::LastNovel),
            nrp_first: reaction_performance(trials, Period::FirstNovel),
            opti: task_improvement(trials, Period::Novel),
            ipti: task_improvement(trials, Period::FirstNovel),
            apti: task_improvement(trials, Period::LastNovel),
            nrm: Estimate::of_outcomes(finished().filter_map(measures::is_robust)),
            amoc: Estimate::of_values(finished().filter_map(measures::amoc)),
            level_right: Estimate::of_outcomes(detected().map(measures::is_level_right)),
            entity_right: named_right(|said, truth| said.novelty_characterization.entity == truth.entity),
            attribute_right: named_right(|said, truth| said.novelty_characterization.attribute == truth.attribute),
            change_right: named_right(|said, truth| said.novelty_characterization.change == truth.change),
            accuracy: Estimate::of_values(finished().filter_map(|agent| measures::mean_accuracy(agent, Period::Whole))),
            macro_f1: Estimate::of_values(finished().filter_map(measures::mean_macro_f1)),
        }
    }
}

fn mean_days_to_alarm<'a>(records: impl Iterator<Item = &'a TrialRecord>) -> Option<Estimate> {
    let mut days: Vec<_> = records.filter_map(measures::days_to_alarm).collect();
    // Sorted, so that the rounding of the interval does not depend on the order of the trials.
    days.sort_by(f64::total_cmp);
    Estimate::of_values(days.into_iter())
}

/// The agent's and the baseline's records of each trial in which neither failed.
fn finished_by_both<'a>(trials: &[WithBaseline<'a>]) -> impl Iterator<Item = (&'a TrialRecord, &'a TrialRecord)> {
    trials
        .iter()
        .filter_map(|&(agent, baseline)| Some((agent, baseline?)))
        .filter(|(agent, baseline)| agent.failure.is_none() && baseline.failure.is_none())
}

fn reaction_performance(trials: &[WithBaseline], period: Period) -> Option<Estimate> {
    let pairs = finished_by_both(trials);
    Estimate::of_values(pairs.filter_map(|(agent, baseline)| measures::reaction_performance(agent, baseline, period)))
}

fn task_improvement(trials: &[WithBaseline], period: Period) -> Option<Estimate> {
    let pairs = finished_by_both(trials);
    Estimate::of_values(pairs.map(|(agent, baseline)| measures::task_improvement(agent, baseline, period)))
}
