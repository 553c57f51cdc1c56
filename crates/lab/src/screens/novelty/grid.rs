//! Every novelty at every difficulty, as a heat map of how often each is detected.

use hearth_study::trial::{Difficulty, Novelty, TrialRecord, summarise};
use yew::prelude::*;

use super::setup::{Setup, csv_button, set, use_job};
use crate::{
    messages::{Reply, Request},
    page::{lab::use_lab, route::Route},
    parts::{
        appearing::Revealed,
        controls::{select, stat, table},
    },
    wording::percent,
};

fn take(records: &mut Vec<TrialRecord>, reply: Reply) {
    if let Reply::GridTrial(record) = reply {
        records.push(record);
    }
}

#[component]
pub fn Grid() -> Html {
    let (lab, route, opened) = (use_lab(), Route::current(), use_state(|| None));
    let (setup, trials) = (Setup::from_address(&lab), route.get::<u64>("trials").unwrap_or(3).clamp(1, 30));
    let (job, run) = use_job(
        (setup.clone(), route.get("run")),
        Request::Grid { home: setup.home.clone(), plan: setup.plan, trials },
        take,
    );
    let job = job.borrow();
    let group = summarise(&job.progress).pop();
    let cell = |novelty: Novelty, difficulty: Difficulty| {
        let Some(cell) = group
            .iter()
            .flat_map(|group| &group.cells)
            .find(|cell| (cell.novelty, cell.difficulty) == (novelty, difficulty))
        else {
            return html! { <td /> };
        };
        let right = cell.metrics.cdt.map(|cdt| cdt.mean).or(cell.metrics.false_alarm.map(|rate| 1.0 - rate.mean));
        let class = match right {
            Some(share) => classes!(
                "cell",
                if share < 0.5 { "bad" } else { "good" },
                format!("shade-{}", (8.0 * (share - 0.5).abs()).round())
            ),
            None => classes!("cell", "impossible"),
        };
        let (text, set) =
            (right.map_or("Impossible".into(), |share| format!("{:.0}%", 100.0 * share)), opened.setter());
        html! { <td><button {class} aria-label={format!("{text}: {} {}, {}", novelty.code(), novelty.name(), difficulty.name())} onclick={move |_| set.set(Some((novelty, difficulty)))}>{text}</button></td> }
    };
    let rows = Novelty::all().map(|novelty| html! { <tr><th scope="row">{format!("{} {}", novelty.code(), novelty.name())}</th>{for Difficulty::ALL.map(|difficulty| cell(novelty, difficulty))}</tr> });
    html! { <>
        <section class="card toolbar fields" aria-label="Grid settings">
            {setup.home_fields(&lab)}
            {select("Trials a cell", trials, [1, 3, 10, 30].map(|count| (count, count)), set("trials"))}
            {run}
            if !job.is_running && !job.progress.is_empty() { {csv_button("Results CSV", "results-watch.csv", &job.progress)} }
        </section>
        if let Some(failure) = &job.failure { <p class="advice refusal" role="alert">{failure}</p> }
        if let Some(group) = &group {
            <div class="stats">
                {stat(group.mean_cell_cdt.map_or("–".into(), percent), "Correctly detected", "mean over cells, from sensors alone")}
                {stat(group.overall.false_alarm.map_or("–".into(), |rate| percent(rate.mean)), "False alarms", if setup.is_simulated() { "of simulated trials" } else { "seeds on the same days are not independent" })}
                {stat(job.progress.len(), "Trials", if job.is_running { "running" } else { "finished" })}
            </div>
            <div class="halves">
                <section class="card matrix heat-map" aria-label="Heat map">{table("Trials correctly detected", ["Novelty", "Easy", "Medium", "Hard"], rows)}<p class="muted">{"Blue is mostly detected, and orange mostly missed. With no novelty, the share is of trials that stayed quiet."}</p></section>
                <section class="card" aria-label="Trials of a cell">
                    if let Some(cell) = *opened { <Revealed key={format!("{cell:?}")}>{trials_of(&job.progress, cell)}</Revealed> } else { <p class="muted">{"Pick a cell to list its trials."}</p> }
                </section>
            </div>
        } else {
            <p class="empty">{if job.is_running { "Starting…" } else { "Run all 19 novelties at three difficulties, and see which are noticed from sensors alone." }}</p>
        }
    </> }
}

fn trials_of(records: &[TrialRecord], (novelty, difficulty): (Novelty, Difficulty)) -> Html {
    let entry = |record: &TrialRecord| {
        let route = Route::current()
            .with("view", "trial")
            .with("novelty", novelty.code())
            .with("difficulty", difficulty.name())
            .with("seed", record.trial.seed)
            .with("run", 1);
        let day = |index: Option<usize>| index.map_or("none".into(), |index| format!("day {}", index + 1));
        match record.impossible.as_ref().or(record.failure.as_ref()) {
            Some(reason) => html! { <li>{format!("Seed {}: {reason}.", record.trial.seed)}</li> },
            None => {
                html! { <li><a href={route.href()}>{format!("Seed {}", record.trial.seed)}</a>{format!(": onset {}, alarm {}", day(record.onset()), day(record.first_alarm()))}</li> }
            }
        }
    };
    html! { <>
        <h2>{format!("{}, {}", novelty.name(), difficulty.name())}</h2>
        <ul class="signals">{for records.iter().filter(|record| (record.trial.novelty, record.trial.difficulty) == (novelty, difficulty)).map(entry)}</ul>
    </> }
}
