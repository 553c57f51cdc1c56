//! Reading, training and trials, off the page's thread.
//!
//! Each opened log and each trial gets a worker of its own. Cancelling ends that worker, which is instant, returns
//! its memory, and leaves whatever was open before untouched.
//!
//! `session.rs` holds an open log, which `files.rs` reads and `analysis.rs` predicts; `trials.rs` plays trials.
//! `entries.rs` scores the user's own predictions for it.
//! `daily.rs` finds its alerts and markers, and `demonstration.rs` makes the log that is open at first.
//! `packing.rs` zips and unzips projects, and `blobs.rs` reads the bytes that come with a request.
//! `preview.rs` reads a few lines while the user says how, and `repeats.rs` finds a file that is added twice.
//! `views.rs` and `line_groups.rs` cut results down to what a screen draws.
//! What to train on and with is decided in `hearth_study`.

mod analysis;
mod blobs;
mod daily;
mod demonstration;
mod entries;
mod files;
mod line_groups;
mod outcome;
mod packing;
mod preview;
mod repeats;
mod session;
mod trials;
mod views;

use gloo::events::EventListener;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use web_sys::{Blob, DedicatedWorkerGlobalScope, MessageEvent};

use self::{
    outcome::{Outbox, Outcome, failure},
    session::Session,
    trials::PlayedTrial,
};
use crate::messages::{Reply, Request};

/// What the page may ask more about.
#[derive(Default)]
struct Results {
    session: Option<Session>,
    trial: Option<PlayedTrial>,
}

pub fn serve_page() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let mut results = Results::default();
    let page = scope.clone();
    let on_request = move |event: &web_sys::Event| {
        let parts: Array = event.unchecked_ref::<MessageEvent>().data().unchecked_into();
        let (id, request): (u32, Request) =
            postcard::from_bytes(&Uint8Array::new(&parts.get(0)).to_vec()).expect("the page sends requests");
        let blobs: Vec<Blob> = parts.iter().skip(1).map(JsCast::unchecked_into).collect();
        let send = |reply: Reply| {
            let bytes = Uint8Array::from(&postcard::to_stdvec(&(id, reply)).expect("replies are plain data")[..]);
            page.post_message_with_transfer(&bytes, &Array::of1(&bytes.buffer())).expect("bytes can be posted");
        };
        send(answer(&mut results, request, &blobs, &send).unwrap_or_else(|refusal| *refusal));
    };
    EventListener::new(&scope, "message", on_request).forget();
    scope.post_message(&"ready".into()).expect("text can be posted");
}

fn answer(results: &mut Results, request: Request, blobs: &[Blob], send: Outbox) -> Outcome {
    match request {
        Request::Open { basis, day, offer } => {
            let (session, reply) = Session::open(&basis, day, offer, blobs, send)?;
            results.session = Some(session);
            Ok(reply)
        }
        Request::Read(basis) => {
            results.session = Some(Session::read(&basis, blobs, send)?);
            Ok(Reply::Finished)
        }
        Request::Pack { document, models } => packing::pack(&document, models, blobs),
        Request::Unpack { paths } => packing::unpack(&paths, blobs),
        Request::FindRepeats { files, known } => repeats::find(&files, known, blobs),
        Request::FindPredictions { files, known, options } => {
            Ok(Reply::Predictions(entries::find(&files, known, options, blobs)))
        }
        Request::Questions { files, options } => Ok(Reply::Questions(preview::questions(&files, &options, blobs))),
        Request::Preview { path, options } => preview::of_file(&path, &options, &blobs[0]),
        Request::Trial { home, plan, rules } => {
            results.trial = Some(trials::run(&home, plan, rules, blobs, send)?);
            Ok(Reply::Finished)
        }
        Request::Replay { log, onset, rules } => {
            results.trial = Some(trials::replay(&log, onset, rules, blobs, send)?);
            Ok(Reply::Finished)
        }
        Request::Grid { home, plan, trials } => trials::grid(&home, plan, trials, blobs, send),
        Request::TrialDay(index) => {
            let day = results.trial.as_ref().and_then(|trial| trial.day(index));
            day.ok_or_else(|| failure("That day is not in the trial."))
        }
        request => results.session.as_mut().ok_or_else(|| failure("No log is open."))?.answer(request),
    }
}
