//! The guess for a home of which only the sensors are known: a recogniser of room roles, trained on simulated homes only.

use crate::{
    activity::Recogniser,
    home::Log,
    simulate::{Home, Simulator},
};

/// How much is simulated. Set by hand; more gives a wider range of habits, and a longer wait for the guess.
const RESIDENTS_PER_HOME: usize = 3;
const DAYS_PER_RESIDENT: usize = 5;
/// Arbitrary. Each resident takes the next seed.
const FIRST_SEED: u64 = 1_000;

/// A recogniser for a home that has no labels yet. `None` if too few of its rooms are known.
///
/// It uses only the log's sensors and their rooms, never its events or labels. Once there are events,
/// [`guess_from_days`](super::guess_from_days) is better in most homes.
pub fn first_guess(log: &Log) -> Option<Recogniser> {
    Recogniser::train_on_roles(&log.sensors, simulated_homes)
}

/// Several residents of each simulated home, one after the other in one log.
fn simulated_homes() -> Log {
    let homes = (0..RESIDENTS_PER_HOME).flat_map(|_| Home::ALL);
    let mut all = Log::default();
    for (seed, home) in (FIRST_SEED..).zip(homes) {
        let mut log = Simulator::new(home, seed).log(DAYS_PER_RESIDENT);
        // Homes use the same sensor names for different rooms, so the names are made distinct.
        for sensor in &mut log.sensors {
            sensor.name.insert_str(0, home.name());
        }
        all.append(&log);
    }
    all
}
