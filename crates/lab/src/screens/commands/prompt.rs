//! The line that sentences are typed in.
//!
//! The field owns its text. If a redraw set it, letters typed since that redraw began would be lost.

use std::{cell::RefCell, rc::Rc};

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::page::{
    browser::value_of,
    route::{Key, Route},
};

#[derive(Clone)]
pub struct Prompt {
    field: NodeRef,
    /// A copy of the field's text, to draw from.
    typed: UseStateHandle<String>,
    /// The address's text when it was last written here. It can lag: browsers refuse to change it on every key.
    mirrored: Rc<RefCell<Option<String>>>,
    /// How far back in the history the arrow keys have gone.
    steps_back: Rc<RefCell<usize>>,
}

#[hook]
pub fn use_prompt() -> Prompt {
    let prompt = Prompt {
        field: use_node_ref(),
        typed: use_state_eq(String::new),
        mirrored: use_mut_ref(|| None),
        steps_back: use_mut_ref(|| 0),
    };
    let follower = prompt.clone();
    use_effect(move || {
        let linked = Route::current().get::<String>(Key::Command);
        if linked != *follower.mirrored.borrow() {
            follower.fill(&linked.unwrap_or_default());
        }
    });
    prompt
}

impl Prompt {
    pub fn text(&self) -> &str {
        &self.typed
    }

    pub fn fill(&self, text: &str) {
        if let Some(field) = self.field.cast::<HtmlInputElement>() {
            field.set_value(text);
        }
        self.mirror(text);
    }

    pub fn focus(&self) {
        if let Some(field) = self.field.cast::<HtmlInputElement>() {
            _ = field.focus();
        }
    }

    /// `history` gives the sentence that is so many before the latest.
    pub fn view(&self, say: Callback<String>, history: Callback<usize, Option<String>>) -> Html {
        let [on_input, on_key, on_submit] = [self.clone(), self.clone(), self.clone()];
        let oninput = move |event: InputEvent| on_input.mirror(&value_of(&event));
        let onkeydown = move |event| on_key.walk(&event, &history);
        let onsubmit = move |event: SubmitEvent| {
            event.prevent_default();
            let text = on_submit.field.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default();
            if !text.trim().is_empty() {
                on_submit.fill("");
                say.emit(text);
            }
        };
        html! {
            <form class="toolbar command" {onsubmit}>
                <input ref={self.field.clone()} type="text" aria-label="Command" placeholder="Is the front door locked?"
                    autocomplete="off" spellcheck="false" {oninput} {onkeydown} />
                <button class="primary">{"Send"}</button>
            </form>
        }
    }

    fn mirror(&self, text: &str) {
        let route = Route::current().without(&[Key::Command]);
        if text.is_empty() { route } else { route.with(Key::Command, text) }.replace();
        self.mirrored.replace(Route::current().get(Key::Command));
        self.typed.set(text.into());
    }

    /// Any key but the arrows ends the walk through the history.
    fn walk(&self, event: &KeyboardEvent, history: &Callback<usize, Option<String>>) {
        let steps_back = match (event.key().as_str(), self.steps_back.take()) {
            ("ArrowUp", steps) if history.emit(steps).is_some() => steps + 1,
            ("ArrowUp", steps @ 1..) => steps,
            ("ArrowDown", steps @ 1..) => steps - 1,
            _ => return,
        };
        event.prevent_default();
        self.steps_back.replace(steps_back);
        self.fill(&steps_back.checked_sub(1).and_then(|index| history.emit(index)).unwrap_or_default());
    }
}
