//! Labelled form controls and tables.

use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use crate::page::browser::{files_in, value_of};

/// `accept` is a list of file types, or `folder`.
pub fn file_button(label: &str, class: &'static str, accept: &'static str, on_files: Callback<Vec<File>>) -> Html {
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        on_files.emit(files_in(input.files()));
        // So that the same file can be picked again.
        input.set_value("");
    };
    let is_folder = accept == "folder";
    html! {
        <label class={classes!("button", class)}>
            {label}
            <input class="unseen" type="file" multiple=true accept={(!is_folder).then_some(accept)} webkitdirectory={is_folder} {onchange} />
        </label>
    }
}

/// A select with no visible label, for a table cell. Options are values and what to show for them.
pub fn bare_select<V: ToString, T: ToString>(
    label: &str,
    current: &str,
    options: impl IntoIterator<Item = (V, T)>,
    on_pick: Callback<String>,
) -> Html {
    let option = |(value, text): (V, T)| {
        let value = value.to_string();
        html! { <option selected={value == current} value={value.clone()}>{text.to_string()}</option> }
    };
    html! { <select aria-label={label.to_owned()} onchange={on_pick.reform(|event: Event| value_of(&event))}>{for options.into_iter().map(option)}</select> }
}

pub fn select<V: ToString, T: ToString>(
    label: &str,
    current: impl ToString,
    options: impl IntoIterator<Item = (V, T)>,
    on_pick: Callback<String>,
) -> Html {
    html! { <label class="field"><span>{label}</span>{bare_select(label, &current.to_string(), options, on_pick)}</label> }
}

pub fn input(label: &str, kind: &'static str, current: impl ToString, on_change: Callback<String>) -> Html {
    html! { <label class="field"><span>{label}</span><Entry {kind} current={current.to_string()} {on_change} /></label> }
}

#[derive(Properties, PartialEq)]
struct EntryProps {
    kind: &'static str,
    current: String,
    on_change: Callback<String>,
}

/// Holds what is being typed, which a redraw would otherwise wipe.
#[component]
fn Entry(EntryProps { kind, current, on_change }: &EntryProps) -> Html {
    let typed = use_mut_ref(|| None::<String>);
    let value = typed.borrow().clone().unwrap_or_else(|| current.clone());
    let draft = typed.clone();
    let oninput = move |event: InputEvent| *draft.borrow_mut() = Some(value_of(&event));
    let onchange = on_change.reform(move |event: Event| {
        typed.take();
        value_of(&event)
    });
    html! { <input type={*kind} step={(*kind == "time").then_some("1")} {value} {oninput} {onchange} /> }
}

pub fn checkbox(label: &str, checked: bool, on_change: Callback<bool>) -> Html {
    html! { <label class="check"><input type="checkbox" {checked} onchange={on_change.reform(move |_| !checked)} />{label}</label> }
}

/// One of a few, as a row of buttons.
pub fn choice(
    label: &str,
    current: &str,
    options: &[(&'static str, &'static str)],
    on_pick: &Callback<&'static str>,
) -> Html {
    let button = |(value, text): &(&'static str, &'static str)| {
        let value = *value;
        html! { <button aria-pressed={(value == current).to_string()} onclick={on_pick.reform(move |_| value)}>{text}</button> }
    };
    html! { <div class="choice" role="group" aria-label={label.to_owned()}>{for options.iter().map(button)}</div> }
}

/// It scrolls by itself where the screen is narrow, by keyboard too.
pub fn table<H: ToString>(
    label: &str,
    header: impl IntoIterator<Item = H>,
    rows: impl IntoIterator<Item = Html>,
) -> Html {
    html! {
        <div class="scroller" tabindex="0" role="group" aria-label={label.to_owned()}>
            <table aria-label={label.to_owned()}>
                <thead><tr>{for header.into_iter().map(|name| html! { <th scope="col">{name.to_string()}</th> })}</tr></thead>
                <tbody>{for rows}</tbody>
            </table>
        </div>
    }
}

pub fn row(heading: impl Into<Html>, cells: impl IntoIterator<Item = String>) -> Html {
    html! { <tr><th scope="row">{heading.into()}</th>{for cells.into_iter().map(|cell| html! { <td>{cell}</td> })}</tr> }
}

pub fn stat(value: impl ToString, label: &str, detail: impl ToString) -> Html {
    html! { <div class="stat"><span>{label}</span><strong>{value.to_string()}</strong><small>{detail.to_string()}</small></div> }
}
