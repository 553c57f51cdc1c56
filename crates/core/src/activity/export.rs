//! Predictions and activity intervals as CSV.

use std::io;

use super::{recogniser::Recogniser, replay::Replay, review::intervals};
use crate::home::{Log, spreadsheet_text};

/// Writes a row per step from `first_day` on. Every column depends on earlier events only.
pub fn write_predictions(
    recogniser: &Recogniser,
    log: &Log,
    first_day: usize,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let mut rows = csv::Writer::from_writer(out);
    rows.write_record(["datetime", "sensor", "value", "activity", "confidence", "other_probability"])?;
    let mut tracker = Replay::new(recogniser, log, first_day).tracker().clone();
    for (step, _) in log.steps(first_day..log.days.len()) {
        let answer = recogniser.answer(&mut tracker, &step);
        let lead = step.lead();
        rows.write_record([
            log.clock.write(step.micros).as_str(),
            &spreadsheet_text(lead.map_or("", |reading| &log.sensors[reading.sensor.index()].name)),
            &lead.map_or(String::new(), |reading| format!("{:?}", reading.value)),
            &spreadsheet_text(&recogniser.activities[answer.activity]),
            &format!("{:.4}", answer.confidence),
            &format!("{:.4}", recogniser.other_probability(&tracker)),
        ])?;
    }
    rows.flush()
}

/// Writes the intervals of review mode, with "other" where no activity fits.
pub fn write_intervals(
    recogniser: &Recogniser,
    log: &Log,
    first_day: usize,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let replay = Replay::new(recogniser, log, first_day);
    let names = replay.activities().to_vec();
    let labels = replay.flatten().map(|prediction| (!prediction.reviewed_is_other).then_some(prediction.reviewed));
    let times = log.steps(first_day..log.days.len()).map(|(step, _)| step.micros);
    let mut rows = csv::Writer::from_writer(out);
    rows.write_record(["start", "end", "activity", "events"])?;
    for interval in intervals(times.zip(labels)) {
        let start = log.clock.write(interval.start_micros);
        let end = log.clock.write(interval.end_micros);
        let name = spreadsheet_text(interval.label.map_or("other", |activity| &names[usize::from(activity)]));
        rows.write_record([start.as_str(), &end, &name, &interval.events.to_string()])?;
    }
    rows.flush()
}
