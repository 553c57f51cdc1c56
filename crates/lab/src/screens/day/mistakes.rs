//! Where Next mistake goes when the day has no more.

use crate::{messages::Model, page::lab::Lab, parts::day_links::address_of};

pub fn go_to_later_day(lab: &Lab, model: Model) {
    let Some(session) = lab.session() else { return };
    let Some(analysis) = session.analysis.as_ref().filter(|analysis| analysis.has_predictions) else {
        return lab.inform("There are no predictions, so there are no mistakes to find.");
    };
    let mistakes = &analysis.answers_of(model).mistakes;
    match mistakes.iter().find(|mistake| mistake.day > session.day.index) {
        Some(mistake) => {
            address_of(mistake, model).go();
            lab.inform(format!("The next mistake is on {}.", session.overview.dates[mistake.day]));
        }
        None if mistakes.is_empty() => lab.inform("No prediction in this log differs from a label."),
        None => lab.inform("There is no later mistake in this log."),
    }
}
