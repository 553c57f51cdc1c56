//! Has `hearth_study` predict a log, and puts its progress and its choice of model into words.

use hearth_core::home::Log;
use hearth_project::{Basis, archive::Models};
use hearth_study::analysis::{Candidates, FEWEST_DAYS_TO_SCORE, OwnScore, Predictions, Source, Stage, Trained};
use web_sys::Blob;

use super::{files, outcome::Outbox};
use crate::{
    messages::{Attached, Offer, Reply},
    wording::counted,
};

/// Also gives the files of any models that had to be trained.
pub fn predict(
    loaded: &files::Loaded,
    basis: &Basis,
    offer: Offer,
    blobs: &[Blob],
    send: Outbox,
) -> (Predictions, Option<Models<Vec<u8>>>) {
    // A kept model that cannot be opened is passed over, since training gives it again.
    let open = |index: Attached| files::read_model(&blobs[index]);
    let kept = offer.kept.and_then(|models| models.try_map(open).ok()).map(|models| Trained {
        model: models.shown,
        scoring_model: models.scoring,
        is_partly_guessed: models.is_partly_guessed,
    });
    let had_kept = kept.is_some();
    let candidates = Candidates {
        given_model: loaded.model.as_ref(),
        has_own_labels: !basis.labels.is_empty(),
        kept,
        other_models: &mut offer.of_other_logs.into_iter().filter_map(|(name, index)| Some((name, open(index).ok()?))),
    };
    let mut predictions =
        Predictions::choose(&loaded.dataset, candidates, &|stage, share| send(progress(stage, share)));
    let new_models = predictions.trained.take().filter(|_| !had_kept).map(|trained| Models {
        shown: trained.model.to_bytes(),
        scoring: trained.scoring_model.map(|model| model.to_bytes()),
        is_partly_guessed: trained.is_partly_guessed,
    });
    (predictions, new_models)
}

/// Each stage fills its own part of one progress bar.
fn progress(stage: Stage, share: f32) -> Reply {
    let (name, start, length) = match stage {
        Stage::Guessing => ("Guessing from rooms", 0.3, 0.0),
        Stage::Training => ("Training", 0.2, 0.4),
        Stage::Predicting => ("Predicting", 0.6, 0.4),
    };
    Reply::Progress(name.into(), start + length * share)
}

/// Where the predictions come from, or what to add to get some.
pub fn note(source: &Source, log: &Log) -> String {
    match source {
        Source::GivenModel { mismatch } => given_model_note(mismatch.as_deref()),
        Source::OwnLabels { is_partly_guessed, score } => {
            let guessed = " Stretches that are like none of them are still a rough guess.";
            let guessed = if *is_partly_guessed { guessed } else { "" };
            format!("Trained on all labels, yours included.{guessed} {}", score_note(*score))
        }
        Source::EarlierDays { training_days, test_days: 0 } => {
            format!("Trained on all {}. Add a test file to see predictions.", counted(*training_days, "day"))
        }
        Source::EarlierDays { training_days, test_days } => format!(
            "Trained on {}, and tested on the {test_days} after. Each answer uses earlier events only.",
            counted(*training_days, "day")
        ),
        Source::OtherModel { name } => format!("Predicted by the model of \"{name}\", which fits these sensors."),
        Source::Rooms => ROUGH_GUESS.into(),
        Source::Nothing if log.has_only_measurements() => ONLY_MEASUREMENTS.into(),
        Source::Nothing => NO_MODEL.into(),
    }
}

const ROUGH_GUESS: &str = "A rough guess from room names, with no labels. Label a few stretches to do better.";
const ONLY_MEASUREMENTS: &str =
    "There is nothing to predict from. Open a log that has on/off sensors, such as motion sensors and doors.";
const NO_MODEL: &str = "No model fits these sensors. To get predictions, add a labelled training log or a model file, \
    label a stretch of the day, or draw rooms on the Plan screen.";

fn given_model_note(mismatch: Option<&str>) -> String {
    let note = "Predicted by the model file that you gave. If it was trained on these days, the scores flatter it.";
    match mismatch {
        Some(reason) => format!("{note} It seems to belong to another home: {reason}."),
        None => note.into(),
    }
}

fn score_note(score: OwnScore) -> String {
    match score {
        OwnScore::FromDaysSetAside => {
            "Scores come from a second model that did not see the last third of the labelled days. They cover only \
             what is labelled there, so a few clear stretches, or suggestions taken as they stand, flatter it."
                .into()
        }
        OwnScore::NeedsTwoActivities => {
            "For a score, label two activities or more on the latest of your labelled days.".into()
        }
        OwnScore::NeedsMoreDays { labelled_days } => {
            format!("Label {FEWEST_DAYS_TO_SCORE} days or more to get a score; so far: {labelled_days}.")
        }
    }
}
