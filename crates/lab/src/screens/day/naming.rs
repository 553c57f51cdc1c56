//! Which activity a typed name means.

use std::collections::BTreeSet;

use hearth_core::home::{ACTIVITIES, ActivityId};

use crate::parts::activities::title;

/// Stands for none of the activities.
pub const OTHER_NAME: &str = "other";

fn letters(name: &str) -> String {
    name.to_lowercase().replace(|letter: char| letter.is_whitespace() || matches!(letter, '_' | '-'), "")
}

/// A known or standard activity whose name or title reads the same, or else a new one. `None` if nothing was typed.
pub fn meant_by(typed: &str, known: &[String]) -> Option<String> {
    let (typed, wanted) = (typed.trim(), letters(typed));
    let names = || known.iter().map(String::as_str).chain([OTHER_NAME]).chain(ACTIVITIES);
    let exact = known.iter().map(String::as_str).find(|name| *name == typed);
    let alike = || names().find(|name| letters(name) == wanted || letters(&title(name)) == wanted);
    (!wanted.is_empty()).then(|| exact.or_else(alike).unwrap_or(typed).to_owned())
}

/// Says why not, if a log with these activities cannot also have this one.
pub fn check_room_for<'a>(activity: &str, in_use: impl Iterator<Item = &'a String>) -> Result<(), String> {
    let in_use: BTreeSet<_> = in_use.map(String::as_str).collect();
    if activity == OTHER_NAME || in_use.contains(activity) || in_use.len() < ActivityId::LIMIT {
        return Ok(());
    }
    let limit = ActivityId::LIMIT;
    Err(format!("A log can have {limit} activities at most, and this one is full. Pick one that it already has."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_activity_is_matched_whatever_its_case_spaces_or_title() {
        let known = ["cook", "Watch_TV", "Sleep"].map(String::from);
        for (typed, expected) in [
            ("Cook", "cook"),
            (" watch  tv ", "Watch_TV"),
            ("sleep", "Sleep"),
            ("Wash dishes", "wash_dishes"),
            ("Bed to toilet", "bed_toilet_transition"),
            ("Other", "other"),
            (" Piano ", "Piano"),
        ] {
            assert_eq!(meant_by(typed, &known).as_deref(), Some(expected));
        }
        assert_eq!(meant_by(" _ ", &known), None);
    }

    #[test]
    fn a_full_log_refuses_only_new_activities() {
        let full: Vec<_> = (0..ActivityId::LIMIT).map(|number| format!("hobby {number}")).collect();
        assert!(check_room_for("piano", full.iter()).unwrap_err().contains("64 activities at most"));
        assert_eq!(check_room_for("piano", full[1..].iter()), Ok(()));
        assert_eq!(check_room_for("hobby 3", full.iter()), Ok(()));
        assert_eq!(check_room_for(OTHER_NAME, full.iter()), Ok(()));
    }
}
