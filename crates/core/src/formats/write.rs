//! Writes a log in the formats that other tools read.

use std::{io, ops::Range};

use serde::{Deserialize, Serialize};

use crate::{
    home::{Change, Log, SensorKind, spreadsheet_text},
    protocol::Snapshots,
};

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

pub fn write_log(log: &Log, days: Range<usize>, format: LogFormat, out: &mut dyn io::Write) -> io::Result<()> {
    match format {
        LogFormat::JsonLines => write_vectors(log, days, out),
        LogFormat::WsuCsv | LogFormat::Casas => write_rows(log, days, format == LogFormat::Casas, out),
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

fn write_rows(log: &Log, days: Range<usize>, as_casas: bool, out: &mut dyn io::Write) -> io::Result<()> {
    // Names with spaces need the comma dialect of CASAS.
    let is_plain = |name: &String| !name.contains(|c: char| c.is_whitespace() || ",;|\"".contains(c));
    let spaced = as_casas && log.sensors.iter().map(|sensor| &sensor.name).chain(&log.activities).all(is_plain);
    let mut rows =
        csv::WriterBuilder::new().delimiter(if spaced { b' ' } else { b',' }).flexible(true).from_writer(out);
    if !as_casas {
        rows.write_record(["datetime", "sensor", "value", "activity"])?;
    }
    for event in log.events_of(days) {
        let (reading, sensor) = (event.reading, &log.sensors[event.reading.sensor.index()]);
        if reading.change != Change::Value && (reading.change != Change::Appeared || reading.value == 0.0) {
            continue;
        }
        let time = log.clock.write(event.micros);
        let label = event.activity.map(|label| spreadsheet_text(&log.activities[label.index()]));
        let value = match (as_casas, sensor.kind, reading.value) {
            (false, ..) | (_, SensorKind::Numeric, _) => format!("{:?}", reading.value),
            (_, SensorKind::Door, 1.0) => "OPEN".into(),
            (_, SensorKind::Door, 0.0) => "CLOSE".into(),
            (_, _, 1.0) => "ON".into(),
            (_, _, 0.0) => "OFF".into(),
            (_, _, level) => format!("{level:?}"),
        };
        let time = time.splitn(if as_casas { 2 } else { 1 }, ' ');
        let label = label.as_deref().or((!as_casas).then_some(""));
        rows.write_record(time.chain([&spreadsheet_text(&sensor.name), value.as_str()]).chain(label))?;
    }
    rows.flush()
}
