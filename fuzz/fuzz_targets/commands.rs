//! Any text must give lines of seven fields, or a reason why it gives none. Asked in a home, it must give a reply, and
//! calls only when it is done, on entities that the home has.

#![no_main]

use std::sync::LazyLock;

use hearth_core::{
    command::{AnswerStatus, Assistant, Conversation, parse},
    home::Snapshot,
};

static ASSISTANT: LazyLock<Assistant> =
    LazyLock::new(|| Assistant::new(Snapshot::from_json(include_str!("home.json")).expect("a valid snapshot")));

libfuzzer_sys::fuzz_target!(|text: &str| {
    let command = parse(text);
    assert!(command.output.lines().all(|line| line.split('|').count() == 7));
    assert!(!command.output.is_empty() || !command.problems.is_empty());
    converse(text, None);
    converse(text, Some("Study"));
});

/// Each line is a sentence, so that "it", follow-up answers and cancelling are reached.
fn converse(text: &str, room: Option<&str>) {
    let mut assistant = ASSISTANT.clone();
    let mut conversation = Conversation::default();
    for sentence in text.split('\n') {
        let answer = assistant.ask(sentence, room, &mut conversation);
        assert!(!answer.reply.is_empty());
        assert!(answer.calls.is_empty() || answer.status == AnswerStatus::Done);
        for id in answer.calls.iter().flat_map(|call| &call.entity_id) {
            assert!(assistant.home().entities.iter().any(|entity| entity.entity_id == *id));
        }
        let due = conversation.pass(60);
        for call in answer.calls.iter().filter(|call| call.after_seconds.is_none()).chain(&due) {
            assistant.carry_out(call);
        }
    }
}
