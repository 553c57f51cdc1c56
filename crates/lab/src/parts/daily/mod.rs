//! What the Today and Trends screens share. All of it is drawn from a [`Diary`](hearth_core::daily::Diary).
//!
//! `source` gets the open log's diary from a worker, and is the only file that knows where a diary comes from.
//! `alerts` and `markers` put those into words, and `whereabouts` draws where the resident was. `moments` has the
//! times and their addresses. `sheet` is the week that both screens print.

pub mod alerts;
pub mod markers;
pub mod moments;
pub mod sheet;
pub mod source;
pub mod whereabouts;
