//! Labels a stretch of the day, and trains again.

use hearth_core::home::{Date, LabelledSpan, time_of_day};
use yew::prelude::*;

use crate::{
    page::lab::use_lab,
    parts::{
        activities::{tag, title},
        controls::{input, select},
        timeline::{DAY_MS, clock},
    },
};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub date: Date,
    pub time: f64,
    /// Milliseconds after midnight; the timeline shades it.
    pub selection: UseStateHandle<Option<(f64, f64)>>,
}

fn parse_time(text: &str) -> f64 {
    text.split(':').zip([3_600e3, 60e3, 1e3]).map(|(part, unit)| part.parse().unwrap_or(0.0) * unit).sum()
}

#[component]
pub fn Labelling(Props { date, time, selection }: &Props) -> Html {
    let (lab, activity, date, time) = (use_lab(), use_state(|| "cook".to_owned()), *date, *time);
    let Some(session) = lab.session() else { return Html::default() };
    let (from, to) = selection.unwrap_or((time, time));
    let select_stretch = {
        let set = selection.setter();
        Callback::from(move |ends| set.set(Some(ends)))
    };
    let overnight = if to < from { DAY_MS } else { 0.0 };
    let add = {
        let (selection, activity) =
            (selection.clone(), Some(activity.trim().to_owned()).filter(|name| name != "other" && !name.is_empty()));
        lab.on(move |lab, _| {
            let [from_local_micros, to_local_micros] =
                [from, to + overnight + 999.0].map(|time| date.midnight() + time as i64 * 1_000);
            lab.change_project(|project| {
                project.labels.push(LabelledSpan { from_local_micros, to_local_micros, activity: activity.clone() })
            });
            selection.set(None);
        })
    };
    let labels =
        session.kept.project.labels.iter().enumerate().filter(|(_, span)| Date::of(span.from_local_micros) == date);
    let listed = |(index, span): (usize, &LabelledSpan)| {
        let remove = lab.on(move |lab, _| lab.change_project(|project| _ = project.labels.remove(index)));
        html! {
            <li class="toolbar">
                {tag(span.activity.as_deref().unwrap_or("other"))}
                {format!("{} to {}", time_of_day(span.from_local_micros), time_of_day(span.to_local_micros))}
                <button class="quiet" onclick={remove}>{"Remove"}</button>
            </li>
        }
    };
    let set_activity = {
        let set = activity.setter();
        Callback::from(move |name| set.set(name))
    };
    let known = &session.day.activities;
    let own = Some(&**activity).filter(|name| *name != "other" && !known.iter().any(|known| known == name));
    let options = known.iter().map(String::as_str).chain(own).chain(["other"]).map(|name| (name, title(name)));
    html! {
        <section class="card" aria-label="Labelling">
            <h2>{"Label a stretch"}</h2>
            <p class="muted">{"Move the playhead, mark each end, and say what was happening."}</p>
            <div class="toolbar">
                <button onclick={select_stretch.reform(move |_| (time, to.max(time)))}>{"Start here"}</button>
                <button onclick={select_stretch.reform(move |_| (from.min(time), time))}>{"End here"}</button>
            </div>
            if selection.is_some() {
                <div class="toolbar fields">
                    {input("From", "time", clock(from), select_stretch.reform(move |text: String| (parse_time(&text), to)))}
                    {input("To", "time", clock(to), select_stretch.reform(move |text: String| (from, parse_time(&text))))}
                    {select("Activity", &*activity, options, set_activity.clone())}
                    {input("Or a new one", "text", own.unwrap_or_default(), set_activity)}
                    <button class="primary" disabled={to == from || session.analysis.is_none()} onclick={add}>{"Label and retrain"}</button>
                </div>
                if to < from { <p class="muted">{"This stretch runs through midnight, into the next day."}</p> }
            }
            <ul class="plain">{for labels.map(listed)}</ul>
            if let Some(analysis) = session.analysis.filter(|_| !session.kept.project.labels.is_empty()) { <p class="advice">{&analysis.note}</p> }
        </section>
    }
}
