//! The user's own files of predictions: tells them from logs, and scores them beside Hearth.

use std::collections::HashMap;

use hearth_core::{activity::Interval, formats::ReadOptions, home::Log};
use hearth_project::{Basis, FileEntry};
use hearth_study::{
    analysis::{Predictions, score_warning},
    compare::{AnswerColumn, PredictionsFile, Sheet, Standing, unused_name},
};
use web_sys::Blob;

use super::{blobs, files, views};
use crate::messages::{DayView, FileRole, Gaps, OTHER, ScoredEntry};

const MISFITS_SHOWN: usize = 5;

/// The places of those files, after the first `known`, that answer the log which the others make.
pub fn find(files: &[FileEntry], known: usize, options: ReadOptions, blobs: &[Blob]) -> Vec<usize> {
    let sample = |place: usize| Some((place, PredictionsFile::sample(blobs::stream(&blobs[place]))?));
    let loose = (known..files.len()).filter(|place| !files[*place].is_in_folder());
    let mut candidates: Vec<_> = loose.filter_map(sample).collect();
    if candidates.len() == files.len() {
        // One of them must be the log, and the likeliest goes last.
        candidates.sort_by_key(|(place, file)| {
            let has_plain_labels = file.answer_column == AnswerColumn::Labels;
            (has_plain_labels, file.has_label_column, file.has_empty_answers(), files[*place].bytes)
        });
        candidates.pop();
    }
    if candidates.is_empty() {
        return Vec::new();
    }
    let others = (0..files.len()).filter(|place| candidates.iter().all(|(candidate, _)| candidate != place));
    let (files, blobs): (_, Vec<_>) = others.map(|place| (files[place].clone(), blobs[place].clone())).unzip();
    let Ok(loaded) = files::load(&Basis { files, options, ..Basis::default() }, &blobs, &|_| {}) else {
        return Vec::new();
    };
    let answering = candidates.into_iter().filter(|(_, entry)| entry.seems_to_answer(&loaded.dataset.log));
    answering.map(|(place, _)| place).collect()
}

#[derive(Default)]
pub struct Entries {
    pub scored: Vec<ScoredEntry>,
    pub own_standing: Option<Standing>,
    /// What the lanes' answers are places in.
    activities: Vec<String>,
    lanes: Vec<Lane>,
}

struct Lane {
    method: String,
    by_step: HashMap<usize, Option<usize>>,
}

impl Entries {
    pub fn score(basis: &Basis, blobs: &[Blob], log: &Log, predictions: &Predictions) -> Self {
        let files: Vec<_> =
            basis.files.iter().zip(blobs).filter(|(file, _)| file.role == FileRole::Predictions).collect();
        if files.is_empty() {
            return Self::default();
        }
        let sheet = Sheet::of_run(log, predictions.set_aside.as_ref().or(predictions.shown.as_ref()));
        let why_no_scores = match &predictions.evaluation {
            Some(evaluation) => score_warning(evaluation),
            None => Some("the log has no labelled test days to score it on".into()),
        };
        let mut entries = Self { activities: sheet.activities.clone(), ..Self::default() };
        for (file, blob) in files {
            let scored = entries.enter(file, blob, log, &sheet, why_no_scores.clone());
            entries.scored.push(scored);
        }
        entries.own_standing = entries.scored.iter().any(|entry| entry.standing.is_ok()).then(|| Standing::own(&sheet));
        entries
    }

    fn enter(
        &mut self,
        file: &FileEntry,
        blob: &Blob,
        log: &Log,
        sheet: &Sheet,
        why_no_scores: Option<String>,
    ) -> ScoredEntry {
        let method = unused_name(file.path.as_ref(), |name| self.scored.iter().any(|other| other.method == name));
        let path = file.path.clone();
        let lined_up = match PredictionsFile::read(blobs::stream(blob)) {
            Ok(entry) => entry.line_up(&method, log, sheet),
            Err(fault) => return ScoredEntry { path, method, standing: Err(fault.to_string()), gaps: Gaps::default() },
        };
        let standing = match why_no_scores.or_else(|| lined_up.why_useless(log, sheet)) {
            Some(why) => Err(why),
            None => Ok(Standing::of(&lined_up.method, sheet)),
        };
        let caution = lined_up.caution(sheet).map(String::from);
        self.lanes.push(Lane { method: method.clone(), by_step: lined_up.by_step });
        let gaps = Gaps {
            caution,
            events_with_no_row: lined_up.unanswered.len(),
            unused_rows: lined_up.misfits.len(),
            first_unused_rows: lined_up.misfits.into_iter().take(MISFITS_SHOWN).collect(),
        };
        ScoredEntry { path, method, standing, gaps }
    }

    /// Each method's bands on a day.
    pub fn lanes_on(&self, day: &DayView, log: &Log) -> Vec<(String, Vec<Interval<u8>>)> {
        let label = |answer: Option<usize>| {
            let place =
                answer.and_then(|answer| day.activities.iter().position(|name| *name == self.activities[answer]));
            place.map_or(OTHER, |place| place as u8)
        };
        let bands = |lane: &Lane| {
            let steps = day.steps.iter().zip(log.steps(0..day.index).count()..);
            views::bands_of(steps.filter_map(|(step, place)| Some((step.time, label(*lane.by_step.get(&place)?)))))
        };
        self.lanes.iter().map(|lane| (lane.method.clone(), bands(lane))).collect()
    }
}
