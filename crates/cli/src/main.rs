//! `hearth`: batch work, big grids and the local endpoint.
//!
//! Each subcommand is a file with an `Args` and its `run`, under `commands` (English commands), `sensors` (sensor
//! logs), `trial` (novelty trials) or `live` (the service). They share `files` to read and write, `hass` to reach Home
//! Assistant, and `table` to print. Under `files`,
//! `recorder` reads Home Assistant's database and `replace` keeps an old file until the new one is complete.

mod commands;
mod files;
mod hass;
mod live;
mod recorder;
mod replace;
mod sensors;
mod table;
mod trial;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use anyhow::Result;
use clap::Parser;
use hearth_study::text::{MESSAGE_CHARS, shortened};

/// The exit status by which a service manager knows not to start Hearth again.
const TOKEN_REJECTED: u8 = 3;

/// Activity recognition, daily alerts, novelty detection and command parsing for smart homes.
///
/// A LOG is a file, archive or folder in any supported format, or Home Assistant's recorder database.
#[derive(Parser)]
#[command(
    name = "hearth",
    version,
    after_help = "Example:\n  hearth simulate --days 30 > flat.csv && hearth eval flat.csv"
)]
enum Hearth {
    Ask(commands::ask::Args),
    Live(live::Args),
    Parse(commands::parse::Args),
    Score(commands::score::Args),
    Serve(commands::serve::Args),
    Inspect(sensors::inspect::Args),
    Convert(sensors::convert::Args),
    Simulate(sensors::simulate::Args),
    Train(sensors::train::Args),
    Predict(sensors::predict::Args),
    Guess(sensors::guess::Args),
    Eval(sensors::eval::Args),
    Alerts(sensors::alerts::Args),
    Days(sensors::days::Args),
    Watch(sensors::watch::Args),
    Trial(Box<trial::grid::Args>),
    Report(trial::report::Args),
}

impl Hearth {
    fn run(self, out: &mut dyn Write) -> Result<()> {
        replace::survive_size_limit()?;
        match self {
            Self::Ask(args) => args.run(out),
            Self::Live(args) => args.run(),
            Self::Parse(args) => args.run(out),
            Self::Score(args) => args.run(out),
            Self::Serve(args) => args.run(),
            Self::Inspect(args) => args.run(out),
            Self::Convert(args) => args.run(out),
            Self::Simulate(args) => args.run(out),
            Self::Train(args) => args.run(),
            Self::Predict(args) => args.run(out),
            Self::Guess(args) => args.run(out),
            Self::Eval(args) => args.run(out),
            Self::Alerts(args) => args.run(out),
            Self::Days(args) => args.run(out),
            Self::Watch(args) => args.run(out),
            Self::Trial(args) => args.run(out),
            Self::Report(args) => args.run(out),
        }
    }
}

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout());
    let outcome = Hearth::parse().run(&mut out);
    let flushed = out.flush();
    if reader_has_left(&outcome, &flushed) {
        return ExitCode::SUCCESS;
    }
    match outcome.and(flushed.map_err(Into::into)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            let mut causes: Vec<_> = fault.chain().map(|cause| shortened(&cause.to_string(), MESSAGE_CHARS)).collect();
            // Some errors already end with the words of their cause.
            causes.dedup_by(|cause, earlier| earlier.ends_with(cause.as_str()));
            eprintln!("error: {}", causes.join(": "));
            let is_rejected = fault.downcast_ref() == Some(&hearth_hass::Fault::Rejected);
            if is_rejected { ExitCode::from(TOKEN_REJECTED) } else { ExitCode::FAILURE }
        }
    }
}

/// A closed pipe, as in `hearth ... | head`, is no failure: the reader has all that it wants.
fn reader_has_left(outcome: &Result<()>, flushed: &io::Result<()>) -> bool {
    let broke_on_flush = flushed.as_ref().is_err_and(|fault| fault.kind() == io::ErrorKind::BrokenPipe);
    // Writers wrap the error in types of their own, so only its text is left to go by.
    let broke_earlier = outcome.as_ref().is_err_and(|fault| format!("{fault:#}").contains("Broken pipe"));
    broke_on_flush || broke_earlier
}
