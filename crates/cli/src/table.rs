//! Tables for the terminal, in Markdown, so that they can also be pasted into a report.

use std::io::{self, Write};

/// Writes a table and a blank line. Cells may come from a file, so their control characters become spaces.
pub fn write(out: &mut dyn Write, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
    let printable = |cell: String| cell.replace(char::is_control, " ");
    let mut table = comfy_table::Table::new();
    table.load_preset(comfy_table::presets::ASCII_MARKDOWN).set_header(header);
    table.add_rows(rows.into_iter().map(|row| row.into_iter().map(printable)));
    writeln!(out, "{table}\n")
}

/// A score with its interval.
pub fn ranged(value: f64, [low, high]: [f64; 2]) -> String {
    format!("{value:.3} ({low:.3} to {high:.3})")
}

pub fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}
