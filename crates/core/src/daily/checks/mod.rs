//! The checks that run each minute. Each has the limits that it learns from the history, and says what is amiss.
//!
//! What raised an alert is not learnt as usual, unless someone says that it was fine.

mod feed;
mod habits;
mod left_on;
mod outings;
mod precedent;
mod stillness;
mod trickle;

use super::{
    alert::{Alert, AlertKind},
    history::{History, Slot},
    recorder::Recorder,
    routine::{Meanings, PastDay},
    spells::Spell,
};

/// Something is amiss. The monitor makes an alert of it, unless its cause has one already.
pub(super) struct Finding {
    pub kind: AlertKind,
    pub since: i64,
    pub slots: Vec<Slot>,
    pub message: String,
}

/// All that a check may look at.
pub(super) struct Present<'a> {
    pub now: i64,
    pub history: &'a History,
    pub recorder: &'a Recorder,
    pub meanings: &'a Meanings,
    /// The silence up to now, if it is long enough for a spell.
    pub spell: Option<Spell>,
    /// The monitor's first step or tick.
    pub started: i64,
    pub has_seen_life: bool,
}

impl Present<'_> {
    fn is_out(&self) -> bool {
        self.spell.as_ref().is_some_and(|spell| self.meanings.exits.left_by(spell).is_some())
    }

    /// How long it is known to have been quiet since a moment. Time in which the feed was down is not.
    fn quiet_since(&self, start: i64) -> i64 {
        self.now - self.recorder.back_at.map_or(start, |back| back.max(start))
    }

    fn name(&self, slot: Slot) -> &str {
        &self.history.sensor(slot).name
    }

    /// At a moment of today, she was away or the feed was down.
    fn was_out_of_sight(&self, at: i64) -> bool {
        let hides = |alert: &Alert| {
            matches!(alert.kind, AlertKind::Away | AlertKind::NoData)
                && alert.since.0 <= at
                && alert.ended.is_none_or(|ended| at < ended.0)
        };
        self.history.alerts.iter().any(hides)
    }

    /// An alert for no movement was open at some time today.
    fn was_still_today(&self) -> bool {
        let is_of_today = |alert: &Alert| alert.ended.is_none_or(|ended| ended.date() == self.recorder.today.date);
        self.history.alerts.iter().any(|alert| alert.kind == AlertKind::NoMovement && is_of_today(alert))
    }

    /// Whether the sensor is named in an alert of this kind that has not ended, or that was raised today.
    fn is_reported(&self, kind: AlertKind, slot: Slot) -> bool {
        let alerts = self.history.alerts.iter().filter(|alert| alert.kind == kind);
        let mut current = alerts.filter(|alert| alert.ended.is_none() || alert.at.date() == self.recorder.today.date);
        current.any(|alert| alert.sensors.iter().any(|name| name == self.name(slot)))
    }
}

#[derive(Debug)]
pub(super) struct Limits {
    feed: feed::Feed,
    stillness: stillness::Stillness,
    trickle: trickle::Trickle,
    outings: outings::Outings,
    habits: habits::Habits,
    left_on: left_on::LongestOn,
}

impl Limits {
    pub fn learn(history: &History, days: &[PastDay], spells: &[Spell], meanings: &Meanings) -> Self {
        Self {
            feed: feed::Feed::learn(history),
            stillness: stillness::Stillness::learn(history, spells, meanings),
            trickle: trickle::Trickle::learn(days),
            outings: outings::Outings::learn(history, spells, meanings),
            habits: habits::Habits::learn(history, days, meanings),
            left_on: left_on::LongestOn::learn(history, meanings),
        }
    }

    /// An outage explains any silence, and a silence explains a missed habit.
    pub fn check(&self, present: &Present) -> Vec<Finding> {
        if let Some(since) = self.feed.down_since(present) {
            return feed::finding(present, since).into_iter().collect();
        }
        let mut findings: Vec<_> = self.left_on.check(present).collect();
        let silence = if present.is_out() {
            self.outings.check(present)
        } else {
            self.stillness.check(present).or_else(|| self.trickle.check(present))
        };
        match silence {
            Some(finding) => findings.push(finding),
            None => findings.extend(self.habits.check(present)),
        }
        findings
    }
}
