//! Maps the labels that data sets use onto SmartEnv's activities.

use crate::formats::options::ReadOptions;

/// Each activity, and the labels that mean it besides its own name. `*` stands for any text. The first match holds.
const PATTERNS: [(&str, &[&str]); 11] = [
    ("bed_toilet_transition", &["bed_to_toilet", "bed_toilet"]),
    ("cook", &["cook_*", "cooking", "meal_preparation", "prepare_*", "preparing_*", "prep_*"]),
    ("eat", &["eat_*", "eating", "breakfast", "lunch", "dinner", "snack"]),
    ("wash_dishes", &["wash_*_dishes", "washing_dishes"]),
    ("take_medicine", &["taking_medication", "take_medication", "*_meds"]),
    (
        "personal_hygiene",
        &[
            "toilet",
            "toileting",
            "use_toilet",
            "bathe",
            "bathing",
            "groom",
            "grooming",
            "shower",
            "showering",
            "take_shower",
            "brush_teeth",
        ],
    ),
    ("sleep", &["sleeping", "sleeping_in_bed", "go_to_sleep", "go_to_bed", "wake_up"]),
    ("relax", &["relaxing", "watch_tv", "watching_tv", "read", "spare_time_tv", "sleeping_not_in_bed"]),
    ("work", &["work_*", "working", "study"]),
    ("leave_home", &["leaving", "leave_house"]),
    ("enter_home", &[]),
];

/// Lower case, words joined by `_`, and no resident prefix such as `R1_`.
fn normalise(label: &str) -> String {
    let lower = label.to_lowercase();
    let mut words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let names_resident = |word: &str| word.strip_prefix('r').is_some_and(|number| number.parse::<u8>().is_ok());
    if words.len() > 1 && names_resident(words[0]) {
        words.remove(0);
    }
    words.join("_")
}

/// The activity that a label means when the user has not said.
pub(super) fn default_activity(label: &str) -> Option<&'static str> {
    let label = normalise(label);
    let matches = |pattern: &&str| match pattern.split_once('*') {
        Some((start, end)) => label.starts_with(start) && label.ends_with(end),
        None => label == *pattern,
    };
    let (activity, _) =
        PATTERNS.iter().find(|(activity, patterns)| label == *activity || patterns.iter().any(matches))?;
    Some(activity)
}

/// The activity that a label means, given the user's choices. `None` leaves it unscored.
pub(super) fn activity(label: &str, options: &ReadOptions) -> Option<String> {
    match options.label_map.iter().find(|(written, _)| written.eq_ignore_ascii_case(label)) {
        Some((_, chosen)) => chosen.clone(),
        None if options.keep_labels => Some(label.to_owned()),
        None => default_activity(label).map(String::from),
    }
}
