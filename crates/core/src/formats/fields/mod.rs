//! Reads one piece of text at a time, with no memory of the rest of the file. Sniffing and the readers share these.
//!
//! `timestamp` reads dates and times, in the spellings that `time_spelling` knows, with the help of `scanner`. `value`
//! reads a sensor's value and finds it in a row. `columns` reads a header.

pub(super) mod columns;
mod scanner;
mod time_spelling;
pub(super) mod timestamp;
pub(super) mod value;
