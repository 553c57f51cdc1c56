//! The table. Names of services, data, attributes and feature bits are Home Assistant's. Steps were set by hand.

use super::row::{
    Abilities, Choices, Control, Dial, Guard, Service, Setting,
    States::{self, In, NotIn},
};
use crate::command::request::{Condition, Kind, Operation, Operation::*, Property, Scale, Unit};

pub fn of_domain(domain: &str) -> Option<&'static Abilities> {
    TABLE.iter().find(|row| row.domain == domain)
}

/// The row of a kind's most usual device.
pub fn of_kind(kind: Kind) -> Option<&'static Abilities> {
    let is_usual = |row: &&Abilities| row.kinds.contains(&kind) || row.otherwise.contains(&kind);
    let has_class = |row: &&Abilities| row.classes.iter().any(|(_, kinds)| kinds.contains(&kind));
    TABLE.iter().find(|row| is_usual(row) || has_class(row))
}

static TABLE: [Abilities; 20] = [
    LIGHT,
    SWITCH,
    Abilities { domain: "input_boolean", kinds: &[], may_be_named: &[Kind::Scene], ..SWITCH },
    FAN,
    COVER,
    VALVE,
    LOCK,
    CLIMATE,
    WATER_HEATER,
    HUMIDIFIER,
    MEDIA_PLAYER,
    VACUUM,
    LAWN_MOWER,
    SCENE,
    SCRIPT,
    Abilities { domain: "todo", kinds: &[Kind::List], ..NOTHING },
    Abilities { domain: "sensor", kinds: &[Kind::Sensor], ..NOTHING },
    BINARY_SENSOR,
    WEATHER,
    Abilities { domain: "person", kinds: &[Kind::Person], conditions: &[(Condition::Home, In(&["home"]))], ..NOTHING },
];

const NOTHING: Abilities = Abilities {
    domain: "",
    kinds: &[],
    classes: &[],
    may_be_named: &[],
    otherwise: &[],
    services: &[],
    settings: &[],
    conditions: &[],
    readings: &[],
};

const fn service(name: &'static str, operations: &'static [Operation], result: &'static str, feature: u32) -> Service {
    let result = if result.is_empty() { None } else { Some(result) };
    Service { name, operations, result, flag: None, suits: None, feature, guard: Guard::Harmless }
}

const fn opening(service: Service) -> Service {
    Service { guard: Guard::Opens, ..service }
}

const fn when(states: &'static [&'static str], service: Service) -> Service {
    Service { suits: Some(In(states)), ..service }
}

const fn setting(property: Property, service: &'static str, field: &'static str, control: Control) -> Setting {
    Setting {
        property,
        also_called: &[],
        service,
        field,
        attribute: field,
        feature: 0,
        needs: None,
        usual_only_for: None,
        control,
    }
}

const fn modes(listed_in: &'static str, usual: &'static [&'static str]) -> Control {
    Control::Modes(Choices { listed_in, usual })
}

const PERCENT: Dial = Dial {
    unit: Unit::Percent,
    range: [0.0, 100.0],
    range_attributes: None,
    least_lit: None,
    data_factor: 1.0,
    attribute_factor: 1.0,
    small_step: 10.0,
    usual_step: 20.0,
    scales: &[],
    step_services: None,
    step_field: None,
};

/// Its own range is wide enough for Celsius and Fahrenheit, and for a sauna.
const DEGREES: Dial = Dial {
    unit: Unit::Degrees,
    range: [0.0, 220.0],
    range_attributes: Some(["min_temp", "max_temp"]),
    small_step: 1.0,
    usual_step: 1.0,
    scales: &[(Scale::Warmth, true)],
    ..PERCENT
};

/// "Lower the blinds" means all the way.
const OPENING: Dial = Dial { small_step: 20.0, usual_step: 100.0, ..PERCENT };

const IS_ON: (Condition, States) = (Condition::On, NotIn(&["off"]));
const TURN_ON: Service = Service { suits: Some(In(&["off"])), ..opening(service("turn_on", &[On, Start], "on", 0)) };
const TURN_OFF: Service = service("turn_off", &[Off, Stop], "off", 0);
const TOGGLE: Service = opening(service("toggle", &[Toggle], "", 0));
const ON_AND_OFF: &[Service] = &[TURN_ON, TURN_OFF, TOGGLE];

const COLOUR_MODES: &str = "supported_color_modes";
const DIMMABLE: &[&str] = &["brightness", "white", "color_temp", "hs", "xy", "rgb", "rgbw", "rgbww"];
const TUNABLE: &[&str] = &["color_temp", "hs", "xy", "rgb", "rgbw", "rgbww"];
const COLOURFUL: &[&str] = &["hs", "xy", "rgb", "rgbw", "rgbww"];

const LIGHT: Abilities = Abilities {
    domain: "light",
    kinds: &[Kind::Light, Kind::Everything],
    services: ON_AND_OFF,
    settings: &[
        Setting {
            attribute: "brightness",
            needs: Some((COLOUR_MODES, DIMMABLE)),
            ..setting(Property::Brightness, "turn_on", "brightness_pct", BRIGHTNESS)
        },
        Setting {
            also_called: &[Property::Temperature, Property::Colour],
            needs: Some((COLOUR_MODES, TUNABLE)),
            ..setting(Property::ColourTemperature, "turn_on", "color_temp_kelvin", WHITES)
        },
        Setting {
            also_called: &[Property::Temperature, Property::ColourTemperature, Property::Brightness, Property::Mode],
            needs: Some((COLOUR_MODES, COLOURFUL)),
            ..setting(Property::Colour, "turn_on", "color_name", Control::Colour)
        },
        Setting {
            also_called: &[Property::Colour, Property::Brightness],
            feature: 4,
            ..setting(Property::Mode, "turn_on", "effect", modes("effect_list", &[]))
        },
    ],
    conditions: &[IS_ON],
    ..NOTHING
};

const BRIGHTNESS: Control = Control::Dial(Dial {
    least_lit: Some(1.0),
    attribute_factor: 2.55,
    scales: &[(Scale::Brightness, true), (Scale::Harshness, true), (Scale::Force, true)],
    step_field: Some("brightness_step_pct"),
    ..PERCENT
});

/// Warmer light has a lower colour temperature.
const WHITES: Control = Control::Dial(Dial {
    unit: Unit::Kelvin,
    range: [1_000.0, 10_000.0],
    range_attributes: Some(["min_color_temp_kelvin", "max_color_temp_kelvin"]),
    small_step: 300.0,
    usual_step: 700.0,
    scales: &[(Scale::Warmth, false)],
    ..PERCENT
});

const SWITCH: Abilities = Abilities {
    domain: "switch",
    kinds: &[Kind::Plug],
    may_be_named: &[
        Kind::Light,
        Kind::Fan,
        Kind::Heating,
        Kind::AirConditioner,
        Kind::WaterHeater,
        Kind::Humidifier,
        Kind::Sprinkler,
        Kind::Television,
        Kind::Door,
        Kind::Gate,
        Kind::Lock,
    ],
    services: ON_AND_OFF,
    conditions: &[IS_ON],
    ..NOTHING
};

const FAN: Abilities = Abilities {
    domain: "fan",
    kinds: &[Kind::Fan, Kind::Everything],
    services: ON_AND_OFF,
    settings: &[
        Setting { feature: 1, ..setting(Property::Speed, "set_percentage", "percentage", FAN_SPEED) },
        Setting { feature: 8, ..setting(Property::Mode, "set_preset_mode", "preset_mode", modes("preset_modes", &[])) },
    ],
    conditions: &[IS_ON],
    ..NOTHING
};

const FAN_SPEED: Control = Control::Dial(Dial {
    least_lit: Some(10.0),
    scales: &[(Scale::Force, true), (Scale::Loudness, true), (Scale::Harshness, true)],
    step_services: Some(["decrease_speed", "increase_speed"]),
    ..PERCENT
});

const IS_OPEN: States = NotIn(&["closed", "closing"]);

const COVER: Abilities = Abilities {
    domain: "cover",
    classes: &[
        ("awning", &[Kind::Covering]),
        ("blind", &[Kind::Covering]),
        ("curtain", &[Kind::Covering]),
        ("shade", &[Kind::Covering]),
        ("shutter", &[Kind::Covering]),
        ("damper", &[Kind::Valve]),
        ("window", &[Kind::Window]),
        ("door", &[Kind::Door]),
        ("garage", &[Kind::Door]),
        ("gate", &[Kind::Gate]),
    ],
    may_be_named: &[Kind::Covering, Kind::Window, Kind::Door, Kind::Gate],
    otherwise: &[Kind::Covering],
    services: &[
        opening(service("open_cover", &[Open, On], "open", 1)),
        service("close_cover", &[Close, Off], "closed", 2),
        when(&["opening", "closing"], service("stop_cover", &[Stop, Pause], "", 8)),
        TOGGLE,
    ],
    settings: &[Setting {
        attribute: "current_position",
        feature: 4,
        ..setting(Property::Position, "set_cover_position", "position", Control::Dial(OPENING))
    }],
    conditions: &[(Condition::Open, IS_OPEN)],
    ..NOTHING
};

const VALVE: Abilities = Abilities {
    domain: "valve",
    kinds: &[Kind::Valve],
    may_be_named: &[Kind::Sprinkler],
    services: &[
        service("open_valve", &[Open, On, Start], "open", 1),
        service("close_valve", &[Close, Off, Stop], "closed", 2),
        TOGGLE,
    ],
    settings: &[Setting {
        attribute: "current_position",
        feature: 4,
        ..setting(Property::Position, "set_valve_position", "position", Control::Dial(PERCENT))
    }],
    conditions: &[(Condition::Open, IS_OPEN), (Condition::On, IS_OPEN)],
    ..NOTHING
};

const LOCK: Abilities = Abilities {
    domain: "lock",
    kinds: &[Kind::Lock],
    may_be_named: &[Kind::Gate, Kind::Window],
    otherwise: &[Kind::Door],
    services: &[service("lock", &[Lock], "locked", 0), opening(service("unlock", &[Unlock], "unlocked", 0))],
    conditions: &[(Condition::Locked, In(&["locked"]))],
    ..NOTHING
};

const CLIMATE: Abilities = Abilities {
    domain: "climate",
    kinds: &[Kind::Thermostat],
    may_be_named: &[Kind::AirConditioner, Kind::Heating],
    otherwise: &[Kind::AirConditioner, Kind::Heating],
    services: ON_AND_OFF,
    settings: &[
        Setting {
            feature: 1,
            ..setting(Property::Temperature, "set_temperature", "temperature", Control::Dial(DEGREES))
        },
        Setting {
            feature: 8,
            usual_only_for: Some(Kind::AirConditioner),
            ..setting(Property::Speed, "set_fan_mode", "fan_mode", FAN_MODES)
        },
        Setting {
            also_called: &[Property::Temperature],
            attribute: "",
            ..setting(Property::Mode, "set_hvac_mode", "hvac_mode", HVAC_MODES)
        },
        Setting { feature: 16, ..setting(Property::Mode, "set_preset_mode", "preset_mode", CLIMATE_PRESETS) },
    ],
    conditions: &[IS_ON],
    readings: &[(Property::Temperature, "current_temperature"), (Property::Humidity, "current_humidity")],
    ..NOTHING
};

const FAN_MODES: Control = Control::Levels(Choices { listed_in: "fan_modes", usual: &["low", "medium", "high"] });
const HVAC_MODES: Control = modes("hvac_modes", &["heat", "cool", "auto", "dry", "fan_only"]);
const CLIMATE_PRESETS: Control = modes("preset_modes", &["eco", "away", "boost", "comfort", "home", "sleep"]);

const WATER_HEATER: Abilities = Abilities {
    domain: "water_heater",
    kinds: &[Kind::WaterHeater],
    services: &[Service { feature: 8, ..TURN_ON }, Service { feature: 8, ..TURN_OFF }],
    settings: &[
        Setting {
            feature: 1,
            ..setting(Property::Temperature, "set_temperature", "temperature", Control::Dial(DEGREES))
        },
        Setting {
            feature: 2,
            ..setting(Property::Mode, "set_operation_mode", "operation_mode", modes("operation_list", &["eco"]))
        },
    ],
    conditions: &[IS_ON],
    readings: &[(Property::Temperature, "current_temperature")],
    ..NOTHING
};

const HUMIDIFIER: Abilities = Abilities {
    domain: "humidifier",
    kinds: &[Kind::Humidifier],
    services: ON_AND_OFF,
    settings: &[
        setting(Property::Humidity, "set_humidity", "humidity", HUMIDITY),
        Setting {
            feature: 1,
            ..setting(Property::Mode, "set_mode", "mode", modes("available_modes", &["auto", "eco"]))
        },
    ],
    conditions: &[IS_ON],
    readings: &[(Property::Humidity, "current_humidity")],
    ..NOTHING
};

const HUMIDITY: Control = Control::Dial(Dial {
    range_attributes: Some(["min_humidity", "max_humidity"]),
    small_step: 5.0,
    usual_step: 5.0,
    ..PERCENT
});

const PLAYING: &[&str] = &["playing", "buffering"];

const MEDIA_PLAYER: Abilities = Abilities {
    domain: "media_player",
    kinds: &[Kind::Player, Kind::Playback, Kind::Everything],
    classes: &[("tv", &[Kind::Television]), ("speaker", &[Kind::Speaker]), ("receiver", &[Kind::Speaker])],
    may_be_named: &[Kind::Television, Kind::Speaker],
    otherwise: &[Kind::Television, Kind::Speaker],
    services: &[
        when(&["off", "standby"], service("turn_on", &[On], "on", 128)),
        service("turn_off", &[Off], "off", 256),
        TOGGLE,
        when(&["paused"], service("media_play", &[Play, Start], "playing", 16_384)),
        // Those who stop the music expect to find their place in it again.
        when(PLAYING, service("media_pause", &[Pause, Stop], "paused", 1)),
        when(PLAYING, service("media_stop", &[Stop], "idle", 4_096)),
        when(PLAYING, service("media_next_track", &[Next], "", 32)),
        when(PLAYING, service("media_previous_track", &[Previous], "", 16)),
        Service { flag: Some(("is_volume_muted", true)), ..when(PLAYING, service("volume_mute", &[Mute], "", 8)) },
        Service { flag: Some(("is_volume_muted", false)), ..when(PLAYING, service("volume_mute", &[Unmute], "", 8)) },
    ],
    settings: &[Setting { feature: 4, ..setting(Property::Volume, "volume_set", "volume_level", VOLUME) }],
    conditions: &[
        (Condition::On, NotIn(&["off", "standby"])),
        (Condition::Playing, In(PLAYING)),
        (Condition::Paused, In(&["paused"])),
    ],
    ..NOTHING
};

const VOLUME: Control = Control::Dial(Dial {
    data_factor: 0.01,
    attribute_factor: 0.01,
    small_step: 5.0,
    usual_step: 10.0,
    scales: &[(Scale::Loudness, true), (Scale::Harshness, true)],
    step_services: Some(["volume_down", "volume_up"]),
    ..PERCENT
});

const VACUUM: Abilities = Abilities {
    domain: "vacuum",
    kinds: &[Kind::Vacuum],
    services: &[
        service("start", &[Start, On, Play], "cleaning", 8_192),
        when(&["cleaning", "paused"], service("return_to_base", &[Dock, Stop, Off], "returning", 16)),
        when(&["cleaning"], service("pause", &[Pause], "paused", 4)),
    ],
    conditions: &[(Condition::On, In(&["cleaning"])), (Condition::Docked, In(&["docked"]))],
    ..NOTHING
};

const LAWN_MOWER: Abilities = Abilities {
    domain: "lawn_mower",
    kinds: &[Kind::Mower],
    services: &[
        service("start_mowing", &[Start, On, Play], "mowing", 1),
        when(&["mowing", "paused"], service("dock", &[Dock, Stop, Off], "returning", 4)),
        when(&["mowing"], service("pause", &[Pause], "paused", 2)),
    ],
    conditions: &[(Condition::On, In(&["mowing"])), (Condition::Docked, In(&["docked"]))],
    ..NOTHING
};

/// A scene sets devices once, so it has no state, and cannot be turned off.
const SCENE: Abilities = Abilities { domain: "scene", kinds: &[Kind::Scene], services: &[RUN], ..NOTHING };
const SCRIPT: Abilities = Abilities { domain: "script", services: &[RUN, TURN_OFF], conditions: &[IS_ON], ..SCENE };
const RUN: Service = service("turn_on", &[Start, On, Play], "", 0);

const WEATHER: Abilities = Abilities {
    domain: "weather",
    readings: &[(Property::Temperature, "temperature"), (Property::Humidity, "humidity")],
    ..NOTHING
};

const BINARY_SENSOR: Abilities = Abilities {
    domain: "binary_sensor",
    kinds: &[Kind::Sensor],
    classes: &[
        ("door", &[Kind::Door]),
        ("garage_door", &[Kind::Door]),
        ("window", &[Kind::Window]),
        ("lock", &[Kind::Lock]),
        ("motion", &[Kind::Person]),
        ("occupancy", &[Kind::Person]),
        ("presence", &[Kind::Person]),
    ],
    may_be_named: &[Kind::Door, Kind::Window, Kind::Gate],
    conditions: &[IS_ON, (Condition::Open, In(&["on"]))],
    ..NOTHING
};
