//! All that decides a run's result, read from the address and the open log.

use hearth_core::simulate::Home;
use hearth_project::{Basis, Id};
use hearth_study::trial::{Difficulty, Novelty, Rules, TrialPlan};
use web_sys::Blob;
use yew::prelude::*;

use super::settings::{self, DAYS, HINT, HOME, ONSET, Refusal, SEED, TRIALS_PER_CELL};
use crate::{
    messages::{OwnLog, Request, TrialHome},
    page::{lab::Lab, route::Route, session::Session},
};

/// The name in the address for the open log, beside those of the simulated homes.
const OPEN_LOG: &str = "log";
/// The normal days that the agent learns from.
const TRAINING_DAYS: usize = 60;
const FEWEST_DAYS: usize = 8;
const MOST_DAYS: usize = 400;
pub const MOST_TRIALS_PER_CELL: u64 = 30;
/// SmartEnv's hint levels, by how much of the novelty they give away.
pub const HINTS: [(i8, &str); 5] = [(-1, "None"), (0, "Level"), (1, "Entity"), (2, "Attribute"), (3, "Change")];

#[derive(Clone, PartialEq)]
pub struct Setup {
    pub source: Source,
    pub work: Work,
}

/// Where the days come from.
#[derive(Clone, PartialEq)]
pub enum Source {
    Simulated(Home),
    Log { project: Id, log: Box<OwnLog> },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    Trial {
        plan: TrialPlan,
        rules: Rules,
    },
    /// A log's own episodes, played as they are. The onset counts from 0.
    Replay {
        onset: usize,
        rules: Rules,
    },
    Grid {
        plan: TrialPlan,
        trials: u64,
    },
}

impl Setup {
    pub fn of_trial(lab: &Lab) -> Result<Self, Refusal> {
        let route = Route::current();
        let source = source(lab, &route)?;
        let rules = Rules { budget: settings::label_budget(&route)?, ..settings::protocol(&route)?.rules() };
        let work = if let Some(episodes) = recorded_episodes(lab) {
            let never = episodes + 1;
            let expected = format!("from 1 to {episodes}, or {never} if the novelty never begins");
            let onset = ONSET.read(&route, &expected, |text| settings::within(text, &(1..=never)))?;
            Work::Replay { onset: onset - 1, rules }
        } else {
            let plan = plan(&route, settings::novelty(&route)?, settings::difficulty(&route)?)?;
            let hint_level = HINT.whole_number(&route, HINTS[0].0..=HINTS[HINTS.len() - 1].0)?;
            Work::Trial { plan, rules: Rules { hint_level, ..rules } }
        };
        Ok(Self { source, work })
    }

    pub fn of_grid(lab: &Lab) -> Result<Self, Refusal> {
        let route = Route::current();
        let source = source(lab, &route)?;
        // Each cell puts in its own novelty and difficulty.
        let plan = plan(&route, Novelty::NONE, Difficulty::default())?;
        let trials = TRIALS_PER_CELL.whole_number(&route, 1..=MOST_TRIALS_PER_CELL)?;
        Ok(Self { source, work: Work::Grid { plan, trials } })
    }

    /// The user's log that it runs on, if any.
    pub fn project(&self) -> Option<&Id> {
        if let Source::Log { project, .. } = &self.source { Some(project) } else { None }
    }

    pub fn basis(&self) -> Option<&Basis> {
        if let Source::Log { log, .. } = &self.source { Some(&log.basis) } else { None }
    }

    /// The log may have been edited between the two.
    pub fn has_settings_of(&self, other: &Self) -> bool {
        let is_same_log = self.project().is_some() && self.project() == other.project();
        self.work == other.work && (is_same_log || self.source == other.source)
    }

    /// With the files that go beside it.
    pub fn request(&self, lab: &Lab) -> (Request, Vec<Blob>) {
        let (home, files) = match &self.source {
            Source::Simulated(home) => (TrialHome::Simulated(*home), Vec::new()),
            Source::Log { project, log } => {
                (TrialHome::Own(log.clone()), lab.state().holdings_of(project).files_of(&log.basis))
            }
        };
        let request = match (self.work, home) {
            (Work::Trial { plan, rules }, home) => Request::Trial { home, plan, rules },
            (Work::Grid { plan, trials }, home) => Request::Grid { home, plan, trials },
            (Work::Replay { onset, rules }, TrialHome::Own(log)) => Request::Replay { log, onset, rules },
            (Work::Replay { .. }, TrialHome::Simulated(_)) => unreachable!("only a log has recorded episodes"),
        };
        (request, files)
    }
}

fn own_log(lab: &Lab) -> Option<Session> {
    lab.session().filter(|session| !session.document.is_simulated())
}

fn is_log_chosen(route: &Route) -> bool {
    HOME.text(route) == OPEN_LOG
}

fn source(lab: &Lab, route: &Route) -> Result<Source, Refusal> {
    if !is_log_chosen(route) {
        return HOME.read(route, "one of those in the list", Home::named).map(Source::Simulated);
    }
    let no_log = || Refusal("These settings need a log of your own. Open one, or choose a simulated home.".into());
    let session = own_log(lab).ok_or_else(no_log)?;
    let log = OwnLog { name: session.document.name.clone(), basis: Basis::of(&session.document) };
    Ok(Source::Log { project: session.origin.project, log: Box::new(log) })
}

fn days(route: &Route) -> Result<usize, Refusal> {
    DAYS.whole_number(route, FEWEST_DAYS..=MOST_DAYS)
}

fn plan(route: &Route, novelty: Novelty, difficulty: Difficulty) -> Result<TrialPlan, Refusal> {
    let seed = SEED.whole_number(route, 0..=u32::MAX)?.into();
    Ok(TrialPlan { novelty, difficulty, seed, training_days: TRAINING_DAYS, episodes: days(route)? })
}

/// How many episodes the chosen log comes with, if it comes with its own.
pub fn recorded_episodes(lab: &Lab) -> Option<usize> {
    let overview = own_log(lab).filter(|_| is_log_chosen(&Route::current()))?.overview;
    Some(overview.dates.len() - overview.first_test_day?).filter(|episodes| *episodes > 0)
}

pub fn home_field(lab: &Lab) -> Html {
    let own = own_log(lab).map(|session| (OPEN_LOG, session.document.name.clone()));
    HOME.list(Home::ALL.map(|home| (home.name(), format!("Simulated {}", home.name()))).into_iter().chain(own))
}

/// A log has the days that it has, so there the field is shown only to be put right.
pub fn seed_and_days_fields() -> Html {
    let route = Route::current();
    html! { <>
        {SEED.number_field()}
        if !is_log_chosen(&route) || days(&route).is_err() { {DAYS.number_field()} }
    </> }
}
