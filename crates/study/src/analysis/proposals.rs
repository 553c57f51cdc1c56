//! Picks the stretches most worth labelling: those that stand for many others, which no label stands for yet.

use hearth_core::home::{LabelledSpan, SECOND};

use super::{
    fill_in::GuessedLog,
    stretches::{self, Stretch, tally},
};

/// Every pair is compared, so only the latest are. They are also the easiest to remember. Set by hand.
const MOST_COMPARED: usize = 1_500;

/// An unlabelled stretch.
struct Candidate<'a> {
    stretch: &'a Stretch,
    weight: f32,
    /// To each of the candidates.
    likenesses: Vec<f32>,
}

impl GuessedLog {
    /// The best first, each with the guess as its activity. There are fewer if little is left to label.
    pub fn proposals(&self, count: usize) -> Vec<LabelledSpan> {
        let candidates = self.candidates();
        let labelled = stretches::labelled(&self.stretches);
        let nearest_label =
            |own: &Candidate| labelled.iter().map(|other| own.stretch.likeness(other)).fold(0.0, f32::max);
        // How like each candidate is to its nearest stretch that is labelled or proposed.
        let mut covered: Vec<_> = candidates.iter().map(nearest_label).collect();
        let mut proposals = Vec::new();
        while proposals.len() < count
            && let Some(best) = most_telling(&candidates, &covered)
        {
            for (covered, likeness) in covered.iter_mut().zip(&best.likenesses) {
                *covered = covered.max(*likeness);
            }
            proposals.push(self.span_of(best.stretch));
        }
        proposals
    }

    /// Every stretch that could be proposed, however little it is worth.
    pub fn unlabelled_spans(&self) -> Vec<LabelledSpan> {
        self.unlabelled().map(|stretch| self.span_of(stretch)).collect()
    }

    fn unlabelled(&self) -> impl DoubleEndedIterator<Item = &Stretch> {
        let can_be_marked = |stretch: &Stretch| stretch.to_local_micros - stretch.from_local_micros >= SECOND;
        self.stretches.iter().filter(move |stretch| stretch.label.is_none() && can_be_marked(stretch))
    }

    fn candidates(&self) -> Vec<Candidate<'_>> {
        let latest: Vec<_> = self.unlabelled().rev().take(MOST_COMPARED).collect();
        let by_guess = tally(latest.iter().map(|stretch| stretch.guess));
        // A rare activity counts as much in the score as a common one, so its stretches weigh more.
        let candidate = |stretch| Candidate {
            stretch,
            weight: (stretch.step_count as f32 / by_guess[&stretch.guess] as f32).sqrt(),
            likenesses: latest.iter().map(|other| stretch.likeness(other)).collect(),
        };
        latest.iter().copied().map(candidate).collect()
    }

    fn span_of(&self, stretch: &Stretch) -> LabelledSpan {
        LabelledSpan {
            from_local_micros: stretch.from_local_micros,
            to_local_micros: stretch.to_local_micros,
            activity: stretch.guess.flatten().map(|activity| self.log.activities[activity.index()].clone()),
        }
    }
}

/// The one whose label would most improve on what the candidates can borrow now. `None` if none would.
fn most_telling<'a>(candidates: &'a [Candidate<'a>], covered: &[f32]) -> Option<&'a Candidate<'a>> {
    let gain = |own: &Candidate| -> f32 {
        let others = candidates.iter().zip(&own.likenesses).zip(covered);
        others.map(|((other, likeness), covered)| other.weight * (likeness - covered).max(0.0)).sum()
    };
    let gains = candidates.iter().map(|candidate| (gain(candidate), candidate));
    gains.filter(|(gain, _)| *gain > 0.0).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, best)| best)
}
