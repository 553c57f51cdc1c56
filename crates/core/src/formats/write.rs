//! Writes a log in the formats that other tools read.

use std::{io, ops::Range};

use serde::{Deserialize, Serialize};

use crate::{
    home::{Change, Event, Log, SensorKind, spreadsheet_text},
    protocol::Snapshots,
};

/// A format that [`write_log`] can write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LogFormat {
    /// SmartEnv vectors, one a line, with the label as `action`.
    JsonLines,
    /// WSU's training layout: `datetime,sensor,value,activity`.
    WsuCsv,
    /// CASAS text with a label on every line.
    Casas,
}

/// Writes some days of a log, counted as in [`Log::days`].
pub fn write_log(log: &Log, days: Range<usize>, format: LogFormat, out: &mut dyn io::Write) -> io::Result<()> {
    match format {
        LogFormat::JsonLines => write_vectors(log, days, out),
        LogFormat::WsuCsv => write_wsu_csv(log, days, out),
        LogFormat::Casas => write_casas(log, days, out),
    }
}

fn write_vectors(log: &Log, days: Range<usize>, out: &mut dyn io::Write) -> io::Result<()> {
    let mut snapshots = Snapshots::all_off(log);
    for (step, label) in log.steps(days) {
        let mut vector = snapshots.vector_after(&step);
        vector.action = label.map(|label| log.activities[label.index()].as_str().into());
        serde_json::to_writer(&mut *out, &vector)?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

fn write_wsu_csv(log: &Log, days: Range<usize>, out: &mut dyn io::Write) -> io::Result<()> {
    let mut rows = row_writer(b',', out);
    rows.write_record(["datetime", "sensor", "value", "activity"])?;
    for event in log.events_of(days).iter().filter(|event| gets_a_row(event)) {
        let time = log.clock.write(event.micros);
        let sensor = spreadsheet_text(&log.sensors[event.reading.sensor.index()].name);
        let value = format!("{:?}", event.reading.value);
        let label = spreadsheet_text(event.activity.map_or("", |label| &log.activities[label.index()]));
        rows.write_record([time.as_str(), &sensor, &value, &label])?;
    }
    rows.flush()
}

fn write_casas(log: &Log, days: Range<usize>, out: &mut dyn io::Write) -> io::Result<()> {
    let mut rows = row_writer(casas_separator(log), out);
    for event in log.events_of(days).iter().filter(|event| gets_a_row(event)) {
        let sensor = &log.sensors[event.reading.sensor.index()];
        for date_or_time in log.clock.write(event.micros).splitn(2, ' ') {
            rows.write_field(date_or_time)?;
        }
        rows.write_field(spreadsheet_text(&sensor.name).as_bytes())?;
        rows.write_field(casas_value(sensor.kind, event.reading.value))?;
        if let Some(label) = event.activity {
            rows.write_field(spreadsheet_text(&log.activities[label.index()]).as_bytes())?;
        }
        // An empty record ends the row.
        rows.write_record(None::<&str>)?;
    }
    rows.flush()
}

fn row_writer(separator: u8, out: &mut dyn io::Write) -> csv::Writer<&mut dyn io::Write> {
    csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(out)
}

/// Rows hold readings only. They cannot say that a sensor vanished, or that it appeared while off.
fn gets_a_row(event: &Event) -> bool {
    let reading = event.reading;
    reading.change == Change::Value || (reading.change == Change::Appeared && reading.value != 0.0)
}

/// Names with spaces need the comma dialect of CASAS.
fn casas_separator(log: &Log) -> u8 {
    let is_plain = |name: &String| !name.contains(|c: char| c.is_whitespace() || ",;|\"".contains(c));
    let mut names = log.sensors.iter().map(|sensor| &sensor.name).chain(&log.activities);
    if names.all(is_plain) { b' ' } else { b',' }
}

fn casas_value(kind: SensorKind, value: f32) -> String {
    match (kind, value) {
        (SensorKind::Numeric, _) => format!("{value:?}"),
        (SensorKind::Door, 1.0) => "OPEN".into(),
        (SensorKind::Door, 0.0) => "CLOSE".into(),
        (_, 1.0) => "ON".into(),
        (_, 0.0) => "OFF".into(),
        _ => format!("{value:?}"),
    }
}
