//! A log's name as a heading, with a way to change it.

use hearth_project::{Edit, Id};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::page::{browser::value_of, lab::use_lab};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub project: Id,
    pub name: String,
    /// The heading's element, such as `h1`.
    pub tag: &'static str,
    /// Shown beside the name.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn LogName(Props { project, name, tag, children }: &Props) -> Html {
    let lab = use_lab();
    let is_renaming = use_state(|| false);
    let field = use_node_ref();
    use_effect_with(*is_renaming, {
        let (field, name) = (field.clone(), name.clone());
        move |_| {
            if let Some(field) = field.cast::<HtmlInputElement>() {
                field.set_value(&name);
                _ = field.focus();
                field.select();
            }
        }
    });
    if !*is_renaming {
        return html! {
            <div class="heading log-name">
                <@{*tag}>{name}</@>
                {children.clone()}
                <button class="quiet" onclick={move |_| is_renaming.set(true)}>{"Rename"}</button>
            </div>
        };
    }
    // Leaving the field saves it, so Enter and Escape only need to leave it.
    let old_name = name.clone();
    let onkeydown = move |event: KeyboardEvent| {
        let field: HtmlInputElement = event.target_unchecked_into();
        match event.key().as_str() {
            "Escape" => field.set_value(&old_name),
            "Enter" => {}
            _ => return,
        }
        _ = field.blur();
    };
    let onblur = lab.on_edit(project, move |event: FocusEvent| {
        is_renaming.set(false);
        Edit::Rename(value_of(&event))
    });
    html! { <input ref={field} class="log-name" type="text" aria-label="Name of the log" {onkeydown} {onblur} /> }
}
