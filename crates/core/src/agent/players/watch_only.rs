//! Our novelty detector, playing a trial on its own.

use crate::{
    home::{Log, Step},
    novelty::{Profile, Watch},
    protocol::{Agent, AgentError, EpisodeStart, Family, TrialStart, Verdict},
};

/// Our detector from sensors alone, with no recogniser. It is quick, for large grids and for logs with no labels.
#[derive(Default)]
pub struct WatchOnly {
    /// `None` until the trial starts.
    watch: Option<Watch>,
    family: Family,
}

impl Agent for WatchOnly {
    fn start(&mut self, trial: &TrialStart, training: &Log) -> Result<(), AgentError> {
        let profile =
            Profile::learn(training, training.all_days()).map_err(|too_few| AgentError(too_few.to_string()))?;
        self.watch = Some(Watch::new(profile));
        self.family = trial.family;
        Ok(())
    }

    fn start_episode(&mut self, _episode: &EpisodeStart) -> Result<(), AgentError> {
        if let Some(watch) = &mut self.watch {
            watch.expect(self.family, None);
        }
        Ok(())
    }

    /// Always names the first activity.
    fn act(&mut self, step: &Step) -> Result<usize, AgentError> {
        if let Some(watch) = &mut self.watch {
            watch.take_in(step);
        }
        Ok(0)
    }

    fn end_episode(&mut self) -> Result<Verdict, AgentError> {
        Ok(self.watch.as_mut().map_or(Verdict::bare(0.0), Watch::end_day))
    }
}
