//! Tells a file's format from its name and first lines.
//!
//! `format` lists the possible answers, and `head` holds the lines. `detect` tries each test in turn. The tests are in
//! `tables` (a header or the user names the columns), `wide` (a column for each sensor), `intervals`, `timed_rows`
//! (each row starts with a time) and `side` (files that go with a log).

mod detect;
mod format;
mod head;
mod intervals;
mod side;
mod tables;
mod timed_rows;
mod wide;

pub(super) use detect::sniff;
pub(super) use format::{
    Format, HeadLine, IntervalContent, IntervalLayout, IntervalRow, SideFact, SideTable, Sniffed, WideColumns,
};
pub(super) use head::HEAD_BYTES;
pub(super) use intervals::opens_activity;
pub(super) use wide::{ARAS_RESIDENTS, ARAS_SENSORS, aras_cells};
