//! Charts as SVG. Text and axes use `currentColor`, so they suit a light or a dark page.
//!
//! `chart` turns results into lines or bars, `content` holds those as plain data, and `draw` draws them with plotters.

mod chart;
mod content;
mod draw;

pub use chart::Chart;
