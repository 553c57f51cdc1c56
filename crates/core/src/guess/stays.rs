//! Where the resident was, and for how long.

use crate::home::{Change, Log, MINUTE, Role, SECOND, Sensor, SensorKind, words_of};

// These were chosen on the real homes of the manual, with one setting for all.
/// A shorter stay is only a walk through.
const SHORTEST_STAY: i64 = 20 * SECOND;
/// Whoever is back this soon has only stepped out of the room.
const LONGEST_STEP_OUT: i64 = MINUTE;
/// Nobody keeps still for longer in a place where they stand.
const LONGEST_PAUSE_ON_FOOT: i64 = 10 * MINUTE;
/// A sensor goes off within about this time of the last movement.
const SENSOR_HOLD: i64 = 20 * SECOND;

/// An event that shows where the resident is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub micros: i64,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stay {
    /// Never the bed, which is in the bedroom, nor the medicine, which may be anywhere.
    pub room: Role,
    pub start: i64,
    pub end: i64,
    pub touches_bed: bool,
}

impl Stay {
    pub fn length(&self) -> i64 {
        self.end - self.start
    }
}

pub(super) fn sightings(log: &Log) -> Vec<Sighting> {
    let roles: Vec<_> = log.sensors.iter().map(role_shown).collect();
    let sightings = log.events.iter().filter_map(|event| {
        let sensor = event.reading.sensor.index();
        // A motion sensor goes off by itself, but a door is shut by someone.
        let is_by_hand = event.reading.change == Change::Value && !log.sensors[sensor].kind.is_motion();
        let role = roles[sensor].filter(|_| event.reading.is_firing() || is_by_hand)?;
        Some(Sighting { micros: event.micros, role })
    });
    sightings.collect()
}

fn role_shown(sensor: &Sensor) -> Option<Role> {
    let role = Role::of(sensor).filter(|_| !matches!(sensor.kind, SensorKind::LightSwitch | SensorKind::Numeric))?;
    // It fires for whoever passes, on either side.
    let watches_doorway = sensor.kind.is_motion() && words_of(&sensor.name).iter().any(|word| word == "door");
    (role == Role::Entrance || !watches_doorway).then_some(role)
}

/// Someone may sit or lie there for hours with no event.
fn is_for_resting(room: Role) -> bool {
    matches!(room, Role::Bedroom | Role::Living | Role::Office | Role::Dining)
}

pub(super) fn stays(sightings: &[Sighting]) -> Vec<Stay> {
    let mut stays: Vec<Stay> = Vec::new();
    for visit in visits(sightings).into_iter().filter(|visit| visit.length() >= SHORTEST_STAY) {
        match stays.last_mut() {
            Some(stay) if stay.room == visit.room && visit.start - stay.end < LONGEST_STEP_OUT => {
                stay.end = visit.end;
                stay.touches_bed |= visit.touches_bed;
            }
            _ => stays.push(visit),
        }
    }
    stays
}

/// Each unbroken series of sightings in one room, however short.
fn visits(sightings: &[Sighting]) -> Vec<Stay> {
    let room = |sighting: &Sighting| if sighting.role == Role::Bed { Role::Bedroom } else { sighting.role };
    let goes_on = |sighting: &Sighting, next: &Sighting| {
        room(sighting) == room(next)
            && (is_for_resting(room(sighting)) || next.micros - sighting.micros <= LONGEST_PAUSE_ON_FOOT)
    };
    let in_rooms: Vec<_> = sightings.iter().copied().filter(|sighting| sighting.role != Role::Medicine).collect();
    let mut series = in_rooms.chunk_by(goes_on).peekable();
    let mut visits = Vec::new();
    while let Some(sightings) = series.next() {
        let (first, last) = (sightings[0], sightings[sightings.len() - 1]);
        let gone_quiet = last.micros + SENSOR_HOLD;
        let end = match series.peek() {
            Some(next) if is_for_resting(room(&first)) => next[0].micros,
            Some(next) => next[0].micros.min(gone_quiet),
            None => gone_quiet,
        };
        let touches_bed = sightings.iter().any(|sighting| sighting.role == Role::Bed);
        visits.push(Stay { room: room(&first), start: first.micros, end, touches_bed });
    }
    visits
}

/// Sightings from their times in seconds.
#[cfg(test)]
pub(super) fn sightings_at(seconds: &[(i64, Role)]) -> Vec<Sighting> {
    seconds.iter().map(|&(second, role)| Sighting { micros: second * SECOND, role }).collect()
}

#[cfg(test)]
mod tests {
    use super::{Role::*, *};

    fn seconds_of_stays(sightings: &[(i64, Role)]) -> Vec<(Role, i64, i64)> {
        stays(&sightings_at(sightings)).iter().map(|stay| (stay.room, stay.start / SECOND, stay.end / SECOND)).collect()
    }

    #[test]
    fn a_step_out_does_not_end_a_stay() {
        let sightings = [(0, Kitchen), (50, Kitchen), (55, Hall), (60, Kitchen), (100, Kitchen)];
        assert_eq!(seconds_of_stays(&sightings), [(Kitchen, 0, 120)]);
    }

    #[test]
    fn a_silence_is_spent_in_a_bed_but_not_in_a_bathroom() {
        let sightings = [(0, Bed), (9_000, Bathroom), (18_000, Bathroom)];
        assert_eq!(
            seconds_of_stays(&sightings),
            [(Bedroom, 0, 9_000), (Bathroom, 9_000, 9_020), (Bathroom, 18_000, 18_020)]
        );
    }
}
