//! Anyone's own agent, as a program that speaks JSON lines. Nothing that it does can stall the runner.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use hearth_core::{
    home::{Log, Step},
    protocol::{Agent, AgentError, EpisodeStart, Feedback, Snapshots, TrialStart, Verdict},
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

const MAX_REPLY_BYTES: u64 = 1 << 20;
/// Starting up and refitting take longer than one answer.
const PATIENCE_AT_EPISODE_END: u32 = 10;

struct Process {
    child: Child,
    to_agent: Sender<Vec<u8>>,
    from_agent: Receiver<Vec<u8>>,
}

pub struct External {
    command: String,
    timeout: Duration,
    process: Option<Process>,
    /// Messages that need no answer wait here for the next that does.
    unsent: Vec<u8>,
    activities: Vec<String>,
    snapshots: Snapshots,
    episode: EpisodeStart,
    is_first_vector: bool,
}

impl External {
    pub fn new(command: &str, timeout: Duration) -> Self {
        let (unsent, activities, snapshots, episode) = Default::default();
        Self {
            command: command.into(),
            timeout,
            process: None,
            unsent,
            activities,
            snapshots,
            episode,
            is_first_vector: true,
        }
    }

    fn spawn(&self) -> Result<Process, AgentError> {
        let words = shlex::split(&self.command)
            .filter(|words| !words.is_empty())
            .ok_or_else(|| AgentError("the agent command is empty or has an open quote".into()))?;
        let child = Command::new(&words[0]).args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            child.map_err(|fault| AgentError(format!("the agent \"{}\" cannot be started: {fault}", words[0])))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        let ((to_agent, outgoing), (incoming, from_agent)) = (mpsc::channel::<Vec<u8>>(), mpsc::sync_channel(4));
        thread::spawn(move || outgoing.iter().try_for_each(|bytes| input.write_all(&bytes)));
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output.by_ref().take(MAX_REPLY_BYTES).read_until(b'\n', &mut line).is_ok_and(|count| count > 0)
                && incoming.send(std::mem::take(&mut line)).is_ok()
            {}
        });
        Ok(Process { child, to_agent, from_agent })
    }

    fn tell(&mut self, message: &Value) {
        self.unsent.extend(message.to_string().into_bytes().into_iter().chain([b'\n']));
    }

    fn ask<T: DeserializeOwned>(&mut self, message: &Value, patience: u32, expected: &str) -> Result<T, AgentError> {
        self.tell(message);
        let process = self.process.as_mut().ok_or_else(|| AgentError("the trial has not started".into()))?;
        // If it has gone, the read below says so.
        let _ = process.to_agent.send(std::mem::take(&mut self.unsent));
        let line = process.from_agent.recv_timeout(self.timeout * patience).map_err(|fault| {
            AgentError(match fault {
                RecvTimeoutError::Timeout => {
                    format!("the agent gave no answer within {:?}; does it flush its output?", self.timeout * patience)
                }
                RecvTimeoutError::Disconnected => {
                    let status = process.child.kill().and_then(|()| process.child.wait());
                    format!(
                        "the agent exited before answering ({})",
                        status.map_or_else(|fault| fault.to_string(), |status| status.to_string())
                    )
                }
            })
        })?;
        let shown = || String::from_utf8_lossy(&line).trim().chars().take(80).collect::<String>();
        serde_json::from_slice(&line)
            .map_err(|_| AgentError(format!("the agent wrote {:?} where {expected} was due", shown())))
    }

    fn verdict(&mut self, is_training: bool) -> Result<Verdict, AgentError> {
        let expected = "{\"novelty_probability\": ..., \"novelty_threshold\": ...}";
        let verdict: Verdict =
            self.ask(&json!({"type": "episode_end", "training": is_training}), PATIENCE_AT_EPISODE_END, expected)?;
        match (0.0..=1.0).contains(&verdict.novelty_probability) {
            true => Ok(verdict),
            false => Err(AgentError(format!(
                "the novelty probability {} is not between 0 and 1",
                verdict.novelty_probability
            ))),
        }
    }
}

impl Agent for External {
    fn start(&mut self, trial: &TrialStart, training: &Log) -> Result<(), AgentError> {
        (self.process, self.activities, self.snapshots) =
            (Some(self.spawn()?), trial.activities.clone(), Snapshots::all_off(training));
        self.tell(&json!({"type": "trial_start", "trial": trial}));
        for day in training.all_days() {
            self.tell(&json!({"type": "episode_start", "training": true}));
            for (step, label) in training.steps(day..day + 1) {
                let vector = self.snapshots.vector_after(&step);
                self.tell(&json!({"type": "training_vector", "vector": vector, "action": label.map(|label| &training.activities[label.index()])}));
            }
            self.verdict(true)?;
        }
        Ok(())
    }

    fn start_episode(&mut self, episode: &EpisodeStart) -> Result<(), AgentError> {
        (self.episode, self.is_first_vector) = (episode.clone(), true);
        self.tell(&json!({"type": "episode_start", "training": false}));
        Ok(())
    }

    fn act(&mut self, step: &Step) -> Result<usize, AgentError> {
        #[derive(Deserialize)]
        struct Answer {
            action: String,
        }
        let mut vector = self.snapshots.vector_after(step);
        vector.hint = std::mem::take(&mut self.is_first_vector).then(|| match &self.episode.hints[..] {
            [only] => json!(only),
            several => json!(several),
        });
        let message = json!({"type": "vector", "vector": vector, "novelty_indicator": self.episode.novelty_indicator});
        let Answer { action } = self.ask(&message, 1, "{\"action\": ...}")?;
        self.activities
            .iter()
            .position(|known| *known == action)
            .ok_or_else(|| AgentError(format!("the agent answered {action:?}, which is not an activity")))
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), AgentError> {
        self.tell(&json!({"type": "feedback", "performance": feedback.performance, "label": feedback.action.map(|action| json!({"action": action}))}));
        Ok(())
    }

    fn end_episode(&mut self) -> Result<Verdict, AgentError> {
        self.verdict(false)
    }
}

impl Drop for External {
    /// Closes its input, and gives it a second to leave by itself.
    fn drop(&mut self) {
        let Some(Process { mut child, to_agent, from_agent }) = self.process.take() else { return };
        drop(to_agent);
        let _closed_or_late = from_agent.recv_timeout(Duration::from_secs(1));
        let _already_gone = child.kill().and_then(|()| child.wait());
    }
}
