//! The built-in agents by name, and the trained models that trials on the same days share.

use std::{
    collections::VecDeque,
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, Mutex, PoisonError},
};

use serde::{Deserialize, Serialize};

use super::{blind::Blind, reference::Reference};
use hearth_core::{
    activity::{TrainError, window_forest::WindowForest},
    agent::{
        Model,
        players::{Hearth, WatchOnly},
    },
    home::Log,
    protocol::Agent,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AgentKind {
    Hearth,
    /// Ours, never adapting: the baseline of the metrics.
    Frozen,
    Watch,
    Ddm,
    Ks,
    BlindMajority,
    BlindFeedback,
}

impl AgentKind {
    pub const ALL: [Self; 7] =
        [Self::Hearth, Self::Frozen, Self::Watch, Self::Ddm, Self::Ks, Self::BlindMajority, Self::BlindFeedback];

    pub fn name(self) -> &'static str {
        ["hearth", "frozen", "watch", "ddm", "ks", "blind-majority", "blind-feedback"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

/// Makes agents. Most trials of one seed start from the same training days, so it keeps their last few models.
#[derive(Default)]
pub struct Roster {
    models: Shelf<Result<Model, TrainError>>,
    window_forests: Shelf<WindowForest>,
}

impl Roster {
    pub fn agent(self: &Arc<Self>, kind: AgentKind) -> Box<dyn Agent> {
        match kind {
            AgentKind::Hearth | AgentKind::Frozen => {
                let roster = self.clone();
                Box::new(Hearth::new(Box::new(move |training| roster.model(training)), kind == AgentKind::Hearth))
            }
            AgentKind::Watch => Box::new(WatchOnly::default()),
            AgentKind::Ddm | AgentKind::Ks => Box::new(Reference::new(self.clone(), kind == AgentKind::Ddm)),
            AgentKind::BlindMajority | AgentKind::BlindFeedback => {
                Box::new(Blind::new(kind == AgentKind::BlindFeedback))
            }
        }
    }

    fn model(&self, training: &Log) -> Result<Model, TrainError> {
        self.models.get(training, || Model::train(training, training.all_days(), &mut |_| {}))
    }

    pub(super) fn window_forest(&self, training: &Log) -> WindowForest {
        self.window_forests.get(training, || WindowForest::train(training, training.all_days()))
    }
}

struct Shelf<T>(Mutex<VecDeque<(u64, T)>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Shelf<T> {
    const ROOM: usize = 8;

    fn get(&self, training: &Log, make: impl FnOnce() -> T) -> T {
        let mut hasher = DefaultHasher::new();
        training.sensors.iter().for_each(|sensor| sensor.name.hash(&mut hasher));
        training.events.iter().for_each(|event| (event.micros, event.reading.sensor, event.activity).hash(&mut hasher));
        let key = hasher.finish();
        let shelf = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = shelf().iter().find(|(own, _)| *own == key).map(|(_, item)| item.clone());
        let item = kept.unwrap_or_else(make);
        let mut shelf = shelf();
        shelf.retain(|(own, _)| *own != key);
        shelf.push_front((key, item.clone()));
        shelf.truncate(Self::ROOM);
        item
    }
}
