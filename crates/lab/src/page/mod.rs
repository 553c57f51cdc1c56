//! The page's own machinery, which every screen stands on.
//!
//! `app` is the frame, with `navigation` and `status` around the screen that the address names (`route`). Screens reach
//! the shared `state` through `lab`. What the user made lives in a `hearth_project::Workspace` there.
//!
//! After every change to the state, these bring the rest into line with it:
//!
//! 1. `saving` carries the workspace's tasks to the browser's `store`.
//! 2. `opening` follows the address to a project.
//! 3. `jobs` has a worker (`link`) read and predict that project, if its results are missing or old.
//! 4. `session` holds the results that are on show, and asks the worker for more.
//!
//! `importing` makes projects of dropped files (`dropping`), once `intake` has checked and copied them.
//! `hass` is the connection to Home Assistant, which makes a project of its history and adds live events.
//! `browser` wraps the browser's own interfaces. `tapping` stands in for tooltips on a touch screen.

pub mod app;
pub mod browser;
mod dropping;
pub mod hass;
mod importing;
mod intake;
pub mod jobs;
pub mod lab;
pub mod link;
mod navigation;
mod opening;
pub mod route;
mod saving;
pub mod session;
pub mod state;
mod status;
mod store;
mod tapping;
