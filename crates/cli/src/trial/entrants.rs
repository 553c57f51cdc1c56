//! Who plays a trial, and what they are told.

use std::{sync::Arc, time::Duration};

use hearth_core::home::Log;
use hearth_study::{
    agents::{AgentFactory, AgentKind},
    trial::{LabelRegime, Player, Rules, TrialId, player_for},
};

use super::external::External;
use crate::files;

/// What results call the user's own agent.
const EXTERNAL_NAME: &str = "external";

fn parse_agent(name: &str) -> Result<AgentKind, String> {
    AgentKind::named(name).ok_or_else(|| format!("expected one of {}", AgentKind::ALL.map(AgentKind::name).join(", ")))
}

fn parse_budget(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(budget) if (0.0..=1.0).contains(&budget) => Ok(budget),
        _ => Err("expected a number from 0 to 1"),
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Agents")]
pub struct Entrants {
    /// hearth, frozen, watch, ddm, ks, blind-majority or blind-feedback
    #[arg(
        long,
        value_name = "NAME,...",
        value_delimiter = ',',
        value_parser = parse_agent,
        default_value = "hearth,frozen,blind-majority,blind-feedback"
    )]
    agents: Vec<AgentKind>,
    /// Also run your own program, which speaks JSON lines (docs/agents.md)
    #[arg(long, value_name = "COMMAND")]
    agent_cmd: Option<String>,
    /// Seconds to wait for each of its answers; ten times as long at an episode's end
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = files::seconds)]
    agent_timeout: Duration,
    /// -1 no hint, 0 the level, 1 the entity too, 2 the attribute, 3 the change
    #[arg(
        long,
        default_value_t = -1,
        allow_negative_numbers = true,
        value_parser = clap::value_parser!(i8).range(-1..=3)
    )]
    hint_level: i8,
    /// When true labels flow: none, after-alarm or always
    #[arg(long, value_name = "REGIME", default_value = "after-alarm", value_parser = files::by_name::<LabelRegime>)]
    labels: LabelRegime,
    /// The chance of a label after each answer, while they flow
    #[arg(long, default_value = "0.5", value_parser = parse_budget)]
    budget: f64,
    /// Give the running performance after each answer
    #[arg(long)]
    performance: bool,
    #[arg(skip)]
    factory: Arc<AgentFactory>,
}

impl Entrants {
    pub fn names(&self) -> Vec<&'static str> {
        let mut names: Vec<_> = self.agents.iter().map(|kind| kind.name()).collect();
        if self.agent_cmd.is_some() {
            names.push(EXTERNAL_NAME);
        }
        names
    }

    /// Every agent, trained and ready for the first episode.
    pub fn players(&self, trial: &TrialId, training: &Log) -> Vec<Player> {
        let rules = Rules {
            hint_level: self.hint_level,
            labels: self.labels,
            budget: self.budget,
            gives_performance: self.performance,
        };
        let built_in = |kind: &AgentKind| player_for(*kind, &self.factory, trial, rules, training);
        let mut players: Vec<_> = self.agents.iter().map(built_in).collect();
        if let Some(command) = &self.agent_cmd {
            let agent = Box::new(External::new(command, self.agent_timeout));
            players.push(Player::start(EXTERNAL_NAME, agent, trial.clone(), rules, training));
        }
        players
    }
}
