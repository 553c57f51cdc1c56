//! The two ends of a stretch that is being marked, which may lie on different days. Times are local microseconds.

use hearth_core::home::{DAY, Date, LabelledSpan, SECOND, time_of_day};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks {
    pub start: Option<i64>,
    pub end: Option<i64>,
}

/// Why the marks are not yet a stretch.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unfinished {
    #[error("Now mark its start, on this day or an earlier one.")]
    NoStart,
    #[error("Now mark its end, on this day or a later one.")]
    NoEnd,
    #[error("It ends on an earlier day than it starts. Mark one of its ends again.")]
    Backwards,
}

/// The whole second that a playhead is in.
pub fn instant(date: Date, playhead_ms: f64) -> i64 {
    date.midnight() + (playhead_ms / 1e3) as i64 * SECOND
}

/// `hh:mm` or `hh:mm:ss`, on the same date as `beside`.
fn typed_instant(text: &str, beside: i64) -> Option<i64> {
    let parts = text.split(':').zip([3_600, 60, 1]).map(|(part, unit)| Some(part.parse::<i64>().ok()? * unit));
    Some(Date::of(beside).midnight() + parts.sum::<Option<i64>>()? * SECOND)
}

/// `23:00:00`, with its date if that is not the one on show.
pub fn in_words(instant: i64, shown: Date) -> String {
    match Date::of(instant) {
        date if date == shown => time_of_day(instant),
        date => format!("{} on {}", time_of_day(instant), date.in_words()),
    }
}

pub fn touches(span: &LabelledSpan, date: Date) -> bool {
    (Date::of(span.from_local_micros)..=Date::of(span.to_local_micros)).contains(&date)
}

impl Marks {
    /// At the whole seconds that its ends are in.
    pub fn around(span: &LabelledSpan) -> Self {
        let mark = |micros: i64| Some(micros - micros.rem_euclid(SECOND));
        Self { start: mark(span.from_local_micros), end: mark(span.to_local_micros) }
    }

    /// A start beyond the end begins another stretch.
    pub fn start_at(&mut self, instant: i64) {
        *self = Self { start: Some(instant), end: self.end.filter(|end| *end > instant) };
    }

    pub fn type_start(&mut self, text: &str) {
        self.start = self.start.or(self.end).and_then(|mark| typed_instant(text, mark)).or(self.start);
    }

    pub fn type_end(&mut self, text: &str) {
        self.end = self.end.or(self.start).and_then(|mark| typed_instant(text, mark)).or(self.end);
    }

    /// An end at an earlier time of the start's own day means the morning after.
    pub fn stretch(self) -> Result<(i64, i64), Unfinished> {
        let start = self.start.ok_or(Unfinished::NoStart)?;
        match self.end.filter(|end| *end != start).ok_or(Unfinished::NoEnd)? {
            end if end > start => Ok((start, end)),
            end if Date::of(end) == Date::of(start) => Ok((start, end + DAY)),
            _ => Err(Unfinished::Backwards),
        }
    }

    /// It takes in the whole of its last second.
    pub fn span(self, activity: Option<String>) -> Result<LabelledSpan, Unfinished> {
        let (start, end) = self.stretch()?;
        Ok(LabelledSpan { from_local_micros: start, to_local_micros: end + SECOND - 1_000, activity })
    }

    /// In milliseconds after that date's midnight. A lone mark is a stretch of no length.
    pub fn on_timeline_of(self, date: Date) -> Option<(f64, f64)> {
        let mark = self.start.or(self.end)?;
        let (from, to) = self.stretch().unwrap_or((mark, mark));
        let playhead_ms = |instant: i64| (instant - date.midnight()) as f64 / 1e3;
        Some((playhead_ms(from), playhead_ms(to)))
    }
}

#[cfg(test)]
mod tests {
    use hearth_core::home::HOUR;

    use super::*;

    fn marked(start_hour: i64, end_hour: i64) -> Marks {
        Marks { start: Some(start_hour * HOUR), end: Some(end_hour * HOUR) }
    }

    #[test]
    fn a_night_ends_on_the_next_day_or_at_an_earlier_time_of_the_same_one() {
        assert_eq!(marked(23, 31).stretch(), Ok((23 * HOUR, 31 * HOUR)));
        assert_eq!(marked(23, 7).stretch(), Ok((23 * HOUR, 31 * HOUR)));
        assert_eq!(marked(31, 23).stretch(), Err(Unfinished::Backwards));
    }

    #[test]
    fn a_night_belongs_to_both_of_its_days() {
        let span = marked(23, 7).span(None).unwrap();
        assert_eq!([-1, 0, 1, 2].map(|day| touches(&span, Date(day))), [false, true, true, false]);
    }

    #[test]
    fn a_typed_time_keeps_the_date_of_its_mark_and_an_empty_one_changes_nothing() {
        let mut marks = marked(23, 31);
        marks.type_end("08:00");
        marks.type_start("");
        assert_eq!(marks, marked(23, 32));
    }
}
