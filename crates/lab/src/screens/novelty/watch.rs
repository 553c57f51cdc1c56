//! The open log, with nothing injected: which days are normal, and has anything changed since?

use std::rc::Rc;

use hearth_core::{home::Date, novelty::Profile, protocol::Verdict};
use hearth_study::{charts::Chart, trial::EpisodeRecord};
use yew::prelude::*;

use super::{setup::set, verdicts};
use crate::{
    messages::{Reply, Request},
    page::{
        lab::use_lab,
        route::{Key, Route, Screen},
        session::Session,
    },
    parts::{
        controls::{select, store_in},
        figure::Figure,
    },
};

const FEWEST_DAYS: usize = Profile::FEWEST_DAYS;

/// The days that later ones are compared with, by their places in the log. Both ends count.
#[derive(Clone, Copy, PartialEq)]
struct NormalDays {
    first: usize,
    last: usize,
}

impl NormalDays {
    /// The first half of the log, unless the address says otherwise.
    fn in_address(log_days: usize) -> Self {
        let route = Route::current();
        let first = route.get::<usize>(Key::FirstNormalDay).unwrap_or(0);
        let last = route.get::<usize>(Key::LastNormalDay).unwrap_or((log_days / 2).max(FEWEST_DAYS) - 1);
        Self { first: first.min(log_days), last: last.min(log_days) }
    }

    /// There are enough to learn from, and a day after them to judge.
    fn suffice(self, log_days: usize) -> bool {
        self.last + 1 >= self.first + FEWEST_DAYS && self.last + 1 < log_days
    }
}

#[component]
pub fn Watch() -> Html {
    let lab = use_lab();
    let days = use_state(Vec::<EpisodeRecord>::new);
    let picked = use_state(|| None);
    let overview = lab.session().map(|session| session.overview);
    let log_days = overview.as_ref().map_or(0, |overview| overview.dates.len());
    let normal = NormalDays::in_address(log_days);
    use_effect_with((normal, overview.as_ref().map(Rc::as_ptr)), {
        let (lab, set_days, set_picked) = (lab.clone(), days.setter(), picked.setter());
        move |_| {
            set_days.set(Vec::new());
            set_picked.set(None);
            if normal.suffice(log_days) {
                lab.ask(&Request::Watch { first: normal.first, last: normal.last }, move |_, reply| {
                    if let Reply::Verdicts(verdicts) = reply {
                        set_days.set(verdicts.into_iter().map(as_episode).collect());
                    }
                });
            }
        }
    });
    let Some(session) = lab.session() else { return Html::default() };
    let alarm = days.iter().position(|day| day.verdict.is_alarm());
    let shown = picked.or(alarm).or(days.len().checked_sub(1)).filter(|index| *index < days.len());
    html! { <>
        {settings(&session, normal)}
        if !normal.suffice(log_days) { {too_few_days(log_days)} }
        if let Some(index) = shown {
            {evidence(&session, &days[index], normal.last + 1 + index)}
            <Figure chart={Chart::novelty_probability(&days, days.len())} />
            <section class="card">
                <h2>{format!("Days after the normal ones, counted from {}", days[0].date)}</h2>
                {verdicts::strip(&days, Some(index), &store_in(&picked).reform(Some))}
            </section>
        }
    </> }
}

/// So that a watched day is drawn as a trial's are.
fn as_episode((date, verdict): (Date, Verdict)) -> EpisodeRecord {
    EpisodeRecord { date: date.to_string(), is_novel: false, performance: None, macro_f1: None, verdict }
}

fn settings(session: &Session, normal: NormalDays) -> Html {
    let dates = &session.overview.dates;
    let last = normal.last.min(dates.len() - 1);
    let name = &session.document.name;
    html! {
        <section class="card toolbar fields" aria-label="Normal days">
            {select("Normal from", normal.first, dates.iter().enumerate(), set(Key::FirstNormalDay))}
            {select("Normal until", last, dates.iter().enumerate(), set(Key::LastNormalDay))}
            <p class="muted">{format!("{name}: each later day is compared with these. No labels are needed.")}</p>
        </section>
    }
}

fn too_few_days(log_days: usize) -> Html {
    let simulated_trial = Route::current().to(Screen::Novelty).with(Key::Run, 1);
    html! {
        <p class="empty">
            {format!("This needs {FEWEST_DAYS} normal days and at least one day after them. ")}
            if log_days > FEWEST_DAYS {
                {"Choose other days."}
            } else {
                {format!("This log has {log_days}. Open a longer one, or ")}
                <a href={simulated_trial.href()}>{"watch a simulated home change"}</a>{"."}
            }
        </p>
    }
}

/// The verdict on the log's day number `day`, and what can be done about it.
fn evidence(session: &Session, judged: &EpisodeRecord, day: usize) -> Html {
    let this_day = Route::current().to(Screen::Day).without(&[Key::Playhead]).with(Key::Day, day);
    let last = (day + FEWEST_DAYS - 1).min(session.overview.dates.len() - 1);
    let new_normal = Route::current().with(Key::FirstNormalDay, day).with(Key::LastNormalDay, last);
    let actions = html! {
        <div class="toolbar">
            <a class="button" href={this_day.href()}>{"Open this day"}</a>
            if judged.verdict.is_alarm() { <a class="button" href={new_normal.href()}>{"Accept as the new normal"}</a> }
        </div>
    };
    verdicts::evidence(&format!("On {}", judged.date), &judged.verdict, &session.layout, actions)
}
