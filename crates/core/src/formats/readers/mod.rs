//! A reader for each format. Each puts what its file says into the draft, and leaves order and labelling for later.
//!
//! [`read_file`] picks the reader and hands it a line at a time; only `json_stream` reads across lines. `label` serves
//! `casas` and `table`, and `home_assistant` adds to `table`.

mod casas;
mod home_assistant;
mod intervals;
mod json_stream;
mod label;
mod side_tables;
mod table;
mod vectors;

use std::io::BufRead;

use self::{casas::CasasReader, intervals::IntervalReader, table::TableReader};
use super::{
    draft::{Draft, EpisodeEnd, Fault, Place},
    input::{Line, Lines},
    report::ReadError,
    sniff::{Format, HeadLine, Sniffed},
};

/// Reads one file into the draft. `text` is all of it, from its first line.
pub(super) fn read_file(text: impl BufRead, sniffed: Sniffed, draft: &mut Draft) -> Result<(), ReadError> {
    let Sniffed { format, header, .. } = sniffed;
    draft.episodes.start_file(if format == Format::PythonLiterals { EpisodeEnd::Marked } else { EpisodeEnd::Midnight });
    match format {
        Format::Casas { separator } => {
            let mut reader = CasasReader::new(separator);
            each_row(text, header, draft, &mut |line, draft| reader.read(line, draft))
        }
        Format::Table { separator, columns } => {
            let mut reader = TableReader::new(separator, columns, draft);
            each_row(text, header, draft, &mut |line, draft| reader.read(line, draft))?;
            reader.end_file(draft);
            Ok(())
        }
        Format::Intervals { separator, content, columns } => {
            let mut reader = IntervalReader::new(separator, content, columns);
            each_row(text, header, draft, &mut |line, draft| reader.read(line, draft))?;
            reader.end_file(draft);
            Ok(())
        }
        Format::Side(table) => each_row(text, header, draft, &mut |line, draft| side_tables::read(table, line, draft)),
        Format::JsonLines => each_row(text, header, draft, &mut vectors::read_json_line),
        Format::PythonLiterals => each_row(text, header, draft, &mut vectors::read_literal_line),
        Format::JsonArray => json_stream::read(text, json_stream::Shape::Array, draft),
        Format::JsonValues => json_stream::read(text, json_stream::Shape::Values, draft),
    }
}

/// Hands each line below the header to `read_row`, and reports those that it cannot use.
fn each_row(
    text: impl BufRead,
    header: Option<HeadLine>,
    draft: &mut Draft,
    read_row: &mut dyn FnMut(Line, &mut Draft) -> Result<(), Fault>,
) -> Result<(), ReadError> {
    let mut lines = Lines::new(text);
    loop {
        let line = match lines.next() {
            Ok(Some(line)) => line,
            Ok(None) => return Ok(()),
            Err(cause) => return Err(draft.error_at(Place { line: lines.number, ..draft.place }, cause)),
        };
        // Files that were joined end to end repeat their header.
        if header.as_ref().is_some_and(|header| line.number <= header.number || line.text == header.text) {
            continue;
        }
        draft.place.line = line.number;
        let outcome = match read_row(line, draft) {
            Err(Fault::Skip(reason)) if line.unfinished => {
                Err(Fault::Skip(format!("{reason}; the file may be cut off here")))
            }
            outcome => outcome,
        };
        draft.handle(outcome)?;
    }
}
