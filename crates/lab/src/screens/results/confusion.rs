//! What was mistaken for what. A cell lists its moments, and each opens its day.

use hearth_core::activity::Evaluation;
use yew::prelude::*;

use crate::{
    messages::{Moment, Reply, Request},
    page::{lab::use_lab, route::Route},
    parts::{
        activities::{tag, title},
        controls::{table, thousands},
        timeline::clock,
    },
};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub evaluation: Evaluation,
}

#[component]
pub fn Matrix(Props { evaluation }: &Props) -> Html {
    let (lab, opened) = (use_lab(), use_state(|| None::<(String, Vec<Moment>)>));
    let (names, counts) = (&evaluation.activity_order, &evaluation.confusion.counts);
    let used: Vec<_> = (0..names.len())
        .filter(|own| (0..names.len()).any(|other| counts[*own][other] + counts[other][*own] > 0))
        .collect();
    let cell = |truth: usize, answer: usize| {
        let (count, set) = (counts[truth][answer], opened.setter());
        let shade = (f64::from(count) / f64::from(counts[truth].iter().sum::<u32>().max(1))).sqrt() * 4.0;
        let meaning = format!("{} predicted as {}", title(&names[truth]), title(&names[answer]).to_lowercase());
        let label = format!("{} events: {meaning}", thousands(count as usize));
        let onclick = lab.on(move |lab, _| {
            let (set, meaning) = (set.clone(), meaning.clone());
            lab.ask(&Request::Moments { truth: truth as u8, answer: answer as u8 }, move |_, reply| {
                if let Reply::Moments(moments) = reply {
                    set.set(Some((meaning.clone(), moments)))
                }
            });
        });
        let class = classes!("cell", if truth == answer { "good" } else { "bad" }, format!("shade-{}", shade.ceil()));
        html! { <td>if count > 0 { <button {class} aria-label={label} {onclick}>{thousands(count as usize)}</button> }</td> }
    };
    let rows = used.iter().map(|truth| html! { <tr><th scope="row">{tag(&names[*truth])}</th>{for used.iter().map(|answer| cell(*truth, *answer))}</tr> });
    let dates = lab.session().map(|session| session.overview.dates.clone()).unwrap_or_default();
    let link = |moment: &Moment| {
        let href = Route::current().to("day").with("day", moment.day).with("at", f64::from(moment.time) / 1e3).href();
        let date = dates.get(moment.day).map_or(String::new(), ToString::to_string);
        html! { <a class="button" {href}>{format!("{date} {} · {} events", clock(moment.time.into()), moment.events)}</a> }
    };
    html! {
        <section class="card matrix">
            <h2>{"Confusion"}</h2>
            <p class="muted">{"Rows are labels and columns are answers. Pick a cell to see when it happened."}</p>
            {table("Confusion matrix", ["Label".into()].into_iter().chain(used.iter().map(|answer| title(&names[*answer]))), rows)}
            if let Some((meaning, moments)) = &*opened {
                <h3>{format!("{meaning}: the longest runs")}</h3>
                <div class="toolbar moments">{for moments.iter().map(link)}</div>
            }
        </section>
    }
}
