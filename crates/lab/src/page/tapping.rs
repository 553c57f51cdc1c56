//! A finger cannot hover, so a tap tells what a tooltip would.

use web_sys::Element;
use yew::prelude::*;

/// These answer a tap in their own way.
const SELF_EXPLAINING: &str = "a, button, label, .plan";
const WITH_TOOLTIP: &str = "[title], svg :has(> title)";

pub fn tooltip_under(event: &PointerEvent) -> Option<String> {
    if event.pointer_type() != "touch" {
        return None;
    }
    // The event's target may be an element that has captured the pointer.
    let tapped = gloo::utils::document().element_from_point(event.client_x() as f32, event.client_y() as f32)?;
    let closest = |selector| tapped.closest(selector).ok().flatten();
    let owner: Element = closest(WITH_TOOLTIP).filter(|_| closest(SELF_EXPLAINING).is_none())?;
    owner.get_attribute("title").or_else(|| owner.query_selector("title").ok()??.text_content())
}
