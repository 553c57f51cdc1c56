//! What the lab asks when a file alone cannot say: which column is which, the order of day and month, or which log its labels are for.

use hearth_core::formats::{ColumnChoice, DateOrder, Remedy};
use yew::prelude::*;

use crate::{
    page::lab::use_lab,
    parts::controls::{select, table},
};

#[component]
pub fn Question() -> Html {
    let (lab, columns) = (use_lab(), use_state(|| ["1", "2", "3", ""].map(String::from)));
    let Some((fault, kept)) = lab.state().question.clone() else { return Html::default() };
    let answer = |label: &str, date_order: Option<DateOrder>, choice: Option<ColumnChoice>| {
        let mut kept = kept.clone();
        let options = &mut kept.project.options;
        (options.date_order, options.columns) = (date_order.or(options.date_order), choice.or(options.columns.take()));
        html! { <button class="primary" onclick={lab.on(move |lab, _| lab.import(kept.clone()))}>{label}</button> }
    };
    let form = match &fault.remedy {
        Some(Remedy::ChooseColumns { preview }) => {
            let numbers = || (1..=preview[0].len()).map(|number| (number.to_string(), format!("Column {number}")));
            let picker = |(index, label): (usize, &str)| {
                let (current, columns) = (columns[index].clone(), columns.clone());
                let pick = Callback::from(move |number: String| {
                    columns.set(std::array::from_fn(
                        |own| if own == index { number.clone() } else { columns[own].clone() },
                    ))
                });
                select(
                    label,
                    current,
                    (index == 3).then(|| (String::new(), "None".into())).into_iter().chain(numbers()),
                    pick,
                )
            };
            let [time, sensor, value, activity] = (*columns).clone();
            let rows =
                preview.iter().map(|cells| html! { <tr>{for cells.iter().map(|cell| html! { <td>{cell}</td> })}</tr> });
            html! { <>
                {table("The first rows", numbers().map(|(_, name)| name), rows)}
                {for ["Time", "Sensor", "Value", "Label"].into_iter().enumerate().map(picker)}
                {answer("Open with these columns", None, Some(ColumnChoice { time, sensor, value, activity: Some(activity).filter(|column| !column.is_empty()) }))}
            </> }
        }
        Some(Remedy::AddEvents) => {
            let (name, files) = (lab.own_log().map(|open| open.project.name).unwrap_or_default(), kept.files.clone());
            html! { <button class="primary" onclick={lab.on(move |lab, _| lab.add_files(files.clone()))}>{format!("Add to {name}")}</button> }
        }
        _ => {
            html! { <>{answer("Day first", Some(DateOrder::DayFirst), None)}{answer("Month first", Some(DateOrder::MonthFirst), None)}</> }
        }
    };
    html! {
        <section class="card question" role="alert">
            <h2>{"One question before this opens"}</h2>
            <p>{format!("{fault}.")}</p>
            <div class="toolbar fields">{form}<button onclick={lab.on(|lab, _| lab.update(|state| state.question = None))}>{"Never mind"}</button></div>
        </section>
    }
}
