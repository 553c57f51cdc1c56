//! The sentence and its seven-column table, tied together by colour and hover.

use hearth_core::command::{Command, FIELD_NAMES, Instruction, Span, Status};
use yew::prelude::*;

use crate::parts::controls::table;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub command: Command,
}

#[component]
pub fn Fields(Props { command }: &Props) -> Html {
    let hovered = use_state_eq(|| None::<Span>);
    let hover = |span: Option<Span>| {
        let set = hovered.setter();
        Callback::from(move |_: MouseEvent| set.set(span))
    };
    let is_declined = command.status == Status::Declined;
    let fields = command
        .instructions
        .iter()
        .flat_map(|instruction| instruction.spans.into_iter().zip(FIELD_NAMES))
        .filter_map(|(span, name)| Some((span?, name)));
    let problems = command.problems.iter().map(|problem| (problem.span, if is_declined { "refused" } else { "noted" }));
    let marks: Vec<_> = fields.chain(problems).chain(command.ignored.iter().map(|span| (*span, "ignored"))).collect();
    let mark_at = |at: usize| {
        marks
            .iter()
            .filter(|(span, _)| (span.start..span.end).contains(&at))
            .min_by_key(|(span, _)| span.end - span.start)
    };
    let letters: Vec<_> =
        command.query.chars().take(2_100).enumerate().map(|(at, letter)| (letter, mark_at(at))).collect();
    let words = letters.chunk_by(|a, b| a.1 == b.1).map(|run| {
        let text: String = run.iter().map(|(letter, _)| letter).collect();
        match run[0].1 {
            Some((span, name)) => html! { <mark class={classes!(*name, (*hovered == Some(*span)).then_some("hovered"))} title={*name} onmouseenter={hover(Some(*span))} onmouseleave={hover(None)}>{text}</mark> },
            None => text.into(),
        }
    });
    let row = |instruction: &Instruction| {
        let cell = |((field, span), name): ((String, Option<Span>), &'static str)| {
            let class = classes!(
                if field == "*" { "blank" } else { name },
                (span.is_some() && *hovered == span).then_some("hovered")
            );
            html! { <td onmouseenter={hover(span)} onmouseleave={hover(None)}><mark {class}>{field}</mark></td> }
        };
        html! { <tr>{for instruction.fields().into_iter().zip(instruction.spans).zip(FIELD_NAMES).map(cell)}</tr> }
    };
    html! { <>
        <p class="sentence">{for words}</p>
        {for command.problems.iter().map(|problem| html! {
            <p class={classes!("advice", is_declined.then_some("refusal"))}><strong>{if is_declined { "Declined. " } else { "Note. " }}</strong>{format!("“{}”: {}.", problem.words, problem.message)}</p>
        })}
        if !is_declined {
            <div class="prose">{table("Instructions", FIELD_NAMES, command.instructions.iter().map(row))}</div>
            <pre class="lines" tabindex="0">{&command.output}</pre>
        }
    </> }
}
