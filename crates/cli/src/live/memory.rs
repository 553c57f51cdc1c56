//! `state.json`: what must outlast a restart, and is not in the log.

use std::{collections::BTreeMap, fs, io::ErrorKind, path::Path};

use anyhow::{Context, Result, ensure};
use hearth_core::daily::{Alert, AlertKind, WallTime};
use hearth_hass::{Feed, Waiting};
use serde::{Deserialize, Serialize};

use crate::files;

const VERSION: u32 = 1;
/// Far more than are ever open at once.
const MOST_SENT_KEPT: usize = 100;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    hearth_live: u32,
    pub feed: Feed,
    /// By the name given to `--leave-out`: the entity's id in the registry, so that a rename does not bring it back.
    pub left_out: BTreeMap<String, String>,
    /// When Home Assistant was last known to be there. `None` until the first catching up is complete.
    pub heard_until: Option<i64>,
    /// An alert from before this that is over is not sent. It was sent then, or came from learning the past.
    pub alerts_from: Option<WallTime>,
    sent: Vec<SentAlert>,
    pub waiting: Vec<Waiting>,
    /// What the user has yet to be told of waiting calls.
    pub notices: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct SentAlert {
    kind: AlertKind,
    at: WallTime,
    since: WallTime,
    sensors: Vec<String>,
}

impl Memory {
    pub fn read(path: &Path) -> Result<Self> {
        match fs::read_to_string(path) {
            Err(fault) if fault.kind() == ErrorKind::NotFound => Ok(Self { hearth_live: VERSION, ..Self::default() }),
            text => text.map_err(Into::into).and_then(|text| Self::from_json(&text)).with_context(files::named(path)),
        }
    }

    fn from_json(text: &str) -> Result<Self> {
        const DAMAGED: &str = "it is damaged; delete it to go on from the log, without the waiting calls";
        let version = serde_json::from_str::<serde_json::Value>(text).context(DAMAGED)?["hearth_live"].as_u64();
        ensure!(version <= Some(VERSION.into()), "it was written by a newer Hearth; update Hearth");
        serde_json::from_str(text).context(DAMAGED)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::write(path, serde_json::to_vec_pretty(self)?)
    }

    /// An alert is known by its cause, since its time may shift a little when it is learnt again from the log.
    pub fn is_due(&self, alert: &Alert) -> bool {
        let is_same =
            |sent: &SentAlert| (sent.kind, sent.since, &sent.sensors) == (alert.kind, alert.since, &alert.sensors);
        let is_current = alert.ended.is_none() || self.alerts_from.is_some_and(|from| alert.at >= from);
        is_current && !self.sent.iter().any(is_same)
    }

    pub fn note_sent(&mut self, alert: &Alert) {
        self.sent.push(SentAlert {
            kind: alert.kind,
            at: alert.at,
            since: alert.since,
            sensors: alert.sensors.clone(),
        });
        self.sent.drain(..self.sent.len().saturating_sub(MOST_SENT_KEPT));
    }

    pub fn last_sent(&self) -> Option<WallTime> {
        self.sent.iter().map(|sent| sent.at).max()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STATE_V1: &str = include_str!("state-v1.json");

    #[test]
    fn a_version_1_state_opens_whole() {
        let written = serde_json::to_value(Memory::from_json(STATE_V1).unwrap()).unwrap();
        assert_eq!(written, serde_json::from_str::<serde_json::Value>(STATE_V1).unwrap());
    }

    #[test]
    fn a_newer_state_is_refused() {
        let newer = Memory::from_json(&STATE_V1.replace("\"hearth_live\": 1", "\"hearth_live\": 2"));
        assert!(newer.is_err_and(|fault| fault.to_string().contains("newer")));
    }
}
