//! Asks whether dates are day-first or month-first, with the rows read both ways.

use hearth_core::formats::{DateOrder, ReadOptions};
use hearth_project::{Edit, FileEntry, Id, Reading};
use yew::prelude::*;

use super::rows::Rows;
use crate::page::lab::use_lab;

#[derive(Properties, PartialEq)]
pub struct DateOrderProps {
    pub project: Id,
    pub file: FileEntry,
    pub options: ReadOptions,
}

#[component]
pub fn DateOrderQuestion(DateOrderProps { project, file, options }: &DateOrderProps) -> Html {
    let lab = use_lab();
    let answer = |order, label: &str, title: &'static str| {
        let is_chosen = options.date_order == Some(order);
        let mut options = options.clone();
        options.date_order = Some(order);
        let onclick = lab.on_edit(project, move |_| Edit::Read(Reading::DateOrder(order)));
        html! {
            <div class="stack">
                <Rows project={project.clone()} file={file.clone()} {options} {title} />
                <div class="toolbar">
                    <button class="primary" disabled={is_chosen} {onclick}>{label}</button>
                    if is_chosen { <span class="badge">{"Your choice"}</span> }
                </div>
            </div>
        }
    };
    html! {
        <div class="halves date-orders">
            {answer(DateOrder::DayFirst, "Day first", "Read with the day first")}
            {answer(DateOrder::MonthFirst, "Month first", "Read with the month first")}
        </div>
    }
}
