//! `hearth ask`: English to a reply and service calls, in one particular home. `real` carries them out.

mod real;

use std::{
    collections::BTreeSet,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use hearth_core::{
    command::{Answer, AnswerStatus, Assistant, Call, Conversation},
    home::Snapshot,
};

use super::input::sentences;
use crate::{
    files,
    hass::{self, Access},
};

/// Answer a request or a question about a home, with the calls that do it; only --hass carries them out
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hearth ask \"set the lights to 30%\" --home flat.json --from kitchen")]
pub struct Args {
    /// The sentence; without it, a conversation of one sentence per line of standard input. With --home, its calls
    /// change a copy of the home and no time passes
    text: Vec<String>,
    /// A home file, or a snapshot of areas and entities
    #[arg(long, value_name = "FILE", required_unless_present = "hass", conflicts_with = "hass")]
    home: Option<PathBuf>,
    /// A Home Assistant in which to carry the calls out; the token is taken from HASS_TOKEN
    #[arg(long, value_name = "URL")]
    hass: Option<String>,
    /// With --hass: say what would be done, and do nothing
    #[arg(long)]
    dry_run: bool,
    /// The speaker's room, by its name or an alias
    #[arg(long, value_name = "ROOM")]
    from: Option<String>,
    /// An object per sentence; a declined one is then no failure
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        match (&self.home, &self.hass) {
            (Some(path), _) => self.run_on_copy(path, out),
            (None, address) => hass::run(real::run(&self, Access::new(address.as_deref().unwrap_or_default())?, out)),
        }
    }

    fn run_on_copy(&self, path: &Path, out: &mut dyn Write) -> Result<()> {
        let home = files::read_snapshot(path)?;
        let room = self.from.as_deref().map(|words| room_called(&home, words).map(String::from));
        let room = room.transpose().with_context(files::named(path))?;
        let mut assistant = Assistant::new(home);
        let mut conversation = Conversation::default();
        let mut declined = 0;
        for line in sentences(&self.text) {
            let line = line?;
            if self.passes_over(&line) {
                continue;
            }
            let answer = assistant.ask(&line, room.as_deref(), &mut conversation);
            for call in answer.calls.iter().filter(|call| call.after_seconds.is_none()) {
                assistant.carry_out(call);
            }
            self.write(&answer, out)?;
            declined += usize::from(answer.status == AnswerStatus::Declined);
        }
        ensure!(declined == 0 || self.json, "{declined} sentence(s) declined");
        Ok(())
    }

    /// A program gets an answer to every line, but a person may leave one blank.
    fn passes_over(&self, line: &str) -> bool {
        line.trim().is_empty() && self.text.is_empty() && !self.json
    }

    fn write(&self, answer: &Answer, out: &mut dyn Write) -> Result<()> {
        if self.json {
            writeln!(out, "{}", serde_json::to_string(answer)?)?;
        } else {
            writeln!(out, "{}", answer.reply)?;
            for call in &answer.calls {
                writeln!(out, "  {}", describe(call))?;
            }
            for call in &answer.cancelled {
                writeln!(out, "  cancelled: {}", describe(call))?;
            }
        }
        // A program at the other end of a pipe waits for each answer.
        Ok(out.flush()?)
    }
}

fn room_called<'a>(home: &'a Snapshot, words: &str) -> Result<&'a str> {
    if let Some(name) = home.room_called(words) {
        return Ok(name);
    }
    let rooms = Vec::from_iter(home.rooms().collect::<BTreeSet<_>>());
    let known = if rooms.is_empty() { "it has none".into() } else { format!("its rooms are {}", rooms.join(", ")) };
    bail!("the home has no room \"{words}\" for --from; {known}")
}

/// Such as `light.turn_on light.desk brightness_pct=30 (after 600 s)`.
fn describe(call: &Call) -> String {
    let mut parts = vec![call.service.clone(), call.entity_id.join(", ")];
    parts.extend(call.data.iter().map(|(name, value)| format!("{name}={value}")));
    parts.extend(call.after_seconds.map(|seconds| format!("(after {seconds} s)")));
    parts.join(" ")
}
