//! A trial's settings, which live in the address so that a link reproduces it.

use hearth_core::simulate::Home;
use hearth_project::Basis;
use hearth_study::trial::{Difficulty, Novelty, Rules, TrialPlan};
use web_sys::Blob;
use yew::prelude::*;

use crate::{
    messages::{OwnLog, TrialHome},
    page::{
        lab::Lab,
        route::{Key, Route},
        session::Session,
    },
    parts::controls::{input, select},
};

/// The name in the address for the open log, beside those of the simulated homes.
const OPEN_LOG: &str = "log";
/// The normal days that the agent learns from.
const TRAINING_DAYS: usize = 60;
const FEWEST_DAYS: usize = 8;
const MOST_DAYS: usize = 400;

// What is used where the address does not say.
const DEFAULT_NOVELTY_CODE: u16 = 204;
const DEFAULT_DAYS: usize = 60;
const DEFAULT_LABEL_BUDGET: f64 = 0.5;

#[derive(Clone, PartialEq)]
pub struct Setup {
    pub home: TrialHome,
    pub files: Vec<Blob>,
    pub plan: TrialPlan,
    pub rules: Rules,
}

/// Puts a value in the address. Changed settings are not yet a run.
pub fn set(key: Key) -> Callback<String> {
    Callback::from(move |value: String| Route::current().without(&[Key::Run]).with(key, value).go())
}

fn own_log(lab: &Lab) -> Option<Session> {
    lab.session().filter(|session| !session.document.is_simulated())
}

impl Setup {
    pub fn from_address(lab: &Lab) -> Self {
        let route = Route::current();
        let name: String = route.get(Key::Home).unwrap_or_default();
        let plan = TrialPlan {
            novelty: route.get::<u16>(Key::Novelty).unwrap_or(DEFAULT_NOVELTY_CODE).try_into().unwrap_or(Novelty::NONE),
            difficulty: route
                .get::<String>(Key::Difficulty)
                .and_then(|name| Difficulty::named(&name))
                .unwrap_or_default(),
            seed: route.get::<u32>(Key::Seed).unwrap_or(1).into(),
            training_days: TRAINING_DAYS,
            episodes: route.get(Key::TrialDays).unwrap_or(DEFAULT_DAYS).clamp(FEWEST_DAYS, MOST_DAYS),
        };
        let budget = route
            .get::<f64>(Key::LabelBudget)
            .filter(|budget| (0.0..=1.0).contains(budget))
            .unwrap_or(DEFAULT_LABEL_BUDGET);
        let rules = Rules { hint_level: route.get(Key::Hint).unwrap_or(-1), budget, ..Rules::default() };
        match own_log(lab) {
            Some(session) if name == OPEN_LOG => {
                let basis = Basis::of(&session.document);
                let files = lab.state().holdings_of(&session.origin.project).files_of(&basis);
                let log = OwnLog { name: session.document.name.clone(), basis };
                Self { home: TrialHome::Own(Box::new(log)), files, plan, rules }
            }
            _ => Self {
                home: TrialHome::Simulated(Home::named(&name).unwrap_or_default()),
                files: Vec::new(),
                plan,
                rules,
            },
        }
    }

    pub fn is_simulated(&self) -> bool {
        matches!(self.home, TrialHome::Simulated(_))
    }

    pub fn home_fields(&self, lab: &Lab) -> Html {
        let own = own_log(lab).map(|session| (OPEN_LOG, session.document.name.clone()));
        let homes = Home::ALL.map(|home| (home.name(), format!("Simulated {}", home.name()))).into_iter().chain(own);
        let current = if let TrialHome::Simulated(home) = &self.home { home.name() } else { OPEN_LOG };
        html! { <>
            {select("Home", current, homes, set(Key::Home))}
            {input("Seed", "number", self.plan.seed, set(Key::Seed))}
            if self.is_simulated() { {input("Days", "number", self.plan.episodes, set(Key::TrialDays))} }
        </> }
    }
}
