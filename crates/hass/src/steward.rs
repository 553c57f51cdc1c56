//! Carries sentences out in a real home, now or later.
//!
//! Home Assistant reports success for an entity that does not exist. So the assistant is shown only what exists and is
//! exposed, and it gives calls only if it can do the whole sentence.

use hearth_core::{
    command::{Answer, AnswerStatus, Assistant, Call, Conversation, ProblemKind},
    home::{SECOND, Snapshot},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    exposure::Exposure,
    home::Home,
    link::Link,
    socket::{Fault, Socket},
};

/// After this long, "it" and an open question are forgotten.
const CONVERSATION_SECONDS: i64 = 300;
/// A waiting call that is later than this is not made. A kettle that comes on an hour late is a danger.
const LATEST_SECONDS: i64 = 60;
/// Any more devices in one call are only counted.
const MOST_NAMED_DEVICES: usize = 3;

pub struct Sentence<'a> {
    pub text: &'a str,
    /// The speaker's room.
    pub room: Option<&'a str>,
    /// Sentences with the same one can refer to each other.
    pub conversation_id: &'a str,
    /// Say what would be done, and do nothing.
    pub is_dry_run: bool,
}

#[derive(Serialize)]
pub struct Outcome {
    /// After a failure, its reply says what was done and what was not.
    #[serde(flatten)]
    pub answer: Answer,
    /// Those of the answer's calls that failed, or were given up after one that did.
    pub not_done: Vec<Call>,
    /// No call was made, whatever the reply says.
    pub dry_run: bool,
}

impl Outcome {
    pub fn is_failure(&self) -> bool {
        self.answer.status == AnswerStatus::Declined || !self.not_done.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waiting {
    /// Since 1970, so that neither a restart nor a change of the clocks moves it.
    pub due_seconds: i64,
    pub call: Call,
}

struct Talk {
    id: String,
    conversation: Conversation,
    last_seconds: i64,
}

#[derive(Default)]
pub struct Steward {
    /// All speakers share them, so anyone can cancel one.
    pub waiting: Vec<Waiting>,
    talks: Vec<Talk>,
}

impl Steward {
    /// An error means that nothing was done.
    pub async fn hear<S: Socket>(
        &mut self,
        link: &mut Link<S>,
        sentence: Sentence<'_>,
        now_micros: i64,
    ) -> Result<Outcome, Fault> {
        let now = now_micros / SECOND;
        let exposure = Exposure::ask(link).await?;
        link.refresh().await?;
        let mut snapshot = link.home.snapshot(|id| exposure.allows(&link.home, id));
        add_list_items(link, &mut snapshot).await?;

        let mut conversation = self.resume(sentence.conversation_id, now);
        let mut answer = Assistant::new(snapshot).ask(sentence.text, sentence.room, &mut conversation);
        let waiting = conversation.replace_waiting(Vec::new());
        self.talks.push(Talk { id: sentence.conversation_id.into(), conversation, last_seconds: now });
        if answer.problems.iter().any(|problem| problem.kind == ProblemKind::NotFound) {
            answer.reply = format!("{} {}", answer.reply, exposure.why_not_found());
        }
        let not_done = if sentence.is_dry_run { Vec::new() } else { carry_out(link, &mut answer).await };
        if !sentence.is_dry_run && not_done.is_empty() {
            self.keep(waiting, now);
        }
        Ok(Outcome { answer, not_done, dry_run: sentence.is_dry_run })
    }

    fn resume(&mut self, id: &str, now: i64) -> Conversation {
        self.talks.retain(|talk| now - talk.last_seconds <= CONVERSATION_SECONDS);
        let place = self.talks.iter().position(|talk| talk.id == id);
        let mut conversation = place.map(|place| self.talks.remove(place).conversation).unwrap_or_default();
        let with_time_left = |Waiting { due_seconds, mut call }| {
            call.after_seconds = Some((due_seconds - now).max(0) as u32);
            call
        };
        conversation.replace_waiting(self.waiting.iter().cloned().map(with_time_left).collect());
        conversation
    }

    fn keep(&mut self, calls: Vec<Call>, now: i64) {
        let with_due_time =
            |mut call: Call| Waiting { due_seconds: now + i64::from(call.after_seconds.take().unwrap_or(0)), call };
        self.waiting = calls.into_iter().map(with_due_time).collect();
    }

    /// Takes out the earliest call that is due. Take them all before a sentence is heard.
    pub fn take_due(&mut self, now_micros: i64) -> Option<Waiting> {
        let earliest = (0..self.waiting.len()).min_by_key(|index| self.waiting[*index].due_seconds)?;
        (self.waiting[earliest].due_seconds * SECOND <= now_micros).then(|| self.waiting.remove(earliest))
    }
}

impl Waiting {
    /// Makes the call, unless it is too late or the home has changed. Either way it gives a sentence for the user.
    pub async fn run<S: Socket>(&self, link: &mut Link<S>, now_micros: i64) -> Result<String, String> {
        let outcome = self.try_to_run(link, now_micros).await;
        let done = |()| format!("Done: {}.", in_words(&self.call, &link.home));
        outcome.map(done).map_err(|cause| self.not_done(&link.home, &cause))
    }

    pub fn not_done(&self, home: &Home, cause: &str) -> String {
        let due = home.clock.write(self.due_seconds * SECOND);
        format!("Due at {due:.16}, not done: {}. {cause}", in_words(&self.call, home))
    }

    async fn try_to_run<S: Socket>(&self, link: &mut Link<S>, now_micros: i64) -> Result<(), String> {
        if now_micros / SECOND - self.due_seconds > LATEST_SECONDS {
            return Err("Hearth could not reach Home Assistant at that time, and does not act late.".into());
        }
        let exposure = Exposure::ask(link).await.map_err(|fault| reason(&fault))?;
        if !self.call.entity_id.iter().all(|id| link.home.is_available(id) && exposure.allows(&link.home, id)) {
            return Err("A device has been renamed, removed or hidden from Assist, or is unavailable.".into());
        }
        link.call(&self.call).await.map_err(|fault| reason(&fault))
    }
}

/// A to-do list's state is only its length.
async fn add_list_items<S: Socket>(link: &mut Link<S>, snapshot: &mut Snapshot) -> Result<(), Fault> {
    for list in snapshot.entities.iter_mut().filter(|entity| entity.domain() == "todo") {
        let answer: Value = match link.ask(json!({"type": "todo/item/list", "entity_id": list.entity_id})).await {
            Err(Fault::Refused(_)) => continue,
            other => other?,
        };
        let open = answer["items"].as_array().into_iter().flatten().filter(|item| item["status"] != "completed");
        list.attributes.insert("items".into(), open.map(|item| item["summary"].clone()).collect());
    }
    Ok(())
}

/// Makes the calls that are not to wait, and stops at the first that fails. Gives all that were not made then.
async fn carry_out<S: Socket>(link: &mut Link<S>, answer: &mut Answer) -> Vec<Call> {
    let (at_once, later): (Vec<_>, Vec<_>) =
        answer.calls.iter().cloned().partition(|call| call.after_seconds.is_none());
    for (index, call) in at_once.iter().enumerate() {
        let Err(fault) = link.call(call).await else { continue };
        let not_done = [&at_once[index..], &later].concat();
        let list = |calls: &[Call]| calls.iter().map(|call| in_words(call, &link.home)).collect::<Vec<_>>().join("; ");
        let done = if index == 0 { String::new() } else { format!("Done: {}. ", list(&at_once[..index])) };
        answer.reply = format!("{done}Not done: {}. {}", list(&not_done), reason(&fault));
        answer.cancelled.clear();
        return not_done;
    }
    Vec::new()
}

fn reason(fault: &Fault) -> String {
    match fault {
        Fault::Refused(_) => format!("{}.", fault.to_string().trim_end_matches('.')),
        _ => format!("The first call may have been made after all, since {fault}."),
    }
}

fn in_words(call: &Call, home: &Home) -> String {
    call_in_words(call, &call.entity_id.iter().map(|id| home.name_of(id)).collect::<Vec<_>>())
}

/// Such as `Hall Light: turn off`. `names` are those of its devices.
pub fn call_in_words(call: &Call, names: &[String]) -> String {
    let whom = match names.len() {
        0 => "A removed device".into(),
        1..=MOST_NAMED_DEVICES => names.join(", "),
        count => format!("{count} devices"),
    };
    let action = call.service.rsplit('.').next().unwrap_or_default();
    let settings: String = call.data.iter().map(|(name, value)| format!(", {name} {value}")).collect();
    format!("{whom}: {}", format!("{action}{settings}").replace('_', " ").replace(" pct", " %").replace('"', ""))
}
