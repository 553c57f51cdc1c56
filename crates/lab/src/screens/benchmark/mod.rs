//! Scores the parser on a Domux-format file, alone or beside someone else's results.

use gloo::timers::future::TimeoutFuture;
use hearth_core::command::{self, FIELD_NAMES};
use hearth_study::domux::{Case, PUBLISHED_CAVEAT, ScoredRow, Summary, Totals, paired_lines, published_accuracy};
use web_sys::File;
use yew::prelude::*;

use crate::{
    page::{
        browser::{self, download, now_seconds},
        lab::{Lab, use_lab},
    },
    parts::controls::{file_button, row, table},
};

/// Rows scored between two chances for the page to draw.
const ROWS_AT_A_TIME: usize = 400;
const MISSES_AT_A_TIME: usize = 50;

struct Scored {
    file: String,
    ours: Vec<ScoredRow>,
    theirs: Option<Vec<ScoredRow>>,
}

async fn score(file: File) -> Result<Scored, String> {
    let text = browser::text_of(&file).await?;
    let named = |fault| format!("{}, {fault}", file.name());
    let theirs = text.contains("\"model_output\"").then(|| command::read_results(&text)).transpose().map_err(named)?;
    let cases = match &theirs {
        Some(rows) => rows
            .iter()
            .map(|row| {
                (row.idx, Case { category: row.category.clone(), query: row.query.clone(), output: row.gold.clone() })
            })
            .collect(),
        None => command::read_cases(&text).map_err(named)?,
    };
    let mut ours = Vec::new();
    for batch in cases.chunks(ROWS_AT_A_TIME) {
        // The browser's clock is too coarse to time one command.
        let started = now_seconds();
        let outputs: Vec<_> = batch.iter().map(|(_, case)| command::parse(&case.query).output).collect();
        let latency = (now_seconds() - started) / batch.len() as f64;
        ours.extend(
            batch
                .iter()
                .zip(outputs)
                .map(|((line, case), output)| ScoredRow::new(*line, case.clone(), Ok(output), latency)),
        );
        TimeoutFuture::new(0).await;
    }
    Ok(Scored { file: file.name(), ours, theirs })
}

#[component]
pub fn Benchmark() -> Html {
    let (lab, scored, shown) = (use_lab(), use_state(|| None::<Scored>), use_state(|| MISSES_AT_A_TIME));
    let set = scored.setter();
    let on_files = lab.on(move |lab: &Lab, mut files: Vec<File>| {
        let (lab, set, Some(file)) = (lab.clone(), set.clone(), files.pop()) else { return };
        wasm_bindgen_futures::spawn_local(async move {
            score(file).await.map_or_else(|cause| lab.notify(cause), |scored| set.set(Some(scored)))
        });
    });
    let ondrop = on_files
        .reform(|event: DragEvent| browser::files_in(event.data_transfer().and_then(|dropped| dropped.files())));
    let results = |Scored { file, ours, theirs }: &Scored| {
        let misses: Vec<_> = (0..ours.len())
            .filter(|at| !ours[*at].result_correct || theirs.as_ref().is_some_and(|theirs| !theirs[*at].result_correct))
            .collect();
        let more = {
            let shown = shown.clone();
            move |_| shown.set(*shown + MISSES_AT_A_TIME)
        };
        html! { <>
            {totals(file, ours, theirs.as_deref())}
            <h2>{format!("Misses: {}", misses.len())}</h2>
            {for misses.iter().take(*shown).map(|at| miss(&ours[*at], theirs.as_ref().map(|theirs| &theirs[*at])))}
            if misses.len() > *shown { <button onclick={more}>{"Show more"}</button> }
        </> }
    };
    html! {
        <div class="stack" {ondrop}>
            <div class="heading"><h1>{"Benchmark"}</h1></div>
            <section class="card dropzone">
                <p>{"Drop a Domux-format file, with a category, query and output on each line, to score the parser. Or drop another model's eval_results.jsonl to see the two side by side."}</p>
                <pre tabindex="0">{r#"{"category": "mine", "query": "lamp on", "output": "turnOn|Lamp|*|*|*|*|*"}"#}</pre>
                {file_button("Pick a benchmark file", "primary", "", on_files)}
            </section>
            {scored.as_ref().map(results)}
        </div>
    }
}

fn totals(file: &str, rows: &[ScoredRow], theirs: Option<&[ScoredRow]>) -> Html {
    let (ours, theirs) = (Summary::new("hearth", rows), theirs.map(|rows| Summary::new("theirs", rows)));
    let percent = |share: f64| format!("{:.2}%", 100.0 * share);
    let line = |(index, own): (usize, &Totals)| {
        let beside = theirs
            .as_ref()
            .map(|theirs| theirs.categories.get(index).unwrap_or(&theirs.overall))
            .into_iter()
            .flat_map(|other| [other.result_accuracy, other.slot_f1]);
        let shares = [own.format_compliance, own.result_accuracy, own.slot_f1, own.intent_f1].map(percent);
        let others = beside.chain(published_accuracy(own).filter(|_| ours.is_domux())).map(percent);
        row(
            own.category.clone().unwrap_or("Overall".into()),
            [own.total.to_string()]
                .into_iter()
                .chain(shares)
                .chain([format!("{:.0} µs", own.avg_latency * 1e6)])
                .chain(others),
        )
    };
    let header = ["Category", "Rows", "Format", "Accuracy", "Slot F1", "Intent F1", "Latency"].into_iter();
    let header = header
        .chain(theirs.iter().flat_map(|_| ["Their accuracy", "Their slot F1"]))
        .chain(ours.is_domux().then_some("Domux model (published)"));
    let results: String = rows.iter().filter_map(|row| Some(serde_json::to_string(row).ok()? + "\n")).collect();
    let summary = serde_json::to_string_pretty(&ours).unwrap_or_default();
    html! {
        <section class="card">
            <div class="heading">
                <h2>{file}</h2>
                <button onclick={move |_| download("eval_results.jsonl", &results)}>{"eval_results.jsonl"}</button>
                <button onclick={move |_| download("eval_summary.json", &summary)}>{"eval_summary.json"}</button>
            </div>
            {table("Scores by category", header, ours.categories.iter().chain([&ours.overall]).enumerate().map(line))}
            if ours.is_domux() { <p class="muted">{PUBLISHED_CAVEAT}</p> }
        </section>
    }
}

fn miss(ours: &ScoredRow, theirs: Option<&ScoredRow>) -> Html {
    let diff = |(who, row): (&'static str, &ScoredRow)| -> Html {
        let cell = |given: Option<&str>, wanted: Option<&str>| match given == wanted {
            true => html! { <td>{given}</td> },
            false => {
                html! { <td>{given.map(|given| html! { <del>{given}</del> })}{" "}{wanted.map(|wanted| html! { <ins>{wanted}</ins> })}</td> }
            }
        };
        let line = |[given, wanted]: [Option<[&str; 7]>; 2]| html! { <tr><th scope="row">{who}</th>{for (0..7).map(|at| cell(given.map(|line| line[at]), wanted.map(|line| line[at])))}</tr> };
        paired_lines(&row.model_output, &row.gold).into_iter().map(line).collect()
    };
    html! {
        <section class="card miss prose">
            <p><span class="badge">{format!("line {}", ours.idx)}</span>{" "}{&ours.query}</p>
            {table(&format!("Line {}: given fields are struck out, expected ones underlined", ours.idx), ["by"].into_iter().chain(FIELD_NAMES), [("Hearth", ours)].into_iter().chain(theirs.map(|theirs| ("Theirs", theirs))).map(diff))}
        </section>
    }
}
