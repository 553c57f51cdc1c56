//! `hearth serve`: the parser behind an OpenAI-style chat endpoint.

use std::{
    net::Ipv4Addr,
    path::PathBuf,
    sync::Arc,
    time::{Duration, SystemTime},
};

use anyhow::{Context as _, Result};
use axum::{
    Json, Router,
    body::Body,
    extract::{Path, State, rejection::PathRejection},
    http::{Method, StatusCode, header},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use hearth_core::command::{Command, Context, Parser};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::http::{self, Refusal};
use crate::files;

const MODEL: &str = "hearth";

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
    /// Seconds to wait for a request's headers, for its body, or for the next request on a connection
    #[arg(long, default_value = "30", value_parser = files::seconds)]
    timeout: Duration,
}

struct Server {
    parser: Parser,
    timeout: Duration,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let home = self.home.as_deref().map(files::read_home).transpose()?;
        let parser = home.as_ref().map(Parser::for_home).unwrap_or_default();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(serve(Server { parser, timeout: self.timeout }, self.port))
    }
}

async fn serve(server: Server, port: u16) -> Result<()> {
    let timeout = server.timeout;
    let routes = Router::new()
        .route("/v1/chat/completions", post(complete))
        .route("/v1/models", get(list_models))
        .route("/v1/models/{*id}", get(show_model))
        .method_not_allowed_fallback(wrong_method)
        .fallback(not_found)
        .with_state(Arc::new(server));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.with_context(|| format!("port {port}"))?;
    eprintln!("listening on http://{}/v1", listener.local_addr()?);
    http::serve(listener, routes, timeout).await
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

async fn not_found() -> Refusal {
    let routes = "the routes are POST /v1/chat/completions, GET /v1/models and GET /v1/models/ID";
    Refusal::new(StatusCode::NOT_FOUND, routes)
}

async fn wrong_method(method: Method) -> Refusal {
    Refusal::new(StatusCode::METHOD_NOT_ALLOWED, format!("this route does not take {method}"))
}

fn model() -> Value {
    json!({"id": MODEL, "object": "model", "created": 0, "owned_by": "hearth"})
}

async fn list_models() -> Json<Value> {
    Json(json!({"object": "list", "data": [model()]}))
}

async fn show_model(id: Result<Path<String>, PathRejection>) -> Result<Json<Value>, Refusal> {
    let Path(id) = id.map_err(Refusal::bad_request)?;
    if id != MODEL {
        let message = format!("there is no model \"{id}\"; the only one is \"{MODEL}\"");
        return Err(Refusal::new(StatusCode::NOT_FOUND, message).with_code("model_not_found"));
    }
    Ok(Json(model()))
}

async fn complete(State(server): State<Arc<Server>>, body: Body) -> Result<Response, Refusal> {
    let body = http::read_body(body, server.timeout).await?;
    let request: Request = serde_json::from_slice(&body).map_err(Refusal::bad_request)?;
    let command = last_command(&server.parser, &request.messages)
        .ok_or_else(|| Refusal::bad_request("there is no user message"))?;
    if request.stream == Some(true) {
        // The whole answer goes in one chunk.
        let chunk = completion(&command, "chat.completion.chunk", "delta");
        let events = format!("data: {chunk}\n\ndata: [DONE]\n\n");
        Ok(([(header::CONTENT_TYPE, "text/event-stream")], events).into_response())
    } else {
        Ok(Json(completion(&command, "chat.completion", "message")).into_response())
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
        "model": MODEL,
        "choices": [{
            "index": 0,
            message_key: {"role": "assistant", "content": command.output},
            "finish_reason": "stop",
        }],
        "usage": {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0},
        "hearth": command,
    })
}
