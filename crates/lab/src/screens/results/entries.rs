//! The user's own methods: how each stands to Hearth, and where its file does not line up.

use hearth_study::compare::{Lead, Misfit, Standing};
use yew::prelude::*;

use crate::{
    messages::{Analysis, Gaps, ScoredEntry},
    page::{lab::Lab, session::Session},
    parts::controls::{Picks, file_button, row, table},
    wording::{counted, percent},
};

const INVITATION: &str = "To score a method of your own on the same events, add a CSV file with the columns \
    datetime, sensor and prediction.";
const EXPLANATION: &str = "The lead is a method's macro-F1 less Hearth's. Its interval draws the same days for both; \
    if it holds 0, the two cannot be told apart. By time, each answer counts for as long as it holds. \
    The last four columns count segments: unbroken runs of one true activity.";
const HEADER: [&str; 9] = [
    "Method",
    "Macro-F1",
    "Lead over Hearth",
    "Its 95% interval",
    "Accuracy by time",
    "Missed",
    "Fragmented",
    "Merged",
    "Late",
];

/// `has_intervals` is whether there are enough test days for them.
pub fn card(lab: &Lab, session: &Session, analysis: &Analysis, has_intervals: bool) -> Html {
    let Analysis { entries, own_standing, .. } = analysis;
    let project = session.origin.project.clone();
    let add = lab.on(move |lab, files| lab.add_predictions(&project, files));
    let standings = entries.iter().filter_map(|entry| entry.standing.as_ref().ok());
    let own_row = own_standing.iter().map(|own| standing_row("Hearth", own, has_intervals));
    let rows: Vec<_> = own_row.chain(standings.map(|each| standing_row(&each.method, each, has_intervals))).collect();
    html! {
        <section class="card" aria-label="Your methods">
            <div class="heading">
                <h2>{"Your methods"}</h2>
                {file_button("Add predictions", "", Picks::AnyFiles, add)}
            </div>
            if entries.is_empty() { <p class="muted">{INVITATION}</p> }
            if !rows.is_empty() {
                {table("Your methods beside Hearth", HEADER, rows)}
                <p class="muted">{EXPLANATION}</p>
            }
            {for entries.iter().map(faults)}
        </section>
    }
}

fn standing_row(name: &str, standing: &Standing, has_intervals: bool) -> Html {
    let Standing { by_event, lead_over_hearth, by_time, segments, .. } = standing;
    let lead = lead_over_hearth.as_ref();
    let range = |Lead { interval: [low, high], .. }: &Lead| format!("{low:+.3} to {high:+.3}");
    let scores = [
        format!("{:.3}", by_event.macro_f1),
        lead.map_or(String::new(), |lead| format!("{:+.3}", lead.macro_f1)),
        lead.map_or(String::new(), |lead| if has_intervals { range(lead) } else { "none".into() }),
        percent(by_time.accuracy),
    ];
    let faults = [segments.missed, segments.fragmented, segments.merged, segments.late]
        .map(|count| format!("{count} of {}", segments.total));
    row(name, scores.into_iter().chain(faults))
}

fn faults(ScoredEntry { path, standing, gaps, .. }: &ScoredEntry) -> Html {
    let Gaps { events_with_no_row, unused_rows, first_unused_rows, caution } = gaps;
    let misfit = |Misfit { line, reason }: &Misfit| html! { <li>{format!("line {line}: {reason}")}</li> };
    html! { <>
        if let Err(why) = standing {
            <p class="advice">{format!("{path} has no score: {why}.")}</p>
        } else if *events_with_no_row > 0 {
            <p class="advice">
                {format!("{path} has no row for {}, scored as wrong.", counted(*events_with_no_row, "test event"))}
            </p>
        }
        if let Some(caution) = caution { <p class="advice">{format!("{path}: {caution}")}</p> }
        if *unused_rows > 0 {
            <div class="advice">
                {format!("{path} has {} that cannot be used:", counted(*unused_rows, "row"))}
                <ul>
                    {for first_unused_rows.iter().map(misfit)}
                    if *unused_rows > first_unused_rows.len() { <li>{"…"}</li> }
                </ul>
            </div>
        }
    </> }
}
