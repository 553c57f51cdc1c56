//! Scores a file a batch at a time, so that the page can draw, and a later file can take over.

use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;
use hearth_core::command;
use hearth_study::domux::{Case, CaseError, ScoredRow, read_cases, read_results};
use web_sys::File;

use crate::page::{
    browser::{self, now_seconds},
    lab::Lab,
};

/// Rows scored between two chances for the page to draw.
const ROWS_AT_A_TIME: usize = 400;

pub struct Scored {
    pub file: String,
    pub ours: Vec<ScoredRow>,
    pub theirs: Option<Vec<ScoredRow>>,
}

/// What has become of the latest file. It lasts while other screens are shown.
#[derive(Default)]
pub struct Scoring {
    /// Counts the files, so that work on an earlier one can tell that it is no longer wanted.
    serial: u32,
    pub stage: Stage,
}

#[derive(Default)]
pub enum Stage {
    #[default]
    NoFile,
    Working {
        file: String,
        share_done: f64,
    },
    Done(Rc<Scored>),
    Failed(String),
}

/// Scores the last of the files.
pub fn take_files(lab: &Lab, mut files: Vec<File>) {
    let Some(file) = files.pop() else { return lab.inform("There was no file in that to score.") };
    if !files.is_empty() {
        lab.inform(format!("One file is scored at a time. This is {}.", file.name()));
    }
    let scoring = lab.remembered::<Scoring>();
    scoring.borrow_mut().serial += 1;
    let turn = Turn { lab: lab.clone(), serial: scoring.borrow().serial };
    turn.show(Stage::Working { file: file.name(), share_done: 0.0 });
    wasm_bindgen_futures::spawn_local(async move {
        if let Err(cause) = score(&file, &turn).await {
            turn.show(Stage::Failed(cause));
        }
    });
}

/// One file's right to the screen, which ends when another is given.
struct Turn {
    lab: Lab,
    serial: u32,
}

impl Turn {
    fn is_over(&self) -> bool {
        self.lab.remembered::<Scoring>().borrow().serial != self.serial
    }

    fn show(&self, stage: Stage) {
        if !self.is_over() {
            self.lab.remembered::<Scoring>().borrow_mut().stage = stage;
            self.lab.redraw();
        }
    }
}

async fn score(file: &File, turn: &Turn) -> Result<(), String> {
    let text = browser::text_of(file).await?;
    let Contents { cases, theirs } = read(&text).map_err(|fault| format!("{}, {fault}", file.name()))?;
    let mut ours = Vec::new();
    for batch in cases.chunks(ROWS_AT_A_TIME) {
        if turn.is_over() {
            return Ok(());
        }
        ours.extend(score_batch(batch));
        turn.show(Stage::Working { file: file.name(), share_done: ours.len() as f64 / cases.len() as f64 });
        TimeoutFuture::new(0).await;
    }
    turn.show(Stage::Done(Scored { file: file.name(), ours, theirs }.into()));
    Ok(())
}

struct Contents {
    /// Each with its line number.
    cases: Vec<(usize, Case)>,
    /// Another model's answers, if it is a file of results.
    theirs: Option<Vec<ScoredRow>>,
}

fn read(text: &str) -> Result<Contents, CaseError> {
    if !text.contains("\"model_output\"") {
        return Ok(Contents { cases: read_cases(text)?, theirs: None });
    }
    let theirs = read_results(text)?;
    let case = |row: &ScoredRow| {
        (row.idx, Case { category: row.category.clone(), query: row.query.clone(), output: row.gold.clone() })
    };
    Ok(Contents { cases: theirs.iter().map(case).collect(), theirs: Some(theirs) })
}

/// The batch is timed as a whole, since the browser's clock is too coarse for one command.
fn score_batch(batch: &[(usize, Case)]) -> impl Iterator<Item = ScoredRow> {
    let started = now_seconds();
    let outputs: Vec<_> = batch.iter().map(|(_, case)| command::parse(&case.query).output).collect();
    let latency = (now_seconds() - started) / batch.len() as f64;
    batch
        .iter()
        .zip(outputs)
        .map(move |((line, case), output)| ScoredRow::new(*line, case.clone(), Ok(output), latency))
}
