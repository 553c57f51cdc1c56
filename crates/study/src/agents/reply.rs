//! What an external agent answers.

use hearth_core::protocol::{AgentError, Characterization, Verdict};
use serde::Deserialize;

/// To a vector.
#[derive(Deserialize)]
pub struct Answer {
    pub action: String,
}

/// To the end of an episode. It needs a probability or a characterisation.
#[derive(Deserialize)]
pub struct Judgement {
    novelty_probability: Option<f64>,
    novelty_threshold: Option<f64>,
    novelty_level: Option<u8>,
    novelty_characterization: Option<Characterization>,
    #[serde(default)]
    evidence: Vec<String>,
    #[serde(default)]
    sensors: Vec<String>,
}

impl Judgement {
    pub fn into_verdict(self) -> Result<Verdict, AgentError> {
        let implied = self.novelty_characterization.as_ref().map(chance_of_novelty);
        let probability = self.novelty_probability.or(implied).ok_or_else(|| {
            AgentError(
                "the agent ended an episode with neither novelty_probability nor novelty_characterization".into(),
            )
        })?;
        if !(0.0..=1.0).contains(&probability) {
            return Err(AgentError(format!("the novelty probability {probability} is not between 0 and 1")));
        }
        let mut verdict = Verdict::bare(probability);
        verdict.novelty_threshold = self.novelty_threshold.unwrap_or(verdict.novelty_threshold);
        verdict.novelty_level = self.novelty_level.unwrap_or_default();
        verdict.novelty_characterization = self.novelty_characterization.unwrap_or_default();
        verdict.evidence = self.evidence;
        verdict.sensors = self.sensors;
        Ok(verdict)
    }
}

/// The chance of any level but 0. Chances that add up to over 1 are taken as shares of their sum.
fn chance_of_novelty(said: &Characterization) -> f64 {
    let mut novel = 0.0;
    let mut total = 0.0;
    for level in &said.level {
        total += level.probability;
        // As a code, level 0 is 100 or 200.
        if !level.level_number.is_multiple_of(100) {
            novel += level.probability;
        }
    }
    novel / f64::max(total, 1.0)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn verdict(reply: Value) -> Result<Verdict, AgentError> {
        serde_json::from_value::<Judgement>(reply).unwrap().into_verdict()
    }

    fn implied_by(levels: &[(u8, f64)]) -> f64 {
        let level: Vec<_> =
            levels.iter().map(|(number, chance)| json!({"level_number": number, "probability": chance})).collect();
        verdict(json!({"novelty_characterization": {"level": level}})).unwrap().novelty_probability
    }

    #[test]
    fn a_characterisation_alone_implies_the_probability() {
        assert_eq!(implied_by(&[]), 0.0);
        assert_eq!(implied_by(&[(200, 1.0)]), 0.0);
        assert_eq!(implied_by(&[(0, 0.25), (4, 0.5), (5, 0.25)]), 0.75);
        assert_eq!(implied_by(&[(0, 1.0), (4, 1.0)]), 0.5);
    }

    #[test]
    fn a_stated_probability_stands() {
        let level = json!([{"level_number": 4, "probability": 1}]);
        let reply = json!({"novelty_probability": 0.1, "novelty_characterization": {"level": level}});
        assert_eq!(verdict(reply).unwrap().novelty_probability, 0.1);
    }

    #[test]
    fn a_reply_with_no_verdict_or_an_impossible_one_is_refused() {
        assert!(verdict(json!({"action": "cook"})).is_err());
        assert!(verdict(json!({"novelty_probability": 1.5})).is_err());
    }
}
