//! Reading, training and trials, off the page's thread.
//!
//! Each opened log and each trial gets a worker of its own. Cancelling ends that worker, which is instant, returns
//! its memory, and leaves whatever was open before untouched.

mod analysis;
mod files;
mod session;
mod trials;
mod views;

use gloo::events::EventListener;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use web_sys::{DedicatedWorkerGlobalScope, File, MessageEvent};

use crate::messages::{Reply, Request};

type Send<'a> = &'a dyn Fn(Reply);

#[derive(Default)]
struct Held {
    session: Option<session::Session>,
    trial: Option<trials::Played>,
}

pub fn serve_page() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let (mut held, page) = (Held::default(), scope.clone());
    let on_request = move |event: &web_sys::Event| {
        let parts: Array = event.unchecked_ref::<MessageEvent>().data().unchecked_into();
        let (id, request): (u32, Request) =
            postcard::from_bytes(&Uint8Array::new(&parts.get(0)).to_vec()).expect("the page sends requests");
        let files: Vec<File> = parts.iter().skip(1).map(JsCast::unchecked_into).collect();
        let send = |reply: Reply| {
            let bytes = Uint8Array::from(&postcard::to_stdvec(&(id, reply)).expect("replies are plain data")[..]);
            page.post_message_with_transfer(&bytes, &Array::of1(&bytes.buffer())).expect("bytes can be posted");
        };
        send(answer(&mut held, request, &files, &send).unwrap_or_else(|refusal| *refusal));
    };
    EventListener::new(&scope, "message", on_request).forget();
    scope.post_message(&"ready".into()).expect("text can be posted");
}

type Outcome<T = Reply> = Result<T, Box<Reply>>;

fn failure(cause: impl ToString) -> Box<Reply> {
    Box::new(Reply::Failed(cause.to_string()))
}

fn answer(held: &mut Held, request: Request, files: &[File], send: Send) -> Outcome {
    match request {
        Request::Open { project, day } => session::Session::open(&project, day, files, send).map(|(session, reply)| {
            held.session = Some(session);
            reply
        }),
        Request::Trial { home, plan, rules } => trials::run(&home, plan, rules, files, send).map(|played| {
            held.trial = Some(played);
            Reply::Finished
        }),
        Request::Replay { project, onset, rules } => {
            trials::replay(&project, onset, rules, files, send).map(|played| {
                held.trial = Some(played);
                Reply::Finished
            })
        }
        Request::Grid { home, plan, trials } => trials::grid(&home, plan, trials, files, send),
        Request::TrialDay(index) => held
            .trial
            .as_ref()
            .and_then(|trial| trial.day(index))
            .ok_or_else(|| failure("That day is not in the trial.")),
        request => held.session.as_mut().ok_or_else(|| failure("No log is open."))?.answer(request),
    }
}
