//! Reads a project's files into one log, streaming each from the browser.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use hearth_core::{
    agent::Model,
    formats::Input,
    home::Layout,
    simulate::{Home, Simulator},
};
use hearth_study::analysis::{Dataset, options_for_model};
use js_sys::Uint8Array;
use web_sys::{File, FileReaderSync};

use super::outcome::{Outbox, Outcome, failure};
use crate::messages::{MODEL_EXTENSION, Project, Reply};

pub const DEMO_DAYS: usize = 12;

pub fn demo_home() -> Simulator {
    Simulator::new(Home::Flat, 1)
}

struct FileStream {
    file: File,
    position: u64,
}

impl Read for FileStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let slice =
            self.file.slice_with_f64_and_f64(self.position as f64, (self.position + buffer.len() as u64) as f64);
        let bytes = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
        let bytes = Uint8Array::new(
            &bytes
                .map_err(|_| io::Error::other("the browser cannot read this file; it may have moved or changed"))?
                .into(),
        );
        let count = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..count]);
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for FileStream {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => (self.file.size() as u64).checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// A file from a picked folder has its path beside its name, and one from a dropped folder has it as its name.
fn path(file: &File) -> String {
    let in_picked_folder =
        js_sys::Reflect::get(file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
    in_picked_folder.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name())
}

fn input(file: &File) -> Input {
    let (path, own) = (path(file), file.clone());
    let open =
        move || Ok(Box::new(BufReader::with_capacity(1 << 20, FileStream { file: own.clone(), position: 0 })) as _);
    if path.contains('/') { Input::new(path, open).in_folder() } else { Input::new(path, open) }
}

pub fn read_model(file: &File) -> Outcome<Model> {
    let named = |cause: &dyn ToString| failure(format!("{}: {}", file.name(), cause.to_string()));
    let bytes = FileReaderSync::new()
        .and_then(|reader| reader.read_as_array_buffer(file))
        .map_err(|_| named(&"the browser cannot read this file"))?;
    Model::from_bytes(&Uint8Array::new(&bytes).to_vec()).map_err(|cause| named(&cause))
}

pub struct Loaded {
    pub dataset: Dataset,
    pub layout: Layout,
    /// A model file among the project's own.
    pub model: Option<Model>,
}

pub fn load(project: &Project, files: &[File], send: Outbox) -> Outcome<Loaded> {
    let mut loaded = if project.is_simulated() {
        let home = demo_home();
        Loaded { dataset: home.log(DEMO_DAYS).into(), layout: home.layout().clone(), model: None }
    } else {
        read_files(project, files, send)?
    };
    loaded.dataset.log.relabel(&project.labels);
    if let Some(layout) = &project.layout {
        loaded.dataset.log.take_rooms(layout);
        loaded.layout = layout.clone();
    }
    Ok(loaded)
}

fn read_files(project: &Project, files: &[File], send: Outbox) -> Outcome<Loaded> {
    send(Reply::Progress("Reading".into(), 0.05));
    let (models, logs): (Vec<_>, Vec<_>) =
        files.iter().zip(&project.roles).partition(|(file, _)| file.name().ends_with(MODEL_EXTENSION));
    let model = models.last().map(|(file, _)| read_model(file)).transpose()?;
    if logs.is_empty() {
        return Err(failure("A model needs a log to work on: drop the two together."));
    }
    let inputs = logs.into_iter().map(|(file, role)| (input(file), *role)).collect();
    let options = options_for_model(project.options.clone(), model.as_ref());
    let dataset = Dataset::read(inputs, &options).map_err(|fault| Box::new(Reply::Unreadable(fault)))?;
    Ok(Loaded { layout: Layout::infer(&dataset.log), dataset, model })
}
