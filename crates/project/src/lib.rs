//! What a user makes in the lab, and how it is kept. Nothing here touches the browser, so all of it is tested natively.
//!
//! 1. A [`Document`] is everything that the user made for one log. Its [`plan`] is the floor plan.
//! 2. It changes only by an [`Edit`]. A [`Project`] is one tab's view of it, with the edits not yet saved, and undo.
//! 3. The [`Workspace`] holds a tab's projects, and hands out one [`Task`] at a time for the browser's store. A save
//!    replays the tab's edits on whatever the store holds by then. So two tabs merge, and a deleted log stays deleted.
//! 4. Predictions are derived from a document, and never written to it. Each carries its [`Origin`], from which the
//!    workspace tells whether it is still current.
//!
//! [`record`] is a document's form in the store, and [`archive`] its form as one zip file.

pub mod archive;
mod document;
mod edit;
mod id;
mod origin;
pub mod plan;
mod project;
pub mod record;
mod refusal;
mod task;
mod workspace;

pub use document::{AlertId, Document, FileEntry, HassSource};
pub use edit::{Edit, Reading};
pub use id::Id;
pub use origin::{Basis, Freshness, Origin};
pub use project::{Keeping, Project, Travel};
pub use refusal::Refusal;
pub use task::{Done, Listing, Save, Saved, Task};
pub use workspace::{Mishap, Workspace};
