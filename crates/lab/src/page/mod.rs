//! The page's own machinery: its frame, its state, its address, its workers and its store.

pub mod app;
pub mod browser;
mod dropping;
pub mod lab;
pub mod link;
mod opening;
pub mod route;
pub mod store;
