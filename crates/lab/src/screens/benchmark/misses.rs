//! A command that was answered wrongly, field by field.

use hearth_core::command::FIELD_NAMES;
use hearth_study::domux::{ScoredRow, paired_lines};
use yew::prelude::*;

use crate::parts::controls::{row_of, table};

pub fn miss(ours: &ScoredRow, theirs: Option<&ScoredRow>) -> Html {
    let label = format!("Line {}: given fields are struck out, expected ones underlined", ours.idx);
    let answers = [("Hearth", Some(ours)), ("Theirs", theirs)];
    let rows = answers.into_iter().filter_map(|(who, row)| Some(answer_rows(who, row?))).flatten();
    html! {
        <section class="card miss prose">
            <p><span class="badge">{format!("line {}", ours.idx)}</span>{" "}{&ours.query}</p>
            {table(&label, ["by"].into_iter().chain(FIELD_NAMES), rows)}
        </section>
    }
}

/// Only what a model gave stands under its name. An expected line that it has nothing for gets a row of its own.
fn answer_rows(who: &'static str, row: &ScoredRow) -> Vec<Html> {
    let line = |[given, wanted]: [Option<[&str; 7]>; 2]| {
        let cell = |at: usize| compared_field(given.map(|line| line[at]), wanted.map(|line| line[at]));
        row_of(if given.is_some() { who } else { "Expected" }, (0..FIELD_NAMES.len()).map(cell))
    };
    let remark = remark(row).map(|remark| {
        row_of(who, [html! { <td class="remark" colspan={FIELD_NAMES.len().to_string()}><div>{remark}</div></td> }])
    });
    remark.into_iter().chain(paired_lines(&row.model_output, &row.gold).into_iter().map(line)).collect()
}

/// What came in place of well-formed lines.
fn remark(row: &ScoredRow) -> Option<Html> {
    match &row.error {
        Some(error) => Some(html! { <>{"Failed: "}<samp>{error}</samp></> }),
        None if row.is_declined() => Some("Declined, with no output".into()),
        None if !row.format_valid => Some(html! { <>{"Not in the format: "}<samp>{&row.model_output}</samp></> }),
        None => None,
    }
}

fn compared_field(given: Option<&str>, wanted: Option<&str>) -> Html {
    if given == wanted {
        return html! { <td>{given}</td> };
    }
    html! {
        <td>
            if let Some(given) = given { <del>{given}</del> }
            {" "}
            if let Some(wanted) = wanted { <ins>{wanted}</ins> }
        </td>
    }
}
