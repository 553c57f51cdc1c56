use std::borrow::Cow;

use hearth_core::{
    home::SensorKind,
    protocol::{AgentError, Characterization, LevelProbability, Vector, VectorError, Verdict},
};

use super::*;

implements!(AgentError: Clone, Debug, PartialEq, Display, Error, Send, Sync);

fn agent_error_parts(it: &AgentError) {
    let _: &String = &it.0;
    let AgentError(_) = it;
}

implements!(Characterization: Clone, Debug, Default, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn characterization_parts(it: &Characterization) {
    let _: &Vec<LevelProbability> = &it.level;
    let _: &Option<String> = &it.entity;
    let _: &Option<String> = &it.attribute;
    let _: &Option<String> = &it.change;
    let Characterization { level: _, entity: _, attribute: _, change: _ } = it;
}

fn characterization_likeliest_level(it: &Characterization) {
    let _: u8 = Characterization::likeliest_level(it);
}

implements!(LevelProbability: Clone, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn level_probability_parts(it: &LevelProbability) {
    let _: &u8 = &it.level_number;
    let _: &f64 = &it.probability;
    let LevelProbability { level_number: _, probability: _ } = it;
}

implements!(Verdict: Clone, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn verdict_parts(it: &Verdict) {
    let _: &f64 = &it.novelty_probability;
    let _: &f64 = &it.novelty_threshold;
    let _: &u8 = &it.novelty_level;
    let _: &Characterization = &it.novelty_characterization;
    let _: &Vec<String> = &it.evidence;
    let _: &Vec<String> = &it.sensors;
}

fn verdict_is_alarm(it: &Verdict) {
    let _: bool = Verdict::is_alarm(it);
}

implements!(Vector: Clone, Debug, Serialize, Deserialize<'static>, Send, Sync);

fn vector_parts(it: &Vector) {
    let _: &f64 = &it.time_stamp;
    let _: &Option<Cow<str>> = &it.testbed_id;
    let _: &Option<serde_json::Value> = &it.hint;
    let _: &Option<Cow<str>> = &it.action;
}

fn vector_from_json(json: &str) {
    let _: Result<Vector, VectorError> = Vector::from_json(json);
}

fn vector_micros(it: &Vector) {
    let _: Option<i64> = Vector::micros(it);
}

fn vector_sensors(it: &Vector) {
    let _: Option<(&str, SensorKind, f32)> = Vector::sensors(it).next();
}

implements!(VectorError: Debug, Display, Error, Send, Sync);
