//! Chooses where a log's predictions come from, and makes them.

use hearth_core::{
    activity::{self, Evaluation, Prediction, Recogniser, Replay, Tracker},
    agent::Model,
    first_guess,
    home::{Log, SensorKind},
};
use hearth_study::analysis::fill_in_with_guess;
use web_sys::File;

use super::{Send, files};
use crate::{messages::Reply, wording::counted};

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

impl Predictions {
    fn of(note: impl Into<String>, shown: Option<Run>, log: &Log) -> Self {
        Self { note: note.into(), evaluation: shown.as_ref().and_then(|run| run.score(log)), shown, ..Self::default() }
    }
}

/// `None` if those days have no labels.
fn train(log: &Log, days: usize, send: Send) -> Option<Model> {
    let model = Model::train(log, 0..days, &mut |share| send(Reply::Progress("Training".into(), 0.2 + 0.4 * share)));
    model.ok().filter(|model| model.recogniser.is_some())
}

fn run(model: &Model, log: &Log, first_day: usize, send: Send) -> Option<Run> {
    Some(Run::new(model.recogniser.clone()?, log, first_day, send))
}

/// From the first source that has any.
pub fn predict(loaded: &files::Loaded, has_own_labels: bool, kept_models: &[File], send: Send) -> Predictions {
    let log = &loaded.log;
    let nothing = || match log.sensors.iter().all(|sensor| sensor.kind == SensorKind::Numeric) {
        true => {
            "There is nothing to predict from. Open a log that has on/off sensors, such as motion sensors and doors."
        }
        false => {
            "No model fits these sensors. To get predictions, add a labelled training log or a model file, label a stretch of the day, or draw rooms on the Plan screen."
        }
    };
    (loaded.model.as_ref().and_then(|model| from_given_model(model, log, send)))
        .or_else(|| has_own_labels.then(|| from_own_labels(log, send))?)
        .or_else(|| from_earlier_days(log, split(loaded), send))
        .or_else(|| from_kept_model(kept_models, log, send))
        .or_else(|| from_rooms(log, send))
        .unwrap_or_else(|| Predictions::of(nothing(), None, log))
}

fn from_given_model(model: &Model, log: &Log, send: Send) -> Option<Predictions> {
    let warning =
        model.mismatch(log).map_or(String::new(), |reason| format!(" It seems to belong to another home: {reason}."));
    let note = "Predicted by the model file that you gave. If it was trained on these days, the scores flatter it.";
    Some(Predictions::of(format!("{note}{warning}"), Some(run(model, log, 0, send)?), log))
}

fn from_own_labels(log: &Log, send: Send) -> Option<Predictions> {
    let labelled: Vec<_> = log.all_days().filter(|day| log.has_labels(*day..day + 1)).collect();
    let has_only_own_labels = labelled.iter().all(|day| log.labels_known(*day..day + 1).any(|is_known| !is_known));
    let guess = has_only_own_labels.then(|| first_guess(log)).flatten();
    let train_on = |days| match &guess {
        Some(guess) => train(&fill_in_with_guess(log, days, guess), days, send),
        None => train(log, days, send),
    };
    let model = train_on(log.days.len())?;
    // Nothing can be confused among days with one activity.
    let has_choice = |day: &usize| {
        let mut labels = log.events_of(*day..log.days.len()).iter().filter_map(|event| event.activity);
        labels.next().is_some_and(|first| labels.any(|label| label != first))
    };
    let first_aside = (labelled.len() >= FEWEST_DAYS_TO_SCORE).then(|| labelled[labelled.len() * 2 / 3]);
    let set_aside = first_aside.filter(has_choice).and_then(|day| run(&train_on(day)?, log, day, send));
    let score = match (&set_aside, first_aside) {
        (Some(_), _) => "Scores come from a second model that did not see the last third of the labelled days.".into(),
        (None, Some(_)) => "For a score, label two activities or more on the latest of your labelled days.".into(),
        (None, None) => {
            format!("Label {FEWEST_DAYS_TO_SCORE} days or more to get a score; so far: {}.", labelled.len())
        }
    };
    let guessed =
        if guess.is_some() { " Activities that you have not labelled yet are still a rough guess." } else { "" };
    Some(Predictions {
        note: format!("Trained on all labels, yours included.{guessed} {score}"),
        evaluation: set_aside.as_ref().and_then(|run| run.score(log)),
        shown: run(&model, log, 0, send),
        set_aside,
        model: Some(model),
    })
}

fn from_earlier_days(log: &Log, split: usize, send: Send) -> Option<Predictions> {
    let model = train(log, split, send)?;
    let note = match (counted(split, "day"), log.days.len() - split) {
        (days, 0) => format!("Trained on all {days}. Add a test file to see predictions."),
        (days, later) => {
            format!("Trained on {days}, and tested on the {later} after. Each answer uses earlier events only.")
        }
    };
    let shown = run(&model, log, split, send).filter(|run| !run.days.is_empty());
    Some(Predictions { model: Some(model), ..Predictions::of(note, shown, log) })
}

fn from_kept_model(kept_models: &[File], log: &Log, send: Send) -> Option<Predictions> {
    kept_models.iter().find_map(|file| {
        let model = files::read_model(file).ok().filter(|model| model.mismatch(log).is_none())?;
        let note = format!("Predicted by the model of \"{}\", which fits these sensors.", file.name());
        Some(Predictions::of(note, Some(run(&model, log, 0, send)?), log))
    })
}

fn from_rooms(log: &Log, send: Send) -> Option<Predictions> {
    send(Reply::Progress("Guessing from rooms".into(), 0.3));
    let note = "A rough guess from room names, by a model trained on simulated homes only. Label a few stretches to do better.";
    Some(Predictions::of(note, Some(Run::new(first_guess(log)?, log, 0, send)), log))
}
