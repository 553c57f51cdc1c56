//! Makes the log's table of sensors: each with its name, kind and room, but for those that the user left out.

use super::kinds::{self, FULL_BRIGHTNESS, ValueRange};
use crate::{
    formats::{draft::Draft, report::SensorUse},
    home::{Change, Log, Role, Sensor, SensorId, SensorKind},
};

/// What `hearth live` publishes comes back in Home Assistant's exports. Hearth must not learn from its own answers.
const PUBLISHED_PREFIX: &str = "sensor.hearth_";

/// What became of one of the draft's sensors.
#[derive(Clone, Copy)]
pub(super) struct LoggedSensor {
    pub id: SensorId,
    /// Brings a dimmer's levels into 0..1. It is 1 for any other sensor.
    pub divisor: f32,
}

/// Returns an entry for each of the draft's sensors: `None` if it was left out, or has no reading.
pub(super) fn add_to_log(draft: &mut Draft, log: &mut Log) -> Vec<Option<LoggedSensor>> {
    let survey = Survey::of(draft);
    let mut logged = vec![None; survey.values.len()];
    for index in survey.by_first_reading {
        let values = &survey.values[index];
        let sensor = describe(draft, index, values);
        let is_our_own = sensor.name.starts_with(PUBLISHED_PREFIX) && !draft.options.kinds.contains_key(&sensor.name);
        let left_out =
            is_our_own || draft.options.left_out.iter().any(|unwanted| unwanted.eq_ignore_ascii_case(&sensor.name));
        draft.report.sensor_list.push(SensorUse {
            name: sensor.name.clone(),
            kind: sensor.kind,
            room: sensor.likely_room().map(String::from),
            events: values.count,
            left_out,
        });
        if !left_out {
            let is_dimmer = sensor.kind == SensorKind::LightSwitch && values.highest > 1.0;
            let divisor = if is_dimmer { FULL_BRIGHTNESS } else { 1.0 };
            logged[index] = Some(LoggedSensor { id: SensorId(log.sensors.len() as u16), divisor });
            log.sensors.push(sensor);
        }
    }
    logged
}

/// For its kind, the user's choice comes first, then what a vector said, then a guess.
fn describe(draft: &Draft, index: usize, values: &ValueRange) -> Sensor {
    let (facts, tables) = (&draft.facts[index], &draft.side_tables);
    let id = &draft.sensors.list[facts.device.map_or(index, usize::from)];
    let name = match facts.device {
        Some(_) => format!("{} {}", tables.sensor_name(id), facts.quantity),
        None => tables.sensor_name(id),
    };
    let class = format!("{} {}", tables.sensor_classes.get(id).unwrap_or(&facts.class), facts.quantity);
    let kind = match draft.options.kinds.iter().find(|(chosen, _)| chosen.eq_ignore_ascii_case(&name)) {
        Some((_, kind)) => *kind,
        None => draft.episodes.kind(index).unwrap_or_else(|| kinds::guess(&name, &class, values)),
    };
    let mut sensor = Sensor::new(name, kind);
    let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
    sensor.room = given(&facts.room).or_else(|| further_room(&sensor.name));
    sensor.place = given(&facts.place);
    tables.locate(&mut sensor, id);
    sensor
}

/// `BedroomBBed` is in `Bedroom B`. The first of each kind is left to be called just the bedroom.
fn further_room(name: &str) -> Option<String> {
    let room = kinds::lettered_room(name).filter(|room| room.letter != 'A')?;
    Some(format!("{} {}", Role::in_words(&room.words.join(" "))?.room_name(), room.letter))
}

/// What one pass over all the readings shows of the draft's sensors.
struct Survey {
    values: Vec<ValueRange>,
    /// The order of the log's ids, which so does not depend on how the files were ordered.
    by_first_reading: Vec<usize>,
}

impl Survey {
    fn of(draft: &Draft) -> Self {
        let values = vec![ValueRange::default(); draft.sensors.list.len()];
        let mut survey = Self { values, by_first_reading: Vec::new() };
        for row in &draft.rows {
            survey.add(usize::from(row.sensor), row.value);
        }
        for event in draft.episodes.events.iter().filter(|event| event.reading.change != Change::Nothing) {
            survey.add(event.reading.sensor.index(), event.reading.value);
        }
        survey
    }

    fn add(&mut self, sensor: usize, value: f32) {
        if self.values[sensor].count == 0 {
            self.by_first_reading.push(sensor);
        }
        self.values[sensor].add(value);
    }
}
