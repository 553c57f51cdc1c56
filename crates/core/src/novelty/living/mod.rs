//! Finds lasting changes in how people live, with one test for every marker of a day.
//!
//! | File | Step |
//! |---|---|
//! | `trail` | a day's firings, in order |
//! | `lie` | the lie of the home, learnt from normal days: its areas, its bed, which sensors are far apart |
//! | `marker` | what can be measured, and how far it must move. **A new marker starts there** |
//! | `measure` | gives each marker its value on a day |
//! | `sample` | the test: do the latest days differ from those before? |
//! | `follower` | keeps the last weeks' values, and runs the test each day |
//! | `words` | says a change as a caregiver would |

mod follower;
mod lie;
mod marker;
mod measure;
mod sample;
mod trail;
mod words;

pub(super) use follower::{Follower, Shift};
pub(super) use trail::Trail;
