//! `hearth`: batch work, big grids and the local endpoint.

mod commands;
mod files;
mod sensors;
mod table;
mod trial;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use clap::Parser;

/// Activity recognition, novelty detection and command parsing for smart homes.
///
/// A LOG is a file, archive or folder in any supported format.
#[derive(Parser)]
#[command(
    name = "hearth",
    version,
    after_help = "Example:\n  hearth simulate --days 30 > flat.csv && hearth eval flat.csv"
)]
enum Hearth {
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
    Watch(sensors::watch::Args),
    Trial(Box<trial::grid::Args>),
    Report(trial::report::Args),
}

fn main() -> ExitCode {
    let out = &mut BufWriter::new(io::stdout());
    let outcome = match Hearth::parse() {
        Hearth::Parse(args) => args.run(out),
        Hearth::Score(args) => args.run(out),
        Hearth::Serve(args) => args.run(),
        Hearth::Inspect(args) => args.run(out),
        Hearth::Convert(args) => args.run(out),
        Hearth::Simulate(args) => args.run(out),
        Hearth::Train(args) => args.run(),
        Hearth::Predict(args) => args.run(out),
        Hearth::Guess(args) => args.run(out),
        Hearth::Eval(args) => args.run(out),
        Hearth::Watch(args) => args.run(out),
        Hearth::Trial(args) => args.run(out),
        Hearth::Report(args) => args.run(out),
    };
    // Whatever error a writer wrapped it in, a closed pipe fails this flush too: the reader has all that it wants.
    match (outcome, out.flush()) {
        (_, Err(fault)) if fault.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        (Err(fault), _) if format!("{fault:#}").contains("Broken pipe") => ExitCode::SUCCESS,
        (Ok(()), Ok(())) => ExitCode::SUCCESS,
        (outcome, flushed) => {
            outcome.and(flushed.map_err(Into::into)).err().into_iter().for_each(|fault| eprintln!("error: {fault:#}"));
            ExitCode::FAILURE
        }
    }
}
