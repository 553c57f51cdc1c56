//! A place in a day, and every way to move it. Times are milliseconds after midnight.

use std::rc::Rc;

use super::time_axis::{DAY_MS, Window};
use crate::messages::{DayView, Marking, StepView};

/// Seconds of the day that pass in a second of playing.
pub const DEFAULT_SPEED: f64 = 20.0;
/// Playing jumps over silences longer than this many seconds of playing time.
const LONGEST_WAIT_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Back,
    Forward,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    Seek(f64),
    /// Seeks, and stops playing.
    Pause(f64),
    /// Of the steps at this time, to the one with this label and answer, even if its day has yet to arrive.
    SeekMarked(f64, Marking),
    /// To a step by its number, which tells apart steps at the same time.
    ToStep(usize),
    /// This many seconds of playing have passed.
    Tick(f64),
    TogglePlay,
    Speed(f64),
    Event(Direction),
    Activity(Direction),
    Mistake,
    Show(Window),
    /// Multiplies the length of time on show.
    Zoom(f64),
}

/// Why a move had nowhere to go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeadEnd {
    Event(Direction),
    Activity(Direction),
    Mistake,
    ZoomedIn,
    ZoomedOut,
}

impl DeadEnd {
    pub fn words(self) -> &'static str {
        match self {
            Self::Event(Direction::Back) => "There is no earlier event on this day.",
            Self::Event(Direction::Forward) => "There is no later event on this day.",
            Self::Activity(Direction::Back) => "No earlier activity begins on this day.",
            Self::Activity(Direction::Forward) => "No later activity begins on this day.",
            Self::Mistake => "There is no later mistake on this day.",
            Self::ZoomedIn => "The timeline zooms in no further.",
            Self::ZoomedOut => "The whole day is already on show.",
        }
    }
}

#[derive(Clone)]
pub struct Playhead {
    pub day: Rc<DayView>,
    pub time: f64,
    /// The step that the playhead is on or has last passed.
    pub step: Option<usize>,
    pub is_playing: bool,
    pub speed: f64,
    pub window: Window,
    /// What the step at this time is known by, where there may be several.
    sought: Option<Marking>,
}

impl Playhead {
    /// With no `start`, it begins an eighth of the way through the day's steps, to skip the quiet of the night.
    pub(super) fn new(day: Rc<DayView>, start: Option<f64>, is_playing: bool) -> Self {
        let first_busy_moment = day.steps.get(day.steps.len() / 8).map(|step| step.time.into());
        let mut playhead = Self {
            day,
            time: 0.0,
            step: None,
            is_playing,
            speed: DEFAULT_SPEED,
            window: Window::WHOLE_DAY,
            sought: None,
        };
        playhead.seek(start.or(first_busy_moment).unwrap_or_default());
        playhead
    }

    pub fn current(&self) -> Option<&StepView> {
        self.day.steps.get(self.step?)
    }

    /// Goes to the same time on another day. With new answers to the same day, it stays on its step.
    /// At the end of a day that grows, it moves on to the new end.
    pub(super) fn follow_day(&mut self, day: Rc<DayView>) {
        let has_same_steps = day.date == self.day.date && day.steps.len() == self.day.steps.len();
        let is_new = !Rc::ptr_eq(&self.day, &day);
        let was_at_end = day.date == self.day.date && self.day.steps_until(self.time) == self.day.steps.len();
        if let Some(last) = day.steps.last().filter(|_| was_at_end && !has_same_steps) {
            self.time = last.time.into();
        }
        self.day = day;
        if is_new && (!has_same_steps || self.sought.is_some()) {
            self.settle();
        }
    }

    pub(super) fn apply(&mut self, action: Move) -> Result<(), DeadEnd> {
        match action {
            Move::Seek(time) => self.seek(time),
            Move::Pause(time) => {
                self.seek(time);
                self.is_playing = false;
            }
            Move::SeekMarked(time, marking) => self.seek_marked(time, marking),
            Move::ToStep(at) => self.stop_at(at),
            Move::Tick(seconds) => self.play_for(seconds),
            Move::TogglePlay => self.toggle_play(),
            Move::Speed(speed) => self.speed = speed,
            Move::Event(direction) => self.hop(direction, |_, _| true).ok_or(DeadEnd::Event(direction))?,
            Move::Activity(direction) => self.hop_to_activity(direction).ok_or(DeadEnd::Activity(direction))?,
            Move::Mistake => self.hop_to_mistake().ok_or(DeadEnd::Mistake)?,
            Move::Show(window) => self.window = window,
            Move::Zoom(factor) => self.zoom(factor)?,
        }
        // The window follows the playhead, unless the user is moving the window itself.
        if !matches!(action, Move::Show(_)) && !self.window.contains(self.time) {
            self.window = self.window.starting(self.time - self.window.length / 4.0);
        }
        Ok(())
    }

    fn zoom(&mut self, factor: f64) -> Result<(), DeadEnd> {
        let zoomed = self.window.zoomed(factor, self.time);
        if zoomed.length == self.window.length {
            return Err(if factor < 1.0 { DeadEnd::ZoomedIn } else { DeadEnd::ZoomedOut });
        }
        self.window = zoomed;
        Ok(())
    }

    fn seek(&mut self, time: f64) {
        (self.time, self.sought) = (time.clamp(0.0, DAY_MS - 1.0), None);
        self.settle();
    }

    fn seek_marked(&mut self, time: f64, marking: Marking) {
        // Not held to midnight, since an episode may run on past it.
        (self.time, self.sought, self.is_playing) = (time.max(0.0), Some(marking), false);
        self.settle();
    }

    /// Finds the step at the playhead's time.
    fn settle(&mut self) {
        let (steps, passed) = (&self.day.steps, self.day.steps_until(self.time));
        let mut simultaneous = self.day.steps_until(self.time - 1.0)..passed;
        let sought = self.sought.and_then(|marking| simultaneous.find(|at| steps[*at].marking() == Some(marking)));
        self.step = sought.or(passed.checked_sub(1));
    }

    fn stop_at(&mut self, at: usize) {
        if let Some(step) = self.day.steps.get(at) {
            self.time = step.time.into();
            self.step = Some(at);
            self.sought = None;
            self.is_playing = false;
        }
    }

    fn play_for(&mut self, seconds: f64) {
        let next = self.day.steps.get(self.day.steps_until(self.time)).map(|step| f64::from(step.time));
        self.is_playing &= next.is_some();
        let played_to = self.time + seconds * self.speed * 1e3;
        let end_of_silence = next.unwrap_or_default() - LONGEST_WAIT_SECONDS * self.speed * 1e3;
        self.seek(played_to.max(end_of_silence));
    }

    fn toggle_play(&mut self) {
        self.is_playing = !self.is_playing;
        let is_at_end = self.day.steps_until(self.time) == self.day.steps.len();
        if self.is_playing && is_at_end {
            self.seek(0.0);
        }
    }

    fn hop_to_mistake(&mut self) -> Option<()> {
        self.hop(Direction::Forward, |before, step| step.is_mistake() && !before.is_some_and(StepView::is_mistake))
    }

    /// Goes by the labels, or on a day with none by the answers in hindsight.
    fn hop_to_activity(&mut self, direction: Direction) -> Option<()> {
        let has_truth = !self.day.truth.is_empty();
        let label = |step: &StepView| {
            if has_truth { step.truth } else { step.prediction.map(|prediction| prediction.reviewed) }
        };
        self.hop(direction, |before, step| before.is_none_or(|before| label(before) != label(step)))
    }

    /// Stops at the nearest step in one direction that `begins` something new, given the step before it.
    fn hop(&mut self, direction: Direction, begins: impl Fn(Option<&StepView>, &StepView) -> bool) -> Option<()> {
        let steps = &self.day.steps;
        let is_start = |at: &usize| begins(steps[..*at].last(), &steps[*at]);
        let found = match direction {
            Direction::Forward => (self.step.map_or(0, |at| at + 1)..steps.len()).find(is_start),
            Direction::Back => (0..self.step.unwrap_or_default()).rev().find(is_start),
        };
        self.is_playing = false;
        found.map(|at| self.stop_at(at))
    }
}

#[cfg(test)]
mod tests {
    use hearth_core::activity::Prediction;

    use super::*;

    fn playing(times: &[u32]) -> Playhead {
        let step = |&time: &u32| StepView {
            time,
            sensor: None,
            value: 1.0,
            truth: None,
            is_label_known: false,
            prediction: None,
        };
        let day = DayView { steps: times.iter().map(step).collect(), ..DayView::default() };
        Playhead::new(Rc::new(day), Some(0.0), true)
    }

    #[test]
    fn playing_jumps_to_just_before_the_end_of_a_silence() {
        let mut playhead = playing(&[0, 3_600_000]);
        playhead.apply(Move::Tick(0.1)).unwrap();
        assert_eq!(playhead.time, 3_590_000.0);
    }

    #[test]
    fn a_move_with_nowhere_to_go_says_why() {
        let mut playhead = playing(&[0]);
        for (action, dead_end) in [
            (Move::Event(Direction::Back), DeadEnd::Event(Direction::Back)),
            (Move::Activity(Direction::Forward), DeadEnd::Activity(Direction::Forward)),
            (Move::Mistake, DeadEnd::Mistake),
            (Move::Zoom(2.0), DeadEnd::ZoomedOut),
        ] {
            assert_eq!(playhead.apply(action), Err(dead_end));
        }
    }

    #[test]
    fn a_mistake_is_found_among_events_at_one_time_once_its_day_arrives() {
        let mut day = DayView::clone(&playing(&[5, 5, 5]).day);
        day.steps[1].truth = Some(3);
        day.steps[1].prediction =
            Some(Prediction { activity: 4, confidence: 1.0, is_other: false, reviewed: 4, reviewed_is_other: false });
        let mut playhead = playing(&[0]);
        playhead.apply(Move::SeekMarked(5.0, Marking { truth: 3, answer: 4 })).unwrap();
        playhead.follow_day(Rc::new(day));
        assert_eq!(playhead.step, Some(1));
    }

    #[test]
    fn only_a_playhead_at_the_end_follows_new_events() {
        let mut playheads = [playing(&[0]), playing(&[0, 5])];
        for playhead in &mut playheads {
            playhead.follow_day(playing(&[0, 5, 9]).day);
        }
        assert_eq!(playheads.map(|playhead| playhead.time), [9.0, 0.0]);
    }

    #[test]
    fn stepping_visits_each_of_two_events_at_one_time() {
        let mut playhead = playing(&[5, 5]);
        for expected in [0, 1] {
            playhead.apply(Move::Event(Direction::Forward)).unwrap();
            assert_eq!(playhead.step, Some(expected));
        }
    }
}
