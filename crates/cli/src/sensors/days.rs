//! `hearth days`

use std::io::Write;

use anyhow::Result;
use hearth_core::daily::DayReport;

use super::diary::{Activities, DiaryArgs};

/// Measure each day beside the usual (bedtime, outings, meals and more), as CSV
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hearth days flat.hearth flat.csv > days.csv")]
pub struct Args {
    #[command(flatten)]
    diary: DiaryArgs,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let days = self.diary.replay(Activities::Counted)?.days;
        let markers = marker_names(&days);
        let mut table = csv::Writer::from_writer(out);
        let marker_columns =
            markers.iter().flat_map(|name| ["", "_usual_low", "_usual_high"].map(|end| format!("{name}{end}")));
        table.write_record(["date".into(), "coverage".into()].into_iter().chain(marker_columns))?;
        for day in &days {
            let cells = markers.iter().flat_map(|name| marker_cells(day, name));
            table.write_record([day.date().to_string(), coverage(day)?].into_iter().chain(cells))?;
        }
        Ok(table.flush()?)
    }
}

/// In the order in which they first come. A room or an activity may first come on a later day.
fn marker_names(days: &[DayReport]) -> Vec<&str> {
    let mut names = Vec::new();
    for marker in days.iter().flat_map(|day| &day.markers) {
        if !names.contains(&marker.name.as_str()) {
            names.push(&marker.name);
        }
    }
    names
}

fn coverage(day: &DayReport) -> Result<String> {
    if !day.is_over() {
        return Ok("unfinished".into());
    }
    Ok(serde_json::from_value(serde_json::to_value(day.coverage)?)?)
}

/// Its value, and the two ends of its usual range.
fn marker_cells(day: &DayReport, name: &str) -> [String; 3] {
    let Some(marker) = day.marker(name) else { return Default::default() };
    let figures = [marker.value, marker.usual.map(|[low, _]| low), marker.usual.map(|[_, high]| high)];
    figures.map(|figure| figure.map(|figure| marker.unit.write(figure)).unwrap_or_default())
}
