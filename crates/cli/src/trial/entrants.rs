//! Who plays a trial, and what they are told.

use std::{sync::Arc, time::Duration};

use anyhow::{Result, ensure};
use hearth_core::home::Log;
use hearth_study::{
    agents::{AgentFactory, AgentKind, External},
    trial::{LabelRegime, Player, Protocol, Rules, TrialId, player_for},
};

use serde::Serialize;

use super::{family, pipes::Pipes};
use crate::files;

/// What results call the user's own agent, if it is given no name.
const EXTERNAL_NAME: &str = "external";

/// One of the user's own agents.
#[derive(Clone, Serialize)]
struct Program {
    name: String,
    command: String,
}

/// A command may have an `=` of its own, but not in its first word.
fn parse_program(text: &str) -> Result<Program, String> {
    let is_name = |word: &str| !word.is_empty() && !word.contains([' ', '/', '\\', '\'', '"']);
    let (name, command) = text.split_once('=').filter(|(name, _)| is_name(name)).unwrap_or((EXTERNAL_NAME, text));
    if !name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_')) {
        return Err("an agent's name may have only the letters a to z, digits, - and _".into());
    } else if AgentKind::named(&name.to_lowercase()).is_some() {
        return Err(format!("{name} is the name of a built-in agent"));
    }
    Ok(Program { name: name.into(), command: command.into() })
}

fn parse_budget(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(budget) if (0.0..=1.0).contains(&budget) => Ok(budget),
        _ => Err("expected a number from 0 to 1"),
    }
}

#[derive(clap::Args, Serialize)]
#[command(next_help_heading = "Agents")]
pub struct Entrants {
    /// hearth, frozen, watch, ddm, ks, blind-majority or blind-feedback
    #[arg(
        long,
        value_name = "NAME,...",
        value_delimiter = ',',
        default_value = "hearth,frozen,blind-majority,blind-feedback"
    )]
    agents: Vec<AgentKind>,
    /// Also run your own program, which speaks JSON lines (docs/agents.md). Repeat for more, each with a name
    #[arg(long, value_name = "[NAME=]COMMAND", value_parser = parse_program)]
    agent_cmd: Vec<Program>,
    /// Seconds to wait for each of its answers; ten times as long at an episode's end
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = files::seconds)]
    #[serde(skip)]
    agent_timeout: Duration,
    /// hearth, or wsu for the messages of WSU's runner, with the performance after each answer
    #[arg(long, default_value = "hearth", value_parser = files::by_name::<Protocol>)]
    protocol: Protocol,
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
    #[serde(skip)]
    factory: Arc<AgentFactory>,
}

impl Entrants {
    pub fn names(&self) -> Vec<&str> {
        let own = self.agent_cmd.iter().map(|program| program.name.as_str());
        self.agents.iter().map(|kind| kind.name()).chain(own).collect()
    }

    /// Checks that the user's agents can be told apart, and sees to it that an interrupted run leaves none behind.
    pub fn prepare(&self) -> Result<()> {
        for (place, Program { name, .. }) in self.agent_cmd.iter().enumerate() {
            // Some file systems ignore case.
            let is_taken = self.agent_cmd[..place].iter().any(|earlier| earlier.name.eq_ignore_ascii_case(name));
            ensure!(!is_taken, "two agents are called {name}; give each a name, as in --agent-cmd NAME=COMMAND");
        }
        if !self.agent_cmd.is_empty() {
            family::end_all_on_interrupt()?;
        }
        Ok(())
    }

    /// The agents with the `wanted` names, trained and ready for the first episode.
    pub fn players(&self, wanted: &[&str], trial: &TrialId, training: &Log) -> Vec<Player> {
        let rules = Rules {
            hint_level: self.hint_level,
            labels: self.labels,
            budget: self.budget,
            gives_performance: self.performance || self.protocol.rules().gives_performance,
        };
        let built_in = |kind: &AgentKind| player_for(*kind, &self.factory, trial, rules, training);
        let mut players: Vec<_> =
            self.agents.iter().filter(|kind| wanted.contains(&kind.name())).map(built_in).collect();
        for Program { name, command } in self.agent_cmd.iter().filter(|program| wanted.contains(&&*program.name)) {
            let pipes = Pipes::new(command, self.agent_timeout, self.protocol);
            let agent = Box::new(External::new(pipes, self.protocol));
            players.push(Player::start(name, agent, trial.clone(), rules, training));
        }
        players
    }
}
