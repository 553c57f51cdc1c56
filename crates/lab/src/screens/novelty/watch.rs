//! The open log, with nothing injected: which days are normal, and has anything changed since?

use hearth_study::{charts::Chart, trial::EpisodeRecord};
use yew::prelude::*;

use super::{setup::set, verdicts};
use crate::{
    messages::{Reply, Request},
    page::{lab::use_lab, route::Route},
    parts::{controls::select, figure::Figure},
};

const FEWEST_DAYS: usize = hearth_core::novelty::Profile::FEWEST_DAYS;

#[component]
pub fn Watch() -> Html {
    let (lab, route) = (use_lab(), Route::current());
    let (days, picked) = (use_state(Vec::<EpisodeRecord>::new), use_state(|| None));
    let overview = lab.session().map(|session| session.overview);
    let dates = overview.as_ref().map_or(&[][..], |overview| &overview.dates);
    let first = route.get::<usize>("from").unwrap_or(0).min(dates.len());
    let last = route.get::<usize>("to").unwrap_or((dates.len() / 2).max(FEWEST_DAYS) - 1).min(dates.len());
    let has_enough = last + 1 >= first + FEWEST_DAYS && last + 1 < dates.len();
    use_effect_with((first, last, overview.as_ref().map(std::rc::Rc::as_ptr)), {
        let (lab, set_days, set_picked) = (lab.clone(), days.setter(), picked.setter());
        move |_| {
            set_days.set(Vec::new());
            set_picked.set(None);
            if has_enough {
                lab.ask(&Request::Watch { first, last }, move |_, reply| {
                    if let Reply::Verdicts(verdicts) = reply {
                        set_days.set(
                            verdicts
                                .into_iter()
                                .map(|(date, verdict)| EpisodeRecord {
                                    date: date.to_string(),
                                    is_novel: false,
                                    performance: None,
                                    macro_f1: None,
                                    verdict,
                                })
                                .collect(),
                        );
                    }
                });
            }
        }
    });
    let Some(session) = lab.session() else { return Html::default() };
    let alarm = days.iter().position(|day| day.verdict.is_alarm());
    let shown = picked.or(alarm).or(days.len().checked_sub(1)).filter(|index| *index < days.len());
    let actions = |index: usize| {
        let day = last + 1 + index;
        html! {
            <div class="toolbar">
                <a class="button" href={route.to("day").without(&["at"]).with("day", day).href()}>{"Open this day"}</a>
                if days[index].verdict.is_alarm() {
                    <a class="button" href={route.clone().with("from", day).with("to", (day + FEWEST_DAYS - 1).min(dates.len() - 1)).href()}>{"Accept as the new normal"}</a>
                }
            </div>
        }
    };
    html! { <>
        <section class="card toolbar fields" aria-label="Normal days">
            {select("Normal from", first, dates.iter().enumerate(), set("from"))}
            {select("Normal until", last.min(dates.len() - 1), dates.iter().enumerate(), set("to"))}
            <p class="muted">{format!("{}: each later day is compared with these. No labels are needed.", session.kept.project.name)}</p>
        </section>
        if !has_enough {
            <p class="empty">
                {format!("This needs {FEWEST_DAYS} normal days and at least one day after them. ")}
                if dates.len() > FEWEST_DAYS { {"Choose other days."} } else {
                    {format!("This log has {}. Open a longer one, or ", dates.len())}
                    <a href={route.to("novelty").with("run", 1).href()}>{"watch a simulated home change"}</a>{"."}
                }
            </p>
        }
        if let Some(index) = shown {
            {verdicts::evidence(&format!("On {}", days[index].date), &days[index].verdict, &session.layout, actions(index))}
            <Figure chart={Chart::novelty_probability(&days, days.len())} />
            <section class="card">
                <h2>{format!("Days after the normal ones, counted from {}", days[0].date)}</h2>
                {verdicts::strip(&days, Some(index), &{ let set = picked.setter(); Callback::from(move |index| set.set(Some(index))) })}
            </section>
        }
    </> }
}
