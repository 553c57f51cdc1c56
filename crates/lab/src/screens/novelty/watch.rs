//! The open log, with nothing injected: which days are normal, and has anything changed since?

use std::{cell::Cell, rc::Rc};

use hearth_core::home::Date;
use hearth_project::Id;
use hearth_study::{charts::Chart, trial::EpisodeRecord};
use yew::prelude::*;

use super::{
    normal_days::{FEWEST_DAYS, NormalDays, Readiness, date_of},
    settings::set,
    verdicts,
};
use crate::{
    messages::{Reply, Request, WatchedDay},
    page::{
        lab::{Lab, use_lab},
        route::{Key, Route, Screen},
        session::{Edition, Session},
    },
    parts::{controls::select, figure::Figure},
    wording::counted,
};

/// What an answer holds for.
#[derive(Clone, PartialEq)]
struct Question {
    normal: NormalDays,
    edition: Edition,
}

/// The last press of "Accept as the new normal", so that it can be taken back.
#[derive(Clone)]
struct Acceptance {
    project: Id,
    before: NormalDays,
    after: NormalDays,
}

#[component]
pub fn Watch() -> Html {
    let lab = use_lab();
    let Some(session) = lab.session() else { return Html::default() };
    let log_days = session.overview.dates.len();
    let normal = match NormalDays::read(&Route::current(), log_days) {
        Ok(normal) => normal,
        Err(refusal) => return html! { <>{settings(&session, None)}{refusal.view()}</> },
    };
    let acceptance = lab.remembered::<Option<Acceptance>>().borrow().clone();
    let acceptance = acceptance.filter(|made| made.project == session.origin.project && made.after == normal);
    let before = acceptance.map(|made| made.before);
    let question = Question { normal, edition: session.edition.clone() };
    html! { <>
        {settings(&session, Some(normal))}
        {match normal.readiness(log_days) {
            Readiness::TooFew => too_few_days(log_days),
            Readiness::Learning { missing } => learning(&session, normal, missing, before),
            Readiness::Ready => html! { <>
                {before.map(|before| accepted(&session, normal, before))}
                <Judged {question} />
            </> },
        }}
    </> }
}

/// `None` if the worker failed, which `Lab::ask` has then told the user.
async fn judge(lab: &Lab, NormalDays { first, last }: NormalDays) -> Option<Vec<WatchedDay>> {
    let verdicts = |reply| if let Reply::Verdicts(verdicts) = reply { Some(verdicts) } else { None };
    lab.answer_to(&Request::Watch { first, last }, verdicts).await
}

#[derive(Properties, PartialEq)]
struct JudgedProps {
    question: Question,
}

/// The verdicts on the days after the normal ones.
#[component]
fn Judged(JudgedProps { question }: &JudgedProps) -> Html {
    let lab = use_lab();
    let answer = use_state(|| None::<(Question, Option<Vec<WatchedDay>>)>);
    let picked = use_state(|| None::<(NormalDays, usize)>);
    use_effect_with(question.clone(), {
        let (lab, set_answer) = (lab.clone(), answer.setter());
        move |question| {
            let is_wanted = Rc::new(Cell::new(true));
            let (question, is_still_wanted) = (question.clone(), is_wanted.clone());
            wasm_bindgen_futures::spawn_local(async move {
                let days = judge(&lab, question.normal).await;
                if is_still_wanted.get() {
                    set_answer.set(Some((question, days)));
                }
            });
            move || is_wanted.set(false)
        }
    });
    let Some((_, days)) = answer.as_ref().filter(|(asked, _)| asked == question) else {
        return html! { <p class="empty" role="status">{"Comparing each later day with the normal ones…"}</p> };
    };
    let Some(days) = days.as_ref().filter(|days| !days.is_empty()) else {
        return html! { <p class="empty">{"The days could not be compared. Try other normal days."}</p> };
    };
    let normal = question.normal;
    let pick = picked.filter(|(among, index)| *among == normal && *index < days.len()).map(|(_, index)| index);
    let index = pick.or(days.iter().position(|day| day.verdict.is_alarm())).unwrap_or(days.len() - 1);
    let on_pick = Callback::from(move |index| picked.set(Some((normal, index))));
    let episodes: Vec<_> = days.iter().map(as_episode).collect();
    html! { <>
        {lab.session().map(|session| evidence(&lab, &session, &days[index], normal))}
        <Figure chart={Chart::novelty_by_date(&episodes)} />
        <section class="card">
            <h2>{format!("Days after the normal ones, counted from {}", days[0].date)}</h2>
            {verdicts::strip(&episodes, Some(index), &on_pick)}
        </section>
    </> }
}

/// So that a watched day is drawn as a trial's are.
fn as_episode(WatchedDay { date, verdict, .. }: &WatchedDay) -> EpisodeRecord {
    EpisodeRecord { date: date.clone(), is_novel: false, performance: None, macro_f1: None, verdict: verdict.clone() }
}

/// `normal` is `None` if the address was refused. A list then stays blank where it has no such day.
fn settings(session: &Session, normal: Option<NormalDays>) -> Html {
    let dates = &session.overview.dates;
    let shown = normal.unwrap_or(NormalDays::first_half(dates.len()));
    let current = |key, default: usize| Route::current().get::<String>(key).unwrap_or(default.to_string());
    let to_come = (dates.len()..=shown.last).map(|day| (day, format!("{} (to come)", date_of(dates, day))));
    let last_days = dates.iter().map(Date::to_string).enumerate().chain(to_come);
    let (first, last) = (Key::FirstNormalDay, Key::LastNormalDay);
    let name = &session.document.name;
    html! {
        <section class="card toolbar fields" aria-label="Normal days">
            {select("Normal from", current(first, shown.first), dates.iter().enumerate(), set(first))}
            {select("Normal until", current(last, shown.last), last_days, set(last))}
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

fn accepted(session: &Session, normal: NormalDays, before: NormalDays) -> Html {
    let [first, last] = [normal.first, normal.last].map(|day| date_of(&session.overview.dates, day).in_words());
    html! {
        <p class="advice" role="status">
            {format!("Accepted. The normal days are now {first} to {last}. ")}
            <a href={before.address().href()}>{"Go back to the old normal"}</a>
        </p>
    }
}

/// `before` is the normal that was given up for this one, if this tab saw that happen.
fn learning(session: &Session, normal: NormalDays, missing: usize, before: Option<NormalDays>) -> Html {
    let dates = &session.overview.dates;
    let [first, last] = [normal.first, normal.last].map(|day| date_of(dates, day).in_words());
    let wait = if missing == 0 {
        format!("Hearth has the days that it needs to learn it, and will judge those after {last}.")
    } else {
        let days = counted(missing, "more day");
        format!("Hearth needs {days}, until {last}, to learn it, and judges nothing until then.")
    };
    let (heading, way_back, label) = match before {
        Some(before) => ("Accepted as the new normal", before, "Go back to the old normal"),
        None => ("Waiting for more days", NormalDays::first_half(dates.len()), "Use the log's first days as normal"),
    };
    html! {
        <section class="card" role="status">
            <h2>{heading}</h2>
            <p>{format!("The new normal begins on {first}. {wait}")}</p>
            <p class="muted">{"The choice is kept in this page's address. Bookmark it, to return with later days."}</p>
            <div class="toolbar">
                <a class="button" href={Route::current().to(Screen::Log).href()}>{"Add later days"}</a>
                <a class="button" href={way_back.address().href()}>{label}</a>
            </div>
        </section>
    }
}

/// The verdict on one day, and what can be done about it.
fn evidence(lab: &Lab, session: &Session, judged: &WatchedDay, normal: NormalDays) -> Html {
    let day = judged.log_day;
    let this_day = Route::current().to(Screen::Day).without(&[Key::Playhead]).with(Key::Day, day);
    let after = NormalDays::beginning_on(day);
    let acceptance = Acceptance { project: session.origin.project.clone(), before: normal, after };
    let onclick = lab.on(move |lab, _| _ = lab.remembered().replace(Some(acceptance.clone())));
    let actions = html! {
        <div class="toolbar">
            <a class="button" href={this_day.href()}>{"Open this day"}</a>
            if judged.verdict.is_alarm() {
                <a class="button" href={after.address().href()} {onclick}>{"Accept as the new normal"}</a>
            }
        </div>
    };
    verdicts::evidence(&format!("On {}", judged.date), &judged.headline, &judged.verdict, &session.layout, actions)
}
