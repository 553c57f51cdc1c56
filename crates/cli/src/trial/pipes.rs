//! Carries messages to an agent that is a program, a JSON object on each line.

use std::time::Duration;

use hearth_core::protocol::AgentError;
use hearth_study::{
    agents::{Channel, Question},
    trial::Protocol,
};
use serde_json::{Map, Value};

use super::process::Process;

/// Timeouts to wait for a verdict, since starting up and refitting take longer than one answer. Set by hand.
const TIMEOUTS_AT_EPISODE_END: u32 = 10;

pub struct Pipes {
    command: String,
    /// For each answer.
    timeout: Duration,
    protocol: Protocol,
    /// `None` until the first question.
    process: Option<Process>,
    /// Messages that need no answer wait here for the next that does.
    unsent: Vec<u8>,
}

impl Pipes {
    pub fn new(command: &str, timeout: Duration, protocol: Protocol) -> Self {
        Self { command: command.into(), timeout, protocol, process: None, unsent: Vec::new() }
    }
}

impl Channel for Pipes {
    fn tell(&mut self, message: &Value) -> Result<(), AgentError> {
        self.unsent.extend(message.to_string().as_bytes());
        self.unsent.push(b'\n');
        Ok(())
    }

    fn ask(&mut self, message: &Value, question: Question) -> Result<Vec<u8>, AgentError> {
        self.tell(message)?;
        let process = match &mut self.process {
            Some(process) => process,
            None => self.process.insert(Process::spawn(&self.command)?),
        };
        let timeout = match question {
            Question::Activity => self.timeout,
            Question::Verdict => self.timeout * TIMEOUTS_AT_EPISODE_END,
        };
        // WSU's agents print as they work.
        let is_reply = |line: &[u8]| {
            self.protocol == Protocol::Hearth || serde_json::from_slice::<Map<String, Value>>(line).is_ok()
        };
        process.exchange(std::mem::take(&mut self.unsent), timeout, is_reply)
    }
}

impl Drop for Pipes {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.stop();
        }
    }
}
