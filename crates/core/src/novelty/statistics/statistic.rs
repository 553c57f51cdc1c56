//! What makes up a statistic: how it is measured, what a move in it suggests, and how it is shown.

use super::view::View;
use crate::novelty::cause::Cause;

#[derive(Debug)]
pub(in crate::novelty) struct Statistic {
    /// Model files find a statistic's normal range by this, so it must never change.
    pub name: &'static str,
    /// Gives `None` on a day that has too little to go on.
    pub measure: fn(&View) -> Option<Measure>,
    /// The narrowest spread allowed, in its own unit: a few training days can be more alike than days really are.
    pub least_spread: f32,
    pub days: Days,
    pub baseline: Baseline,
    /// A direction that suggests nothing is not watched.
    pub rise_suggests: &'static [LikelyCause],
    pub fall_suggests: &'static [LikelyCause],
    pub finding: Finding,
    /// What it measures, as the start of a sentence.
    pub label: &'static str,
    /// Turns a value into a figure for a person, undoing any log or root.
    pub figure: fn(f32) -> String,
}

/// A statistic's value on one day.
#[derive(Clone, Debug)]
pub(in crate::novelty) struct Measure {
    pub value: f32,
    /// The slots of the sensors behind it.
    pub sensors: Vec<usize>,
}

impl Measure {
    /// A value that is about no sensors in particular.
    pub fn plain(value: f32) -> Self {
        Self { value, sensors: Vec::new() }
    }
}

/// The days on which a statistic means anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::novelty) enum Days {
    FullOnly,
    /// Also those that were only partly recorded, or spent away.
    PartialToo,
}

/// What a statistic does over the months in a home where nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::novelty) enum Baseline {
    Steady,
    /// It follows where people spend their time, which wanders by itself, so its CUSUM gets more slack.
    Wandering,
    /// It wanders too far to be trusted, and the markers of `living` do its job. Only version 1 models watch it.
    Retired,
}

/// A cause that a move in a statistic points to.
#[derive(Clone, Copy, Debug)]
pub(in crate::novelty) struct LikelyCause {
    pub cause: Cause,
    /// How surely: about 1 for a side effect of many changes, up to 4 for what only this cause brings about.
    pub weight: f32,
}

/// What has been found when a statistic moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::novelty) enum Finding {
    /// A figure differs from a normal day's.
    UnusualFigure,
    /// The measure's sensors have stopped firing.
    SilentSensors,
    /// The measure's sensors never fired on the normal days.
    NewSensors,
}
