use std::{fs::File, path::PathBuf, sync::Arc};

use hearth_core::{
    activity::{Recogniser, Replay},
    agent,
    formats::{self, Import, Input, LogFormat, ReadError, ReadOptions, Remedy, Report},
    guess_from_days,
    home::{self, HomeFile, Step},
    simulate::Simulator,
};
use hearth_study::{
    analysis::first_test_day,
    compare::{Protocol, group_by_home},
};
use pyo3::{prelude::*, pybacked::PyBackedBytes};
use serde::Serialize;

use crate::error::{Result, by_name, from_json, to_json};

/// A name, with the content if it is no file's, and whether it was found in a folder.
#[derive(FromPyObject)]
pub struct Source(PathBuf, Option<PyBackedBytes>, bool);

impl Source {
    fn input(&self) -> Input {
        let Self(path, content, is_in_folder) = self;
        let path = path.clone();
        let name = path.display().to_string();
        let input = match content {
            Some(content) => Input::from_bytes(name, content.to_vec()),
            None => Input::new(name, move || Ok(Box::new(File::open(&path)?))),
        };
        if *is_in_folder { input.in_folder() } else { input }
    }
}

/// 1 unless each source is a labelled log by itself, as on the command line.
fn count_homes(sources: &[Source], options: &ReadOptions) -> usize {
    let labelled_log = |source: &Source| {
        let log = formats::read(&[source.input()], options).ok()?.log;
        log.has_labels(log.all_days()).then_some(log)
    };
    let are_several_given = sources.len() > 1 && sources.iter().all(|Source(.., is_in_folder)| !is_in_folder);
    let logs: Option<Vec<_>> = are_several_given.then(|| sources.iter().map(labelled_log).collect()).flatten();
    logs.map_or(1, |logs| group_by_home(&logs).len())
}

/// Names the option that would get past the fault.
fn with_advice(fault: ReadError) -> String {
    match fault.remedy {
        Some(Remedy::ChooseColumns { .. }) => format!("{fault}; name them with the option columns"),
        Some(Remedy::ChooseDateOrder) => format!("{fault}; say which with the option date_order"),
        _ => fault.to_string(),
    }
}

/// What rows of events and of predictions both begin with.
#[derive(Serialize)]
struct Moment<'a> {
    datetime: String,
    sensor: &'a str,
}

#[derive(Serialize)]
struct EventRow<'a> {
    #[serde(flatten)]
    moment: Moment<'a>,
    value: Option<f32>,
    activity: Option<&'a str>,
    is_test: bool,
}

#[derive(Serialize)]
struct PredictionRow<'a> {
    #[serde(flatten)]
    moment: Moment<'a>,
    prediction: &'a str,
    confidence: f32,
    is_other: bool,
}

#[pyclass(frozen)]
pub struct Log {
    pub log: Arc<home::Log>,
    report: Report,
}

#[pymethods]
impl Log {
    #[new]
    fn new(py: Python, sources: Vec<Source>, options: &str, rooms: Option<&str>) -> Result<Self> {
        let mut options: ReadOptions = from_json(options)?;
        options.system_time_zone = std::env::var("TZ").ok().or_else(|| iana_time_zone::get_timezone().ok());
        let read = || formats::read(&sources.iter().map(Source::input).collect::<Vec<_>>(), &options);
        let Import { mut log, mut report, .. } = py.detach(read).map_err(with_advice)?;
        if let homes @ 2.. = py.detach(|| count_homes(&sources, &options)) {
            report.warnings.push(format!("these logs look like {homes} homes, and are joined; read each by itself"));
        }
        if let Some(home_file) = rooms {
            log.take_rooms(&HomeFile::from_json(home_file)?.into_layout());
        }
        Ok(Self { log: Arc::new(log), report })
    }

    fn report(&self) -> Result<String> {
        to_json(&self.report)
    }

    fn events(&self) -> Result<String> {
        let log = &*self.log;
        let training_steps = log.steps(0..first_test_day(log)).count();
        let rows = log.steps(log.all_days()).enumerate().map(|(place, (step, label))| EventRow {
            moment: self.moment(&step),
            value: step.lead().map(|reading| reading.value),
            activity: label.map(|label| log.activities[label.index()].as_str()),
            is_test: place >= training_steps,
        });
        to_json(&rows.collect::<Vec<_>>())
    }

    fn folds(&self, protocol: &str) -> Result<Vec<[String; 2]>> {
        Ok(by_name::<Protocol>(protocol)?.test_dates(&self.log)?)
    }

    fn guess(&self, py: Python) -> Result<String> {
        let guess = py.detach(|| guess_from_days(&self.log, self.log.all_days()));
        self.predictions(py, &guess.ok_or("too few sensors have a known room; give read a home file as rooms")?)
    }
}

impl Log {
    fn moment(&self, step: &Step) -> Moment<'_> {
        let sensor = step.lead().map_or("", |reading| &self.log.sensors[reading.sensor.index()].name);
        Moment { datetime: self.log.clock.write(step.micros), sensor }
    }

    fn predictions(&self, py: Python, recogniser: &Recogniser) -> Result<String> {
        let replay = Replay::new(recogniser, &self.log, 0);
        let activities = replay.activities().to_vec();
        let answered = self.log.steps(self.log.all_days()).zip(replay.flatten());
        let rows = answered.map(|((step, _), answer)| PredictionRow {
            moment: self.moment(&step),
            prediction: &activities[usize::from(answer.activity)],
            confidence: answer.confidence,
            is_other: answer.is_other,
        });
        py.detach(|| to_json(&rows.collect::<Vec<_>>()))
    }
}

#[pyclass(frozen)]
pub struct Model(pub agent::Model);

#[pymethods]
impl Model {
    #[staticmethod]
    fn train(py: Python, log: &Log, days: Option<usize>) -> Result<Self> {
        let all = log.log.days.len();
        let model = py.detach(|| agent::Model::train(&log.log, 0..days.unwrap_or(all).min(all), &mut |_| {}))?;
        model.why_useless().map_or(Ok(Self(model)), |reason| Err(reason.into()))
    }

    #[staticmethod]
    fn from_bytes(content: &[u8]) -> Result<Self> {
        Ok(Self(agent::Model::from_bytes(content)?))
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn mismatch(&self, log: &Log) -> Option<String> {
        self.0.mismatch(&log.log)
    }

    fn predict(&self, py: Python, log: &Log) -> Result<String> {
        let recogniser = self.0.recogniser.as_ref();
        log.predictions(py, recogniser.ok_or("this model was trained with no labels, so it cannot predict; try guess")?)
    }
}

/// As CSV.
#[pyfunction]
pub fn simulate(home: &str, days: usize, seed: u64) -> Result<Vec<u8>> {
    let mut csv = Vec::new();
    let log = Simulator::new(by_name(home)?, seed).log(days);
    formats::write_log(&log, log.all_days(), LogFormat::WsuCsv, &mut csv)?;
    Ok(csv)
}
