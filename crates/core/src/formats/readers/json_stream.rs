//! JSON that does not keep to one item a line. It is streamed, so the file may be of any size.

use std::{
    cell::Cell,
    fmt,
    io::{self, Read},
};

use serde::{Deserializer, de};
use serde_json::value::RawValue;

use crate::formats::{
    draft::{Draft, Fault},
    limits::MAX_LINE_BYTES,
    report::{ReadError, shortened},
};

pub(super) trait ItemReader {
    /// Called before the items of each inner array.
    fn start_list(&mut self) {}

    fn read_item(&mut self, json: &str, draft: &mut Draft) -> Result<(), Fault>;
}

pub(super) enum Shape {
    /// `[{...}, {...}]`
    Array,
    /// `[[{...}, {...}], [{...}]]`
    ArrayOfArrays,
    /// `{...} {...}`
    Values,
}

pub(super) fn read(
    text: impl Read,
    shape: Shape,
    draft: &mut Draft,
    reader: &mut dyn ItemReader,
) -> Result<(), ReadError> {
    let position = Position::default();
    let mut parser = serde_json::Deserializer::from_reader(CountingReader { text, position: &position });
    let mut visitor = ItemVisitor { draft, reader, position: &position, refusal: None };
    let outcome = match shape {
        Shape::Array => parser.deserialize_seq(&mut visitor).and_then(|()| parser.end()),
        Shape::ArrayOfArrays => parser.deserialize_seq(ListVisitor(&mut visitor)).and_then(|()| parser.end()),
        Shape::Values => parser.into_iter::<Box<RawValue>>().try_for_each(|item| visitor.take(&item?)),
    };
    if let Some(refusal) = visitor.refusal {
        return Err(refusal);
    }
    draft.place.line = position.line_breaks.get().saturating_add(1);
    match outcome {
        Ok(()) => {}
        Err(fault) if fault.is_eof() => draft.note_skipped(draft.place, "the file is cut off here"),
        Err(fault) => {
            return Err(
                draft.error_at(draft.place, format!("the JSON cannot be read: {}", shortened(&fault.to_string())))
            );
        }
    }
    Ok(())
}

/// How far the parser has read. It is shared, since the parser owns its reader and does not tell.
#[derive(Default)]
struct Position {
    line_breaks: Cell<u32>,
    /// Since the end of the last item.
    item_bytes: Cell<usize>,
}

/// Keeps the position up to date, and refuses an item beyond the limit.
struct CountingReader<'a, R> {
    text: R,
    position: &'a Position,
}

impl<R: Read> Read for CountingReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        let Position { line_breaks, item_bytes } = self.position;
        let new_breaks = buffer[..count].iter().filter(|byte| **byte == b'\n').count() as u32;
        line_breaks.update(|breaks| breaks.saturating_add(new_breaks));
        item_bytes.update(|bytes| bytes + count);
        if item_bytes.get() > MAX_LINE_BYTES {
            return Err(io::Error::other("one item is longer than 1 MB, the limit"));
        }
        Ok(count)
    }
}

/// Puts each item into the draft as soon as the parser has found its end.
struct ItemVisitor<'a> {
    draft: &'a mut Draft,
    reader: &'a mut dyn ItemReader,
    position: &'a Position,
    /// Kept here because the parser's own error can carry only text.
    refusal: Option<ReadError>,
}

impl ItemVisitor<'_> {
    fn take<E: de::Error>(&mut self, item: &RawValue) -> Result<(), E> {
        self.position.item_bytes.set(0);
        // A note names the line on which the item starts.
        let own_breaks = item.get().matches('\n').count() as u32;
        self.draft.place.line = self.position.line_breaks.get().saturating_sub(own_breaks).saturating_add(1);
        let outcome = self.reader.read_item(item.get(), self.draft);
        if let Err(refusal) = self.draft.handle(outcome) {
            let stop = E::custom(&refusal);
            self.refusal = Some(refusal);
            return Err(stop);
        }
        Ok(())
    }
}

impl<'de> de::Visitor<'de> for &mut ItemVisitor<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array of objects")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut array: A) -> Result<(), A::Error> {
        self.reader.start_list();
        while let Some(item) = array.next_element::<Box<RawValue>>()? {
            self.take(&item)?;
        }
        Ok(())
    }
}

impl<'de> de::DeserializeSeed<'de> for &mut ItemVisitor<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, inner_array: D) -> Result<(), D::Error> {
        inner_array.deserialize_seq(self)
    }
}

/// Hands each inner array to the visitor of items.
struct ListVisitor<'a, 'b>(&'a mut ItemVisitor<'b>);

impl<'de> de::Visitor<'de> for ListVisitor<'_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array of arrays")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut array: A) -> Result<(), A::Error> {
        while array.next_element_seed(&mut *self.0)?.is_some() {}
        Ok(())
    }
}
