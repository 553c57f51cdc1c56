//! What the readers fill in: everything that the files say, before it is ordered and labelled.
//!
//! [`Draft`], in `collector`, knows no reader and no finishing step. The other files are its parts:
//!
//! - `row`: one reading, and where it was written
//! - `fault`: why a line gave no reading
//! - `names`: an id for each sensor and label, and `facts`: what else the rows say of a sensor
//! - `times`: reads times, and keeps clues to the order of dates in `date_order`
//! - `intervals`, `episodes` and `side_tables`: what the formats that do not give rows leave behind

mod collector;
mod date_order;
mod episodes;
mod facts;
mod fault;
mod intervals;
mod names;
mod row;
mod side_tables;
mod times;

pub(super) use collector::{Draft, LONGEST_INTERVAL_DAYS, PassedLines};
pub(super) use episodes::{EpisodeEnd, Episodes};

pub(super) use fault::Fault;
pub(super) use intervals::{Interval, IntervalFile, LabelChange};
pub(super) use row::{Label, Mark, Place, Row, Time, TimeKind};
