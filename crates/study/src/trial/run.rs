//! Several agents playing one stream in step.

use std::sync::Arc;

use hearth_core::home::Log;

use super::{
    days::Testbed,
    impossible::Impossible,
    player::{Player, Rules},
    record::{TrialId, TrialRecord},
    stream::{Stream, TrialPlan},
};
use crate::agents::{AgentFactory, AgentKind};

/// A built-in agent, ready to play. DDM detects from its errors alone, so it always gets the performance.
pub fn player_for(
    kind: AgentKind,
    factory: &Arc<AgentFactory>,
    trial: &TrialId,
    rules: Rules,
    training: &Log,
) -> Player {
    let rules = Rules { gives_performance: rules.gives_performance || kind == AgentKind::Ddm, ..rules };
    Player::start(kind.name(), factory.agent(kind), trial.clone(), rules, training)
}

/// A stream of days, and the agents that play it.
///
/// ```
/// use hearth_core::simulate::Home;
/// use hearth_study::{agents::AgentKind, trial::*};
///
/// let novelty = 204.try_into()?;
/// let plan = TrialPlan { novelty, difficulty: Difficulty::Hard, seed: 1, training_days: 20, episodes: 20 };
/// let mut trial = Trial::new(0, &Testbed::Simulated(Home::Flat), plan, false)?;
/// trial.enter(AgentKind::Watch, &Default::default(), Rules::default());
/// let record = trial.finish().remove(0);
/// assert!(record.first_alarm() >= record.onset());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Trial {
    pub id: TrialId,
    pub stream: Stream,
    pub players: Vec<Player>,
}

impl TrialId {
    pub fn new(index: usize, testbed: &Testbed, plan: TrialPlan, is_known: bool) -> Self {
        let TrialPlan { novelty, difficulty, seed, .. } = plan;
        Self {
            index,
            home: testbed.name().into(),
            is_simulated: matches!(testbed, Testbed::Simulated(_)),
            novelty,
            difficulty,
            seed,
            is_known,
        }
    }
}

impl Trial {
    pub fn new(index: usize, testbed: &Testbed, plan: TrialPlan, is_known: bool) -> Result<Self, Impossible> {
        Ok(Self {
            id: TrialId::new(index, testbed, plan, is_known),
            stream: Stream::new(testbed, plan)?,
            players: Vec::new(),
        })
    }

    /// Adds a built-in agent, and trains it.
    pub fn enter(&mut self, kind: AgentKind, factory: &Arc<AgentFactory>, rules: Rules) {
        self.players.push(player_for(kind, factory, &self.id, rules, &self.stream.training));
    }

    /// Plays one episode, and gives it back. `None` at the end.
    pub fn advance(&mut self) -> Option<&Log> {
        let (episode, is_novel) = self.stream.next_episode()?;
        for player in &mut self.players {
            player.play(episode, is_novel);
        }
        Some(episode)
    }

    /// Plays the remaining episodes, and gives each agent's record.
    pub fn finish(mut self) -> Vec<TrialRecord> {
        while self.advance().is_some() {}
        self.players.into_iter().map(|player| player.record).collect()
    }
}
