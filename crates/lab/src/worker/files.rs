//! Reads a project's files into one log.

use hearth_core::{agent::Model, formats::Input, home::Layout};
use hearth_project::Basis;
use hearth_study::analysis::{Dataset, options_for_model};
use web_sys::Blob;

use super::{
    blobs, demonstration,
    outcome::{Outbox, Outcome, failure},
};
use crate::messages::{FileRole, MODEL_EXTENSION, Reply};

const MODEL_ALONE: &str = "A model needs a log to work on: drop the two together.";
const PREDICTIONS_ALONE: &str = "Predictions need a log to be scored on: add its file too.";

pub struct Loaded {
    pub dataset: Dataset,
    /// The plan that the log alone gives.
    pub layout: Layout,
    /// A model file among the project's own.
    pub model: Option<Model>,
}

pub fn load(basis: &Basis, blobs: &[Blob], send: Outbox) -> Outcome<Loaded> {
    let mut loaded = if basis.files.is_empty() {
        let home = demonstration::home();
        Loaded { dataset: demonstration::log(&home).into(), layout: home.layout().clone(), model: None }
    } else {
        read_files(basis, blobs, send)?
    };
    let log = &mut loaded.dataset.log;
    log.relabel(&basis.labels);
    for sensor in &mut log.sensors {
        if let Some((_, room)) = basis.rooms.iter().find(|(name, _)| name.eq_ignore_ascii_case(&sensor.name)) {
            sensor.room = Some(room.clone());
        }
    }
    Ok(loaded)
}

fn read_files(basis: &Basis, blobs: &[Blob], send: Outbox) -> Outcome<Loaded> {
    send(Reply::Progress("Reading".into(), 0.05));
    let files = basis.files.iter().zip(blobs);
    if let Some((lost, _)) = files.clone().find(|(file, blob)| file.bytes != blob.size() as u64) {
        return Err(failure(format!("{}: the browser has lost its copy of this file; add it again", lost.path)));
    }
    let files = files.filter(|(file, _)| file.role != FileRole::Predictions);
    let (models, logs): (Vec<_>, Vec<_>) = files.partition(|(file, _)| file.path.ends_with(MODEL_EXTENSION));
    let model = match models.last() {
        Some((file, blob)) => Some(read_model(blob).map_err(|cause| failure(format!("{}: {cause}", file.path)))?),
        None => None,
    };
    if logs.is_empty() {
        return Err(failure(if model.is_some() { MODEL_ALONE } else { PREDICTIONS_ALONE }));
    }
    let is_alone = matches!(logs[..], [(file, _)] if !file.is_in_folder());
    let inputs = logs.into_iter().map(|(file, blob)| {
        let input = input(&file.path, blob.clone());
        // Among other files, one that is no log is left out with a warning.
        (if is_alone { input } else { input.in_folder() }, file.role)
    });
    let options = options_for_model(basis.options.clone(), model.as_ref());
    let dataset = Dataset::read(inputs.collect(), &options).map_err(|fault| Box::new(Reply::Unreadable(fault)))?;
    Ok(Loaded { layout: Layout::infer(&dataset.log), dataset, model })
}

pub fn input(path: &str, blob: Blob) -> Input {
    Input::new(path, move || Ok(Box::new(blobs::stream(&blob))))
}

pub fn read_model(blob: &Blob) -> Result<Model, Box<dyn std::error::Error>> {
    Ok(Model::from_bytes(&blobs::bytes_of(blob)?)?)
}
