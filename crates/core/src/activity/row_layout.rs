//! Where each feature stands in a row, and how times and counts are squeezed into bytes.
//!
//! A row is the clock, then the features of the whole home, then a block for each sensor. A sensor's *slot* is the
//! number of its block. Model files hold rows, and trees that point into them, so a change here needs a new version.

use std::{f32::consts::TAU, ops::Range};

use crate::home::DAY;

/// The time of day as two ramps, a sine and a cosine.
const CLOCK_CURVES: usize = 4;
/// Overlapping bumps, one for each two hours, let the network give each part of the day its own weights.
const HOUR_BUMPS: usize = 12;
pub(super) const CLOCK_FEATURES: usize = CLOCK_CURVES + HOUR_BUMPS;
pub(super) const HOME_FEATURES: usize = 16;
/// The features before the first sensor's block.
pub(super) const GLOBAL_FEATURES: usize = CLOCK_FEATURES + HOME_FEATURES;
/// The size of a sensor's block. A block of zeros is a sensor that never fired, so old rows fit new sensors.
pub(super) const SENSOR_FEATURES: usize = 8;
/// The place in a block of the sensor's rank among those that changed last.
pub(super) const RANK_IN_BLOCK: usize = 6;
/// The rank of the sensor that changed last, of the one before it, and so on. All others have 0. Set by hand.
pub(super) const RANKS: [u8; 6] = [255, 140, 90, 60, 40, 25];

/// The length of a row for this many sensors.
pub(super) fn width(sensors: usize) -> usize {
    GLOBAL_FEATURES + sensors * SENSOR_FEATURES
}

/// Where a sensor's features are in a row.
pub(super) fn sensor_block(slot: usize) -> Range<usize> {
    let start = GLOBAL_FEATURES + slot * SENSOR_FEATURES;
    start..start + SENSOR_FEATURES
}

/// Whether the row was written just after this sensor changed.
pub(super) fn changed_last(row: &[u8], slot: usize) -> bool {
    row.get(sensor_block(slot).start + RANK_IN_BLOCK) == Some(&RANKS[0])
}

/// Overwrites the clock's part of a row.
pub(super) fn write_clock(local_micros: i64, row: &mut [u8]) {
    let (curves, bumps) = row[..CLOCK_FEATURES].split_at_mut(CLOCK_CURVES);
    let day_share = local_micros.rem_euclid(DAY) as f32 / DAY as f32;
    let since_midnight = (day_share * 256.0) as u8;
    // With a second ramp, a tree can cut out a stretch that spans midnight.
    let since_noon = since_midnight.wrapping_add(128);
    let wave_byte = |wave: f32| (127.5 + 127.0 * wave) as u8;
    let angle = day_share * TAU;
    curves.copy_from_slice(&[since_midnight, since_noon, wave_byte(libm::sinf(angle)), wave_byte(libm::cosf(angle))]);

    let position = day_share * HOUR_BUMPS as f32;
    let bump = position as usize;
    // The low byte is the fraction of `position`, in 256ths.
    let towards_next = (position * 256.0) as u32 as u8;
    bumps.fill(0);
    bumps[bump % HOUR_BUMPS] = 255 - towards_next;
    bumps[(bump + 1) % HOUR_BUMPS] = towards_next;
}

/// Fits seconds or counts into a byte, as about 16 times log2(1 + x). 18 hours of seconds fill it.
pub(super) fn log_byte(x: f32) -> u8 {
    // A float's exponent is its whole log2, and the top 4 of its 23 fraction bits cut each doubling in 16.
    let bits_above_one = (1.0 + x.max(0.0)).to_bits() - 1.0_f32.to_bits();
    (bits_above_one >> (23 - 4)).min(255) as u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::home::HOUR;

    #[test]
    fn log_byte_rises_by_sixteen_at_each_doubling() {
        assert_eq!([0.0, 1.0, 2.0, 3.0, 1_023.0].map(log_byte), [0, 16, 24, 32, 160]);
    }

    #[test]
    fn log_byte_stops_at_both_ends() {
        assert_eq!([-5.0, 86_400.0, f32::INFINITY].map(log_byte), [0, 255, 255]);
    }

    #[test]
    fn a_time_between_two_bumps_is_shared_by_them() {
        let mut row = [9; CLOCK_FEATURES];
        write_clock(3 * HOUR, &mut row);
        assert_eq!(row[..2], [32, 160]);
        assert_eq!(row[CLOCK_CURVES..], [0, 127, 128, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    }
}
