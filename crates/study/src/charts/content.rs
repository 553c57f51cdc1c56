//! What a chart shows, apart from how it is drawn.

pub(super) type Rgb = [u8; 3];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Content {
    /// Values from 0 to 1.
    Lines {
        x_label: &'static str,
        x_end: f64,
        /// What to write at 1, 2, 3 and so on. With none, the numbers are written.
        x_names: Vec<String>,
        lines: Vec<Line>,
    },
    Bars(Vec<Bar>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bar {
    pub name: String,
    /// In any unit: the longest bar fills the width.
    pub length: f64,
    /// Shown at its end.
    pub text: String,
    pub colour: Rgb,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stroke {
    Solid,
    Dashed,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Line {
    pub name: String,
    pub points: Vec<(f64, f64)>,
    pub colour: Rgb,
    pub stroke: Stroke,
}

impl Line {
    pub fn solid(name: &str, colour: Rgb, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { name: name.into(), points: points.into_iter().collect(), colour, stroke: Stroke::Solid }
    }

    pub fn dashed(name: &str, colour: Rgb, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { stroke: Stroke::Dashed, ..Self::solid(name, colour, points) }
    }
}
