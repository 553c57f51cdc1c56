//! What every other module talks about. It depends on none of them.
//!
//! A `Log` (`log.rs`) is everything recorded in one home: its [`Sensor`]s, and its events, cut into days by the home's
//! `Clock` (`clock.rs`). Whatever follows a home sees the log one `Step` at a time (`step.rs`). A [`Layout`]
//! (`layout.rs`) is the home's plan; where nobody has drawn one, `infer.rs` works one out from the log, helped by
//! `embedding.rs`, and by `role.rs`, which reads from a sensor's name what its spot is for.
//!
//! A [`HomeFile`] (`file.rs`) stores a plan with devices of every [`EntityKind`]. `entities.rs` turns one into a
//! [`Snapshot`] (`snapshot.rs`), which is the home as the assistant sees it.

#[cfg(feature = "sensors")]
mod clock;
#[cfg(feature = "sensors")]
mod embedding;
mod entities;
mod entity_kind;
mod file;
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

pub use entity_kind::EntityKind;
pub use file::{HomeDevice, HomeFile, LayoutError};
pub use layout::{Device, DeviceKind, Doorway, Fixture, FixtureKind, Layout, PlacedSensor, Point, Rect, Room};
// Hidden because its list of roles will grow.
#[cfg(feature = "sensors")]
#[doc(hidden)]
pub use role::Role;
pub use sensor::{Sensor, SensorId, SensorKind};
pub use snapshot::{Area, Entity, Snapshot};
// Hidden because only Hearth's own crates need them.
#[cfg(feature = "sensors")]
#[doc(hidden)]
pub use text::{spreadsheet_text, words_of};
#[cfg(feature = "sensors")]
pub use {
    clock::{Clock, DAY, Date, HOUR, MINUTE, NotATime, SECOND, UnknownZone, time_of_day},
    log::{ACTIVITIES, Day, LabelledSpan, Log},
    step::{ActivityId, Change, Event, Reading, Step},
};
#[cfg(feature = "sensors")]
pub(crate) use {
    clock::{PLAUSIBLE_MICROS, from_epoch_seconds},
    text::looks_like_formula,
};
