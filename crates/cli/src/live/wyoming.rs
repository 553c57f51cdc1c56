//! Assist's conversation agent, as a Wyoming `handle` service.
//!
//! The protocol has no authentication: whoever reaches the port commands the home with our token. So only Home
//! Assistant's own address is let in, and what it may send, and for how long, is bounded.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use axum::serve::Listener;
use hearth_hass::Address;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tokio::{
    io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream, lookup_host},
    sync::{Semaphore, mpsc, oneshot},
    time::timeout,
};

const NAME: &str = "hearth";
/// For each of a message's two parts.
const MOST_BYTES: usize = 16 << 10;
const MOST_CONNECTIONS: usize = 64;
/// Home Assistant makes a connection for each sentence, and sends it at once.
const MESSAGE_PATIENCE: Duration = Duration::from_secs(5);
const LONGEST_CONNECTION: Duration = Duration::from_secs(90);

/// A sentence for the service to answer.
pub struct Ask {
    pub transcript: Transcript,
    pub heard_at: Instant,
    pub reply: oneshot::Sender<Reply>,
}

#[derive(Deserialize)]
pub struct Transcript {
    pub text: String,
    pub context: Option<Speaker>,
}

#[derive(Default, Deserialize)]
pub struct Speaker {
    pub conversation_id: Option<String>,
    pub device_id: Option<String>,
    pub satellite_id: Option<String>,
}

pub enum Reply {
    Handled(String),
    /// Assist is to listen for the answer.
    Question(String),
    NotHandled(String),
}

#[derive(Debug, PartialEq, Deserialize)]
struct Message {
    #[serde(rename = "type")]
    kind: String,
    data: Option<Map<String, Value>>,
    data_length: Option<usize>,
    payload_length: Option<usize>,
}

pub async fn start(own: SocketAddr, hass: Address, asks: mpsc::Sender<Ask>) -> Result<()> {
    let listener = TcpListener::bind(own).await.with_context(|| format!("--assist-port: {own}"))?;
    eprintln!("Assist can reach Hearth at {}", listener.local_addr()?);
    tokio::spawn(accept(listener, own.ip(), hass, asks));
    Ok(())
}

async fn accept(mut listener: TcpListener, own: IpAddr, hass: Address, asks: mpsc::Sender<Ask>) {
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    let is_for_this_machine = own == Ipv4Addr::LOCALHOST || own == Ipv6Addr::LOCALHOST;
    let mut last_refused = None;
    loop {
        let (stream, peer) = Listener::accept(&mut listener).await;
        let peer = peer.ip().to_canonical();
        if !is_for_this_machine && !is_address_of(&hass, peer).await {
            if last_refused.replace(peer) != Some(peer) {
                eprintln!("warning: {peer} was turned away from the Assist port, since it is not {}", hass.host);
            }
        } else if let Ok(place) = places.clone().try_acquire_owned() {
            let served = timeout(LONGEST_CONNECTION, serve(stream, asks.clone()));
            tokio::spawn(async move { (served.await, drop(place)) });
        }
    }
}

/// It is looked up each time, since a router may give Home Assistant another address.
async fn is_address_of(hass: &Address, peer: IpAddr) -> bool {
    let addresses = lookup_host(format!("{}:{}", hass.host, hass.port)).await;
    addresses.is_ok_and(|mut addresses| addresses.any(|address| address.ip() == peer))
}

/// Anything that is not a message ends the connection. That includes a request that a web page made a browser send.
async fn serve(stream: TcpStream, asks: mpsc::Sender<Ask>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let mut stream = BufReader::new(stream);
    loop {
        let message = timeout(MESSAGE_PATIENCE, read_message(&mut stream)).await??;
        let answer = match message.kind.as_str() {
            "describe" => info(),
            "transcript" => answer(serde_json::from_value(message.data.unwrap_or_default().into())?, &asks).await?,
            "ping" => json!({"type": "pong"}),
            _ => continue,
        };
        stream.write_all(format!("{answer}\n").as_bytes()).await?;
    }
}

/// A line of JSON, and then `data_length` bytes of further data.
async fn read_message(stream: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Message> {
    let mut line = Vec::new();
    stream.take(MOST_BYTES as u64).read_until(b'\n', &mut line).await?;
    let mut message: Message = serde_json::from_slice(&line)?;
    let length = message.data_length.unwrap_or(0);
    if length > MOST_BYTES || message.payload_length.unwrap_or(0) > 0 {
        return Err(io::ErrorKind::InvalidData.into());
    }
    if length > 0 {
        let mut data = vec![0; length];
        stream.read_exact(&mut data).await?;
        message.data.get_or_insert_default().extend(serde_json::from_slice::<Map<_, _>>(&data)?);
    }
    Ok(message)
}

fn info() -> Value {
    let attribution = json!({"name": "Hearth", "url": ""});
    let model = json!({"name": NAME, "attribution": attribution, "installed": true, "languages": ["en"]});
    let service = json!({
        "name": NAME,
        "attribution": attribution,
        "installed": true,
        "supports_home_control": true,
        "models": [model],
    });
    json!({"type": "info", "data": {"handle": [service]}})
}

async fn answer(transcript: Transcript, asks: &mpsc::Sender<Ask>) -> io::Result<Value> {
    let (reply, replied) = oneshot::channel();
    asks.send(Ask { transcript, heard_at: Instant::now(), reply }).await.map_err(|_| io::ErrorKind::BrokenPipe)?;
    let lost = || Reply::NotHandled("I lost Home Assistant before I could do that.".into());
    Ok(match replied.await.unwrap_or_else(|_| lost()) {
        Reply::Handled(text) => json!({"type": "handled", "data": {"text": text}}),
        Reply::Question(text) => json!({"type": "handled", "data": {"text": text, "continue_conversation": true}}),
        Reply::NotHandled(text) => json!({"type": "not-handled", "data": {"text": text}}),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn text_in(bytes: &str) -> Option<Value> {
        Some(read_message(&mut bytes.as_bytes()).await.ok()?.data?["text"].clone())
    }

    #[tokio::test]
    async fn data_comes_inline_or_after_the_line() {
        let inline = "{\"type\":\"transcript\",\"data\":{\"text\":\"hi\"}}\n";
        let after = "{\"type\":\"transcript\",\"data_length\":13}\n{\"text\":\"hi\"}";
        assert_eq!([text_in(inline).await, text_in(after).await], [Some("hi".into()), Some("hi".into())]);
    }

    #[tokio::test]
    async fn what_is_too_long_or_no_message_is_refused() {
        let long_line = format!("{{\"type\":\"transcript\",\"data\":{{\"text\":\"{}\"}}}}\n", "a".repeat(MOST_BYTES));
        for bytes in [&long_line, "{\"type\":\"transcript\",\"data_length\":99999999999}\n", "POST / HTTP/1.1\r\n"] {
            assert_eq!(text_in(bytes).await, None);
        }
    }
}
