//! The formats that can be read.

use crate::formats::fields::columns::{Columns, IntervalColumns};

/// A file's format, with what its reader needs to know. With no separator, cells are split at spaces and tabs.
#[derive(Debug, PartialEq)]
pub(crate) enum Format {
    /// `date time sensor [place] value [label]`, with no header.
    Casas { separator: Option<u8> },
    /// A column each for time, sensor and value.
    Table { separator: u8, columns: Columns },
    /// `start end name`, in that order unless `columns` gives another.
    Intervals { separator: Option<u8>, content: Option<IntervalContent>, columns: Option<IntervalColumns> },
    /// Names or rooms for the ids in other files.
    Side(SideTable),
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
    pub fn family(&self) -> FormatFamily {
        match self {
            Self::Casas { .. } => FormatFamily::Casas,
            Self::Table { columns, .. } if columns.is_home_assistant => FormatFamily::HomeAssistant,
            Self::Table { .. } => FormatFamily::Csv,
            Self::Intervals { .. } => FormatFamily::Intervals,
            Self::Side(_) => FormatFamily::SideTable,
            Self::JsonLines | Self::JsonArray | Self::JsonValues => FormatFamily::Vectors,
            Self::PythonLiterals => FormatFamily::Episode,
        }
    }
}

/// The formats as the report tells them apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FormatFamily {
    Casas,
    HomeAssistant,
    Csv,
    Intervals,
    SideTable,
    Vectors,
    Episode,
}

impl FormatFamily {
    pub fn name(self) -> &'static str {
        match self {
            Self::Casas => "CASAS",
            Self::HomeAssistant => "Home Assistant history",
            Self::Csv => "CSV",
            Self::Intervals => "intervals",
            Self::SideTable => "name table",
            Self::Vectors => "SmartEnv vectors",
            Self::Episode => "SmartEnv episode",
        }
    }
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
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_ascii_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if mentions(&["activit", "adl", "label", "annot", "-as.", "_as."]) {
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
    /// `sensor room [place]`
    Rooms,
    /// `id name`
    SensorNames,
    /// `id name`
    ActivityNames,
}

impl SideTable {
    pub(super) fn from_file_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let name = name.trim_end_matches(".gz").trim_end_matches(".txt").trim_end_matches(".csv");
        [(".translate", Self::Rooms), ("sensor_names", Self::SensorNames), ("activity_names", Self::ActivityNames)]
            .into_iter()
            .find_map(|(ending, table)| name.ends_with(ending).then_some(table))
    }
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
