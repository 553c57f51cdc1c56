//! Tells logs of different homes from parts of one home's.
//!
//! Names alone cannot, since many homes have an M001. But each home's resident passes its sensors in her own order.

use std::collections::BTreeMap;

use hearth_core::home::Log;

/// Two logs are of one home if more than this share of either's moves are also the other's. Set by hand.
const LEAST_SHARED_MOVES: f64 = 0.5;

/// The share of a log's moves that go from one sensor to another, by their names.
type Moves<'a> = BTreeMap<[&'a str; 2], f64>;

fn moves(log: &Log) -> Moves<'_> {
    let firings = log.events.iter().filter(|event| event.reading.is_firing());
    let names: Vec<_> = firings.map(|event| log.sensors[event.reading.sensor.index()].name.as_str()).collect();
    let pairs: Vec<_> = names.array_windows().filter(|[from, to]| from != to).collect();
    let mut shares = Moves::new();
    for pair in &pairs {
        *shares.entry(**pair).or_default() += 1.0 / pairs.len() as f64;
    }
    shares
}

fn is_same_home(a: &Moves, b: &Moves) -> bool {
    let known_to = |own: &Moves, other: &Moves| -> f64 {
        own.iter().filter(|(pair, _)| other.contains_key(*pair)).map(|(_, share)| share).sum()
    };
    a.is_empty() || b.is_empty() || known_to(a, b).max(known_to(b, a)) > LEAST_SHARED_MOVES
}

/// Each home's logs, by their places in the list.
pub fn group_by_home(logs: &[Log]) -> Vec<Vec<usize>> {
    let moves: Vec<_> = logs.iter().map(moves).collect();
    let mut homes: Vec<Vec<usize>> = Vec::new();
    for (log, own) in moves.iter().enumerate() {
        match homes.iter_mut().find(|home| home.iter().any(|other| is_same_home(own, &moves[*other]))) {
            Some(home) => home.push(log),
            None => homes.push(vec![log]),
        }
    }
    homes
}

#[cfg(test)]
mod tests {
    use hearth_core::simulate::{Home, Simulator};

    use super::*;

    #[test]
    fn homes_that_name_their_sensors_alike_are_still_told_apart() {
        let homes = [(Home::Flat, 1), (Home::House, 1), (Home::Flat, 2), (Home::Studio, 1)];
        let logs = homes.map(|(home, seed)| Simulator::new(home, seed).log(4));
        assert_eq!(group_by_home(&logs), [vec![0, 2], vec![1], vec![3]]);
    }
}
