//! Every novelty at every difficulty, as a heat map of how often each is detected.

use hearth_study::trial::{Difficulty, Group, Novelty, TrialRecord, summarise};
use yew::prelude::*;

use super::{
    job::{Job, csv_button, use_job},
    setup::{Setup, set},
    view::View,
};
use crate::{
    messages::{Reply, Request},
    page::{
        lab::use_lab,
        route::{Key, Route},
    },
    parts::{
        appearing::Revealed,
        controls::{row_of, select, stat, store_in, table},
    },
    wording::percent,
};

const DEFAULT_TRIALS: u64 = 3;
const MOST_TRIALS: u64 = 30;
const INVITATION: &str = "Run all 19 novelties at three difficulties, and see which are noticed from sensors alone.";
const COLOUR_KEY: &str =
    "Blue is mostly detected, and orange mostly missed. With no novelty, the share is of trials that stayed quiet.";

/// A place in the grid.
type Place = (Novelty, Difficulty);

fn take(records: &mut Vec<TrialRecord>, reply: Reply) {
    if let Reply::GridTrial(record) = reply {
        records.push(record);
    }
}

#[component]
pub fn Grid() -> Html {
    let lab = use_lab();
    let picked = use_state(|| None::<Place>);
    let setup = Setup::from_address(&lab);
    let trials = Route::current().get(Key::TrialsPerCell).unwrap_or(DEFAULT_TRIALS).clamp(1, MOST_TRIALS);
    let request = Request::Grid { home: setup.home.clone(), plan: setup.plan, trials };
    let (job, run_button) = use_job(setup.clone(), request, take);
    let job = job.borrow();
    let counts = [1, DEFAULT_TRIALS, 10, MOST_TRIALS].map(|count| (count, count));
    html! { <>
        <section class="card toolbar fields" aria-label="Grid settings">
            {setup.home_fields(&lab)}
            {select("Trials a cell", trials, counts, set(Key::TrialsPerCell))}
            {run_button}
            if !job.is_running && !job.progress.is_empty() {
                {csv_button("Results CSV", "results-watch.csv", &job.progress)}
            }
        </section>
        if let Some(failure) = &job.failure { <p class="advice refusal" role="alert">{failure}</p> }
        if let Some(group) = &summarise(&job.progress).pop() {
            {figures(group, &setup, &job)}
            <div class="halves">
                {heat_map(group, &store_in(&picked).reform(Some))}
                <section class="card" aria-label="Trials of a cell">
                    if let Some(place) = *picked {
                        <Revealed key={format!("{place:?}")}>{trials_of(&job.progress, place)}</Revealed>
                    } else {
                        <p class="muted">{"Pick a cell to list its trials."}</p>
                    }
                </section>
            </div>
        } else {
            <p class="empty">{if job.is_running { "Starting…" } else { INVITATION }}</p>
        }
    </> }
}

fn figures(group: &Group, setup: &Setup, job: &Job<Vec<TrialRecord>>) -> Html {
    let detected = group.mean_cell_cdt.map_or("–".into(), percent);
    let false_alarms = group.overall.false_alarm.map_or("–".into(), |rate| percent(rate.mean));
    let caveat =
        if setup.is_simulated() { "of simulated trials" } else { "seeds on the same days are not independent" };
    html! {
        <div class="stats">
            {stat(detected, "Correctly detected", "mean over cells, from sensors alone")}
            {stat(false_alarms, "False alarms", caveat)}
            {stat(job.progress.len(), "Trials", if job.is_running { "running" } else { "finished" })}
        </div>
    }
}

fn heat_map(group: &Group, on_pick: &Callback<Place>) -> Html {
    let rows = Novelty::all().map(|novelty| {
        let cells = Difficulty::ALL.map(|difficulty| cell(group, (novelty, difficulty), on_pick));
        row_of(format!("{} {}", novelty.code(), novelty.name()), cells)
    });
    html! {
        <section class="card matrix heat-map" aria-label="Heat map">
            {table("Trials correctly detected", ["Novelty", "Easy", "Medium", "Hard"], rows)}
            <p class="muted">{COLOUR_KEY}</p>
        </section>
    }
}

fn cell(group: &Group, place: Place, on_pick: &Callback<Place>) -> Html {
    let Some(cell) = group.cells.iter().find(|cell| (cell.novelty, cell.difficulty) == place) else {
        return html! { <td /> };
    };
    let share_detected = cell.metrics.cdt.map(|cdt| cdt.mean);
    let share_quiet = cell.metrics.false_alarm.map(|rate| 1.0 - rate.mean);
    let (class, text) = match share_detected.or(share_quiet) {
        Some(share) => {
            // From 0 at one half, to 4 at none or all.
            let shade = format!("shade-{}", (8.0 * (share - 0.5).abs()).round());
            (classes!("cell", if share < 0.5 { "bad" } else { "good" }, shade), format!("{:.0}%", 100.0 * share))
        }
        None => (classes!("cell", "impossible"), "Impossible".into()),
    };
    let label = format!("{text}: {} {}, {}", cell.novelty.code(), cell.novelty.name(), cell.difficulty.name());
    html! { <td><button {class} aria-label={label} onclick={on_pick.reform(move |_| place)}>{text}</button></td> }
}

fn trials_of(records: &[TrialRecord], (novelty, difficulty): Place) -> Html {
    let own = records.iter().filter(|record| record.trial.novelty == novelty && record.trial.difficulty == difficulty);
    html! { <>
        <h2>{format!("{}, {}", novelty.name(), difficulty.name())}</h2>
        <ul class="signals">{for own.map(listed_trial)}</ul>
    </> }
}

/// A link that runs the trial again, or why it could not be run.
fn listed_trial(record: &TrialRecord) -> Html {
    let trial = &record.trial;
    if let Some(reason) = record.impossible.as_ref().or(record.failure.as_ref()) {
        return html! { <li>{format!("Seed {}: {reason}.", trial.seed)}</li> };
    }
    let route = Route::current()
        .with(Key::View, View::Trial.slug())
        .with(Key::Novelty, trial.novelty.code())
        .with(Key::Difficulty, trial.difficulty.name())
        .with(Key::Seed, trial.seed)
        .with(Key::Run, 1);
    let day = |index: Option<usize>| index.map_or("none".into(), |index| format!("day {}", index + 1));
    html! {
        <li>
            <a href={route.href()}>{format!("Seed {}", trial.seed)}</a>
            {format!(": onset {}, alarm {}", day(record.onset()), day(record.first_alarm()))}
        </li>
    }
}
