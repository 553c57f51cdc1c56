use std::ops::Range;

use hearth_core::home::{
    ACTIVITIES, ActivityId, Change, Device, DeviceKind, Layout, LayoutError, Log, Reading, Room, Sensor, SensorId,
    SensorKind, Step,
};

use super::*;

implements!(Device: Clone, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn device_parts(it: &Device) {
    let _: &String = &it.name;
    let _: &DeviceKind = &it.kind;
    let _: &String = &it.room;
    let _: &Vec<String> = &it.aliases;
}

implements!(DeviceKind: Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize<'static>, Send, Sync);

fn device_kind_parts(it: &DeviceKind) {
    match it {
        DeviceKind::Light | DeviceKind::Ac | DeviceKind::Curtain => {}
    }
}

implements!(Layout: Clone, Debug, Default, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn layout_parts(it: &Layout) {
    let _: &String = &it.name;
    let _: &bool = &it.inferred;
    let _: &Vec<Room> = &it.rooms;
    let _: &Vec<Device> = &it.devices;
}

fn layout_infer(log: &Log) {
    let _: Layout = Layout::infer(log);
}

fn layout_from_json(text: &str) {
    let _: Result<Layout, LayoutError> = Layout::from_json(text);
}

fn layout_to_json(it: &Layout) {
    let _: String = Layout::to_json(it);
}

fn layout_room_named(it: &Layout, name: &str) {
    let _: Option<&Room> = Layout::room_named(it, name);
}

implements!(LayoutError: Debug, Display, Error, Send, Sync);

fn layout_error_parts(it: &LayoutError) {
    match it {
        LayoutError::Malformed(field_0) => {
            let _: &serde_json::Error = field_0;
        }
        LayoutError::Newer(field_0) => {
            let _: &u32 = field_0;
        }
        LayoutError::UnknownRoom { device, room } => {
            let _: &String = device;
            let _: &String = room;
        }
        _ => {}
    }
}

implements!(Room: Clone, Debug, Default, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn room_parts(it: &Room) {
    let _: &String = &it.name;
    let _: &Vec<String> = &it.aliases;
    let _: &Option<String> = &it.floor;
}

implements!(Sensor: Clone, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn sensor_parts(it: &Sensor) {
    let _: &String = &it.name;
    let _: &SensorKind = &it.kind;
    let _: &Option<String> = &it.room;
    let _: &Option<String> = &it.place;
}

fn sensor_likely_room(it: &Sensor) {
    let _: Option<&str> = Sensor::likely_room(it);
}

fn sensor_new(name: impl Into<String>, kind: SensorKind) {
    let _: Sensor = Sensor::new(name, kind);
}

implements!(SensorId: Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize<'static>, Send, Sync);

fn sensor_id_parts(it: &SensorId) {
    let _: &u16 = &it.0;
    let SensorId(_) = it;
    let _: usize = SensorId::LIMIT;
}

fn sensor_id_index(it: SensorId) {
    let _: usize = SensorId::index(it);
}

implements!(SensorKind: Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize<'static>, Send, Sync);

fn sensor_kind_parts(it: &SensorKind) {
    match it {
        SensorKind::Motion
        | SensorKind::MotionArea
        | SensorKind::Door
        | SensorKind::LightSwitch
        | SensorKind::Item
        | SensorKind::Numeric => {}
    }
    let _: [SensorKind; 6] = SensorKind::ALL;
}

fn sensor_kind_name(it: SensorKind) {
    let _: &'static str = SensorKind::name(it);
}

fn sensor_kind_named(name: &str) {
    let _: Option<SensorKind> = SensorKind::named(name);
}

fn sensor_kind_is_motion(it: SensorKind) {
    let _: bool = SensorKind::is_motion(it);
}

const _: [&str; 11] = ACTIVITIES;

implements!(Log: Clone, Debug, Default, PartialEq, Send, Sync);

fn log_parts(it: &Log) {
    let _: &Vec<Sensor> = &it.sensors;
    let _: &Vec<String> = &it.activities;
}

fn log_all_days(it: &Log) {
    let _: Range<usize> = Log::all_days(it);
}

fn log_steps(it: &Log, days: Range<usize>) {
    let _: Option<(Step, Option<ActivityId>)> = Log::steps(it, days).next();
}

fn log_has_labels(it: &Log, days: Range<usize>) {
    let _: bool = Log::has_labels(it, days);
}

fn log_append(it: &mut Log, later: &Log) {
    Log::append(it, later);
}

fn log_take_rooms(it: &mut Log, layout: &Layout) {
    Log::take_rooms(it, layout);
}

implements!(ActivityId: Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize<'static>, Send, Sync);

fn activity_id_parts(_: &ActivityId) {
    let _: usize = ActivityId::LIMIT;
}

fn activity_id_new(index: usize) {
    let _: ActivityId = ActivityId::new(index);
}

fn activity_id_index(it: ActivityId) {
    let _: usize = ActivityId::index(it);
}

implements!(Change: Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize<'static>, Send, Sync);

fn change_parts(it: &Change) {
    match it {
        Change::Value | Change::Appeared | Change::Vanished | Change::Nothing => {}
    }
}

implements!(Reading: Clone, Copy, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn reading_parts(it: &Reading) {
    let _: &SensorId = &it.sensor;
    let _: &f32 = &it.value;
    let _: &Change = &it.change;
}

fn reading_is_firing(it: &Reading) {
    let _: bool = Reading::is_firing(it);
}

implements!(Step: Clone, Copy, Debug, Send, Sync);

fn step_parts(it: &Step) {
    let _: &i64 = &it.micros;
    let _: &i64 = &it.local_micros;
    let _: &&[Sensor] = &it.sensors;
}

fn step_readings(it: &Step) {
    let _: Option<Reading> = Step::readings(it).next();
}

fn step_lead(it: &Step) {
    let _: Option<Reading> = Step::lead(it);
}

implements!(LayoutError: From<serde_json::Error>);
