//! `hearth serve`: the parser behind an OpenAI-style chat endpoint.

use std::{net::Ipv4Addr, path::PathBuf, sync::Arc, time::SystemTime};

use anyhow::{Context as _, Result};
use axum::{
    Json, Router,
    body::Bytes,
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use hearth_core::command::{Command, Context, Parser};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::files;

/// Answer OpenAI-style chat requests with the parser, on this machine only
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hearth serve --port 8000")]
pub struct Args {
    /// 0 takes any free port
    #[arg(long, default_value_t = 8000)]
    port: u16,
    /// A home file, whose names help the parser
    #[arg(long, value_name = "FILE")]
    home: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let home = self.home.as_deref().map(files::read_home).transpose()?;
        let parser = home.as_ref().map(Parser::for_home).unwrap_or_default();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(serve(parser, self.port))
    }
}

async fn serve(parser: Parser, port: u16) -> Result<()> {
    let routes = Router::new()
        .route("/v1/chat/completions", post(complete))
        .route("/v1/models", get(list_models))
        .fallback(not_found)
        .with_state(Arc::new(parser));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.with_context(|| format!("port {port}"))?;
    eprintln!("listening on http://{}/v1", listener.local_addr()?);
    Ok(axum::serve(listener, routes).await?)
}

#[derive(Deserialize)]
struct Request {
    messages: Vec<Message>,
    stream: Option<bool>,
}

#[derive(Deserialize)]
struct Message {
    role: String,
    #[serde(default)]
    content: Value,
}

impl Message {
    /// The content is a string, or a list of parts.
    fn text(&self) -> String {
        match &self.content {
            Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join(" "),
            content => content.as_str().unwrap_or_default().into(),
        }
    }
}

fn refusal(status: StatusCode, message: &str) -> Response {
    (status, Json(json!({"error": {"message": message, "type": "invalid_request_error"}}))).into_response()
}

async fn not_found() -> Response {
    refusal(StatusCode::NOT_FOUND, "the routes are POST /v1/chat/completions and GET /v1/models")
}

async fn list_models() -> Json<Value> {
    let model = json!({"id": "hearth", "object": "model", "created": 0, "owned_by": "hearth"});
    Json(json!({"object": "list", "data": [model]}))
}

async fn complete(State(parser): State<Arc<Parser>>, body: Bytes) -> Response {
    let request: Request = match serde_json::from_slice(&body) {
        Ok(request) => request,
        Err(fault) => return refusal(StatusCode::BAD_REQUEST, &fault.to_string()),
    };
    let Some(command) = last_command(&parser, &request.messages) else {
        return refusal(StatusCode::BAD_REQUEST, "there is no user message");
    };
    if request.stream == Some(true) {
        // The whole answer goes in one chunk.
        let chunk = completion(&command, "chat.completion.chunk", "delta");
        ([(header::CONTENT_TYPE, "text/event-stream")], format!("data: {chunk}\n\ndata: [DONE]\n\n")).into_response()
    } else {
        Json(completion(&command, "chat.completion", "message")).into_response()
    }
}

/// Parses the last user message. The earlier ones say what "it" means.
fn last_command(parser: &Parser, messages: &[Message]) -> Option<Command> {
    let mut context = Context::default();
    let mut last = None;
    for message in messages.iter().filter(|message| message.role == "user") {
        let command = parser.parse(&message.text(), &context);
        context.clone_from(&command.context);
        last = Some(command);
    }
    last
}

/// The reply in OpenAI's form, with the whole command in an extra field.
fn completion(command: &Command, object: &str, message_key: &str) -> Value {
    let created = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    json!({
        "id": format!("chatcmpl-{}", created.as_micros()),
        "object": object,
        "created": created.as_secs(),
        "model": "hearth",
        "choices": [{
            "index": 0,
            message_key: {"role": "assistant", "content": command.output},
            "finish_reason": "stop",
        }],
        "usage": {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0},
        "hearth": command,
    })
}
