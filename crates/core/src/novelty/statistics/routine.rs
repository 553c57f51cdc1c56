//! Statistics of the resident's routine: when in the day things happen, and where in the home.

use super::{statistic::Measure, view::View};
use crate::novelty::{
    normal::log_share,
    summary::{BIN_MINUTES, BINS},
};

/// The delay, in minutes, at which the day best fits each sensor's usual hours.
pub(super) fn timing(view: &View) -> Option<Measure> {
    /// Delays of up to three hours either way are tried.
    const REACH_BINS: usize = 18;
    /// Summed over the sensors. A quieter day is too noisy to judge.
    const FEWEST_ACTIVE_BINS: f32 = 20.0;
    /// Sensors fire together, so a day holds only about this many independent clues. Raising it trusts the
    /// best delay more, against those near it.
    const CLUES_PER_DAY: f32 = 30.0;

    // The log likelihood of the day under each delay, from the earliest to the latest.
    let mut fits = [0.0_f32; 2 * REACH_BINS + 1];
    let mut active_bins = 0.0;
    for slot in view.steady_slots() {
        let log_chances = &view.normal.habit(slot).log_chances;
        if log_chances.is_empty() {
            continue;
        }
        for bin in view.day.sensor(slot).bins.iter() {
            active_bins += 1.0;
            for (index, fit) in fits.iter_mut().enumerate() {
                *fit += log_chances[(bin + BINS + REACH_BINS - index) % BINS];
            }
        }
    }
    if active_bins < FEWEST_ACTIVE_BINS {
        return None;
    }

    // The mean of the delays, each weighted by how well it fits.
    let best_fit = fits.into_iter().fold(f32::MIN, f32::max);
    let weights = fits.map(|fit| libm::expf((fit - best_fit) * CLUES_PER_DAY / active_bins));
    let delay_bins = |index: usize| index as f32 - REACH_BINS as f32;
    let weighted_minutes: f32 =
        weights.iter().enumerate().map(|(index, weight)| weight * delay_bins(index) * BIN_MINUTES as f32).sum();
    Some(Measure::plain(weighted_minutes / weights.iter().sum::<f32>()))
}

/// The root mean square of the change in each sensor's share of the day, in its own day-to-day spreads.
pub(super) fn places(view: &View) -> Option<Measure> {
    /// Added to each sensor's spread, in log share, so that none seems perfectly steady.
    const SPREAD_FLOOR: f32 = 0.15;
    /// A sensor that changed by more counts as this many spreads, so that it cannot carry the mean.
    const MOST_SPREADS: f32 = 4.0;

    let squared_change = |gain: &ShareGain| {
        let spreads = gain.log_ratio / (view.normal.habit(gain.slot).share_spread + SPREAD_FLOOR);
        (spreads * spreads).min(MOST_SPREADS * MOST_SPREADS)
    };
    let gains = share_gains(view);
    let mean_square = gains.iter().map(squared_change).sum::<f32>() / gains.len().max(1) as f32;
    Some(Measure::plain(mean_square.sqrt()))
}

/// The mean log gain of the sensors whose share of the day grew most.
pub(super) fn busier_spot(view: &View) -> Option<Measure> {
    /// More than one, so that a single sensor's odd day counts for less.
    const SENSORS_IN_A_SPOT: usize = 2;

    let mut gains = share_gains(view);
    gains.sort_by(|a, b| b.log_ratio.total_cmp(&a.log_ratio));
    let top = gains.get(..SENSORS_IN_A_SPOT)?;
    Some(Measure {
        value: top.iter().map(|gain| gain.log_ratio).sum::<f32>() / SENSORS_IN_A_SPOT as f32,
        sensors: top.iter().map(|gain| gain.slot).collect(),
    })
}

/// A sensor's share of today's active minutes, against its usual share.
struct ShareGain {
    slot: usize,
    log_ratio: f32,
}

/// Only known sensors that fired today take part: new and silent ones have statistics of their own.
fn share_gains(view: &View) -> Vec<ShareGain> {
    /// Keeps a total above zero.
    const TINY_MINUTES: f32 = 1e-3;

    let usual_minutes = |slot: usize| view.normal.habit(slot).minutes_per_day;
    let slots: Vec<_> =
        view.steady_slots().filter(|slot| usual_minutes(*slot) > 0.0 && view.minutes(*slot) > 0.0).collect();
    let mut total_today = TINY_MINUTES;
    let mut usual_total = TINY_MINUTES;
    for slot in &slots {
        total_today += view.minutes(*slot);
        usual_total += usual_minutes(*slot);
    }
    let gain = |slot| ShareGain {
        slot,
        log_ratio: log_share(view.minutes(slot) / total_today) - log_share(usual_minutes(slot) / usual_total),
    };
    slots.into_iter().map(gain).collect()
}
