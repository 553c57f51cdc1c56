//! Chooses the model that answers a log.

use hearth_core::{activity::Evaluation, agent::Model, guess_from_days, home::Log};

use super::{
    dataset::Dataset,
    fill_in::GuessedLog,
    run::{Progress, Run, Stage},
    split::LabelledDays,
};

/// With fewer labelled days, none can be spared for a score.
pub const FEWEST_DAYS_TO_SCORE: usize = 3;

/// What there is to predict with, beyond the log itself.
pub struct Candidates<'a> {
    /// A model file that the user gave for this log.
    pub given_model: Option<&'a Model>,
    pub has_own_labels: bool,
    /// What an earlier call trained on this very dataset. It saves training again.
    pub kept: Option<Trained>,
    /// The models of other logs, by name. Each is opened only if its turn comes.
    pub other_models: &'a mut dyn Iterator<Item = (String, Model)>,
}

/// The models that were trained on a dataset.
#[derive(Clone)]
pub struct Trained {
    pub model: Model,
    /// Trained without the days that are scored, where `model` has seen them.
    pub scoring_model: Option<Model>,
    /// The rough guess stood in where no label could be borrowed.
    pub is_partly_guessed: bool,
}

/// Where predictions come from, in order of preference.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// `mismatch` says why it seems to belong to another home.
    GivenModel {
        mismatch: Option<String>,
    },
    OwnLabels {
        is_partly_guessed: bool,
        score: OwnScore,
    },
    EarlierDays {
        training_days: usize,
        test_days: usize,
    },
    OtherModel {
        name: String,
    },
    Rooms,
    Nothing,
}

/// Whether a user's own labels were enough for a score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OwnScore {
    FromDaysSetAside,
    NeedsTwoActivities,
    NeedsMoreDays { labelled_days: usize },
}

pub struct Predictions {
    pub source: Source,
    pub shown: Option<Run>,
    /// Where the shown answers have seen every label, the score comes from this run on days set aside.
    pub set_aside: Option<Run>,
    pub evaluation: Option<Evaluation>,
    /// Worth keeping, for the next time that this dataset is opened.
    pub trained: Option<Trained>,
}

impl Predictions {
    pub fn none() -> Self {
        Self { source: Source::Nothing, shown: None, set_aside: None, evaluation: None, trained: None }
    }

    /// From the first [`Source`] that has any.
    pub fn choose(dataset: &Dataset, candidates: Candidates, progress: Progress) -> Self {
        let predictor = Predictor { log: &dataset.log, progress };
        if let Some(model) = candidates.given_model
            && let Some(predictions) = predictor.by_given_model(model)
        {
            return predictions;
        }
        if candidates.has_own_labels
            && let Some(predictions) = predictor.by_own_labels(candidates.kept.as_ref())
        {
            return predictions;
        }
        predictor
            .by_earlier_days(dataset.first_test_day(), candidates.kept)
            .or_else(|| predictor.by_other_model(candidates.other_models))
            .or_else(|| predictor.by_rooms())
            .unwrap_or_else(Self::none)
    }
}

struct Predictor<'a> {
    log: &'a Log,
    progress: Progress<'a>,
}

impl Predictor<'_> {
    fn by_given_model(&self, model: &Model) -> Option<Predictions> {
        let run = self.run(model, 0)?;
        Some(self.scored(Source::GivenModel { mismatch: model.mismatch(self.log) }, Some(run)))
    }

    fn by_own_labels(&self, kept: Option<&Trained>) -> Option<Predictions> {
        let log = self.log;
        let labelled = LabelledDays::of(log);
        let labelled_days = labelled.all();
        let has_days_to_spare = labelled_days.len() >= FEWEST_DAYS_TO_SCORE;
        let first_aside =
            has_days_to_spare.then(|| labelled.test()[0]).filter(|first| has_two_activities_from(log, *first));
        let trained = kept.cloned().or_else(|| self.train_on_own_labels(labelled_days, first_aside))?;

        let set_aside = trained.scoring_model.as_ref().zip(first_aside).and_then(|(model, day)| self.run(model, day));
        let score = match set_aside {
            Some(_) => OwnScore::FromDaysSetAside,
            None if has_days_to_spare => OwnScore::NeedsTwoActivities,
            None => OwnScore::NeedsMoreDays { labelled_days: labelled_days.len() },
        };
        Some(Predictions {
            source: Source::OwnLabels { is_partly_guessed: trained.is_partly_guessed, score },
            evaluation: set_aside.as_ref().and_then(|run| run.score(log)),
            shown: self.run(&trained.model, 0),
            set_aside,
            trained: Some(trained),
        })
    }

    /// Every label trains the model that is shown, so a second one, which stops at `first_aside`, gives the score.
    fn train_on_own_labels(&self, labelled_days: &[usize], first_aside: Option<usize>) -> Option<Trained> {
        let log = self.log;
        let is_sparse = labelled_days.iter().all(|day| is_partly_labelled(log, *day));
        let mut is_partly_guessed = false;
        let mut train_on = |days| {
            if !is_sparse {
                return self.train(log, days);
            }
            let guessed = GuessedLog::new(log, days);
            is_partly_guessed |= guessed.has_guess();
            self.train(&guessed.filled_in(), days)
        };
        let model = train_on(log.days.len())?;
        let scoring_model = first_aside.and_then(train_on);
        Some(Trained { model, scoring_model, is_partly_guessed })
    }

    fn by_earlier_days(&self, training_days: usize, kept: Option<Trained>) -> Option<Predictions> {
        let trained = match kept {
            Some(kept) => kept,
            None => {
                Trained { model: self.train(self.log, training_days)?, scoring_model: None, is_partly_guessed: false }
            }
        };
        let test_days = self.log.days.len() - training_days;
        let shown = if test_days > 0 { self.run(&trained.model, training_days) } else { None };
        let source = Source::EarlierDays { training_days, test_days };
        Some(Predictions { trained: Some(trained), ..self.scored(source, shown) })
    }

    fn by_other_model(&self, models: &mut dyn Iterator<Item = (String, Model)>) -> Option<Predictions> {
        for (name, model) in models {
            if model.mismatch(self.log).is_none()
                && let Some(run) = self.run(&model, 0)
            {
                return Some(self.scored(Source::OtherModel { name }, Some(run)));
            }
        }
        None
    }

    fn by_rooms(&self) -> Option<Predictions> {
        (self.progress)(Stage::Guessing, 0.0);
        let run = Run::new(guess_from_days(self.log, self.log.all_days())?, self.log, 0, self.progress);
        Some(self.scored(Source::Rooms, Some(run)))
    }

    /// `None` if the first `days` have no labels.
    fn train(&self, log: &Log, days: usize) -> Option<Model> {
        let model = Model::train(log, 0..days, &mut |share| (self.progress)(Stage::Training, share));
        model.ok().filter(|model| model.recogniser.is_some())
    }

    fn run(&self, model: &Model, first_day: usize) -> Option<Run> {
        Some(Run::new(model.recogniser.clone()?, self.log, first_day, self.progress))
    }

    fn scored(&self, source: Source, shown: Option<Run>) -> Predictions {
        let evaluation = shown.as_ref().and_then(|run| run.score(self.log));
        Predictions { source, shown, set_aside: None, evaluation, trained: None }
    }
}

fn is_partly_labelled(log: &Log, day: usize) -> bool {
    log.labels_known(day..day + 1).any(|is_known| !is_known)
}

/// With one activity nothing can be confused, so a score would say nothing.
fn has_two_activities_from(log: &Log, first_day: usize) -> bool {
    let mut labels = log.events_of(first_day..log.days.len()).iter().filter_map(|event| event.activity);
    labels.next().is_some_and(|first| labels.any(|label| label != first))
}
