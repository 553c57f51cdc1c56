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
    setup::{Setup, csv_button, set, use_job},
    verdicts,
};
use crate::{
    messages::{DayView, Reply, Request, TrialHome},
    page::{lab::use_lab, route::Route},
    parts::{
        activities::title,
        appearing::Revealed,
        controls::{input, select, stat},
        figure::Figure,
        timeline::Same,
    },
    wording::counted,
};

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
            progress.records.iter_mut().zip(*episodes).for_each(|(record, episode)| record.episodes.push(episode))
        }
        _ => {}
    }
}

type Opened = (usize, Rc<DayView>, Option<Rc<DayView>>);

#[component]
pub fn Trial() -> Html {
    let (lab, route, opened) = (use_lab(), Route::current(), use_state(|| None::<Opened>));
    let setup = Setup::from_address(&lab);
    let Setup { home, plan, rules, .. } = setup.clone();
    let has_episodes =
        !setup.is_simulated() && lab.session().is_some_and(|session| session.overview.first_test_day.is_some());
    let onset = route.get::<usize>("onset").unwrap_or(1).max(1);
    let request = match home {
        TrialHome::Project(project) if has_episodes => Request::Replay { project, onset: onset - 1, rules },
        home => Request::Trial { home, plan, rules },
    };
    let (job, run) = use_job((setup.clone(), route.get("run")), request, take);
    use_effect_with(route.href(), {
        let set = opened.setter();
        move |_| set.set(None)
    });
    let job = job.borrow();
    let open = {
        let (link, set) = (job.link.clone(), opened.setter());
        Callback::from(move |index: usize| {
            link.iter().for_each(|link| {
                let set = set.clone();
                link.ask(&Request::TrialDay(index), &[], move |reply| {
                    if let Reply::TrialDay(day, untouched) = reply {
                        set.set(Some((index, Rc::new(day), untouched.map(Rc::new))))
                    }
                });
            })
        })
    };
    let hints =
        ["None", "Level", "Entity", "Attribute", "Change"].into_iter().zip(-1..).map(|(name, level)| (level, name));
    html! { <>
        <section class="card toolbar fields" aria-label="Trial settings">
            {setup.home_fields(&lab)}
            if has_episodes { {input("On which episode does the novelty begin?", "number", onset, set("onset"))} } else {
                {select("Novelty", plan.novelty.code(), Novelty::all().map(|novelty| (novelty.code(), format!("{} {}", novelty.code(), novelty.name()))), set("novelty"))}
                {select("Difficulty", plan.difficulty.name(), Difficulty::ALL.map(|difficulty| (difficulty.name(), title(difficulty.name()))), set("difficulty"))}
                {select("Hint", rules.hint_level, hints, set("hint"))}
            }
            {select("Label budget, after the alarm", rules.budget, [0.0, 0.1, 0.25, 0.5, 1.0].map(|budget| (budget, format!("{:.0}% of events", 100.0 * budget))), set("budget"))}
            {run}
        </section>
        if let Some(failure) = &job.failure { <p class="advice refusal" role="alert">{failure}</p> }
        if let [ours, frozen] = &job.progress.records[..] {
            {figures(ours, frozen, job.is_running)}
            <div class="halves">
                <Figure chart={Chart::trial_accuracy(ours, frozen, job.progress.episodes)} />
                <Figure chart={Chart::novelty_probability(&ours.episodes, job.progress.episodes)} />
            </div>
            <section class="card">
                <div class="heading">
                    <h2>{"Days"}</h2>
                    if !job.is_running { {csv_button("Results CSV", "results-hearth.csv", &job.progress.records[..1])}{csv_button("Baseline CSV", "results-frozen.csv", &job.progress.records[1..])} }
                </div>
                {verdicts::strip(&ours.episodes, opened.as_ref().map(|opened| opened.0), &open)}
                <p class="muted">{"Underlined days have the novelty, and filled ones an alarm. Pick a day to open it."}</p>
            </section>
            if let Some(index) = opened.as_ref().map(|opened| opened.0).or(ours.first_alarm()).filter(|index| *index < ours.episodes.len()) {
                {verdicts::evidence(&format!("What the agent said on day {}", index + 1), &ours.episodes[index].verdict, &job.progress.layout, Html::default())}
            }
            <div>if let Some((index, day, untouched)) = (*opened).clone() {
                <Revealed key={index}><Episode day={Same(day)} untouched={untouched.map(Same)} layout={job.progress.layout.clone()} marked={ours.episodes.get(index).map_or(Vec::new(), |episode| episode.verdict.sensors.clone())} /></Revealed>
            }</div>
        } else if job.failure.is_none() {
            <p class="empty">{if job.is_running { "Training on the normal days…" } else { "Choose a home and a novelty, and run. The agent learns from normal days; then, on a day that it does not know, the home changes. These are Hearth's own trials, not WSU's." }}</p>
        }
    </> }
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
    html! {
        <div class="stats">
            {stat(outcome, "Outcome", if is_running { "running" } else if ours.trial.is_simulated { "finished, on a simulated home" } else { "finished" })}
            {stat(day(ours.onset()), "Onset", "the first day with the novelty")}
            {stat(day(ours.first_alarm()), "Alarm", metrics.median_days_to_alarm.map_or(String::new(), |days| format!("{} after the onset", counted(days as usize, "day"))))}
            {stat(metrics.nrp_last.map_or("–".into(), |nrp| format!("{:.2}", nrp.mean)), "Recovery (NRP)", "final accuracy over that before the onset; 1 is full recovery")}
        </div>
    }
}
