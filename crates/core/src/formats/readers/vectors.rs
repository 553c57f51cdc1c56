//! SmartEnv feature vectors, each the state of every sensor at one moment: as JSON, or as the Python of `ep_N.csv`.

use super::{json_stream::ItemReader, rows::RowReader};
use crate::{
    formats::{
        draft::{Draft, Fault},
        input::Line,
        report::shortened,
    },
    home::SensorId,
    protocol::Vector,
};

/// Python's words, each beside JSON's.
const KEYWORDS: [(&str, &str); 3] = [("None", "null"), ("True", "true"), ("False", "false")];

pub(super) enum VectorReader {
    Json,
    Python,
}

impl RowReader for VectorReader {
    fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        match self {
            Self::Json => read_vector(line.text.trim().trim_end_matches(','), draft),
            Self::Python => read_vector(&literal_to_json(line.text.trim().trim_matches('"')), draft),
        }
    }
}

impl ItemReader for VectorReader {
    fn read_item(&mut self, json: &str, draft: &mut Draft) -> Result<(), Fault> {
        read_vector(json, draft)
    }
}

fn read_vector(json: &str, draft: &mut Draft) -> Result<(), Fault> {
    let vector = Vector::from_json(json).map_err(|fault| Fault::Skip(shortened(&fault.to_string())))?;
    let Some(micros) = vector.micros() else {
        return Err(Fault::Skip(format!("the time_stamp {} is not a date", vector.time_stamp)));
    };
    draft.check_size()?;
    if let Some(id) = &vector.testbed_id {
        draft.enter_testbed(id)?;
    }
    let label = match vector.action.as_deref() {
        None | Some("") => None,
        Some(action) => Some(draft.label_id(action)?),
    };
    let mut values = Vec::new();
    for (name, kind, value) in vector.sensors() {
        let sensor = SensorId(draft.sensor_id(name)?);
        draft.episodes.set_kind(sensor, kind);
        values.push((sensor, value));
    }
    // A vector with a hint starts an episode.
    if vector.hint.is_some() {
        draft.episodes.mark_start();
    }
    draft.episodes.push_vector(micros, draft.zone.date(micros), &values, label);
    Ok(())
}

/// Python's `repr` of plain data differs from JSON only in its quotes and three words.
fn literal_to_json(literal: &str) -> String {
    let mut json = String::with_capacity(literal.len());
    let mut rest = literal;
    while let Some(at) = rest.find(['\'', '"', 'N', 'T', 'F']) {
        json.push_str(&rest[..at]);
        rest = &rest[at..];
        rest = if rest.starts_with(['\'', '"']) { copy_string(rest, &mut json) } else { copy_keyword(rest, &mut json) };
    }
    json + rest
}

/// Copies the string that `literal` starts with, in double quotes, and returns what follows it.
fn copy_string<'a>(literal: &'a str, json: &mut String) -> &'a str {
    let quote = char::from(literal.as_bytes()[0]);
    let (text, after) = literal[1..].split_once(quote).unwrap_or((&literal[1..], ""));
    json.push('"');
    for (index, piece) in text.split('"').enumerate() {
        if index > 0 {
            json.push_str("\\\"");
        }
        json.push_str(piece);
    }
    json.push('"');
    after
}

/// Translates the keyword that `literal` starts with, or else copies its first letter, and returns what follows.
fn copy_keyword<'a>(literal: &'a str, json: &mut String) -> &'a str {
    for (in_python, in_json) in KEYWORDS {
        if let Some(after) = literal.strip_prefix(in_python) {
            json.push_str(in_json);
            return after;
        }
    }
    json.push_str(&literal[..1]);
    &literal[1..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_becomes_json_but_its_strings_keep_their_text() {
        assert_eq!(
            literal_to_json(r#"{'None': None, "Mia's": True, 'a "b"': NaN}"#),
            r#"{"None": null, "Mia's": true, "a \"b\"": NaN}"#
        );
    }
}
