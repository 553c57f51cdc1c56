//! Gets the open log's diary from its worker, and again whenever the log, the plan or the alerts marked fine change.

use std::rc::Rc;

use hearth_core::{
    daily::{Diary, WallTime},
    home::Layout,
};
use hearth_project::{AlertId, Id};
use yew::prelude::*;

use crate::{
    messages::{Reply, Request},
    page::{
        lab::{Lab, use_lab},
        route::{Key, Route},
        session::{Edition, Session},
    },
    parts::{home_badge::HomeBadge, same::Same},
};

/// A diary of one day or more, and the log that it is of.
pub struct Followed {
    pub lab: Lab,
    pub session: Session,
    pub diary: Rc<Diary>,
    /// A newer one is on its way.
    pub is_old: bool,
}

/// What a diary holds for.
#[derive(PartialEq)]
struct Question {
    edition: Edition,
    layout: Same<Layout>,
    fine: Vec<AlertId>,
    until: Option<WallTime>,
}

impl Question {
    fn of(lab: &Lab, session: &Session) -> Self {
        let hass = &lab.state().hass;
        let until =
            if hass.feeds(&session.origin.project) { hass.heard_until } else { Route::current().get(Key::Until) };
        let fine = session.document.fine_alerts.iter().copied().collect();
        Self { edition: session.edition.clone(), layout: Same(session.layout.clone()), fine, until }
    }
}

/// It lasts while the user visits other screens.
#[derive(Default)]
struct Memory {
    project: Id,
    asked: Option<Rc<Question>>,
    is_waiting: bool,
    /// The latest to arrive.
    diary: Option<Rc<Diary>>,
}

/// The error is what to show while there is no diary.
#[hook]
pub fn use_diary() -> Result<Followed, Html> {
    let lab = use_lab();
    use_effect({
        let lab = lab.clone();
        move || ask_if_due(&lab)
    });
    let session = lab.session().ok_or_else(Html::default)?;
    let memory = lab.remembered::<Memory>();
    let memory = memory.borrow();
    let is_old = memory.is_waiting || memory.asked.as_deref() != Some(&Question::of(&lab, &session));
    let diary = memory.diary.clone().filter(|_| memory.project == session.origin.project);
    let text = match diary {
        _ if session.overview.layout.sensors.is_empty() => match session.document.hass {
            Some(_) => "No sensor has shown movement yet. The day appears here when one does.",
            None => "This log has no sensor that shows movement. Open one with motion sensors or doors.",
        },
        Some(diary) if !diary.days.is_empty() => return Ok(Followed { lab, session, diary, is_old }),
        _ if is_old => "Going through the days…",
        _ => "The days of this log could not be gone through. Reload the page to try again.",
    };
    Err(html! { <>{title(&session)}<p class="empty" role="status">{text}</p></> })
}

/// A worker has one question at a time, so that quick changes do not pile up in it.
fn ask_if_due(lab: &Lab) {
    let Some(session) = lab.session() else { return };
    let question = Rc::new(Question::of(lab, &session));
    let remembered = lab.remembered::<Memory>();
    let mut memory = remembered.borrow_mut();
    if memory.project != session.origin.project {
        *memory = Memory { project: session.origin.project.clone(), ..Memory::default() };
    }
    let is_waiting = memory.is_waiting;
    if memory.asked.as_ref().is_some_and(|asked| *asked == question || is_waiting && asked.edition == question.edition)
    {
        return;
    }
    (memory.asked, memory.is_waiting) = (Some(question.clone()), true);
    let (lab, remembered) = (lab.clone(), remembered.clone());
    wasm_bindgen_futures::spawn_local(async move {
        let diary = answer(&lab, &question).await;
        let mut memory = remembered.borrow_mut();
        if memory.asked.as_ref() == Some(&question) {
            memory.is_waiting = false;
            let is_superseded = lab.session().is_some_and(|session| session.edition != question.edition);
            if diary.is_some() || !is_superseded {
                memory.diary = diary.map(Rc::new);
            }
        }
        drop(memory);
        lab.redraw();
    });
}

/// `None` if newer results have come meanwhile, or if the worker failed, which `Lab::ask` has then told the user.
async fn answer(lab: &Lab, question: &Question) -> Option<Diary> {
    // The picture under a plan may be megabytes long.
    let layout = Box::new(Layout { backdrop: None, ..Layout::clone(&question.layout.0) });
    let request = Request::Diary { layout, fine: question.fine.clone(), until: question.until };
    lab.answer_to(&request, |reply| if let Reply::Diary(diary) = reply { Some(diary) } else { None }).await
}

/// The log's name, as a screen's heading begins.
pub fn title(session: &Session) -> Html {
    html! {
        <div class="heading log-title">
            <h1>{&session.document.name}</h1>
            <HomeBadge />
        </div>
    }
}

impl Followed {
    /// The top of a screen: the log's name, and the screen's own controls.
    pub fn heading(&self, controls: Html) -> Html {
        // A live log is updated all the time, and its badge says so.
        let is_updating = self.is_old && !self.lab.state().hass.is_live(&self.session.origin.project);
        html! {
            <div class="heading daily-heading">
                {title(&self.session)}
                <span class="muted updating" role="status">{is_updating.then_some("Updating…")}</span>
                {controls}
            </div>
        }
    }
}
