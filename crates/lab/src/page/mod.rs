//! The page's own machinery, which every screen stands on.
//!
//! `app` is the frame. It shows the screen that the address names (`route`), and gives it the shared state (`lab`).
//! `opening` changes that state: it has a worker read a project (`link`), and keeps the project in the browser
//! (`store`). `browser` and `dropping` wrap the browser's own interfaces.

pub mod app;
pub mod browser;
mod dropping;
pub mod lab;
pub mod link;
mod opening;
pub mod route;
pub mod store;
