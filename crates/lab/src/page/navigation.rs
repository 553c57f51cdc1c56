//! The links to the screens, in their groups.

use yew::prelude::*;

use super::{
    lab::Lab,
    route::{Group, Route, Screen},
};

/// The last address of each screen that has been left by a link here.
#[derive(Default)]
struct LeftAt(Vec<Route>);

pub fn navigation(lab: &Lab, shown: Screen) -> Html {
    let group = |group: Group| {
        let screens = Screen::ALL.into_iter().filter(|screen| screen.group() == group);
        html! {
            <div role="group" aria-label={group.title()}>
                <span class="group-name" aria-hidden="true">{group.title()}</span>
                {for screens.map(|screen| tab(lab, screen, shown))}
            </div>
        }
    };
    html! { <nav aria-label="Screens">{for Group::ALL.map(group)}</nav> }
}

/// On a narrow screen the tabs scroll sideways. This brings the current one to the middle.
pub fn reveal_current_tab() {
    let find = |selector| gloo::utils::document().query_selector(selector).ok().flatten();
    let (Some(tabs), Some(current)) = (find("nav"), find("nav [aria-current]")) else { return };
    let middle = |area: web_sys::DomRect| area.left() + area.width() / 2.0;
    tabs.scroll_by_with_x_and_y(
        middle(current.get_bounding_client_rect()) - middle(tabs.get_bounding_client_rect()),
        0.0,
    );
}

fn tab(lab: &Lab, screen: Screen, shown: Screen) -> Html {
    html! {
        <a href={Route::current().to(screen).href()} onclick={go_to(lab, screen)}
            aria-current={(screen == shown).then_some("page")}>
            {screen.title()}
        </a>
    }
}

/// Opens a screen as the user left it, with the same log.
pub fn go_to(lab: &Lab, screen: Screen) -> Callback<MouseEvent> {
    lab.on(move |lab, event: MouseEvent| {
        let wants_new_tab = event.ctrl_key() || event.meta_key() || event.shift_key();
        if wants_new_tab {
            return;
        }
        event.prevent_default();
        // The playhead has moved on since this was drawn.
        let now = Route::current();
        let memory = lab.remembered::<LeftAt>();
        let LeftAt(left_at) = &mut *memory.borrow_mut();
        left_at.retain(|left| left.screen() != now.screen());
        let left = left_at.iter().find(|left| left.screen() == Some(screen));
        let next = left.and_then(|left| now.resume(left)).unwrap_or_else(|| now.to(screen));
        left_at.push(now);
        next.go();
    })
}
