//! Draws lines and bars as SVG, with plotters. Sizes are in pixels, and were set by eye.

use plotters::{
    element::DashedPathElement,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::content::{Bar, Content, Line, Rgb, Stroke};

type Area<'a> = DrawingArea<SVGBackend<'a>, plotters::coord::Shift>;
type Drawn = Result<(), Box<dyn std::error::Error>>;

/// plotters draws a size of 15 as 12 pixels.
const FONT: (&str, i32) = ("sans-serif", 15);

const TITLE_FONT: (&str, i32, FontStyle) = ("sans-serif", 20, FontStyle::Bold);
const TITLE_LINE_HEIGHT: u32 = 28;
const TITLE_LEFT: i32 = 4;
/// A generous guess, as with `LETTER_WIDTH`.
const TITLE_LETTER_WIDTH: u32 = 10;

const LINE_CHART_HEIGHT: u32 = 240;
const MOST_TICKS: i32 = 7;
/// The room between two names on the lower axis.
const NAME_GAP: i32 = 28;
const DASH_LENGTH: i32 = 5;
const DASH_GAP: i32 = 4;
/// The height of the legend's middle, from the top.
const LEGEND_MIDDLE: i32 = 10;
/// The sample of a line in the legend.
const LEGEND_KEY_WIDTH: i32 = 15;
/// A guess at the mean width of a letter, since no font is at hand to measure.
const LETTER_WIDTH: i32 = 6;

const BAR_ROW_HEIGHT: u32 = 24;
const BAR_THICKNESS: i32 = 16;
/// Room for the names, left of the bars.
const BAR_NAME_WIDTH: i32 = 140;
/// Room for the text, right of the longest bar.
const BAR_TEXT_WIDTH: f64 = 72.0;

pub(super) fn svg(title: &str, content: &Content, width: u32) -> String {
    let title = wrapped(title, (width / TITLE_LETTER_WIDTH) as usize);
    let title_height = title.len() as u32 * TITLE_LINE_HEIGHT;
    let height = match content {
        Content::Lines { .. } => LINE_CHART_HEIGHT,
        Content::Bars(bars) => bars.len() as u32 * BAR_ROW_HEIGHT + 4,
    };
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (width, title_height + height)).into_drawing_area();
    draw(area, &title, content).expect("drawing into a string cannot fail");
    svg.replace("\"#000000\"", "\"currentColor\"")
}

/// Breaks text between words, into lines of at most so many letters.
fn wrapped(text: &str, letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < letters => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

fn draw(whole: Area, title: &[String], content: &Content) -> Drawn {
    let style = TextStyle::from(TITLE_FONT).pos(Pos::new(HPos::Left, VPos::Center));
    for (row, line) in (0..).zip(title) {
        whole.draw_text(line, &style, (TITLE_LEFT, (row * TITLE_LINE_HEIGHT + TITLE_LINE_HEIGHT / 2) as i32))?;
    }
    let area = whole.margin(title.len() as u32 * TITLE_LINE_HEIGHT, 0, 0, 0);
    match content {
        Content::Lines { x_label, x_end, x_names, lines } => draw_lines(&area, x_label, *x_end, x_names, lines)?,
        Content::Bars(bars) => draw_bars(&area, bars)?,
    }
    Ok(whole.present()?)
}

fn label(horizontal: HPos) -> TextStyle<'static> {
    TextStyle::from(FONT).pos(Pos::new(horizontal, VPos::Center))
}

fn rgb([red, green, blue]: Rgb) -> RGBColor {
    RGBColor(red, green, blue)
}

fn draw_lines(area: &Area, x_label: &str, x_end: f64, x_names: &[String], lines: &[Line]) -> Drawn {
    let name_width = x_names.iter().map(|name| name.len() as i32 * LETTER_WIDTH + NAME_GAP).max().unwrap_or(NAME_GAP);
    let most_ticks = (area.dim_in_pixel().0 as i32 / name_width).clamp(2, MOST_TICKS) as usize;
    let tick = |x: &f64| match x_names {
        [] => format!("{x:.0}"),
        names => (*x as usize).checked_sub(1).and_then(|index| names.get(index)).cloned().unwrap_or_default(),
    };
    let mut chart = ChartBuilder::on(area)
        .margin_top(30)
        .margin_right(name_width / 2)
        .x_label_area_size(40)
        .y_label_area_size(44)
        .build_cartesian_2d(0.0..x_end, 0.0..1.0)?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.12))
        .axis_style(BLACK.mix(0.4))
        .label_style(FONT);
    mesh.x_desc(x_label)
        .x_labels((x_end as usize + 1).min(most_ticks))
        .y_labels(6)
        .x_label_formatter(&tick)
        .y_label_formatter(&|y| format!("{:.0}%", y * 100.0))
        .draw()?;
    let mut legend_left = 4;
    for Line { name, points, colour, stroke } in lines {
        let style = rgb(*colour).stroke_width(2);
        let key_right = legend_left + LEGEND_KEY_WIDTH;
        let key = [(legend_left, LEGEND_MIDDLE), (key_right, LEGEND_MIDDLE)];
        match stroke {
            Stroke::Dashed => {
                chart.draw_series(DashedLineSeries::new(points.clone(), DASH_LENGTH, DASH_GAP, style))?;
                area.draw(&DashedPathElement::new(key, DASH_LENGTH, DASH_GAP, style))?;
            }
            Stroke::Solid => {
                chart.draw_series(LineSeries::new(points.clone(), style.filled()).point_size(2))?;
                area.draw(&PathElement::new(key, style))?;
            }
        }
        area.draw_text(name, &label(HPos::Left), (key_right + 4, LEGEND_MIDDLE))?;
        legend_left = key_right + LETTER_WIDTH * name.len() as i32 + 15;
    }
    Ok(())
}

fn draw_bars(area: &Area, bars: &[Bar]) -> Drawn {
    // Never zero, since lengths are divided by it.
    let longest = bars.iter().map(|bar| bar.length).fold(1e-9, f64::max);
    let (width, _) = area.dim_in_pixel();
    let room = f64::from(width) - f64::from(BAR_NAME_WIDTH) - BAR_TEXT_WIDTH;
    for (row, bar) in bars.iter().enumerate() {
        let middle = (row as u32 * BAR_ROW_HEIGHT + BAR_ROW_HEIGHT / 2) as i32;
        let end = BAR_NAME_WIDTH + (room * bar.length / longest) as i32 + 1;
        let corners = [(BAR_NAME_WIDTH, middle - BAR_THICKNESS / 2), (end, middle + BAR_THICKNESS / 2)];
        area.draw_text(&bar.name, &label(HPos::Right), (BAR_NAME_WIDTH - 8, middle))?;
        area.draw(&Rectangle::new(corners, rgb(bar.colour).filled()))?;
        area.draw_text(&bar.text, &label(HPos::Left), (end + 6, middle))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_take_the_place_of_numbers_and_thin_out_where_it_is_narrow() {
        let x_names = (1..=12).map(|day| format!("2025-03-{day:02}")).collect();
        let content = Content::Lines { x_label: "Date", x_end: 12.0, x_names, lines: Vec::new() };
        let days = |width| -> Vec<String> {
            svg("", &content, width).lines().filter_map(|line| line.strip_prefix("2025-03-")).map(Into::into).collect()
        };
        assert_eq!(days(900), ["02", "04", "06", "08", "10", "12"]);
        assert_eq!(days(330), ["05", "10"]);
    }

    #[test]
    fn a_long_title_wraps_and_stays_text() {
        let drawing = svg("Detected on <b>home</b>", &Content::Bars(Vec::new()), 15 * TITLE_LETTER_WIDTH);
        let lines: Vec<_> = drawing.lines().filter(|line| !line.starts_with('<')).collect();
        assert_eq!(lines, ["Detected on", "&lt;b&gt;home&lt;/b&gt;"]);
    }
}
