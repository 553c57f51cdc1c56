//! The store's fixtures, which the browser tests open too.

use hearth_core::home::{Layout, SensorKind};
use hearth_project::record;
use serde_json::Value;

fn fixture(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_version_1_record_opens_whole() {
    let old = &fixture(include_str!("../../../../tests/fixtures/store-v1.json"))["project"];
    let document = record::from_version_1(&old.to_string(), vec![("old.csv".into(), 9)]).unwrap();
    assert_eq!((document.name.as_str(), document.files[0].path.as_str()), ("old.csv", "old.csv"));
    assert_eq!(serde_json::to_value(&document.options).unwrap(), old["options"]);
    assert_eq!(serde_json::to_value(&document.labels).unwrap(), old["labels"]);
    let plan = document.plan.unwrap();
    assert_eq!(plan.to_layout(), serde_json::from_value::<Layout>(old["layout"].clone()).unwrap());
    assert_eq!(plan.corrected_rooms()["M001"], "Cellar");
}

#[test]
fn a_version_2_record_opens_whole() {
    let stored = &fixture(include_str!("../../../../tests/fixtures/store-v2.json"))["documents"]["document"];
    let document = record::from_json(&stored.to_string()).unwrap();
    assert_eq!(document.options.kinds["M002"], SensorKind::MotionArea);
    // Fields that were added since are written too, and are empty.
    let mut expected = stored.clone();
    expected["fine_alerts"] = serde_json::json!([]);
    expected["hass"] = serde_json::Value::Null;
    expected["plan"]["temperature_unit"] = serde_json::Value::Null;
    for device in expected["plan"]["devices"].as_array_mut().unwrap() {
        device["state"] = serde_json::Value::Null;
        device["attributes"] = "{}".into();
    }
    assert_eq!(fixture(&record::to_json(&document)), expected);
}

#[test]
fn a_record_of_a_home_assistant_opens_whole() {
    let stored = include_str!("../../../../tests/fixtures/store-v2-hass.json");
    let document = record::from_json(stored).unwrap();
    assert_eq!(document.hass.as_ref().unwrap().feed.entity_ids(), ["binary_sensor.snug"]);
    assert_eq!(fixture(&record::to_json(&document))["hass"], fixture(stored)["hass"]);
}
