//! A run of days with their verdicts: a strip to pick a day from, and the evidence for the picked one.

use std::rc::Rc;

use hearth_core::{home::Layout, protocol::Verdict};
use hearth_project::plan::Plan;
use hearth_study::trial::EpisodeRecord;
use yew::prelude::*;

use crate::{parts::floorplan::Floorplan, wording::with_sensor_names};

pub fn strip(episodes: &[EpisodeRecord], picked: Option<usize>, on_pick: &Callback<usize>) -> Html {
    let day = |(index, episode): (usize, &EpisodeRecord)| {
        let is_alarm = episode.verdict.is_alarm();
        let label = format!(
            "Day {}, {}{}{}",
            index + 1,
            episode.date,
            if episode.is_novel { ", novel" } else { "" },
            if is_alarm { ", alarm" } else { "" }
        );
        let class = classes!(episode.is_novel.then_some("novel"), is_alarm.then_some("alarm"));
        html! {
            <button {class} title={label.clone()} aria-label={label} aria-pressed={(picked == Some(index)).to_string()}
                onclick={on_pick.reform(move |_| index)}>
                {index + 1}
            </button>
        }
    };
    html! { <div class="strip" role="group" aria-label="Days">{for episodes.iter().enumerate().map(day)}</div> }
}

/// `if_calm` is the answer where there is no alarm.
pub fn evidence(heading: &str, if_calm: &str, verdict: &Verdict, layout: &Rc<Layout>, more: Html) -> Html {
    let said = &verdict.novelty_characterization;
    let terms = [("Entity", &said.entity), ("Attribute", &said.attribute), ("Change", &said.change)];
    let badge = |text: String| html! { <span class="badge">{text}</span> };
    let terms = terms.into_iter().filter_map(|(name, term)| Some(format!("{name}: {}", term.as_ref()?)));
    let if_calm = format!("{if_calm}.");
    let (cause, signs) = if verdict.is_alarm() {
        verdict.evidence.split_first().map_or(("Something has changed.", &[][..]), |(cause, signs)| (cause, signs))
    } else {
        (if_calm.as_str(), &verdict.evidence[..])
    };
    let plan = Plan::from_home_file(Layout::clone(layout));
    let signs = signs.iter().map(|sign| html! { <li>{with_sensor_names(sign, &plan)}</li> });
    html! {
        <div class="halves">
            <section class="card evidence">
                <h2>{heading}</h2>
                <p class="answer">{with_sensor_names(cause, &plan)}</p>
                <ul class="signals">{for signs}</ul>
                <p class="toolbar">
                    {badge(format!("Probability {:.2}", verdict.novelty_probability))}
                    if verdict.is_alarm() { {badge(format!("SmartEnv level {}", verdict.novelty_level))} }
                    {for terms.map(badge)}
                </p>
                {more}
            </section>
            <section class="card" aria-label="Affected sensors">
                <Floorplan layout={layout.clone()} marked={verdict.sensors.clone()} />
            </section>
        </div>
    }
}
