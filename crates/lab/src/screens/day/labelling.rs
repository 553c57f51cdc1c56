//! Labels a stretch of the day, and trains again.

use hearth_core::home::{Date, LabelledSpan, time_of_day};
use hearth_project::Edit;
use yew::prelude::*;

use crate::{
    page::{
        lab::{Lab, use_lab},
        session::Session,
    },
    parts::{
        activities::{tag, title},
        controls::{input, select, store_in},
        time_axis::{DAY_MS, clock},
    },
};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub date: Date,
    pub time: f64,
    /// Milliseconds after midnight; the timeline shades it.
    pub selection: UseStateHandle<Option<(f64, f64)>>,
}

/// `hh:mm` or `hh:mm:ss`, in milliseconds after midnight.
fn parse_time(text: &str) -> f64 {
    text.split(':').zip([3_600e3, 60e3, 1e3]).map(|(part, unit)| part.parse().unwrap_or(0.0) * unit).sum()
}

/// A stretch takes in the whole of its last second, and runs into the next day if it ends before it starts.
fn labelled_span(date: Date, (from, to): (f64, f64), activity: &str) -> LabelledSpan {
    let overnight = if to < from { DAY_MS } else { 0.0 };
    let local_micros = |time: f64| date.midnight() + time as i64 * 1_000;
    let activity = match activity.trim() {
        "" | "other" => None,
        name => Some(name.to_owned()),
    };
    LabelledSpan {
        from_local_micros: local_micros(from),
        to_local_micros: local_micros(to + overnight + 999.0),
        activity,
    }
}

#[component]
pub fn Labelling(props: &Props) -> Html {
    let lab = use_lab();
    let activity = use_state(|| "cook".to_owned());
    let Some(session) = lab.session() else { return Html::default() };
    let time = props.time;
    let (from, to) = props.selection.unwrap_or((time, time));
    let select_stretch = store_in(&props.selection).reform(Some);
    let labels = &session.document.labels;
    let on_this_day = labels.iter().filter(|span| Date::of(span.from_local_micros) == props.date);
    html! {
        <section class="card" aria-label="Labelling">
            <h2>{"Label a stretch"}</h2>
            <p class="muted">{"Move the playhead, mark each end, and say what was happening."}</p>
            <div class="toolbar">
                <button onclick={select_stretch.reform(move |_| (time, to.max(time)))}>{"Start here"}</button>
                <button onclick={select_stretch.reform(move |_| (from.min(time), time))}>{"End here"}</button>
            </div>
            if props.selection.is_some() {
                {form(&lab, &session, props, (from, to), &activity)}
                if to < from { <p class="muted">{"This stretch runs through midnight, into the next day."}</p> }
            }
            <ul class="plain">{for on_this_day.map(|span| listed(&lab, &session, span))}</ul>
            if !labels.is_empty() {
                if let Some(analysis) = &session.analysis { <p class="advice">{&analysis.note}</p> }
            }
        </section>
    }
}

fn form(
    lab: &Lab,
    session: &Session,
    props: &Props,
    (from, to): (f64, f64),
    activity: &UseStateHandle<String>,
) -> Html {
    let set_from = store_in(&props.selection).reform(move |text: String| Some((parse_time(&text), to)));
    let set_to = store_in(&props.selection).reform(move |text: String| Some((from, parse_time(&text))));
    let known = &session.day.activities;
    let is_new = **activity != "other" && !known.contains(activity);
    let new_name = is_new.then_some(activity.as_str());
    let options = known.iter().map(String::as_str).chain(new_name).chain(["other"]).map(|name| (name, title(name)));
    let span = labelled_span(props.date, (from, to), activity);
    let selection = props.selection.clone();
    let add = lab.on_edit(&session.origin.project, move |_| {
        selection.set(None);
        Edit::AddLabel(span.clone())
    });
    html! {
        <div class="toolbar fields">
            {input("From", "time", clock(from), set_from)}
            {input("To", "time", clock(to), set_to)}
            {select("Activity", &**activity, options, store_in(activity))}
            {input("Or a new one", "text", new_name.unwrap_or_default(), store_in(activity))}
            <button class="primary" disabled={to == from} onclick={add}>
                {"Label and retrain"}
            </button>
        </div>
    }
}

fn listed(lab: &Lab, session: &Session, span: &LabelledSpan) -> Html {
    let own = span.clone();
    let remove = lab.on_edit(&session.origin.project, move |_| Edit::RemoveLabel(own.clone()));
    html! {
        <li class="toolbar">
            {tag(span.activity.as_deref().unwrap_or("other"))}
            {format!("{} to {}", time_of_day(span.from_local_micros), time_of_day(span.to_local_micros))}
            <button class="quiet" onclick={remove}>{"Remove"}</button>
        </li>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stretch_that_ends_before_it_starts_runs_overnight() {
        let span = labelled_span(Date::default(), (parse_time("23:00"), parse_time("01:00:30")), " sleep ");
        assert_eq!(span.to_local_micros - span.from_local_micros, 7_230_999_000);
        assert_eq!(span.activity.as_deref(), Some("sleep"));
    }
}
