//! `hearth parse`: English commands to seven-field lines.

use std::{io::Write, path::PathBuf};

use anyhow::{Result, ensure};
use hearth_core::{
    command::{Command, Context, Instruction, Parser, Reach, Status, resolve},
    home::{Device, HomeDevice, HomeFile, Layout},
};
use hearth_study::text::{MESSAGE_CHARS, shortened};

use super::input::sentences;
use crate::files;

/// How much of a command a note quotes.
const QUOTED_CHARS: usize = 120;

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

/// A home file's plan, which leaves out the kinds of device that the seven fields cannot name.
struct Home {
    layout: Layout,
    /// For each of the plan's devices, its place in the file's list.
    places: Vec<usize>,
}

impl Home {
    fn new(file: HomeFile) -> Self {
        let layout = file.clone().into_layout();
        let mut listed = file.devices.iter().enumerate();
        let place = |kept: &Device| {
            let is_it =
                |device: &HomeDevice| device.kind == kept.kind.into() && device.room.as_ref() == Some(&kept.room);
            listed.find(|(_, device)| is_it(device)).map(|(place, _)| place)
        };
        Self { places: layout.devices.iter().filter_map(place).collect(), layout }
    }

    fn reach(&self, instruction: &Instruction) -> Reach {
        let mut reach = resolve(&instruction.target, &self.layout, None);
        reach.devices.iter_mut().for_each(|device| *device = self.places[*device]);
        reach
    }
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let home = self.home.as_deref().map(files::read_home_file).transpose()?.map(Home::new);
        let parser = home.as_ref().map(|home| Parser::for_home(&home.layout)).unwrap_or_default();
        let mut context = Context::default();
        let mut declined = 0;
        for line in sentences(&self.text) {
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

    fn write(&self, command: &Command, home: Option<&Home>, out: &mut dyn Write) -> Result<()> {
        let reach: Option<Vec<_>> =
            home.map(|home| command.instructions.iter().map(|instruction| home.reach(instruction)).collect());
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
        let words = shortened(&problem.words, QUOTED_CHARS);
        eprintln!("{heading}: \"{words}\": {}", shortened(&problem.message, MESSAGE_CHARS));
    }
    for note in reaches.iter().filter_map(|reach| reach.note.as_ref()) {
        eprintln!("note: {}", shortened(note, MESSAGE_CHARS));
    }
}
