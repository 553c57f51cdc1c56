//! The service's life: connect, catch up, follow, and after any fault begin again.
//!
//! `following` keeps the log and the monitor current, `telling` publishes and sends alerts, and `assisting` answers
//! sentences and makes the calls that wait.

mod assisting;
mod following;
mod telling;

use std::{
    convert::Infallible,
    fs::{self, File},
    path::PathBuf,
    time::Duration,
};

use anyhow::Result;
use hearth_core::{
    activity::Recogniser,
    daily::WallTime,
    home::{MINUTE, SECOND},
};
use hearth_hass::{Fault, SHORTEST_OUTAGE_MICROS, Steward};
use tokio::sync::mpsc;

use super::{journal::Journal, memory::Memory, publisher::Publisher, watcher::Watcher, wyoming::Ask};
use crate::hass::{Access, Link, now_micros};

/// How often new events and waiting calls are looked at.
const TICK: Duration = Duration::from_millis(500);
/// How often the connection is proved, and the monitor's clock moved on.
const PING_MICROS: i64 = 15 * SECOND;
/// An SD card wears, so the state is written only this often while nothing in it matters but the time.
const SAVE_MICROS: i64 = 5 * MINUTE;
const FIRST_RETRY: Duration = Duration::from_secs(1);
const LONGEST_RETRY: Duration = Duration::from_secs(10);

pub struct Settings {
    pub folder: PathBuf,
    pub added: Vec<String>,
    pub left_out: Vec<String>,
    pub recogniser: Option<Recogniser>,
}

pub struct Service {
    access: Access,
    settings: Settings,
    asks: mpsc::Receiver<Ask>,
    journal: Journal,
    memory: Memory,
    steward: Steward,
    publisher: Publisher,
    /// `None` until Home Assistant has said what the home's time zone is.
    watcher: Option<Watcher>,
    /// Alerts up to this time were sent by an earlier run, which a full disk may have kept from noting it.
    sent_earlier: Option<WallTime>,
    saved_micros: i64,
    disk: Disk,
}

enum Disk {
    Fine,
    /// Why, for the user to be told.
    Failing(String),
    KnownToFail,
}

impl Service {
    pub fn new(access: Access, settings: Settings, asks: mpsc::Receiver<Ask>) -> Result<Self> {
        let memory = Memory::read(&settings.state_file())?;
        let mut steward = Steward::default();
        steward.waiting.clone_from(&memory.waiting);
        Ok(Self {
            publisher: Publisher::new(access.clone()),
            journal: Journal::new(settings.folder.join("log")),
            access,
            settings,
            asks,
            memory,
            steward,
            watcher: None,
            sent_earlier: None,
            saved_micros: 0,
            disk: Disk::Fine,
        })
    }

    /// It ends only with a fault that trying again would not mend.
    pub async fn run(&mut self) -> anyhow::Error {
        let (mut wait, mut last_told) = (FIRST_RETRY, None);
        loop {
            let heard_before = self.memory.heard_until;
            let Err(error) = self.connect_and_follow().await;
            let fault = match error.downcast::<Fault>() {
                Ok(Fault::Rejected) => return Fault::Rejected.into(),
                Ok(fault) => fault,
                Err(other) => return other,
            };
            if self.memory.heard_until != heard_before {
                (wait, last_told) = (FIRST_RETRY, None);
            }
            if last_told.replace(fault.clone()).as_ref() != Some(&fault) {
                eprintln!("warning: {fault}; trying again until it is back");
            }
            self.decline_sentences_for(wait).await;
            wait = LONGEST_RETRY.min(2 * wait);
        }
    }

    async fn connect_and_follow(&mut self) -> Result<Infallible> {
        let mut link = self.access.connect().await?;
        self.catch_up(&mut link).await?;
        let count = self.memory.feed.sensors().count();
        eprintln!("connected to {}, and following {count} sensor(s)", self.access.address);
        if !link.home.is_admin {
            eprintln!("warning: only an administrator's token can publish sensors and fire events; alerts still come");
        }
        self.tell(&mut link).await?;
        loop {
            tokio::select! {
                Some(ask) = self.asks.recv() => self.answer(&mut link, ask).await?,
                listened = link.listen(TICK) => listened?,
            }
            self.keep_up(&mut link).await?;
        }
    }

    async fn keep_up(&mut self, link: &mut Link) -> Result<(), Fault> {
        let now = now_micros();
        let unproved = now - self.memory.heard_until.unwrap_or(now);
        if unproved >= SHORTEST_OUTAGE_MICROS {
            return Err(Fault::Lost("this machine has slept, or its clock has jumped".into()));
        }
        // Only a live connection may move the monitor's clock, or a dead one would look like a fall.
        let is_proved = !(0..PING_MICROS).contains(&unproved);
        if is_proved {
            link.ping().await?;
        }
        self.run_due(link).await;
        let has_events = self.take_live(link).await?;
        if is_proved {
            self.pass_time(now);
        }
        if is_proved || has_events || !self.memory.notices.is_empty() { self.tell(link).await } else { Ok(()) }
    }

    /// The token may be why it stops, and is then not used again.
    pub async fn stop(&mut self, may_publish: bool) {
        if self.watcher.is_some() {
            self.save();
        }
        if may_publish && let Err(fault) = self.publisher.withdraw().await {
            eprintln!("warning: {fault}");
        }
    }

    /// A full disk stops nothing. The log's new rows wait in memory, and the user is told once.
    fn save(&mut self) {
        self.saved_micros = now_micros();
        self.memory.waiting.clone_from(&self.steward.waiting);
        let logged = self.watcher.as_ref().map_or(Ok(()), |watcher| self.journal.write(watcher.monitor.clock()));
        let saved = self.memory.write(&self.settings.state_file());
        let mark = self.settings.unsaved_mark();
        _ = if saved.is_ok() { fs::remove_file(mark) } else { File::create(mark).map(drop) };
        let outcome = logged.and(saved);
        if outcome.is_ok() && !matches!(std::mem::replace(&mut self.disk, Disk::Fine), Disk::Fine) {
            eprintln!("the disk can be written again, and nothing was lost");
        }
        self.note_writing(outcome);
    }

    fn save_if_due(&mut self, now_micros: i64) {
        if !(0..SAVE_MICROS).contains(&(now_micros - self.saved_micros)) || !matches!(self.disk, Disk::Fine) {
            self.save();
        }
    }

    fn note_writing(&mut self, outcome: Result<()>) {
        if let (Err(fault), Disk::Fine) = (outcome, &self.disk) {
            eprintln!("warning: {fault:#}; going on, with what is new kept in memory");
            self.disk = Disk::Failing(format!("{fault:#}"));
        }
    }
}

impl Settings {
    fn state_file(&self) -> PathBuf {
        self.folder.join("state.json")
    }

    /// An empty file, which fits on a full disk. It says that the state file is out of date.
    fn unsaved_mark(&self) -> PathBuf {
        self.folder.join(".unsaved")
    }
}
