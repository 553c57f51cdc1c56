//! `hearth parse`: English commands to seven-field lines.

use std::{
    io::{self, BufRead, Write},
    iter,
    path::PathBuf,
};

use anyhow::{Result, ensure};
use hearth_core::{
    command::{Command, Context, Parser, Reach, Status, resolve},
    home::Layout,
};

use crate::files;

/// Turn English into action|device|attribute|value|unit|room|floor lines
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hearth parse \"dim the kitchen lights to 40%\"")]
pub struct Args {
    /// The command; without it, one command per line of standard input
    text: Vec<String>,
    /// An object per command, with its problems and the words behind each field
    #[arg(long)]
    json: bool,
    /// A home file, whose names help the parser and whose devices the command is resolved against
    #[arg(long, value_name = "FILE")]
    home: Option<PathBuf>,
    /// Let "it" mean the device of the line before
    #[arg(long)]
    conversation: bool,
}

/// What `--json` writes: the command and, given a home, the devices that each instruction reaches.
#[derive(serde::Serialize)]
struct Resolved<'a> {
    #[serde(flatten)]
    command: &'a Command,
    #[serde(skip_serializing_if = "Option::is_none")]
    reach: Option<&'a [Reach]>,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let home = self.home.as_deref().map(files::read_home).transpose()?;
        let parser = home.as_ref().map(Parser::for_home).unwrap_or_default();
        let mut context = Context::default();
        let mut declined = 0;
        for line in self.lines() {
            let line = line?;
            if line.trim().is_empty() && self.text.is_empty() && !self.json {
                continue;
            }
            let command = parser.parse(&line, &context);
            self.write(&command, home.as_ref(), out)?;
            declined += usize::from(command.status == Status::Declined);
            if self.conversation {
                context = command.context;
            }
        }
        ensure!(declined == 0 || self.json, "{declined} command(s) declined");
        Ok(())
    }

    /// The command from the arguments, or else each line of standard input as it comes.
    fn lines(&self) -> Box<dyn Iterator<Item = io::Result<String>>> {
        if !self.text.is_empty() {
            return Box::new(iter::once(Ok(self.text.join(" "))));
        }
        let as_text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).trim_end_matches('\r').to_owned();
        Box::new(io::stdin().lock().split(b'\n').map(move |line| line.map(as_text)))
    }

    fn write(&self, command: &Command, home: Option<&Layout>, out: &mut dyn Write) -> Result<()> {
        let reach: Option<Vec<_>> = home.map(|home| {
            command.instructions.iter().map(|instruction| resolve(&instruction.target, home, None)).collect()
        });
        if self.json {
            writeln!(out, "{}", serde_json::to_string(&Resolved { command, reach: reach.as_deref() })?)?;
        } else {
            for instruction in &command.instructions {
                writeln!(out, "{instruction}")?;
            }
            print_notes(command, reach.as_deref().unwrap_or_default());
        }
        // A program at the other end of a pipe waits for each answer.
        Ok(out.flush()?)
    }
}

/// Says on standard error what was not understood, in the command or in the home.
fn print_notes(command: &Command, reaches: &[Reach]) {
    let heading = if command.status == Status::Declined { "declined" } else { "note" };
    for problem in &command.problems {
        eprintln!("{heading}: \"{}\": {}", problem.words, problem.message);
    }
    for note in reaches.iter().filter_map(|reach| reach.note.as_ref()) {
        eprintln!("note: {note}");
    }
}
