use std::{
    io::{self, BufRead, Write},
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
        let lines: Box<dyn Iterator<Item = io::Result<String>>> = match self.text.is_empty() {
            true => Box::new(
                io::stdin()
                    .lock()
                    .split(b'\n')
                    .map(|line| Ok(String::from_utf8_lossy(&line?).trim_end_matches('\r').into())),
            ),
            false => Box::new([Ok(self.text.join(" "))].into_iter()),
        };
        let (mut context, mut declined) = (Context::default(), 0);
        for line in lines {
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

    fn write(&self, command: &Command, home: Option<&Layout>, out: &mut dyn Write) -> Result<()> {
        let reach: Option<Vec<_>> = home.map(|home| {
            command.instructions.iter().map(|instruction| resolve(&instruction.target, home, None)).collect()
        });
        if self.json {
            writeln!(out, "{}", serde_json::to_string(&Resolved { command, reach: reach.as_deref() })?)?;
        } else {
            command.instructions.iter().try_for_each(|instruction| writeln!(out, "{instruction}"))?;
            let heading = if command.status == Status::Declined { "declined" } else { "note" };
            command
                .problems
                .iter()
                .for_each(|problem| eprintln!("{heading}: \"{}\": {}", problem.words, problem.message));
            reach.iter().flatten().filter_map(|reach| reach.note.as_ref()).for_each(|note| eprintln!("note: {note}"));
        }
        // A program at the other end of a pipe waits for each answer.
        Ok(out.flush()?)
    }
}
