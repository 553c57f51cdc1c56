//! The browser's WebSocket, in the form that `hearth_hass` asks for.

use std::time::Duration;

use futures_util::StreamExt;
use gloo::{events::EventListener, timers::future::sleep};
use hearth_hass::{Address, Fault, Socket};
use wasm_bindgen::JsCast;
use web_sys::MessageEvent;
use yew::platform::pinned::mpsc::{UnboundedReceiver, unbounded};

/// Home Assistant speaks first, so there is no need to wait until it is open. Dropping it closes it.
pub struct WebSocket {
    socket: web_sys::WebSocket,
    /// They end when the socket closes.
    messages: UnboundedReceiver<String>,
    _events: [EventListener; 2],
}

impl WebSocket {
    pub fn open(address: &Address) -> Result<Self, Fault> {
        let socket = web_sys::WebSocket::new(&address.websocket()).map_err(|_| Fault::closed())?;
        let (sender, messages) = unbounded();
        let closer = sender.clone();
        let on_message = move |event: &web_sys::Event| {
            _ = sender.send_now(event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default());
        };
        let _events = [
            EventListener::new(&socket, "message", on_message),
            EventListener::new(&socket, "close", move |_| closer.close_now()),
        ];
        Ok(Self { socket, messages, _events })
    }
}

impl Socket for WebSocket {
    async fn send(&mut self, text: String) -> Result<(), Fault> {
        self.socket.send_with_str(&text).map_err(|_| Fault::closed())
    }

    async fn receive(&mut self) -> Result<String, Fault> {
        self.messages.next().await.ok_or_else(Fault::closed)
    }

    async fn pause(length: Duration) {
        sleep(length).await;
    }
}

impl Drop for WebSocket {
    fn drop(&mut self) {
        _ = self.socket.close();
    }
}
