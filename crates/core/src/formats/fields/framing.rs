//! Lines that stand around the rows of a table: rules, footers, headings and keys.

/// `-----+------`
pub(crate) fn is_rule(line: &str) -> bool {
    line.contains(['-', '=']) && line.chars().all(|c| "-=+|,;\" \t".contains(c))
}

/// A rule, a comment, a count of the rows, or the name that InfluxDB writes above a table.
pub(crate) fn is_framing(line: &str) -> bool {
    let line = line.trim_matches([' ', '\t', ',', ';', '"']);
    let is_count = |text: &str| text.trim().parse::<usize>().is_ok();
    let counts_rows = line.strip_prefix('(').and_then(|rest| rest.split_once(" row")).is_some_and(|(n, _)| is_count(n));
    is_rule(line)
        || counts_rows
        || line.strip_prefix("Length:").is_some_and(is_count)
        || ["#", "name: ", "tags: "].iter().any(|start| line.starts_with(start))
}

/// `binary_sensor.hall_motion`
pub(crate) fn is_entity_id(text: &str) -> bool {
    let is_slug = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let starts_with_letter = text.starts_with(|c: char| c.is_ascii_alphabetic());
    starts_with_letter && text.split_once('.').is_some_and(|(domain, name)| is_slug(domain) && is_slug(name))
}

/// The id and the name in a line of a key: `[ 3]  'Larder door'` or `14:'go to bed'`.
pub(crate) fn key_entry(line: &str) -> Option<(&str, &str)> {
    let (id, name) = line.split_once('\'')?;
    let id = id.trim_matches([' ', '\t', '[', ']', ':', '"']);
    let (name, _) = name.rsplit_once('\'')?;
    id.parse::<u32>().is_ok().then_some((id, name.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn framing_is_told_from_a_damaged_row() {
        for line in ["-----+----", "--\t---", "(17 rows)", "(1 row)", "Length: 8", "#group,false"] {
            assert!(is_framing(line), "{line}");
        }
        for line in ["2024-01-1", "Length: M1 ON", "(some rows)", "-5"] {
            assert!(!is_framing(line), "{line}");
        }
    }

    #[test]
    fn a_key_is_spelt_in_two_ways() {
        assert_eq!(key_entry("    [ 3]    'Mia's door'   "), Some(("3", "Mia's door")));
        assert_eq!(key_entry("14:'go to bed'"), Some(("14", "go to bed")));
        assert_eq!(key_entry("ID: the 'key' below"), None);
    }
}
