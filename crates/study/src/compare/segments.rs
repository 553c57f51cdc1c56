//! How well a method follows whole stretches of an activity, after Ward, Lukowicz and Gellersen (2011).

use hearth_core::home::SECOND;
use serde::{Deserialize, Serialize};

use super::sheet::TestEvent;

/// Counts of *segments*: unbroken runs of scored events with one true activity. One can count under several faults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Segments {
    pub total: usize,
    /// No event of it got the right answer.
    pub missed: usize,
    /// Its right answers are parted by wrong ones.
    pub fragmented: usize,
    /// One unbroken answer covers some of it and some of another segment of the same activity.
    pub merged: usize,
    /// It was found, but not at its first event.
    pub late: usize,
    /// The mean wait for the first right answer, over the late ones.
    pub mean_seconds_late: Option<f64>,
}

/// A scored event, as this file needs it.
#[derive(Clone, Copy)]
struct Mark {
    micros: i64,
    truth: usize,
    /// The same for neighbours that got the same answer.
    answer_run: usize,
    is_right: bool,
}

impl Segments {
    pub(super) fn of(events: &[TestEvent], answers: &[Option<usize>]) -> Self {
        let runs = answers.chunk_by(PartialEq::eq).enumerate();
        let numbered = runs.flat_map(|(run, answers)| answers.iter().map(move |answer| (run, *answer)));
        let mark = |(event, (answer_run, answer)): (&TestEvent, _)| Mark {
            micros: event.micros,
            truth: event.truth,
            answer_run,
            is_right: answer == Some(event.truth),
        };
        Self::of_marks(&events.iter().zip(numbered).map(mark).collect::<Vec<_>>())
    }

    fn of_marks(marks: &[Mark]) -> Self {
        let mut counts = Self::default();
        let mut micros_late = 0;
        // For each segment that was found, the runs of its first and last right answers.
        let mut found = Vec::new();
        for segment in marks.chunk_by(|a, b| a.truth == b.truth) {
            counts.total += 1;
            let mut right = segment.iter().filter(|mark| mark.is_right);
            let Some(first) = right.next() else { continue };
            let last = right.next_back().unwrap_or(first);
            found.push([first.answer_run, last.answer_run]);
            counts.late += usize::from(!segment[0].is_right);
            micros_late += first.micros - segment[0].micros;
        }
        // A run that reaches two segments hides any between them, so the two are neighbours among those found.
        let joins_next = |at: usize| found.get(at + 1).is_some_and(|[next_first, _]| *next_first == found[at][1]);
        Self {
            missed: counts.total - found.len(),
            fragmented: found.iter().filter(|[first, last]| first != last).count(),
            merged: (0..found.len()).filter(|at| joins_next(*at) || at.checked_sub(1).is_some_and(joins_next)).count(),
            mean_seconds_late: (counts.late > 0).then(|| micros_late as f64 / SECOND as f64 / counts.late as f64),
            ..counts
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter for each event, ten seconds apart.
    fn segments(truths: &str, answers: &str) -> Segments {
        let event = |(step, truth): (usize, u8)| TestEvent {
            step,
            day: 0,
            micros: 10 * SECOND * step as i64,
            sensor: None,
            truth: truth.into(),
            seconds_held: 10,
            probabilities: Vec::new(),
        };
        let events: Vec<_> = truths.bytes().enumerate().map(event).collect();
        Segments::of(&events, &answers.bytes().map(|answer| Some(answer.into())).collect::<Vec<_>>())
    }

    #[test]
    fn each_fault_is_counted_apart() {
        let faultless = Segments { total: 3, ..Segments::default() };
        assert_eq!(segments("aaabbbaaa", "aaabbbaaa"), faultless);
        assert_eq!(segments("aaabbbaaa", "acabbbaaa"), Segments { fragmented: 1, ..faultless });
        assert_eq!(segments("aaabbbaaa", "aaaaaaaaa"), Segments { missed: 1, merged: 2, ..faultless });
        assert_eq!(segments("aaabbbaaa", "aaacccaaa"), Segments { missed: 1, ..faultless });
        assert_eq!(
            segments("aaabbbaaa", "aaaaabbaa"),
            Segments { late: 2, mean_seconds_late: Some(15.0), ..faultless }
        );
    }
}
