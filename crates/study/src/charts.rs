//! Charts as SVG, drawn with plotters. Text and axes use `currentColor`, so they suit a light or a dark page.

use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::trial::{EpisodeRecord, Group, TrialRecord};
use hearth_core::activity::Evaluation;

type Rgb = [u8; 3];
type Area<'a> = DrawingArea<SVGBackend<'a>, plotters::coord::Shift>;
type Drawn = Result<(), Box<dyn std::error::Error>>;

const OURS: Rgb = [0xd5, 0x5e, 0x00];
const BESIDE: Rgb = [0x3d, 0x8f, 0xd1];
const GUIDE: Rgb = [0x8a, 0x8a, 0x8a];
const BAR_PIXELS: u32 = 24;

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub title: String,
    content: Content,
}

#[derive(Clone, Debug, PartialEq)]
enum Content {
    /// Values from 0 to 1.
    Lines { x_label: &'static str, x_end: f64, lines: Vec<Line> },
    /// Name, length, the text at its end, and colour.
    Bars(Vec<(String, f64, String, Rgb)>),
}

#[derive(Clone, Debug, PartialEq)]
struct Line {
    name: String,
    points: Vec<(f64, f64)>,
    colour: Rgb,
    is_dashed: bool,
}

fn line(name: &str, colour: Rgb, is_dashed: bool, points: impl IntoIterator<Item = (f64, f64)>) -> Line {
    Line { name: name.into(), points: points.into_iter().collect(), colour, is_dashed }
}

fn by_day(values: impl Iterator<Item = Option<f64>>) -> impl Iterator<Item = (f64, f64)> {
    values.zip(1..).filter_map(|(value, day)| Some((f64::from(day), value?)))
}

fn marker(name: &str, colour: Rgb, episode: Option<usize>) -> Option<Line> {
    episode.map(|episode| line(name, colour, true, [0.0, 1.0].map(|y| (episode as f64 + 1.0, y))))
}

impl Chart {
    fn lines(title: &str, x_label: &'static str, x_end: usize, lines: impl IntoIterator<Item = Line>) -> Self {
        Self {
            title: title.into(),
            content: Content::Lines { x_label, x_end: x_end.max(1) as f64, lines: lines.into_iter().collect() },
        }
    }

    pub fn reliability(evaluation: &Evaluation) -> Self {
        let measured = evaluation
            .reliability
            .iter()
            .filter(|bin| bin.events >= 10)
            .map(|bin| (100.0 * bin.confidence, bin.accuracy));
        let lines = [
            line("Share right", OURS, false, measured),
            line("Perfectly calibrated", GUIDE, true, [(0.0, 0.0), (100.0, 1.0)]),
        ];
        Self::lines("Reliability", "Stated confidence (%)", 100, lines)
    }

    pub fn accuracy_by_day(evaluation: &Evaluation) -> Self {
        let days = by_day(evaluation.days.iter().map(|day| day.accuracy));
        Self::lines("Accuracy by day", "Test day", evaluation.days.len(), [line("Accuracy", OURS, false, days)])
    }

    /// Each activity with its hours a day and its colour.
    pub fn time_per_activity(hours: impl IntoIterator<Item = (String, f64, Rgb)>) -> Self {
        let length = |hours: f64| {
            if hours < 1.0 { format!("{:.0} min", (hours * 60.0).ceil()) } else { format!("{hours:.1} h") }
        };
        let bars = hours.into_iter().map(|(name, hours, colour)| (name, hours, length(hours), colour));
        Self { title: "Predicted time a day".into(), content: Content::Bars(bars.collect()) }
    }

    /// `episodes` leaves room for a trial that is still running.
    pub fn trial_accuracy(agent: &TrialRecord, baseline: &TrialRecord, episodes: usize) -> Self {
        let accuracy = |record: &TrialRecord| {
            by_day(record.episodes.iter().map(|episode| episode.performance)).collect::<Vec<_>>()
        };
        let lines = [line("Frozen", BESIDE, false, accuracy(baseline)), line("Adapting", OURS, false, accuracy(agent))];
        Self::lines("Daily accuracy", "Day", episodes, lines.into_iter().chain(marker("Onset", GUIDE, agent.onset())))
    }

    pub fn novelty_probability(days: &[EpisodeRecord], episodes: usize) -> Self {
        let probabilities = by_day(days.iter().map(|episode| Some(episode.verdict.novelty_probability)));
        let threshold = days.first().map_or(0.5, |episode| episode.verdict.novelty_threshold);
        let lines = [
            line("Probability", OURS, false, probabilities),
            line("Threshold", BESIDE, true, [(0.0, threshold), (episodes as f64, threshold)]),
        ];
        let markers = [
            marker("Onset", GUIDE, days.iter().position(|day| day.is_novel)),
            marker("Alarm", OURS, days.iter().position(|day| day.verdict.is_alarm())),
        ];
        Self::lines("Novelty probability", "Day", episodes, lines.into_iter().chain(markers.into_iter().flatten()))
    }

    pub fn detection(group: &Group) -> Self {
        let bars = group.cells.iter().filter(|cell| cell.novelty.level() > 0).map(|cell| {
            let (length, text) = cell
                .metrics
                .cdt
                .map_or((0.0, "impossible".into()), |cdt| (cdt.mean, format!("{:.0}%", 100.0 * cdt.mean)));
            (format!("{} {}", cell.novelty.code(), cell.difficulty.name()), length, text, OURS)
        });
        Self {
            title: format!("Trials correctly detected: {} on {}", group.agent, group.homes),
            content: Content::Bars(bars.collect()),
        }
    }

    pub fn svg(&self, width: u32) -> String {
        let height = match &self.content {
            Content::Lines { .. } => 240,
            Content::Bars(bars) => bars.len() as u32 * BAR_PIXELS + 4,
        };
        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area();
        let drawn = match &self.content {
            Content::Lines { x_label, x_end, lines } => draw_lines(&area, x_label, *x_end, lines),
            Content::Bars(bars) => draw_bars(&area, bars),
        };
        drawn.and_then(|()| Ok(area.present()?)).expect("drawing into a string cannot fail");
        drop(area);
        svg.replace("\"#000000\"", "\"currentColor\"")
    }
}

fn label(horizontal: HPos) -> TextStyle<'static> {
    TextStyle::from(("sans-serif", 15)).pos(Pos::new(horizontal, VPos::Center))
}

fn draw_lines(area: &Area, x_label: &str, x_end: f64, lines: &[Line]) -> Drawn {
    let mut chart = ChartBuilder::on(area)
        .margin_top(30)
        .margin_right(14)
        .x_label_area_size(40)
        .y_label_area_size(44)
        .build_cartesian_2d(0.0..x_end, 0.0..1.0)?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.12))
        .axis_style(BLACK.mix(0.4))
        .label_style(("sans-serif", 15));
    mesh.x_desc(x_label)
        .x_labels((x_end as usize + 1).min(7))
        .y_labels(6)
        .x_label_formatter(&|x| format!("{x:.0}"))
        .y_label_formatter(&|y| format!("{:.0}%", y * 100.0))
        .draw()?;
    let mut left = 4;
    for Line { name, points, colour: [red, green, blue], is_dashed } in lines {
        let style = RGBColor(*red, *green, *blue).stroke_width(2);
        let key = [(left, 10), (left + 15, 10)];
        if *is_dashed {
            chart.draw_series(DashedLineSeries::new(points.clone(), 5, 4, style))?;
            area.draw(&plotters::element::DashedPathElement::new(key, 5, 4, style))?;
        } else {
            chart.draw_series(LineSeries::new(points.clone(), style.filled()).point_size(2))?;
            area.draw(&PathElement::new(key, style))?;
        }
        area.draw_text(name, &label(HPos::Left), (left + 19, 10))?;
        left += 30 + 6 * name.len() as i32;
    }
    Ok(())
}

fn draw_bars(area: &Area, bars: &[(String, f64, String, Rgb)]) -> Drawn {
    const NAME_PIXELS: i32 = 140;
    let longest = bars.iter().map(|bar| bar.1).fold(1e-9, f64::max);
    let room = f64::from(area.dim_in_pixel().0) - f64::from(NAME_PIXELS) - 72.0;
    for (row, (name, length, text, [red, green, blue])) in bars.iter().enumerate() {
        let (middle, end) =
            ((row as u32 * BAR_PIXELS + BAR_PIXELS / 2) as i32, NAME_PIXELS + (room * length / longest) as i32 + 1);
        area.draw_text(name, &label(HPos::Right), (NAME_PIXELS - 8, middle))?;
        area.draw(&Rectangle::new(
            [(NAME_PIXELS, middle - 8), (end, middle + 8)],
            RGBColor(*red, *green, *blue).filled(),
        ))?;
        area.draw_text(text, &label(HPos::Left), (end + 6, middle))?;
    }
    Ok(())
}
