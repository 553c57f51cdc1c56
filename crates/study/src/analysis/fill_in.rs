//! Completes a partly labelled log.
//!
//! Trained on a few labels alone, a recogniser would know only those moments. So each label is lent to the stretches
//! that are most like its own, and the rough guess stands in for the rest.

use hearth_core::{guess_from_days, home::Log};

use super::{
    split::only_days,
    stretches::{self, Label, Stretch},
};

/// Any lower, and one unusual answer overrules the guess in many good stretches. Chosen on the real homes of the manual.
const LEAST_LIKENESS_TO_BORROW: f32 = 0.8;

/// A log's first days, cut into stretches with the help of the rough guess.
pub struct GuessedLog {
    pub(super) log: Log,
    pub(super) stretches: Vec<Stretch>,
}

impl GuessedLog {
    /// Nothing after the first `days` is looked at.
    pub fn new(log: &Log, days: usize) -> Self {
        let mut log = only_days(log, 0..days);
        let guess = guess_from_days(&log, log.all_days());
        for activity in guess.iter().flat_map(|guess| guess.activities()) {
            log.activity_id(activity);
        }
        let guess = guess.filter(|guess| guess.activities().iter().all(|name| log.activities.contains(name)));
        Self { stretches: stretches::cut(&log, guess.as_ref()), log }
    }

    /// Whether enough of the home's rooms are known.
    pub fn has_guess(&self) -> bool {
        self.stretches.iter().any(|stretch| stretch.guess.is_some())
    }

    /// The log, with a borrowed label or the guess wherever nobody gave one.
    pub fn filled_in(self) -> Log {
        let Self { mut log, stretches } = self;
        let labelled = stretches::labelled(&stretches);
        let mut steps = log.events.split_inclusive_mut(|event| !event.step_goes_on);
        for stretch in &stretches {
            let label = stretch.label.or_else(|| borrowed_label(stretch, &labelled)).or(stretch.guess);
            for event in steps.by_ref().take(stretch.step_count).flatten() {
                event.activity = label.flatten();
                event.label_is_unknown = label.is_none();
            }
        }
        log
    }
}

/// That of the labelled stretch which is most like it, if that is alike enough.
fn borrowed_label(stretch: &Stretch, labelled: &[&Stretch]) -> Option<Label> {
    let likenesses = labelled.iter().map(|other| (stretch.likeness(other), other.label));
    let (likeness, label) = likenesses.max_by(|a, b| a.0.total_cmp(&b.0))?;
    label.filter(|_| likeness >= LEAST_LIKENESS_TO_BORROW)
}
