//! Numbers and names as the lab writes them.

/// `84.3%`
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// `254,920`
pub fn thousands(count: usize) -> String {
    if count < 1_000 { count.to_string() } else { format!("{},{:03}", thousands(count / 1_000), count % 1_000) }
}

/// `1 day`, `2 days`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

/// A sensor's name without its Home Assistant domain.
pub fn without_domain(sensor: &str) -> &str {
    sensor.split_once('.').filter(|(domain, _)| domain.len() > 3).map_or(sensor, |(_, name)| name)
}

/// At most 12 letters. Like names differ at the end, so the first words shrink to their initials.
pub fn short_name(sensor: &str) -> String {
    const LETTERS: usize = 12;
    let mut initials = String::new();
    let mut rest = without_domain(sensor);
    while initials.len() + rest.len() >= LETTERS {
        let Some((word, later)) = rest.split_once(['_', ' ']) else { break };
        if word.contains(|c: char| c.is_ascii_digit()) {
            break;
        }
        initials.extend(word.chars().next());
        rest = later;
    }
    if !initials.is_empty() {
        initials.push('·');
    }
    initials.chars().chain(rest.chars()).take(LETTERS).collect()
}

/// `Dining Room` for `DiningRoom`.
pub fn spaced(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_keep_their_ends() {
        assert_eq!(short_name("M001"), "M001");
        assert_eq!(short_name("binary_sensor.living_room_motion"), "lr·motion");
        assert_eq!(short_name("floor2_hall_motion"), "floor2_hall_");
    }

    #[test]
    fn groups_of_thousands_keep_their_zeros() {
        assert_eq!(thousands(1_002_030), "1,002,030");
    }
}
