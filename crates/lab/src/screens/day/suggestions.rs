//! The stretches that are most worth labelling next.

use std::{collections::BTreeSet, rc::Rc};

use hearth_core::home::{Date, LabelledSpan, MINUTE, time_of_day};
use hearth_project::{Basis, Id};
use yew::prelude::*;

use crate::{
    messages::{Reply, Request},
    page::{
        lab::{Lab, use_lab},
        session::{Edition, Session},
    },
    parts::activities::tag,
    wording::short_date,
};

/// Several, since nobody remembers every one.
const AT_A_TIME: usize = 5;
const HOW: &str = "Each stands for many like it. Pick one that you remember, and correct the guess if it is wrong.";

/// The logs for which the user has asked.
#[derive(Default)]
struct Wanted(BTreeSet<Id>);

#[derive(Clone, PartialEq)]
struct Question {
    basis: Rc<Basis>,
    count: usize,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub on_pick: Callback<LabelledSpan>,
}

#[component]
pub fn Suggestions(Props { on_pick }: &Props) -> Html {
    let lab = use_lab();
    let session = lab.session();
    let is_wanted =
        session.as_ref().is_some_and(|own| lab.remembered::<Wanted>().borrow().0.contains(&own.origin.project));
    let count = use_state(|| AT_A_TIME);
    let spans = use_proposals(&lab, session.as_ref().filter(|_| is_wanted), *count);
    let can_be_more = spans.as_ref().is_some_and(|spans| spans.len() == *count);
    let show_more = move |_| count.set(*count + AT_A_TIME);
    let Some(Session { origin, .. }) = session else { return Html::default() };
    let toggle = lab.on(move |lab, _| {
        let wanted = lab.remembered::<Wanted>();
        if !wanted.borrow_mut().0.remove(&origin.project) {
            wanted.borrow_mut().0.insert(origin.project.clone());
        }
        lab.redraw();
    });
    let list = match spans.as_deref() {
        _ if !is_wanted => Html::default(),
        None => html! { <p class="muted" role="status">{"Looking for stretches worth labelling…"}</p> },
        Some([]) => html! { <p class="muted" role="status">{"Nothing is left to label."}</p> },
        Some(spans) => html! { <>
            <p class="muted">{HOW}</p>
            <ul class="plain" aria-label="Suggestions">{for spans.iter().map(|span| suggestion(span, on_pick))}</ul>
            if can_be_more { <button class="quiet" onclick={show_more}>{"More suggestions"}</button> }
        </> },
    };
    html! { <>
        <div class="toolbar">
            <button aria-expanded={is_wanted.to_string()} onclick={toggle}>
                {if is_wanted { "Hide suggestions" } else { "Suggest what to label" }}
            </button>
        </div>
        {list}
    </> }
}

/// Asks again after each label. `None` until the answer comes.
#[hook]
fn use_proposals(lab: &Lab, session: Option<&Session>, count: usize) -> Option<Vec<LabelledSpan>> {
    let answer = use_state(|| None::<(Question, Vec<LabelledSpan>)>);
    let current = session.filter(|session| !session.freshness.is_superseded());
    let question = current.map(|session| Question { basis: session.origin.basis.clone(), count });
    let spans = answer.as_ref().filter(|(asked, _)| Some(asked) == question.as_ref()).map(|(_, spans)| spans.clone());
    // An answer about an earlier edition is dropped, so each new one asks until there is an answer.
    let edition = current.filter(|_| spans.is_none()).map(|session| session.edition.clone());
    use_effect_with(question.zip(edition), {
        let (lab, set_answer) = (lab.clone(), answer.setter());
        move |due: &Option<(Question, Edition)>| {
            let Some((question, _)) = due.clone() else { return };
            lab.ask(&Request::Proposals(question.count), move |_, reply| {
                if let Reply::Proposals(spans) = reply {
                    set_answer.set(Some((question.clone(), spans)));
                }
            });
        }
    });
    spans
}

fn suggestion(span: &LabelledSpan, on_pick: &Callback<LabelledSpan>) -> Html {
    let (from, to) = (span.from_local_micros, span.to_local_micros);
    let minutes = (to - from) / MINUTE + 1;
    let when = format!("{}, {:.5}, {minutes} min", short_date(Date::of(from)), time_of_day(from));
    let picked = span.clone();
    html! {
        <li class="toolbar">
            <button class="quiet" onclick={on_pick.reform(move |_| picked.clone())}>{when}</button>
            {span.activity.as_deref().map(tag)}
        </li>
    }
}
