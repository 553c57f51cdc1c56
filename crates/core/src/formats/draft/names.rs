//! Gives each name of a sensor or a label a small id.

use rustc_hash::FxHashMap;

use super::fault::Fault;
use crate::formats::{limits::MAX_NAME_BYTES, report::quoted};

/// Spellings are remembered for speed, up to this many for each name allowed. Set by hand, to bound their memory.
const SPELLINGS_PER_NAME: usize = 8;

/// Names that differ only in case share an id, and the first spelling is kept.
#[derive(Default)]
pub(crate) struct Names {
    /// By id.
    pub list: Vec<String>,
    /// Each name in lower case, and as it has been spelt.
    ids: FxHashMap<String, u16>,
}

impl Names {
    /// Finds or adds a name. Beyond `limit` names the log is refused, in a message that calls them `plural`.
    pub fn id(&mut self, name: &str, limit: usize, plural: &str) -> Result<u16, Fault> {
        if let Some(id) = self.ids.get(name) {
            return Ok(*id);
        }
        if name.len() > MAX_NAME_BYTES {
            return Err(Fault::Skip(format!("{} is too long for a name", quoted(name))));
        }
        let lower = name.to_ascii_lowercase();
        if let Some(&id) = self.ids.get(&lower) {
            if self.ids.len() < limit * SPELLINGS_PER_NAME {
                self.ids.insert(name.to_owned(), id);
            }
            return Ok(id);
        }
        if self.list.len() == limit {
            return Err(Fault::Refuse(format!("there are more than {limit} {plural}, the limit")));
        }
        let id = self.list.len() as u16;
        self.list.push(name.to_owned());
        self.ids.insert(lower, id);
        self.ids.insert(name.to_owned(), id);
        Ok(id)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.ids.contains_key(&name.to_ascii_lowercase())
    }
}
