//! The lines of a home system's own log, each a time and a message. A new system is an entry in [`SYSTEMS`].

use serde_json::Value as Json;

use super::{layouts::Restating, timestamp, value};

pub(crate) struct Reading {
    pub sensor: String,
    pub value: String,
    pub restating: Restating,
}

pub(crate) enum Message {
    Readings(Vec<Reading>),
    /// The system's other business, as the report calls it.
    Other(&'static str),
    /// Why a line that is about a sensor gives no reading.
    Skipped(&'static str),
}

#[derive(Debug)]
pub(crate) struct System {
    pub name: &'static str,
    /// A file is this system's if one of its first lines passes.
    pub is_own_line: fn(&str) -> bool,
    pub read: fn(&str) -> Message,
}

pub(crate) static SYSTEMS: [System; 2] = [
    System { name: "openHAB", is_own_line: |line| openhab_event(line).is_some(), read: read_openhab },
    System { name: "Zigbee2MQTT", is_own_line: is_from_zigbee2mqtt, read: read_zigbee2mqtt },
];

/// For speed: a line's time starts within this many bytes.
const LATEST_TIME_START: usize = 64;

/// The line from its time on. A level may stand before the time, and a bracket or a colon after it.
pub(crate) fn time_in(line: &str) -> Option<&str> {
    let bytes = line.as_bytes();
    let starts_number = |at: &usize| bytes[*at].is_ascii_digit() && (*at == 0 || !bytes[at - 1].is_ascii_digit());
    (0..bytes.len().min(LATEST_TIME_START)).filter(starts_number).find_map(|start| {
        let text = line[start..].split([']', '\x1b']).next()?.split(": ").next()?;
        timestamp::leading(text).map(|_| text)
    })
}

/// The class of `[openhab.event.ItemCommandEvent ] - Item 'Lamp' received command ON`, and its text.
fn openhab_event(line: &str) -> Option<(&str, &str)> {
    let (before, text) = line.split_once("] - ")?;
    let (_, class) = before.trim_end().rsplit_once(['[', '.'])?;
    class.ends_with("Event").then_some((class, text))
}

fn read_openhab(line: &str) -> Message {
    let Some(("ItemStateChangedEvent", text)) = openhab_event(line) else {
        return Message::Other("commands, predictions, groups and Things");
    };
    let change = text.split_once(" changed from ").and_then(|(item, states)| Some((item, states.split_once(" to ")?)));
    let Some((item, (from, to))) = change else { return Message::Skipped("the line names no new state") };
    let to = to.split(" (source:").next().unwrap_or(to).trim();
    if [from, to].iter().any(|state| matches!(*state, "NULL" | "UNDEF")) {
        return Message::Skipped("a change to or from NULL or UNDEF is not a reading");
    }
    // Version 2 names the item bare.
    let sensor = item.trim_start_matches("Item ").trim_matches('\'').into();
    let without_unit = to.split(' ').next().filter(|first| value::number(first).is_some()).unwrap_or(to);
    Message::Readings(vec![Reading { sensor, value: without_unit.into(), restating: Restating::Never }])
}

const PUBLISH: &str = "MQTT publish: topic '";
/// Fields that are on or off, which every message states again.
const SWITCHES: [&str; 7] = ["occupancy", "presence", "contact", "vibration", "water_leak", "smoke", "state"];
const METERS: [&str; 6] = ["temperature", "humidity", "illuminance", "pressure", "power", "co2"];
/// The last part of a topic that is not a device's state.
const OTHER_TOPICS: [&str; 4] = ["availability", "config", "get", "set"];

fn is_from_zigbee2mqtt(line: &str) -> bool {
    line.contains(PUBLISH) || line.contains("z2m:") || line.starts_with("Zigbee2MQTT:")
}

fn read_zigbee2mqtt(line: &str) -> Message {
    const OTHER: Message =
        Message::Other("messages about the bridge, batteries, links and buttons, or with no known field");
    let Some((_, published)) = line.split_once(PUBLISH) else { return OTHER };
    let Some((topic, payload)) = published.split_once("', payload '") else {
        return Message::Skipped("the message has no payload");
    };
    // The first part is the same for all devices, and the user's to choose.
    let device = topic.split_once('/').map_or(topic, |(_, device)| device);
    let is_other_topic = device.rsplit_once('/').is_some_and(|(_, last)| OTHER_TOPICS.contains(&last));
    if device.starts_with("bridge/") || is_other_topic || !payload.starts_with('{') {
        return OTHER;
    }
    let payload = payload.rsplit_once('\'').map_or(payload, |(json, _)| json);
    let Ok(Json::Object(fields)) = serde_json::from_str(payload) else {
        return Message::Skipped("the payload is not JSON");
    };
    let readings: Vec<_> = fields.iter().filter_map(|(field, value)| zigbee_reading(device, field, value)).collect();
    if readings.is_empty() { OTHER } else { Message::Readings(readings) }
}

fn zigbee_reading(device: &str, field: &str, value: &Json) -> Option<Reading> {
    let (value, restating) = match value {
        // A door's contact is made when it is shut.
        Json::Bool(is_true) if SWITCHES.contains(&field) => {
            ((*is_true != (field == "contact")).to_string(), Restating::Always)
        }
        // A switch with several outputs has `state_l1`, `state_left` and so on.
        Json::String(state) if SWITCHES.contains(&field) || field.starts_with("state_") => match &state[..] {
            "ON" | "OPEN" | "UNLOCK" => ("on".into(), Restating::Always),
            "OFF" | "CLOSE" | "LOCK" => ("off".into(), Restating::Always),
            _ => return None,
        },
        Json::Number(number) if METERS.contains(&field) => (number.to_string(), Restating::Never),
        _ => return None,
    };
    Some(Reading { sensor: format!("{device} {field}"), value, restating })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn readings(message: Message) -> Vec<String> {
        let Message::Readings(readings) = message else { return Vec::new() };
        readings.iter().map(|reading| format!("{}={}", reading.sensor, reading.value)).collect()
    }

    #[test]
    fn the_time_is_found_behind_a_level_and_before_a_colon() {
        for line in ["[2025-06-09 06:00:47] info: z2m: x", "\x1b[32mZigbee2MQTT:info \x1b[39m 2025-06-09 06:00:47: x"] {
            assert_eq!(time_in(line), Some("2025-06-09 06:00:47"));
        }
        assert_eq!(time_in("    at Socket.emit (node:events:517:28)"), None);
    }

    #[test]
    fn openhab_2_and_later_say_the_same() {
        for line in [
            "[vent.ItemStateChangedEvent] - Den changed from 18.2 °C to 18.8 °C",
            "[INFO ] [openhab.event.ItemStateChangedEvent ] - Item 'Den' changed from 1 to 18.8 (source: org.openhab)",
        ] {
            assert_eq!(readings(read_openhab(line)), ["Den=18.8"]);
        }
        assert!(
            readings(read_openhab("[GroupItemStateChangedEvent] - All changed from OFF to ON through A")).is_empty()
        );
    }

    #[test]
    fn a_contact_that_is_made_is_a_shut_door() {
        let line = r#"MQTT publish: topic 'z/Mia's/door', payload '{"battery":9,"contact":true,"temperature":20}'"#;
        assert_eq!(readings(read_zigbee2mqtt(line)), ["Mia's/door contact=false", "Mia's/door temperature=20"]);
    }
}
