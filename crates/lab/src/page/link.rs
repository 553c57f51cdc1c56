//! The page's end of one worker. Dropping it ends the worker.
//!
//! gloo-worker can neither pass files nor end a busy worker, so this speaks to web-sys itself.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use gloo::events::EventListener;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use web_sys::{Blob, BlobPropertyBag, MessageEvent, Url, Worker, WorkerOptions, WorkerType};
use yew::platform::pinned::oneshot;

use crate::messages::{Reply, Request};

const CRASHED: &str = "The background worker crashed; the browser may be out of memory.";

type Listener = Rc<dyn Fn(Reply)>;

#[derive(Default)]
struct Traffic {
    is_ready: bool,
    unsent: Vec<Array>,
    listeners: BTreeMap<u32, Listener>,
    last_id: u32,
}

pub struct Link {
    worker: Worker,
    traffic: Rc<RefCell<Traffic>>,
    _events: [EventListener; 2],
}

/// A worker made from a blob inherits the page's Content-Security-Policy; one loaded from a URL would not.
fn start_worker() -> Result<Worker, wasm_bindgen::JsValue> {
    let script = Url::new_with_base("hearth-lab.js", &gloo::utils::window().location().href()?)?.href();
    let kind = BlobPropertyBag::new();
    kind.set_type("text/javascript");
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    let source = format!(
        "import init from {}; \
         addEventListener('message', ({{ data }}) => init({{ module_or_path: data }}).catch(reportError), \
         {{ once: true }});",
        serde_json::Value::from(script)
    );
    let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&source.into()), &kind)?;
    let url = Url::create_object_url_with_blob(&blob)?;
    let worker = Worker::new_with_options(&url, &options)?;
    Url::revoke_object_url(&url)?;
    // It gets the page's own module, which is already fetched and compiled.
    worker.post_message(&wasm_bindgen::module())?;
    Ok(worker)
}

/// A worker sends one string, to say that it is ready. All that follows is replies.
fn receive(worker: &Worker, traffic: &RefCell<Traffic>, event: &MessageEvent) {
    let data = event.data();
    if data.is_string() {
        let mut traffic = traffic.borrow_mut();
        traffic.is_ready = true;
        for message in traffic.unsent.drain(..) {
            _ = worker.post_message(&message);
        }
        return;
    }
    let (id, reply): (u32, Reply) =
        postcard::from_bytes(&data.unchecked_into::<Uint8Array>().to_vec()).expect("the worker sends replies");
    let listener = if reply.is_last() {
        traffic.borrow_mut().listeners.remove(&id)
    } else {
        traffic.borrow().listeners.get(&id).cloned()
    };
    if let Some(listener) = listener {
        listener(reply);
    }
}

impl Link {
    /// After `on_crash`, each request that is still waiting gets a `Reply::Failed`.
    pub fn spawn(on_crash: impl Fn() + 'static) -> Self {
        let worker = start_worker().expect("the browser has module workers");
        let traffic = Rc::<RefCell<Traffic>>::default();
        let on_message = {
            let (worker, traffic) = (worker.clone(), traffic.clone());
            move |event: &web_sys::Event| receive(&worker, &traffic, event.unchecked_ref())
        };
        let on_error = {
            let traffic = traffic.clone();
            move |_: &web_sys::Event| {
                on_crash();
                let waiting = std::mem::take(&mut traffic.borrow_mut().listeners);
                for listener in waiting.into_values() {
                    listener(Reply::Failed(CRASHED.into()));
                }
            }
        };
        let _events =
            [EventListener::new(&worker, "message", on_message), EventListener::new(&worker, "error", on_error)];
        Self { worker, traffic, _events }
    }

    pub fn ask(&self, request: &Request, blobs: &[Blob], listener: impl Fn(Reply) + 'static) {
        let mut traffic = self.traffic.borrow_mut();
        traffic.last_id += 1;
        let id = traffic.last_id;
        traffic.listeners.insert(id, Rc::new(listener));
        let message =
            Array::of1(&Uint8Array::from(&postcard::to_stdvec(&(id, request)).expect("requests are plain data")[..]));
        for blob in blobs {
            message.push(blob);
        }
        if traffic.is_ready { _ = self.worker.post_message(&message) } else { traffic.unsent.push(message) }
    }

    /// The request's last reply.
    pub async fn answer(&self, request: &Request, blobs: &[Blob]) -> Reply {
        let (sender, receiver) = oneshot::channel();
        let sender = RefCell::new(Some(sender));
        self.ask(request, blobs, move |reply| {
            if reply.is_last()
                && let Some(sender) = sender.take()
            {
                _ = sender.send(reply);
            }
        });
        receiver.await.expect("the link outlives its request")
    }

    /// From a worker that is started for this alone.
    pub async fn answer_once(request: &Request, blobs: &[Blob]) -> Reply {
        Self::spawn(|| {}).answer(request, blobs).await
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
