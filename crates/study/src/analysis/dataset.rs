//! Reads files into one log, and settles on which day testing begins.

use hearth_core::{
    agent::Model,
    formats::{self, Import, Input, ReadError, ReadOptions, Report},
    home::Log,
};
use serde::{Deserialize, Serialize};

use super::split;

/// What a file is for. Once one file has a role, the automatic ones take the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum FileRole {
    #[default]
    Automatic,
    Training,
    Test,
    /// Another method's answers, which are no part of the log.
    Predictions,
}

/// A log that a model will answer is read on that model's clock, unless the user names a zone.
pub fn options_for_model(mut options: ReadOptions, model: Option<&Model>) -> ReadOptions {
    options.model_time_zone = model.and_then(|model| model.time_zone.clone());
    options
}

pub struct Dataset {
    pub log: Log,
    /// One, or that of the training files and that of the test files.
    pub reports: Vec<Report>,
    /// Where the files themselves say that the test days begin.
    pub given_split: Option<usize>,
}

impl From<Log> for Dataset {
    fn from(log: Log) -> Self {
        Self { log, reports: Vec::new(), given_split: None }
    }
}

impl Dataset {
    pub fn read(files: Vec<(Input, FileRole)>, options: &ReadOptions) -> Result<Self, ReadError> {
        let has_test_file = files.iter().any(|(_, role)| *role == FileRole::Test);
        let mut training = Vec::new();
        let mut others = Vec::new();
        for (input, role) in files {
            match role {
                FileRole::Training => training.push(input),
                FileRole::Automatic if has_test_file => training.push(input),
                FileRole::Automatic | FileRole::Test => others.push(input),
                FileRole::Predictions => {}
            }
        }
        if !training.is_empty() {
            return Self::read_in_two_parts(&training, &others, options);
        }
        let Import { log, report, .. } = formats::read(&others, options)?;
        let given_split = if has_test_file { Some(0) } else { first_episode_after_training(&log, &report) };
        Ok(Self { log, reports: vec![report], given_split })
    }

    fn read_in_two_parts(training: &[Input], test: &[Input], options: &ReadOptions) -> Result<Self, ReadError> {
        let Import { log, report, .. } = formats::read(training, options)?;
        let mut dataset = Self { given_split: Some(log.days.len()), log, reports: vec![report] };
        if !test.is_empty() {
            let later = formats::read(test, options)?;
            dataset.log.append(&later.log);
            dataset.reports.push(later.report);
        }
        Ok(dataset)
    }

    /// The given split, or else two thirds of the way through the labelled days.
    pub fn first_test_day(&self) -> usize {
        self.given_split.unwrap_or_else(|| split::first_test_day(&self.log))
    }
}

/// A training log that comes with SmartEnv episodes is tested on those. The reader puts them last.
fn first_episode_after_training(log: &Log, report: &Report) -> Option<usize> {
    let has_both = report.episodes > 0 && report.episodes < log.days.len();
    has_both.then(|| log.days.len() - report.episodes)
}

#[cfg(test)]
mod tests {
    use super::{FileRole::*, *};

    /// Three files of two days each.
    fn first_test_day(roles: [FileRole; 3]) -> usize {
        let file = |(month, role)| {
            let text = format!("2011-0{month}-15 10:00:00 M1 ON\n2011-0{month}-16 10:00:00 M1 OFF\n");
            (Input::from_bytes(format!("{month}.txt"), text.into_bytes()), role)
        };
        Dataset::read((1..).zip(roles).map(file).collect(), &ReadOptions::default()).unwrap().first_test_day()
    }

    #[test]
    fn files_without_a_role_take_the_one_that_is_left() {
        assert_eq!(first_test_day([Automatic; 3]), 4);
        assert_eq!(first_test_day([Training, Automatic, Automatic]), 2);
        assert_eq!(first_test_day([Automatic, Test, Test]), 2);
        assert_eq!(first_test_day([Training; 3]), 6);
        assert_eq!(first_test_day([Test; 3]), 0);
    }
}
