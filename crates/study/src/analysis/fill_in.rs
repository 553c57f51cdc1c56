//! Completes a partly labelled log with the rough guess.
//!
//! Trained on a few labels alone, a recogniser would know only those activities. So the guess stands in for the
//! activities that have no label yet.

use hearth_core::{
    activity::{Prediction, Recogniser, Replay},
    home::{ActivityId, Event, Log},
};

use super::split::only_days;

/// A guessed activity is dropped once more than one in this many of its steps is labelled as something else.
/// Set by hand.
const OVERRULED_ONE_IN: u32 = 3;

/// `None` is "other".
type Label = Option<ActivityId>;

/// A log, and the guess's answer to each of its steps.
pub struct GuessedLog<'a> {
    log: &'a Log,
    activities: Vec<String>,
    guesses: Vec<Label>,
}

impl<'a> GuessedLog<'a> {
    pub fn new(log: &'a Log, guess: &Recogniser) -> Self {
        let replay = Replay::new(guess, log, 0);
        let label = |answer: Prediction| (!answer.reviewed_is_other).then(|| ActivityId::new(answer.reviewed.into()));
        Self { log, activities: replay.activities().to_vec(), guesses: replay.flatten().map(label).collect() }
    }

    /// The log's first `days`, with the guess wherever nobody gave a label and the labels do not speak against it.
    pub fn filled_in(&self, days: usize) -> Log {
        let mut filled = Log { activities: self.activities.clone(), ..only_days(self.log, 0..days) };
        let steps = filled.events.split_inclusive_mut(|event| !event.step_goes_on);
        let mut steps: Vec<_> = steps.zip(self.guesses.iter().copied()).collect();
        let tallies = self.tally(&steps);
        for (events, guess) in &mut steps {
            if events[0].label_is_unknown && tallies[place(*guess)].trusts_the_guess() {
                for event in events.iter_mut() {
                    event.activity = *guess;
                    event.label_is_unknown = false;
                }
            }
        }
        filled
    }

    fn tally(&self, steps: &[(&mut [Event], Label)]) -> [Tally; ActivityId::LIMIT + 1] {
        let mut tallies = [Tally::default(); _];
        let date = |events: &[Event]| self.log.clock.date(events[0].micros);
        for day in steps.chunk_by(|a, b| date(a.0) == date(b.0)) {
            // The labels can speak only for their own days.
            if day.iter().all(|(events, _)| events[0].label_is_unknown) {
                continue;
            }
            for (events, guess) in day {
                tallies[place(*guess)].guessed += 1;
                if !events[0].label_is_unknown {
                    tallies[place(events[0].activity)].labelled += 1;
                    tallies[place(*guess)].overruled += u32::from(events[0].activity != *guess);
                }
            }
        }
        tallies
    }
}

/// Steps of one activity, on the days that have labels.
#[derive(Clone, Copy, Default)]
struct Tally {
    labelled: u32,
    guessed: u32,
    /// Guessed, but labelled as something else.
    overruled: u32,
}

impl Tally {
    fn trusts_the_guess(self) -> bool {
        self.labelled == 0 && OVERRULED_ONE_IN * self.overruled <= self.guessed
    }
}

/// "Other" is counted after the activities.
fn place(label: Label) -> usize {
    label.map_or(ActivityId::LIMIT, ActivityId::index)
}
