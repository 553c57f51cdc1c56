//! Asks which columns hold the time, the sensor, the value and the label.

use hearth_core::formats::ReadOptions;
use hearth_project::{Edit, FileEntry, Id, Reading};
use yew::prelude::*;

use super::{
    picks::{Picks, Table},
    rows::Rows,
};
use crate::{
    messages::Cells,
    page::lab::use_lab,
    parts::controls::{select, table},
};

#[derive(Properties, PartialEq)]
pub struct ColumnsProps {
    pub project: Id,
    pub file: FileEntry,
    pub cells: Cells,
    pub options: ReadOptions,
    /// The words on the button.
    pub action: &'static str,
}

#[component]
pub fn ColumnsQuestion(ColumnsProps { project, file, cells, options, action }: &ColumnsProps) -> Html {
    let lab = use_lab();
    let written = Table::new(cells);
    let start = options.columns.as_ref().and_then(|choice| written.picks_of(choice)).unwrap_or_else(|| written.guess());
    let edited = use_state_eq(|| None);
    // Another file, or an answer that is undone, starts the form afresh.
    use_effect_with((file.id.clone(), start), {
        let edited = edited.setter();
        move |_| edited.set(None)
    });
    let picks = edited.unwrap_or(start);
    let choice = written.choice_of(picks);
    let mut options = options.clone();
    options.columns = Some(choice.clone());

    let onclick = lab.on_edit(project, move |_| Edit::Read(Reading::Columns(choice.clone())));
    let is_refused = use_state_eq(|| false);
    let on_refusal = Callback::from({
        let is_refused = is_refused.setter();
        move |now| is_refused.set(now)
    });
    // An answer that works is not given up for one that is known not to.
    let disabled = *is_refused && lab.state().halt().is_none();
    let setter = edited.setter();
    let cell = |text: &String| html! { <td>{text}</td> };
    let rows = written.rows.iter().map(|cells| html! { <tr>{for cells.iter().map(cell)}</tr> });
    html! { <>
        <div class="toolbar fields">
            {fields(&written, picks, &Callback::from(move |picks| setter.set(Some(picks))))}
        </div>
        <div class="halves">
            <div class="stack preview prose">
                <h3>{format!("As written in {}", file.path)}</h3>
                {table("The first rows", written.titles(), rows)}
            </div>
            <Rows project={project.clone()} file={file.clone()} {options} {on_refusal} title="As it will be read" />
        </div>
        <div class="toolbar"><button class="primary" {onclick} {disabled}>{*action}</button></div>
    </> }
}

/// An option's value is its column's number, counted from 1, or empty for none.
fn fields(written: &Table, picks: Picks, on_change: &Callback<Picks>) -> Html {
    let number = |column: usize| (column + 1).to_string();
    let columns = || written.titles().enumerate().map(|(column, title)| (number(column), title));
    let column_of = |number: String| number.parse::<usize>().ok()?.checked_sub(1);
    let needed = |label: &str, current: usize, change: fn(Picks, usize) -> Picks| {
        let on_pick = on_change.reform(move |number| change(picks, column_of(number).unwrap_or(current)));
        select(label, number(current), columns(), on_pick)
    };
    let optional = |label: &str, current: Option<usize>, change: fn(Picks, Option<usize>) -> Picks| {
        let options = [(String::new(), "None".into())].into_iter().chain(columns());
        let on_pick = on_change.reform(move |number| change(picks, column_of(number)));
        select(label, current.map(number).unwrap_or_default(), options, on_pick)
    };
    html! { <>
        {needed("Time", picks.time, |picks, time| Picks { time, ..picks })}
        {needed("Sensor", picks.sensor, |picks, sensor| Picks { sensor, ..picks })}
        {optional("Sensor, second part", picks.second_part, |picks, second_part| Picks { second_part, ..picks })}
        {needed("Value", picks.value, |picks, value| Picks { value, ..picks })}
        {optional("Label", picks.label, |picks, label| Picks { label, ..picks })}
    </> }
}
