//! Out at an hour when she does not go out, and out for longer than usual.

use super::{Finding, Present};
use crate::daily::{
    alert::AlertKind,
    history::History,
    routine::Meanings,
    spells::Spell,
    time::{DAY, HOUR, MINUTE, later_in_day, length_in_words, on_the_clock, time_of_day},
};

/// A night exit is reported once there has been no sign of a return for this long.
const NIGHT_WAIT: i64 = 20 * MINUTE;
/// An outing is at night if it starts from this time of day up to the next.
const NIGHT_START: i64 = 23 * HOUR;
const NIGHT_END: i64 = 5 * HOUR + 30 * MINUTE;
/// An earlier outing that began this near the same time of day makes one usual.
const SAME_HOUR: i64 = 45 * MINUTE;
/// Being out is not remarked on before this long, nor before her longest outing and a margin.
const SHORTEST_ABSENCE: i64 = 6 * HOUR;
const ABSENCE_MARGIN: i64 = 2 * HOUR;

#[derive(Debug)]
pub(super) struct Outings {
    starts: Vec<i64>,
    longest: i64,
}

impl Outings {
    pub fn learn(history: &History, spells: &[Spell], meanings: &Meanings) -> Self {
        let is_usual = |kind, spell: &Spell| history.doubt(kind, spell.start()).is_none();
        let outings = || spells.iter().filter(|spell| meanings.exits.left_by(spell).is_some());
        let lengths = outings().filter(|spell| is_usual(AlertKind::Away, spell)).map(Spell::seconds);
        // A shorter one could raise no alert, so nobody had the chance to object to it.
        let is_precedent =
            |spell: &&Spell| spell.seconds() > NIGHT_WAIT + MINUTE && is_usual(AlertKind::NightExit, spell);
        Self {
            starts: outings().filter(is_precedent).map(Spell::start).collect(),
            longest: lengths.filter(|seconds| *seconds < DAY).max().unwrap_or_default(),
        }
    }

    pub fn check(&self, present: &Present) -> Option<Finding> {
        let spell = present.spell.as_ref()?;
        let (since, exit) = (spell.start(), present.meanings.exits.left_by(spell)?);
        let is_night = !(NIGHT_END..NIGHT_START).contains(&time_of_day(since));
        let has_precedent = || self.starts.iter().any(|start| later_in_day(*start, since).abs() <= SAME_HOUR);
        let left = format!("{} was used at {}", present.name(exit), on_the_clock(since));
        let (kind, message) = if is_night && spell.seconds() >= NIGHT_WAIT && !has_precedent() {
            (
                AlertKind::NightExit,
                format!("{left}, and there is no sign of a return. Nobody usually goes out at this hour."),
            )
        } else if spell.seconds() >= SHORTEST_ABSENCE.max(self.longest + ABSENCE_MARGIN) {
            let (out, longest) = (length_in_words(spell.seconds()), length_in_words(self.longest));
            let usual = if self.longest > 0 {
                format!("The longest outing was {longest}.")
            } else {
                "There has been no outing before.".into()
            };
            (AlertKind::Away, format!("Out for {out}: {left}. {usual}"))
        } else {
            return None;
        };
        Some(Finding { kind, since, slots: vec![exit], message })
    }
}
