//! How well a home is recognised with no labels, and after a few answers to what the lab proposes.
//!
//! The labels of the training days are hidden. A stand-in for the user gives each stretch that it is asked about the
//! commonest of its true labels. Scores are macro-F1 on the test days.

use hearth_core::{
    activity::{Recogniser, intervals},
    first_guess, guess_from_days,
    home::{ActivityId, HOUR, LabelledSpan, Log},
    random::seeded,
};
use rand::seq::SliceRandom;
use serde::Serialize;

use crate::analysis::{GuessedLog, Run, commonest, first_test_day, only_days, reviewed_label};

const ANSWERS: [usize; 4] = [10, 20, 30, 50];

#[derive(Serialize)]
pub struct FewLabels {
    /// `None` if too few rooms are known.
    pub guess: Option<Guess>,
    pub answered: Vec<Answered>,
    pub all_labels: f64,
}

#[derive(Serialize)]
pub struct Guess {
    pub macro_f1: f64,
    /// Of the guess that learns from simulated homes, and not from the log's days.
    pub from_simulated_homes: f64,
    /// Hours a day, in review mode.
    pub hours_asleep: f64,
    pub labelled_hours_asleep: f64,
}

#[derive(Serialize)]
pub struct Answered {
    pub answers: usize,
    pub proposed: f64,
    /// The mean of several draws from the same stretches.
    pub random: f64,
}

struct Experiment<'a> {
    truth: &'a Log,
    first_test_day: usize,
    /// The training days, with no labels.
    unlabelled: Log,
}

pub fn score(truth: &Log, random_draws: u64) -> FewLabels {
    let first_test_day = first_test_day(truth);
    let mut unlabelled = only_days(truth, 0..first_test_day);
    for event in &mut unlabelled.events {
        event.activity = None;
    }
    let experiment = Experiment { truth, first_test_day, unlabelled };
    FewLabels {
        guess: experiment.guess(),
        answered: experiment.answered(random_draws),
        all_labels: experiment.score_trained_on(truth),
    }
}

impl Experiment<'_> {
    fn guess(&self) -> Option<Guess> {
        let run = self.run(guess_from_days(&self.unlabelled, self.unlabelled.all_days())?);
        let labels = self.truth.steps(self.first_test_day..self.truth.days.len()).map(|(_, label)| label);
        let guesses = run.days.iter().flatten().copied().map(reviewed_label);
        Some(Guess {
            macro_f1: self.macro_f1(&run),
            from_simulated_homes: self.macro_f1(&self.run(first_guess(&self.unlabelled)?)),
            hours_asleep: self.hours_asleep(guesses),
            labelled_hours_asleep: self.hours_asleep(labels),
        })
    }

    fn answered(&self, random_draws: u64) -> Vec<Answered> {
        let guessed = GuessedLog::new(&self.unlabelled, self.first_test_day);
        let proposed = guessed.proposals(ANSWERS[ANSWERS.len() - 1]);
        let draw = |number| {
            let mut spans = guessed.unlabelled_spans();
            spans.shuffle(&mut seeded(number, 0));
            spans
        };
        let draws: Vec<_> = (0..random_draws).map(draw).collect();
        let after = |answers| Answered {
            answers,
            proposed: self.score_after(&proposed, answers),
            random: draws.iter().map(|draw| self.score_after(draw, answers)).sum::<f64>() / draws.len() as f64,
        };
        ANSWERS.into_iter().map(after).collect()
    }

    fn score_after(&self, questions: &[LabelledSpan], answers: usize) -> f64 {
        let mut log = self.unlabelled.clone();
        log.relabel(&questions.iter().take(answers).map(|span| self.answer(span)).collect::<Vec<_>>());
        self.score_trained_on(&GuessedLog::new(&log, self.first_test_day).filled_in())
    }

    fn answer(&self, question: &LabelledSpan) -> LabelledSpan {
        let times = question.from_local_micros..=question.to_local_micros;
        let steps = self.truth.steps(0..self.first_test_day).filter(|(step, _)| times.contains(&step.local_micros));
        let activity = commonest(steps.map(|(_, label)| label)).flatten();
        LabelledSpan { activity: activity.map(|id| self.truth.activities[id.index()].clone()), ..question.clone() }
    }

    /// 0 if the answers name no activity, so that nothing can be trained.
    fn score_trained_on(&self, log: &Log) -> f64 {
        let trained = Recogniser::train(log, 0..self.first_test_day, &mut |_| {});
        trained.map_or(0.0, |recogniser| self.macro_f1(&self.run(recogniser)))
    }

    fn run(&self, recogniser: Recogniser) -> Run {
        Run::new(recogniser, self.truth, self.first_test_day, &|_, _| {})
    }

    fn macro_f1(&self, run: &Run) -> f64 {
        run.score(self.truth).map_or(0.0, |evaluation| evaluation.ours.macro_f1)
    }

    /// The mean over the test days. A sleep lasts from its first step to its last.
    fn hours_asleep(&self, labels: impl Iterator<Item = Option<ActivityId>>) -> f64 {
        let test_days = self.first_test_day..self.truth.days.len();
        let name = |id: ActivityId| self.truth.activities.get(id.index());
        let is_asleep = labels.map(|label| label.and_then(name).is_some_and(|name| name == "sleep"));
        let times = self.truth.steps(test_days.clone()).map(|(step, _)| step.micros);
        let sleeps = intervals(times.zip(is_asleep)).into_iter().filter(|run| run.label);
        let micros: i64 = sleeps.map(|run| run.end_micros - run.start_micros).sum();
        micros as f64 / HOUR as f64 / test_days.len() as f64
    }
}
