use hearth_core::{
    command::{Answer, AnswerStatus, Assistant, Call, Conversation},
    home::Snapshot,
};
use proptest::{prelude::*, sample::select};
use serde_json::json;

use crate::properties::{config, words};

fn cottage() -> Snapshot {
    serde_json::from_str(include_str!("../fixtures/cottage.json")).unwrap()
}

fn ask(home: Snapshot, text: &str, from: Option<&str>) -> Answer {
    Assistant::new(home).ask(text, from, &mut Conversation::default())
}

fn entities_of(call: &Call) -> String {
    call.entity_id.iter().map(|id| id.split_once('.').unwrap().1).collect::<Vec<_>>().join(",")
}

/// As `asking.txt` writes it.
fn in_short(answer: &Answer) -> String {
    let call = |call: &Call| {
        let data = call.data.iter().map(|(key, value)| format!(" {key}={value}"));
        let rest: String = data.chain(call.after_seconds.map(|seconds| format!(" after={seconds}"))).collect();
        format!("{} {}{rest}", call.service, entities_of(call))
    };
    match answer.status {
        AnswerStatus::Done if answer.calls.is_empty() => format!("cancelled {}", entities_of(&answer.cancelled[0])),
        AnswerStatus::Done => answer.calls.iter().map(call).collect::<Vec<_>>().join(" & "),
        AnswerStatus::Answered => format!("answered {}", answer.reply),
        AnswerStatus::Unclear => "unclear".into(),
        AnswerStatus::Declined => format!("declined {}", json!(answer.problems[0].kind).as_str().unwrap()),
    }
}

#[test]
fn each_kind_of_sentence() {
    let (mut assistant, mut conversation) = (Assistant::new(cottage()), Conversation::default());
    let mut misses = Vec::new();
    for line in include_str!("../fixtures/asking.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        if !line.starts_with("> ") {
            (assistant, conversation) = (Assistant::new(cottage()), Conversation::default());
        }
        let (said, expected) = line.trim_start_matches("> ").split_once(" => ").unwrap();
        let (text, from) = said.split_once(" @").map_or((said, None), |(text, from)| (text, Some(from)));
        let answer = assistant.ask(text, from, &mut conversation);
        for call in answer.calls.iter().filter(|call| call.after_seconds.is_none()) {
            assistant.carry_out(call);
        }
        let got = in_short(&answer);
        let has_words = |words| answer.status == AnswerStatus::Answered && answer.reply.contains(words);
        if got != expected && !expected.strip_prefix("answered ").is_some_and(has_words) {
            misses.push(format!("{line}\n    got {got}"));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn waiting_calls_fall_due_in_order() {
    let (assistant, mut conversation) = (Assistant::new(cottage()), Conversation::default());
    for text in ["kettle on in 5 minutes", "hall light off in 2 minutes"] {
        assistant.ask(text, None, &mut conversation);
    }
    assert_eq!(conversation.pass(100), []);
    assert_eq!(conversation.waiting()[1].after_seconds, Some(20));
    assert_eq!(conversation.pass(200).iter().map(entities_of).collect::<Vec<_>>(), ["hall", "kettle"]);
}

#[test]
fn a_reply_says_when_nothing_changes() {
    assert_eq!(ask(cottage(), "turn off the study light", None).reply, "The Study Light is already off.");
}

#[test]
fn what_a_device_says_that_it_lacks_is_obeyed() {
    let home: Snapshot = serde_json::from_value(json!({"entities": [
        {"entity_id": "light.porch", "name": "Porch", "state": "on",
            "attributes": {"supported_color_modes": ["onoff"]}},
        {"entity_id": "cover.awning", "name": "Awning", "state": "open", "attributes": {"supported_features": 3}},
        {"entity_id": "valve.gas", "name": "Gas Shutoff", "state": "open"},
        {"entity_id": "fan.loft", "name": "Loft Fan", "state": "unavailable"},
    ]}))
    .unwrap();
    for (text, expected) in [
        ("porch to 50%", "declined unsupported"),
        ("awning to 50%", "declined unsupported"),
        ("close the awning", "cover.close_cover awning"),
        ("stop watering", "declined not_found"),
        ("loft fan on", "declined unavailable"),
    ] {
        assert_eq!(in_short(&ask(home.clone(), text, None)), expected, "{text}");
    }
}

const NEGATIONS: [&str; 6] = ["don't", "please do not", "never", "I don't want you to", "you shouldn't", "no need to"];

fn commands() -> impl Strategy<Value = String> {
    let verbs =
        ["turn on", "turn off", "open", "close", "dim", "turn up", "lower", "unlock", "toggle", "set", "pause", "mute"];
    let things = [
        "the light",
        "the lights",
        "all the lights",
        "the door",
        "the blind",
        "the fan",
        "the heating",
        "the music",
        "everything",
    ];
    let amount =
        (select(&["to", "by", ""][..]), -20..300, select(&["percent", "degrees", "fahrenheit", "kelvin", ""][..]));
    (select(verbs.to_vec()), select(things.to_vec()), proptest::option::of(amount)).prop_map(|(verb, thing, amount)| {
        let amount = amount.map_or(String::new(), |(link, number, unit)| format!("{link} {number} {unit}"));
        format!("{verb} {thing} PLACE {amount}")
    })
}

fn rooms() -> impl Strategy<Value = String> {
    select(cottage().areas.into_iter().map(|area| area.name).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_negated_sentence_never_acts(
        command in commands(),
        negation in select(&NEGATIONS[..]),
        from in rooms(),
    ) {
        let text = format!("{negation} {}", command.replace("PLACE", ""));
        prop_assert_eq!(ask(cottage(), &text, Some(&from)).calls, []);
    }

    #[test]
    fn a_call_never_leaves_the_named_place(command in commands(), room in rooms(), from in rooms()) {
        let home = cottage();
        let answer = ask(home.clone(), &command.replace("PLACE", &format!("in the {room}")), Some(&from));
        for id in answer.calls.iter().flat_map(|call| &call.entity_id) {
            let entity = home.entities.iter().find(|entity| entity.entity_id == *id).unwrap();
            prop_assert_eq!(entity.area.as_ref(), Some(&room));
        }
    }

    #[test]
    fn no_value_is_outside_a_devices_range(command in commands(), from in rooms()) {
        let home = cottage();
        for call in ask(home.clone(), &command.replace("PLACE", ""), Some(&from)).calls {
            let own = &home.entities.iter().find(|entity| entity.entity_id == call.entity_id[0]).unwrap().attributes;
            for (key, number) in call.data.iter().filter_map(|(key, value)| Some((key, value.as_f64()?))) {
                let range = match key.as_str() {
                    "temperature" => own["min_temp"].as_f64().unwrap()..=own["max_temp"].as_f64().unwrap(),
                    "color_temp_kelvin" => 1_000.0..=10_000.0,
                    "volume_level" => 0.0..=1.0,
                    _ => 0.0..=100.0,
                };
                prop_assert!(range.contains(&number), "{key} {number}");
            }
        }
    }

    #[test]
    fn any_words_get_a_reply_and_calls_only_when_done(
        sentences in proptest::collection::vec(proptest::collection::vec(select(words()), 0..8), 1..6),
    ) {
        let (mut assistant, mut conversation) = (Assistant::new(cottage()), Conversation::default());
        for words in sentences {
            let answer = assistant.ask(&words.join(" "), Some("Hall"), &mut conversation);
            prop_assert!(!answer.reply.is_empty() && (answer.status == AnswerStatus::Done || answer.calls.is_empty()));
            for call in &answer.calls {
                assistant.carry_out(call);
            }
        }
    }
}
