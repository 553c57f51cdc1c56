//! What files can leave open: what their `columns` hold, and the order of their `dates`.
//!
//! Each question shows the `rows` that an answer would give, and `picks` has the columns to start from. An answer is an
//! edit of the log's own document, so no other log sees it.

mod columns;
mod dates;
mod picks;
mod rows;

use std::rc::Rc;

pub use columns::ColumnsQuestion;
pub use dates::DateOrderQuestion;
use hearth_core::formats::ReadOptions;
use hearth_project::{FileEntry, Id};
use yew::prelude::*;

use crate::{
    messages::{Questions, Reply, Request},
    page::{jobs::Cause, lab::use_lab, link::Link},
};

#[derive(Properties, PartialEq)]
pub struct ChangeAnswersProps {
    pub project: Id,
}

/// The Log screen's way back to the questions.
#[component]
pub fn ChangeAnswers(ChangeAnswersProps { project }: &ChangeAnswersProps) -> Html {
    let lab = use_lab();
    let is_open = use_state(|| false);
    let state = lab.state();
    let Some(document) = state.workspace.project(project).map(|project| project.document()) else {
        return Html::default();
    };
    // The questions are then at the top of the page, with the cause.
    if state.halt().is_some_and(|halt| matches!(halt.cause, Cause::Unreadable(_))) {
        return Html::default();
    }
    let toggle = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    html! {
        <section class="card" aria-label="Columns and dates">
            <div class="heading">
                <h2>{"Columns and dates"}</h2>
                <button aria-expanded={is_open.to_string()} onclick={toggle}>
                    {if *is_open { "Close" } else { "Change" }}
                </button>
            </div>
            if *is_open {
                <OpenQuestions project={project.clone()} files={document.files.clone()}
                    options={document.options.clone()} action="Use these columns"
                    if_none="These files settle their columns and dates, so there is nothing to choose." />
            } else {
                <p class="muted">{"If times or sensors look wrong, check how the first rows are read."}</p>
            }
        </section>
    }
}

#[derive(Properties, PartialEq)]
pub struct OpenQuestionsProps {
    pub project: Id,
    pub files: Vec<FileEntry>,
    pub options: ReadOptions,
    /// The words on the button that takes the columns.
    pub action: &'static str,
    #[prop_or_default]
    pub if_none: Option<AttrValue>,
}

/// Every question that the files leave open, whether or not it has been answered.
#[component]
pub fn OpenQuestions(OpenQuestionsProps { project, files, options, action, if_none }: &OpenQuestionsProps) -> Html {
    let reply = use_reply(project, files, options, |files, options| Request::Questions { files, options });
    let Questions { columns, date_order } = match reply.as_deref() {
        Some(Reply::Questions(questions)) => questions,
        Some(Reply::Failed(cause)) => return html! { <p class="advice refusal">{cause}</p> },
        _ => return html! { <p class="muted">{"Looking at the files…"}</p> },
    };
    html! { <>
        if let Some((file, cells)) = columns.clone() {
            <ColumnsQuestion project={project.clone()} {file} {cells} options={options.clone()} action={*action} />
        }
        if let Some(file) = date_order.clone() {
            <DateOrderQuestion project={project.clone()} {file} options={options.clone()} />
        }
        if let (None, None, Some(text)) = (columns, date_order, if_none) { <p class="muted">{text}</p> }
    </> }
}

/// A worker's reply about some of a project's files. When they or the options change, that worker is ended and another
/// is asked, and the old reply stands until then.
#[hook]
fn use_reply(
    project: &Id,
    files: &[FileEntry],
    options: &ReadOptions,
    request: fn(Vec<FileEntry>, ReadOptions) -> Request,
) -> Option<Rc<Reply>> {
    let lab = use_lab();
    let reply = use_state(|| None);
    let setter = reply.setter();
    use_effect_with((project.clone(), files.to_vec(), options.clone()), move |(project, files, options)| {
        let blobs = lab.state().holdings_of(project).blobs_of(files);
        let link = Link::spawn(|| {});
        link.ask(&request(files.clone(), options.clone()), &blobs, move |reply| setter.set(Some(Rc::new(reply))));
        move || drop(link)
    });
    (*reply).clone()
}
