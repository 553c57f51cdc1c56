//! Who plays a trial, and what they are told.

use std::{sync::Arc, time::Duration};

use hearth_core::home::Log;
use hearth_study::{
    agents::{AgentKind, Roster},
    trial::{LabelRegime, Player, Rules, TrialId, player_for},
};

use super::external::External;
use crate::files;

fn agent(name: &str) -> Result<AgentKind, String> {
    AgentKind::named(name).ok_or_else(|| format!("expected one of {}", AgentKind::ALL.map(AgentKind::name).join(", ")))
}

fn budget(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|budget| (0.0..=1.0).contains(budget)).ok_or("expected a number from 0 to 1")
}

#[derive(clap::Args)]
#[command(next_help_heading = "Agents")]
pub struct Entrants {
    /// hearth, frozen, watch, ddm, ks, blind-majority or blind-feedback
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = agent, default_value = "hearth,frozen,blind-majority,blind-feedback")]
    agents: Vec<AgentKind>,
    /// Also run your own program, which speaks JSON lines (docs/agents.md)
    #[arg(long, value_name = "COMMAND")]
    agent_cmd: Option<String>,
    /// Seconds to wait for each of its answers; ten times as long at an episode's end
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = files::seconds)]
    agent_timeout: Duration,
    /// -1 no hint, 0 the level, 1 the entity too, 2 the attribute, 3 the change
    #[arg(long, default_value_t = -1, allow_negative_numbers = true, value_parser = clap::value_parser!(i8).range(-1..=3))]
    hint_level: i8,
    /// When true labels flow: none, after-alarm or always
    #[arg(long, value_name = "REGIME", default_value = "after-alarm", value_parser = files::by_name::<LabelRegime>)]
    labels: LabelRegime,
    /// The chance of a label after each answer, while they flow
    #[arg(long, default_value = "0.5", value_parser = budget)]
    budget: f64,
    /// Give the running performance after each answer
    #[arg(long)]
    performance: bool,
    #[arg(skip)]
    roster: Arc<Roster>,
}

impl Entrants {
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.agents.iter().map(|kind| kind.name()).chain(self.agent_cmd.as_ref().map(|_| "external"))
    }

    pub fn players(&self, trial: &TrialId, training: &Log) -> Vec<Player> {
        let rules = Rules {
            hint_level: self.hint_level,
            labels: self.labels,
            budget: self.budget,
            gives_performance: self.performance,
        };
        let built_in = self.agents.iter().map(|kind| player_for(*kind, &self.roster, trial, rules, training));
        let external = |command| {
            Player::start(
                "external",
                Box::new(External::new(command, self.agent_timeout)),
                trial.clone(),
                rules,
                training,
            )
        };
        built_in.chain(self.agent_cmd.as_deref().map(external)).collect()
    }
}
