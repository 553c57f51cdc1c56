//! Gathers a report's skipped and repaired lines by their reasons, since thousands may share one.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use hearth_core::formats::{LineNote, Report};

use crate::messages::{LineFate, LineGroup};

/// The commonest reason comes first.
pub fn of_report(report: &Report) -> Vec<LineGroup> {
    let mut groups = grouped(LineFate::Skipped, &report.skipped);
    groups.extend(grouped(LineFate::Repaired, &report.repaired));
    groups.sort_by_key(|group| (Reverse(group.lines), group.first.line));
    groups
}

fn grouped(fate: LineFate, notes: &[LineNote]) -> Vec<LineGroup> {
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    for note in notes {
        by_reason.entry(without_particulars(&note.reason)).or_default().push(note);
    }
    let group = |notes: Vec<&LineNote>| {
        let files: BTreeSet<_> = notes.iter().map(|note| &note.file).collect();
        LineGroup { fate, first: notes[0].clone(), lines: notes.len(), files: files.len() }
    };
    by_reason.into_values().map(group).collect()
}

/// A reason without its numbers and what it quotes, which differ from line to line. A quotation may hold quotes.
fn without_particulars(reason: &str) -> String {
    let before = reason.split('"').next().unwrap_or_default();
    let after = reason.rsplit_once('"').map_or("", |(_, after)| after);
    before.chars().chain(after.chars()).filter(|letter| !letter.is_ascii_digit()).collect()
}

#[cfg(test)]
mod tests {
    use hearth_core::formats::{Input, ReadOptions, read};

    use super::*;

    #[test]
    fn lines_that_differ_only_in_what_they_quote_share_a_group() {
        let good = "time,sensor,value\n2024-07-13 08:00:00,M1,ON\n";
        let inputs = [
            Input::from_bytes("a.csv", format!("{good}2024-07-13 08:01:00,,ON\nsoon,M1,ON\nlater,M1,ON\n")),
            Input::from_bytes("b.csv", format!("{}\"a \"\"b\",M1,ON\n", good.replace("13", "14"))),
        ];
        let groups = of_report(&read(&inputs, &ReadOptions::default()).unwrap().report);
        let counts: Vec<_> = groups.iter().map(|group| (group.first.line, group.lines, group.files)).collect();
        assert_eq!(counts, [(4, 3, 2), (3, 1, 1)]);
    }
}
