//! What every other module talks about. It depends on none of them.
//!
//! A `Log` (`log.rs`) is everything recorded in one home: its [`Sensor`]s, and its events, cut into days by the home's
//! `Clock` (`clock.rs`). Whatever follows a home sees the log one `Step` at a time (`step.rs`). A [`Layout`]
//! (`layout.rs`) is the home's plan; where nobody has drawn one, `infer.rs` works one out from the log, helped by
//! `embedding.rs`, and by `role.rs`, which reads from a sensor's name what its spot is for.

#[cfg(feature = "sensors")]
mod clock;
#[cfg(feature = "sensors")]
mod embedding;
#[cfg(feature = "sensors")]
mod infer;
mod layout;
#[cfg(feature = "sensors")]
mod log;
#[cfg(feature = "sensors")]
mod role;
mod sensor;
mod snapshot;
#[cfg(feature = "sensors")]
mod step;
#[cfg(feature = "sensors")]
mod text;

pub use layout::{
    Device, DeviceKind, Doorway, Fixture, FixtureKind, Layout, LayoutError, PlacedSensor, Point, Rect, Room,
};
// Hidden because its list of roles will grow.
#[cfg(feature = "sensors")]
#[doc(hidden)]
pub use role::Role;
pub use sensor::{Sensor, SensorId, SensorKind};
pub use snapshot::{Area, Entity, Snapshot};
#[cfg(feature = "sensors")]
pub(crate) use {
    clock::from_epoch_seconds,
    text::{looks_like_formula, spreadsheet_text},
};
#[cfg(feature = "sensors")]
pub use {
    clock::{Clock, DAY, Date, HOUR, MINUTE, SECOND, UnknownZone, time_of_day},
    log::{ACTIVITIES, Day, LabelledSpan, Log},
    step::{ActivityId, Change, Event, Reading, Step},
};
