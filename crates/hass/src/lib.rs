//! Home Assistant's messages, to and from Hearth's types. It opens no socket and reads no clock, so the lab and the
//! command line share all of it.
//!
//! | Files | Step |
//! |---|---|
//! | `access`, `socket` | where Home Assistant is, and what a program must supply to reach it |
//! | `wire`, `link`, `home` | its messages; a connection; the copy of the home that the connection keeps current |
//! | `sensors`, `feed`, `history`, `entry` | which sensors show the resident; their changes as a log, each once |
//! | `exposure`, `steward` | which devices may be commanded; carrying sentences out, now or later |
//! | `plan`, `publishing` | the home as a floor plan; what Hearth knows, as Home Assistant's sensors |

mod access;
mod entry;
mod exposure;
mod feed;
mod history;
mod home;
mod link;
mod plan;
pub mod publishing;
mod sensors;
mod socket;
mod steward;
mod wire;

pub use access::{Address, BadAddress, BadToken, Token};
pub use entry::Entry;
pub use exposure::Exposure;
pub use feed::{Feed, SHORTEST_OUTAGE_MICROS};
pub use history::catch_up;
pub use home::Home;
pub use link::Link;
pub use plan::{ENTITY_ID, home_file, kind_of};
pub use sensors::{Candidate, candidates};
pub use socket::{Fault, Socket};
pub use steward::{Outcome, Sentence, Steward, Waiting, call_in_words};
