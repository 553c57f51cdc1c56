//! SmartEnv feature vectors: a JSON array, JSON Lines, or the Python literals of `ep_N.csv`.

use std::{
    cell::Cell,
    fmt,
    io::{self, Read},
};

use serde::{Deserializer, de};
use serde_json::value::RawValue;

use super::{
    MAX_LINE_BYTES, ReadError,
    draft::{Draft, Fault},
    lines::Line,
};
use crate::{
    home::{Date, Event, SensorId, SensorKind},
    protocol::{Snapshots, Vector},
};

/// Vectors stay in file order and keep their own boundaries.
#[derive(Default)]
pub(super) struct Episodes {
    pub events: Vec<Event>,
    /// The label as written, for each event.
    pub labels: Vec<Option<u16>>,
    /// The first event of each episode.
    pub starts: Vec<usize>,
    /// The list that each sensor stood in.
    pub kinds: Vec<Option<SensorKind>>,
    snapshots: Snapshots,
    /// The day of the episode being read.
    date: Option<Date>,
    /// Otherwise a new calendar day starts a new episode.
    file_marks_episodes: bool,
}

impl Episodes {
    pub fn start_file(&mut self, is_one_episode: bool) {
        (self.date, self.file_marks_episodes) = (None, is_one_episode);
    }
}

pub(super) fn read_json_line(line: Line, draft: &mut Draft) -> Result<(), Fault> {
    read_vector(line.text.trim().trim_end_matches(','), draft)
}

pub(super) fn read_literal_line(line: Line, draft: &mut Draft) -> Result<(), Fault> {
    read_vector(&literal_to_json(line.text.trim().trim_matches('"')), draft)
}

/// Python's `repr` of plain data differs from JSON only in its quotes and three words.
fn literal_to_json(literal: &str) -> String {
    let mut json = String::with_capacity(literal.len());
    let mut rest = literal;
    while let Some(open) = rest.find(['\'', '"', 'N', 'T', 'F']) {
        json.push_str(&rest[..open]);
        rest = &rest[open..];
        let quote = char::from(rest.as_bytes()[0]);
        if quote.is_alphabetic() {
            let words = [("None", "null"), ("True", "true"), ("False", "false")];
            let (python, word) =
                words.into_iter().find(|(python, _)| rest.starts_with(python)).unwrap_or((&rest[..1], &rest[..1]));
            json.push_str(word);
            rest = &rest[python.len()..];
        } else {
            let (text, after) = rest[1..].split_once(quote).unwrap_or((&rest[1..], ""));
            json.push('"');
            json.extend(text.split('"').flat_map(|piece| ["\\\"", piece]).skip(1));
            json.push('"');
            rest = after;
        }
    }
    json + rest
}

fn read_vector(json: &str, draft: &mut Draft) -> Result<(), Fault> {
    let vector = Vector::from_json(json).map_err(|fault| Fault::Skip(fault.to_string()))?;
    let micros =
        vector.micros().ok_or_else(|| Fault::Skip(format!("the time_stamp {} is not a date", vector.time_stamp)))?;
    draft.check_size()?;
    if let Some(id) = &vector.testbed_id {
        draft.enter_testbed(id)?;
    }
    let label =
        vector.action.as_deref().filter(|label| !label.is_empty()).map(|label| draft.label_id(label)).transpose()?;
    let mut listed = Vec::new();
    for (name, kind, value) in vector.sensors() {
        let sensor = SensorId(draft.sensor_id(name)?);
        draft.episodes.kinds.resize(draft.sensors.list.len(), None);
        draft.episodes.kinds[sensor.index()] = Some(kind);
        listed.push((sensor, value));
    }
    let date = draft.zone.date(micros);
    let episodes = &mut draft.episodes;
    episodes.file_marks_episodes |= vector.hint.is_some();
    // Midnight in a continuous stream starts a day, but does not list the sensors afresh.
    let starts_episode = episodes.date.is_none() || vector.hint.is_some();
    if starts_episode || !episodes.file_marks_episodes && episodes.date != Some(date) {
        episodes.date = Some(date);
        episodes.starts.push(episodes.events.len());
    }
    episodes.snapshots.push_step(micros, &listed, starts_episode, &mut episodes.events);
    episodes.labels.resize(episodes.events.len(), label);
    Ok(())
}

/// Streams a JSON array, or values that each span several lines.
pub(super) fn read_json_stream(text: impl Read, is_array: bool, draft: &mut Draft) -> Result<(), ReadError> {
    let position = Position::default();
    let mut parser = serde_json::Deserializer::from_reader(Tracked { text, position: &position });
    let mut elements = Elements { draft, position: &position, refusal: None };
    let outcome = if is_array {
        parser.deserialize_seq(&mut elements).and_then(|()| parser.end())
    } else {
        parser.into_iter::<Box<RawValue>>().try_for_each(|element| elements.take(&element?))
    };
    let Elements { draft, refusal, .. } = elements;
    draft.place.line = position.line_breaks.get().saturating_add(1);
    match (refusal, outcome) {
        (Some(refusal), _) => return Err(refusal),
        (_, Err(fault)) if fault.is_eof() => draft.skip(draft.place, "the file is cut off here"),
        (_, Err(fault)) => return Err(draft.error_at(draft.place, format!("the JSON cannot be read: {fault}"))),
        (_, Ok(())) => {}
    }
    Ok(())
}

#[derive(Default)]
struct Position {
    line_breaks: Cell<u32>,
    element_bytes: Cell<usize>,
}

struct Tracked<'a, R> {
    text: R,
    position: &'a Position,
}

impl<R: Read> Read for Tracked<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        let Position { line_breaks, element_bytes } = self.position;
        line_breaks.update(|breaks| {
            breaks.saturating_add(buffer[..count].iter().filter(|byte| **byte == b'\n').count() as u32)
        });
        element_bytes.update(|bytes| bytes + count);
        match element_bytes.get() <= MAX_LINE_BYTES {
            true => Ok(count),
            false => Err(io::Error::other("one vector is longer than 1 MB, the limit")),
        }
    }
}

struct Elements<'a> {
    draft: &'a mut Draft,
    position: &'a Position,
    refusal: Option<ReadError>,
}

impl Elements<'_> {
    fn take<E: de::Error>(&mut self, element: &RawValue) -> Result<(), E> {
        self.position.element_bytes.set(0);
        let own_breaks = element.get().matches('\n').count() as u32;
        self.draft.place.line = self.position.line_breaks.get().saturating_sub(own_breaks).saturating_add(1);
        let outcome = read_vector(element.get(), self.draft);
        self.refusal = self.draft.settle(outcome).err();
        self.refusal.as_ref().map_or(Ok(()), |refusal| Err(E::custom(refusal)))
    }
}

impl<'de> de::Visitor<'de> for &mut Elements<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array of SmartEnv vectors")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut array: A) -> Result<(), A::Error> {
        while let Some(element) = array.next_element::<Box<RawValue>>()? {
            self.take(&element)?;
        }
        Ok(())
    }
}
