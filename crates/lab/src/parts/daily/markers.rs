//! Markers in a relative's words, and the groups that they are shown in.

use hearth_core::daily::{Coverage, DayReport, Marker, MarkerUnit};

#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Night,
    Day,
    Rooms,
    Activities,
}

impl Group {
    /// The others are shown on request.
    pub const MAIN: [Self; 2] = [Self::Night, Self::Day];
    pub const MORE: [Self; 2] = [Self::Rooms, Self::Activities];

    pub fn of(marker: &Marker) -> Self {
        match marker.name.as_str() {
            "bedtime" | "rising_time" | "hours_in_bed" | "times_up_at_night" | "night_bathroom_visits" => Self::Night,
            name if name.starts_with("hours_in_") => Self::Rooms,
            name if name.starts_with("minutes_of_") => Self::Activities,
            _ => Self::Day,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Night => "The night before",
            Self::Day => "The day",
            Self::Rooms => "Time in each room",
            Self::Activities => "Time in each activity, as predicted",
        }
    }

    /// One of each of its markers that has a value on any of these days.
    pub fn markers(self, days: &[DayReport]) -> Vec<&Marker> {
        let mut found: Vec<&Marker> = Vec::new();
        for marker in days.iter().rev().flat_map(|day| &day.markers) {
            let is_new = || found.iter().all(|other| other.name != marker.name);
            if Self::of(marker) == self && is_new() {
                found.push(marker);
            }
        }
        found.retain(|marker| days.iter().any(|day| day.marker(&marker.name).is_some_and(|own| own.value.is_some())));
        found
    }
}

/// `23:10`, `7 h 30`, `45 min` or `3`.
pub fn value_in_words(unit: MarkerUnit, value: f32) -> String {
    let minutes = match unit {
        MarkerUnit::Hours => (value * 60.0).round() as u32,
        MarkerUnit::Minutes => return format!("{value:.0}\u{a0}min"),
        _ => return unit.write(value),
    };
    match (minutes / 60, minutes % 60) {
        (hours, 0) => format!("{hours}\u{a0}h"),
        (0, minutes) => format!("{minutes}\u{a0}min"),
        (hours, minutes) => format!("{hours}\u{a0}h\u{a0}{minutes:02}"),
    }
}

/// A dash where the sensors cannot show it.
pub fn value(marker: &Marker) -> String {
    marker.value.map_or("–".into(), |value| value_in_words(marker.unit, value))
}

/// `22:10 to 23:00`, or one value where the two ends are alike.
pub fn usual(marker: &Marker) -> Option<String> {
    let [low, high] = marker.usual?.map(|end| value_in_words(marker.unit, end));
    Some(if low == high { low } else { format!("{low} to {high}") })
}

/// `later`, `more` and so on, if it is outside its usual range. A day that is not whole may only seem to have less.
pub fn departure(marker: &Marker, day: &DayReport) -> Option<&'static str> {
    let (value, [low, high]) = (marker.value?, marker.usual?);
    let differs_from = |end| value_in_words(marker.unit, end) != value_in_words(marker.unit, value);
    let is_night_over = || day.marker("rising_time").is_some_and(|rising| rising.value.is_some());
    let is_counted_whole =
        day.coverage == Coverage::Whole && (day.is_over() || Group::of(marker) == Group::Night && is_night_over());
    let is_below = value < low && differs_from(low);
    match marker.unit {
        MarkerUnit::ClockTime if value > high && differs_from(high) => Some("later"),
        MarkerUnit::ClockTime if is_below => Some("earlier"),
        _ if value > high && differs_from(high) => Some("more"),
        MarkerUnit::Count if is_below && is_counted_whole => Some("fewer"),
        _ if is_below && is_counted_whole => Some("less"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use hearth_core::{
        daily::{DailyMonitor, ReplayOptions},
        simulate::{Home, Simulator},
    };

    use super::*;

    #[test]
    fn lengths_are_written_in_hours_and_minutes() {
        let written = |unit, value| value_in_words(unit, value).replace('\u{a0}', " ");
        assert_eq!(written(MarkerUnit::Hours, 7.1), "7 h 06");
        assert_eq!(written(MarkerUnit::Hours, 1.999), "2 h");
        assert_eq!(written(MarkerUnit::Minutes, 45.0), "45 min");
        assert_eq!(written(MarkerUnit::ClockTime, -1.5), "22:30");
    }

    #[test]
    fn a_day_that_is_not_over_can_have_more_than_usual_but_not_less() {
        let log = Simulator::new(Home::Studio, 1).log(3);
        let days = DailyMonitor::default().replay(&log, &ReplayOptions::default()).days;
        let mut meals = days[1].marker("meals_prepared").unwrap().clone();
        meals.usual = Some([2.0, 3.0]);
        for (value, when_over, so_far) in
            [(1.0, Some("fewer"), None), (2.0, None, None), (4.0, Some("more"), Some("more"))]
        {
            meals.value = Some(value);
            assert_eq!((departure(&meals, &days[1]), departure(&meals, &days[2])), (when_over, so_far));
        }
    }
}
