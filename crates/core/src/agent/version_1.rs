//! The model file as version 1 laid it out. These structs must never change.

use serde::Deserialize;

use super::{model::Model, transitions::SensorPair};
use crate::{
    activity::Recogniser,
    daily::History,
    novelty::{Profile, ProfileV1, TooFewDays},
};

#[derive(Deserialize)]
pub(super) struct ModelV1 {
    recogniser: Option<Recogniser>,
    profile: Result<ProfileV1, TooFewDays>,
    time_zone: Option<String>,
    usual_steps: Vec<SensorPair>,
}

impl From<ModelV1> for Model {
    /// It kept no days, so a monitor learns those from the log that it follows.
    fn from(ModelV1 { recogniser, profile, time_zone, usual_steps }: ModelV1) -> Self {
        Self { recogniser, profile: profile.map(Profile::from), time_zone, usual_steps, history: History::default() }
    }
}
