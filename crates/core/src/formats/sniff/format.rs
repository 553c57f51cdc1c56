//! The formats that can be read.

use crate::formats::{
    fields::{
        columns::{Columns, TimeColumns},
        header::IntervalColumns,
        messages::System,
    },
    input::base_name,
};

/// A file's format, with what its reader needs to know. With no separator, cells are split at spaces and tabs.
#[derive(Debug)]
pub(crate) enum Format {
    /// `date time sensor [place] value [label]`, with no header.
    Casas { separator: Option<u8> },
    /// A row for each reading. With no separator, cells stand under the words of the header.
    Table { separator: Option<u8>, columns: Columns },
    /// A column for each sensor.
    Wide { separator: u8, columns: WideColumns },
    /// The same with no header and no times: a line for each second of one day, counted from 1.
    Aras { day: u32 },
    /// A row for each firing or activity.
    Intervals(IntervalLayout),
    /// Five lines for each activity, with the firings during it.
    PlaceLab { separator: u8 },
    /// `time activity`, where each activity lasts until the next. `diary` is the name of its column.
    LabelChanges { separator: u8, time: usize, activity: usize, diary: String },
    /// A home system's own log.
    Messages(&'static System),
    /// A list of states for each entity, from Home Assistant's REST API.
    HistoryJson,
    /// Names or rooms for the ids in other files.
    Side(SideTable),
    /// It comes with a data set, and is not needed. The text says what it is.
    Unneeded(&'static str),
    /// SmartEnv vectors, one a line.
    JsonLines,
    /// SmartEnv vectors in one array.
    JsonArray,
    /// SmartEnv vectors one after another, each over several lines.
    JsonValues,
    /// One SmartEnv episode, as `ep_N.csv` has it.
    PythonLiterals,
}

impl Format {
    /// As the report gives it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Casas { .. } => "CASAS",
            Self::Table { columns, .. } => columns.layout.name,
            Self::Wide { .. } => "a column for each sensor",
            Self::Aras { .. } => "ARAS",
            Self::Intervals(_) => "intervals",
            Self::PlaceLab { .. } => "PlaceLab",
            Self::LabelChanges { .. } => "changes of activity",
            Self::Messages(system) => system.name,
            Self::HistoryJson => "Home Assistant history",
            Self::Side(_) | Self::Unneeded(_) => "name table",
            Self::JsonLines | Self::JsonArray | Self::JsonValues => "SmartEnv vectors",
            Self::PythonLiterals => "SmartEnv episode",
        }
    }

    /// What parts its cells, if they may be quoted.
    pub fn separator(&self) -> Option<u8> {
        match self {
            Self::Casas { separator } | Self::Table { separator, .. } => *separator,
            Self::Intervals(layout) => layout.separator,
            Self::Wide { separator, .. } | Self::LabelChanges { separator, .. } => Some(*separator),
            _ => None,
        }
    }
}

/// Columns are counted from 0.
#[derive(Debug)]
pub(crate) struct WideColumns {
    pub time: TimeColumns,
    pub activity: Option<usize>,
    /// Each with its name.
    pub sensors: Vec<(usize, String)>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct IntervalLayout {
    pub separator: Option<u8>,
    /// `None` if the file does not say.
    pub content: Option<IntervalContent>,
    pub row: IntervalRow,
    /// The names of its ids, from the top of the file.
    pub key: Vec<(String, String)>,
}

impl IntervalLayout {
    pub(super) fn new(separator: Option<u8>, content: Option<IntervalContent>, row: IntervalRow) -> Self {
        Self { separator, content, row, key: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum IntervalRow {
    StartEndName,
    /// Seconds since 1970, a length in seconds, and an id.
    StartLengthId,
    Columns(IntervalColumns),
}

/// What the rows of an interval file stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum IntervalContent {
    /// A sensor was on from start to end.
    Firings,
    /// The resident was doing something from start to end.
    Activities,
}

impl IntervalContent {
    pub(super) fn from_file_name(path: &str) -> Option<Self> {
        Self::mentioned_in(base_name(path))
    }

    pub(super) fn mentioned_in(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| text.contains(word));
        if mentions(&["activit", "actdata", "adl", "label", "annot", "diary", "-as.", "_as."]) {
            Some(Self::Activities)
        } else if mentions(&["sens", "firing", "-ss.", "_ss."]) {
            Some(Self::Firings)
        } else {
            None
        }
    }
}

/// A file that holds no events, but says more about the ids in other files.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SideTable {
    /// An id and then words, parted in any way.
    Words(SideFact),
    /// Two columns under a header.
    Columns { fact: SideFact, separator: u8, id: usize, text: usize },
    /// `id,room,name`, as PlaceLab lists its sensors.
    RoomsAndNames { separator: u8 },
    /// The key to the columns and labels of ARAS.
    ArasReadme,
}

/// What a side table says of each id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SideFact {
    Room,
    SensorName,
    ActivityName,
}

/// One of a file's first lines.
#[derive(Clone)]
pub(crate) struct HeadLine {
    pub number: u32,
    pub text: String,
}

/// A file's format, and where its rows start.
pub(crate) struct Sniffed {
    pub format: Format,
    /// The header, or else the last title line. Rows start after it.
    pub header: Option<HeadLine>,
    /// Lines above the header, or above the first row where there is none.
    pub title_lines: usize,
}

impl Sniffed {
    /// Every line is a row.
    pub(super) fn from_top(format: Format) -> Self {
        Self { format, header: None, title_lines: 0 }
    }

    /// `lines[header]` is a header, and those above it are a title.
    pub(super) fn below_header(format: Format, lines: &[HeadLine], header: usize) -> Self {
        Self { format, header: Some(lines[header].clone()), title_lines: header }
    }

    /// There is no header, and the lines above `lines[first_row]` are a title.
    pub(super) fn from_row(format: Format, lines: &[HeadLine], first_row: usize) -> Self {
        Self { format, header: lines[..first_row].last().cloned(), title_lines: first_row }
    }
}
