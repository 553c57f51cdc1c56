//! Prints skipped or repaired lines by reason, since thousands may share one.

use std::{collections::HashMap, io::Write};

use anyhow::Result;
use hearth_core::formats::LineNote;

/// How many lines are named for each reason.
const EXAMPLES: usize = 3;

pub fn write(heading: &str, notes: &[LineNote], out: &mut dyn Write) -> Result<()> {
    for group in by_reason(notes) {
        let first = group[0];
        if group.len() == 1 {
            writeln!(out, "{heading}: {}, line {}: {}", first.file, first.line, first.reason)?;
            continue;
        }
        let is_uniform = group.iter().all(|note| note.reason == first.reason);
        let reason = if is_uniform { first.reason.clone() } else { without_details(&first.reason) };
        writeln!(out, "{heading}: {} lines: {reason}", group.len())?;
        for note in group.iter().take(EXAMPLES) {
            let detail = if is_uniform { String::new() } else { format!(": {}", note.reason) };
            writeln!(out, "  {}, line {}{detail}", note.file, note.line)?;
        }
        if group.len() > EXAMPLES {
            writeln!(out, "  and {} more, which --json lists", group.len() - EXAMPLES)?;
        }
    }
    Ok(())
}

/// In the order of their first lines.
fn by_reason(notes: &[LineNote]) -> Vec<Vec<&LineNote>> {
    let mut groups = Vec::new();
    let mut places = HashMap::new();
    for note in notes {
        let place = *places.entry(without_details(&note.reason)).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Vec::new());
        }
        groups[place].push(note);
    }
    groups
}

/// A reason without what differs from line to line: the text that it quotes, and its numbers.
fn without_details(reason: &str) -> String {
    let unquoted = match reason.split_once('"').and_then(|(before, rest)| Some((before, rest.rsplit_once('"')?.1))) {
        Some((before, after)) => format!("{before}\"…\"{after}"),
        None => reason.into(),
    };
    let mut characters: Vec<_> = unquoted.chars().map(|c| if c.is_ascii_digit() { '…' } else { c }).collect();
    characters.dedup_by(|a, b| (*a, *b) == ('…', '…'));
    characters.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_and_numbers_are_details() {
        assert_eq!(without_details(r#"the time "a "b" 7" is unknown"#), r#"the time "…" is unknown"#);
        assert_eq!(without_details("it repeats line 120"), "it repeats line …");
    }
}
