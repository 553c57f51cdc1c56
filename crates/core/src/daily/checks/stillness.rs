//! No movement: she is at home, and has been quiet for longer than she ever is in that place at that hour.

use super::{
    Finding, Present,
    precedent::{LONGEST_NAP, Precedent},
};
use crate::daily::{
    alert::AlertKind,
    history::History,
    routine::{FEWEST_DAYS, Meanings},
    spells::{SHORTEST_SPELL, Spell},
    time::{HOUR, MINUTE, length_in_words, on_the_clock},
    timeline::LONGEST_STILLNESS,
};

/// A silence is reported at this many times the longest that is usual, plus a margin.
const TIMES_USUAL: f32 = 1.3;
const MARGIN: i64 = 30 * MINUTE;
/// The margin is this much wider on the first day, and narrows as more days are known.
const MARGIN_WHILE_NEW: i64 = 40 * MINUTE;
/// However long her silences are, one at home is reported within half a day.
const LONGEST_LIMIT: i64 = 11 * HOUR + 30 * MINUTE;
/// The shares of a spell's length that may carry over to any other place. The least that fits the home is taken.
const SHARES_ELSEWHERE: [f32; 9] = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0];
/// A share fits if it would have raised one false alert in the history, and one more for each this many days.
const DAYS_PER_SURPRISE: usize = 25;

#[derive(Debug)]
pub(super) struct Stillness {
    precedents: Vec<Precedent>,
    margin: i64,
    share_elsewhere: f32,
}

impl Stillness {
    pub fn learn(history: &History, spells: &[Spell], meanings: &Meanings) -> Self {
        let is_recorded = |spell: &Spell| {
            let mut outages = history.days.iter().flat_map(|day| &day.outages);
            spell.seconds() <= LONGEST_STILLNESS
                && !outages.any(|[start, end]| *start < spell.end && spell.start() < *end)
        };
        let precedent = |spell: &&Spell| {
            let end = history
                .doubt(AlertKind::NoMovement, spell.start())
                .map_or(spell.end, |alert| alert.at.0.max(spell.start()));
            Precedent { spell: Spell { end, ..(*spell).clone() }, is_night: meanings.night.touches(spell) }
        };
        let at_home: Vec<_> =
            spells.iter().filter(|spell| meanings.exits.left_by(spell).is_none() && is_recorded(spell)).collect();
        let days = history.day_count();
        let mut stillness = Self {
            precedents: at_home.iter().map(precedent).collect(),
            margin: MARGIN + MARGIN_WHILE_NEW * FEWEST_DAYS as i64 / days as i64,
            share_elsewhere: 1.0,
        };
        // Where outings cannot be seen, a long silence may follow any sensor, and place says little.
        let fits = |share: &f32| stillness.surprises(&at_home, *share) <= 1 + days / DAYS_PER_SURPRISE;
        stillness.share_elsewhere = SHARES_ELSEWHERE.into_iter().find(fits).unwrap_or(1.0);
        stillness
    }

    /// How many of the spells would have raised an alert, if only the others were known.
    fn surprises(&self, spells: &[&Spell], share_elsewhere: f32) -> usize {
        let is_surprise = |spell: &Spell| {
            let mut others = self.precedents.iter().filter(|other| other.spell.start() != spell.start());
            spell.seconds() >= self.margin
                && others.all(|other| spell.seconds() >= self.limit(other.allows(spell, share_elsewhere)))
        };
        spells.iter().filter(|spell| is_surprise(spell)).count()
    }

    fn limit(&self, usual: i64) -> i64 {
        ((usual as f32 * TIMES_USUAL) as i64 + self.margin).min(LONGEST_LIMIT)
    }

    pub fn check(&self, present: &Present) -> Option<Finding> {
        let Some(spell) = &present.spell else { return check_lifeless(present) };
        let quiet = present.quiet_since(spell.start());
        if quiet < self.margin {
            return None;
        }
        let allowed = |precedent: &&Precedent| precedent.allows(spell, self.share_elsewhere);
        let longest = self.precedents.iter().max_by_key(allowed);
        let usual = longest.as_ref().map_or(0, allowed);
        if quiet < self.limit(usual) {
            return None;
        }
        let slot = spell.last().slot;
        let place = match present.meanings.spots.room(slot) {
            Some(room) => format!("in the {}", room.to_lowercase()),
            None => format!("at {}", present.name(slot)),
        };
        let was_asleep = longest.is_some_and(|precedent| precedent.is_night && precedent.spell.seconds() > LONGEST_NAP);
        let usual = if was_asleep && !present.meanings.night.holds(present.now) {
            format!("After a night like this there is usually movement by {}.", on_the_clock(spell.start() + usual))
        } else {
            format!(
                "A quiet spell there at this hour usually lasts {} at most.",
                length_in_words(usual.max(SHORTEST_SPELL))
            )
        };
        let message = format!("No movement for {}, last {place}. {usual}", length_in_words(quiet));
        Some(Finding { kind: AlertKind::NoMovement, since: spell.start(), slots: vec![slot], message })
    }
}

fn check_lifeless(present: &Present) -> Option<Finding> {
    let since = present.started;
    let quiet = present.quiet_since(since);
    (!present.has_seen_life && quiet >= LONGEST_LIMIT).then(|| Finding {
        kind: AlertKind::NoMovement,
        since,
        slots: Vec::new(),
        message: format!("No movement for {}, which is since the recording began.", length_in_words(quiet)),
    })
}
