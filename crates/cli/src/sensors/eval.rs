//! `hearth eval`

use std::io::Write;

use anyhow::{Context, Result, ensure};
use hearth_core::{
    activity::{self, Evaluation, Scores, TrainError},
    home::Log,
};
use hearth_study::analysis::{LabelledDays, Run, first_test_day, score_warning};

use super::{LogArgs, compare, guess};
use crate::table::{self, ranged};

/// Train on the first two thirds of the labelled days, and score the rest beside the baselines
#[derive(clap::Args)]
#[command(
    override_usage = "hearth eval [OPTIONS] <LOG>... [--predictions <FILE>...]",
    after_help = "Example:\n  hearth eval flat.csv --json\n  hearth eval flat.csv --predictions mine.csv --protocol rolling"
)]
pub struct Args {
    /// Print the scores as JSON
    #[arg(long)]
    json: bool,
    /// Score the rough guess from rooms instead, which uses no labels
    #[arg(long)]
    guess: bool,
    #[command(flatten)]
    comparing: compare::Flags,
    #[command(flatten)]
    log: LogArgs,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let homes = compare::open_homes(&self.log.paths, self.comparing.homes, &self.log.reading)?;
        if let [only] = &homes[..]
            && !self.comparing.ask_for_comparison()
        {
            return self.score_alone(&only.log, out);
        }
        ensure!(!self.guess, "the guess is scored for one home at a time");
        let comparison = self.comparing.compare(&homes)?;
        if self.json { Ok(writeln!(out, "{:#}", serde_json::to_value(comparison)?)?) } else { comparison.describe(out) }
    }

    fn score_alone(&self, log: &Log, out: &mut dyn Write) -> Result<()> {
        let labelled = LabelledDays::of(log);
        let evaluation = self.evaluate(log, &labelled).with_context(|| self.log.name())?;
        let remarks = Remarks { note: split_note(log, &labelled), warning: score_warning(&evaluation) };
        if self.json { write_json(&evaluation, remarks, out) } else { describe(&evaluation, &remarks, out) }
    }

    fn evaluate(&self, log: &Log, labelled: &LabelledDays) -> Result<Evaluation> {
        if self.guess {
            // The guess needs no labels to learn from, so one labelled day is enough.
            let first_day = labelled.test().first().copied();
            let recogniser = guess::recogniser(log, 0..first_day.unwrap_or_default())?;
            let first_day = first_day.ok_or(TrainError::NoTestLabels)?;
            return Ok(Run::new(recogniser, log, first_day, &|_, _| {}).score(log).ok_or(TrainError::NoTestLabels)?);
        }
        ensure!(
            labelled.all().len() != 1 || log.days.len() == 1,
            "only one day has labels; a score needs an earlier labelled day to train on and a later one to test on"
        );
        Ok(activity::evaluate(log, first_test_day(log))?)
    }
}

/// What is said beside the scores.
struct Remarks {
    /// How the days were divided, if some have no labels.
    note: Option<String>,
    /// Why the scores say nothing.
    warning: Option<String>,
}

fn split_note(log: &Log, labelled: &LabelledDays) -> Option<String> {
    let [first, last] = [labelled.test().first()?, labelled.test().last()?].map(|day| log.days[*day].date);
    let dates = if first == last { first.to_string() } else { format!("{first} to {last}") };
    let (count, total) = (labelled.all().len(), log.days.len());
    let tested = labelled.test().len();
    (count < total).then(|| {
        format!("labels cover {count} of the {total} days, so the score is from the last {tested} of those ({dates})")
    })
}

fn write_json(evaluation: &Evaluation, remarks: Remarks, out: &mut dyn Write) -> Result<()> {
    let mut json = serde_json::to_value(evaluation)?;
    if let Some(fields) = json.as_object_mut()
        && let Some(serde_json::Value::Object(ours)) = fields.remove("ours")
    {
        fields.extend(ours);
        fields.extend(remarks.note.map(|note| ("note".into(), note.into())));
        fields.extend(remarks.warning.map(|warning| ("warning".into(), warning.into())));
    }
    Ok(writeln!(out, "{json:#}")?)
}

fn describe(evaluation: &Evaluation, remarks: &Remarks, out: &mut dyn Write) -> Result<()> {
    let Evaluation { train_days, test_days, scored_events, unscored_share, expected_calibration_error, .. } =
        evaluation;
    let unscored = if remarks.note.is_some() { "unlabelled or outside" } else { "outside" };
    let days = match remarks.note {
        Some(_) => "the last labelled days".into(),
        None => format!("the last {test_days} of {} days", train_days + test_days),
    };
    writeln!(
        out,
        "Tested on {days}: {scored_events} events scored, {:.1}% {unscored} the activities",
        100.0 * unscored_share
    )?;
    if let Some(note) = &remarks.note {
        writeln!(out, "note: {note}")?;
    }
    writeln!(out)?;
    if let Some(warning) = &remarks.warning {
        return Ok(writeln!(out, "No score: {warning}.")?);
    }
    write_methods(evaluation, out)?;
    write_activities(evaluation, out)?;
    Ok(writeln!(out, "Expected calibration error: {expected_calibration_error:.3}")?)
}

fn write_methods(evaluation: &Evaluation, out: &mut dyn Write) -> Result<()> {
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
