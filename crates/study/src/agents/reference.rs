//! WSU's reference agent: a window forest, refitted each day on new labels, with one of two drift detectors.

use hearth_core::{
    activity::window_forest::{Window, WindowForest},
    home::{Log, Step},
    protocol::{Agent, AgentError, Feedback, TrialStart, Verdict},
};

use super::{ddm::Ddm, ks::Ks, misses::Misses};

type Trainer = Box<dyn Fn(&Log) -> WindowForest>;

pub(super) enum DriftDetector {
    /// Watches the errors, through the whole trial.
    Ddm(Ddm),
    /// Watches the features, afresh in each episode.
    Ks(Ks),
}

pub(super) struct Reference {
    train: Trainer,
    detector: DriftDetector,
    /// `None` until the trial starts.
    forest: Option<WindowForest>,
    window: Window,
    activities: Vec<String>,
    misses: Misses,
    /// The highest that the detector has given in this episode.
    novelty_probability: f64,
    has_new_labels: bool,
}

impl Reference {
    pub fn new(train: Trainer, detector: DriftDetector) -> Self {
        Self {
            train,
            detector,
            forest: None,
            window: Window::default(),
            activities: Vec::new(),
            misses: Misses::default(),
            novelty_probability: 0.0,
            has_new_labels: false,
        }
    }
}

impl Agent for Reference {
    fn start(&mut self, trial: &TrialStart, training: &Log) -> Result<(), AgentError> {
        self.forest = Some((self.train)(training));
        self.activities.clone_from(&trial.activities);
        Ok(())
    }

    fn act(&mut self, step: &Step) -> Result<usize, AgentError> {
        let forest = self.forest.as_ref().ok_or_else(|| AgentError("the trial has not started".into()))?;
        forest.follow(&mut self.window, step);
        if let DriftDetector::Ks(ks) = &mut self.detector {
            self.novelty_probability = ks.update(&self.window.row).max(self.novelty_probability);
        }
        Ok(forest.classify(&self.window))
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), AgentError> {
        if let DriftDetector::Ddm(ddm) = &mut self.detector
            && let Some(missed) = self.misses.update(feedback.performance)
        {
            self.novelty_probability = ddm.update(missed).max(self.novelty_probability);
        }
        if let Some(label) = feedback.action
            && let Some(class) = self.activities.iter().position(|known| known == label)
            && let Some(forest) = &mut self.forest
        {
            forest.remember(&self.window, class);
            self.has_new_labels = true;
        }
        Ok(())
    }

    fn end_episode(&mut self) -> Result<Verdict, AgentError> {
        if self.has_new_labels
            && let Some(forest) = &mut self.forest
        {
            forest.refit();
        }
        if let DriftDetector::Ks(ks) = &mut self.detector {
            *ks = Ks::default();
        }
        self.misses = Misses::default();
        self.has_new_labels = false;
        Ok(Verdict::bare(std::mem::take(&mut self.novelty_probability)))
    }
}
