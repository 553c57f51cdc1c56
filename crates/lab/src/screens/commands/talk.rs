//! The conversation: what has been said, the open question's choices, and the commands that wait.

use yew::prelude::*;

use super::prompt::Prompt;
use crate::parts::transcript::{self, Turn};

const GREETING: &str = "Tell the home what to do, now or later, or ask it a question. \
    The arrow keys bring back earlier sentences.";

/// `below` goes under the line to type in.
pub(super) fn card(turns: &[Turn], prompt: &Prompt, say: Callback<String>, below: Html) -> Html {
    let earlier = transcript::history(turns);
    let history = Callback::from(move |index: usize| earlier.get(index).cloned());
    let choice = |words: &String| {
        let (prompt, answer) = (prompt.clone(), words.clone());
        // The button is about to go, and would take the keyboard's place with it.
        let onclick = say.reform(move |_| {
            prompt.focus();
            answer.clone()
        });
        html! { <button class="chip" {onclick}>{words}</button> }
    };
    let question = turns.iter().rfind(|turn| turn.said.is_some());
    let choices: Html = question.iter().flat_map(|turn| &turn.choices).map(choice).collect();
    html! {
        <section class="card" aria-label="Conversation">
            <div class="transcript" role="log" aria-label="Transcript" tabindex="0">
                <div>
                    <p class="muted">{GREETING}</p>
                    <div>{for turns.iter().map(turn)}</div>
                    <div class="toolbar">{choices}</div>
                </div>
            </div>
            {prompt.view(say, history)}
            {below}
        </section>
    }
}

fn turn(turn: &Turn) -> Html {
    html! { <>
        if let Some(said) = &turn.said { <p class="said">{said}</p> }
        <p class={classes!("reply", turn.is_refusal.then_some("refusal"))}>{&turn.reply}</p>
    </> }
}

pub(super) fn waiting(words: String, seconds_left: u32, cancel: Callback<MouseEvent>) -> Html {
    html! {
        <p class="toolbar waiting">
            <span class="spacer">{words}{" in "}<strong role="timer">{countdown(seconds_left)}</strong></span>
            <button onclick={cancel}>{"Cancel"}</button>
        </p>
    }
}

/// Draws the component again often enough for a countdown, while there is one.
#[hook]
pub(super) fn use_countdown(is_counting: bool) {
    /// Under a second, so that a countdown skips no number.
    const TICK_MILLISECONDS: u32 = 500;
    let redraw = use_force_update();
    use_effect_with(is_counting, |is_counting| {
        let tick = move || redraw.force_update();
        let ticking = is_counting.then(|| gloo::timers::callback::Interval::new(TICK_MILLISECONDS, tick));
        move || drop(ticking)
    });
}

fn countdown(seconds: u32) -> String {
    match (seconds / 3_600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
