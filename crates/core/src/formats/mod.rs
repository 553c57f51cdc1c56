//! Reads sensor logs as people have them, and writes them out again.

mod archive;
mod casas;
mod columns;
mod date_order;
mod draft;
mod finish;
mod home_assistant;
mod intervals;
mod kinds;
mod labels;
mod lines;
mod names;
mod options;
mod order;
mod read;
mod report;
mod sniff;
mod spans;
mod table;
mod timestamp;
mod value;
mod vectors;
mod write;

pub use archive::{Input, Source};
pub use options::{ColumnChoice, DateOrder, ReadOptions};
pub use read::{Import, read};
pub use report::{Gap, LabelUse, LineNote, ReadError, Remedy, Report, SensorUse};
pub use write::{LogFormat, write_log};

const MAX_EVENTS: usize = 20_000_000;
const MAX_LABELS: usize = 10_000;
const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_NAME_BYTES: usize = 1_000;
const MAX_EXPANSION: u64 = 500;
const MAX_SPAN_YEARS: i64 = 100;
