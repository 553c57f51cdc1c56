//! Labels a stretch of time, and trains again.

use std::collections::BTreeMap;

use hearth_core::home::{Date, LabelledSpan, time_of_day};
use hearth_project::{Edit, Id};
use yew::prelude::*;

use super::{
    naming::{OTHER_NAME, check_room_for, meant_by},
    stretch::{Marks, in_words, instant, touches},
    suggestions::Suggestions,
};
use crate::{
    page::{
        lab::{Lab, use_lab},
        route::Key,
        session::Session,
    },
    parts::{
        activities::{tag, title},
        controls::{input, select},
        day_links::{day_address, model_in_address},
        playhead::Move,
        time_axis::Window,
    },
};

const FIRST_ACTIVITY: &str = "cook";

/// The label that is being made. It lasts while the user goes to another day or screen.
#[derive(Clone, Default)]
struct Draft {
    marks: Marks,
    activity: Option<String>,
}

impl Draft {
    fn activity(&self) -> &str {
        self.activity.as_deref().unwrap_or(FIRST_ACTIVITY)
    }
}

/// By log.
#[derive(Default)]
struct Drafts(BTreeMap<Id, Draft>);

fn draft(lab: &Lab, session: &Session) -> Draft {
    lab.remembered::<Drafts>().borrow().0.get(&session.origin.project).cloned().unwrap_or_default()
}

pub fn marks(lab: &Lab, session: &Session) -> Marks {
    draft(lab, session).marks
}

/// An event handler that changes the log's draft.
fn on_draft<E>(lab: &Lab, session: &Session, change: impl Fn(&mut Draft, E) + 'static) -> Callback<E> {
    let project = session.origin.project.clone();
    lab.on(move |lab, event| {
        change(lab.remembered::<Drafts>().borrow_mut().0.entry(project.clone()).or_default(), event);
        lab.redraw();
    })
}

/// Includes those of labels that are too new to have been trained on.
fn known_activities(session: &Session) -> Vec<String> {
    let mut known = session.day.activities.clone();
    for activity in own_activities(session) {
        if !known.contains(activity) {
            known.push(activity.clone());
        }
    }
    known
}

fn own_activities(session: &Session) -> impl Iterator<Item = &String> {
    session.document.labels.iter().filter_map(|span| span.activity.as_ref())
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub date: Date,
    pub time: f64,
    pub act: Callback<Move>,
}

#[component]
pub fn Labelling(props: &Props) -> Html {
    let Props { date, time, .. } = *props;
    let lab = use_lab();
    let Some(session) = lab.session() else { return Html::default() };
    let here = instant(date, time);
    let draft = draft(&lab, &session);
    let is_marking = draft.marks != Marks::default();
    let mark_start = on_draft(&lab, &session, move |draft, _| draft.marks.start_at(here));
    let mark_end = on_draft(&lab, &session, move |draft, _| draft.marks.end = Some(here));
    let clear = on_draft(&lab, &session, |draft, _| draft.marks = Marks::default());
    let labels = &session.document.labels;
    let on_this_day = labels.iter().filter(|span| touches(span, date));
    html! {
        <section class="card" aria-label="Labelling">
            <h2>{"Label a stretch"}</h2>
            <p class="muted">{"Move the playhead, mark each end, and say what was happening."}</p>
            <div class="toolbar">
                <button onclick={mark_start}>{"Start here"}</button>
                <button onclick={mark_end}>{"End here"}</button>
                if is_marking { <button class="quiet" onclick={clear}>{"Clear marks"}</button> }
            </div>
            if is_marking {
                {form(&lab, &session, &draft)}
                <p class="muted" role="status">{summary(draft.marks, date)}</p>
            }
            <Suggestions on_pick={on_suggestion(&lab, &session, props.act.clone())} />
            <ul class="plain">{for on_this_day.map(|span| listed(&lab, &session, span, date))}</ul>
            if !labels.is_empty() {
                if let Some(analysis) = &session.analysis { <p class="advice">{&analysis.note}</p> }
            }
        </section>
    }
}

/// An event handler that marks a suggested stretch, and brings it into view.
fn on_suggestion(lab: &Lab, session: &Session, act: Callback<Move>) -> Callback<LabelledSpan> {
    let replace_draft = on_draft(lab, session, |draft, new| *draft = new);
    let overview = session.overview.clone();
    Callback::from(move |span: LabelledSpan| {
        let (marks, date) = (Marks::around(&span), Date::of(span.from_local_micros));
        let Some((from, to)) = marks.on_timeline_of(date) else { return };
        replace_draft.emit(Draft { marks, activity: span.activity.or(Some(OTHER_NAME.into())) });
        let day = overview.dates.iter().position(|other| *other == date).unwrap_or_default();
        day_address(model_in_address()).with(Key::Day, day).with(Key::Playhead, from / 1e3).go();
        act.emit(Move::Pause(from));
        act.emit(Move::Show(Window::around(from, to)));
    })
}

fn summary(marks: Marks, date: Date) -> String {
    match (marks.stretch(), marks.start) {
        (Ok((start, end)), _) => format!("It runs from {} to {}.", in_words(start, date), in_words(end, date)),
        (Err(unfinished), Some(start)) => format!("It starts at {}. {unfinished}", in_words(start, date)),
        (Err(unfinished), None) => unfinished.to_string(),
    }
}

fn form(lab: &Lab, session: &Session, draft: &Draft) -> Html {
    let known = known_activities(session);
    let activity = draft.activity();
    let is_new = activity != OTHER_NAME && !known.iter().any(|name| name == activity);
    let new_name = is_new.then_some(activity);
    let names = known.iter().map(String::as_str).chain(new_name).chain([OTHER_NAME]);
    let options: Vec<_> = names.map(|name| (name.to_owned(), title(name))).collect();
    let type_start = on_draft(lab, session, |draft, text: String| draft.marks.type_start(&text));
    let type_end = on_draft(lab, session, |draft, text: String| draft.marks.type_end(&text));
    let pick = on_draft(lab, session, |draft, name| draft.activity = Some(name));
    let type_name = on_draft(lab, session, move |draft, text: String| draft.activity = meant_by(&text, &known));
    let time = |mark: Option<i64>| mark.map(time_of_day).unwrap_or_default();
    html! {
        <div class="toolbar fields">
            {input("From", "time", time(draft.marks.start), type_start)}
            {input("To", "time", time(draft.marks.end), type_end)}
            {select("Activity", activity, options, pick)}
            {input("Or a new one", "text", new_name.unwrap_or_default(), type_name)}
            <button class="primary" onclick={lab.on(|lab, _| add_label(lab).unwrap_or_else(|why| lab.notify(why)))}>
                {"Label and retrain"}
            </button>
        </div>
    }
}

/// Says why not, if the draft cannot be a label.
fn add_label(lab: &Lab) -> Result<(), String> {
    let Some(session) = lab.session() else { return Ok(()) };
    let draft = draft(lab, &session);
    let activity = draft.activity();
    check_room_for(activity, session.overview.activities.iter().chain(own_activities(&session)))?;
    let span = draft.marks.span((activity != OTHER_NAME).then(|| activity.to_owned()));
    let span = span.map_err(|unfinished| format!("The stretch is not finished. {unfinished}"))?;
    on_draft(lab, &session, |draft, ()| draft.marks = Marks::default()).emit(());
    lab.edit(&session.origin.project, Edit::AddLabel(span));
    Ok(())
}

fn listed(lab: &Lab, session: &Session, span: &LabelledSpan, date: Date) -> Html {
    let own = span.clone();
    let remove = lab.on_edit(&session.origin.project, move |_| Edit::RemoveLabel(own.clone()));
    let times = span.from_local_micros..=span.to_local_micros;
    let has_events = session.day.steps.iter().any(|step| times.contains(&instant(date, step.time.into())));
    html! {
        <li class="toolbar">
            {tag(span.activity.as_deref().unwrap_or(OTHER_NAME))}
            {format!("{} to {}", in_words(span.from_local_micros, date), in_words(span.to_local_micros, date))}
            if !has_events { <span class="badge">{"No events in it on this day"}</span> }
            <button class="quiet" onclick={remove}>{"Remove"}</button>
        </li>
    }
}
