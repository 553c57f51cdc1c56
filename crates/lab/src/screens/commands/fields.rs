//! The sentence and its seven-column table, tied together by colour and hover.

use hearth_core::command::{Command, FIELD_NAMES, Instruction, Problem, Span, Status};
use yew::prelude::*;

use crate::parts::controls::{store_in, table};

/// A little more than the parser accepts. A longer paste is shown cut short.
const MOST_LETTERS: usize = 2_100;

/// The words of the sentence that the pointer is over, or whose field it is over.
type Hovered = UseStateHandle<Option<Span>>;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub command: Command,
}

#[component]
pub fn Fields(Props { command }: &Props) -> Html {
    let hovered = use_state_eq(|| None::<Span>);
    let is_declined = command.status == Status::Declined;
    let problem = |problem: &Problem| {
        html! {
            <p class={classes!("advice", is_declined.then_some("refusal"))}>
                <strong>{if is_declined { "No fields. " } else { "Note. " }}</strong>
                {format!("“{}”: {}.", problem.words, problem.message)}
            </p>
        }
    };
    let rows = command.instructions.iter().map(|instruction| row(instruction, &hovered));
    html! { <>
        {sentence(command, &hovered)}
        {for command.problems.iter().map(problem)}
        if !is_declined {
            <div class="prose">{table("Instructions", FIELD_NAMES, rows)}</div>
            <pre class="lines" tabindex="0">{&command.output}</pre>
        }
    </> }
}

fn hover(hovered: &Hovered, span: Option<Span>) -> Callback<MouseEvent> {
    store_in(hovered).reform(move |_| span)
}

/// Words of the sentence, and what became of them: a field's name, `refused`, `noted` or `ignored`.
#[derive(Clone, Copy, PartialEq)]
struct Mark {
    span: Span,
    name: &'static str,
}

fn marks(command: &Command) -> Vec<Mark> {
    let mut marks = Vec::new();
    for instruction in &command.instructions {
        for (span, name) in instruction.spans.into_iter().zip(FIELD_NAMES) {
            if let Some(span) = span {
                marks.push(Mark { span, name });
            }
        }
    }
    let name = if command.status == Status::Declined { "refused" } else { "noted" };
    marks.extend(command.problems.iter().map(|problem| Mark { span: problem.span, name }));
    marks.extend(command.ignored.iter().map(|&span| Mark { span, name: "ignored" }));
    marks
}

/// Where marks overlap, the shortest shows.
fn sentence(command: &Command, hovered: &Hovered) -> Html {
    let marks = marks(command);
    let mark_at = |at: usize| {
        let covering = marks.iter().filter(|mark| (mark.span.start..mark.span.end).contains(&at));
        covering.min_by_key(|mark| mark.span.end - mark.span.start).copied()
    };
    let letters: Vec<_> =
        command.query.chars().take(MOST_LETTERS).enumerate().map(|(at, letter)| (letter, mark_at(at))).collect();
    let words = letters.chunk_by(|a, b| a.1 == b.1).map(|run| {
        let text: String = run.iter().map(|(letter, _)| letter).collect();
        let Some(Mark { span, name }) = run[0].1 else { return text.into() };
        let class = classes!(name, (**hovered == Some(span)).then_some("hovered"));
        html! {
            <mark {class} title={name} onmouseenter={hover(hovered, Some(span))} onmouseleave={hover(hovered, None)}>
                {text}
            </mark>
        }
    });
    html! { <p class="sentence">{for words}</p> }
}

fn row(instruction: &Instruction, hovered: &Hovered) -> Html {
    let cell = |(index, field): (usize, String)| {
        let span = instruction.spans[index];
        let is_hovered = span.is_some() && **hovered == span;
        let class = classes!(if field == "*" { "blank" } else { FIELD_NAMES[index] }, is_hovered.then_some("hovered"));
        html! {
            <td onmouseenter={hover(hovered, span)} onmouseleave={hover(hovered, None)}>
                <mark {class}>{field}</mark>
            </td>
        }
    };
    html! { <tr>{for instruction.fields().into_iter().enumerate().map(cell)}</tr> }
}
