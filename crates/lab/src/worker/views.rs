//! Cuts a log and its predictions down to what a screen draws.

use hearth_core::{
    activity::{Interval, Prediction, intervals},
    home::{Change, DAY, Day, HOUR, Log, MINUTE, Step},
};
use hearth_study::analysis::Run;

use crate::messages::{Answers, DayView, Marking, Moment, NOTHING, OTHER, Raster, StepView, UNLABELLED};

/// How far a band reaches into a silence after its last step.
const LINGER_MICROS: i64 = 5 * MINUTE;
/// A raster has a bin for every five minutes; a long log's has one for every twenty, to keep it small.
const FINE_BINS: usize = 288;
const COARSE_BINS: usize = 72;
const MOST_FINE_DAYS: usize = 120;
const MOST_MOMENTS: usize = 12;

/// Milliseconds since the day's midnight.
fn time_in(day: &Day, step: &Step) -> u32 {
    ((step.local_micros - day.date.midnight()) / 1_000).clamp(0, u32::MAX.into()) as u32
}

fn steps<'a>(log: &'a Log, index: usize, predictions: Option<&'a [Prediction]>) -> impl Iterator<Item = StepView> {
    // An episode is never repaired, but a playhead cannot go backwards.
    let mut latest = 0;
    log.steps(index..index + 1).zip(log.labels_known(index..index + 1)).enumerate().map(
        move |(at, ((step, truth), is_label_known))| {
            latest = time_in(&log.days[index], &step).max(latest);
            let (sensor, value) = step.lead().map(|reading| (reading.sensor.0, reading.value)).unzip();
            StepView {
                time: latest,
                sensor,
                value: value.unwrap_or_default(),
                truth: truth.map(|truth| truth.index() as u8),
                is_label_known,
                prediction: predictions.and_then(|all| all.get(at).copied()),
            }
        },
    )
}

fn bands(steps: &[StepView], label: impl Fn(&StepView) -> Option<u8>) -> Vec<Interval<u8>> {
    bands_of(steps.iter().filter_map(|step| Some((step.time, label(step)?))))
}

/// From times with their labels. Each run lasts until the next, or a little way into a longer silence.
pub fn bands_of(labels: impl Iterator<Item = (u32, u8)>) -> Vec<Interval<u8>> {
    let mut runs = intervals(labels.map(|(time, label)| (i64::from(time) * 1_000, label)));
    for at in 0..runs.len() {
        let next = runs.get(at + 1).map_or(i64::MAX, |next| next.start_micros);
        runs[at].end_micros = next.min(runs[at].end_micros + LINGER_MICROS);
    }
    runs
}

fn true_label(step: &StepView) -> Option<u8> {
    Some(step.truth.unwrap_or(if step.is_label_known { OTHER } else { UNLABELLED }))
}

fn causal_label(step: &StepView) -> Option<u8> {
    step.prediction.map(|prediction| if prediction.is_other { OTHER } else { prediction.activity })
}

fn reviewed_label(step: &StepView) -> Option<u8> {
    step.prediction.map(|prediction| if prediction.reviewed_is_other { OTHER } else { prediction.reviewed })
}

pub fn day(log: &Log, index: usize, activities: &[String], predictions: Option<&[Prediction]>) -> DayView {
    let steps: Vec<_> = steps(log, index, predictions).collect();
    let mut readings = vec![Vec::new(); log.sensors.len()];
    for ((step, _), view) in log.steps(index..index + 1).zip(&steps) {
        for reading in step.readings().filter(|reading| reading.change != Change::Appeared || reading.value > 0.0) {
            readings[reading.sensor.index()].push((view.time, reading.value));
        }
    }
    DayView {
        index,
        date: log.days[index].date,
        sensors: log.sensors.clone(),
        activities: activities.to_vec(),
        truth: bands(&steps, true_label).into_iter().filter(|band| band.label != UNLABELLED).collect(),
        predicted: bands(&steps, causal_label),
        reviewed: bands(&steps, reviewed_label),
        entries: Vec::new(),
        steps,
        readings,
        by_scoring_model: None,
    }
}

fn bins_a_day(log: &Log) -> usize {
    if log.days.len() > MOST_FINE_DAYS { COARSE_BINS } else { FINE_BINS }
}

fn bin_of(time: u32, bins: usize) -> usize {
    ((i64::from(time) * 1_000 * bins as i64 / DAY) as usize).min(bins - 1)
}

fn raster(log: &Log, run: Option<&Run>, row: impl Fn(&[StepView], &mut [u8])) -> Raster {
    let draw = |index| {
        let mut bins = vec![NOTHING; bins_a_day(log)];
        row(&steps(log, index, run.and_then(|run| run.day(index))).collect::<Vec<_>>(), &mut bins);
        bins
    };
    log.all_days().map(draw).collect()
}

/// Each bin shows what was going on at its middle.
fn paint(bands: &[Interval<u8>], bins: &mut [u8]) {
    let (count, width) = (bins.len(), DAY / bins.len() as i64);
    for band in bands {
        let [first, end] =
            [band.start_micros, band.end_micros].map(|micros| (((micros + width / 2) / width) as usize).min(count));
        bins[first..end].fill(band.label);
    }
}

pub fn truth_raster(log: &Log) -> Raster {
    raster(log, None, |steps, bins| paint(&bands(steps, true_label), bins))
}

pub fn predicted_raster(log: &Log, run: &Run) -> Raster {
    raster(log, Some(run), |steps, bins| paint(&bands(steps, reviewed_label), bins))
}

pub fn error_raster(log: &Log, run: &Run) -> Raster {
    raster(log, Some(run), |steps, bins| {
        let count = bins.len();
        let bin = |step: &StepView| bin_of(step.time, count);
        for steps in steps.chunk_by(|a, b| bin(a) == bin(b)) {
            let scored = steps.iter().filter(|step| step.marking().is_some()).count();
            let wrong = 100 * steps.iter().filter(|step| step.is_mistake()).count();
            bins[bin(&steps[0])] = wrong.checked_div(scored).map_or(NOTHING, |share| share as u8);
        }
    })
}

pub fn answers(log: &Log, run: &Run) -> Answers {
    let mut mistakes = Vec::new();
    for day in run.first_day..log.days.len() {
        let wrong = steps(log, day, run.day(day)).filter(StepView::is_mistake);
        mistakes.extend(
            wrong.filter_map(|step| Some(Moment { day, time: step.time, marking: step.marking()?, events: 1 })),
        );
    }
    mistakes.dedup_by_key(|mistake| (mistake.day, bin_of(mistake.time, bins_a_day(log))));
    Answers { first_day: run.first_day, mistakes }
}

pub fn hours_a_day(log: &Log, run: &Run) -> Vec<f64> {
    let mut hours = vec![0.0; run.activities.len()];
    for index in run.first_day..log.days.len() {
        for band in bands(&steps(log, index, run.day(index)).collect::<Vec<_>>(), reviewed_label)
            .iter()
            .filter(|band| band.label != OTHER)
        {
            hours[usize::from(band.label)] +=
                (band.end_micros - band.start_micros) as f64 / HOUR as f64 / run.days.len() as f64;
        }
    }
    hours
}

/// The longest few.
pub fn moments(log: &Log, run: &Run, marking: Marking) -> Vec<Moment> {
    let in_day = |day| {
        let matches = |step: StepView| (step.time.into(), step.marking() == Some(marking));
        let runs = intervals(steps(log, day, run.day(day)).map(matches)).into_iter().filter(|run| run.label);
        runs.map(move |run| Moment { day, time: run.start_micros as u32, marking, events: run.events })
    };
    let mut moments: Vec<_> = (run.first_day..log.days.len()).flat_map(in_day).collect();
    moments.sort_by_key(|moment| std::cmp::Reverse(moment.events));
    moments.truncate(MOST_MOMENTS);
    moments
}

/// By the true label where there is one, else by the answer.
pub fn heat(log: &Log, run: Option<&Run>, activity: u8) -> Vec<u32> {
    let mut firings = vec![0; log.sensors.len()];
    for step in log.all_days().flat_map(|day| steps(log, day, run.and_then(|run| run.day(day)))) {
        if let Some(sensor) =
            step.sensor.filter(|_| step.value > 0.0 && step.truth.or(causal_label(&step)) == Some(activity))
        {
            firings[usize::from(sensor)] += 1;
        }
    }
    firings
}
