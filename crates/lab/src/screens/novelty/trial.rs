//! One trial, filling in day by day.

use std::rc::Rc;

use hearth_core::home::Layout;
use hearth_study::{
    charts::Chart,
    trial::{Difficulty, Novelty, Protocol, TrialRecord},
};
use yew::prelude::*;

use super::{
    episode::Episode,
    job::{Job, Progress, Status},
    outcome,
    running::{csv_button, use_run},
    settings::{BUDGET, DIFFICULTY, HINT, NOVELTY, ONSET, PROTOCOL},
    setup::{self, HINTS, Setup},
    verdicts,
};
use crate::{
    messages::{DayView, Reply, Request},
    page::lab::{Lab, use_lab},
    parts::{activities::title, appearing::Revealed, figure::Figure, same::Same},
};

const INVITATION: &str = "Choose a home and a novelty, and run. The agent learns from normal days; \
    then, on a day that it does not know, the home changes. These are Hearth's own trials, not WSU's.";
const LABEL_BUDGETS: [f64; 5] = [0.0, 0.1, 0.25, 0.5, 1.0];
const PROTOCOLS: [(Protocol, &str); 2] =
    [(Protocol::Hearth, "Hearth's: accuracy withheld"), (Protocol::Wsu, "WSU's: accuracy told")];

#[derive(Default)]
struct Played {
    /// The simulated home's, or the one that the log alone gives.
    layout: Rc<Layout>,
    /// Ours, then the frozen baseline.
    records: Vec<TrialRecord>,
    episodes: usize,
}

impl Progress for Played {
    const KEEPS_WORKER: bool = true;

    fn take(&mut self, reply: Reply) {
        match reply {
            Reply::TrialStarted { layout, records, episodes } => {
                *self = Self { layout: layout.into(), records: records.to_vec(), episodes }
            }
            Reply::Episode(episodes) => {
                for (record, episode) in self.records.iter_mut().zip(*episodes) {
                    record.episodes.push(episode);
                }
            }
            _ => {}
        }
    }
}

/// A day that the user has picked from a job's strip.
#[derive(Clone, Copy, PartialEq)]
struct Pick {
    job: u32,
    index: usize,
}

/// A picked day's events, from the worker.
struct OpenedDay {
    pick: Pick,
    day: Rc<DayView>,
    /// The same day with no novelty.
    untouched: Option<Rc<DayView>>,
}

#[component]
pub fn Trial() -> Html {
    let lab = use_lab();
    let run = use_run::<Played>(Setup::of_trial);
    let picked = use_state(|| None::<Pick>);
    let opened = use_state(|| None::<OpenedDay>);
    let on_pick = {
        let (lab, job, set_picked, set_opened) = (lab.clone(), run.job.clone(), picked.setter(), opened.setter());
        Callback::from(move |index| {
            let Some(job) = job.as_ref().map(|job| job.borrow()) else { return };
            let pick = Pick { job: job.serial, index };
            set_picked.set(Some(pick));
            open_day(&lab, &job, pick, set_opened.clone());
        })
    };
    let shown = run.job.as_ref().map(|job| {
        let job = job.borrow();
        let pick = picked.filter(|pick| pick.job == job.serial);
        let opened = opened.as_ref().filter(|opened| Some(opened.pick) == pick);
        results(&job, &layout_of(&lab, &job), pick.map(|pick| pick.index), opened, &on_pick)
    });
    html! { <>
        {settings(&lab, run.button)}
        {run.notes}
        if let Some(shown) = shown { {shown} } else if !run.is_refused { <p class="empty">{INVITATION}</p> }
    </> }
}

fn settings(lab: &Lab, run_button: Html) -> Html {
    let novelties = Novelty::all().map(|novelty| (novelty.code(), format!("{} {}", novelty.code(), novelty.name())));
    let difficulties = Difficulty::ALL.map(|difficulty| (difficulty.name(), title(difficulty.name())));
    let budgets = LABEL_BUDGETS.map(|budget| (budget, format!("{:.0}% of events", 100.0 * budget)));
    html! {
        <section class="card toolbar fields" aria-label="Trial settings">
            {setup::home_field(lab)}
            if setup::recorded_episodes(lab).is_some() {
                {ONSET.number_field()}
            } else {
                {setup::seed_and_days_fields()}
                {NOVELTY.list(novelties)}
                {DIFFICULTY.list(difficulties)}
                {HINT.list(HINTS)}
            }
            {BUDGET.list(budgets)}
            {PROTOCOL.list(PROTOCOLS.map(|(protocol, text)| (protocol.name(), text)))}
            {run_button}
        </section>
    }
}

/// A trial on the user's log is drawn on the user's plan, as that stands now.
fn layout_of(lab: &Lab, job: &Job<Played>) -> Rc<Layout> {
    let own = lab.session().filter(|session| job.setup.project() == Some(&session.origin.project));
    own.map_or_else(|| job.progress.layout.clone(), |session| session.layout)
}

fn results(
    job: &Job<Played>,
    layout: &Rc<Layout>,
    picked: Option<usize>,
    opened: Option<&OpenedDay>,
    on_pick: &Callback<usize>,
) -> Html {
    let Played { records, episodes, .. } = &job.progress;
    let [ours, frozen] = &records[..] else { return before_first_day(&job.status) };
    html! { <>
        {outcome::figures(ours, frozen, *episodes, &job.status)}
        <div class="halves">
            <Figure chart={Chart::trial_accuracy(ours, frozen, *episodes)} />
            <Figure chart={Chart::novelty_probability(&ours.episodes, *episodes)} />
        </div>
        {days_card(job, ours, picked, on_pick)}
        {picked.or(ours.first_alarm()).and_then(|index| evidence(ours, index, layout))}
        <div>
            if let Some(opened) = opened {
                {episode(ours, opened, layout)}
            } else if picked.is_some() {
                <p class="advice" role="status">{why_no_episode(&job.status)}</p>
            }
        </div>
    </> }
}

fn before_first_day(status: &Status) -> Html {
    match status {
        Status::Running => html! { <p class="empty" role="status">{"Training on the normal days…"}</p> },
        Status::Stopped => html! { <p class="empty">{"Stopped before the first day, so there is no outcome."}</p> },
        Status::Finished | Status::Failed(_) => Html::default(),
    }
}

fn why_no_episode(status: &Status) -> &'static str {
    match status {
        Status::Running => "This day's events open when the trial has finished.",
        Status::Finished => "Opening the day…",
        Status::Stopped | Status::Failed(_) => "A day's events can be played only in a trial that has run to its end.",
    }
}

fn days_card(job: &Job<Played>, ours: &TrialRecord, picked: Option<usize>, on_pick: &Callback<usize>) -> Html {
    html! {
        <section class="card">
            <div class="heading">
                <h2>{"Days"}</h2>
                if job.status == Status::Finished {
                    {csv_button("Results CSV", "results-hearth.csv", &job.progress.records[..1])}
                    {csv_button("Baseline CSV", "results-frozen.csv", &job.progress.records[1..])}
                }
            </div>
            {verdicts::strip(&ours.episodes, picked, on_pick)}
            <p class="muted">{"Underlined days have the novelty, and filled ones an alarm. Pick a day to open it."}</p>
        </section>
    }
}

fn open_day(lab: &Lab, job: &Job<Played>, pick: Pick, set_opened: UseStateSetter<Option<OpenedDay>>) {
    let Some(link) = &job.link else { return };
    let lab = lab.clone();
    link.ask(&Request::TrialDay(pick.index), &[], move |reply| match reply {
        Reply::TrialDay(day, untouched) => {
            set_opened.set(Some(OpenedDay { pick, day: Rc::new(day), untouched: untouched.map(Rc::from) }))
        }
        Reply::Failed(cause) => lab.notify(cause),
        _ => {}
    });
}

fn evidence(ours: &TrialRecord, index: usize, layout: &Rc<Layout>) -> Option<Html> {
    let heading = format!("What the agent said on day {}", index + 1);
    Some(verdicts::evidence(&heading, "No change", &ours.episodes.get(index)?.verdict, layout, Html::default()))
}

fn episode(ours: &TrialRecord, opened: &OpenedDay, layout: &Rc<Layout>) -> Html {
    let marked = ours.episodes.get(opened.pick.index).map_or(Vec::new(), |episode| episode.verdict.sensors.clone());
    html! {
        <Revealed key={opened.pick.index}>
            <Episode day={Same(opened.day.clone())} untouched={opened.untouched.clone().map(Same)}
                layout={layout.clone()} {marked} />
        </Revealed>
    }
}
