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
    pub intervals: Vec<Interval>,
}
