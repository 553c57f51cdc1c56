//! What was mistaken for what. A cell lists its moments, and each opens its day.

use hearth_core::activity::Evaluation;
use yew::prelude::*;

use crate::{
    messages::{Moment, Reply, Request},
    page::{lab::use_lab, route::Route},
    parts::{
        activities::{tag, title},
        appearing::Revealed,
        controls::table,
        timeline::clock,
    },
    wording::{counted, thousands},
};

/// A moment opens with half an hour on show.
const ZOOM: u32 = 48;

/// Each kind of mistake as its events, its label and its answer.
fn mistakes(evaluation: &Evaluation) -> impl Iterator<Item = (u32, usize, usize)> {
    let rows = evaluation.confusion.counts.iter().enumerate();
    rows.flat_map(|(truth, row)| row.iter().enumerate().map(move |(answer, count)| (*count, truth, answer)))
        .filter(|(count, truth, answer)| *count > 0 && truth != answer)
}

fn meaning(names: &[String], truth: usize, answer: usize) -> String {
    format!("{} predicted as {}", title(&names[truth]), title(&names[answer]).to_lowercase())
}

/// The picked cell is in the address, so that Back returns to its list.
fn address_of(truth: usize, answer: usize) -> Route {
    Route::current().with("label", truth).with("answer", answer)
}

pub fn commonest_mistake(evaluation: &Evaluation) -> Option<Html> {
    let (count, truth, answer) = mistakes(evaluation).max()?;
    let text =
        format!("{}, on {}", meaning(&evaluation.activity_order, truth, answer), counted(count as usize, "event"));
    Some(
        html! { <p class="advice">{"The commonest mistake: "}<a href={address_of(truth, answer).href()}>{text}</a>{"."}</p> },
    )
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub evaluation: Evaluation,
}

#[component]
pub fn Matrix(Props { evaluation }: &Props) -> Html {
    let (lab, route, opened) = (use_lab(), Route::current(), use_state(|| None::<(String, Vec<Moment>)>));
    let (names, counts) = (&evaluation.activity_order, &evaluation.confusion.counts);
    let picked =
        route.get::<usize>("label").zip(route.get("answer")).filter(|(truth, answer)| *truth.max(answer) < names.len());
    use_effect_with(picked.map(|(truth, answer)| (truth as u8, answer as u8, meaning(names, truth, answer))), {
        let (lab, set) = (lab.clone(), opened.setter());
        move |picked| {
            let Some((truth, answer, meaning)) = picked.clone() else { return set.set(None) };
            lab.ask(&Request::Moments { truth, answer }, move |_, reply| {
                if let Reply::Moments(moments) = reply {
                    set.set(Some((meaning.clone(), moments)))
                }
            });
        }
    });
    let used: Vec<_> = (0..names.len())
        .filter(|own| (0..names.len()).any(|other| counts[*own][other] + counts[other][*own] > 0))
        .collect();
    let most_wrong = mistakes(evaluation).max().unwrap_or_default().0;
    let cell = |truth: usize, answer: usize| {
        let (count, is_right) = (counts[truth][answer], truth == answer);
        let share = f64::from(count) / f64::from(if is_right { counts[truth].iter().sum() } else { most_wrong }.max(1));
        let label = format!("{}: {}", counted(count as usize, "event"), meaning(names, truth, answer));
        let class =
            classes!("cell", if is_right { "good" } else { "bad" }, format!("shade-{}", (share * 4.0 + 0.4).round()));
        let is_picked = (picked == Some((truth, answer))).to_string();
        html! { <td>if count > 0 { <button {class} aria-label={label} aria-pressed={is_picked} onclick={move |_| address_of(truth, answer).go()}>{thousands(count as usize)}</button> }</td> }
    };
    let rows = used.iter().map(|truth| html! { <tr><th scope="row">{tag(&names[*truth])}</th>{for used.iter().map(|answer| cell(*truth, *answer))}</tr> });
    let dates = lab.session().map(|session| session.overview.dates.clone()).unwrap_or_default();
    let link = |moment: &Moment| {
        let href =
            route.to("day").with("day", moment.day).with("at", f64::from(moment.time) / 1e3).with("zoom", ZOOM).href();
        let date = dates.get(moment.day).map_or(String::new(), ToString::to_string);
        html! { <a class="button" {href}>{format!("{date} {} · {}", clock(moment.time.into()), counted(moment.events as usize, "event"))}</a> }
    };
    html! {
        <section class="card matrix">
            <h2>{"Confusion"}</h2>
            <p class="muted">{"Rows are labels and columns are answers. Stronger orange is a commoner mistake. Pick a cell to see when it happened."}</p>
            {table("Confusion matrix", ["Label".into()].into_iter().chain(used.iter().map(|answer| title(&names[*answer]))), rows)}
            <div>if let Some((meaning, moments)) = &*opened {
                <Revealed key={meaning.clone()}>
                    <h3>{format!("{meaning}: the longest runs")}</h3>
                    <div class="toolbar moments">{for moments.iter().map(link)}</div>
                </Revealed>
            }</div>
        </section>
    }
}
