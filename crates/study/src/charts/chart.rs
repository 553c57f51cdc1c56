//! Each chart, made from the results that it shows.

use hearth_core::{activity::Evaluation, daily::WallTime};

use super::{
    content::{Bar, Content, Line, Rgb},
    draw,
};
use crate::trial::{Cell, EpisodeRecord, Group, Novelty, TrialRecord};

/// Where the alarm line is drawn until an agent has stated its own.
const THRESHOLD_BEFORE_ANY_DAY: f64 = 0.5;

/// Orange, for the main series.
const OURS: Rgb = [0xd5, 0x5e, 0x00];
/// Blue, for what it is compared with.
const BESIDE: Rgb = [0x3d, 0x8f, 0xd1];
/// Grey, for lines that are not data.
const GUIDE: Rgb = [0x8a, 0x8a, 0x8a];
/// A confidence bin with fewer events is too noisy to plot. Set by hand.
const FEWEST_EVENTS_IN_BIN: u32 = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub title: String,
    content: Content,
}

impl Chart {
    fn lines(title: &str, x_label: &'static str, x_end: usize, lines: Vec<Line>) -> Self {
        let content = Content::Lines { x_label, x_end: x_end.max(1) as f64, x_names: Vec::new(), lines };
        Self { title: title.into(), content }
    }

    /// How often answers were right, against how sure they claimed to be.
    pub fn reliability(evaluation: &Evaluation) -> Self {
        let bins = evaluation.reliability.iter().filter(|bin| bin.events >= FEWEST_EVENTS_IN_BIN);
        let lines = vec![
            Line::solid("Share right", OURS, bins.map(|bin| (100.0 * bin.confidence, bin.accuracy))),
            Line::dashed("Perfectly calibrated", GUIDE, [(0.0, 0.0), (100.0, 1.0)]),
        ];
        Self::lines("Reliability", "Stated confidence (%)", 100, lines)
    }

    pub fn accuracy_by_day(evaluation: &Evaluation) -> Self {
        let days = by_day(evaluation.days.iter().map(|day| day.accuracy));
        Self::lines("Accuracy by day", "Test day", evaluation.days.len(), vec![Line::solid("Accuracy", OURS, days)])
    }

    /// Each activity with its hours a day and its colour.
    pub fn time_per_activity(hours: impl IntoIterator<Item = (String, f64, Rgb)>) -> Self {
        let bar = |(name, hours, colour)| Bar { name, length: hours, text: duration_text(hours), colour };
        Self { title: "Predicted time a day".into(), content: Content::Bars(hours.into_iter().map(bar).collect()) }
    }

    /// `episodes` leaves room for a trial that is still running.
    pub fn trial_accuracy(agent: &TrialRecord, baseline: &TrialRecord, episodes: usize) -> Self {
        let accuracy = |name, colour, record: &TrialRecord| {
            Line::solid(name, colour, by_day(record.episodes.iter().map(|episode| episode.performance)))
        };
        let mut lines = vec![accuracy("Frozen", BESIDE, baseline), accuracy("Adapting", OURS, agent)];
        if let Some(onset) = agent.onset() {
            lines.push(marker("Onset", GUIDE, onset));
        }
        Self::lines("Daily accuracy", "Day", episodes, lines)
    }

    /// `episodes` leaves room for a trial that is still running.
    pub fn novelty_probability(days: &[EpisodeRecord], episodes: usize) -> Self {
        let probabilities = by_day(days.iter().map(|episode| Some(episode.verdict.novelty_probability)));
        let threshold = days.first().map_or(THRESHOLD_BEFORE_ANY_DAY, |episode| episode.verdict.novelty_threshold);
        let mut lines = vec![
            Line::solid("Probability", OURS, probabilities),
            Line::dashed("Threshold", BESIDE, [(0.0, threshold), (episodes as f64, threshold)]),
        ];
        if let Some(onset) = days.iter().position(|day| day.is_novel) {
            lines.push(marker("Onset", GUIDE, onset));
        }
        if let Some(alarm) = days.iter().position(|day| day.verdict.is_alarm()) {
            lines.push(marker("Alarm", OURS, alarm));
        }
        Self::lines("Novelty probability", "Day", episodes, lines)
    }

    /// The same for the days of a real calendar, with their dates on the axis.
    pub fn novelty_by_date(days: &[EpisodeRecord]) -> Self {
        let mut chart = Self::novelty_probability(days, days.len());
        if let Content::Lines { x_label, x_names, .. } = &mut chart.content {
            *x_label = "Date";
            *x_names = days.iter().map(|day| short_date(&day.date)).collect();
        }
        chart
    }

    /// A bar for each novelty and difficulty.
    pub fn detection(group: &Group) -> Self {
        let bars = group.cells.iter().filter(|cell| cell.novelty != Novelty::NONE).map(detection_bar);
        Self {
            title: format!("Trials correctly detected: {} on {}", group.agent, group.homes),
            content: Content::Bars(bars.collect()),
        }
    }

    /// With its title, to stand alone as a file. `width` is in pixels, and the height follows from the content.
    pub fn svg(&self, width: u32) -> String {
        draw::svg(&self.title, &self.content, width)
    }

    /// For a page that shows the title itself.
    pub fn untitled_svg(&self, width: u32) -> String {
        draw::svg("", &self.content, width)
    }
}

/// A point for each day that has a value. Days count from 1.
fn by_day(values: impl Iterator<Item = Option<f64>>) -> impl Iterator<Item = (f64, f64)> {
    values.zip(1..).filter_map(|(value, day)| Some((f64::from(day), value?)))
}

/// An upright line through an episode.
fn marker(name: &str, colour: Rgb, episode: usize) -> Line {
    let day = episode as f64 + 1.0;
    Line::dashed(name, colour, [(day, 0.0), (day, 1.0)])
}

/// `17 Mar` for `2025-03-17`, so that several fit on a phone. Any other text stays as it is.
fn short_date(date: &str) -> String {
    let Ok(midnight) = format!("{date}T00:00:00").parse::<WallTime>() else { return date.into() };
    let words = midnight.date().in_words();
    let (day, month) = words.split_once(' ').unwrap_or_default();
    format!("{day} {month:.3}")
}

fn duration_text(hours: f64) -> String {
    if hours < 1.0 { format!("{:.0} min", (hours * 60.0).ceil()) } else { format!("{hours:.1} h") }
}

fn detection_bar(cell: &Cell) -> Bar {
    let name = format!("{} {}", cell.novelty.code(), cell.difficulty.name());
    match cell.metrics.cdt {
        Some(cdt) => Bar { name, length: cdt.mean, text: format!("{:.0}%", 100.0 * cdt.mean), colour: OURS },
        None => Bar { name, length: 0.0, text: "impossible".into(), colour: OURS },
    }
}
