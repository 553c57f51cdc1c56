//! Tells a file's format from its name and first lines.
//!
//! `format` lists the possible answers, and `head` holds the lines. `detect` tries each test in turn; the longer ones
//! are in `tables` (a header or the user names the columns) and `timed_rows` (each row starts with a time).

mod detect;
mod format;
mod head;
mod tables;
mod timed_rows;

pub(super) use detect::sniff;
pub(super) use format::{Format, FormatFamily, HeadLine, IntervalContent, SideTable, Sniffed};
pub(super) use head::HEAD_BYTES;
