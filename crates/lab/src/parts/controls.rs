//! Labelled form controls and tables.

use std::rc::Rc;

use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use crate::page::browser::{files_in, value_of};

/// A handler that puts what it is given in a component's state.
pub fn store_in<T: 'static>(state: &UseStateHandle<T>) -> Callback<T> {
    let setter = state.setter();
    Callback::from(move |value| setter.set(value))
}

/// What a file button lets the user pick.
#[derive(Clone, Copy, PartialEq)]
pub enum Picks {
    AnyFiles,
    /// As HTML's `accept` writes it, such as `image/*`.
    FilesOfType(&'static str),
    Folder,
}

pub fn file_button(label: &str, class: &'static str, picks: Picks, on_files: Callback<Vec<File>>) -> Html {
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        on_files.emit(files_in(input.files()));
        // So that the same file can be picked again.
        input.set_value("");
    };
    let accept = match picks {
        Picks::AnyFiles => Some(""),
        Picks::FilesOfType(types) => Some(types),
        Picks::Folder => None,
    };
    html! {
        <label class={classes!("button", class)}>
            {label}
            <input class="unseen" type="file" multiple=true {accept}
                webkitdirectory={picks == Picks::Folder} {onchange} />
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
    let options: Rc<[_]> = options.into_iter().map(|(value, text)| (value.to_string(), text.to_string())).collect();
    html! { <Picker label={label.to_owned()} current={current.to_owned()} {options} {on_pick} /> }
}

#[derive(Properties, PartialEq)]
struct PickerProps {
    label: String,
    current: String,
    options: Rc<[(String, String)]>,
    on_pick: Callback<String>,
}

#[component]
fn Picker(PickerProps { label, current, options, on_pick }: &PickerProps) -> Html {
    let element = use_node_ref();
    // Once the user has picked, a select ignores its options' `selected` attributes, so it is told outright.
    use_effect_with((current.clone(), options.clone()), {
        let element = element.clone();
        move |(current, _)| {
            if let Some(element) = element.get() {
                _ = js_sys::Reflect::set(&element, &"value".into(), &current.into());
            }
        }
    });
    let option = |(value, text): &(String, String)| {
        html! { <option selected={value == current} value={value.clone()}>{text}</option> }
    };
    html! {
        <select ref={element} aria-label={label.clone()} onchange={on_pick.reform(|event: Event| value_of(&event))}>
            {for options.iter().map(option)}
        </select>
    }
}

pub fn select<V: ToString, T: ToString>(
    label: &str,
    current: impl ToString,
    options: impl IntoIterator<Item = (V, T)>,
    on_pick: Callback<String>,
) -> Html {
    field(label, bare_select(label, &current.to_string(), options, on_pick))
}

pub fn input(label: &str, kind: &'static str, current: impl ToString, on_change: Callback<String>) -> Html {
    field(label, html! { <Entry {kind} current={current.to_string()} {on_change} /> })
}

fn field(label: &str, control: Html) -> Html {
    html! {
        <label class="field">
            <span>{label}</span>
            {control}
        </label>
    }
}

#[derive(Properties, PartialEq)]
struct EntryProps {
    kind: &'static str,
    current: String,
    on_change: Callback<String>,
}

/// Holds what is being typed, which a redraw would otherwise wipe. If the field goes, that is handed over first.
#[component]
fn Entry(EntryProps { kind, current, on_change }: &EntryProps) -> Html {
    let typed = use_mut_ref(|| None::<String>);
    let value = typed.borrow().clone().unwrap_or_else(|| current.clone());
    let latest_on_change = use_mut_ref(Callback::noop);
    latest_on_change.replace(on_change.clone());
    use_effect_with((), {
        let typed = typed.clone();
        move |()| {
            move || {
                if let Some(text) = typed.take() {
                    latest_on_change.take().emit(text);
                }
            }
        }
    });
    let draft = typed.clone();
    let oninput = move |event: InputEvent| *draft.borrow_mut() = Some(value_of(&event));
    let redraw = use_force_update();
    let on_change = on_change.clone();
    let hand_over = Callback::from(move |()| {
        if let Some(text) = typed.take() {
            // If the text is refused, the field goes back to what it was.
            redraw.force_update();
            on_change.emit(text);
        }
    });
    // Firefox sends no `change` once a redraw has set the field's value, so leaving it and Enter count too.
    let onkeydown = hand_over.filter_reform(|event: KeyboardEvent| (event.key() == "Enter").then_some(()));
    let onkeydown = move |event| _ = onkeydown.emit(event);
    html! {
        <input type={*kind} step={(*kind == "time").then_some("1")} {value} {oninput} {onkeydown}
            onchange={hand_over.reform(|_| ())} onblur={hand_over.reform(|_| ())} />
    }
}

pub fn checkbox(label: &str, checked: bool, on_change: Callback<bool>) -> Html {
    html! {
        <label class="check">
            <input type="checkbox" {checked} onchange={on_change.reform(move |_| !checked)} />
            {label}
        </label>
    }
}

/// One of a few, as a row of buttons. Options are values and what to show for them.
pub fn choice<T: Copy + PartialEq + 'static>(
    label: &str,
    current: Option<T>,
    options: impl IntoIterator<Item = (T, &'static str)>,
    on_pick: &Callback<T>,
) -> Html {
    let button = |(value, text): (T, &str)| {
        let is_pressed = Some(value) == current;
        html! { <button aria-pressed={is_pressed.to_string()} onclick={on_pick.reform(move |_| value)}>{text}</button> }
    };
    html! {
        <div class="choice" role="group" aria-label={label.to_owned()}>
            {for options.into_iter().map(button)}
        </div>
    }
}

/// It scrolls by itself where the screen is narrow, by keyboard too.
pub fn table<H: ToString>(
    label: &str,
    header: impl IntoIterator<Item = H>,
    rows: impl IntoIterator<Item = Html>,
) -> Html {
    let column = |name: H| html! { <th scope="col">{name.to_string()}</th> };
    html! {
        <div class="scroller" tabindex="0" role="group" aria-label={label.to_owned()}>
            <table aria-label={label.to_owned()}>
                <thead><tr>{for header.into_iter().map(column)}</tr></thead>
                <tbody>{for rows}</tbody>
            </table>
        </div>
    }
}

/// A table's row of plain text.
pub fn row(heading: impl Into<Html>, cells: impl IntoIterator<Item = String>) -> Html {
    row_of(heading, cells.into_iter().map(|cell| html! { <td>{cell}</td> }))
}

/// A table's row of ready `<td>` elements.
pub fn row_of(heading: impl Into<Html>, cells: impl IntoIterator<Item = Html>) -> Html {
    html! {
        <tr>
            <th scope="row">{heading.into()}</th>
            {for cells}
        </tr>
    }
}

/// A message, with any `hearth …` command in it set as code.
pub fn with_commands(message: &str) -> Html {
    let parts = message.split_once("`hearth ").and_then(|(before, rest)| Some((before, rest.split_once('`')?)));
    let Some((before, (arguments, after))) = parts else { return message.into() };
    html! { <>{before}<code class="to-run">{format!("hearth {arguments}")}</code>{with_commands(after)}</> }
}

/// A headline figure.
pub fn stat(value: impl ToString, label: &str, detail: impl ToString) -> Html {
    html! {
        <div class="stat">
            <span>{label}</span>
            <strong>{value.to_string()}</strong>
            <small>{detail.to_string()}</small>
        </div>
    }
}
