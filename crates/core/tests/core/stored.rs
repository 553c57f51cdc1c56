//! What users have stored must open in every later release. Add fixtures here; never change one.

use hearth_core::{
    activity::Replay,
    agent::{Model, ModelError, Monitor},
    daily::AlertKind,
    home::{EntityKind, HomeFile, Layout, LayoutError, Snapshot},
};

const MODEL_V1: &[u8] = include_bytes!("../fixtures/model-v1.hearth");
const MODEL_V2: &[u8] = include_bytes!("../fixtures/model-v2.hearth");
const MONITOR_V1: &[u8] = include_bytes!("../fixtures/monitor-v1.hearth");
const HOME_V1: &str = include_str!("../fixtures/home-v1.json");
const HOME_V2: &str = include_str!("../fixtures/home-v2.json");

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

/// It was trained on the same log as the model of version 1.
#[test]
fn a_version_2_model_opens_whole() {
    let model = Model::from_bytes(MODEL_V2).unwrap();
    assert_eq!((model.profile.as_ref().unwrap().days(), model.usual_days()), (15, 15));
    assert_eq!(
        model.recogniser.as_ref().unwrap().activities(),
        Model::from_bytes(MODEL_V1).unwrap().recogniser.unwrap().activities()
    );
    assert_eq!(Model::from_bytes(&model.to_bytes()).unwrap(), model);
}

/// It is that model, after one event on the next morning and a silence until the evening.
#[test]
fn a_version_1_monitor_opens_whole_and_goes_on() {
    let mut monitor = Monitor::restore(MONITOR_V1).unwrap();
    let open: Vec<_> = monitor.alerts().iter().map(|alert| (alert.kind, alert.ended)).collect();
    assert_eq!(open, [(AlertKind::NoMovement, None)]);
    let update = monitor.tick(monitor.clock().read("2024-01-17T00:01").unwrap()).unwrap();
    assert_eq!((update.raised.len(), update.days[0].verdict.as_ref().unwrap().date.as_str()), (0, "2024-01-16"));
}

#[test]
fn damaged_and_newer_models_are_refused() {
    let changed = |at: usize| Model::from_bytes(&[&MODEL_V1[..at], &[MODEL_V1[at] ^ 2], &MODEL_V1[at + 1..]].concat());
    assert_eq!(
        [0, 11, 500].map(|at| changed(at).unwrap_err()),
        [ModelError::NotAModel, ModelError::Newer(3), ModelError::Damaged]
    );
    assert_eq!(Model::from_bytes(&MODEL_V1[..900]).unwrap_err(), ModelError::Damaged);
}

fn as_value(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_version_1_home_opens_whole() {
    assert_eq!(as_value(&Layout::from_json(HOME_V1).unwrap().to_json()), as_value(HOME_V1));
    let entities = Snapshot::from_json(HOME_V1).unwrap().entities;
    let ids: Vec<_> = entities.iter().map(|entity| entity.entity_id.as_str()).collect();
    assert_eq!(ids, ["light.kitchen_ceiling_light", "light.crows_nest_desk_lamp", "climate.crows_nest_ac"]);
    assert_eq!(entities[1].aliases, ["old faithful"]);
}

#[test]
fn a_version_2_home_opens_whole() {
    let file = HomeFile::from_json(HOME_V2).unwrap();
    assert_eq!(as_value(&file.to_json()), as_value(HOME_V2));
    assert!(EntityKind::all().all(|kind| file.devices.iter().any(|device| device.kind == kind)));

    let snapshot = Snapshot::from_json(HOME_V2).unwrap();
    let state = |id: &str| &snapshot.entities.iter().find(|entity| entity.entity_id == id).unwrap().state;
    assert_eq!(["light.kitchen_lamp", "lock.kitchen_back_door", "todo.shopping"].map(state), ["on", "locked", "2"]);
    assert_eq!(Snapshot::from_json(&serde_json::to_string(&snapshot).unwrap()).unwrap(), snapshot);

    let names: Vec<_> = Layout::from_json(HOME_V2).unwrap().devices.into_iter().map(|device| device.name).collect();
    assert_eq!(names, ["Lamp", "AC", "Curtain"]);
}

#[test]
fn a_newer_home_is_refused() {
    let newer = HOME_V2.replace("\"hearth_home\": 2", "\"hearth_home\": 3");
    assert!(matches!(Layout::from_json(&newer), Err(LayoutError::Newer(3))));
}
