//! Answers Assist's sentences, and makes the calls that wait.

use std::time::Duration;

use hearth_core::command::AnswerStatus;
use hearth_hass::{Fault, Home, Sentence};
use tokio::time::{Instant, timeout_at};

use super::Service;
use crate::{
    hass::{Link, now_micros},
    live::wyoming::{Ask, Reply, Speaker},
};

/// Whoever spoke has given up on a sentence that waited longer, and would be surprised if it ran.
const LONGEST_QUEUE: Duration = Duration::from_secs(10);

impl Service {
    pub(super) async fn answer(&mut self, link: &mut Link, ask: Ask) -> Result<(), Fault> {
        let Ask { transcript, heard_at, reply } = ask;
        if heard_at.elapsed() > LONGEST_QUEUE {
            _ = reply.send(Reply::NotHandled("I was busy, so I did nothing. Please say that again.".into()));
            return Ok(());
        }
        self.run_due(link).await;
        let speaker = transcript.context.unwrap_or_default();
        let room = room_of(&speaker, &link.home).map(String::from);
        let conversation_id = speaker.conversation_id.as_deref().unwrap_or_default();
        let sentence = Sentence { text: &transcript.text, room: room.as_deref(), conversation_id, is_dry_run: false };
        let outcome = self.steward.hear(link, sentence, now_micros()).await?;
        if self.steward.waiting != self.memory.waiting {
            self.save();
        }
        _ = reply.send(match outcome.answer.status {
            _ if outcome.is_failure() => Reply::NotHandled(outcome.answer.reply),
            AnswerStatus::Unclear => Reply::Question(outcome.answer.reply),
            _ => Reply::Handled(outcome.answer.reply),
        });
        Ok(())
    }

    pub(super) async fn run_due(&mut self, link: &mut Link) {
        while let Some(due) = self.steward.take_due(now_micros()) {
            // Saved first, so that a crash can neither make it run twice nor lose it without a word.
            self.memory
                .notices
                .push(due.not_done(&link.home, "Hearth stopped just then, so it may have run after all."));
            self.save();
            let outcome = due.run(link, now_micros()).await;
            self.memory.notices.pop();
            if let Err(words) = outcome {
                eprintln!("warning: {words}");
                self.memory.notices.push(words);
            }
            self.save();
        }
    }

    /// If the last run could not save its state, its waiting calls may since have been made or cancelled.
    pub(super) fn give_up_doubtful_calls(&mut self, home: &Home) {
        if self.watcher.is_none() && self.settings.unsaved_mark().exists() {
            let cause = "The disk was full, so Hearth cannot tell whether it still stood.";
            self.memory.notices.extend(self.steward.waiting.drain(..).map(|call| call.not_done(home, cause)));
        }
    }

    pub(super) async fn decline_sentences_for(&mut self, wait: Duration) {
        let until = Instant::now() + wait;
        while let Ok(Some(ask)) = timeout_at(until, self.asks.recv()).await {
            _ = ask.reply.send(Reply::NotHandled("I cannot reach Home Assistant just now, so I did nothing.".into()));
        }
    }
}

fn room_of<'a>(speaker: &Speaker, home: &'a Home) -> Option<&'a str> {
    let of_satellite = speaker.satellite_id.as_deref().and_then(|id| home.room_of_entity(id));
    of_satellite.or_else(|| home.room_of_device(speaker.device_id.as_deref()?))
}
