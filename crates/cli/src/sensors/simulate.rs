//! `hearth simulate`

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use hearth_core::simulate::{Home, Simulator};

use super::convert::Output;
use crate::files;

/// Write a labelled log of a simulated home
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hearth simulate --home house --days 30 --seed 7 -o house.csv")]
pub struct Args {
    /// studio, flat or house
    #[arg(long, default_value = "flat", value_parser = files::by_name::<Home>)]
    home: Home,
    /// How many days, from Monday 3 March 2025
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u16).range(1..=5_000))]
    days: u16,
    /// The same seed gives the same resident and days
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Also write the floorplan, as a home file
    #[arg(long, value_name = "FILE")]
    layout: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let simulator = Simulator::new(self.home, self.seed);
        self.layout.iter().try_for_each(|path| files::write(path, self.home.home_file().to_json()))?;
        self.output.write(&simulator.log(self.days.into()), out)
    }
}
