//! WSU's reference agent: a forest on single events, refitted each day on new labels, with one of two drift detectors.

use std::sync::Arc;

use hearth_core::{
    activity::event_forest::{EventForest, Recent},
    home::{Log, Step},
    protocol::{Agent, AgentError, Feedback, TrialStart, Verdict},
};

use super::{ddm::Ddm, ks::Ks};

type Trainer = Box<dyn Fn(&Log) -> Arc<EventForest>>;

pub(super) enum DriftDetector {
    /// Watches the errors.
    Ddm(Ddm),
    /// Watches the features.
    Ks(Ks),
}

pub(super) struct Reference {
    train: Trainer,
    detector: DriftDetector,
    /// `None` until the trial starts. It is shared with other trials until a label comes.
    forest: Option<Arc<EventForest>>,
    recent: Recent,
    activities: Vec<String>,
    /// Once raised, the alarm stays on.
    is_alarmed: bool,
    has_new_labels: bool,
}

impl Reference {
    pub fn new(train: Trainer, detector: DriftDetector) -> Self {
        Self {
            train,
            detector,
            forest: None,
            recent: Recent::default(),
            activities: Vec::new(),
            is_alarmed: false,
            has_new_labels: false,
        }
    }
}

impl Agent for Reference {
    fn start(&mut self, trial: &TrialStart, training: &Log) -> Result<(), AgentError> {
        let forest = (self.train)(training);
        if let DriftDetector::Ks(ks) = &mut self.detector {
            // With or without a label, since the window takes every event too.
            let mut recent = Recent::default();
            for (step, _) in training.steps(training.all_days()) {
                forest.follow(&mut recent, &step);
                ks.add_training_row(&recent.row);
            }
        }
        self.forest = Some(forest);
        self.activities.clone_from(&trial.activities);
        Ok(())
    }

    fn act(&mut self, step: &Step) -> Result<usize, AgentError> {
        let forest = self.forest.as_ref().ok_or_else(|| AgentError("the trial has not started".into()))?;
        forest.follow(&mut self.recent, step);
        if let DriftDetector::Ks(ks) = &mut self.detector {
            self.is_alarmed = self.is_alarmed || ks.update(&self.recent.row);
        }
        Ok(forest.classify(&self.recent))
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), AgentError> {
        if let DriftDetector::Ddm(ddm) = &mut self.detector {
            self.is_alarmed = self.is_alarmed || ddm.update(feedback.performance);
        }
        if let Some(label) = feedback.action
            && let Some(class) = self.activities.iter().position(|known| known == label)
            && let Some(forest) = &mut self.forest
        {
            Arc::make_mut(forest).remember(&self.recent, class);
            self.has_new_labels = true;
        }
        Ok(())
    }

    fn end_episode(&mut self) -> Result<Verdict, AgentError> {
        if self.has_new_labels
            && let Some(forest) = &mut self.forest
        {
            Arc::make_mut(forest).refit();
        }
        self.has_new_labels = false;
        Ok(Verdict::bare(f64::from(self.is_alarmed)))
    }
}
