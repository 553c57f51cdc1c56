//! WSU's reference agent: a window forest, refitted each day on new labels, with one of two drift detectors.

use std::{collections::VecDeque, sync::Arc};

use super::Roster;
use hearth_core::{
    activity::window_forest::{Window, WindowForest},
    home::{Log, Step},
    protocol::{Agent, AgentError, Feedback, TrialStart, Verdict},
};

/// Gama's drift detection method, on the stream of errors.
#[derive(Default)]
struct Ddm {
    events: f64,
    errors: f64,
    /// The error rate and its deviation where their sum was lowest.
    best: Option<(f64, f64)>,
}

impl Ddm {
    const FEWEST_EVENTS: f64 = 10_000.0;
    const WARNING: f64 = 4.0;
    const DRIFT: f64 = 6.0;

    /// 1 for drift, 0.25 for a warning.
    fn update(&mut self, is_error: bool) -> f64 {
        (self.events, self.errors) = (self.events + 1.0, self.errors + f64::from(is_error));
        let rate = self.errors / self.events;
        let deviation = (rate * (1.0 - rate) / self.events).sqrt();
        if self.events < Self::FEWEST_EVENTS {
            return 0.0;
        }
        let (best, best_deviation) =
            self.best.filter(|best| best.0 + best.1 <= rate + deviation).unwrap_or((rate, deviation));
        self.best = Some((best, best_deviation));
        let exceeds = |level: f64| rate + deviation > best + level * best_deviation;
        if exceeds(Self::DRIFT) { 1.0 } else { 0.25 * f64::from(exceeds(Self::WARNING)) }
    }
}

/// A Kolmogorov-Smirnov test of each feature, between the two halves of a window, within one episode.
#[derive(Default)]
struct Ks {
    window: VecDeque<Vec<u8>>,
    has_drifted: Vec<bool>,
}

impl Ks {
    const WINDOW: usize = 100;
    /// The distance between two samples of 50 that has a chance of 0.0001, in rows.
    const CRITICAL_ROWS: i32 = 23;
    const SHARE_FOR_ALARM: f64 = 0.6;

    fn update(&mut self, row: &[u8]) -> f64 {
        self.has_drifted.resize(row.len(), false);
        self.window.push_back(row.to_vec());
        if self.window.len() < Self::WINDOW {
            return 0.0;
        }
        for (feature, has_drifted) in self.has_drifted.iter_mut().enumerate().filter(|(_, has_drifted)| !**has_drifted)
        {
            let mut difference = [0; 256];
            self.window.iter().enumerate().for_each(|(at, row)| {
                difference[usize::from(row[feature])] += if at < Self::WINDOW / 2 { 1 } else { -1 }
            });
            let mut cumulative = difference.into_iter().scan(0_i32, |sum, rows| {
                *sum += rows;
                Some(*sum)
            });
            *has_drifted = cumulative.any(|rows| rows.abs() >= Self::CRITICAL_ROWS);
        }
        self.window.drain(..Self::WINDOW / 2);
        let share = self.has_drifted.iter().filter(|has_drifted| **has_drifted).count() as f64 / row.len() as f64;
        if share > Self::SHARE_FOR_ALARM { 1.0 } else { 0.49 * share / Self::SHARE_FOR_ALARM }
    }
}

pub(super) struct Reference {
    roster: Arc<Roster>,
    forest: Option<WindowForest>,
    window: Window,
    activities: Vec<String>,
    /// One of the two.
    ddm: Option<Ddm>,
    ks: Option<Ks>,
    performance: Option<f64>,
    probability: f64,
    has_new_labels: bool,
}

impl Reference {
    pub fn new(roster: Arc<Roster>, uses_ddm: bool) -> Self {
        let (ddm, ks) = (uses_ddm.then(Ddm::default), (!uses_ddm).then(Ks::default));
        Self {
            roster,
            forest: None,
            window: Window::default(),
            activities: Vec::new(),
            ddm,
            ks,
            performance: None,
            probability: 0.0,
            has_new_labels: false,
        }
    }
}

impl Agent for Reference {
    fn start(&mut self, trial: &TrialStart, training: &Log) -> Result<(), AgentError> {
        (self.forest, self.activities) = (Some(self.roster.window_forest(training)), trial.activities.clone());
        Ok(())
    }

    fn act(&mut self, step: &Step) -> Result<usize, AgentError> {
        let forest = self.forest.as_ref().ok_or_else(|| AgentError("the trial has not started".into()))?;
        forest.follow(&mut self.window, step);
        self.probability = self.ks.as_mut().map_or(0.0, |ks| ks.update(&self.window.row)).max(self.probability);
        Ok(forest.classify(&self.window))
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), AgentError> {
        let before = std::mem::replace(&mut self.performance, feedback.performance).unwrap_or(1.0);
        if let Some((ddm, now)) = self.ddm.as_mut().zip(feedback.performance) {
            self.probability = ddm.update(now < before || now == 0.0).max(self.probability);
        }
        let class = feedback.action.and_then(|label| self.activities.iter().position(|known| known == label));
        if let Some((forest, class)) = self.forest.as_mut().zip(class) {
            forest.remember(&self.window, class);
            self.has_new_labels = true;
        }
        Ok(())
    }

    fn end_episode(&mut self) -> Result<Verdict, AgentError> {
        self.forest.iter_mut().filter(|_| self.has_new_labels).for_each(WindowForest::refit);
        self.ks.iter_mut().for_each(|ks| *ks = Ks::default());
        (self.performance, self.has_new_labels) = (None, false);
        Ok(Verdict::bare(std::mem::take(&mut self.probability)))
    }
}
