//! Maps the labels that data sets use onto SmartEnv's activities.

use crate::{formats::options::ReadOptions, home::words_of};

/// Each activity, and the labels that mean it besides its own name. `*` stands for any text. The first match holds.
const PATTERNS: [(&str, &str); 11] = [
    ("bed_toilet_transition", "bed_to_toilet bed_toilet"),
    ("cook", "cook_* cooking cooking_* meal_preparation prepare_* preparing_* prep_* make_*_food making_*_food"),
    (
        "eat",
        "eat_* eating eating_* breakfast lunch dinner snack having_breakfast having_lunch having_dinner \
         having_snack having_meal have_breakfast have_lunch have_dinner",
    ),
    ("wash_dishes", "wash_*_dishes washing_dishes washing_up doing_dishes"),
    ("take_medicine", "taking_medicine take_medic* taking_medic* *_meds"),
    (
        "personal_hygiene",
        "toilet toileting use_toilet using_toilet bathe bathing groom grooming shower showering take_shower \
         taking_shower having_shower take_bath taking_bath having_bath brush_teeth brushing_teeth shave shaving",
    ),
    ("sleep", "sleeping sleeping_in_bed go_to_sleep go_to_bed going_to_bed wake_up"),
    (
        "relax",
        "relaxing watch_tv watching_tv read reading reading_book listening_to_music spare_time_tv sleeping_not_in_bed",
    ),
    ("work", "work_* working study studying"),
    ("leave_home", "leaving leave_house leaving_home leaving_house go_out going_out out_home"),
    ("enter_home", "entering_home enter_house coming_home"),
];
/// These fit a pattern above, and mean none of the activities.
const EXCEPTIONS: &str = "prepare_for_* preparing_for_* work_out";

/// Lower case, words joined by `_`, no articles, and no resident prefix such as `R1_`.
fn normalise(label: &str) -> String {
    let mut words = words_of(label);
    words.retain(|word| !["a", "an", "the"].contains(&word.as_str()));
    let names_resident = |word: &str| word.strip_prefix('r').is_some_and(|number| number.parse::<u8>().is_ok());
    if words.len() > 1 && names_resident(&words[0]) {
        words.remove(0);
    }
    words.join("_")
}

/// The activity that a label means when the user has not said.
pub(super) fn default_activity(label: &str) -> Option<&'static str> {
    let label = normalise(label);
    let matches = |pattern: &str| match pattern.split_once('*') {
        Some((start, end)) => label.starts_with(start) && label.ends_with(end),
        None => label == pattern,
    };
    let is_among = |patterns: &str| patterns.split(' ').any(matches);
    let (activity, _) = PATTERNS.iter().find(|(activity, patterns)| label == *activity || is_among(patterns))?;
    (!is_among(EXCEPTIONS)).then_some(activity)
}

/// The activity that a label means, given the user's choices. `None` leaves it unscored.
pub(super) fn activity(label: &str, options: &ReadOptions) -> Option<String> {
    match options.label_map.iter().find(|(written, _)| written.eq_ignore_ascii_case(label)) {
        Some((_, chosen)) => chosen.clone(),
        None if options.keep_labels => Some(label.to_owned()),
        None => default_activity(label).map(String::from),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_read_by_its_words() {
        for (label, activity) in [
            ("GoToBed", Some("sleep")),
            ("R2_WatchTV", Some("relax")),
            ("Taking a Shower", Some("personal_hygiene")),
            ("TAKE MEDS", Some("take_medicine")),
            ("prepare-for-leaving", None),
            ("Workshop", None),
        ] {
            assert_eq!(default_activity(label), activity, "{label}");
        }
    }
}
