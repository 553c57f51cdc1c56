//! Runs an agent's program, with a thread on each of its pipes so that nothing that it does can stall the runner.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{ChildStdin, ChildStdout, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    thread,
    time::{Duration, Instant},
};

use hearth_core::protocol::AgentError;

use super::family::Family;

/// A longer line is cut here. With [`MAX_WAITING_REPLIES`], it bounds the memory that a runaway agent can take.
const MAX_REPLY_BYTES: u64 = 1 << 20;
const MAX_WAITING_REPLIES: usize = 4;
/// How long an agent has to leave by itself, once its input is closed.
const TIME_TO_EXIT: Duration = Duration::from_secs(1);

pub struct Process {
    family: Family,
    to_agent: Sender<Vec<u8>>,
    from_agent: Receiver<Vec<u8>>,
}

impl Process {
    /// Splits the command into words as a shell would, but runs no shell.
    pub fn spawn(command: &str) -> Result<Self, AgentError> {
        let words = shlex::split(command).unwrap_or_default();
        let Some((program, arguments)) = words.split_first() else {
            return Err(AgentError("the agent command is empty or has an open quote".into()));
        };
        let mut family =
            Family::spawn(Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()))
                .map_err(|fault| AgentError(format!("the agent \"{program}\" cannot be started: {fault}")))?;
        let input = family.parent.stdin.take().expect("it was piped");
        let output = family.parent.stdout.take().expect("it was piped");
        let (to_agent, outgoing) = mpsc::channel();
        let (incoming, from_agent) = mpsc::sync_channel(MAX_WAITING_REPLIES);
        thread::spawn(move || write_messages(outgoing, input));
        thread::spawn(move || read_replies(output, incoming));
        Ok(Self { family, to_agent, from_agent })
    }

    /// Sends the messages, and waits for a line that `is_reply`. Any other goes to standard error.
    pub fn exchange(
        &mut self,
        messages: Vec<u8>,
        timeout: Duration,
        is_reply: impl Fn(&[u8]) -> bool,
    ) -> Result<Vec<u8>, AgentError> {
        // If it has gone, the read below says so.
        let _ = self.to_agent.send(messages);
        let sent = Instant::now();
        loop {
            let line = self.next_line(sent, timeout)?;
            if is_reply(&line) {
                return Ok(line);
            }
            eprintln!("{}", String::from_utf8_lossy(&line).trim_end());
        }
    }

    fn next_line(&mut self, sent: Instant, timeout: Duration) -> Result<Vec<u8>, AgentError> {
        let time_left = timeout.checked_sub(sent.elapsed()).ok_or(RecvTimeoutError::Timeout);
        match time_left.and_then(|time_left| self.from_agent.recv_timeout(time_left)) {
            Ok(line) => Ok(line),
            Err(RecvTimeoutError::Timeout) => {
                Err(AgentError(format!("the agent gave no answer within {timeout:?}; does it flush its output?")))
            }
            Err(RecvTimeoutError::Disconnected) => {
                let status = match self.family.end() {
                    Ok(status) => status.to_string(),
                    Err(fault) => fault.to_string(),
                };
                Err(AgentError(format!("the agent exited before answering ({status})")))
            }
        }
    }

    /// Closes its input, gives it time to leave, and ends what is left of it.
    pub fn stop(mut self) {
        drop(self.to_agent);
        let closed = Instant::now();
        // It may still print as it leaves.
        while let Some(time_left) = TIME_TO_EXIT.checked_sub(closed.elapsed())
            && self.from_agent.recv_timeout(time_left).is_ok()
        {}
        let _already_gone = self.family.end();
    }
}

fn write_messages(outgoing: Receiver<Vec<u8>>, mut input: ChildStdin) {
    for bytes in outgoing {
        if input.write_all(&bytes).is_err() {
            return;
        }
    }
}

fn read_replies(output: ChildStdout, incoming: SyncSender<Vec<u8>>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let read = output.by_ref().take(MAX_REPLY_BYTES).read_until(b'\n', &mut line);
        let has_line = read.is_ok_and(|bytes| bytes > 0);
        if !has_line || incoming.send(line).is_err() {
            return;
        }
    }
}
