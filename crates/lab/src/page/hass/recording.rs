//! Makes a log of what Home Assistant has recorded, and adds what it says live.
//!
//! Each catching up adds a file to the log. Live entries stay in the tab, and are only lent to the worker, since a new
//! file means training again. If the tab closes, the next visit gets them from the history.

use hearth_core::{
    formats::ReadOptions,
    home::{Clock, HOUR, Snapshot},
};
use hearth_hass::{Address, Entry, Fault, Feed, Home, candidates, catch_up, home_file};
use hearth_project::{Document, Edit, FileEntry, HassSource, Id, plan::Plan};

use super::{Phase, connection::Link};
use crate::{
    messages::FileRole,
    page::{
        browser::{self, now_micros},
        lab::Lab,
        route::{Key, Route, Screen},
        state::State,
    },
};

/// A tab that stays open saves its live entries this often.
const SAVE_MICROS: i64 = 6 * HOUR;

pub struct Recording {
    pub project: Id,
    /// With the feed as it is after the `unsaved` entries.
    pub source: HassSource,
    unsaved: Vec<Entry>,
    clock: Clock,
}

/// Goes on with the log of this Home Assistant, if there is one. The open log comes first, and then the newest.
pub(super) async fn resume(lab: &Lab, link: &mut Link, address: &Address) -> Result<(), Fault> {
    lab.update(State::save_recording);
    let found = {
        let state = lab.state();
        let current = state.hass.recording.as_ref().and_then(|recording| state.workspace.project(&recording.project));
        let mut projects = current.into_iter().chain(state.open_project()).chain(state.workspace.library().rev());
        projects.find_map(|project| {
            let source = project.document().hass.clone().filter(|source| source.address == address.to_string())?;
            Some((project.id().clone(), source))
        })
    };
    let Some((project, mut source)) = found else { return Ok(()) };
    let rows = fetch(lab, link, &mut source.feed).await?;
    let route = Route::current();
    if route.screen() == Some(Screen::Connect) && route.get::<String>(Key::Log) != Some(project.to_string()) {
        route.without(&Key::PLACE).with(Key::Log, &project).replace();
    }
    lab.update(|state| state.record(Recording::new(project, source, &link.home), &rows));
    Ok(())
}

/// Follows these entities and no others, in the log that is being recorded or else in a new one.
pub(super) async fn follow(
    lab: &Lab,
    link: &mut Link,
    address: &Address,
    entities: &[String],
    devices: &Snapshot,
) -> Result<(), Fault> {
    lab.update(State::save_recording);
    let current = lab.state().hass.recording.as_ref().map(|own| (own.project.clone(), own.source.feed.clone()));
    let (project, mut feed) = current.unwrap_or_else(|| (browser::new_id(), Feed::default()));
    let is_wanted = |id: &str| entities.iter().any(|wanted| wanted == id);
    let dropped = feed.sensors().zip(feed.entity_ids()).filter(|(_, id)| !is_wanted(id));
    let dropped: Vec<_> = dropped.map(|(sensor, _)| sensor.name.clone()).collect();
    feed.retain(is_wanted);
    for candidate in candidates(&link.home).iter().filter(|candidate| is_wanted(&candidate.entity_id)) {
        feed.add_with_past(candidate, &link.home);
    }
    let rows = fetch(lab, link, &mut feed).await?;
    let recording = Recording::new(project.clone(), HassSource { address: address.to_string(), feed }, &link.home);
    lab.update(|state| {
        if state.workspace.project(&project).is_none() {
            state.workspace.create(project.clone(), new_document(&link.home, devices));
        }
        state.record_without(recording, &rows, dropped);
    });
    Route::default().to(Screen::Today).with(Key::Log, project).go();
    Ok(())
}

/// The rows that the log lacks.
async fn fetch(lab: &Lab, link: &mut Link, feed: &mut Feed) -> Result<Vec<u8>, Fault> {
    let (mut rows, clock) = (Vec::new(), link.home.clock.clone());
    let mut take = |entries: Vec<Entry>, share| {
        rows.extend(Entry::write_all(&entries, &clock));
        lab.update(|state| state.hass.phase = Phase::Importing(share));
    };
    take(Vec::new(), 0.0);
    feed.follow_renames(&link.home);
    catch_up(link, feed, feed.logged_until(), now_micros(), &mut take).await?;
    Ok(rows)
}

fn new_document(home: &Home, devices: &Snapshot) -> Document {
    let mut options = ReadOptions::default();
    options.time_zone = home.clock.zone_name().map(String::from);
    let plan = Some(Plan::from_home_file(home_file(home, devices)));
    Document { name: home.name.clone(), options, plan, ..Document::default() }
}

pub(super) fn draw_plan(lab: &Lab, home: &Home, devices: &Snapshot) {
    let project = lab.state().hass.recording.as_ref().map(|recording| recording.project.clone());
    if let Some(project) = project {
        lab.edit(&project, Edit::LoadPlan(Box::new(Plan::from_home_file(home_file(home, devices)))));
        Route::default().to(Screen::Plan).with(Key::Log, project).go();
    }
}

pub(super) fn take_live(lab: &Lab, home: &mut Home) {
    let Some(mut recording) = lab.state.borrow_mut().hass.recording.take() else { return home.forget_changes() };
    if lab.state().workspace.project(&recording.project).is_none() {
        // The log has been deleted, so the user is asked for the sensors again.
        return lab.redraw();
    }
    recording.unsaved.extend(recording.source.feed.take_live(home));
    lab.state.borrow_mut().lend_live_entries(lab, &recording.project, &recording.unsaved);
    let is_save_due = recording.unsaved.first().is_some_and(|oldest| now_micros() - oldest.micros > SAVE_MICROS);
    lab.state.borrow_mut().hass.recording = Some(recording);
    if is_save_due {
        lab.update(State::save_recording);
    }
}

impl Recording {
    fn new(project: Id, source: HassSource, home: &Home) -> Self {
        Self { project, source, unsaved: Vec::new(), clock: home.clock.clone() }
    }
}

impl State {
    pub(super) fn follow_renames(&mut self, home: &Home) {
        if let Some(recording) = &mut self.hass.recording {
            recording.source.feed.follow_renames(home);
        }
    }

    pub(super) fn save_recording(&mut self) {
        if let Some(mut recording) = self.hass.recording.take() {
            let rows = Entry::write_all(&std::mem::take(&mut recording.unsaved), &recording.clock);
            self.record(recording, &rows);
        }
    }

    fn record(&mut self, recording: Recording, rows: &[u8]) {
        self.record_without(recording, rows, Vec::new());
    }

    /// The rows and the feed's place after them are saved together, so that no event can be lost or come twice.
    fn record_without(&mut self, recording: Recording, rows: &[u8], dropped: Vec<String>) {
        let file = (!rows.is_empty()).then(|| {
            let blob = browser::blob_of(&[Entry::HEADER.as_bytes(), rows].concat());
            let path = format!("home-assistant-{}.csv", recording.clock.date(now_micros()));
            let file = FileEntry { id: browser::new_id(), path, bytes: blob.size() as u64, role: FileRole::Automatic };
            self.holdings.entry(recording.project.clone()).or_default().files.insert(file.id.clone(), blob);
            file
        });
        let edit = Edit::Record { file, source: Box::new(recording.source.clone()), dropped };
        // It is refused only if the log has been deleted.
        self.hass.recording = self.workspace.edit(&recording.project, edit).ok().map(|()| recording);
    }
}
