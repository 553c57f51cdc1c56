//! Reads sensor logs as people have them, and writes them out again. Start at [`read()`] and [`write_log`].
//!
//! # How a file becomes a log
//!
//! `read.rs` runs these stages, a folder each. A folder imports only from those above it in the table.
//!
//! | Folder | What it does |
//! |---|---|
//! | `input/` | Opens files and archives, and splits their text into lines and cells |
//! | `fields/` | Reads one piece of text: a time, a value, or the column names of a header |
//! | `sniff/` | Tells a file's format from its first lines |
//! | `draft/` | Collects what all the files say, as they say it |
//! | `readers/` | Feeds the draft; a file for each format |
//! | `finish/` | Orders and labels the draft's rows, and makes the log and its report |
//!
//! Every stage may use `options.rs` (the user's choices), `report.rs` (findings and errors) and `limits.rs`.
//!
//! # Adding a file format
//!
//! 1. In `sniff/format.rs`, add a variant to `Format` and one to `FormatFamily`, which names it in the report.
//! 2. In `sniff/detect.rs`, have `sniff` return it. The first test that passes wins, so put strict ones early.
//! 3. Write `readers/<format>.rs`, which turns a line into a call of `Draft::push_reading`. `readers/casas.rs` is the
//!    one to copy. Give it an arm in `read_file`, in `readers/mod.rs`.
//! 4. Add a sample to `every_dialect_and_spelling_gives_the_same_log` in `tests/core/formats.rs`, and a row to the
//!    table in `docs/formats.md`.
//!
//! Ordering, labelling, the limits and the report then need no change. A table that only names its columns differently
//! needs no reader: add the names to `fields/columns.rs`. A format to write is a variant of [`LogFormat`] and a
//! function in `write.rs`.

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
