//! Deleting a log, which Undo cannot take back.

use hearth_project::Id;
use yew::prelude::*;

use crate::page::lab::use_lab;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub project: Id,
    pub name: AttrValue,
}

/// The first press only asks. The answer is on a line of its own, where the second click of a double one cannot land.
#[component]
pub fn Delete(Props { project, name }: &Props) -> Html {
    let lab = use_lab();
    let is_asking = use_state(|| false);
    let set_asking = |asks| {
        let is_asking = is_asking.setter();
        move |_| is_asking.set(asks)
    };
    let project = project.clone();
    let delete = lab.on(move |lab, event: MouseEvent| {
        // The page may have shifted under a double click.
        if event.detail() <= 1 {
            lab.update(|state| state.delete(&project));
        }
    });
    html! { <>
        <button aria-expanded={is_asking.to_string()} onclick={set_asking(true)}>{"Delete"}</button>
        if *is_asking {
            <div class="advice toolbar banner" role="alert">
                <p>{format!("Delete {name} with its labels, plan and model? This cannot be undone.")}</p>
                <button class="danger" onclick={delete}>{"Delete for good"}</button>
                <button onclick={set_asking(false)}>{"Keep it"}</button>
            </div>
        }
    </> }
}
