//! From inputs to a log: each file is sniffed and handed to its reader, then the draft is finished.

use std::io::{BufRead, BufReader, Read};

use super::{
    DateOrder, Input, ReadError, ReadOptions, Remedy, Report,
    archive::{self, Member},
    casas::Casas,
    draft::{Draft, Fault, Place},
    finish::finish,
    home_assistant,
    intervals::IntervalFile,
    lines::{self, Line, Lines},
    sniff::{self, Format, Sniffed},
    table::Table,
    vectors,
};
use crate::home::{Clock, Log};

#[non_exhaustive]
pub struct Import {
    pub log: Log,
    pub report: Report,
}

/// Reads any mix of supported files as the log of one home.
///
/// ```
/// use hearth_core::formats::{Input, ReadOptions, read};
///
/// let text = "2011-06-15 01:03:39 M021 ON Sleep begin\n2011-06-15 01:03:41 M021 OFF Sleep end\n";
/// let import = read(&[Input::from_bytes("night.txt", text)], &ReadOptions::default())?;
/// assert_eq!(import.report.labels["sleep"], 2);
/// # Ok::<(), hearth_core::formats::ReadError>(())
/// ```
pub fn read(inputs: &[Input], options: &ReadOptions) -> Result<Import, ReadError> {
    let whole = match inputs {
        [only] => only.name.clone(),
        _ => format!("{} files", inputs.len()),
    };
    let zone = options.time_zone.as_deref().map(Clock::in_zone).transpose();
    let zone = zone.map_err(|cause| ReadError::new(&whole, None, cause))?.unwrap_or_default();
    let mut draft = Draft { options: options.clone(), zone, ..Draft::default() };
    let mut ordered: Vec<_> = inputs.iter().collect();
    ordered.sort_by_key(|input| archive::natural_order(&input.name));
    for input in ordered {
        archive::each_member(input, &mut |member| read_member(member, &mut draft))?;
    }
    // The first pass reads dates day-first, and the log is read again if they turn out to be otherwise.
    let ask = |(place, cause)| ReadError { remedy: Some(Remedy::ChooseDateOrder), ..draft.error_at(place, cause) };
    let settled = options.date_order.is_none().then(|| draft.date_clues.settle().map_err(ask)).transpose()?;
    if settled.is_some_and(|order| order != DateOrder::DayFirst) {
        drop(draft);
        return read(inputs, &ReadOptions { date_order: settled, ..options.clone() });
    }
    finish(draft, &whole)
}

fn read_member(Member { name, in_folder, bytes }: Member, draft: &mut Draft) -> Result<(), ReadError> {
    let mut text = lines::decode(bytes);
    let mut head = Vec::new();
    text.by_ref().take(sniff::HEAD_BYTES).read_to_end(&mut head).map_err(|cause| ReadError::new(name, None, cause))?;
    let Sniffed { format, header, title_lines } =
        match sniff::sniff(name, &String::from_utf8_lossy(&head), &draft.options) {
            Ok(sniffed) => sniffed,
            Err(refusal) if in_folder && refusal.remedy.is_none() => {
                draft.report.warnings.push(format!("{name} was left out: {}", refusal.cause));
                return Ok(());
            }
            Err(refusal) => {
                return Err(ReadError { remedy: refusal.remedy, ..ReadError::new(name, None, refusal.cause) });
            }
        };
    draft.place = Place { file: draft.files.len() as u32, line: 1 };
    draft.files.push(name.to_owned());
    if !draft.report.formats.iter().any(|known| known == format.name()) {
        draft.report.formats.push(format.name().into());
    }
    if title_lines > 0 {
        draft.report.notes.push(format!("{name}: the {title_lines} line(s) at the top were taken as a title"));
    }
    if let Some(testbed) = name.rsplit_once("smartenv-").and_then(|(_, rest)| rest.split_once("-data.csv")) {
        let outcome = draft.enter_testbed(testbed.0);
        draft.settle(outcome)?;
    }
    draft.episodes.start_file(format == Format::PythonLiterals);
    let text = BufReader::with_capacity(1 << 16, head.as_slice().chain(text));
    let first_row = draft.rows.len();
    match format {
        Format::Casas { separator } => {
            let mut casas = Casas::new(separator);
            each_line(text, header, draft, &mut |line, draft| casas.read(line, draft))
        }
        Format::Table { separator, columns } => {
            let is_home_assistant = columns.is_home_assistant;
            let mut table = Table::new(separator, columns);
            each_line(text, header, draft, &mut |line, draft| table.read(line, draft))?;
            if is_home_assistant {
                home_assistant::drop_restated(draft, first_row);
            }
            Ok(())
        }
        Format::Intervals { separator, content, columns } => {
            let mut file = IntervalFile::new(separator, content, columns);
            each_line(text, header, draft, &mut |line, draft| file.read(line, draft))?;
            draft.interval_files.push(file);
            Ok(())
        }
        Format::Side(table) => each_line(text, header, draft, &mut |line, draft| table.read(line, draft)),
        Format::JsonLines => each_line(text, header, draft, &mut vectors::read_json_line),
        Format::PythonLiterals => each_line(text, header, draft, &mut vectors::read_literal_line),
        Format::JsonStream { is_array } => vectors::read_json_stream(text, is_array, draft),
    }
}

fn each_line(
    text: impl BufRead,
    header: Option<(u32, String)>,
    draft: &mut Draft,
    read_line: &mut dyn FnMut(Line, &mut Draft) -> Result<(), Fault>,
) -> Result<(), ReadError> {
    let (header_line, header) = header.unwrap_or_default();
    let mut lines = Lines::new(text);
    loop {
        match lines.next() {
            Ok(None) => return Ok(()),
            // Files that were joined end to end repeat their header.
            Ok(Some(line)) if line.number <= header_line || line.text == header => {}
            Ok(Some(line)) => {
                draft.place.line = line.number;
                let outcome = read_line(line, draft).map_err(|fault| match fault {
                    Fault::Skip(reason) if line.unfinished && !reason.contains("cut off") => {
                        Fault::Skip(format!("{reason}; the file may be cut off here"))
                    }
                    fault => fault,
                });
                draft.settle(outcome)?;
            }
            Err(cause) => return Err(draft.error_at(Place { line: lines.number, ..draft.place }, cause)),
        }
    }
}
