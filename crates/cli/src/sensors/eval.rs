//! `hearth eval`

use std::io::Write;

use anyhow::{Context, Result};
use hearth_core::{
    activity::{self, Evaluation, Scores, TrainError},
    home::Log,
};
use hearth_study::analysis::Run;

use super::{LogArgs, guess};
use crate::table;

/// Train on the first two thirds of the days, and score the rest beside the baselines
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hearth eval flat.csv --json")]
pub struct Args {
    /// Print the scores as JSON
    #[arg(long)]
    json: bool,
    /// Score the rough guess from rooms instead, which uses no labels
    #[arg(long)]
    guess: bool,
    #[command(flatten)]
    log: LogArgs,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let log = self.log.open(None)?.log;
        let evaluation = self.evaluate(&log).with_context(|| self.log.name())?;
        if !self.json {
            return describe(&evaluation, out);
        }
        let mut json = serde_json::to_value(&evaluation)?;
        if let Some(fields) = json.as_object_mut()
            && let Some(serde_json::Value::Object(ours)) = fields.remove("ours")
        {
            fields.extend(ours);
        }
        Ok(writeln!(out, "{json:#}")?)
    }

    fn evaluate(&self, log: &Log) -> Result<Evaluation> {
        let first_test_day = activity::training_days(log);
        if !self.guess {
            return Ok(activity::evaluate(log, first_test_day)?);
        }
        let run = Run::new(guess::recogniser(log)?, log, first_test_day, &|_, _| {});
        Ok(run.score(log).ok_or(TrainError::NoTestLabels)?)
    }
}

fn describe(evaluation: &Evaluation, out: &mut dyn Write) -> Result<()> {
    let Evaluation { train_days, test_days, scored_events, unscored_share, expected_calibration_error, .. } =
        evaluation;
    writeln!(
        out,
        "Tested on the last {test_days} of {} days: {scored_events} events scored, {:.1}% outside the activities\n",
        train_days + test_days,
        100.0 * unscored_share
    )?;
    write_methods(evaluation, out)?;
    write_activities(evaluation, out)?;
    Ok(writeln!(out, "Expected calibration error: {expected_calibration_error:.3}")?)
}

fn write_methods(evaluation: &Evaluation, out: &mut dyn Write) -> Result<()> {
    let ranged = |value: f64, [low, high]: [f64; 2]| format!("{value:.3} ({low:.3} to {high:.3})");
    let row = |name: &str, scores: &Scores| {
        let accuracy = ranged(scores.accuracy, scores.accuracy_interval);
        vec![name.into(), accuracy, ranged(scores.macro_f1, scores.macro_f1_interval)]
    };
    let mut rows = vec![row("hearth", &evaluation.ours)];
    rows.extend(evaluation.baselines.iter().map(|(name, scores)| row(name, scores)));
    rows.push(row("review (looks ahead)", &evaluation.review));
    Ok(table::write(out, &["method", "accuracy (95%)", "macro-F1 (95%)"], rows)?)
}

fn write_activities(evaluation: &Evaluation, out: &mut dyn Write) -> Result<()> {
    let row = |name: &str, score: &activity::ActivityScore| {
        let [precision, recall, f1] = [score.precision, score.recall, score.f1].map(|value| format!("{value:.3}"));
        vec![name.into(), score.events.to_string(), precision, recall, f1]
    };
    let mut rows: Vec<_> = evaluation.ours.activities.iter().map(|(name, score)| row(name, score)).collect();
    rows.push(row("(other)", &evaluation.other));
    Ok(table::write(out, &["activity", "events", "precision", "recall", "F1"], rows)?)
}
