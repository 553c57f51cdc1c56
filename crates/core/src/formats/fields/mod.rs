//! Reads one piece of text at a time, with no memory of the rest of the file. Sniffing and the readers share these.
//!
//! `timestamp` reads dates and times, in the spellings that `time_spelling` knows, with the help of `scanner`. `value`
//! reads a sensor's value and finds it in a row. `header` reads the names of columns, `layouts` lists the known tables,
//! and `columns` fits one to a header. `messages` reads the lines of a home system's own log, and `framing` knows the
//! lines that stand around a table.

pub(super) mod columns;
pub(super) mod framing;
pub(super) mod header;
pub(super) mod layouts;
pub(super) mod messages;
mod scanner;
mod time_spelling;
pub(super) mod timestamp;
pub(super) mod value;
