//! A file's first rows, as they will be read.

use hearth_core::{
    formats::ReadOptions,
    home::{Date, time_of_day},
};
use hearth_project::{FileEntry, Id};
use yew::prelude::*;

use super::use_reply;
use crate::{
    messages::{Preview, PreviewRow, Reply, Request},
    parts::controls::{row, table},
    wording::date_with_year,
};

#[derive(Properties, PartialEq)]
pub struct RowsProps {
    pub project: Id,
    pub file: FileEntry,
    pub options: ReadOptions,
    pub title: &'static str,
    /// Is told whether there are no rows to show.
    #[prop_or_default]
    pub on_refusal: Callback<bool>,
}

#[component]
pub fn Rows(RowsProps { project, file, options, title, on_refusal }: &RowsProps) -> Html {
    let request = |files: Vec<FileEntry>, options| Request::Preview { path: files[0].path.clone(), options };
    let reply = use_reply(project, std::slice::from_ref(file), options, request);
    let on_refusal = on_refusal.clone();
    use_effect_with(matches!(reply.as_deref(), Some(Reply::Failed(_))), move |is_refused| on_refusal.emit(*is_refused));
    html! {
        <div class="stack preview as-read prose">
            <h3>{*title}</h3>
            {match reply.as_deref() {
                Some(Reply::Preview(preview)) => rows(preview, title),
                Some(Reply::Failed(cause)) => html! {
                    <p class="advice refusal">{format!("No rows to show: {}.", cause.trim_end_matches('.'))}</p>
                },
                _ => html! { <p class="muted">{"Reading…"}</p> },
            }}
        </div>
    }
}

fn rows(preview: &Preview, title: &str) -> Html {
    let has_labels = preview.rows.iter().any(|row| row.label.is_some());
    let header = ["Time", "Sensor", "Value"].into_iter().chain(has_labels.then_some("Label"));
    let event = |PreviewRow { local_micros, sensor, value, label }: &PreviewRow| {
        let time = format!("{}, {}", date_with_year(Date::of(*local_micros)), time_of_day(*local_micros));
        let label = has_labels.then(|| label.clone().unwrap_or_default());
        row(time, [sensor.clone(), value.clone()].into_iter().chain(label))
    };
    html! { <>
        {table(title, header, preview.rows.iter().map(event))}
        <p class="muted">
            {format!("The lines tried, from both ends of the file, run to {}.", date_with_year(preview.last_date))}
            if preview.is_date_order_assumed {
                {" Dates are shown day first; you will be asked if the whole file does not settle that."}
            }
        </p>
        if let Some(reason) = preview.skipped.first() {
            <p class="muted wrong">
                {format!("It would skip {} of them: {reason}.", preview.skipped.len())}
            </p>
        }
    </> }
}
