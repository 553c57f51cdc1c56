//! An opened log, and the page's questions about it.

use hearth_core::{
    activity::{write_intervals, write_predictions},
    formats::{LogFormat, write_log},
    home::{Layout, Log},
    novelty::{DayVerdict, Profile, Watch},
    protocol::Snapshots,
};
use hearth_hass::Entry;
use hearth_project::Basis;
use hearth_study::analysis::{GuessedLog, Predictions, Run, Source};
use web_sys::Blob;

use super::{
    analysis, daily, demonstration,
    entries::Entries,
    files, line_groups,
    outcome::{Outbox, Outcome, failure},
    views,
};
use crate::messages::{
    Analysis, DayView, Explanation, Export, Grown, Marking, Model, Offer, Overview, Reply, Request, WatchedDay,
};

/// The sample episode is the day after these.
const SAMPLE_TRAINING_DAYS: usize = 20;

pub struct Session {
    log: Log,
    predictions: Predictions,
    entries: Entries,
}

impl Session {
    /// Sends the log as soon as it is read, so that it can play while the recogniser trains.
    pub fn open(
        basis: &Basis,
        day: Option<usize>,
        offer: Offer,
        blobs: &[Blob],
        send: Outbox,
    ) -> Outcome<(Self, Reply)> {
        let loaded = files::load(basis, blobs, send)?;
        let log = &loaded.dataset.log;
        let last_day = log.days.len() - 1;
        let opening_day = loaded.dataset.first_test_day().min(last_day);
        let day = day.unwrap_or(opening_day).min(last_day);
        let overview = Overview {
            reports: loaded.dataset.reports.clone(),
            line_groups: loaded.dataset.reports.iter().map(line_groups::of_report).collect(),
            dates: log.days.iter().map(|day| day.date).collect(),
            activities: log.activities.clone(),
            layout: loaded.layout.clone(),
            truth: views::truth_raster(log),
            opening_day,
            first_test_day: loaded.dataset.given_split,
        };
        send(Reply::Read(Box::new(overview), views::day(log, day, &log.activities, None)));

        let (predictions, new_models) = analysis::predict(&loaded, basis, offer, blobs, send);
        let entries = Entries::score(basis, blobs, log, &predictions);
        let session = Self { log: loaded.dataset.log, predictions, entries };
        let reply = Reply::Analysed(Box::new(Analysis { new_models, ..session.analysis() }), session.day(day));
        Ok((session, reply))
    }

    /// With no predictions.
    pub fn read(basis: &Basis, blobs: &[Blob], send: Outbox) -> Outcome<Self> {
        let log = files::load(basis, blobs, send)?.dataset.log;
        Ok(Self { log, predictions: Predictions::none(), entries: Entries::default() })
    }

    fn analysis(&self) -> Analysis {
        let Self { log, predictions, entries } = self;
        let mut analysis = Analysis {
            note: analysis::note(&predictions.source, log),
            is_borrowed: matches!(predictions.source, Source::OtherModel { .. }),
            evaluation: predictions.evaluation.clone(),
            activities: log.activities.clone(),
            entries: entries.scored.clone(),
            own_standing: entries.own_standing.clone(),
            ..Analysis::default()
        };
        if let Some(run) = &predictions.shown {
            analysis.has_predictions = true;
            analysis.is_rough_guess = run.recogniser.is_rough_guess();
            analysis.activities = run.activities.clone();
            analysis.predicted = views::predicted_raster(log, run);
            analysis.hours_a_day = views::hours_a_day(log, run);
            analysis.errors = views::error_raster(log, predictions.set_aside.as_ref().unwrap_or(run));
            analysis.main = views::answers(log, run);
            analysis.scoring = predictions.set_aside.as_ref().map(|run| views::answers(log, run));
        }
        analysis
    }

    /// `None` unless the model answers that day.
    fn run_on(&self, day: usize, model: Model) -> Option<&Run> {
        let run = match model {
            Model::Main => &self.predictions.shown,
            Model::Scoring => &self.predictions.set_aside,
        };
        run.as_ref().filter(|run| run.day(day).is_some())
    }

    fn day<'a>(&'a self, index: usize) -> DayView {
        let (log, index) = (&self.log, index.min(self.log.days.len() - 1));
        let view = |activities, answers| {
            let day = views::day(log, index, activities, answers);
            DayView { entries: self.entries.lanes_on(&day, log), ..day }
        };
        let view_by = |run: &'a Run| view(&run.activities, run.day(index));
        let main = self.predictions.shown.as_ref().map_or_else(|| view(&log.activities, None), view_by);
        DayView { by_scoring_model: self.run_on(index, Model::Scoring).map(view_by).map(Box::new), ..main }
    }

    fn grow(&mut self, entries: &[Entry], day: usize) -> Grown {
        let Self { log, predictions, .. } = self;
        for entry in entries {
            log.push_reading(entry.micros, &entry.sensor, entry.value());
        }
        for run in [&mut predictions.shown, &mut predictions.set_aside].into_iter().flatten() {
            run.catch_up(log);
        }
        let (dates, truth) = (log.days.iter().map(|day| day.date).collect(), views::truth_raster(log));
        Grown { dates, truth, layout: Layout::infer(log), analysis: self.analysis(), day: self.day(day) }
    }

    pub fn answer(&mut self, request: Request) -> Outcome {
        if let Request::Grow { entries, day } = request {
            return Ok(Reply::Grown(Box::new(self.grow(&entries, day))));
        }
        let (log, Predictions { shown, set_aside, evaluation, .. }) = (&self.log, &self.predictions);
        let no_scores = || failure("There are no scores yet.");
        Ok(match request {
            Request::Day(index) => Reply::Day(self.day(index)),
            Request::Explain { day, step, model } => {
                Reply::Explanation(self.explain(day, step, model).ok_or_else(|| failure("There is no such event."))?)
            }
            Request::Baselines => {
                let mut evaluation = evaluation.clone().ok_or_else(no_scores)?;
                evaluation.add_baselines(log);
                Reply::Baselines(Box::new(evaluation))
            }
            Request::Moments { truth, answer } => Reply::Moments(views::moments(
                log,
                set_aside.as_ref().or(shown.as_ref()).ok_or_else(no_scores)?,
                Marking { truth, answer },
            )),
            Request::Heat(activity) => Reply::Heat(views::heat(log, shown.as_ref(), activity)),
            Request::Proposals(count) => Reply::Proposals(GuessedLog::new(log, log.days.len()).proposals(count)),
            Request::Export(export) => Reply::File(self.export(export)?),
            Request::Diary { layout, fine, until } => {
                let recogniser = shown.as_ref().map(|run| &run.recogniser);
                Reply::Diary(daily::diary(log, &layout, recogniser, &fine, until))
            }
            Request::Watch { first, last } => {
                let end = (last + 1).min(log.days.len());
                let watch = Watch::new(Profile::learn(log, first.min(end)..end).map_err(failure)?);
                let watched = |DayVerdict { date, headline, verdict, .. }| WatchedDay {
                    log_day: end + log.days[end..].partition_point(|day| day.date.to_string() < date),
                    date,
                    headline,
                    verdict,
                };
                Reply::Verdicts(watch.over_calendar(log, end).map(watched).collect())
            }
            _ => return Err(failure("That is not a question about a log.")),
        })
    }

    fn explain(&self, day: usize, at: usize, model: Model) -> Option<Explanation> {
        let run = self.run_on(day, model);
        let mut tracker = run.map(|run| run.trackers[day - run.first_day].clone()).unwrap_or_default();
        let mut snapshots = Snapshots::all_off(&self.log);
        self.log.days.get(day)?;
        for (step, _) in self.log.steps(day.saturating_sub(1)..day) {
            snapshots.apply(&step);
        }
        let mut steps = self.log.steps(day..day + 1).map(|(step, _)| step);
        for step in steps.by_ref().take(at) {
            snapshots.apply(&step);
            if let Some(run) = run {
                run.recogniser.follow(&mut tracker, &step);
            }
        }
        let step = steps.next()?;
        let mut explanation = Explanation {
            probabilities: Vec::new(),
            other_probability: 0.0,
            signals: Vec::new(),
            vector: serde_json::to_string(&snapshots.vector_after(&step)).ok()?,
        };
        if let Some(recogniser) = run.map(|run| &run.recogniser) {
            recogniser.answer(&mut tracker, &step);
            explanation.probabilities =
                recogniser.activities().iter().cloned().zip(tracker.probabilities().iter().copied()).collect();
            explanation.other_probability = recogniser.other_probability(&tracker);
            // The page has the plan, so it makes the names readable.
            explanation.signals = recogniser.explain_with_names(&tracker, &step, |sensor| sensor.name.clone());
        }
        Some(explanation)
    }

    fn export(&self, export: Export) -> Outcome<Vec<u8>> {
        let (log, mut bytes) = (&self.log, Vec::new());
        let run = || self.predictions.shown.as_ref().ok_or_else(|| failure("There are no predictions to export."));
        let sample = || demonstration::home().log(SAMPLE_TRAINING_DAYS + 1);
        let written = match export {
            Export::Predictions => write_predictions(&run()?.recogniser, log, run()?.first_day, &mut bytes),
            Export::Intervals => write_intervals(&run()?.recogniser, log, run()?.first_day, &mut bytes),
            Export::Log(format) => write_log(log, log.all_days(), format, &mut bytes),
            Export::SampleTraining => write_log(&sample(), 0..SAMPLE_TRAINING_DAYS, LogFormat::WsuCsv, &mut bytes),
            Export::SampleEpisode => {
                write_log(&sample(), SAMPLE_TRAINING_DAYS..SAMPLE_TRAINING_DAYS + 1, LogFormat::JsonLines, &mut bytes)
            }
        };
        written.map(|()| bytes).map_err(failure)
    }
}
