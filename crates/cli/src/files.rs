//! Opens logs, models and home files, and names the file in every error.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use hearth_core::{
    agent::Model,
    formats::{self, ColumnChoice, DateOrder, Import, Input, ReadError, ReadOptions, Remedy},
    home::{HomeFile, Layout, SensorKind, Snapshot},
};
use hearth_study::{
    analysis::options_for_model,
    text::{MESSAGE_CHARS, shortened},
};
use tempfile::NamedTempFile;

use crate::{recorder, replace::replace};

/// How much of a table's first row an error shows.
const PREVIEW_CHARS: usize = 160;

pub fn named(path: &Path) -> impl Fn() -> String {
    move || path.display().to_string()
}

pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(named(path))
}

pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    write_with(path, |file| file.write_all(content.as_ref()))
}

/// Every file is written through this, so that a failure keeps the old one.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    replace(path, fill).with_context(named(path))
}

/// A log is often the only copy, so a slip in `-o` must not replace it.
pub fn refuse_to_overwrite(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    let Ok(existing) = fs::canonicalize(output) else { return Ok(()) };
    let is_input = inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == existing));
    anyhow::ensure!(!is_input, "{} is also an input; name another file to write", output.display());
    Ok(())
}

pub fn json_lines<T: serde::Serialize>(rows: &[T]) -> Result<String> {
    rows.iter().map(|row| Ok(serde_json::to_string(row)? + "\n")).collect()
}

pub fn read_model(path: &Path) -> Result<Model> {
    Model::from_bytes(&fs::read(path).with_context(named(path))?).with_context(named(path))
}

pub fn read_home(path: &Path) -> Result<Layout> {
    read_home_file(path).map(HomeFile::into_layout)
}

pub fn read_home_file(path: &Path) -> Result<HomeFile> {
    HomeFile::from_json(&read_text(path)?).with_context(named(path))
}

/// Reads a snapshot, or a home file as one.
pub fn read_snapshot(path: &Path) -> Result<Snapshot> {
    Snapshot::from_json(&read_text(path)?).with_context(named(path))
}

/// Parses a word by its name in JSON, such as `day_first` or `day-first`.
pub fn by_name<T: serde::de::DeserializeOwned>(word: &str) -> Result<T, serde_json::Error> {
    serde_json::from_value(word.into()).or_else(|_| serde_json::from_value(word.replace('-', "_").into()))
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    text.rsplit_once('=').map(|(name, value)| (name.into(), value.into())).ok_or("expected NAME=VALUE")
}

fn sensor_kind(text: &str) -> Result<(String, SensorKind)> {
    let (sensor, kind) = pair(text).map_err(|cause| anyhow!(cause))?;
    Ok((sensor, by_name(&kind)?))
}

fn columns(text: &str) -> Result<ColumnChoice, &'static str> {
    match text.split(',').map(String::from).collect::<Vec<_>>().as_slice() {
        [time, sensor, value, activity @ ..] if activity.len() <= 1 => Ok(ColumnChoice {
            time: time.clone(),
            sensor: sensor.clone(),
            value: value.clone(),
            activity: activity.first().cloned(),
        }),
        _ => Err("expected TIME,SENSOR,VALUE and perhaps ACTIVITY; join two columns with +, as in Date+Time"),
    }
}

#[derive(clap::Args, Default, serde::Serialize)]
#[command(next_help_heading = "Reading the log")]
pub struct Reading {
    /// The home's time zone, for times in UTC [default: the model's, else the system's]
    #[arg(long, value_name = "ZONE")]
    time_zone: Option<String>,
    /// day-first, month-first or year-first, for dates such as 01/02/2024
    #[arg(long, value_name = "ORDER", value_parser = by_name::<DateOrder>)]
    date_order: Option<DateOrder>,
    /// The columns of a table, by name or by number from 1. Join two with +, as in Date+Time or device+type; given
    /// only a date or a time of day, Hearth finds the other half
    #[arg(long, value_name = "TIME,SENSOR,VALUE[,ACTIVITY]", value_parser = columns)]
    columns: Option<ColumnChoice>,
    /// Sensors to leave out
    #[arg(long, value_name = "SENSOR,...", value_delimiter = ',')]
    leave_out: Vec<String>,
    /// A sensor's kind: motion, motion_area, door, light_switch, item or numeric
    #[arg(long, value_name = "SENSOR=KIND", value_parser = sensor_kind)]
    kind: Vec<(String, SensorKind)>,
    /// The activity that a label stands for; nothing after = leaves it unscored
    #[arg(long, value_name = "LABEL=ACTIVITY", value_parser = pair)]
    map: Vec<(String, String)>,
    /// Use the log's own labels as the activities
    #[arg(long)]
    keep_labels: bool,
    /// A home file that says which room each sensor is in
    #[arg(long, value_name = "FILE")]
    rooms: Option<PathBuf>,
}

impl Reading {
    /// Reads a log, and says on stderr if any line was skipped or repaired.
    pub fn open(&self, paths: &[PathBuf], model: Option<&Model>) -> Result<Import> {
        let import = self.open_quietly(paths, model)?;
        let report = &import.report;
        if let Some(first) = report.skipped.first().or(report.repaired.first()) {
            let counts = format!(
                "{} line(s) skipped and {} repaired",
                report.skipped.len() + report.unlisted,
                report.repaired.len()
            );
            eprintln!(
                "warning: {counts}, such as {}, line {}: {}; `hearth inspect` lists them",
                first.file, first.line, first.reason
            );
        }
        report.warnings.iter().for_each(|warning| eprintln!("warning: {}", shortened(warning, MESSAGE_CHARS)));
        if let Some(reason) = model.and_then(|model| model.mismatch(&import.log)) {
            eprintln!("warning: the model seems to belong to another home: {reason}");
        }
        Ok(import)
    }

    pub fn open_quietly(&self, paths: &[PathBuf], model: Option<&Model>) -> Result<Import> {
        let options = options_for_model(self.options(), model);
        let mut all_inputs = Vec::new();
        let comes_with_database =
            |path: &Path| recorder::owner(path).is_some_and(|database| paths.iter().any(|other| other == database));
        for path in paths.iter().filter(|path| !comes_with_database(path)) {
            all_inputs.extend(inputs(path)?);
        }
        let mut import = formats::read(&all_inputs, &options).map_err(|fault| with_advice(fault, paths))?;
        if let Some(path) = &self.rooms {
            import.log.take_rooms(&read_home(path)?);
            for listed in &mut import.report.sensor_list {
                if let Some(sensor) = import.log.sensors.iter().find(|sensor| sensor.name == listed.name) {
                    listed.room.clone_from(&sensor.room);
                }
            }
        }
        Ok(import)
    }

    fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.time_zone = self.time_zone.clone();
        options.system_time_zone = std::env::var("TZ").ok().or_else(|| iana_time_zone::get_timezone().ok());
        options.date_order = self.date_order;
        options.columns = self.columns.clone();
        options.keep_labels = self.keep_labels;
        options.left_out = self.leave_out.clone();
        options.kinds = self.kind.iter().cloned().collect();
        for (label, activity) in &self.map {
            options.label_map.insert(label.clone(), (!activity.is_empty()).then(|| activity.clone()));
        }
        options
    }
}

/// Names the path that the user typed, and the flag that would get past the fault.
fn with_advice(mut fault: ReadError, paths: &[PathBuf]) -> anyhow::Error {
    if let [only] = paths
        && fault.line.is_none()
        && !fault.file.starts_with(&named(only)())
    {
        fault.file = named(only)();
    }
    match &fault.remedy {
        Some(Remedy::ChooseColumns { preview }) => {
            let first_row = shortened(&preview.first().map(|row| row.join(", ")).unwrap_or_default(), PREVIEW_CHARS);
            anyhow!(
                "{fault}; name them with --columns TIME,SENSOR,VALUE[,ACTIVITY], joining two with + as in Date+Time \
                 or device+type (the first row is: {first_row})"
            )
        }
        Some(Remedy::ChooseDateOrder) => {
            anyhow!("{fault}; say which with --date-order day-first or --date-order month-first")
        }
        _ => fault.into(),
    }
}

fn inputs(path: &Path) -> Result<Vec<Input>> {
    if path.is_dir() {
        let files = files_in(path).with_context(named(path))?;
        files.iter().map(|file| input_in_folder(file).with_context(named(file))).collect()
    } else {
        Ok(vec![lone_input(path).with_context(named(path))?])
    }
}

fn lone_input(path: &Path) -> Result<Input> {
    let piped = if fs::metadata(path)?.is_file() { None } else { Some(copy_of_pipe(path)?) };
    let file = piped.as_ref().map_or(path, NamedTempFile::path);
    if recorder::is_database(file) {
        let csv = recorder::to_csv(file)?.context(
            "this SQLite database is not Home Assistant's recorder, whose table `states` has a row for each change; \
             export its events as CSV",
        )?;
        return Ok(temporary_input(path, csv));
    }
    Ok(piped.map_or_else(|| file_input(path), |copy| temporary_input(path, copy)))
}

/// Another program's database is left to the core, which reports it as it does any file in a folder that is no log.
fn input_in_folder(path: &Path) -> Result<Input> {
    let csv = if recorder::is_database(path) { recorder::to_csv(path)? } else { None };
    Ok(csv.map_or_else(|| file_input(path).in_folder(), |csv| temporary_input(path, csv)))
}

/// A pipe cannot be read twice, so it is kept in a temporary file.
fn copy_of_pipe(path: &Path) -> Result<NamedTempFile> {
    let mut copy = NamedTempFile::new()?;
    io::copy(&mut File::open(path)?, &mut copy)?;
    Ok(copy)
}

fn file_input(path: &Path) -> Input {
    let path = path.to_owned();
    Input::new(path.display().to_string(), move || Ok(Box::new(File::open(&path)?)))
}

fn temporary_input(origin: &Path, content: NamedTempFile) -> Input {
    Input::new(named(origin)(), move || Ok(Box::new(content.reopen()?)))
}

/// At any depth, without hidden files and those that are part of a database.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let entries = walkdir::WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .filter_entry(is_visible)
        .collect::<Result<Vec<_>, _>>()?;
    Ok(entries
        .into_iter()
        .filter(|entry| entry.file_type().is_file() && recorder::owner(entry.path()).is_none())
        .map(walkdir::DirEntry::into_path)
        .collect())
}

pub fn seconds(text: &str) -> Result<std::time::Duration> {
    let seconds: f64 = text.parse()?;
    anyhow::ensure!(seconds > 0.0 && seconds <= 86_400.0, "expected more than 0 seconds, and at most a day");
    Ok(std::time::Duration::from_secs_f64(seconds))
}
