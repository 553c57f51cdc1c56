//! Which rooms and floors some words mean.

use super::directory::{Directory, Floor, floor_terms};
use crate::command::english::terms::{ATTIC, BASEMENT, GROUND_FLOOR, Term, UPPER_FLOOR, terms};

/// Above any numbered floor.
const TOPMOST: i32 = 1_000;

pub(super) fn is_among(term: &Term, name: &[Term]) -> bool {
    name.iter().any(|own| own.word == term.word)
}

pub(super) fn may_be_among(term: &Term, name: &[Term]) -> bool {
    name.iter().any(|own| term.can_mean(own))
}

impl Directory {
    /// The places that are called just this, word for word if any is, and else in other words.
    pub fn places_called(&self, spoken: &[Term]) -> Vec<usize> {
        let called = |is_alike: fn(&Term, &Term) -> bool| -> Vec<usize> {
            let is_it = |name: &Vec<Term>| {
                spoken.iter().all(|term| name.iter().any(|own| is_alike(term, own)))
                    && name.iter().all(|own| spoken.iter().any(|term| is_alike(term, own)))
            };
            (0..self.places.len())
                .filter(|place| !spoken.is_empty() && self.places[*place].names.iter().any(is_it))
                .collect()
        };
        Some(called(|a, b| a.word == b.word))
            .filter(|places| !places.is_empty())
            .unwrap_or_else(|| called(Term::can_mean))
    }

    pub fn place_named(&self, name: &str) -> Option<usize> {
        let exactly = self.places.iter().position(|place| place.name.eq_ignore_ascii_case(name));
        exactly.or_else(|| self.places_called(&terms(name)).first().copied())
    }

    /// By name, or else by height: "upstairs" is every floor above the one that the front door is on.
    pub fn floors_called(&self, name: &str) -> Vec<usize> {
        let spoken = floor_terms(name);
        let those = |test: &dyn Fn(&Floor) -> bool| -> Vec<_> {
            (0..self.floors.len()).filter(|at| test(&self.floors[*at])).collect()
        };
        let is_spoken = |name: &Vec<Term>| name.len() == spoken.len() && spoken.iter().all(|term| is_among(term, name));
        let by_name = those(&|floor| is_spoken(&floor.terms) || floor.aliases.iter().any(is_spoken));
        let heights: Vec<_> = self.floors.iter().filter_map(height).filter(|height| *height >= 0).collect();
        // A lone "first floor" may be either.
        let ground = heights.iter().copied().min().filter(|lowest| *lowest == 0 || heights.len() > 1);
        let means = |idea| spoken.iter().any(|term| term.ideas.contains(&idea));
        let means_top = spoken.iter().any(|term| term.ideas.contains(&UPPER_FLOOR) && !term.word.ends_with("stair"));
        match ground {
            _ if !by_name.is_empty() => by_name,
            _ if means_top => those(&|floor| {
                height(floor).is_some() && height(floor) == heights.iter().copied().max() && height(floor) > ground
            }),
            _ if means(UPPER_FLOOR) => those(&|floor| height(floor).is_some_and(|height| height > ground.unwrap_or(0))),
            Some(ground) if means(GROUND_FLOOR) => those(&|floor| height(floor) == Some(ground)),
            _ => Vec::new(),
        }
    }
}

fn height(floor: &Floor) -> Option<i32> {
    floor.terms.iter().find_map(|term| match term.ideas {
        ideas if ideas.contains(&BASEMENT) => Some(-1),
        ideas if ideas.contains(&GROUND_FLOOR) => Some(0),
        ideas if ideas.contains(&UPPER_FLOOR) => Some(TOPMOST - 1),
        ideas if ideas.contains(&ATTIC) => Some(TOPMOST),
        _ => term.number(),
    })
}
