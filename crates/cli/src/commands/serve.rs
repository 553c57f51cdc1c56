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
use hearth_core::command::{Context, Parser};
use serde::Deserialize;
use serde_json::{Value, json};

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
        let parser =
            self.home.as_deref().map(files::read_home).transpose()?.as_ref().map(Parser::for_home).unwrap_or_default();
        let models = json!({"object": "list", "data": [{"id": "hearth", "object": "model", "created": 0, "owned_by": "hearth"}]});
        let routes = Router::new()
            .route("/v1/chat/completions", post(complete))
            .route("/v1/models", get(async move || Json(models)))
            .fallback(async || {
                refusal(StatusCode::NOT_FOUND, "the routes are POST /v1/chat/completions and GET /v1/models")
            })
            .with_state(Arc::new(parser));
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, self.port))
                .await
                .with_context(|| format!("port {}", self.port))?;
            eprintln!("listening on http://{}/v1", listener.local_addr()?);
            Ok(axum::serve(listener, routes).await?)
        })
    }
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

async fn complete(State(parser): State<Arc<Parser>>, body: Bytes) -> Response {
    let request: Request = match serde_json::from_slice(&body) {
        Ok(request) => request,
        Err(fault) => return refusal(StatusCode::BAD_REQUEST, &fault.to_string()),
    };
    // Earlier user messages say what "it" means.
    let commands = request.messages.iter().filter(|message| message.role == "user").scan(
        Context::default(),
        |context, message| {
            let command = parser.parse(&message.text(), context);
            context.clone_from(&command.context);
            Some(command)
        },
    );
    let Some(command) = commands.last() else { return refusal(StatusCode::BAD_REQUEST, "there is no user message") };
    let created = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let streams = request.stream == Some(true);
    let (object, key) = if streams { ("chat.completion.chunk", "delta") } else { ("chat.completion", "message") };
    let reply = json!({
        "id": format!("chatcmpl-{}", created.as_micros()),
        "object": object,
        "created": created.as_secs(),
        "model": "hearth",
        "choices": [{"index": 0, key: {"role": "assistant", "content": command.output}, "finish_reason": "stop"}],
        "usage": {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0},
        "hearth": command,
    });
    match streams {
        true => ([(header::CONTENT_TYPE, "text/event-stream")], format!("data: {reply}\n\ndata: [DONE]\n\n"))
            .into_response(),
        false => Json(reply).into_response(),
    }
}
