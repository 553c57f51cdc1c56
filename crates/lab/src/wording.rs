//! Numbers and names as the lab writes them.

use hearth_core::home::{Date, Fixture, FixtureKind, SensorKind};
use hearth_project::plan::{Plan, PlanSensor};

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

/// `1 March 2024`
pub fn date_with_year(date: Date) -> String {
    format!("{} {}", date.in_words(), date.to_string().split('-').next().unwrap_or_default())
}

/// `Mon 3 Mar`
pub fn short_date(date: Date) -> String {
    let words = date.in_words();
    let (day, month) = words.split_once(' ').unwrap_or_default();
    format!("{:.3} {day} {month:.3}", date.weekday_name())
}

/// A sensor's name without its Home Assistant domain.
fn without_domain(sensor: &str) -> &str {
    sensor.split_once('.').filter(|(domain, _)| domain.len() > 3).map_or(sensor, |(_, name)| name)
}

/// What to call a sensor: `Living room motion` for `binary_sensor.living_room_motion`, and `Kitchen motion (M014)`
/// for a code, which says nothing by itself.
pub fn sensor_name(sensor: &str, plan: &Plan) -> String {
    if !is_code(sensor) {
        return capitalised(&in_words(sensor));
    }
    let Some(placed) = plan.sensor(sensor) else { return sensor.into() };
    if let Some(door) = door_name(placed, plan) {
        return format!("{door} ({sensor})");
    }
    let kind = match placed.kind {
        SensorKind::Motion => "motion",
        SensorKind::MotionArea => "area motion",
        SensorKind::Door => "door",
        SensorKind::LightSwitch => "light",
        SensorKind::Item | SensorKind::Numeric => "sensor",
    };
    let room = plan.room_of_sensor(sensor).map(|room| spaced(&room.name) + " ").unwrap_or_default();
    capitalised(&format!("{room}{kind} ({sensor})"))
}

/// What a door sensor opens, where the plan's furniture shows it.
fn door_name(sensor: &PlanSensor, plan: &Plan) -> Option<&'static str> {
    const REACH_METRES: f32 = 0.8;
    let distance = |fixture: &Fixture| fixture.area.centre().distance(sensor.at);
    let fixtures = plan.fixtures.iter().map(|placed| &placed.fixture);
    let nearest = fixtures.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    match nearest.kind {
        _ if sensor.kind != SensorKind::Door || distance(nearest) > REACH_METRES => None,
        FixtureKind::Doormat => Some("Front door"),
        FixtureKind::Fridge => Some("Fridge door"),
        FixtureKind::Cupboard => Some("Cupboard door"),
        FixtureKind::MedicineCabinet => Some("Medicine cabinet"),
        _ => None,
    }
}

/// A sentence from the core, with [`sensor_name`] in place of each of the plan's sensors.
pub fn with_sensor_names(sentence: &str, plan: &Plan) -> String {
    let mut written = String::new();
    let mut rest = sentence;
    while let Some(letter) = rest.chars().next() {
        let sensor = sensor_at_start(rest, plan).filter(|_| !written.ends_with(is_in_word));
        let is_in_brackets = written.rfind('(') > written.rfind(')');
        match sensor {
            Some(sensor) if is_in_brackets => written += &sensor_name(sensor, plan).replace(['(', ')'], ""),
            Some(sensor) => written += &sensor_name(sensor, plan),
            None => written.push(letter),
        }
        rest = &rest[sensor.map_or(letter.len_utf8(), str::len)..];
    }
    written
}

/// A sensor that is named by a plain word or number is passed over, since the sentence may mean only that.
fn sensor_at_start<'a>(text: &str, plan: &'a Plan) -> Option<&'a str> {
    let is_whole = |name: &&str| text.strip_prefix(name).is_some_and(|after| !after.starts_with(is_in_word));
    let is_plain = |name: &str| {
        !name.contains(char::is_alphabetic) || name.chars().skip(1).all(|letter| letter.is_lowercase() || letter == ' ')
    };
    let names = plan.sensors.iter().map(|sensor| sensor.name.as_str());
    names.filter(is_whole).filter(|name| !is_plain(name)).max_by_key(|name| name.len())
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Such as `M014` or `LS7`: a few capitals, then a number.
fn is_code(sensor: &str) -> bool {
    const MOST_LETTERS: usize = 3;
    let number = sensor.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    sensor.len() - number.len() <= MOST_LETTERS && number.starts_with(|digit: char| digit.is_ascii_digit())
}

/// Of Home Assistant's domains, only those that say what the thing is are kept: `light.hall` is `hall light`.
fn in_words(sensor: &str) -> String {
    let (domain, name) = sensor.split_once('.').unwrap_or(("", sensor));
    let name = match domain {
        "binary_sensor" | "sensor" | "input_boolean" => name.into(),
        "light" | "switch" | "lock" | "cover" | "fan" if name.contains(domain) => name.into(),
        "light" | "switch" | "lock" | "cover" | "fan" => format!("{name} {domain}"),
        _ => sensor.into(),
    };
    spaced(&name).replace(['_', '.'], " ")
}

pub fn capitalised(words: &str) -> String {
    words.chars().take(1).flat_map(char::to_uppercase).chain(words.chars().skip(1)).collect()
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
    use hearth_core::home::{Layout, PlacedSensor, Point, Rect, Room};

    use super::*;

    fn kitchen_with(sensors: &[&str]) -> Plan {
        let area = Rect { x: 0.0, y: 0.0, width: 2.0, height: 2.0 };
        let room = Room { name: "Kitchen".into(), aliases: Vec::new(), floor: None, area };
        let placed =
            |name: &&str| PlacedSensor { name: (*name).into(), kind: SensorKind::Motion, at: Point { x: 1.0, y: 1.0 } };
        Plan::from_log(Layout { rooms: vec![room], sensors: sensors.iter().map(placed).collect(), ..Layout::default() })
    }

    #[test]
    fn sensors_have_readable_names() {
        for (sensor, expected) in [
            ("M014", "Kitchen motion (M014)"),
            ("T001", "T001"),
            ("binary_sensor.living_room_motion", "Living room motion"),
            ("light.hall", "Hall light"),
            ("light.hall_light", "Hall light"),
            ("FrontDoor", "Front Door"),
        ] {
            assert_eq!(sensor_name(sensor, &kitchen_with(&["M014"])), expected);
        }
    }

    #[test]
    fn a_door_is_named_after_the_furniture_beside_it() {
        let plan = Plan::from_log(hearth_core::simulate::Home::Flat.layout());
        let doors = plan.sensors.iter().filter(|sensor| sensor.kind == SensorKind::Door);
        let names: Vec<_> = doors.map(|door| sensor_name(&door.name, &plan).replace(&door.name, "")).collect();
        let expected = ["Bathroom door", "Cupboard door", "Fridge door", "Medicine cabinet", "Front door"];
        assert_eq!(names, expected.map(|name| format!("{name} ()")));
    }

    #[test]
    fn only_whole_sensor_names_are_replaced_in_a_sentence() {
        let plan = kitchen_with(&["M01", "M014", "light.hall", "on", "2"]);
        for (sentence, expected) in [
            ("M014 is on", "Kitchen motion (M014) is on"),
            ("2 sensors (M01, light.hall); not XM01.", "2 sensors (Kitchen motion M01, Hall light); not XM01."),
        ] {
            assert_eq!(with_sensor_names(sentence, &plan), expected);
        }
    }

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
