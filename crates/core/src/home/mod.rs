//! What every other module talks about: sensors, rooms, events, days and activities.

#[cfg(feature = "sensors")]
mod clock;
#[cfg(feature = "sensors")]
mod infer;
mod layout;
#[cfg(feature = "sensors")]
mod log;
#[cfg(feature = "sensors")]
mod role;
mod sensor;
#[cfg(feature = "sensors")]
mod step;
#[cfg(feature = "sensors")]
mod text;

pub use layout::{
    Device, DeviceKind, Doorway, Fixture, FixtureKind, Layout, LayoutError, PlacedSensor, Point, Rect, Room,
};
#[cfg(feature = "sensors")]
#[doc(hidden)]
pub use role::Role;
pub use sensor::{Sensor, SensorId, SensorKind};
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
