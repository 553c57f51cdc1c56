//! When and where a part of a screen appears.

use gloo::timers::callback::Timeout;
use web_sys::ScrollLogicalPosition;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub children: Html,
}

/// Scrolls into view when it appears, for what a click opens further down. Give it a key that changes with the click.
#[component]
pub fn Revealed(Props { children }: &Props) -> Html {
    let frame = use_node_ref();
    use_effect_with(frame.clone(), |frame| {
        let Some(frame) = frame.cast::<web_sys::Element>() else { return };
        let fits = frame.client_height() < gloo::utils::document_element().client_height();
        let options = web_sys::ScrollIntoViewOptions::new();
        options.set_block(if fits { ScrollLogicalPosition::Nearest } else { ScrollLogicalPosition::Start });
        frame.scroll_into_view_with_scroll_into_view_options(&options);
    });
    html! { <div ref={frame} class="stack revealed">{children.clone()}</div> }
}

/// Is drawn just after what surrounds it, so that a large screen does not hold the page up in one long task.
#[component]
pub fn Later(Props { children }: &Props) -> Html {
    let is_due = use_state(|| false);
    use_effect_with(is_due.setter(), |is_due| {
        let is_due = is_due.clone();
        let timer = Timeout::new(0, move || is_due.set(true));
        move || drop(timer)
    });
    if *is_due { children.clone() } else { Html::default() }
}
