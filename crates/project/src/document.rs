//! Everything that the user made for one log.

use hearth_core::{
    formats::ReadOptions,
    home::{LabelledSpan, SensorKind},
};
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

impl Document {
    /// Named after the folder that the files came in, or else after the first of them.
    pub fn of_files(files: Vec<FileEntry>, options: ReadOptions) -> Self {
        let paths: Vec<_> = files.iter().map(|file| file.path.as_str()).collect();
        Self { name: name_for(&paths), files, options, ..Self::default() }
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

    #[test]
    fn a_folder_gives_its_name() {
        assert_eq!(name_for(&["mum/a.csv", "mum/2025/b.csv"]), "mum");
        assert_eq!(name_for(&["mum/a.csv", "dad/b.csv"]), "mum/a.csv and 1 more");
        assert_eq!(name_for(&["a.csv"]), "a.csv");
    }
}
