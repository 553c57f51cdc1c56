//! Makes the built-in agents.

use std::sync::Arc;

use hearth_core::{
    activity::{TrainError, event_forest::EventForest},
    agent::{
        Model,
        players::{Hearth, Learning, WatchOnly},
    },
    home::Log,
    protocol::Agent,
};

use super::{
    blind::{Blind, Strategy},
    cache::ModelCache,
    ddm::Ddm,
    kind::AgentKind,
    ks::Ks,
    reference::{DriftDetector, Reference},
};

/// Makes agents. Most trials of one seed start from the same training days, so it keeps their last few models.
#[derive(Default)]
pub struct AgentFactory {
    models: ModelCache<Result<Model, TrainError>>,
    event_forests: ModelCache<Arc<EventForest>>,
}

impl AgentFactory {
    pub fn agent(self: &Arc<Self>, kind: AgentKind) -> Box<dyn Agent> {
        match kind {
            AgentKind::Hearth => self.clone().hearth(Learning::Adapts),
            AgentKind::Frozen => self.clone().hearth(Learning::Frozen),
            AgentKind::Watch => Box::new(WatchOnly::default()),
            AgentKind::Ddm => self.clone().reference(DriftDetector::Ddm(Ddm::default())),
            AgentKind::Ks => self.clone().reference(DriftDetector::Ks(Ks::default())),
            AgentKind::BlindMajority => Box::new(Blind::new(Strategy::Majority)),
            AgentKind::BlindFeedback => Box::new(Blind::new(Strategy::FollowFeedback)),
        }
    }

    fn hearth(self: Arc<Self>, learning: Learning) -> Box<dyn Agent> {
        Box::new(Hearth::new(Box::new(move |training| self.model(training)), learning))
    }

    fn reference(self: Arc<Self>, detector: DriftDetector) -> Box<dyn Agent> {
        Box::new(Reference::new(Box::new(move |training| self.event_forest(training)), detector))
    }

    fn model(&self, training: &Log) -> Result<Model, TrainError> {
        self.models.get_or_train(training, || Model::train(training, training.all_days(), &mut |_| {}))
    }

    fn event_forest(&self, training: &Log) -> Arc<EventForest> {
        self.event_forests.get_or_train(training, || Arc::new(EventForest::train(training)))
    }
}
