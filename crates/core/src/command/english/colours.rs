//! CSS colour names, written as one word or as several.

/// First parts of CSS names that are not colours themselves.
const PREFIXES: &str = "light dark medium pale deep sky sea steel slate spring royal hot forest powder midnight dodger \
    cornflower cadet alice lawn indian saddle sandy rosy antique ghost";

/// Whites, by their colour temperature in kelvin. They are Home Assistant's, where it names them.
const WHITES: [(&str, f32); 11] = [
    ("candle light", 1_900.0),
    ("warm white", 2_700.0),
    ("soft white", 3_000.0),
    ("neutral white", 3_500.0),
    ("natural white", 4_000.0),
    ("cool white", 4_000.0),
    ("cold white", 4_000.0),
    ("bright white", 5_000.0),
    ("pure white", 5_000.0),
    ("daylight", 6_500.0),
    ("daylight white", 6_500.0),
];

/// Everyday colours that CSS has no name for, each with the nearest that it has.
const NEAREST_IN_CSS: [(&str, &str); 12] = [
    ("amber", "orange"),
    ("rose", "lightpink"),
    ("peach", "peachpuff"),
    ("mint", "aquamarine"),
    ("lilac", "plum"),
    ("mauve", "orchid"),
    ("burgundy", "maroon"),
    ("scarlet", "red"),
    ("cream", "cornsilk"),
    ("emerald", "mediumseagreen"),
    ("ruby", "crimson"),
    ("champagne", "wheat"),
];

/// What a colour's name stands for.
pub(in crate::command) enum Tint<'a> {
    White { kelvin: f32 },
    Css(&'a str),
}

/// A shade that CSS lacks, such as "dusty pink", gives its plain colour.
pub(in crate::command) fn tint(name: &str) -> Option<Tint<'_>> {
    if let Some((_, kelvin)) = WHITES.iter().find(|(white, _)| *white == name) {
        return Some(Tint::White { kelvin: *kelvin });
    }
    if css_rgb(&name.replace(' ', "")).is_some() {
        return Some(Tint::Css(name));
    }
    let nearest = NEAREST_IN_CSS.iter().find(|(own, _)| *own == name).map(|(_, css)| Tint::Css(css));
    nearest.or_else(|| tint(name.split_once(' ')?.1))
}

pub(in crate::command) fn css_rgb(name: &str) -> Option<[u8; 3]> {
    csscolorparser::NAMED_COLORS.get(name.into()).copied()
}

/// How many of the first words spell a CSS colour, and its name in separate words.
pub(super) fn leading(words: &[&str]) -> Option<(usize, String)> {
    let count = (1..=words.len().min(3)).rev().find(|count| {
        let may_go_on =
            *count == 1 || PREFIXES.split(' ').any(|prefix| prefix == words[0]) || css_rgb(words[0]).is_some();
        may_go_on && css_rgb(&words[..*count].concat()).is_some()
    })?;
    let mut parts = Vec::new();
    for mut word in words[..count].iter().copied() {
        while let Some(prefix) = PREFIXES
            .split(' ')
            .find(|prefix| word.len() > prefix.len() && word.starts_with(prefix) && word != "seashell")
        {
            parts.push(prefix);
            word = &word[prefix.len()..];
        }
        parts.push(word);
    }
    Some((count, parts.join(" ")))
}
