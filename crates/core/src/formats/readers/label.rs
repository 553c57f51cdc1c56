//! The label on a row: `Sleep`, `Sleep begin` or `Sleep="begin"`.

use crate::formats::{
    draft::{Draft, Fault, Label, Mark},
    input::Line,
    report::quoted,
};

/// What programs write where there is no label.
const NO_LABEL: [&str; 5] = ["", "None", "null", "nan", "NaN"];
const BEFORE_MARK: [char; 3] = [' ', '=', '"'];

/// Reads `text`, the label of `line`. A label that the end of the file cut short is not taken for a new one.
pub(super) fn read_label(text: &str, line: Line, draft: &mut Draft) -> Result<Option<Label>, Fault> {
    if NO_LABEL.contains(&text) {
        return Ok(None);
    }
    let (name, mark) = split_mark(text);
    if line.unfinished && is_cut_short(name, draft) {
        return Err(Fault::CutOff(format!("the file is cut off in the label {}", quoted(name))));
    }
    Ok(Some(Label { id: draft.label_id(name)?, mark }))
}

fn split_mark(text: &str) -> (&str, Option<Mark>) {
    let (name, mark) = match text.trim_end_matches('"').rsplit_once(BEFORE_MARK) {
        Some((name, word)) if word.eq_ignore_ascii_case("begin") => (name, Mark::Begin),
        Some((name, word)) if word.eq_ignore_ascii_case("end") => (name, Mark::End),
        _ => return (text, None),
    };
    (name.trim_end_matches(BEFORE_MARK), Some(mark))
}

/// Where `Sleep` is a known label, `Sle` and `Sleep beg` are what is left of one.
fn is_cut_short(name: &str, draft: &Draft) -> bool {
    let is_left_of = |known: &String| known.starts_with(name) || name.starts_with(&format!("{known} "));
    !draft.labels.contains(name) && draft.labels.list.iter().any(is_left_of)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_is_a_last_word_of_its_own() {
        assert_eq!(split_mark("Meal Preparation BEGIN"), ("Meal Preparation", Some(Mark::Begin)));
        assert_eq!(split_mark("Sleep=\"end\""), ("Sleep", Some(Mark::End)));
        assert_eq!(split_mark("Long Weekend"), ("Long Weekend", None));
    }
}
