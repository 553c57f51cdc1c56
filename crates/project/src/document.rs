//! Everything that the user made for one log.

use std::collections::BTreeSet;

use hearth_core::{
    daily::{AlertKind, WallTime},
    formats::ReadOptions,
    home::{LabelledSpan, SensorKind},
};
use hearth_hass::Feed;
use hearth_study::analysis::FileRole;
use serde::{Deserialize, Serialize};

use crate::{id::Id, plan::Plan};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub name: String,
    /// With none, the log is the simulated demonstration.
    pub files: Vec<FileEntry>,
    pub options: ReadOptions,
    /// Where two overlap, the later one counts.
    pub labels: Vec<LabelledSpan>,
    /// `None` until the user changes the plan that the log alone gives.
    pub plan: Option<Plan>,
    /// The alerts of which the user said "this was fine". The recogniser does not depend on them.
    #[serde(default)]
    pub fine_alerts: BTreeSet<AlertId>,
    #[serde(default)]
    pub hass: Option<HassSource>,
}

/// The Home Assistant that a log comes from. Its token is no part of the document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HassSource {
    pub address: String,
    /// Which sensors are followed, and how far the files go.
    pub feed: Feed,
}

/// What tells one alert from any other in its log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct AlertId {
    pub at: WallTime,
    pub kind: AlertKind,
}

/// One of a log's files. Its bytes are stored apart, under its id, so that an edit need not write them again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileEntry {
    pub id: Id,
    /// Its name, after those of any folders that it came in.
    pub path: String,
    pub bytes: u64,
    pub role: FileRole,
}

impl FileEntry {
    pub fn is_in_folder(&self) -> bool {
        self.path.contains('/')
    }

    /// Whether the two are one file if their bytes are equal too. Within folders, a path can say which sensor or day
    /// a file is about, so equal bytes at two paths are two files.
    pub fn may_repeat(&self, other: &Self) -> bool {
        let differ_by_path = self.is_in_folder() && other.is_in_folder() && self.path != other.path;
        self.bytes == other.bytes && !differ_by_path
    }
}

impl Document {
    /// Named after the folder that the files came in, or else after the first of them. Predictions do not count.
    pub fn of_files(files: Vec<FileEntry>, options: ReadOptions) -> Self {
        let logs = files.iter().filter(|file| file.role != FileRole::Predictions);
        let paths: Vec<_> = logs.map(|file| file.path.as_str()).collect();
        let mut document = Self { name: name_for(&paths), options, ..Self::default() };
        document.add_files(&files);
        document
    }

    /// A path that another file has gets a number, so that the list of files and the report can tell the two apart.
    pub(crate) fn add_files(&mut self, files: &[FileEntry]) {
        for file in files {
            let mut path = file.path.clone();
            let mut number = 1;
            while self.files.iter().any(|other| other.path == path) {
                number += 1;
                path = numbered(&file.path, number);
            }
            self.files.push(FileEntry { path, ..file.clone() });
        }
    }

    pub fn is_simulated(&self) -> bool {
        self.files.is_empty()
    }

    /// The plan to draw: the user's own if there is one, brought up to date with the log's sensors.
    pub fn shown_plan(&self, from_log: &Plan) -> Plan {
        let Some(own) = &self.plan else { return from_log.clone() };
        let mut plan = own.clone();
        plan.follow_sensors_of(from_log);
        plan.sensors.retain(|sensor| !self.is_off_the_plan(&sensor.name));
        plan
    }

    /// Such a sensor keeps its place in the user's plan, in case it is wanted again.
    fn is_off_the_plan(&self, sensor: &str) -> bool {
        let is_left_out = self.options.left_out.iter().any(|name| name.eq_ignore_ascii_case(sensor));
        is_left_out || self.options.kinds.get(sensor) == Some(&SensorKind::Numeric)
    }
}

/// In a folder it is the folder that is numbered, since the names within it may mean something.
fn numbered(path: &str, number: usize) -> String {
    let (name, rest) = path.split_at(path.find('/').or(path.find('.')).unwrap_or(path.len()));
    format!("{name} ({number}){rest}")
}

fn name_for(paths: &[&str]) -> String {
    let folder_of = |path: &&str| path.split_once('/').map(|(folder, _)| folder.to_owned());
    match paths {
        [] => String::new(),
        [first, rest @ ..] => match folder_of(first) {
            Some(folder) if rest.iter().all(|path| folder_of(path).as_ref() == Some(&folder)) => folder,
            _ if rest.is_empty() => (*first).to_owned(),
            _ => format!("{first} and {} more", rest.len()),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(path: &str) -> FileEntry {
        FileEntry { id: Id::new(path), path: path.into(), bytes: 3, role: FileRole::Automatic }
    }

    #[test]
    fn files_of_one_name_are_all_kept_and_told_apart() {
        let paths = ["a.csv.gz", "a.csv.gz", "a.csv.gz", "v1.2/c2.csv", "v1.2/c2.csv", "README", "README"];
        let document = Document::of_files(paths.map(file).into(), ReadOptions::default());
        assert_eq!(
            document.files.iter().map(|file| &file.path).collect::<Vec<_>>(),
            ["a.csv.gz", "a (2).csv.gz", "a (3).csv.gz", "v1.2/c2.csv", "v1.2 (2)/c2.csv", "README", "README (2)"]
        );
    }

    #[test]
    fn equal_files_at_two_places_in_a_folder_are_no_repeat() {
        assert!(file("copy.csv").may_repeat(&file("home/c2.csv")));
        assert!(file("home/c2.csv").may_repeat(&file("home/c2.csv")));
        assert!(!file("home/c5.csv").may_repeat(&file("home/c2.csv")));
        assert!(!FileEntry { bytes: 4, ..file("a.csv") }.may_repeat(&file("a.csv")));
    }

    #[test]
    fn a_folder_gives_its_name() {
        assert_eq!(name_for(&["mum/a.csv", "mum/2025/b.csv"]), "mum");
        assert_eq!(name_for(&["mum/a.csv", "dad/b.csv"]), "mum/a.csv and 1 more");
        assert_eq!(name_for(&["a.csv"]), "a.csv");
    }
}
