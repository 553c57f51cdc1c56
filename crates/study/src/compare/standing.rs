//! Each method's scores by event, by time and by segment, and how far it is from Hearth's.

use hearth_core::activity::{Confusion, Scores};
use serde::{Deserialize, Serialize};

use super::{
    segments::Segments,
    sheet::{Method, Sheet, TestEvent},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub method: String,
    /// The test events for which it names no activity. They count as wrong.
    pub unanswered: usize,
    pub by_event: Scores,
    /// `None` for Hearth itself.
    pub lead_over_hearth: Option<Lead>,
    pub by_time: TimeScores,
    pub segments: Segments,
}

/// A method's macro-F1 by event, less Hearth's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lead {
    pub macro_f1: f64,
    /// 95%, from resampling the test days, with the same days for both.
    pub interval: [f64; 2],
}

/// Each answer weighs the seconds until the next event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeScores {
    pub accuracy: f64,
    pub macro_f1: f64,
}

impl Standing {
    /// Hearth's.
    pub fn own(sheet: &Sheet) -> Self {
        let own = &sheet.methods[0];
        Self::without_lead(own, &confusion_by_day(sheet, own), sheet)
    }

    /// The method need not be on the sheet.
    pub fn of(method: &Method, sheet: &Sheet) -> Self {
        let own = &sheet.methods[0];
        let [days, own_days] = [method, own].map(|method| confusion_by_day(sheet, method));
        let standing = Self::without_lead(method, &days, sheet);
        let own_total = confusion(sheet, sheet.events.iter().zip(&own.answers), |_| 1);
        let lead = Lead {
            macro_f1: standing.by_event.macro_f1 - own_total.macro_f1(),
            interval: Scores::lead_interval(&days, &own_days, own_total.counts.len()),
        };
        Self { lead_over_hearth: Some(lead), ..standing }
    }

    fn without_lead(method: &Method, days: &[Confusion], sheet: &Sheet) -> Self {
        let classes = [&sheet.activities[..], &["no answer".into()]].concat();
        let by_time = confusion(sheet, sheet.events.iter().zip(&method.answers), |event| event.seconds_held);
        Self {
            method: method.name.clone(),
            unanswered: method.answers.iter().filter(|answer| answer.is_none()).count(),
            by_event: Scores::of_days(days, &classes),
            lead_over_hearth: None,
            by_time: TimeScores { accuracy: by_time.accuracy(), macro_f1: by_time.macro_f1() },
            segments: Segments::of(&sheet.events, &method.answers),
        }
    }
}

/// In the order of the sheet's methods.
pub fn standings(sheet: &Sheet) -> Vec<Standing> {
    let others = sheet.methods[1..].iter().map(|method| Standing::of(method, sheet));
    [Standing::own(sheet)].into_iter().chain(others).collect()
}

fn confusion_by_day(sheet: &Sheet, method: &Method) -> Vec<Confusion> {
    let answered: Vec<_> = sheet.events.iter().zip(&method.answers).collect();
    let days = answered.chunk_by(|(a, _), (b, _)| a.day == b.day);
    days.map(|day| confusion(sheet, day.iter().copied(), |_| 1)).collect()
}

/// It has one class beyond the activities, for no answer.
fn confusion<'a>(
    sheet: &Sheet,
    answered: impl Iterator<Item = (&'a TestEvent, &'a Option<usize>)>,
    weight: fn(&TestEvent) -> u32,
) -> Confusion {
    let no_answer = sheet.activities.len();
    let mut confusion = Confusion::new(no_answer + 1);
    for (event, answer) in answered {
        confusion.counts[event.truth][answer.unwrap_or(no_answer)] += weight(event);
    }
    confusion
}
