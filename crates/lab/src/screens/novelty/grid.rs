//! Every novelty at every difficulty, as a heat map of how often each is detected.

use hearth_study::trial::{Difficulty, Group, Novelty, TrialRecord, summarise};
use yew::prelude::*;

use super::{
    job::{Job, Progress, Status},
    running::{csv_button, use_run},
    settings::TRIALS_PER_CELL,
    setup::{self, MOST_TRIALS_PER_CELL, Setup, Work},
    view::View,
};
use crate::{
    messages::Reply,
    page::{
        lab::use_lab,
        route::{Key, Route},
    },
    parts::{
        appearing::Revealed,
        controls::{row_of, stat, store_in, table},
    },
    wording::{percent, thousands},
};

const TRIAL_COUNTS: [u64; 4] = [1, 3, 10, MOST_TRIALS_PER_CELL];
const INVITATION: &str = "Run all 19 novelties at three difficulties, and see which are noticed from sensors alone.";
const COLOUR_KEY: &str =
    "Blue is mostly detected, and orange mostly missed. With no novelty, the share is of trials that stayed quiet.";

/// A place in the grid.
type Place = (Novelty, Difficulty);

#[derive(Default)]
struct Trials {
    records: Vec<TrialRecord>,
    /// How many the whole grid has.
    planned: usize,
}

impl Progress for Trials {
    const KEEPS_WORKER: bool = false;

    fn take(&mut self, reply: Reply) {
        match reply {
            Reply::GridStarted { trials } => self.planned = trials,
            Reply::GridTrial(record) => self.records.push(record),
            _ => {}
        }
    }
}

impl Trials {
    fn at(&self, place: Place) -> impl Iterator<Item = &TrialRecord> {
        self.records.iter().filter(move |record| (record.trial.novelty, record.trial.difficulty) == place)
    }
}

#[component]
pub fn Grid() -> Html {
    let lab = use_lab();
    let picked = use_state(|| None::<Place>);
    let run = use_run::<Trials>(Setup::of_grid);
    let job = run.job.as_ref().map(|job| job.borrow());
    html! { <>
        <section class="card toolbar fields" aria-label="Grid settings">
            {setup::home_field(&lab)}
            {setup::seed_and_days_fields()}
            {TRIALS_PER_CELL.list(TRIAL_COUNTS.map(|count| (count, count)))}
            {run.button}
            {job.as_deref().and_then(download_button)}
        </section>
        {run.notes}
        if let Some(job) = &job {
            {results(job, &picked)}
        } else if !run.is_refused {
            <p class="empty">{INVITATION}</p>
        }
    </> }
}

fn download_button(job: &Job<Trials>) -> Option<Html> {
    let records = &job.progress.records;
    match job.status {
        Status::Finished => Some(csv_button("Results CSV", "results-watch.csv", records)),
        Status::Running => None,
        _ => (!records.is_empty()).then(|| csv_button("Partial CSV", "results-watch-partial.csv", records)),
    }
}

fn results(job: &Job<Trials>, picked: &UseStateHandle<Option<Place>>) -> Html {
    let Some(group) = &summarise(&job.progress.records).pop() else {
        return match job.status {
            Status::Running => html! { <p class="empty" role="status">{"Starting…"}</p> },
            Status::Stopped => html! { <p class="empty">{"Stopped before the first trial."}</p> },
            Status::Finished | Status::Failed(_) => Html::default(),
        };
    };
    html! { <>
        {figures(group, job)}
        <div class="halves">
            {heat_map(group, job, &store_in(picked).reform(Some))}
            <section class="card" aria-label="Trials of a cell">
                if let Some(place) = **picked {
                    <Revealed key={format!("{place:?}")}>{trials_of(&job.progress, place)}</Revealed>
                } else {
                    <p class="muted">{"Pick a cell to list its trials."}</p>
                }
            </section>
        </div>
    </> }
}

/// The cells are run in order, so a mean over the first of them says little about the grid.
fn figures(group: &Group, job: &Job<Trials>) -> Html {
    let headline = |share: Option<f64>, label, detail| match share {
        _ if job.status != Status::Finished => stat("–", label, "needs the whole grid"),
        None => stat("–", label, "no trial could be run on this home"),
        Some(share) => stat(percent(share), label, detail),
    };
    let is_simulated = job.setup.project().is_none();
    let caveat = if is_simulated { "of simulated trials" } else { "seeds on the same days are not independent" };
    let Trials { records, planned } = &job.progress;
    let count = format!("{} of {} trials", thousands(records.len()), thousands(*planned));
    html! {
        <div class="stats">
            {stat(job.status.name(), "Grid", count)}
            {headline(group.mean_cell_cdt, "Correctly detected", "mean over cells, from sensors alone")}
            {headline(group.overall.false_alarm.map(|rate| rate.mean), "False alarms", caveat)}
        </div>
    }
}

fn heat_map(group: &Group, job: &Job<Trials>, on_pick: &Callback<Place>) -> Html {
    let rows = Novelty::all().map(|novelty| {
        let cells = Difficulty::ALL.map(|difficulty| cell(group, job, (novelty, difficulty), on_pick));
        row_of(format!("{} {}", novelty.code(), novelty.name()), cells)
    });
    html! {
        <section class="card matrix heat-map" aria-label="Heat map">
            {table("Trials correctly detected", ["Novelty", "Easy", "Medium", "Hard"], rows)}
            <p class="muted">{COLOUR_KEY}</p>
        </section>
    }
}

/// A cell that still lacks some of its trials gives counts, which claim less than a percentage.
fn cell_text(share: f64, job: &Job<Trials>, place: Place) -> String {
    let done = job.progress.at(place).count() as u64;
    if matches!(job.setup.work, Work::Grid { trials, .. } if done < trials) {
        let played = job.progress.at(place).filter(|record| record.impossible.is_none()).count();
        format!("{:.0} of {played}", share * played as f64)
    } else {
        format!("{:.0}%", 100.0 * share)
    }
}

fn cell(group: &Group, job: &Job<Trials>, place: Place, on_pick: &Callback<Place>) -> Html {
    let Some(cell) = group.cells.iter().find(|cell| (cell.novelty, cell.difficulty) == place) else {
        return html! { <td /> };
    };
    let share_detected = cell.metrics.cdt.map(|cdt| cdt.mean);
    let share_quiet = cell.metrics.false_alarm.map(|rate| 1.0 - rate.mean);
    let (class, text) = match share_detected.or(share_quiet) {
        Some(share) => {
            // From 0 at one half, to 4 at none or all.
            let shade = format!("shade-{}", (8.0 * (share - 0.5).abs()).round());
            (classes!("cell", if share < 0.5 { "bad" } else { "good" }, shade), cell_text(share, job, place))
        }
        None => (classes!("cell", "impossible"), "Impossible".into()),
    };
    let label = format!("{text}: {} {}, {}", cell.novelty.code(), cell.novelty.name(), cell.difficulty.name());
    html! { <td><button {class} aria-label={label} onclick={on_pick.reform(move |_| place)}>{text}</button></td> }
}

fn trials_of(trials: &Trials, place @ (novelty, difficulty): Place) -> Html {
    html! { <>
        <h2>{format!("{}, {}", novelty.name(), difficulty.name())}</h2>
        <ul class="signals">{for trials.at(place).map(listed_trial)}</ul>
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
