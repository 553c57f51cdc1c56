//! Fits a home with what only the assistant uses: a lock, speakers, plugs, heating, sensors, scenes and a list.
//!
//! None of it is in the home's `Layout`, so none of it shows in a simulated log.

use serde_json::{Value, json};

use crate::home::{EntityKind, HomeDevice, HomeFile, Layout, Point, Rect};

/// A room is searched for a free spot in this many steps each way.
const SEARCH_STEPS: u16 = 12;
/// The strip along the top of a room where its name is written.
const LABEL_METRES: f32 = 0.55;

pub(super) fn fit_extras(layout: Layout) -> HomeFile {
    let mut home = HomeFile::from(layout);
    for mut device in extras() {
        if let Some(name) = &device.room {
            let Some(room) = home.plan.room_named(name) else { continue };
            device.at = free_spot(&home, room.area);
        }
        home.devices.push(device);
    }
    home
}

/// A home gets those whose room it has.
fn extras() -> Vec<HomeDevice> {
    use EntityKind::{BinarySensor, Climate, Fan, Lock, MediaPlayer, Scene, Sensor, Switch, Todo};
    let heating = json!({"current_temperature": 19.5, "hvac_modes": ["off", "heat"], "min_temp": 7, "max_temp": 30});
    let thermometer = json!({"device_class": "temperature", "unit_of_measurement": "°C"});
    let rows = [
        (Some("Entrance"), "Front Door", Lock, None, json!({})),
        (Some("Living Room"), "Heating", Climate, None, heating),
        (Some("Living Room"), "TV", MediaPlayer, Some("off"), json!({"device_class": "tv"})),
        (Some("Kitchen"), "Speaker", MediaPlayer, Some("playing"), json!({"device_class": "speaker"})),
        (Some("Kitchen"), "Coffee Maker", Switch, None, json!({"device_class": "outlet"})),
        (Some("Bedroom"), "Speaker", MediaPlayer, None, json!({"device_class": "speaker"})),
        (Some("Bedroom"), "Temperature", Sensor, Some("18.5"), thermometer),
        (Some("Bedroom"), "Window", BinarySensor, Some("on"), json!({"device_class": "window"})),
        (Some("Bathroom"), "Fan", Fan, None, json!({})),
        (Some("Study"), "Printer Plug", Switch, Some("on"), json!({"device_class": "outlet"})),
        (None, "Movie Mode", Scene, None, json!({})),
        (None, "Party Mode", Scene, None, json!({})),
        (None, "Sleep Mode", Scene, None, json!({})),
        (None, "Shopping List", Todo, None, json!({"items": ["milk", "bread"]})),
    ];
    let device = |(room, name, kind, state, attributes): (Option<&str>, &str, _, Option<&str>, Value)| HomeDevice {
        room: room.map(Into::into),
        state: state.map(Into::into),
        attributes: attributes.as_object().cloned().unwrap_or_default(),
        ..HomeDevice::new(name, kind)
    };
    rows.into_iter().map(device).collect()
}

/// The point in a room that is farthest from its walls, its name, and every sensor and device.
fn free_spot(home: &HomeFile, area: Rect) -> Point {
    let shares = || (1..SEARCH_STEPS).map(|step| f32::from(step) / f32::from(SEARCH_STEPS));
    let spots = shares().flat_map(|down| {
        shares().map(move |across| Point { x: area.x + across * area.width, y: area.y + down * area.height })
    });
    let clearance = |spot: &Point| {
        let (x, y) = (spot.x - area.x, spot.y - area.y);
        let to_edge = x.min(area.width - x).min(y - LABEL_METRES).min(area.height - y);
        let sensors = home.plan.sensors.iter().map(|sensor| sensor.at);
        let taken = sensors.chain(home.devices.iter().map(|device| device.at));
        // Two things need twice the gap that one needs from a wall.
        taken.map(|place| place.distance(*spot)).fold(2.0 * to_edge, f32::min)
    };
    spots.max_by(|a, b| clearance(a).total_cmp(&clearance(b))).unwrap_or(area.centre())
}

#[cfg(test)]
mod tests {
    use crate::{home::HomeFile, simulate::Home};

    #[test]
    fn every_home_has_the_extras_in_their_rooms_and_keeps_its_layout() {
        for home in Home::ALL {
            let file = HomeFile::from_json(&home.home_file().to_json()).unwrap();
            let entities = file.snapshot().entities;
            for domain in ["lock", "media_player", "switch", "climate", "sensor", "binary_sensor", "scene", "todo"] {
                assert!(entities.iter().any(|entity| entity.domain() == domain), "{home:?} has no {domain}");
            }
            for device in file.devices[home.layout().devices.len()..].iter().filter(|device| device.room.is_some()) {
                assert_eq!(file.plan.room_at(device.at).map(|room| &room.name), device.room.as_ref());
            }
            assert_eq!(file.into_layout(), home.layout());
        }
    }
}
