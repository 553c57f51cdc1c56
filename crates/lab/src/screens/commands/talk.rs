//! The conversation: what has been said, the open question's choices, and the commands that wait.

use hearth_core::command::{AnswerStatus, Call};
use yew::prelude::*;

use super::{
    Visit,
    house::{House, Turn, call_in_words},
    prompt::Prompt,
};

const GREETING: &str = "Tell the home what to do, now or later, or ask it a question. \
    The arrow keys bring back earlier sentences.";

pub(super) fn card(visit: &Visit, house: &House, prompt: &Prompt) -> Html {
    let say =
        visit.on(|visit, house, text: String| house.say(&text, visit.resident.room.as_deref(), &visit.session.plan));
    let undo = visit.on(|visit, house, _| house.undo(&visit.session.plan));
    let reader = visit.clone();
    let history =
        Callback::from(move |index: usize| reader.with_house(|house| Some(house.history().get(index)?.to_string())));
    let choice = |words: &String| {
        let (prompt, answer) = (prompt.clone(), words.clone());
        // The button is about to go, and would take the keyboard's place with it.
        let onclick = say.reform(move |_| {
            prompt.focus();
            answer.clone()
        });
        html! { <button class="chip" {onclick}>{words}</button> }
    };
    let question = house.transcript.iter().rfind(|turn| turn.said.is_some());
    let choices: Html = question.iter().flat_map(|turn| &turn.choices).map(choice).collect();
    html! {
        <section class="card" aria-label="Conversation">
            <div class="transcript" role="log" aria-label="Transcript" tabindex="0">
                <div>
                    <p class="muted">{GREETING}</p>
                    <div>{for house.transcript.iter().map(turn)}</div>
                    <div class="toolbar">{choices}</div>
                </div>
            </div>
            {prompt.view(say, history)}
            <div class="toolbar">
                <button disabled={!house.can_undo()} onclick={undo}>{"Undo last command"}</button>
            </div>
            <div class="stack">{for house.waiting().iter().map(|call| waiting(visit, house, call))}</div>
        </section>
    }
}

fn turn(turn: &Turn) -> Html {
    html! { <>
        if let Some(said) = &turn.said { <p class="said">{said}</p> }
        <p class={classes!("reply", (turn.status == AnswerStatus::Declined).then_some("refusal"))}>{&turn.reply}</p>
    </> }
}

fn waiting(visit: &Visit, house: &House, call: &Call) -> Html {
    let words = call_in_words(call, &house.home(&visit.session.plan));
    let left = countdown(call.after_seconds.unwrap_or(0));
    let call = call.clone();
    let cancel = visit.on(move |visit, house, _| house.cancel(&call, &visit.session.plan));
    html! {
        <p class="toolbar waiting">
            <span class="spacer">{words}{" in "}<strong role="timer">{left}</strong></span>
            <button onclick={cancel}>{"Cancel"}</button>
        </p>
    }
}

fn countdown(seconds: u32) -> String {
    match (seconds / 3_600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
