//! The part of a day that is on show, and where its times fall on the screen. Times are milliseconds after midnight.

use std::fmt::Write;

use hearth_core::home::time_of_day;

pub const DAY_MS: f64 = 86_400_000.0;
/// Zooming in stops here.
const SHORTEST_WINDOW_MS: f64 = 30_000.0;
/// So that an instant can be seen.
const THINNEST_MARK_PIXELS: f64 = 0.8;

/// The part of the day on show, in milliseconds.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    pub start: f64,
    pub length: f64,
}

impl Window {
    pub const WHOLE_DAY: Self = Self { start: 0.0, length: DAY_MS };

    /// Shows a stretch, with as much again on either side, and enough to tell what led up to it.
    pub fn around(from: f64, to: f64) -> Self {
        const LEAST_MARGIN_MS: f64 = 600_000.0;
        let margin = (to - from).max(LEAST_MARGIN_MS);
        Self { start: 0.0, length: (to - from + 2.0 * margin).min(DAY_MS) }.starting(from - margin)
    }

    pub fn contains(self, time: f64) -> bool {
        (0.0..=self.length).contains(&(time - self.start))
    }

    pub fn starting(self, start: f64) -> Self {
        Self { start: start.clamp(0.0, DAY_MS - self.length), ..self }
    }

    /// `factor` times as long, with the time `around` staying where it is on the screen.
    pub fn zoomed(self, factor: f64, around: f64) -> Self {
        let length = (self.length * factor).clamp(SHORTEST_WINDOW_MS, DAY_MS);
        Self { length, ..self }.starting(around - (around - self.start) * length / self.length)
    }
}

/// Milliseconds after midnight, as `17:00:00`.
pub fn clock(time: f64) -> String {
    time_of_day(time as i64 * 1_000)
}

/// A window laid across a timeline that is `width` pixels wide.
#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    pub window: Window,
    pub width: f64,
    /// The part of the width, on the left, that is for the names of the rows.
    pub margin: f64,
}

impl Scale {
    /// The width that is left for the day.
    pub fn track_pixels(self) -> f64 {
        self.width - self.margin
    }

    pub fn x(self, time: f64) -> f64 {
        let share = (time - self.window.start) / self.window.length;
        self.margin + share.clamp(0.0, 1.0) * self.track_pixels()
    }

    pub fn time(self, share_across: f64) -> f64 {
        let share = (share_across * self.width - self.margin) / self.track_pixels();
        self.window.start + share.clamp(0.0, 1.0) * self.window.length
    }

    /// One path for many stretches, merged where they touch, so that its size depends on the screen and not on the day.
    pub fn path(self, stretches: impl IntoIterator<Item = (f64, f64)>, top: f64, height: f64) -> String {
        let Window { start, length } = self.window;
        let mut merged: Vec<(f64, f64)> = Vec::new();
        for (from, to) in stretches.into_iter().filter(|(from, to)| *to >= start && *from <= start + length) {
            let left = self.x(from);
            let right = self.x(to).max(left + THINNEST_MARK_PIXELS);
            match merged.last_mut() {
                Some((_, last_right)) if left <= *last_right => *last_right = last_right.max(right),
                _ => merged.push((left, right)),
            }
        }
        let mut path = String::new();
        for (left, right) in merged {
            _ = write!(path, "M{left:.1} {top}H{right:.1}v{height}H{left:.1}z");
        }
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretches_that_touch_merge_and_those_out_of_view_are_left_out() {
        let scale = Scale { window: Window { start: 0.0, length: 100.0 }, width: 184.0, margin: 84.0 };
        let path = scale.path([(0.0, 10.0), (5.0, 20.0), (50.0, 50.0), (200.0, 300.0)], 1.0, 2.0);
        assert_eq!(path, "M84.0 1H104.0v2H84.0zM134.0 1H134.8v2H134.0z");
    }
}
