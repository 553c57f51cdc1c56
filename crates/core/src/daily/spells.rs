//! Quiet spells: stretches with no sign of life, each with what came just before and after it.

use std::iter::{Peekable, from_fn};

use super::{
    history::{Sign, Slot},
    time::MINUTE,
};

/// A shorter silence is no spell.
pub(super) const SHORTEST_SPELL: i64 = 15 * MINUTE;
/// Signs this near one end of a spell are its edge. An exit is often not the very last sensor to fire.
pub(super) const EDGE_SECONDS: i64 = 90;

#[derive(Clone, Debug)]
pub(super) struct Spell {
    /// The signs at its start, the latest first.
    pub before: Vec<Sign>,
    /// Where nothing but those signs parts it from an earlier spell: the signs at the start of that one.
    pub before_previous: Vec<Sign>,
    /// The signs at its end, the earliest first. Empty while it lasts.
    pub after: Vec<Sign>,
    /// Or the present, while it lasts.
    pub end: i64,
}

impl Spell {
    /// The one that follows these signs, which are the latest first.
    pub fn after<'a>(signs: impl Iterator<Item = &'a Sign>, end: i64) -> Option<Self> {
        let mut signs = signs.copied().peekable();
        let before = take_edge(&mut signs);
        let first_at = before.last()?.at;
        let follows_silence = signs.peek().is_some_and(|earlier| first_at - earlier.at >= SHORTEST_SPELL);
        let before_previous = if follows_silence { take_edge(&mut signs) } else { Vec::new() };
        Some(Self { before, before_previous, after: Vec::new(), end })
    }

    pub fn last(&self) -> Sign {
        self.before[0]
    }

    pub fn start(&self) -> i64 {
        self.last().at
    }

    pub fn seconds(&self) -> i64 {
        self.end - self.start()
    }

    pub fn starts_with(&self, slot: Slot) -> bool {
        self.before.iter().any(|sign| sign.slot == slot)
    }

    pub fn ends_with(&self, slot: Slot) -> bool {
        self.after.iter().any(|sign| sign.slot == slot)
    }
}

/// The next sign and those just before it. The signs are the latest first.
fn take_edge(signs: &mut Peekable<impl Iterator<Item = Sign>>) -> Vec<Sign> {
    let last_at = signs.peek().map_or(0, |last| last.at);
    from_fn(|| signs.next_if(|sign| (0..=EDGE_SECONDS).contains(&(last_at - sign.at)))).collect()
}

/// Those that have ended. The signs are in time order, but may start again from an earlier date.
pub(super) fn among(signs: &[Sign]) -> Vec<Spell> {
    let spell_before = |next: usize| {
        let end = signs[next].at;
        let after = signs[next..].iter().take_while(|sign| (0..=EDGE_SECONDS).contains(&(sign.at - end)));
        Some(Spell { after: after.copied().collect(), ..Spell::after(signs[..next].iter().rev(), end)? })
    };
    (1..signs.len())
        .filter(|next| signs[*next].at - signs[next - 1].at >= SHORTEST_SPELL)
        .filter_map(spell_before)
        .collect()
}
