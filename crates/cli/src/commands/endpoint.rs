//! Asks an OpenAI-compatible model, as the Domux script does.

use std::time::Duration;

use anyhow::{Context, Result};
use hearth_study::domux::{Case, ScoredRow};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::timing::score_timed;
use crate::files;

#[derive(clap::Args)]
#[command(next_help_heading = "Scoring another model (the key is read from OPENAI_API_KEY)")]
pub struct Endpoint {
    /// The base URL, such as http://127.0.0.1:8000/v1
    #[arg(long = "endpoint", value_name = "URL", requires = "model")]
    url: Option<String>,
    /// The model to ask for
    #[arg(long, value_name = "NAME", requires = "url")]
    model: Option<String>,
    /// Requests at a time
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..=512))]
    workers: u16,
    /// Seconds to wait for each answer
    #[arg(long, default_value = "30", value_parser = files::seconds)]
    timeout: Duration,
    /// The longest answer to ask for
    #[arg(long, default_value_t = 256)]
    max_tokens: u32,
}

impl Endpoint {
    pub fn model(&self) -> Option<&str> {
        self.model.as_deref()
    }

    pub fn score(&self, cases: Vec<(usize, Case)>) -> Result<Vec<ScoredRow>> {
        let client = ureq::Agent::config_builder().timeout_global(Some(self.timeout)).build().new_agent();
        let progress = ProgressBar::new(cases.len() as u64);
        let score = |(line, case)| {
            progress.inc(1);
            score_timed(line, case, |query| self.ask(&client, query).map_err(|fault| format!("{fault:#}")))
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.workers.into()).build()?;
        let rows = pool.install(|| cases.into_par_iter().with_max_len(1).map(score).collect());
        progress.finish_and_clear();
        Ok(rows)
    }

    fn ask(&self, client: &ureq::Agent, query: &str) -> Result<String> {
        let base_url = self.url.as_deref().unwrap_or_default().trim_end_matches('/');
        let mut request = client.post(format!("{base_url}/chat/completions"));
        if let Ok(key) = std::env::var("OPENAI_API_KEY") {
            request = request.header("Authorization", format!("Bearer {key}"));
        }
        let body = json!({
            "model": self.model,
            "messages": [{"role": "user", "content": query}],
            "temperature": 0.0,
            "max_tokens": self.max_tokens,
        });
        let reply: Value = request.send_json(body)?.body_mut().read_json()?;
        let content = reply.pointer("/choices/0/message/content").and_then(Value::as_str);
        Ok(content.context("the reply has no choices[0].message.content")?.trim().to_owned())
    }
}
