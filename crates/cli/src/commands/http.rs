//! HTTP for `hearth serve`: connections that time out, bodies of a bounded size, and errors in OpenAI's shape.

use std::{future::poll_fn, pin::Pin, time::Duration};

use axum::{
    Json, Router,
    body::{Body, HttpBody},
    http::StatusCode,
    response::{IntoResponse, Response},
    serve::Listener,
};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use serde_json::json;
use tokio::net::TcpListener;

const MAX_BODY_BYTES: usize = 2 << 20;

/// Why a request gets no answer.
pub struct Refusal {
    status: StatusCode,
    message: String,
    code: Option<&'static str>,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), code: None }
    }

    pub fn bad_request(cause: impl std::fmt::Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause.to_string())
    }

    pub fn with_code(self, code: &'static str) -> Self {
        Self { code: Some(code), ..self }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let error = json!({"message": self.message, "type": "invalid_request_error", "param": null, "code": self.code});
        (self.status, Json(json!({"error": error}))).into_response()
    }
}

/// Serves for ever. `axum::serve` would wait without end for a client that has stalled.
pub async fn serve(mut listener: TcpListener, routes: Router, timeout: Duration) -> ! {
    let mut settings = http1::Builder::new();
    // The wait for headers starts when the last answer ends, so this also closes idle connections.
    settings.timer(TokioTimer::new()).header_read_timeout(timeout);
    loop {
        // Unlike the listener's own `accept`, axum's tries again after a failure.
        let (stream, _) = Listener::accept(&mut listener).await;
        tokio::spawn(settings.serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes.clone())));
    }
}

pub async fn read_body(body: Body, timeout: Duration) -> Result<Vec<u8>, Refusal> {
    tokio::time::timeout(timeout, read_bounded(body)).await.unwrap_or_else(|_| {
        let message = format!("the request's body did not arrive within {} s", timeout.as_secs_f64());
        Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, message))
    })
}

/// A body that is too long is still read to its end: a client that is cut off while it sends never sees the refusal.
async fn read_bounded(mut body: Body) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        if let Some(data) = frame.map_err(Refusal::bad_request)?.data_ref()
            && bytes.len() <= MAX_BODY_BYTES
        {
            bytes.extend_from_slice(data);
        }
    }
    if bytes.len() > MAX_BODY_BYTES {
        let message = format!("the request's body is longer than {MAX_BODY_BYTES} bytes");
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message));
    }
    Ok(bytes)
}
