//! Turns a draft into a log and its report.

use super::{
    Gap, Import, LabelUse, ReadError, ReadOptions, Remedy, Report, SensorUse,
    draft::{Draft, Row, Time},
    intervals,
    kinds::ValueRange,
    labels, order,
    report::quoted,
    spans,
};
use crate::home::{ACTIVITIES, ActivityId, Change, Clock, Event, Log, Sensor, SensorId, SensorKind};

pub(super) fn finish(mut draft: Draft, whole: &str) -> Result<Import, ReadError> {
    let refuse = |cause: String| ReadError::new(whole, None, cause);
    let activities = intervals::unpack(&mut draft)?;
    let clock = home_clock(&draft);
    let instant = |time: Time| if time.is_instant { time.micros } else { clock.instant(time.micros) };
    order::sort_and_mark(&mut draft);
    if clock != Clock::default() {
        draft
            .rows
            .iter_mut()
            .for_each(|row| row.micros = instant(Time { micros: row.micros, is_instant: row.is_instant }));
        draft.rows.sort_by_key(Row::time);
    }
    draft.rows.retain(|row| !row.value.is_nan());
    order::check_span(&draft)?;
    draft.report.intervals += activities.len();
    spans::apply_intervals(
        &mut draft.rows,
        activities.iter().map(|span| (instant(span.start), instant(span.end), span.label)).collect(),
    );

    let mut log = Log::new(Vec::new(), clock);
    let sensors = keep_sensors(&mut draft, &mut log);
    let mapping = map_labels(&mut draft, &mut log).map_err(refuse)?;
    fill_events(&mut draft, &mut log, &sensors, &mapping);
    let times = || log.events.iter().map(|event| event.micros);
    let Some((first, last)) = times().min().zip(times().max()) else {
        return Err(why_no_events(&draft, whole, !activities.is_empty()));
    };
    order::too_long(first, last).map_or(Ok(()), |cause| Err(refuse(cause)))?;

    let mut report = draft.report;
    report.warnings.extend(warnings(&draft.options, &report, &log, !activities.is_empty()));
    report.skipped.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    (report.first, report.last) = (log.clock.write(first), log.clock.write(last));
    (report.days, report.sensors) = (log.days.len(), log.sensors.len());
    report.time_zone = log.clock.zone_name().map(String::from);
    let mut counts = vec![0; log.activities.len()];
    for event in log.events.iter().filter(|event| !event.step_goes_on) {
        report.events += 1;
        *event.activity.map_or(&mut report.unscored, |activity| &mut counts[activity.index()]) += 1;
    }
    report.labels = log.activities.iter().cloned().zip(counts).filter(|(_, count)| *count > 0).collect();
    for pair in log.days.windows(2).filter(|pair| pair[1].date.0 - pair[0].date.0 > 1) {
        report.gaps.push(Gap { after: pair[0].date.to_string(), days: (pair[1].date.0 - pair[0].date.0 - 1) as u32 });
    }
    Ok(Import { log, report })
}

fn warnings(options: &ReadOptions, report: &Report, log: &Log, has_activity_file: bool) -> Vec<String> {
    let sensors = || report.sensor_list.iter().map(|sensor| &sensor.name);
    let labels = || report.label_mapping.iter().map(|used| &used.label);
    let mut warnings = Vec::new();
    for name in options
        .left_out
        .iter()
        .chain(options.kinds.keys())
        .filter(|name| !sensors().any(|own| own.eq_ignore_ascii_case(name)))
    {
        warnings.push(format!("a setting names the sensor {}, which is not in the log", quoted(name)));
    }
    for name in options.label_map.keys().filter(|name| !labels().any(|own| own.eq_ignore_ascii_case(name))) {
        warnings.push(format!("a setting names the label {}, which is not in the log", quoted(name)));
    }
    if let Some(name) = sensors().chain(labels()).find(|name| name.contains(char::REPLACEMENT_CHARACTER)) {
        warnings.push(format!(
            "{} has letters that are not UTF-8, so names may have merged; save the file as UTF-8",
            quoted(name)
        ));
    }
    if has_activity_file && report.label_mapping.iter().all(|used| used.events == 0) {
        warnings.push("no event falls within any activity interval; are the files from the same days?".into());
    }
    if log.sensors.iter().all(|sensor| sensor.kind == SensorKind::Numeric) {
        warnings.push("every sensor is a meter; recognition needs motion, door or other on/off sensors".into());
    }
    warnings
}

fn home_clock(draft: &Draft) -> Clock {
    let has_instants = !draft.episodes.events.is_empty() || draft.rows.iter().any(|row| row.is_instant);
    match (&draft.options.time_zone, &draft.options.system_time_zone) {
        (Some(_), _) if has_instants => draft.zone.clone(),
        (None, Some(system)) if draft.has_zoned_times => Clock::in_zone(system).unwrap_or_default(),
        _ => Clock::default(),
    }
}

/// Where a drafted sensor went in the log, and what brings its values into 0..1.
#[derive(Clone, Copy)]
struct Kept {
    id: SensorId,
    divisor: f32,
}

fn keep_sensors(draft: &mut Draft, log: &mut Log) -> Vec<Option<Kept>> {
    let mut ranges = vec![ValueRange::default(); draft.sensors.list.len()];
    // By first reading, so that ids do not depend on how the files were ordered.
    let mut order = Vec::new();
    let from_rows = draft.rows.iter().map(|row| (usize::from(row.sensor), row.value));
    let readings =
        draft.episodes.events.iter().map(|event| event.reading).filter(|reading| reading.change != Change::Nothing);
    for (sensor, value) in from_rows.chain(readings.map(|reading| (reading.sensor.index(), reading.value))) {
        order.extend((ranges[sensor].count == 0).then_some(sensor));
        ranges[sensor].add(value);
    }
    let mut kept = vec![None; ranges.len()];
    for index in order {
        let (range, name) = (ranges[index], draft.names.sensor_name(&draft.sensors.list[index]));
        let chosen =
            draft.options.kinds.iter().find(|(chosen, _)| chosen.eq_ignore_ascii_case(&name)).map(|(_, kind)| *kind);
        let kind = chosen.or(draft.episodes.kinds.get(index).copied().flatten()).unwrap_or_else(|| range.kind(&name));
        let left_out = draft.options.left_out.iter().any(|unwanted| unwanted.eq_ignore_ascii_case(&name));
        let mut sensor = Sensor::new(&name, kind);
        draft.names.locate(&mut sensor);
        let room = sensor.likely_room().map(String::from);
        draft.report.sensor_list.push(SensorUse { name, kind, room, events: range.count, left_out });
        if !left_out {
            let divisor = if kind == SensorKind::LightSwitch && range.highest > 1.0 { 100.0 } else { 1.0 };
            kept[index] = Some(Kept { id: SensorId(log.sensors.len() as u16), divisor });
            log.sensors.push(sensor);
        }
    }
    kept
}

fn map_labels(draft: &mut Draft, log: &mut Log) -> Result<Vec<Option<ActivityId>>, String> {
    if draft.options.keep_labels && !draft.labels.list.iter().all(|label| ACTIVITIES.contains(&label.as_str())) {
        log.activities.clear();
    }
    let mut mapping = Vec::new();
    for written in &draft.labels.list {
        let label = draft.names.activity_name(written).to_owned();
        let activity = labels::activity(&label, &draft.options);
        let too_many =
            || format!("there are more than {} activities, the limit; map some labels together", ActivityId::LIMIT);
        mapping.push(activity.as_deref().map(|name| log.activity_id(name).ok_or_else(too_many)).transpose()?);
        draft.report.label_mapping.push(LabelUse { label, activity, events: 0 });
    }
    Ok(mapping)
}

fn fill_events(draft: &mut Draft, log: &mut Log, sensors: &[Option<Kept>], mapping: &[Option<ActivityId>]) {
    let uses = &mut draft.report.label_mapping;
    let mut activity = |label: Option<u16>| {
        let label = usize::from(label?);
        uses[label].events += 1;
        mapping[label]
    };
    let rows = std::mem::take(&mut draft.rows).into_iter().filter_map(|row| {
        let Kept { id, divisor } = sensors[usize::from(row.sensor)]?;
        Some(Event::new(row.micros, id, row.value / divisor, activity(row.label.map(|label| label.id))))
    });
    log.events = rows.collect();
    log.cut_into_days();

    let episodes = std::mem::take(&mut draft.episodes);
    let ends = episodes.starts.iter().skip(1).copied().chain([episodes.events.len()]);
    for (mut at, end) in
        episodes.starts.iter().copied().zip(ends).filter(|_| !log.sensors.is_empty()).collect::<Vec<_>>()
    {
        let (date, mut kept) = (log.clock.date(episodes.events[at].micros), Vec::new());
        for step in episodes.events[at..end].split_inclusive(|event| !event.step_goes_on) {
            let activity = activity(episodes.labels[at]);
            at += step.len();
            kept.extend(step.iter().map(|&event| {
                let mut event = Event { activity, ..event };
                match sensors.get(event.reading.sensor.index()).copied().flatten() {
                    Some(sensor) => event.reading.sensor = sensor.id,
                    // The vector still gets its answer.
                    None => (event.reading.sensor, event.reading.change) = (SensorId(0), Change::Nothing),
                }
                event
            }));
        }
        log.push_day(date, kept);
        draft.report.episodes += 1;
    }
    log.events.shrink_to_fit();
}

fn why_no_events(draft: &Draft, whole: &str, has_activities: bool) -> ReadError {
    let cause = match (draft.report.skipped.first(), draft.report.warnings.first()) {
        _ if !draft.report.sensor_list.is_empty() => "every sensor is left out".into(),
        _ if has_activities || draft.report.formats == ["name table"] => {
            let cause = "there are labels or names but no sensor events; add the sensor file";
            return ReadError { remedy: Some(Remedy::AddEvents), ..ReadError::new(whole, None, cause) };
        }
        (Some(first), _) => {
            return ReadError::new(
                &first.file,
                Some(first.line),
                format!("{}, and no other line holds a reading", first.reason),
            );
        }
        (None, Some(note)) => format!("there are no sensor events ({note})"),
        (None, None) => "there are no sensor events".into(),
    };
    ReadError::new(whole, None, cause)
}
