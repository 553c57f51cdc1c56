//! Checks confidence against results: of the answers given at about 80%, about 80% should be right.

use serde::{Deserialize, Serialize};

use super::confusion::share;

/// Confidence is cut into this many equal ranges, as is usual.
const BINS: usize = 10;

/// The answers whose confidence fell in one tenth of the range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReliabilityBin {
    /// Their mean confidence.
    pub confidence: f64,
    /// The share of them that were right.
    pub accuracy: f64,
    /// How many there were.
    pub events: u32,
}

#[derive(Clone, Copy, Default)]
struct BinTotals {
    confidence: f64,
    right: u32,
    events: u32,
}

#[derive(Default)]
pub(super) struct Reliability([BinTotals; BINS]);

impl Reliability {
    pub fn add(&mut self, confidence: f32, was_right: bool) {
        let bin = &mut self.0[((confidence * BINS as f32) as usize).min(BINS - 1)];
        bin.confidence += f64::from(confidence);
        bin.right += u32::from(was_right);
        bin.events += 1;
    }

    /// Those that are not empty, the least confident first.
    pub fn bins(&self) -> Vec<ReliabilityBin> {
        let means = |bin: &BinTotals| ReliabilityBin {
            confidence: share(bin.confidence, bin.events),
            accuracy: share(bin.right, bin.events),
            events: bin.events,
        };
        self.0.iter().filter(|bin| bin.events > 0).map(means).collect()
    }

    /// The gap between a bin's confidence and its accuracy, averaged over events.
    pub fn expected_calibration_error(&self) -> f64 {
        let gaps: f64 = self.0.iter().map(|bin| (bin.confidence - f64::from(bin.right)).abs()).sum();
        let events: u32 = self.0.iter().map(|bin| bin.events).sum();
        share(gaps, events)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_much_and_too_little_confidence_do_not_cancel() {
        let mut reliability = Reliability::default();
        for (confidence, was_right) in [(1.0, true), (1.0, false), (0.5, true), (0.5, true)] {
            reliability.add(confidence, was_right);
        }
        let bin = |confidence, accuracy| ReliabilityBin { confidence, accuracy, events: 2 };
        assert_eq!(reliability.bins(), [bin(0.5, 1.0), bin(1.0, 0.5)]);
        assert_eq!(reliability.expected_calibration_error(), 0.5);
    }
}
