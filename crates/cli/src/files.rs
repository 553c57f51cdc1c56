//! Opens logs, models and home files, and names the file in every error.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use hearth_core::{
    agent::Model,
    formats::{self, ColumnChoice, DateOrder, Import, Input, ReadError, ReadOptions, Remedy},
    home::{HomeFile, Layout, SensorKind, Snapshot},
};
use hearth_study::analysis::options_for_model;

pub fn named(path: &Path) -> impl Fn() -> String {
    move || path.display().to_string()
}

pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(named(path))
}

pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, content).with_context(named(path))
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
        _ => Err("expected TIME,SENSOR,VALUE and perhaps ACTIVITY"),
    }
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Reading the log")]
pub struct Reading {
    /// The home's time zone, for times in UTC [default: the model's, else the system's]
    #[arg(long, value_name = "ZONE")]
    time_zone: Option<String>,
    /// day-first, month-first or year-first, for dates such as 01/02/2024
    #[arg(long, value_name = "ORDER", value_parser = by_name::<DateOrder>)]
    date_order: Option<DateOrder>,
    /// The columns of a table, by name or by number from 1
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
        report.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        if let Some(reason) = model.and_then(|model| model.mismatch(&import.log)) {
            eprintln!("warning: the model seems to belong to another home: {reason}");
        }
        Ok(import)
    }

    pub fn open_quietly(&self, paths: &[PathBuf], model: Option<&Model>) -> Result<Import> {
        let options = options_for_model(self.options(), model);
        let mut all_inputs = Vec::new();
        for path in paths {
            all_inputs.extend(inputs(path).with_context(named(path))?);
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
        Some(Remedy::ChooseColumns { preview }) => anyhow!(
            "{fault}; name them with --columns TIME,SENSOR,VALUE[,ACTIVITY] (the first row is: {})",
            preview[0].join(", ")
        ),
        Some(Remedy::ChooseDateOrder) => {
            anyhow!("{fault}; say which with --date-order day-first or --date-order month-first")
        }
        _ => fault.into(),
    }
}

fn inputs(path: &Path) -> Result<Vec<Input>> {
    let input = |path: PathBuf| Input::new(path.display().to_string(), move || Ok(Box::new(File::open(&path)?)));
    let metadata = fs::metadata(path)?;
    if metadata.is_file() {
        return Ok(vec![input(path.into())]);
    } else if !metadata.is_dir() {
        // A pipe cannot be read twice, so it is kept in a temporary file.
        let mut copy = tempfile::NamedTempFile::new()?;
        io::copy(&mut File::open(path)?, &mut copy)?;
        return Ok(vec![Input::new(named(path)(), move || Ok(Box::new(copy.reopen()?)))]);
    }
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let entries = walkdir::WalkDir::new(path)
        .follow_links(true)
        .into_iter()
        .filter_entry(is_visible)
        .collect::<Result<Vec<_>, _>>()?;
    Ok(entries
        .into_iter()
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| input(entry.into_path()).in_folder())
        .collect())
}

pub fn seconds(text: &str) -> Result<std::time::Duration> {
    let seconds: f64 = text.parse()?;
    anyhow::ensure!(seconds > 0.0 && seconds <= 86_400.0, "expected more than 0 seconds, and at most a day");
    Ok(std::time::Duration::from_secs_f64(seconds))
}
