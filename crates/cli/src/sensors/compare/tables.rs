//! A comparison as tables that people read, in Markdown and LaTeX.

use std::io;

use hearth_study::compare::{Segments, Standing};

use super::Comparison;
use crate::table::{self, ranged};

pub struct Table {
    pub title: &'static str,
    header: Vec<&'static str>,
    rows: Vec<Vec<String>>,
}

/// The columns that name a row. The rest hold numbers.
const NAME_COLUMNS: [&str; 2] = ["home", "method"];

pub fn all(comparison: &Comparison) -> [Table; 3] {
    let table = |title, columns: &[&'static str], cells: fn(&Standing) -> Vec<String>| {
        let mut rows = Vec::new();
        for home in &comparison.homes {
            for standing in &home.methods {
                rows.push([vec![home.home.clone(), standing.method.clone()], cells(standing)].concat());
            }
        }
        Table { title, header: [&NAME_COLUMNS[..], columns].concat(), rows }
    };
    [
        table(
            "By event",
            &["unanswered", "accuracy (95%)", "macro-F1 (95%)", "lead over hearth (paired 95%)"],
            by_event,
        ),
        table("By time", &["accuracy", "macro-F1"], by_time),
        table("By segment", &["segments", "missed", "fragmented", "merged", "late", "mean seconds late"], by_segment),
    ]
}

fn by_event(standing: &Standing) -> Vec<String> {
    let scores = &standing.by_event;
    vec![
        standing.unanswered.to_string(),
        ranged(scores.accuracy, scores.accuracy_interval),
        ranged(scores.macro_f1, scores.macro_f1_interval),
        standing.lead_over_hearth.as_ref().map_or(String::new(), |lead| ranged(lead.macro_f1, lead.interval)),
    ]
}

fn by_time(standing: &Standing) -> Vec<String> {
    [standing.by_time.accuracy, standing.by_time.macro_f1].map(|score| format!("{score:.3}")).into()
}

fn by_segment(standing: &Standing) -> Vec<String> {
    let Segments { total, missed, fragmented, merged, late, mean_seconds_late } = standing.segments;
    let wait = mean_seconds_late.map_or(String::new(), |seconds| format!("{seconds:.0}"));
    [total, missed, fragmented, merged, late].map(|count| count.to_string()).into_iter().chain([wait]).collect()
}

impl Table {
    pub fn markdown(&self) -> io::Result<String> {
        let mut text = Vec::new();
        let rows = self.rows.iter().map(|row| row.iter().map(|cell| markdown_text(cell)).collect());
        table::write(&mut text, &self.header, rows)?;
        Ok(String::from_utf8_lossy(&text).trim_end().to_owned() + "\n")
    }

    /// It needs no package.
    pub fn latex(&self) -> String {
        let alignment = "l".repeat(NAME_COLUMNS.len()) + &"r".repeat(self.header.len() - NAME_COLUMNS.len());
        let header = latex_row(&self.header);
        let rows: String = self.rows.iter().map(|row| latex_row(row)).collect();
        format!("\\begin{{tabular}}{{{alignment}}}\n\\hline\n{header}\\hline\n{rows}\\hline\n\\end{{tabular}}\n")
    }
}

fn latex_row(cells: &[impl AsRef<str>]) -> String {
    let cells: Vec<_> = cells.iter().map(|cell| latex_text(cell.as_ref())).collect();
    cells.join(" & ") + " \\\\\n"
}

/// An underscore inside a word is already plain text.
fn markdown_text(text: &str) -> String {
    let escaped = |c: char| if "\\|<>[]*`&".contains(c) { format!("\\{c}") } else { c.into() };
    text.chars().map(escaped).collect()
}

fn latex_text(text: &str) -> String {
    let escaped = |c: char| match c {
        '\\' => "\\textbackslash{}".into(),
        '~' | '^' => format!("\\{c}{{}}"),
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        // After a row's end, a bracket or a star would be read as its option.
        '[' | '*' => format!("{{{c}}}"),
        _ => String::from(c),
    };
    text.chars().map(escaped).collect()
}
