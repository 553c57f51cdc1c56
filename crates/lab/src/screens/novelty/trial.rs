//! One trial, filling in day by day.

use std::rc::Rc;

use hearth_core::home::Layout;
use hearth_study::{
    charts::Chart,
    trial::{Difficulty, Metrics, Novelty, TrialRecord},
};
use yew::prelude::*;

use super::{
    episode::Episode,
    job::{Job, csv_button, use_job},
    setup::{Setup, set},
    verdicts,
};
use crate::{
    messages::{DayView, Reply, Request, TrialHome},
    page::{
        lab::{Lab, use_lab},
        link::Link,
        route::{Key, Route},
    },
    parts::{
        activities::title,
        appearing::Revealed,
        controls::{input, select, stat},
        figure::Figure,
        same::Same,
    },
    wording::counted,
};

const INVITATION: &str = "Choose a home and a novelty, and run. The agent learns from normal days; \
    then, on a day that it does not know, the home changes. These are Hearth's own trials, not WSU's.";
/// SmartEnv's hint levels, by how much of the novelty they give away.
const HINTS: [(i8, &str); 5] = [(-1, "None"), (0, "Level"), (1, "Entity"), (2, "Attribute"), (3, "Change")];
const LABEL_BUDGETS: [f64; 5] = [0.0, 0.1, 0.25, 0.5, 1.0];

#[derive(Default)]
struct Progress {
    layout: Rc<Layout>,
    /// Ours, then the frozen baseline.
    records: Vec<TrialRecord>,
    episodes: usize,
}

fn take(progress: &mut Progress, reply: Reply) {
    match reply {
        Reply::TrialStarted { layout, records, episodes } => {
            *progress = Progress { layout: layout.into(), records: records.to_vec(), episodes }
        }
        Reply::Episode(episodes) => {
            for (record, episode) in progress.records.iter_mut().zip(*episodes) {
                record.episodes.push(episode);
            }
        }
        _ => {}
    }
}

/// The day that the user has picked from the strip.
struct OpenedDay {
    index: usize,
    day: Rc<DayView>,
    /// The same day with no novelty.
    untouched: Option<Rc<DayView>>,
}

#[component]
pub fn Trial() -> Html {
    let lab = use_lab();
    let opened = use_state(|| None::<OpenedDay>);
    let setup = Setup::from_address(&lab);
    let onset = recorded_onset(&lab, &setup);
    let Setup { home, plan, rules, .. } = setup.clone();
    let request = match (home, onset) {
        (TrialHome::Own(log), Some(onset)) => Request::Replay { log, onset: onset - 1, rules },
        (home, _) => Request::Trial { home, plan, rules },
    };
    let (job, run_button) = use_job(setup.clone(), request, take);
    let set_opened = opened.setter();
    use_effect_with(Route::current().href(), move |_| set_opened.set(None));
    let job = job.borrow();
    let Progress { records, episodes, .. } = &job.progress;
    html! { <>
        {settings(&lab, &setup, onset, run_button)}
        if let Some(failure) = &job.failure { <p class="advice refusal" role="alert">{failure}</p> }
        if let [ours, frozen] = &records[..] {
            {figures(ours, frozen, job.is_running)}
            <div class="halves">
                <Figure chart={Chart::trial_accuracy(ours, frozen, *episodes)} />
                <Figure chart={Chart::novelty_probability(&ours.episodes, *episodes)} />
            </div>
            {days_card(&job, ours, &opened)}
            {evidence(ours, opened.as_ref(), &job.progress.layout)}
            <div>if let Some(opened) = &*opened { {episode(ours, opened, &job.progress.layout)} }</div>
        } else if job.failure.is_none() {
            <p class="empty">{if job.is_running { "Training on the normal days…" } else { INVITATION }}</p>
        }
    </> }
}

/// A log that comes with its own episodes is played as it is, and the user says on which the novelty begins, from 1.
fn recorded_onset(lab: &Lab, setup: &Setup) -> Option<usize> {
    let has_episodes = !setup.is_simulated() && lab.session()?.overview.first_test_day.is_some();
    has_episodes.then(|| Route::current().get::<usize>(Key::Onset).unwrap_or(1).max(1))
}

fn settings(lab: &Lab, setup: &Setup, recorded_onset: Option<usize>, run_button: Html) -> Html {
    let Setup { plan, rules, .. } = setup;
    let novelties = Novelty::all().map(|novelty| (novelty.code(), format!("{} {}", novelty.code(), novelty.name())));
    let difficulties = Difficulty::ALL.map(|difficulty| (difficulty.name(), title(difficulty.name())));
    let budgets = LABEL_BUDGETS.map(|budget| (budget, format!("{:.0}% of events", 100.0 * budget)));
    html! {
        <section class="card toolbar fields" aria-label="Trial settings">
            {setup.home_fields(lab)}
            if let Some(onset) = recorded_onset {
                {input("On which episode does the novelty begin?", "number", onset, set(Key::Onset))}
            } else {
                {select("Novelty", plan.novelty.code(), novelties, set(Key::Novelty))}
                {select("Difficulty", plan.difficulty.name(), difficulties, set(Key::Difficulty))}
                {select("Hint", rules.hint_level, HINTS, set(Key::Hint))}
            }
            {select("Label budget, after the alarm", rules.budget, budgets, set(Key::LabelBudget))}
            {run_button}
        </section>
    }
}

fn days_card(job: &Job<Progress>, ours: &TrialRecord, opened: &UseStateHandle<Option<OpenedDay>>) -> Html {
    let link = job.link.clone();
    let set_opened = opened.setter();
    let open = Callback::from(move |index| {
        if let Some(link) = &link {
            open_day(link, index, set_opened.clone());
        }
    });
    html! {
        <section class="card">
            <div class="heading">
                <h2>{"Days"}</h2>
                if !job.is_running {
                    {csv_button("Results CSV", "results-hearth.csv", &job.progress.records[..1])}
                    {csv_button("Baseline CSV", "results-frozen.csv", &job.progress.records[1..])}
                }
            </div>
            {verdicts::strip(&ours.episodes, opened.as_ref().map(|opened| opened.index), &open)}
            <p class="muted">{"Underlined days have the novelty, and filled ones an alarm. Pick a day to open it."}</p>
        </section>
    }
}

fn open_day(link: &Link, index: usize, set_opened: UseStateSetter<Option<OpenedDay>>) {
    link.ask(&Request::TrialDay(index), &[], move |reply| {
        if let Reply::TrialDay(day, untouched) = reply {
            set_opened.set(Some(OpenedDay { index, day: Rc::new(day), untouched: untouched.map(Rc::new) }));
        }
    });
}

/// For the opened day, or else for the first alarm.
fn evidence(ours: &TrialRecord, opened: Option<&OpenedDay>, layout: &Rc<Layout>) -> Option<Html> {
    let index = opened.map(|opened| opened.index).or(ours.first_alarm())?;
    let heading = format!("What the agent said on day {}", index + 1);
    Some(verdicts::evidence(&heading, &ours.episodes.get(index)?.verdict, layout, Html::default()))
}

fn episode(ours: &TrialRecord, opened: &OpenedDay, layout: &Rc<Layout>) -> Html {
    let marked = ours.episodes.get(opened.index).map_or(Vec::new(), |episode| episode.verdict.sensors.clone());
    html! {
        <Revealed key={opened.index}>
            <Episode day={Same(opened.day.clone())} untouched={opened.untouched.clone().map(Same)}
                layout={layout.clone()} {marked} />
        </Revealed>
    }
}

fn figures(ours: &TrialRecord, frozen: &TrialRecord, is_running: bool) -> Html {
    let metrics = Metrics::over(&[(ours, Some(frozen))]);
    let day = |index: Option<usize>| index.map_or("None".into(), |index| format!("Day {}", index + 1));
    let outcome = match (ours.onset(), ours.first_alarm()) {
        (onset, Some(alarm)) if onset.is_none_or(|onset| alarm < onset) => "False alarm",
        (_, Some(_)) => "Detected",
        _ if is_running => "Watching",
        (Some(_), None) => "Missed",
        (None, None) => "Rightly quiet",
    };
    let state = if is_running {
        "running"
    } else if ours.trial.is_simulated {
        "finished, on a simulated home"
    } else {
        "finished"
    };
    let delay = metrics.median_days_to_alarm.map(|days| format!("{} after the onset", counted(days as usize, "day")));
    let recovery = metrics.nrp_last.map_or("–".into(), |nrp| format!("{:.2}", nrp.mean));
    html! {
        <div class="stats">
            {stat(outcome, "Outcome", state)}
            {stat(day(ours.onset()), "Onset", "the first day with the novelty")}
            {stat(day(ours.first_alarm()), "Alarm", delay.unwrap_or_default())}
            {stat(recovery, "Recovery (NRP)", "final accuracy over that before the onset; 1 is full recovery")}
        </div>
    }
}
