use std::ops::Range;

use hearth_core::{
    activity::{Recogniser, TrainError},
    agent::{Model, ModelError, Monitor, Named},
    home::Log,
    novelty::{Profile, TooFewDays},
    protocol::{AgentError, Vector, Verdict},
};

use super::*;

implements!(Model: Clone, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn model_parts(it: &Model) {
    let _: &Option<Recogniser> = &it.recogniser;
    let _: &Result<Profile, TooFewDays> = &it.profile;
    let _: &Option<String> = &it.time_zone;
}

fn model_train(log: &Log, days: Range<usize>, progress: &mut dyn FnMut(f32)) {
    let _: Result<Model, TrainError> = Model::train(log, days, progress);
}

fn model_learn(it: &mut Model, log: &Log) {
    let _: Result<(), TrainError> = Model::learn(it, log);
}

fn model_mismatch(it: &Model, log: &Log) {
    let _: Option<String> = Model::mismatch(it, log);
}

fn model_to_bytes(it: &Model) {
    let _: Vec<u8> = Model::to_bytes(it);
}

fn model_from_bytes(bytes: &[u8]) {
    let _: Result<Model, ModelError> = Model::from_bytes(bytes);
}

implements!(ModelError: Debug, PartialEq, Display, Error, Send, Sync);

fn model_error_parts(it: &ModelError) {
    match it {
        ModelError::NotAModel | ModelError::Damaged => {}
        ModelError::Newer(field_0) => {
            let _: &u8 = field_0;
        }
        _ => {}
    }
}

implements!(Monitor: Send, Sync);

fn monitor_new(model: Model) {
    let _: Monitor = Monitor::new(model);
}

fn monitor_predict(it: &mut Monitor, vector: &Vector) {
    let _: Result<Option<Named>, AgentError> = Monitor::predict(it, vector);
}

fn monitor_end_day(it: &mut Monitor) {
    let _: Result<Verdict, TooFewDays> = Monitor::end_day(it);
}

implements!(Named: Clone, Debug, PartialEq, Serialize, Send, Sync);

fn named_parts(it: &Named) {
    let _: &String = &it.activity;
    let _: &f32 = &it.confidence;
}
