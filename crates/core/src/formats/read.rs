//! From inputs to a log: each file is sniffed and handed to its reader, then the draft is finished.

use std::io::{BufReader, Read};

use super::{
    draft::Draft,
    finish::finish,
    input::{self, BUFFER_BYTES, Input, Member},
    options::{DateOrder, ReadOptions},
    readers,
    report::{Import, ReadError, Remedy},
    sniff::{self, Format, Sniffed},
};
use crate::home::Clock;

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
    let log_name = match inputs {
        [only] => only.name().to_owned(),
        _ => format!("{} files", inputs.len()),
    };
    let mut draft = collect(inputs, options, &log_name)?;
    // Unless the user chose an order, dates were read day-first. If they turn out otherwise, the log is read again.
    if options.date_order.is_none() {
        let order = settle_date_order(&draft)?;
        if order != DateOrder::DayFirst {
            drop(draft);
            draft = collect(inputs, &ReadOptions { date_order: Some(order), ..options.clone() }, &log_name)?;
        }
        if let Some((order, date)) = draft.times.date_clues.assumed() {
            let order = if order == DateOrder::DayFirst { "day-first" } else { "month-first" };
            draft.report.notes.push(format!("Dates such as {date} were read {order}, as is usual in this layout"));
        }
    }
    finish(draft, &log_name)
}

/// Reads every file into one draft, in the order of their names.
fn collect(inputs: &[Input], options: &ReadOptions, log_name: &str) -> Result<Draft, ReadError> {
    let zone = match &options.time_zone {
        Some(name) => Clock::in_zone(name).map_err(|cause| ReadError::new(log_name, None, cause))?,
        None => Clock::default(),
    };
    let mut draft = Draft::new(options.clone(), zone);
    let mut ordered: Vec<_> = inputs.iter().collect();
    ordered.sort_by_cached_key(|input| input::reading_order(input.name()));
    for input in ordered {
        input::each_member(input, &mut |member| read_member(member, &mut draft))?;
    }
    Ok(draft)
}

fn settle_date_order(draft: &Draft) -> Result<DateOrder, ReadError> {
    draft.times.date_clues.settle().map_err(|doubt| ReadError {
        remedy: Some(Remedy::ChooseDateOrder),
        ..draft.error_at(doubt.place, doubt.cause)
    })
}

fn read_member(Member { name, in_folder, bytes }: Member, draft: &mut Draft) -> Result<(), ReadError> {
    let mut text = input::decode(bytes);
    let mut head = Vec::new();
    text.by_ref().take(sniff::HEAD_BYTES).read_to_end(&mut head).map_err(|cause| ReadError::new(name, None, cause))?;
    let sniffed = match sniff::sniff(name, &String::from_utf8_lossy(&head), &draft.options) {
        Ok(sniffed) => sniffed,
        Err(refusal) if in_folder && (refusal.remedy.is_none() || input::is_readme(name)) => {
            draft.report.warnings.push(format!("{name} was left out: {}", refusal.cause));
            return Ok(());
        }
        Err(refusal) => return Err(ReadError { remedy: refusal.remedy, ..ReadError::new(name, None, refusal.cause) }),
    };
    if let Format::Unneeded(what) = sniffed.format
        && in_folder
    {
        draft.report.notes.push(format!("{name} was not needed: it is {what}"));
        return Ok(());
    }
    start_file(name, &sniffed, draft)?;
    let whole_text = BufReader::with_capacity(BUFFER_BYTES, head.as_slice().chain(text));
    readers::read_file(whole_text, sniffed, draft)
}

/// Records what a file's name and format say, before its rows are read.
fn start_file(name: &str, sniffed: &Sniffed, draft: &mut Draft) -> Result<(), ReadError> {
    draft.start_file(name, sniffed.format.name());
    let title_lines = sniffed.title_lines;
    if title_lines > 0 {
        draft.report.notes.push(format!("{name}: the {title_lines} line(s) at the top were taken as a title"));
    }
    if let Some(testbed) = testbed_in_file_name(name) {
        let outcome = draft.enter_testbed(testbed);
        draft.handle(outcome)?;
    }
    Ok(())
}

/// WSU calls each of its homes a testbed, and names its training file `smartenv-<testbed>-data.csv`.
fn testbed_in_file_name(name: &str) -> Option<&str> {
    let (_, rest) = name.rsplit_once("smartenv-")?;
    let (testbed, _) = rest.split_once("-data.csv")?;
    Some(testbed)
}
