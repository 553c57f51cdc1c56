//! Scores the parser on a Domux-format file, alone or beside someone else's results.
//!
//! `scoring` reads and scores the file. `totals` and `misses` show the result.

mod misses;
mod scoring;
mod totals;

pub use scoring::take_files;
use scoring::{Scored, Scoring, Stage};
use yew::prelude::*;

use crate::{
    page::lab::use_lab,
    parts::{
        controls::{Picks, file_button},
        same::Same,
    },
};

const MISSES_AT_A_TIME: usize = 50;
const INVITATION: &str = "Drop a Domux-format file, with a category, query and output on each line, \
    to score the parser. Or drop another model's eval_results.jsonl to see the two side by side.";
const SAMPLE_LINE: &str = r#"{"category": "mine", "query": "lamp on", "output": "turnOn|Lamp|*|*|*|*|*"}"#;

#[component]
pub fn Benchmark() -> Html {
    let lab = use_lab();
    let scoring = lab.remembered::<Scoring>();
    let latest = match &scoring.borrow().stage {
        Stage::NoFile => Html::default(),
        Stage::Working { file, share_done } => html! {
            <div class="card toolbar" role="status">
                <p>{format!("Scoring {file}…")}</p>
                <progress aria-label="Rows scored" value={share_done.to_string()} />
            </div>
        },
        Stage::Failed(cause) => html! { <p class="advice refusal" role="alert">{cause}</p> },
        Stage::Done(scored) => html! { <Results scored={Same(scored.clone())} /> },
    };
    html! { <>
        <div class="heading"><h1>{"Benchmark"}</h1></div>
        <section class="card dropzone">
            <p>{INVITATION}</p>
            <pre tabindex="0">{SAMPLE_LINE}</pre>
            {file_button("Pick a benchmark file", "primary", Picks::AnyFiles, lab.on(take_files))}
        </section>
        {latest}
    </> }
}

#[derive(Properties, PartialEq)]
struct ResultsProps {
    scored: Same<Scored>,
}

#[component]
fn Results(ResultsProps { scored: Same(scored) }: &ResultsProps) -> Html {
    let misses_shown = use_state(|| MISSES_AT_A_TIME);
    let Scored { ours, theirs, .. } = &**scored;
    let their_row = |at: usize| theirs.as_ref().map(|theirs| &theirs[at]);
    let is_miss = |&at: &usize| !ours[at].result_correct || their_row(at).is_some_and(|row| !row.result_correct);
    let misses: Vec<_> = (0..ours.len()).filter(is_miss).collect();
    let shown = *misses_shown;
    html! { <>
        {totals::totals(scored)}
        <h2>{format!("Misses: {}", misses.len())}</h2>
        {for misses.iter().take(shown).map(|&at| misses::miss(&ours[at], their_row(at)))}
        if misses.len() > shown {
            <button onclick={move |_| misses_shown.set(shown + MISSES_AT_A_TIME)}>{"Show more"}</button>
        }
    </> }
}
