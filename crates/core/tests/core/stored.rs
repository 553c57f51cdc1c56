//! What users have stored must open in every later release. Add fixtures here; never change one.

use hearth_core::{
    activity::Replay,
    agent::{Model, ModelError},
    home::{Layout, LayoutError},
};

const MODEL_V1: &[u8] = include_bytes!("../fixtures/model-v1.hearth");
const HOME_V1: &str = include_str!("../fixtures/home-v1.json");

#[test]
fn a_version_1_model_opens_whole_and_still_predicts() {
    let model = Model::from_bytes(MODEL_V1).unwrap();
    assert_eq!(model.profile.as_ref().unwrap().days(), 15);
    let log = crate::open(include_str!("../fixtures/model-v1-log.csv")).log;
    let answers = Replay::new(model.recogniser.as_ref().unwrap(), &log, 14).flatten();
    let names: Vec<_> = answers
        .map(|answer| if answer.is_other { "other" } else { &log.activities[usize::from(answer.activity)] })
        .collect();
    assert_eq!(names, ["sleep", "sleep", "cook", "cook", "other", "other"]);
    assert_eq!(Model::from_bytes(&model.to_bytes()).unwrap(), model);
}

#[test]
fn damaged_and_newer_models_are_refused() {
    let changed = |at: usize| Model::from_bytes(&[&MODEL_V1[..at], &[MODEL_V1[at] ^ 3], &MODEL_V1[at + 1..]].concat());
    assert_eq!(
        [0, 11, 500].map(|at| changed(at).unwrap_err()),
        [ModelError::NotAModel, ModelError::Newer(2), ModelError::Damaged]
    );
    assert_eq!(Model::from_bytes(&MODEL_V1[..900]).unwrap_err(), ModelError::Damaged);
}

#[test]
fn a_version_1_home_opens_whole() {
    let as_value = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(as_value(&Layout::from_json(HOME_V1).unwrap().to_json()), as_value(HOME_V1));
    assert!(matches!(
        Layout::from_json(&HOME_V1.replace("\"hearth_home\": 1", "\"hearth_home\": 2")),
        Err(LayoutError::Newer(2))
    ));
}
