//! Our novelty detector, playing a trial on its own.

use crate::{
    home::{Log, Step},
    novelty::{Profile, Watch},
    protocol::{Agent, AgentError, EpisodeStart, Family, TrialStart, Verdict},
};

/// Our detector from sensors alone, with no recogniser. It is quick, for large grids and for logs with no labels.
#[derive(Default)]
pub struct WatchOnly(Option<(Watch, Family)>);

impl Agent for WatchOnly {
    fn start(&mut self, trial: &TrialStart, training: &Log) -> Result<(), AgentError> {
        let profile =
            Profile::learn(training, training.all_days()).map_err(|too_few| AgentError(too_few.to_string()))?;
        self.0 = Some((Watch::new(profile), trial.family));
        Ok(())
    }

    fn start_episode(&mut self, _episode: &EpisodeStart) -> Result<(), AgentError> {
        self.0.iter_mut().for_each(|(watch, family)| watch.expect(*family, None));
        Ok(())
    }

    fn act(&mut self, step: &Step) -> Result<usize, AgentError> {
        self.0.iter_mut().for_each(|(watch, _)| watch.take_in(step));
        Ok(0)
    }

    fn end_episode(&mut self) -> Result<Verdict, AgentError> {
        Ok(self.0.as_mut().map_or(Verdict::bare(0.0), |(watch, _)| watch.end_day()))
    }
}
