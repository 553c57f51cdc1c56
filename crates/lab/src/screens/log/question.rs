//! What the lab asks when a file alone cannot say: its columns, its order of day and month, or the log that it labels.

use hearth_core::formats::{ColumnChoice, DateOrder, ReadOptions, Remedy};
use yew::prelude::*;

use crate::{
    page::{
        lab::{Lab, use_lab},
        store::Kept,
    },
    parts::controls::{select, table},
};

#[component]
pub fn Question() -> Html {
    let lab = use_lab();
    let columns =
        use_state(|| ColumnChoice { time: "1".into(), sensor: "2".into(), value: "3".into(), activity: None });
    let Some((fault, kept)) = lab.state().question.clone() else { return Html::default() };
    let form = match &fault.remedy {
        Some(Remedy::ChooseColumns { preview }) => column_form(&lab, &kept, preview, &columns),
        Some(Remedy::AddEvents) => add_button(&lab, kept),
        _ => html! { <>
            {answer(&lab, &kept, "Day first", |options| options.date_order = Some(DateOrder::DayFirst))}
            {answer(&lab, &kept, "Month first", |options| options.date_order = Some(DateOrder::MonthFirst))}
        </> },
    };
    html! {
        <section class="card question" role="alert">
            <h2>{"One question before this opens"}</h2>
            <p>{format!("{fault}.")}</p>
            <div class="toolbar fields">
                {form}
                <button onclick={lab.on(|lab, _| lab.update(|state| state.question = None))}>{"Never mind"}</button>
            </div>
        </section>
    }
}

/// A button that opens the files again, with a change to how they are read.
fn answer(lab: &Lab, kept: &Kept, label: &str, change: impl FnOnce(&mut ReadOptions)) -> Html {
    let mut kept = kept.clone();
    change(&mut kept.project.options);
    html! { <button class="primary" onclick={lab.on(move |lab, _| lab.import(kept.clone()))}>{label}</button> }
}

fn add_button(lab: &Lab, kept: Kept) -> Html {
    let name = lab.own_log().map(|open| open.project.name).unwrap_or_default();
    let onclick = lab.on(move |lab, _| lab.add_files(kept.files.clone()));
    html! { <button class="primary" {onclick}>{format!("Add to {name}")}</button> }
}

fn column_form(lab: &Lab, kept: &Kept, preview: &[Vec<String>], columns: &UseStateHandle<ColumnChoice>) -> Html {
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
        {answer(lab, kept, "Open with these columns", |options| options.columns = Some((**columns).clone()))}
    </> }
}
