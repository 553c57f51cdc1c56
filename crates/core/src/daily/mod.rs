//! Is she all right today? Alerts within hours, and the markers of each day beside the usual. It needs no labels.
//!
//! A [`DailyMonitor`] takes one step or clock tick at a time. For a recorded log, use [`DailyMonitor::replay`].
//!
//! | Files | Step |
//! |---|---|
//! | `history`, `recorder`, `company` | keep the signs of life of the last weeks, and build today's |
//! | `spells`, `exits`, `nights`, `timeline` | find the quiet spells, and tell out from asleep from at home |
//! | `markers`, `report` | measure a day |
//! | `routine` | gathers what is usual, afresh from the history at each midnight |
//! | `checks/` | compare the present with the routine, a file for each kind of `alert` |
//! | `lifecycle` | raises an alert for each new cause, and ends it |
//! | `monitor`, `diary` | run the clock and the checks, live or over a log |
//!
//! Times here are seconds on the home's clock. Unless its comment says otherwise, each tuned number was set while
//! looking at five recorded homes, and is the same for every home.

mod alert;
mod checks;
mod company;
mod diary;
mod exits;
mod history;
mod lifecycle;
mod markers;
mod monitor;
mod nights;
mod recorder;
mod report;
mod routine;
mod spells;
mod time;
mod timeline;

pub use alert::{Alert, AlertKind};
pub use diary::{Diary, ReplayOptions};
pub(crate) use history::History;
pub use markers::{Marker, MarkerUnit};
pub use monitor::{DailyMonitor, News};
pub use report::{Coverage, DayReport, Stretch, Whereabouts};
pub use time::WallTime;
