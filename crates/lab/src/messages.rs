//! What the page and a worker say to each other. Blobs travel beside a request, and everything else as postcard.

use hearth_core::{
    activity::{Evaluation, Interval, Prediction, Signal},
    daily::{Diary, WallTime},
    formats::{LineNote, LogFormat, ReadError, ReadOptions, Report},
    home::{Date, LabelledSpan, Layout, Sensor},
    protocol::Verdict,
    simulate::Home,
};
use hearth_hass::Entry;
use hearth_project::{
    AlertId, Basis, Document, FileEntry,
    archive::{Models, Unpacked},
};
pub use hearth_study::analysis::FileRole;
use hearth_study::{
    compare::{Misfit, Standing},
    trial::{EpisodeRecord, Rules, TrialPlan, TrialRecord},
};
use serde::{Deserialize, Serialize};

/// The home of a log that has no files.
pub const DEMO_HOME: Home = Home::Flat;
pub const MODEL_EXTENSION: &str = ".hearth";
/// In a raster: no events, events outside the activities, and events that nobody labelled.
pub const NOTHING: u8 = 255;
pub const OTHER: u8 = 254;
pub const UNLABELLED: u8 = 253;

/// A place among the blobs that travel beside a request. A log's own files come first, in the order of its basis.
pub type Attached = usize;

/// Models that the browser has kept.
#[derive(Debug, Serialize, Deserialize)]
pub struct Offer {
    /// Trained on this very basis.
    pub kept: Option<Models<Attached>>,
    /// Each with the name of its log.
    pub of_other_logs: Vec<(String, Attached)>,
}

/// One of the user's logs, for a trial.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnLog {
    pub name: String,
    pub basis: Basis,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TrialHome {
    Simulated(Home),
    Own(Box<OwnLog>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Export {
    Predictions,
    Intervals,
    Log(LogFormat),
    SampleTraining,
    SampleEpisode,
}

/// Labels of the user's own give two models, since one that has seen every label cannot be scored on them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Model {
    Main,
    /// Trained without the days that are scored.
    Scoring,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Reads a log, and predicts it.
    Open {
        basis: Basis,
        day: Option<usize>,
        offer: Offer,
    },
    /// Only reads it.
    Read(Basis),
    Pack {
        document: Box<Document>,
        models: Option<Models<Attached>>,
    },
    /// `paths` are those of the blobs. The reply is `Finished` if they hold no project.
    Unpack {
        paths: Vec<String>,
    },
    /// Which of the blobs repeat an earlier one. The first `known` are in the log already.
    FindRepeats {
        files: Vec<FileEntry>,
        known: usize,
    },
    /// Which of the blobs hold predictions for the others. The first `known` are in the log already.
    FindPredictions {
        files: Vec<FileEntry>,
        known: usize,
        options: ReadOptions,
    },
    /// What these files leave to the user to say.
    Questions {
        files: Vec<FileEntry>,
        options: ReadOptions,
    },
    /// Reads a few lines of one file.
    Preview {
        path: String,
        options: ReadOptions,
    },
    Day(usize),
    /// Adds live entries to the open log, and gives this day as it then is.
    Grow {
        entries: Vec<Entry>,
        day: usize,
    },
    Explain {
        day: usize,
        step: usize,
        model: Model,
    },
    Baselines,
    /// The scored runs of steps with this true activity and this answer.
    Moments {
        truth: u8,
        answer: u8,
    },
    /// Firings by sensor over the whole log during one activity.
    Heat(u8),
    /// This many stretches that are worth labelling.
    Proposals(usize),
    Export(Export),
    /// The alerts and markers of every day.
    Diary {
        layout: Box<Layout>,
        fine: Vec<AlertId>,
        until: Option<WallTime>,
    },
    Watch {
        first: usize,
        last: usize,
    },
    Trial {
        home: TrialHome,
        plan: TrialPlan,
        rules: Rules,
    },
    /// Plays a log's test days as a trial whose onset the user knows.
    Replay {
        log: Box<OwnLog>,
        onset: usize,
        rules: Rules,
    },
    TrialDay(usize),
    Grid {
        home: TrialHome,
        plan: TrialPlan,
        trials: u64,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Progress(String, f32),
    Read(Box<Overview>, DayView),
    Analysed(Box<Analysis>, DayView),
    Day(DayView),
    Grown(Box<Grown>),
    Explanation(Explanation),
    Baselines(Box<Evaluation>),
    Moments(Vec<Moment>),
    Heat(Vec<u32>),
    Proposals(Vec<LabelledSpan>),
    File(Vec<u8>),
    Unpacked(Box<Unpacked>),
    /// For each new file, the place of the one that it repeats.
    Repeats(Vec<Option<usize>>),
    /// The places of the files that hold predictions.
    Predictions(Vec<usize>),
    Questions(Questions),
    Preview(Preview),
    Diary(Diary),
    Verdicts(Vec<WatchedDay>),
    TrialStarted {
        layout: Box<Layout>,
        records: Box<[TrialRecord; 2]>,
        episodes: usize,
    },
    Episode(Box<[EpisodeRecord; 2]>),
    /// The episode, and the same day with no novelty.
    TrialDay(DayView, Option<Box<DayView>>),
    GridStarted {
        trials: usize,
    },
    GridTrial(TrialRecord),
    Finished,
    Unreadable(ReadError),
    Failed(String),
}

impl Reply {
    pub fn is_last(&self) -> bool {
        !matches!(
            self,
            Self::Progress(..)
                | Self::Read(..)
                | Self::TrialStarted { .. }
                | Self::Episode(_)
                | Self::GridStarted { .. }
                | Self::GridTrial(_)
        )
    }
}

/// A table's first rows, as they are written.
pub type Cells = Vec<Vec<String>>;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Questions {
    /// The first file that does not say what its columns hold.
    pub columns: Option<(FileEntry, Cells)>,
    /// The first file whose dates can be read in two ways.
    pub date_order: Option<FileEntry>,
}

/// How the first and last lines of a file are read.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub rows: Vec<PreviewRow>,
    pub last_date: Date,
    /// Why, for each line that gave no event.
    pub skipped: Vec<String>,
    /// The lines do not settle the order of their dates, so day-first stands in.
    pub is_date_order_assumed: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct PreviewRow {
    pub local_micros: i64,
    pub sensor: String,
    pub value: String,
    pub label: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LineFate {
    Skipped,
    Repaired,
}

/// The lines of a report that were skipped, or repaired, for one reason.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineGroup {
    pub fate: LineFate,
    pub first: LineNote,
    pub lines: usize,
    pub files: usize,
}

/// For each day, the activity in each equal part of it.
pub type Raster = Vec<Vec<u8>>;

/// What changes when live entries are added to a log.
#[derive(Debug, Serialize, Deserialize)]
pub struct Grown {
    pub dates: Vec<Date>,
    pub truth: Raster,
    pub layout: Layout,
    pub analysis: Analysis,
    pub day: DayView,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// One, or those of the training files and the test files.
    pub reports: Vec<Report>,
    /// For each report.
    pub line_groups: Vec<Vec<LineGroup>>,
    pub dates: Vec<Date>,
    pub activities: Vec<String>,
    /// The plan that the log alone gives.
    pub layout: Layout,
    pub truth: Raster,
    /// The day to show where the address names none.
    pub opening_day: usize,
    /// Where the files themselves say that the test days begin.
    pub first_test_day: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    /// Where the predictions come from, or what to add to get some.
    pub note: String,
    pub is_rough_guess: bool,
    /// The model is another log's.
    pub is_borrowed: bool,
    pub has_predictions: bool,
    pub activities: Vec<String>,
    pub predicted: Raster,
    /// The share of wrong answers, in hundredths.
    pub errors: Raster,
    /// By activity, from review mode.
    pub hours_a_day: Vec<f64>,
    pub evaluation: Option<Evaluation>,
    /// Model files, if any had to be trained.
    pub new_models: Option<Models<Vec<u8>>>,
    pub main: Answers,
    /// `None` if the scores are the main model's.
    pub scoring: Option<Answers>,
    pub entries: Vec<ScoredEntry>,
    /// Hearth's, to set beside the entries. `None` if none of them has a score.
    pub own_standing: Option<Standing>,
}

/// One of the user's files of predictions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoredEntry {
    pub path: String,
    pub method: String,
    /// `Err` says why it has no score.
    pub standing: Result<Standing, String>,
    pub gaps: Gaps,
}

/// Where a file of predictions does not line up with the log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gaps {
    pub events_with_no_row: usize,
    pub unused_rows: usize,
    pub first_unused_rows: Vec<Misfit>,
    /// Why its score may be too good.
    pub caution: Option<String>,
}

impl Analysis {
    /// The model that the scores, the confusion matrix and `errors` are about.
    pub fn scored_model(&self) -> Model {
        if self.scoring.is_some() { Model::Scoring } else { Model::Main }
    }

    pub fn answers_of(&self, model: Model) -> &Answers {
        self.scoring.as_ref().filter(|_| model == Model::Scoring).unwrap_or(&self.main)
    }
}

/// One model's answers to the whole log, in outline.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answers {
    /// It answers this day and all later ones.
    pub first_day: usize,
    /// The first in each of a raster's bins that has any, in order of time.
    pub mistakes: Vec<Moment>,
}

/// Times are milliseconds after the day's midnight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DayView {
    pub index: usize,
    pub date: Date,
    pub sensors: Vec<Sensor>,
    pub activities: Vec<String>,
    pub steps: Vec<StepView>,
    /// By sensor: each time and value.
    pub readings: Vec<Vec<(u32, f32)>>,
    pub truth: Vec<Interval<u8>>,
    pub predicted: Vec<Interval<u8>>,
    pub reviewed: Vec<Interval<u8>>,
    /// The user's own methods, by name.
    pub entries: Vec<(String, Vec<Interval<u8>>)>,
    /// The same day as the scoring model answers it, if it does.
    pub by_scoring_model: Option<Box<DayView>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepView {
    pub time: u32,
    pub sensor: Option<u16>,
    pub value: f32,
    pub truth: Option<u8>,
    /// If not, having no `truth` does not mean "other".
    pub is_label_known: bool,
    pub prediction: Option<Prediction>,
}

impl StepView {
    /// `None` unless it has both a label and an answer.
    pub fn marking(&self) -> Option<Marking> {
        Some(Marking { truth: self.truth?, answer: self.prediction?.activity })
    }

    pub fn is_mistake(&self) -> bool {
        self.marking().is_some_and(|marking| marking.truth != marking.answer)
    }
}

/// A step's label, and the answer that it was given.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marking {
    pub truth: u8,
    pub answer: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub probabilities: Vec<(String, f32)>,
    /// Of being none of the activities.
    pub other_probability: f32,
    pub signals: Vec<Signal>,
    pub vector: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    pub day: usize,
    pub time: u32,
    /// It tells apart steps at the same time.
    pub marking: Marking,
    pub events: u32,
}

/// What the watch said of one calendar day.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WatchedDay {
    pub date: String,
    /// The log's day with this date or, where that has no events, the next that has.
    pub log_day: usize,
    pub headline: String,
    pub verdict: Verdict,
}
