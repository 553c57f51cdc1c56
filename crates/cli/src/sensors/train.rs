//! `hearth train`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use hearth_core::agent::Model;

use super::LogArgs;
use crate::files;

/// Learn a recogniser and a profile of normal days
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hearth train flat.csv -o flat.hearth")]
pub struct Args {
    /// The model file to write
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// Teach this model the log's labelled events, instead of starting again
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    #[command(flatten)]
    log: LogArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        files::refuse_to_overwrite(&self.output, &self.log.paths)?;
        let earlier = self.from.as_deref().map(files::read_model).transpose()?;
        let log = self.log.open(earlier.as_ref())?.log;
        let model = match earlier {
            Some(mut model) => model.learn(&log).map(|()| model),
            None => Model::train(&log, log.all_days(), &mut |_| {}),
        };
        let model = model.with_context(|| self.log.name())?;
        if let Some(reason) = model.why_useless() {
            bail!("{}: {reason}; --keep-labels uses labels of your own", self.log.name());
        }
        match (&model.recogniser, &model.profile) {
            (None, _) => {
                eprintln!("note: no event is labelled with a known activity, so the model can watch but not predict")
            }
            (Some(_), Err(too_few)) => eprintln!("note: the model can predict but not watch: {too_few}"),
            (Some(_), Ok(_)) => {}
        }
        files::write(&self.output, model.to_bytes())
    }
}
