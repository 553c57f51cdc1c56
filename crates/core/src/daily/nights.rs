//! Finds when she was in bed. No sensor need be known as the bed: it is wherever she is in the dead of night.

use std::ops::Range;

use super::{
    history::{History, Sign},
    spells::Spell,
    time::{DAY, DAY_MINUTES, HOUR, MINUTE, later_in_day, time_of_day},
    timeline::Minute,
};
use crate::{home::Role, runs::heaviest_run};

const DEAD_HOURS: i64 = 4;
/// The hours at which the dead of night may start. Those who sleep by day are not provided for.
const DEAD_STARTS: [i64; 7] = [1, 2, 0, 3, 23, 4, 5];
/// The hours after the middle of the night that are taken as surely daytime.
const DAYTIME_HOURS: Range<i64> = 8..18;
/// The most that one minute can count for being in bed, and against it, as log odds.
const MOST_FOR: f32 = 1.0;
const MOST_AGAINST: f32 = 3.0;
/// A place counts for being in bed only if it is clearly likelier by night: by more than these log odds.
const LEAST_FOR: f32 = 0.5;
/// Minutes that are imagined for each place, by night and by day, so that a rare one counts for little.
const IMAGINED_MINUTES: f32 = 5.0;
/// A shorter night was not spent here, or was not recorded.
const SHORTEST_NIGHT_MINUTES: usize = 120;

/// The hours in which she moves about least.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct DeadOfNight {
    /// As a time of day.
    pub middle: i64,
}

impl DeadOfNight {
    pub fn find(signs: &[Sign]) -> Self {
        let mut moves = [0; 24];
        // Tossing in bed sets off the same sensor or two, which is no move.
        for run in signs.windows(3).filter(|run| run[2].slot != run[1].slot && run[2].slot != run[0].slot) {
            moves[(time_of_day(run[2].at) / HOUR) as usize] += 1;
        }
        let moves_from = |start: &i64| (*start..start + DEAD_HOURS).map(|hour| moves[hour as usize % 24]).sum::<u32>();
        let start = DEAD_STARTS.into_iter().min_by_key(moves_from).unwrap_or_default();
        Self { middle: time_of_day(start * HOUR + DEAD_HOURS * HOUR / 2) }
    }

    pub fn holds(self, at: i64) -> bool {
        later_in_day(at, self.middle).abs() <= DEAD_HOURS * HOUR / 2
    }

    pub fn touches(self, spell: &Spell) -> bool {
        self.holds(spell.start()) || self.holds(spell.end) || time_of_day(self.middle - spell.start()) < spell.seconds()
    }

    fn is_daytime(self, at: i64) -> bool {
        DAYTIME_HOURS.contains(&(time_of_day(at - self.middle) / HOUR))
    }
}

/// By slot: how much a minute there counts for being in bed, when still and when moving.
#[derive(Clone, Debug, Default)]
pub(super) struct BedOdds(Vec<[f32; 2]>);

impl BedOdds {
    /// Each day's minutes start at midnight.
    pub fn learn<'a>(history: &History, days: impl Iterator<Item = &'a [Minute]>, night: DeadOfNight) -> Self {
        let mut by_night = vec![[0.0; 2]; history.sensors.len()];
        let mut by_day = by_night.clone();
        for (at, minute) in days.flat_map(|minutes| (0..).map(|minute| minute * MINUTE).zip(minutes)) {
            let Minute::Home { slot, is_moving } = *minute else { continue };
            if night.holds(at) {
                by_night[usize::from(slot)][usize::from(is_moving)] += 1.0;
            } else if night.is_daytime(at) {
                by_day[usize::from(slot)][usize::from(is_moving)] += 1.0;
            }
        }
        let [nights, days] = [&by_night, &by_day].map(|counts| counts.iter().flatten().sum::<f32>() + IMAGINED_MINUTES);
        let odds = |slot: usize| {
            if history.sensors[slot].role() == Some(Role::Bed) {
                return [MOST_FOR, 0.0];
            }
            [0, 1].map(|is_moving| {
                let ratio =
                    (by_night[slot][is_moving] / nights) / ((by_day[slot][is_moving] + IMAGINED_MINUTES) / days);
                (libm::logf(ratio) - LEAST_FOR).clamp(-MOST_AGAINST, MOST_FOR)
            })
        };
        Self((0..history.sensors.len()).map(odds).collect())
    }

    pub fn of(&self, minute: Minute) -> f32 {
        match minute {
            Minute::Home { slot, is_moving } => {
                self.0.get(usize::from(slot)).map_or(-MOST_AGAINST, |odds| odds[usize::from(is_moving)])
            }
            Minute::Out | Minute::Unknown => -MOST_AGAINST,
        }
    }

    /// `minutes` are those of two days. The night is the stretch around the second's dead of night that counts most.
    pub fn night_in(&self, minutes: &[Minute], night: DeadOfNight) -> Option<Range<usize>> {
        let middle = DAY_MINUTES + (night.middle / MINUTE) as usize;
        let reach = (DAY / 2 / MINUTE) as usize;
        let first = middle - reach;
        let run = heaviest_run(minutes.iter().take(middle + reach).skip(first).map(|minute| self.of(*minute)));
        let best = first + run.start..first + run.end;
        let is_cut_short = |at: usize| minutes.get(at) == Some(&Minute::Unknown);
        (best.len() >= SHORTEST_NIGHT_MINUTES && !is_cut_short(best.start - 1) && !is_cut_short(best.end))
            .then_some(best)
    }
}
