//! A reader for each shape of file. Each puts what its file says into the draft, and leaves order and labelling for
//! later.
//!
//! | Shape | Readers |
//! |---|---|
//! | A row for each reading | `table`, `casas`, `history_json` |
//! | A column for each sensor | `wide`, `aras` |
//! | Intervals | `intervals`, `place_lab` |
//! | A system's own log | `messages` |
//! | SmartEnv's vectors | `vectors` |
//! | Names and rooms | `side_tables` |
//!
//! [`read_file`] picks the reader, and `rows` hands it a row at a time, or `json_stream` an item at a time. `label`
//! reads the label on a row.

mod aras;
mod casas;
mod history_json;
mod intervals;
mod json_stream;
mod label;
mod messages;
mod place_lab;
mod rows;
mod side_tables;
mod table;
mod vectors;
mod wide;

use std::io::BufRead;

use self::{
    aras::ArasReader,
    casas::CasasReader,
    history_json::HistoryReader,
    intervals::{IntervalReader, LabelChangeReader},
    json_stream::Shape,
    messages::MessageReader,
    place_lab::PlaceLabReader,
    rows::RowReader,
    side_tables::SideTableReader,
    table::TableReader,
    vectors::VectorReader,
    wide::WideReader,
};
use super::{
    draft::{Draft, EpisodeEnd},
    report::ReadError,
    sniff::{Format, Sniffed},
};

/// Reads one file into the draft. `text` is all of it, from its first line.
pub(super) fn read_file(text: impl BufRead, sniffed: Sniffed, draft: &mut Draft) -> Result<(), ReadError> {
    let Sniffed { format, header, .. } = sniffed;
    let is_episode = matches!(format, Format::PythonLiterals);
    draft.episodes.start_file(if is_episode { EpisodeEnd::Marked } else { EpisodeEnd::Midnight });
    let separator = format.separator();
    let reader: &mut dyn RowReader = match format {
        Format::Casas { separator } => &mut CasasReader::new(separator),
        Format::Table { separator, columns } => &mut TableReader::new(separator, columns, header.as_ref(), draft),
        Format::Wide { separator, columns } => &mut WideReader::new(separator, columns),
        Format::Aras { day } => &mut ArasReader::new(day, draft)?,
        Format::Intervals(layout) => &mut IntervalReader::new(layout),
        Format::PlaceLab { separator } => &mut PlaceLabReader::new(separator, draft),
        Format::LabelChanges { separator, time, activity, diary } => {
            &mut LabelChangeReader::new(separator, time, activity, diary)
        }
        Format::Messages(system) => &mut MessageReader(system),
        Format::Side(table) => &mut SideTableReader::new(table),
        Format::JsonLines => &mut VectorReader::Json,
        Format::PythonLiterals => &mut VectorReader::Python,
        Format::JsonArray => return json_stream::read(text, Shape::Array, draft, &mut VectorReader::Json),
        Format::JsonValues => return json_stream::read(text, Shape::Values, draft, &mut VectorReader::Json),
        Format::HistoryJson => {
            let mut reader = HistoryReader::new(draft);
            return json_stream::read(text, Shape::ArrayOfArrays, draft, &mut reader);
        }
        Format::Unneeded(what) => {
            draft.report.warnings.push(format!("{} was left out: it is {what}", draft.file_name(draft.place)));
            return Ok(());
        }
    };
    rows::read(text, separator, header.as_ref(), draft, reader)
}
