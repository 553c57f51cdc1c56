//! Every method's answer to every labelled test event of one home.

use std::ops::Range;

use hearth_core::{
    activity::{Baseline, Recogniser, Replay, TrainError, TrainedBaselines},
    home::{HOUR, Log, SECOND, SensorId},
};

use super::folds::{CompareError, Fold, Protocol};
use crate::analysis::Run;

/// Drawing again from fewer days gives intervals that are far too narrow. Set by hand.
pub const FEWEST_DAYS_TO_TRUST: usize = 5;
const OWN_NAME: &str = "hearth";
/// An answer holds until the next event, but no longer than this, so that a gap in a recording weighs little.
const LONGEST_HOLD: i64 = 12 * HOUR;

pub struct TestEvent {
    /// Its place among all the log's steps.
    pub step: usize,
    pub day: usize,
    pub micros: i64,
    pub sensor: Option<SensorId>,
    /// A place in [`Sheet::activities`], as every answer is.
    pub truth: usize,
    pub seconds_held: u32,
    /// Hearth's, for each of the sheet's activities.
    pub probabilities: Vec<f32>,
}

pub struct Method {
    pub name: String,
    /// To each test event. `None` where it names no activity, which counts as wrong.
    pub answers: Vec<Option<usize>>,
}

pub struct Sheet {
    /// The log's, then any that only other homes have.
    pub activities: Vec<String>,
    pub events: Vec<TestEvent>,
    /// Hearth comes first.
    pub methods: Vec<Method>,
}

impl Sheet {
    /// Lets Hearth and the baselines answer a log. `progress` is told how many folds are done, and of how many.
    pub fn answer(
        log: &Log,
        other_homes: &[&Log],
        protocol: Protocol,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Self, CompareError> {
        let names = [OWN_NAME].into_iter().chain(Baseline::ALL.map(Baseline::name));
        let methods = names.map(|name| Method { name: name.into(), answers: Vec::new() }).collect();
        let mut sheet = Self { activities: Vec::new(), events: Vec::new(), methods };
        let division = protocol.divide(log, other_homes)?;
        for (done, fold) in division.folds.enumerate() {
            progress(done, division.fold_count);
            sheet.activities.clone_from(&fold.training.activities);
            let first_new = sheet.events.len();
            sheet.add_events(log, fold.test_days.clone());
            sheet.add_own_answers(&division.seen, &fold, first_new)?;
            sheet.add_baselines(&division.seen, &fold);
        }
        let first = sheet.events.first().ok_or(TrainError::NoTestLabels)?.truth;
        if sheet.events.iter().all(|event| event.truth == first) {
            return Err(CompareError::OneActivity(sheet.activities[first].clone()));
        }
        Ok(sheet)
    }

    /// With Hearth's answers alone, as they were already given, and no probabilities. With no run, it has no events.
    pub fn of_run(log: &Log, run: Option<&Run>) -> Self {
        let activities = run.map_or(&log.activities, |run| &run.activities).clone();
        let mut sheet = Self { activities, events: Vec::new(), methods: Vec::new() };
        let test_days = run.map_or(log.days.len(), |run| run.first_day)..log.days.len();
        sheet.add_events(log, test_days.clone());
        let answered = log.steps(test_days).zip(run.iter().flat_map(|run| run.days.iter().flatten()));
        let answers = answered.filter(|((_, truth), _)| truth.is_some()).map(|(_, own)| Some(own.activity.into()));
        sheet.methods.push(Method { name: OWN_NAME.into(), answers: answers.collect() });
        sheet
    }

    pub fn test_days(&self) -> usize {
        self.events.chunk_by(|a, b| a.day == b.day).count()
    }

    fn add_events(&mut self, log: &Log, test_days: Range<usize>) {
        let earlier_steps = log.steps(0..test_days.start).count();
        let steps = test_days.clone().flat_map(|day| log.steps(day..day + 1).map(move |step| (day, step)));
        let mut next_times = log.steps(test_days.start..log.days.len()).skip(1).map(|(next, _)| next.micros);
        for (place, (day, (step, truth))) in (earlier_steps..).zip(steps) {
            let until = next_times.next().unwrap_or(step.micros).clamp(step.micros, step.micros + LONGEST_HOLD);
            let Some(truth) = truth else { continue };
            self.events.push(TestEvent {
                step: place,
                day,
                micros: step.micros,
                sensor: step.lead().map(|reading| reading.sensor),
                truth: truth.index(),
                // Both ends are rounded, so that many short holds still add up.
                seconds_held: (until / SECOND - step.micros / SECOND) as u32,
                probabilities: vec![0.0; self.activities.len()],
            });
        }
    }

    fn add_own_answers(&mut self, seen: &Log, fold: &Fold, first_new: usize) -> Result<(), TrainError> {
        let recogniser = Recogniser::train(&fold.training, fold.training.all_days(), &mut |_| {})?;
        let place_of = |name| self.activities.iter().position(|known| known == name);
        let places: Vec<_> = recogniser.activities().iter().filter_map(place_of).collect();
        let mut tracker = Replay::new(&recogniser, seen, fold.test_days.start).tracker().clone();
        let mut new_events = self.events[first_new..].iter_mut();
        for (step, truth) in seen.steps(fold.test_days.clone()) {
            let answer = recogniser.answer(&mut tracker, &step);
            let Some(event) = truth.and_then(|_| new_events.next()) else { continue };
            self.methods[0].answers.push(Some(places[answer.activity]));
            for (place, probability) in places.iter().zip(tracker.probabilities()) {
                event.probabilities[*place] = *probability;
            }
        }
        Ok(())
    }

    fn add_baselines(&mut self, seen: &Log, fold: &Fold) {
        let trained = TrainedBaselines::new(&fold.training, fold.training.all_days(), self.activities.len());
        for (baseline, method) in Baseline::ALL.into_iter().zip(&mut self.methods[1..]) {
            let answers = trained.answers(baseline, seen, fold.test_days.clone());
            method.answers.extend(answers.into_iter().map(Some));
        }
    }
}
