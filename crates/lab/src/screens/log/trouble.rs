//! What the lab shows when files cannot be read: a question that would settle it, or the cause and the ways out.

use hearth_core::formats::{ColumnChoice, DateOrder, ReadError, ReadOptions, Remedy};
use hearth_project::{Edit, Id, Reading, Travel};
use yew::prelude::*;

use crate::{
    page::{
        jobs::{Cause, Halt},
        lab::{Lab, use_lab},
    },
    parts::{
        appearing::Revealed,
        controls::{Picks, file_button, select, table},
    },
};

#[component]
pub fn Trouble() -> Html {
    let lab = use_lab();
    let Some(Halt { origin, cause }) = lab.state().halt().cloned() else { return Html::default() };
    let project = &origin.project;
    let (cause, question) = match cause {
        Cause::Cancelled => return Html::default(),
        Cause::Unreadable(fault) => (fault.to_string(), question(&lab, project, &fault)),
        Cause::Failed(cause) => (cause, None),
    };
    let heading = if question.is_some() { "One question before this opens" } else { "This log cannot be read" };
    html! {
        <Revealed key={format!("{project} {}", origin.revision)}>
            <section class="card question" role="alert">
                <h2>{heading}</h2>
                <p>{format!("{}.", cause.trim_end_matches('.'))}</p>
                <div class="toolbar fields">
                    {question}
                    {ways_out(&lab, project, &cause)}
                </div>
            </section>
        </Revealed>
    }
}

fn question(lab: &Lab, project: &Id, fault: &ReadError) -> Option<Html> {
    let order = |label, order| answer(lab, project, label, Reading::DateOrder(order));
    match fault.remedy.as_ref()? {
        Remedy::ChooseColumns { preview } => {
            Some(html! { <Columns project={project.clone()} preview={preview.clone()} /> })
        }
        Remedy::ChooseDateOrder => Some(html! { <>
            {order("Day first", DateOrder::DayFirst)}
            {order("Month first", DateOrder::MonthFirst)}
        </> }),
        Remedy::AddEvents if lab.state().is_importing(project) => {
            let name = lab.state().open_project()?.document().name.clone();
            let new = project.clone();
            let onclick = lab.on(move |lab, _| lab.add_import_to_open_log(&new));
            Some(html! { <button class="primary" {onclick}>{format!("Add to {name}")}</button> })
        }
        _ => None,
    }
}

/// A button that changes how the files are read, which has them read again.
fn answer(lab: &Lab, project: &Id, label: &str, change: Reading) -> Html {
    let onclick = lab.on_edit(project, move |_| Edit::Read(change.clone()));
    html! { <button class="primary" {onclick}>{label}</button> }
}

/// Undo does not outlive a reload, so there are also ways that need no history.
fn ways_out(lab: &Lab, id: &Id, cause: &str) -> Html {
    let state = lab.state();
    let Some(project) = state.workspace.project(id) else { return Html::default() };
    if state.is_importing(id) {
        let id = id.clone();
        let onclick = lab.on(move |lab, _| lab.update(|state| state.delete(&id)));
        return html! { <button {onclick}>{"Never mind"}</button> };
    }
    let document = project.document();
    let own_id = id.clone();
    let add_files = lab.on(move |lab, files| lab.add_files(&own_id, files));
    let mut plain_reading = ReadOptions::default();
    plain_reading.system_time_zone.clone_from(&document.options.system_time_zone);
    let file_at_fault = document.files.iter().find(|file| document.files.len() > 1 && cause.starts_with(&file.path));
    html! { <>
        if let Some(step) = project.next_step(Travel::Undo) {
            <button onclick={lab.on(|lab, _| lab.travel(Travel::Undo))}>{format!("Undo {step}")}</button>
        }
        if let Some(file) = file_at_fault.cloned() {
            <button onclick={lab.on_edit(id, move |_| Edit::RemoveFile(file.id.clone()))}>
                {format!("Remove {}", file.path)}
            </button>
        }
        if document.options != plain_reading {
            <button onclick={lab.on_edit(id, |_| Edit::Read(Reading::Reset))}>{"Reset the reading settings"}</button>
        }
        {file_button("Add a file", "", Picks::AnyFiles, add_files)}
        <button onclick={lab.on(|lab, _| lab.predict_again())}>{"Try again"}</button>
    </> }
}

#[derive(Properties, PartialEq)]
struct ColumnsProps {
    project: Id,
    /// The file's first rows.
    preview: Vec<Vec<String>>,
}

#[component]
fn Columns(ColumnsProps { project, preview }: &ColumnsProps) -> Html {
    let lab = use_lab();
    let columns =
        use_state(|| ColumnChoice { time: "1".into(), sensor: "2".into(), value: "3".into(), activity: None });
    let numbers = || (1..=preview[0].len()).map(|number| (number.to_string(), format!("Column {number}")));
    let numbers_or_none = [(String::new(), "None".into())].into_iter().chain(numbers());
    let on_pick = |change: fn(&mut ColumnChoice, String)| {
        let columns = columns.clone();
        Callback::from(move |number| {
            let mut choice = (*columns).clone();
            change(&mut choice, number);
            columns.set(choice);
        })
    };
    let pick_label = on_pick(|choice, number| choice.activity = (!number.is_empty()).then_some(number));
    let cell = |text: &String| html! { <td>{text}</td> };
    let rows = preview.iter().map(|cells| html! { <tr>{for cells.iter().map(cell)}</tr> });
    html! { <>
        {table("The first rows", numbers().map(|(_, name)| name), rows)}
        {select("Time", &columns.time, numbers(), on_pick(|choice, number| choice.time = number))}
        {select("Sensor", &columns.sensor, numbers(), on_pick(|choice, number| choice.sensor = number))}
        {select("Value", &columns.value, numbers(), on_pick(|choice, number| choice.value = number))}
        {select("Label", columns.activity.as_deref().unwrap_or_default(), numbers_or_none, pick_label)}
        {answer(&lab, project, "Open with these columns", Reading::Columns((*columns).clone()))}
    </> }
}
