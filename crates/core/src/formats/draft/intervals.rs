//! The rows of an interval file, held until the other files show whether they are firings or activities.

use super::{
    names::Names,
    row::{Place, Time},
};
use crate::formats::sniff::IntervalContent;

pub(crate) struct Interval {
    pub start: Time,
    pub end: Time,
    /// An index into its file's names.
    pub name: u16,
    pub place: Place,
}

#[derive(Default)]
pub(crate) struct IntervalFile {
    /// `None` if neither the header nor the file's name says.
    pub content: Option<IntervalContent>,
    pub names: Names,
    /// The names of its ids, where the file gives them.
    pub key: Vec<(String, String)>,
    pub intervals: Vec<Interval>,
}

/// A row of a diary in which each activity lasts until the next.
pub(crate) struct LabelChange {
    pub place: Place,
    pub time: Time,
    /// An index into the draft's labels. `None` ends an activity and starts none.
    pub label: Option<u16>,
}
