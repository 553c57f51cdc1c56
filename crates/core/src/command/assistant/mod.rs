//! Requests as calls and a reply, in one home.
//!
//! | Files | Step |
//! |---|---|
//! | `directory`, `places` | read the home's names, once |
//! | `matching` | find the devices that a request's words fit |
//! | `choosing`, `follow_up` | choose among those, or ask which |
//! | `actor`, `moves`, `dials` | make one change on one device, by the table of abilities |
//! | `acting`, `answering` | gather a command's calls and reply, or answer a question |
//!
//! `sentence` runs those steps in a `situation`. `answer` is what comes of it, and `conversation` what is left for the
//! next. `simulating` carries calls out on a home that is only drawn.

mod acting;
mod actor;
mod answer;
mod answering;
mod choosing;
mod conversation;
mod dials;
mod directory;
mod follow_up;
mod matching;
mod moves;
mod places;
mod sentence;
mod simulating;
mod situation;

pub use answer::{Answer, AnswerStatus, Call};
pub use conversation::Conversation;
use directory::Directory;
use sentence::Listener;

use crate::home::Snapshot;

/// Turns English into calls and replies, for one home. Make it once, since that reads all the home's names.
///
/// ```
/// use hearth_core::{
///     command::{Assistant, Conversation},
///     home::{Entity, Snapshot},
/// };
///
/// let mut home = Snapshot::default();
/// home.entities.push(Entity::new("light.reading_lamp", "Reading Lamp", "off"));
/// let answer = Assistant::new(home).ask("reading lamp to 30%", None, &mut Conversation::default());
/// assert_eq!(answer.reply, "Set the Reading Lamp to 30%.");
/// assert_eq!(answer.calls[0].service, "light.turn_on");
/// ```
#[derive(Clone)]
pub struct Assistant {
    home: Snapshot,
    directory: Directory,
}

impl Assistant {
    pub fn new(home: Snapshot) -> Self {
        Self { directory: Directory::of(&home), home }
    }

    pub fn home(&self) -> &Snapshot {
        &self.home
    }

    /// Says what to do, and carries nothing out. `from` is the speaker's room.
    ///
    /// Calls that are to wait are also kept in the conversation, until [`Conversation::pass`] gives them back.
    pub fn ask(&self, text: &str, from: Option<&str>, conversation: &mut Conversation) -> Answer {
        let speakers_place = from.and_then(|room| self.directory.place_named(room));
        let listener = Listener { home: &self.home, directory: &self.directory, speakers_place };
        Answer { query: text.into(), ..listener.hear(text, conversation) }
    }

    /// Changes this assistant's own copy of the home as a call would, at once.
    pub fn carry_out(&mut self, call: &Call) {
        for device in call.entity_id.iter().filter_map(|id| self.directory.device_with_id(id)) {
            simulating::carry_out(call, &mut self.home.entities[device.entity]);
        }
    }
}
