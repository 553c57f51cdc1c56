//! The address, such as `#/day?log=k3&day=4&at=61200`. Back, forward, reload and links all go through it.

use std::{collections::BTreeMap, str::FromStr};

use gloo::utils::{history, window};
use js_sys::{decode_uri_component, encode_uri_component};
use wasm_bindgen::JsValue;

/// The tabs of the lab. `screens/mod.rs` says how to add one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    Today,
    Trends,
    Day,
    Results,
    Novelty,
    Log,
    Plan,
    Commands,
    Benchmark,
    Library,
    Connect,
}

impl Screen {
    /// Within a group, tabs are in this order.
    pub const ALL: [Self; 11] = [
        Self::Today,
        Self::Trends,
        Self::Day,
        Self::Commands,
        Self::Results,
        Self::Novelty,
        Self::Benchmark,
        Self::Log,
        Self::Plan,
        Self::Library,
        Self::Connect,
    ];

    pub fn group(self) -> Group {
        match self {
            Self::Today | Self::Trends | Self::Day | Self::Commands => Group::Home,
            Self::Results | Self::Novelty | Self::Benchmark => Group::Study,
            Self::Log | Self::Plan | Self::Library | Self::Connect => Group::Data,
        }
    }

    /// Whether it shows the open log.
    pub fn needs_log(self) -> bool {
        !matches!(self, Self::Benchmark | Self::Library | Self::Connect)
    }

    /// Its name in the address.
    pub fn slug(self) -> &'static str {
        match self {
            Self::Today => "today",
            Self::Trends => "trends",
            Self::Day => "day",
            Self::Results => "results",
            Self::Novelty => "novelty",
            Self::Log => "log",
            Self::Plan => "plan",
            Self::Commands => "commands",
            Self::Benchmark => "benchmark",
            Self::Library => "library",
            Self::Connect => "connect",
        }
    }

    /// Its name on its tab, and in the window's title.
    pub fn title(self) -> &'static str {
        match self {
            Self::Today => "Today",
            Self::Trends => "Trends",
            Self::Day => "Day",
            Self::Results => "Results",
            Self::Novelty => "Novelty",
            Self::Log => "Log",
            Self::Plan => "Plan",
            Self::Commands => "Commands",
            Self::Benchmark => "Benchmark",
            Self::Library => "Library",
            Self::Connect => "Connect",
        }
    }
}

/// Tabs that serve one purpose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    /// Living with a home.
    Home,
    /// Measuring how well Hearth does.
    Study,
    /// What the user has given Hearth.
    Data,
}

impl Group {
    pub const ALL: [Self; 3] = [Self::Home, Self::Study, Self::Data];

    pub fn title(self) -> &'static str {
        match self {
            Self::Home => "At home",
            Self::Study => "Study",
            Self::Data => "Your data",
        }
    }
}

/// What an address can say after its `?`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    /// The id of the open log in the browser's store. With none, the simulated flat is open.
    Log,
    /// The day on show, counted from 0.
    Day,
    /// Seconds after midnight.
    Playhead,
    /// Today screen: the day on show. Trends screen: the last. It is a date, since it may be a day with no events.
    Date,
    /// Today and Trends screens: when the recording ended, if that was after its last event.
    Until,
    /// Trends screen: how many weeks are on show.
    Weeks,
    /// Day screen: how many times the timeline is magnified at first.
    Zoom,
    /// Commands screen: the typed text.
    Command,
    /// Results screen: what the picture of every day shows.
    RasterMode,
    /// Results and Day screens: the row of the picked confusion cell.
    Label,
    /// Results and Day screens: the column of the picked confusion cell.
    Answer,
    /// Novelty screen: which of its views. Day screen: which model answers.
    View,
    /// Trials: present once Run is pressed.
    Run,
    /// Trials: a simulated home's name, or `log` for the open log.
    Home,
    /// Trials: the novelty's code.
    Novelty,
    /// Trials: the difficulty's name.
    Difficulty,
    /// Trials: the seed of the random draws.
    Seed,
    /// Trials: how many days are played.
    TrialDays,
    /// Trials: the share of events whose label the agent may ask for.
    LabelBudget,
    /// Trials: whose conventions they are played by.
    Protocol,
    /// Trials: SmartEnv's hint level.
    Hint,
    /// Trials on recorded episodes: the first with the novelty, counted from 1.
    Onset,
    /// Grid: how many trials of each novelty at each difficulty.
    TrialsPerCell,
    /// Watching a log: the first of its normal days, counted from 0.
    FirstNormalDay,
    /// Watching a log: the last of its normal days.
    LastNormalDay,
}

impl Key {
    /// The place in a log, which goes along from screen to screen.
    pub const PLACE: [Self; 3] = [Self::Log, Self::Day, Self::Playhead];

    /// Its name in the address. People keep links, so these stay as they are.
    fn name(self) -> &'static str {
        match self {
            Self::Log => "log",
            Self::Day => "day",
            Self::Playhead => "at",
            Self::Date => "date",
            Self::Until => "until",
            Self::Weeks => "weeks",
            Self::Zoom => "zoom",
            Self::Command => "q",
            Self::RasterMode => "show",
            Self::Label => "label",
            Self::Answer => "answer",
            Self::View => "view",
            Self::Run => "run",
            Self::Home => "home",
            Self::Novelty => "novelty",
            Self::Difficulty => "difficulty",
            Self::Seed => "seed",
            Self::TrialDays => "days",
            Self::LabelBudget => "budget",
            Self::Protocol => "protocol",
            Self::Hint => "hint",
            Self::Onset => "onset",
            Self::TrialsPerCell => "trials",
            Self::FirstNormalDay => "from",
            Self::LastNormalDay => "to",
        }
    }
}

/// An address. It is held as text, so that what the lab does not know in it is written back as it came.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    slug: String,
    values: BTreeMap<String, String>,
}

impl Route {
    pub fn current() -> Self {
        let hash = window().location().hash().unwrap_or_default();
        let (path, query) = hash.split_once('?').unwrap_or((&hash, ""));
        let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
        let values =
            pairs.filter_map(|(key, value)| Some((key.to_owned(), decode_uri_component(value).ok()?.into()))).collect();
        Self { slug: path.trim_start_matches(['#', '/']).into(), values }
    }

    /// The screen that the address names, if the lab has it.
    pub fn screen(&self) -> Option<Screen> {
        Screen::ALL.into_iter().find(|screen| screen.slug() == self.slug)
    }

    /// Whether the address has nothing before its `?`, as on a first visit.
    pub fn is_front_page(&self) -> bool {
        self.slug.is_empty()
    }

    pub fn get<T: FromStr>(&self, key: Key) -> Option<T> {
        self.values.get(key.name())?.parse().ok()
    }

    pub fn with(mut self, key: Key, value: impl ToString) -> Self {
        self.values.insert(key.name().into(), value.to_string());
        self
    }

    pub fn without(mut self, keys: &[Key]) -> Self {
        for key in keys {
            self.values.remove(key.name());
        }
        self
    }

    /// Another screen, with the same log, day and playhead.
    pub fn to(&self, screen: Screen) -> Self {
        Self { slug: screen.slug().into(), values: BTreeMap::new() }.with_place_of(self)
    }

    /// A screen as it was left, with today's day and playhead. `None` if another log has been opened since.
    pub fn resume(&self, left: &Self) -> Option<Self> {
        let is_same_log = left.get::<String>(Key::Log) == self.get(Key::Log);
        is_same_log.then(|| left.clone().with_place_of(self))
    }

    fn with_place_of(self, other: &Self) -> Self {
        let mut route = self.without(&Key::PLACE);
        for key in Key::PLACE {
            if let Some(value) = other.get::<String>(key) {
                route = route.with(key, value);
            }
        }
        route
    }

    pub fn href(&self) -> String {
        let query: Vec<_> =
            self.values.iter().map(|(key, value)| format!("{key}={}", encode_uri_component(value))).collect();
        format!("#/{}{}{}", self.slug, if query.is_empty() { "" } else { "?" }, query.join("&"))
    }

    pub fn go(&self) {
        _ = window().location().set_hash(&self.href());
    }

    /// Updates the address without a step in the history.
    pub fn replace(&self) {
        _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&self.href()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_screen_resumes_with_its_own_settings_at_the_present_place() {
        let log = Route::default().with(Key::Log, "k3");
        let left = log.to(Screen::Novelty).with(Key::Seed, 7).with(Key::Day, 1).with(Key::Playhead, 60);
        let now = log.to(Screen::Day).with(Key::Day, 4).with(Key::Zoom, 48);
        assert_eq!(now.resume(&left), Some(log.to(Screen::Novelty).with(Key::Seed, 7).with(Key::Day, 4)));
        assert_eq!(now.with(Key::Log, "another").resume(&left), None);
    }
}
