//! A floor plan as the user edits it. Lengths are in metres.
//!
//! It is the core's `HomeFile` with ids: a room or a device stays itself when it is renamed, and each thing knows its
//! room, even where rooms overlap. `parts` has the types and `home_file` turns them to and from a `HomeFile`. `edit` has
//! the changes, `sensors` keeps a plan in step with its log, and `space` finds room for what is new.

mod edit;
mod home_file;
mod parts;
mod sensors;
mod space;

pub use edit::PlanEdit;
pub use parts::{Attributes, Item, Picture, Plan, PlanDevice, PlanFixture, PlanRoom, PlanSensor};
