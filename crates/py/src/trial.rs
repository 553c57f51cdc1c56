use std::{cell::RefCell, rc::Rc};

use hearth_core::protocol::AgentError;
use hearth_study::{
    agents::{AgentKind, Channel, External, Question},
    trial::{self, Player, Protocol, Rules, Testbed, Trial, TrialPlan, TrialRecord},
};
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    error::{Fault, Result, by_name, from_json, to_json},
    sensors::Log,
};

#[derive(Deserialize)]
struct Settings {
    /// Of the user's agent.
    name: String,
    /// A simulated home, or what to call a recorded one.
    home: String,
    plan: TrialPlan,
    rules: Rules,
    protocol: Protocol,
    is_known: bool,
    rivals: Vec<String>,
}

/// A Python function that takes each message, and gives back any reply.
struct Callback {
    handle: Py<PyAny>,
    /// Kept whole, so that it can be raised again with its traceback.
    exception: Rc<RefCell<Option<PyErr>>>,
}

impl Callback {
    fn call(&self, message: &Value) -> std::result::Result<String, AgentError> {
        let reply = Python::attach(|py| self.handle.call1(py, (message.to_string(),))?.extract(py));
        reply.map_err(|exception| {
            self.exception.replace(Some(exception));
            AgentError("the agent raised an exception".into())
        })
    }
}

impl Channel for Callback {
    fn tell(&mut self, message: &Value) -> std::result::Result<(), AgentError> {
        self.call(message).map(drop)
    }

    fn ask(&mut self, message: &Value, _: Question) -> std::result::Result<Vec<u8>, AgentError> {
        self.call(message).map(String::into_bytes)
    }
}

#[pyfunction]
pub fn run_trial(py: Python, handle: Py<PyAny>, settings: &str, recorded: Option<&Log>) -> PyResult<String> {
    let exception = Rc::default();
    let mut trial = set_up(Callback { handle, exception: Rc::clone(&exception) }, from_json(settings)?, recorded)?;
    loop {
        let own = &trial.players[0].record;
        if let Some(failure) = &own.failure {
            return Err(exception
                .take()
                .unwrap_or_else(|| Fault::from(format!("{} failed {failure}", own.agent)).into()));
        }
        py.check_signals()?;
        if trial.advance().is_none() {
            return Ok(to_json(&trial.finish())?);
        }
    }
}

/// The user's agent is the first player.
fn set_up(callback: Callback, settings: Settings, recorded: Option<&Log>) -> Result<Trial> {
    let Settings { name, home, plan, mut rules, protocol, is_known, rivals } = settings;
    if AgentKind::named(&name).is_some() {
        return Err(format!("{name} is the name of a built-in agent").into());
    }
    let rivals: Vec<AgentKind> = rivals.iter().map(|name| name.parse()).collect::<std::result::Result<_, _>>()?;
    let testbed = match recorded {
        Some(recorded) => Testbed::Recorded { name: home, log: recorded.log.clone() },
        None => Testbed::Simulated(by_name(&home)?),
    };
    rules.gives_performance |= protocol.rules().gives_performance;

    let mut trial = Trial::new(0, &testbed, plan, is_known)?;
    let agent = Box::new(External::new(callback, protocol));
    trial.players.push(Player::start(&name, agent, trial.id.clone(), rules, &trial.stream.training));
    if trial.players[0].record.failure.is_none() {
        let factory = Default::default();
        rivals.into_iter().for_each(|kind| trial.enter(kind, &factory, rules));
    }
    Ok(trial)
}

#[pyfunction]
pub fn summarise(records: &str) -> Result<String> {
    to_json(&trial::summarise(&from_json::<Vec<TrialRecord>>(records)?))
}
