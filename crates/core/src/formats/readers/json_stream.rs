//! SmartEnv vectors in JSON that does not keep to one a line. They are streamed, so the file may be of any size.

use std::{
    cell::Cell,
    fmt,
    io::{self, Read},
};

use serde::{Deserializer, de};
use serde_json::value::RawValue;

use super::vectors::read_vector;
use crate::formats::{draft::Draft, limits::MAX_LINE_BYTES, report::ReadError};

pub(super) enum Shape {
    /// `[{...}, {...}]`
    Array,
    /// `{...} {...}`
    Values,
}

pub(super) fn read(text: impl Read, shape: Shape, draft: &mut Draft) -> Result<(), ReadError> {
    let position = Position::default();
    let mut parser = serde_json::Deserializer::from_reader(CountingReader { text, position: &position });
    let mut visitor = VectorVisitor { draft, position: &position, refusal: None };
    let outcome = match shape {
        Shape::Array => parser.deserialize_seq(&mut visitor).and_then(|()| parser.end()),
        Shape::Values => parser.into_iter::<Box<RawValue>>().try_for_each(|vector| visitor.take(&vector?)),
    };
    if let Some(refusal) = visitor.refusal {
        return Err(refusal);
    }
    draft.place.line = position.line_breaks.get().saturating_add(1);
    match outcome {
        Ok(()) => {}
        Err(fault) if fault.is_eof() => draft.note_skipped(draft.place, "the file is cut off here"),
        Err(fault) => return Err(draft.error_at(draft.place, format!("the JSON cannot be read: {fault}"))),
    }
    Ok(())
}

/// How far the parser has read. It is shared, since the parser owns its reader and does not tell.
#[derive(Default)]
struct Position {
    line_breaks: Cell<u32>,
    /// Since the end of the last vector.
    vector_bytes: Cell<usize>,
}

/// Keeps the position up to date, and refuses a vector beyond the limit.
struct CountingReader<'a, R> {
    text: R,
    position: &'a Position,
}

impl<R: Read> Read for CountingReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        let Position { line_breaks, vector_bytes } = self.position;
        let new_breaks = buffer[..count].iter().filter(|byte| **byte == b'\n').count() as u32;
        line_breaks.update(|breaks| breaks.saturating_add(new_breaks));
        vector_bytes.update(|bytes| bytes + count);
        if vector_bytes.get() > MAX_LINE_BYTES {
            return Err(io::Error::other("one vector is longer than 1 MB, the limit"));
        }
        Ok(count)
    }
}

/// Puts each vector into the draft as soon as the parser has found its end.
struct VectorVisitor<'a> {
    draft: &'a mut Draft,
    position: &'a Position,
    /// Kept here because the parser's own error can carry only text.
    refusal: Option<ReadError>,
}

impl VectorVisitor<'_> {
    fn take<E: de::Error>(&mut self, vector: &RawValue) -> Result<(), E> {
        self.position.vector_bytes.set(0);
        // A note names the line on which the vector starts.
        let own_breaks = vector.get().matches('\n').count() as u32;
        self.draft.place.line = self.position.line_breaks.get().saturating_sub(own_breaks).saturating_add(1);
        let outcome = read_vector(vector.get(), self.draft);
        if let Err(refusal) = self.draft.handle(outcome) {
            let stop = E::custom(&refusal);
            self.refusal = Some(refusal);
            return Err(stop);
        }
        Ok(())
    }
}

impl<'de> de::Visitor<'de> for &mut VectorVisitor<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array of SmartEnv vectors")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut array: A) -> Result<(), A::Error> {
        while let Some(vector) = array.next_element::<Box<RawValue>>()? {
            self.take(&vector)?;
        }
        Ok(())
    }
}
