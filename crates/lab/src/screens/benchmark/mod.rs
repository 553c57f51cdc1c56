//! Scores the parser on a Domux-format file, alone or beside someone else's results.

use gloo::timers::future::TimeoutFuture;
use hearth_core::command::{self, FIELD_NAMES};
use hearth_study::domux::{
    Case, PUBLISHED_CAVEAT, ScoredRow, Summary, Totals, paired_lines, published_accuracy, read_cases, read_results,
};
use web_sys::File;
use yew::prelude::*;

use crate::{
    page::{
        browser::{self, download, now_seconds},
        lab::{Lab, use_lab},
    },
    parts::controls::{Picks, file_button, row, row_of, table},
};

/// Rows scored between two chances for the page to draw.
const ROWS_AT_A_TIME: usize = 400;
const MISSES_AT_A_TIME: usize = 50;
const INVITATION: &str = "Drop a Domux-format file, with a category, query and output on each line, \
    to score the parser. Or drop another model's eval_results.jsonl to see the two side by side.";
const SAMPLE_LINE: &str = r#"{"category": "mine", "query": "lamp on", "output": "turnOn|Lamp|*|*|*|*|*"}"#;

struct Scored {
    file: String,
    ours: Vec<ScoredRow>,
    theirs: Option<Vec<ScoredRow>>,
}

async fn score(file: File) -> Result<Scored, String> {
    let text = browser::text_of(&file).await?;
    let named = |fault| format!("{}, {fault}", file.name());
    let has_results = text.contains("\"model_output\"");
    let theirs = if has_results { Some(read_results(&text).map_err(named)?) } else { None };
    let cases = match &theirs {
        Some(rows) => rows
            .iter()
            .map(|row| {
                (row.idx, Case { category: row.category.clone(), query: row.query.clone(), output: row.gold.clone() })
            })
            .collect(),
        None => read_cases(&text).map_err(named)?,
    };
    let mut ours = Vec::new();
    for batch in cases.chunks(ROWS_AT_A_TIME) {
        // The browser's clock is too coarse to time one command.
        let started = now_seconds();
        let outputs: Vec<_> = batch.iter().map(|(_, case)| command::parse(&case.query).output).collect();
        let latency = (now_seconds() - started) / batch.len() as f64;
        for ((line, case), output) in batch.iter().zip(outputs) {
            ours.push(ScoredRow::new(*line, case.clone(), Ok(output), latency));
        }
        TimeoutFuture::new(0).await;
    }
    Ok(Scored { file: file.name(), ours, theirs })
}

/// Scores the last of the files, and keeps the result while other screens are shown.
pub fn take_files(lab: &Lab, mut files: Vec<File>) {
    let Some(file) = files.pop() else { return };
    let lab = lab.clone();
    wasm_bindgen_futures::spawn_local(async move {
        match score(file).await {
            Ok(scored) => {
                lab.remembered().replace(Some(scored));
                lab.redraw();
            }
            Err(cause) => lab.notify(cause),
        }
    });
}

#[component]
pub fn Benchmark() -> Html {
    let lab = use_lab();
    let scored = lab.remembered::<Option<Scored>>();
    let misses_shown = use_state(|| MISSES_AT_A_TIME);
    html! { <>
        <div class="heading"><h1>{"Benchmark"}</h1></div>
        <section class="card dropzone">
            <p>{INVITATION}</p>
            <pre tabindex="0">{SAMPLE_LINE}</pre>
            {file_button("Pick a benchmark file", "primary", Picks::AnyFiles, lab.on(take_files))}
        </section>
        {scored.borrow().as_ref().map(|scored| results(scored, misses_shown))}
    </> }
}

fn results(Scored { file, ours, theirs }: &Scored, misses_shown: UseStateHandle<usize>) -> Html {
    let their_row = |at: usize| theirs.as_ref().map(|theirs| &theirs[at]);
    let is_miss = |&at: &usize| !ours[at].result_correct || their_row(at).is_some_and(|row| !row.result_correct);
    let misses: Vec<_> = (0..ours.len()).filter(is_miss).collect();
    let shown = *misses_shown;
    html! { <>
        {totals(file, ours, theirs.as_deref())}
        <h2>{format!("Misses: {}", misses.len())}</h2>
        {for misses.iter().take(shown).map(|&at| miss(&ours[at], their_row(at)))}
        if misses.len() > shown {
            <button onclick={move |_| misses_shown.set(shown + MISSES_AT_A_TIME)}>{"Show more"}</button>
        }
    </> }
}

fn score_table(ours: &Summary, theirs: Option<&Summary>) -> Html {
    let mut header = vec!["Category", "Rows", "Format", "Accuracy", "Slot F1", "Intent F1", "Latency"];
    if theirs.is_some() {
        header.extend(["Their accuracy", "Their slot F1"]);
    }
    if ours.is_domux() {
        header.push("Domux model (published)");
    }
    let percent = |share: f64| format!("{:.2}%", 100.0 * share);
    let line = |(index, own): (usize, &Totals)| {
        let mut cells = vec![own.total.to_string()];
        cells.extend([own.format_compliance, own.result_accuracy, own.slot_f1, own.intent_f1].map(percent));
        cells.push(format!("{:.0} µs", own.avg_latency * 1e6));
        if let Some(theirs) = theirs {
            let other = theirs.categories.get(index).unwrap_or(&theirs.overall);
            cells.extend([other.result_accuracy, other.slot_f1].map(percent));
        }
        if ours.is_domux()
            && let Some(published) = published_accuracy(own)
        {
            cells.push(percent(published));
        }
        row(own.category.clone().unwrap_or("Overall".into()), cells)
    };
    table("Scores by category", header, ours.categories.iter().chain([&ours.overall]).enumerate().map(line))
}

fn totals(file: &str, rows: &[ScoredRow], theirs: Option<&[ScoredRow]>) -> Html {
    let ours = Summary::new("hearth", rows);
    let theirs = theirs.map(|rows| Summary::new("theirs", rows));
    let results: String = rows.iter().filter_map(|row| Some(serde_json::to_string(row).ok()? + "\n")).collect();
    let summary = serde_json::to_string_pretty(&ours).unwrap_or_default();
    html! {
        <section class="card">
            <div class="heading">
                <h2>{file}</h2>
                <button onclick={move |_| download("eval_results.jsonl", &results)}>{"eval_results.jsonl"}</button>
                <button onclick={move |_| download("eval_summary.json", &summary)}>{"eval_summary.json"}</button>
            </div>
            {score_table(&ours, theirs.as_ref())}
            if ours.is_domux() { <p class="muted">{PUBLISHED_CAVEAT}</p> }
        </section>
    }
}

fn miss(ours: &ScoredRow, theirs: Option<&ScoredRow>) -> Html {
    let label = format!("Line {}: given fields are struck out, expected ones underlined", ours.idx);
    let mut rows = compared_lines("Hearth", ours);
    if let Some(theirs) = theirs {
        rows.extend(compared_lines("Theirs", theirs));
    }
    html! {
        <section class="card miss prose">
            <p><span class="badge">{format!("line {}", ours.idx)}</span>{" "}{&ours.query}</p>
            {table(&label, ["by"].into_iter().chain(FIELD_NAMES), rows)}
        </section>
    }
}

/// A row for each line that was given or expected.
fn compared_lines(who: &'static str, row: &ScoredRow) -> Vec<Html> {
    let line = |[given, wanted]: [Option<[&str; 7]>; 2]| {
        let cell = |at: usize| compared_field(given.map(|line| line[at]), wanted.map(|line| line[at]));
        row_of(who, (0..FIELD_NAMES.len()).map(cell))
    };
    paired_lines(&row.model_output, &row.gold).into_iter().map(line).collect()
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
