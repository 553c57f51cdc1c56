//! A rough guess for a home with no labels: a recogniser of room roles, trained on simulated homes only.

use crate::{
    activity::Recogniser,
    home::Log,
    simulate::{Home, Simulator},
};

const RESIDENTS_PER_HOME: u64 = 3;
const DAYS_PER_RESIDENT: usize = 5;

/// Uses only the log's sensors and their rooms, never its events or labels. `None` if too few rooms are known.
pub fn first_guess(log: &Log) -> Option<Recogniser> {
    Recogniser::train_on_roles(&log.sensors, || {
        let mut simulated = Log::default();
        for (index, home) in (0..RESIDENTS_PER_HOME).flat_map(|_| Home::ALL).enumerate() {
            let mut days = Simulator::new(home, 1_000 + index as u64).log(DAYS_PER_RESIDENT);
            // Homes share sensor names, but not rooms.
            days.sensors.iter_mut().for_each(|sensor| sensor.name.insert_str(0, home.name()));
            simulated.append(&days);
        }
        simulated
    })
}
