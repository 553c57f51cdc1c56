//! Lines up the rows of a file of predictions with a log's events, by time and sensor.

use std::collections::{BTreeMap, HashMap, VecDeque};

use hearth_core::home::{Log, SECOND, SensorId, spreadsheet_text};
use serde::{Deserialize, Serialize};

use super::{
    predictions_file::{AnswerColumn, PredictionsFile, Row},
    sheet::{Method, Sheet},
};
use crate::text::shortened;

/// Answers that name no activity on purpose.
const NO_ACTIVITY: [&str; 2] = ["", "other"];
const QUOTED_CHARACTERS: usize = 60;
/// Of a file that may as well be a log, this share of the rows must be events that the log has already. Set by hand.
const LEAST_SHARE_THAT_FITS: f64 = 0.9;

/// A row that cannot be used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Misfit {
    pub line: u64,
    pub reason: String,
}

pub struct LinedUp {
    pub method: Method,
    pub misfits: Vec<Misfit>,
    /// The test events that have no row, as places in [`Sheet::events`].
    pub unanswered: Vec<usize>,
    /// Every answer that has an event, scored or not, by its place among the log's steps.
    pub by_step: HashMap<usize, Option<usize>>,
}

/// How a file falls short of the test events.
#[derive(Serialize)]
pub struct Mismatch {
    pub method: String,
    /// They count as wrong.
    pub events_with_no_row: usize,
    pub unused_rows: Vec<Misfit>,
}

/// The steps that no row has taken yet, by their time.
struct FreeSteps<'a> {
    log: &'a Log,
    by_time: BTreeMap<i64, VecDeque<(usize, Option<SensorId>)>>,
}

impl PredictionsFile {
    /// Its answers to the sheet's events, the rows that do not fit the log, and the test events that have no row.
    /// A row for an event that is not scored is no fault.
    pub fn line_up(&self, name: &str, log: &Log, sheet: &Sheet) -> LinedUp {
        let mut free = FreeSteps::of(log);
        let mut by_step = HashMap::new();
        let mut misfits = Vec::new();
        let is_scored = |step| sheet.events.binary_search_by_key(&step, |event| event.step).is_ok();
        for row in &self.rows {
            let mut note = |reason| misfits.push(Misfit { line: row.line, reason });
            let Ok(step) = free.take(row).map_err(&mut note) else { continue };
            let answer = activity_of(row, &sheet.activities);
            by_step.insert(step, answer.clone().unwrap_or_default());
            if let Err(reason) = answer
                && is_scored(step)
            {
                note(reason);
            }
        }
        let unanswered = (0..sheet.events.len()).filter(|event| !by_step.contains_key(&sheet.events[*event].step));
        let answers = sheet.events.iter().map(|event| by_step.get(&event.step).copied().flatten());
        LinedUp {
            unanswered: unanswered.collect(),
            method: Method { name: name.into(), answers: answers.collect() },
            misfits,
            by_step,
        }
    }

    /// Whether it holds predictions for the log, and not more of the log, or its labels.
    pub fn seems_to_answer(&self, log: &Log) -> bool {
        if !self.has_label_column {
            return true;
        }
        let labels: Vec<_> = log.steps(log.all_days()).map(|(_, label)| label.map(|label| label.index())).collect();
        let mut free = FreeSteps::of(log);
        let fitting: Vec<_> = self.rows.iter().filter_map(|row| Some((row, free.take(row).ok()?))).collect();
        let differs_from_label = |(row, step): &(&Row, usize)| {
            let answer = activity_of(row, &log.activities).unwrap_or_default();
            answer.zip(labels[*step]).is_some_and(|(answer, label)| answer != label)
        };
        let has_answers_of_its_own = match self.answer_column {
            AnswerColumn::Predictions => true,
            AnswerColumn::Labels => fitting.iter().any(differs_from_label),
        };
        has_answers_of_its_own && fitting.len() as f64 > LEAST_SHARE_THAT_FITS * self.rows.len() as f64
    }
}

impl LinedUp {
    /// `None` if it answers a test event.
    pub fn why_useless(&self, log: &Log, sheet: &Sheet) -> Option<String> {
        let first = sheet.events.first().filter(|_| self.unanswered.len() == sheet.events.len())?;
        Some(format!("no row lines up with a test event; the first of those is at {}", log.clock.write(first.micros)))
    }

    /// A copy of a log keeps its true labels, and those are scored if the column of answers has an unknown name.
    pub fn caution(&self, sheet: &Sheet) -> Option<&'static str> {
        let answered = || self.method.answers.iter().zip(&sheet.events).filter(|(answer, _)| answer.is_some());
        let is_perfect = answered().next().is_some() && answered().all(|(answer, event)| *answer == Some(event.truth));
        is_perfect.then_some("every answer is the true label; are your own answers in a column called prediction?")
    }

    /// `None` if every row and every test event found its match.
    pub fn mismatch(&self) -> Option<Mismatch> {
        (!self.misfits.is_empty() || !self.unanswered.is_empty()).then(|| Mismatch {
            method: self.method.name.clone(),
            events_with_no_row: self.unanswered.len(),
            unused_rows: self.misfits.clone(),
        })
    }
}

impl<'a> FreeSteps<'a> {
    fn of(log: &'a Log) -> Self {
        let mut by_time = BTreeMap::<_, VecDeque<_>>::new();
        for (place, (step, _)) in log.steps(log.all_days()).enumerate() {
            by_time.entry(step.micros).or_default().push_back((place, step.lead().map(|reading| reading.sensor)));
        }
        Self { log, by_time }
    }

    /// Events that share a time and a sensor are taken in order.
    fn take(&mut self, row: &Row) -> Result<usize, String> {
        let Self { log, by_time } = self;
        let time = shortened(&row.time, QUOTED_CHARACTERS);
        let micros = log.clock.read(&time).map_err(|fault| fault.to_string())?;
        let Some(steps) = by_time.get_mut(&micros) else {
            let near =
                by_time.range(micros - SECOND + 1..micros + SECOND).min_by_key(|(near, _)| near.abs_diff(micros));
            let advice = near.map(|(near, _)| format!("; give times in full, as in {}", log.clock.write(*near)));
            return Err(format!("the log has no event at {time}{}", advice.unwrap_or_default()));
        };
        let fits = |sensor: Option<SensorId>| {
            let name = sensor.map_or("", |sensor| &log.sensors[sensor.index()].name);
            row.sensor.as_ref().is_none_or(|written| is_named(name, written))
        };
        let taken = steps.iter().position(|(_, sensor)| fits(*sensor)).and_then(|place| steps.remove(place));
        let (step, _) = taken.ok_or_else(|| {
            let sensor = shortened(row.sensor.as_deref().unwrap_or("any sensor"), QUOTED_CHARACTERS);
            format!("the log has no event of {sensor} at {time}, or an earlier row has answered it")
        })?;
        Ok(step)
    }
}

fn activity_of(row: &Row, activities: &[String]) -> Result<Option<usize>, String> {
    let known = activities.iter().position(|name| is_named(name, &row.answer));
    if known.is_none() && !NO_ACTIVITY.iter().any(|name| is_named(name, &row.answer)) {
        return Err(format!("{:?} is not one of the activities", shortened(&row.answer, QUOTED_CHARACTERS)));
    }
    Ok(known)
}

/// A name as it is compared: in any case, and whether or not it is marked as text for a spreadsheet.
fn is_named(name: &str, written: &str) -> bool {
    name.eq_ignore_ascii_case(written) || spreadsheet_text(name).eq_ignore_ascii_case(written)
}

#[cfg(test)]
mod tests {
    use hearth_core::formats::{Input, ReadOptions, read};

    use super::*;

    const LOG: &str = "datetime,sensor,value,activity\n2011-06-15 10:00,M1,ON,cook\n2011-06-15 11:00,M2,ON,eat\n";

    fn seems_to_answer(text: &str) -> bool {
        let log = read(&[Input::from_bytes("log.csv", LOG)], &ReadOptions::default()).unwrap().log;
        PredictionsFile::read(text.as_bytes()).unwrap().seems_to_answer(&log)
    }

    #[test]
    fn predictions_are_told_from_more_of_the_log() {
        assert!(seems_to_answer("datetime,sensor,prediction\n2020-01-01 10:00,M9,cook"));
        assert!(seems_to_answer(&LOG.replace("eat", "cook")));
        assert!(seems_to_answer(&LOG.replace("activity", "activity,confidence")));

        assert!(!seems_to_answer(LOG));
        assert!(!seems_to_answer(&LOG.replace("cook", "")));
        assert!(!seems_to_answer(&LOG.replace("eat", "cook").replace("-15", "-16")));
    }
}
