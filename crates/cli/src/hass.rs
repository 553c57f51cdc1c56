//! Reaches Home Assistant from the command line. What is said to it is decided in `hearth_hass`.

use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use futures_util::{SinkExt, StreamExt};
use hearth_hass::{Address, Fault, Socket, Token};
use tokio::net::TcpStream;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config, tungstenite::Message};

const CONNECT_PATIENCE: Duration = Duration::from_secs(10);

pub type Link = hearth_hass::Link<WebSocket>;

pub struct WebSocket(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket for WebSocket {
    async fn send(&mut self, text: String) -> Result<(), Fault> {
        self.0.send(Message::text(text)).await.map_err(|_| Fault::closed())
    }

    async fn receive(&mut self) -> Result<String, Fault> {
        while let Some(message) = self.0.next().await {
            let lost = |cause| Fault::Lost(format!("the connection to Home Assistant was lost ({cause})"));
            if let Message::Text(text) = message.map_err(lost)? {
                return Ok(text.as_str().into());
            }
        }
        Err(Fault::closed())
    }

    async fn pause(length: Duration) {
        tokio::time::sleep(length).await;
    }
}

/// One Home Assistant, and the token for it.
#[derive(Clone)]
pub struct Access {
    pub address: Address,
    pub token: Token,
}

impl Access {
    /// The token comes from the environment, since other users of a machine can read a command's arguments.
    pub fn new(address: &str) -> Result<Self> {
        let address = address.parse().context("--hass")?;
        let token = std::env::var("HASS_TOKEN").ok().context("set HASS_TOKEN to a long-lived access token")?;
        Ok(Self { address, token: token.parse().context("HASS_TOKEN")? })
    }

    pub async fn connect(&self) -> Result<Link, Fault> {
        let unreachable = |cause: String| Fault::Lost(format!("{} cannot be reached: {cause}", self.address));
        let sends_at_once = true;
        let connecting = connect_async_with_config(self.address.websocket(), None, sends_at_once);
        let connected = tokio::time::timeout(CONNECT_PATIENCE, connecting).await;
        let connected = connected.map_err(|_| unreachable("it does not answer".into()))?;
        let (stream, _) = connected.map_err(|cause| unreachable(cause.to_string()))?;
        Link::open(WebSocket(stream), &self.token).await
    }
}

pub fn run<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work)
}

pub fn now_micros() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as i64
}
