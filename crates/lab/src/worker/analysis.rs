//! Chooses where a log's predictions come from, and makes them.

use hearth_core::{
    activity::{self, Evaluation, Prediction, Recogniser, Replay, Tracker},
    agent::Model,
    first_guess,
    home::Log,
};
use web_sys::File;

use super::{Send, files};
use crate::messages::Reply;

/// With fewer labelled days, none can be spared for a score.
const FEWEST_DAYS_TO_SCORE: usize = 3;

/// A recogniser's answers from one day on.
pub struct Run {
    pub recogniser: Recogniser,
    pub first_day: usize,
    pub activities: Vec<String>,
    pub days: Vec<Vec<Prediction>>,
    /// At the start of each day, so that any step can be explained quickly.
    pub trackers: Vec<Tracker>,
}

impl Run {
    fn new(recogniser: Recogniser, log: &Log, first_day: usize, send: Send) -> Self {
        let mut replay = Replay::new(&recogniser, log, first_day);
        let (activities, mut days, mut trackers) = (replay.activities().to_vec(), Vec::new(), Vec::new());
        for day in first_day..log.days.len() {
            if (day - first_day).is_multiple_of(8) {
                send(Reply::Progress(
                    "Predicting".into(),
                    0.6 + 0.4 * (day - first_day) as f32 / (log.days.len() - first_day) as f32,
                ));
            }
            trackers.push(replay.tracker().clone());
            days.extend(replay.next());
        }
        Self { recogniser, first_day, activities, days, trackers }
    }

    pub fn day(&self, day: usize) -> Option<&[Prediction]> {
        self.days.get(day.checked_sub(self.first_day)?).map(Vec::as_slice)
    }

    fn score(&self, log: &Log) -> Option<Evaluation> {
        activity::score(log, self.first_day, self.activities.clone(), self.days.iter())
    }
}

#[derive(Default)]
pub struct Predictions {
    pub note: String,
    pub shown: Option<Run>,
    /// Where the shown answers have seen every label, the score comes from this run on days set aside.
    pub set_aside: Option<Run>,
    pub evaluation: Option<Evaluation>,
    /// Trained here, and so worth keeping.
    pub model: Option<Model>,
}

/// The day on which testing starts when the recogniser is trained on this log.
pub fn split(loaded: &files::Loaded) -> usize {
    loaded.first_test_day.unwrap_or(activity::training_days(&loaded.log))
}

pub fn predict(loaded: &files::Loaded, has_own_labels: bool, kept_models: &[File], send: Send) -> Predictions {
    let (log, split) = (&loaded.log, split(loaded));
    let train = |days| {
        Model::train(log, days, &mut |share| send(Reply::Progress("Training".into(), 0.2 + 0.4 * share)))
            .ok()
            .filter(|model| model.recogniser.is_some())
    };
    let run = |model: &Model, first_day| {
        model.recogniser.clone().map(|recogniser| Run::new(recogniser, log, first_day, send))
    };
    let scored = |note: String, shown: Option<Run>, model| Predictions {
        note,
        evaluation: shown.as_ref().and_then(|run| run.score(log)),
        shown,
        set_aside: None,
        model,
    };

    if let Some(model) = loaded.model.as_ref().filter(|model| model.recogniser.is_some()) {
        let warning = model
            .mismatch(log)
            .map_or(String::new(), |reason| format!(" It seems to belong to another home: {reason}."));
        return scored(
            format!(
                "Predicted by the model file that you gave. If it was trained on these days, the scores flatter it.{warning}"
            ),
            run(model, 0),
            None,
        );
    }
    if let Some(model) = has_own_labels.then(|| train(log.all_days())).flatten() {
        let labelled: Vec<_> = log.all_days().filter(|day| log.has_labels(*day..day + 1)).collect();
        let first_aside = (labelled.len() >= FEWEST_DAYS_TO_SCORE).then(|| labelled[labelled.len() * 2 / 3]);
        let set_aside = first_aside.and_then(|day| run(&train(0..day)?, day));
        let note = match set_aside {
            Some(_) => "Trained on all labels, yours included. Scores come from a second model that did not see the last third of the labelled days.".into(),
            None => format!("Trained on your labels. Label {FEWEST_DAYS_TO_SCORE} days or more to get a score; so far: {}.", labelled.len()),
        };
        return Predictions {
            note,
            evaluation: set_aside.as_ref().and_then(|run| run.score(log)),
            shown: run(&model, 0),
            set_aside,
            model: Some(model),
        };
    }
    if let Some(model) = train(0..split) {
        let note = match log.days.len() - split {
            0 => format!("Trained on all {split} days. Add a test file to see predictions."),
            later => format!(
                "Trained on the first {split} day(s). The other {later} are predicted from earlier events only."
            ),
        };
        return scored(note, run(&model, split).filter(|run| !run.days.is_empty()), Some(model));
    }
    let kept = kept_models.iter().filter_map(|file| Some((file.name(), files::read_model(file).ok()?)));
    if let Some((name, model)) =
        kept.into_iter().find(|(_, model)| model.recogniser.is_some() && model.mismatch(log).is_none())
    {
        return scored(
            format!("Predicted by the model of \"{name}\", which fits these sensors."),
            run(&model, 0),
            None,
        );
    }
    send(Reply::Progress("Guessing from rooms".into(), 0.3));
    match first_guess(log) {
        Some(guess) => {
            let note = "A rough guess from room names, by a model trained on simulated homes only. Label a few stretches to do better.";
            scored(note.into(), Some(Run::new(guess, log, 0, send)), None)
        }
        None => scored("No model fits these sensors. To get predictions, add a labelled training log or a model file, label a stretch of the day, or draw rooms on the Plan screen.".into(), None, None),
    }
}
