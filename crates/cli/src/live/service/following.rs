//! Keeps the log and the monitor current.

use anyhow::Result;
use hearth_hass::{Entry, Fault, Home, SHORTEST_OUTAGE_MICROS, candidates, catch_up, publishing};

use super::Service;
use crate::{
    hass::{Link, now_micros},
    live::watcher::Watcher,
};

impl Service {
    /// Fills in what happened while there was no connection.
    pub(super) async fn catch_up(&mut self, link: &mut Link) -> Result<()> {
        self.choose_sensors(&link.home);
        if self.watcher.as_ref().is_none_or(|watcher| *watcher.monitor.clock() != link.home.clock) {
            self.start_watcher(&link.home)?;
        }
        let (absent_since, began) = (self.memory.heard_until, now_micros());
        let mut feed = self.memory.feed.clone();
        let caught_up = catch_up(link, &mut feed, absent_since, began, &mut |entries, _| self.log(entries)).await;
        self.memory.feed = feed;
        caught_up?;

        if let Some(since) = absent_since {
            // Nobody could be told of a fall meanwhile, and Home Assistant itself may have been cut off.
            let outage = self.memory.feed.log_outage(since, began);
            self.log(outage);
            let is_told = self.watcher.as_ref().is_some_and(|watcher| watcher.has_found_outage_since(since));
            if began - since >= SHORTEST_OUTAGE_MICROS && !is_told {
                publishing::send_absence(link, since, began).await?;
            }
        }
        self.pass_time(began);
        self.save();
        Ok(())
    }

    fn start_watcher(&mut self, home: &Home) -> Result<()> {
        let known = candidates(home);
        for id in self
            .settings
            .added
            .iter()
            .chain(&self.settings.left_out)
            .filter(|id| !self.memory.left_out.contains_key(*id))
        {
            if known.iter().all(|candidate| candidate.entity_id != *id) {
                eprintln!("warning: Home Assistant has no on/off entity called {id}");
            }
        }
        match self.memory.feed.entity_ids()[..] {
            [] => eprintln!("warning: no motion, presence or door sensor was found; name some with --sensor"),
            ref ids => eprintln!("these show the resident: {}", ids.join(", ")),
        }
        self.give_up_doubtful_calls(home);
        self.sent_earlier = publishing::last_sent(home).filter(|_| self.memory.heard_until.is_some());
        let recogniser = self.settings.recogniser.clone();
        self.watcher =
            Some(Watcher::start(&self.journal, &mut self.memory.feed, &home.clock, recogniser, now_micros())?);
        Ok(())
    }

    /// A sensor that Home Assistant no longer has stays, since it may come back.
    fn choose_sensors(&mut self, home: &Home) {
        let unwanted = self.left_out(home);
        let feed = &mut self.memory.feed;
        feed.follow_renames(home);
        feed.retain(|id| unwanted.iter().all(|other| other != id));
        for candidate in candidates(home) {
            let id = &candidate.entity_id;
            let is_wanted = (candidate.is_likely || self.settings.added.contains(id)) && !unwanted.contains(id);
            if is_wanted && !feed.entity_ids().contains(&id.as_str()) {
                feed.add(&candidate, home);
                if self.watcher.is_some() {
                    eprintln!("{id} is new, and is taken to show the resident");
                }
            }
        }
    }

    /// As they are called now.
    fn left_out(&mut self, home: &Home) -> Vec<String> {
        let (names, record_ids) = (&self.settings.left_out, &mut self.memory.left_out);
        record_ids.retain(|name, _| names.contains(name));
        record_ids.extend(names.iter().filter_map(|name| Some((name.clone(), home.record_id(name)?))));
        let renamed = record_ids.values().filter_map(|id| home.entity_with_record_id(id));
        renamed.map(String::from).chain(names.iter().cloned()).collect()
    }

    /// Gives whether there was anything to log.
    pub(super) async fn take_live(&mut self, link: &mut Link) -> Result<bool, Fault> {
        link.refresh().await?;
        if link.home.take_registry_news() {
            let before = self.memory.clone();
            self.choose_sensors(&link.home);
            if self.memory != before {
                self.save();
            }
        }
        let entries = self.memory.feed.take_live(&mut link.home);
        let has_entries = !entries.is_empty();
        self.log(entries);
        Ok(has_entries)
    }

    fn log(&mut self, entries: Vec<Entry>) {
        let Some(watcher) = self.watcher.as_mut().filter(|_| !entries.is_empty()) else { return };
        for entry in &entries {
            watcher.take_in(entry);
        }
        self.journal.push(entries);
        let written = self.journal.write(watcher.monitor.clock());
        self.note_writing(written);
    }

    /// Every event up to this time has been logged.
    pub(super) fn pass_time(&mut self, now_micros: i64) {
        self.memory.heard_until = Some(now_micros);
        if let Some(Err(fault)) = self.watcher.as_mut().map(|watcher| watcher.monitor.tick(now_micros)) {
            eprintln!("warning: {fault}");
        }
        self.save_if_due(now_micros);
    }
}
