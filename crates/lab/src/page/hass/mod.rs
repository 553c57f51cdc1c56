//! The connection to the user's Home Assistant.
//!
//! `policy` says which address the page may reach. One task, in `connection`, owns the `socket`: it takes [`Order`]s
//! from the screens, and leaves what they show in [`Hass`]. `recording` turns what it hears into a log.

mod connection;
pub mod policy;
mod recording;
mod socket;

use std::{collections::VecDeque, pin::pin};

use futures_util::future::select;
use hearth_core::{daily::WallTime, home::Snapshot};
use hearth_hass::{Candidate, Token, Waiting};
use hearth_project::Id;
pub use recording::Recording;
use yew::platform::pinned::oneshot;

use super::lab::Lab;
use crate::parts::transcript::Turn;

#[derive(Default)]
pub struct Hass {
    pub phase: Phase,
    /// The entities that could show the resident.
    pub candidates: Vec<Candidate>,
    /// Those that may be commanded, as they are now.
    pub devices: Snapshot,
    /// The token may not list what is exposed to Assist.
    pub is_unlisted: bool,
    /// `None` until the user has said which sensors to follow.
    pub recording: Option<Recording>,
    /// When the connection was last known to be alive, on the home's clock.
    pub heard_until: Option<WallTime>,
    pub transcript: Vec<Turn>,
    pub waiting: Vec<Waiting>,
    orders: VecDeque<Order>,
    /// Dropping it ends the task.
    _task: Option<oneshot::Sender<()>>,
}

#[derive(Clone, Default, PartialEq)]
pub enum Phase {
    #[default]
    Unconnected,
    Connecting,
    /// With the share that is done.
    Importing(f32),
    Live,
    /// It is being tried again.
    Lost,
    /// Why. It is not tried again.
    Failed(String),
}

pub enum Order {
    Say {
        text: String,
        room: Option<String>,
        said_micros: i64,
    },
    Cancel(Waiting),
    /// The entities that show the resident.
    Follow(Vec<String>),
    DrawPlan,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKeeping {
    InThisTab,
    InThisBrowser,
}

impl Hass {
    /// Whether a log is the one that this connection adds to.
    pub fn feeds(&self, project: &Id) -> bool {
        self.recording.as_ref().is_some_and(|recording| recording.project == *project)
    }

    pub fn is_live(&self, project: &Id) -> bool {
        self.feeds(project) && self.phase == Phase::Live
    }
}

impl Lab {
    pub fn connect(&self, token: Token, keeping: TokenKeeping) {
        let Some(address) = policy::allowed() else { return };
        let (task, ended) = oneshot::channel();
        self.update(|state| state.hass = Hass { phase: Phase::Connecting, _task: Some(task), ..Hass::default() });
        let lab = self.clone();
        wasm_bindgen_futures::spawn_local(async move {
            select(ended, pin!(connection::run(lab, address, token, keeping))).await;
        });
    }

    pub fn connect_with_kept_token(&self) {
        if let Some(token) = policy::allowed().as_ref().and_then(policy::kept_token) {
            self.connect(token, TokenKeeping::InThisBrowser);
        }
    }

    pub fn disconnect(&self) {
        policy::allow_nothing();
        self.update(|state| {
            state.save_recording();
            state.end_connection(Phase::Unconnected);
        });
    }

    pub fn order(&self, order: Order) {
        self.update(|state| state.hass.orders.push_back(order));
    }
}

impl super::state::State {
    fn end_connection(&mut self, phase: Phase) {
        if !self.hass.waiting.is_empty() {
            self.warn("The connection to Home Assistant has ended, so its waiting commands will not be run.".into());
        }
        self.hass = Hass { phase, ..Hass::default() };
    }
}
