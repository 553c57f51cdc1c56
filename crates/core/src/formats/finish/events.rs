//! Moves the draft's rows and vectors into the log, under the log's own ids for sensors and activities.

use std::ops::Range;

use super::{labels, sensors::LoggedSensor};
use crate::{
    formats::{
        draft::{Draft, Episodes, Row},
        report::LabelUse,
    },
    home::{ACTIVITIES, ActivityId, Change, Event, Log, SensorId},
};

/// Rows become calendar days, and each episode a day after those. The error is the cause of a refusal.
pub(super) fn add_to_log(draft: &mut Draft, sensors: &[Option<LoggedSensor>], log: &mut Log) -> Result<(), String> {
    let mut labels = LabelMapping::new(draft, log)?;
    log.events = row_events(std::mem::take(&mut draft.rows), sensors, &mut labels);
    log.cut_into_days();

    let episodes = std::mem::take(&mut draft.episodes);
    if !log.sensors.is_empty() {
        for episode in episodes.ranges() {
            let date = log.clock.date(episodes.events[episode.start].micros);
            log.push_day(date, episode_events(&episodes, episode, sensors, &mut labels));
            draft.report.episodes += 1;
        }
    }
    log.events.shrink_to_fit();
    draft.report.label_mapping = labels.uses;
    Ok(())
}

fn row_events(rows: Vec<Row>, sensors: &[Option<LoggedSensor>], labels: &mut LabelMapping) -> Vec<Event> {
    let event = |row: Row| {
        let sensor = sensors[usize::from(row.sensor)]?;
        let activity = labels.count_use(row.label.map(|label| label.id));
        Some(Event::new(row.micros, sensor.id, row.value / sensor.divisor, activity))
    };
    rows.into_iter().filter_map(event).collect()
}

fn episode_events(
    episodes: &Episodes,
    episode: Range<usize>,
    sensors: &[Option<LoggedSensor>],
    labels: &mut LabelMapping,
) -> Vec<Event> {
    let mut events = Vec::with_capacity(episode.len());
    for vector in episodes.events[episode.clone()].split_inclusive(|event| !event.step_goes_on) {
        let activity = labels.count_use(episodes.labels[episode.start + events.len()]);
        for drafted in vector {
            let mut event = Event { activity, ..*drafted };
            if let Some(Some(sensor)) = sensors.get(event.reading.sensor.index()) {
                event.reading.sensor = sensor.id;
            } else {
                // The sensor is left out, but the vector must still be a step and get its answer.
                event.reading.sensor = SensorId(0);
                event.reading.change = Change::Nothing;
            }
            events.push(event);
        }
    }
    events
}

/// For each of the draft's labels, its activity in the log and its line in the report.
struct LabelMapping {
    activities: Vec<Option<ActivityId>>,
    uses: Vec<LabelUse>,
}

impl LabelMapping {
    /// Also adds to the log any activities that it lacks.
    fn new(draft: &Draft, log: &mut Log) -> Result<Self, String> {
        let has_own_labels = draft.labels.list.iter().any(|label| !ACTIVITIES.contains(&label.as_str()));
        if draft.options.keep_labels && has_own_labels {
            log.activities.clear();
        }
        let too_many =
            || format!("there are more than {} activities, the limit; map some labels together", ActivityId::LIMIT);
        let mut mapping = Self { activities: Vec::new(), uses: Vec::new() };
        for written in &draft.labels.list {
            let label = draft.side_tables.activity_name(written).to_owned();
            let activity = labels::activity(&label, &draft.options);
            let id = match &activity {
                Some(name) => Some(log.activity_id(name).ok_or_else(too_many)?),
                None => None,
            };
            mapping.activities.push(id);
            mapping.uses.push(LabelUse { label, activity, events: 0 });
        }
        Ok(mapping)
    }

    /// Counts one step under its label, and returns its activity.
    fn count_use(&mut self, label: Option<u16>) -> Option<ActivityId> {
        let label = usize::from(label?);
        self.uses[label].events += 1;
        self.activities[label]
    }
}
