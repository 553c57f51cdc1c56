//! SmartEnv's metrics. `a` is the agent, and `b` the baseline that never adapts, on the same trial.

use serde::{Deserialize, Serialize};

use super::{EpisodeRecord, Novelty, TrialRecord};

/// A mean over trials, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
    pub trials: usize,
}

const Z: f64 = 1.96;

fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

fn deviation(values: &[f64], centre: f64) -> f64 {
    mean(values.iter().map(|value| (value - centre) * (value - centre))).unwrap_or_default().sqrt()
}

impl Estimate {
    /// By the normal approximation.
    fn of_values(values: impl Iterator<Item = f64>) -> Option<Self> {
        let values: Vec<_> = values.filter(|value| value.is_finite()).collect();
        let mean = mean(values.iter().copied())?;
        let margin = Z * deviation(&values, mean) / (values.len().max(2) as f64 - 1.0).sqrt();
        Some(Self { mean, low: mean - margin, high: mean + margin, trials: values.len() })
    }

    /// By Wilson's method, which stays honest at 0 and 1.
    fn of_outcomes(outcomes: impl Iterator<Item = bool>) -> Option<Self> {
        let Self { mean, trials, .. } = Self::of_values(outcomes.map(f64::from))?;
        let pull = Z * Z / trials as f64;
        let margin = (pull * mean * (1.0 - mean) + pull * pull / 4.0).sqrt();
        let [low, high] = [-margin, margin].map(|margin| ((mean + pull / 2.0 + margin) / (1.0 + pull)).clamp(0.0, 1.0));
        Some(Self { mean, low, high, trials })
    }
}

/// Each is `None` where no trial bears on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Metrics {
    /// M2, over trials with a novelty.
    pub cdt: Option<Estimate>,
    /// M2.1
    pub false_alarm: Option<Estimate>,
    /// M2.2
    pub true_negative: Option<Estimate>,
    /// M1. An alarm at the end of the first novel episode is 0.
    pub days_to_alarm: Option<Estimate>,
    pub median_days_to_alarm: Option<f64>,
    /// M3 or M4 over all post episodes, then over the last and the first `m`.
    pub nrp: Option<Estimate>,
    pub nrp_last: Option<Estimate>,
    pub nrp_first: Option<Estimate>,
    pub opti: Option<Estimate>,
    pub ipti: Option<Estimate>,
    pub apti: Option<Estimate>,
    pub nrm: Option<Estimate>,
    pub amoc: Option<Estimate>,
    /// Of detected trials, at the first alarm.
    pub level_right: Option<Estimate>,
    pub entity_right: Option<Estimate>,
    pub attribute_right: Option<Estimate>,
    pub change_right: Option<Estimate>,
    /// Means over episodes.
    pub accuracy: Option<Estimate>,
    pub macro_f1: Option<Estimate>,
}

type Window = for<'a> fn(&'a TrialRecord) -> &'a [EpisodeRecord];

fn pre(record: &TrialRecord) -> &[EpisodeRecord] {
    &record.episodes[..record.onset().unwrap_or(record.episodes.len())]
}

fn post(record: &TrialRecord) -> &[EpisodeRecord] {
    &record.episodes[pre(record).len()..]
}

fn m(record: &TrialRecord) -> usize {
    (record.episodes.len() / 10).max(1).min(post(record).len())
}

fn first_m(record: &TrialRecord) -> &[EpisodeRecord] {
    &post(record)[..m(record)]
}

fn last_m(record: &TrialRecord) -> &[EpisodeRecord] {
    &record.episodes[record.episodes.len() - m(record)..]
}

fn performances(episodes: &[EpisodeRecord]) -> impl Iterator<Item = f64> {
    episodes.iter().filter_map(|episode| episode.performance)
}

/// The episodes from the onset to the first alarm, if the trial was correctly detected.
fn delay(record: &TrialRecord) -> Option<usize> {
    record.first_alarm()?.checked_sub(record.onset()?).filter(|_| record.failure.is_none())
}

fn is_robust(record: &TrialRecord) -> Option<bool> {
    let before: Vec<_> = performances(pre(record)).collect();
    let usual = mean(before.iter().copied())?;
    Some((mean(performances(post(record)))? - usual).abs() < 2.0 * deviation(&before, usual))
}

fn amoc(record: &TrialRecord) -> Option<f64> {
    let onset = record.onset()?;
    let span = (record.episodes.len() - onset + 1) as f64;
    let probability = |index: &usize| record.episodes[*index].verdict.novelty_probability;
    let mut order: Vec<_> = (0..record.episodes.len()).filter(|index| probability(index) > 0.0).collect();
    order.sort_by(|a, b| probability(b).total_cmp(&probability(a)));
    // Each false alarm is one step to the right, at the height reached so far.
    let (mut false_alarms, mut score, mut area) = (0.0, 0.0_f64, 0.0);
    for index in order {
        match index.checked_sub(onset) {
            Some(late) => score = score.max((span - late as f64) / span),
            None => (false_alarms, area) = (false_alarms + 1.0, area + score),
        }
    }
    Some(match (false_alarms > 0.0, score > 0.0) {
        (_, false) => 0.0,
        (false, true) => 1.0,
        (true, true) => area / false_alarms / score,
    })
}

impl Metrics {
    /// Each trial is the agent's record, and the baseline's where it played too.
    pub fn over(trials: &[(&TrialRecord, Option<&TrialRecord>)]) -> Self {
        let all = || trials.iter().map(|(a, _)| *a).filter(|a| a.impossible.is_none());
        let finished = || all().filter(|a| a.failure.is_none());
        let pairs = || {
            trials
                .iter()
                .filter_map(|(a, b)| Some((*a, (*b)?)))
                .filter(|(a, b)| a.failure.is_none() && b.failure.is_none())
        };
        let nrp = |window: Window| {
            Estimate::of_values(
                pairs().filter_map(|(a, b)| Some(mean(performances(window(a)))? / mean(performances(pre(b)))?)),
            )
        };
        let pti = |window: Window| {
            let sums = pairs().map(|(a, b)| [a, b].map(|record| performances(window(record)).sum::<f64>()));
            Estimate::of_values(sums.map(|[a, b]| a / (a + b)))
        };
        let named_right = |is_right: fn(&hearth_core::protocol::Verdict, &hearth_core::protocol::Hint) -> bool| {
            let detected = all().filter(|a| delay(a).is_some());
            Estimate::of_outcomes(detected.map(|a| {
                a.trial
                    .novelty
                    .hints(3)
                    .iter()
                    .any(|truth| a.first_alarm().is_some_and(|alarm| is_right(&a.episodes[alarm].verdict, truth)))
            }))
        };
        let mut delays: Vec<_> = all().filter_map(delay).map(|days| days as f64).collect();
        delays.sort_by(f64::total_cmp);
        Self {
            cdt: Estimate::of_outcomes(all().filter(|a| a.trial.novelty != Novelty::NONE).map(|a| delay(a).is_some())),
            false_alarm: Estimate::of_outcomes(all().map(|a| pre(a).iter().any(|episode| episode.verdict.is_alarm()))),
            true_negative: Estimate::of_values(
                all().filter_map(|a| mean(pre(a).iter().map(|episode| f64::from(!episode.verdict.is_alarm())))),
            ),
            days_to_alarm: Estimate::of_values(delays.iter().copied()),
            median_days_to_alarm: delays
                .len()
                .checked_sub(1)
                .map(|last| (delays[last / 2] + delays[last.div_ceil(2)]) / 2.0),
            nrp: nrp(post),
            nrp_last: nrp(last_m),
            nrp_first: nrp(first_m),
            opti: pti(post),
            ipti: pti(first_m),
            apti: pti(last_m),
            nrm: Estimate::of_outcomes(finished().filter_map(is_robust)),
            amoc: Estimate::of_values(finished().filter_map(amoc)),
            level_right: named_right(|said, truth| {
                Some(said.novelty_level.max(said.novelty_characterization.likeliest_level())) == truth.level
            }),
            entity_right: named_right(|said, truth| said.novelty_characterization.entity == truth.entity),
            attribute_right: named_right(|said, truth| said.novelty_characterization.attribute == truth.attribute),
            change_right: named_right(|said, truth| said.novelty_characterization.change == truth.change),
            accuracy: Estimate::of_values(finished().filter_map(|a| mean(performances(&a.episodes)))),
            macro_f1: Estimate::of_values(
                finished().filter_map(|a| mean(a.episodes.iter().filter_map(|episode| episode.macro_f1))),
            ),
        }
    }
}
