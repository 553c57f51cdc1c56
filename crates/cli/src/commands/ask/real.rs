//! `hearth ask --hass`: the sentences are carried out.

use std::{
    io::{self, Write},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use hearth_core::command::AnswerStatus;
use hearth_hass::{Exposure, Sentence, Steward};
use tokio::sync::mpsc;

use super::{Args, room_called};
use crate::{
    commands::input::sentences,
    hass::{Access, Link, now_micros},
};

/// How often the waiting calls are looked at.
const TICK: Duration = Duration::from_millis(200);

struct Visit<'a> {
    args: &'a Args,
    link: Link,
    steward: Steward,
    room: Option<String>,
    failures: usize,
}

pub(super) async fn run(args: &Args, access: Access, out: &mut dyn Write) -> Result<()> {
    let mut link = access.connect().await?;
    if matches!(Exposure::ask(&mut link).await?, Exposure::Unlisted) {
        eprintln!("note: {}", Exposure::UNLISTED);
    }
    let areas = link.home.snapshot(|_| false);
    let room = args.from.as_deref().map(|words| room_called(&areas, words).map(String::from)).transpose()?;
    let mut visit = Visit { args, link, steward: Steward::default(), room, failures: 0 };
    let outcome = visit.converse(out).await;
    match visit.steward.waiting.len() {
        0 => outcome?,
        count => outcome.with_context(|| format!("{count} waiting call(s) will not be made"))?,
    }
    ensure!(visit.failures == 0, "not all that was asked was done");
    Ok(())
}

impl Visit<'_> {
    async fn converse(&mut self, out: &mut dyn Write) -> Result<()> {
        let mut lines = lines_in_background(self.args.text.clone());
        loop {
            tokio::select! {
                line = lines.recv() => match line {
                    Some(line) => self.hear(&line?, out).await?,
                    None => break,
                },
                listened = self.link.listen(TICK) => {
                    listened?;
                    self.run_due().await;
                }
            }
        }
        if !self.steward.waiting.is_empty() {
            eprintln!("note: staying for {} waiting call(s); Ctrl-C cancels them", self.steward.waiting.len());
        }
        while !self.steward.waiting.is_empty() {
            self.link.listen(TICK).await?;
            self.run_due().await;
        }
        Ok(())
    }

    async fn hear(&mut self, text: &str, out: &mut dyn Write) -> Result<()> {
        if self.args.passes_over(text) {
            return Ok(());
        }
        self.run_due().await;
        let is_dry_run = self.args.dry_run;
        let sentence = Sentence { text, room: self.room.as_deref(), conversation_id: "", is_dry_run };
        let mut outcome = self.steward.hear(&mut self.link, sentence, now_micros()).await?;
        // Only a conversation can answer a question back.
        let is_left_open = outcome.answer.status == AnswerStatus::Unclear && !self.args.text.is_empty();
        let is_failure =
            if self.args.json { !outcome.not_done.is_empty() } else { outcome.is_failure() || is_left_open };
        self.failures += usize::from(is_failure);
        if self.args.json {
            writeln!(out, "{}", serde_json::to_string(&outcome)?)?;
            return Ok(out.flush()?);
        }
        if is_dry_run && !outcome.answer.calls.is_empty() {
            outcome.answer.reply.insert_str(0, "Dry run. The reply would be: ");
        }
        outcome.answer.calls.retain(|call| !outcome.not_done.contains(call));
        self.args.write(&outcome.answer, out)
    }

    async fn run_due(&mut self) {
        self.link.home.forget_changes();
        while let Some(due) = self.steward.take_due(now_micros()) {
            let outcome = due.run(&mut self.link, now_micros()).await;
            self.failures += usize::from(outcome.is_err());
            let (Ok(words) | Err(words)) = outcome;
            eprintln!("{words}");
        }
    }
}

/// Waiting for a line must not hold up the connection, or a call that falls due.
fn lines_in_background(words: Vec<String>) -> mpsc::Receiver<io::Result<String>> {
    let (sender, receiver) = mpsc::channel(1);
    std::thread::spawn(move || sentences(&words).try_for_each(|line| sender.blocking_send(line)));
    receiver
}
