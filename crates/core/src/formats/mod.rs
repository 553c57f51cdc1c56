//! Reads sensor logs as people have them, and writes them out again. Start at [`read()`] and [`write_log`].
//!
//! # How a file becomes a log
//!
//! `read.rs` runs these stages, a folder each. A folder imports only from those above it in the table.
//!
//! | Folder | What it does |
//! |---|---|
//! | `input/` | Opens files and archives, and splits their text into lines and cells |
//! | `fields/` | Reads one piece of text: a time, a value, a header or a message |
//! | `sniff/` | Tells a file's format from its first lines |
//! | `draft/` | Collects what all the files say, as they say it |
//! | `readers/` | Feeds the draft; a file for each shape |
//! | `finish/` | Orders and labels the draft's rows, and makes the log and its report |
//!
//! Every stage may use `options.rs` (the user's choices), `report.rs` (findings and errors) and `limits.rs`.
//!
//! # Adding a layout
//!
//! Most need no code, since they have one of the shapes that are read already:
//!
//! - A table with a row for each reading is an entry in `fields/layouts.rs`. If it only names its columns differently,
//!   add the names to `fields/header.rs`.
//! - A home system's own log is an entry in `fields/messages.rs`, with a function that reads one message.
//!
//! A new shape is a variant of `Format`, a test in `sniff/detect.rs` (the first that passes wins, so put strict ones
//! early), and a reader with its arm in `readers/mod.rs`. `readers/messages.rs` is the one to copy. Ordering, labelling,
//! the limits and the report then need no change.
//!
//! Either way, add a sample to `tests/fixtures/layouts`, and a row to the table in `docs/formats.md`. A format to write
//! is a variant of [`LogFormat`] and a function in `write.rs`.

mod draft;
mod fields;
mod finish;
mod input;
mod limits;
mod options;
mod read;
mod readers;
mod report;
mod sniff;
mod write;

pub use input::{Input, Source};
pub use options::{ColumnChoice, DateOrder, ReadOptions};
pub use read::read;
pub use report::{Gap, Import, LabelUse, LineNote, ReadError, Remedy, Report, SensorUse};
pub use write::{LogFormat, write_log};
