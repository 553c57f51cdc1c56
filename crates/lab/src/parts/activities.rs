//! An activity's name and colour, the same on every screen.

use hearth_core::home::ACTIVITIES;
use yew::prelude::*;

use crate::{messages::OTHER, wording::capitalised};

/// In the order of [`ACTIVITIES`]. From Paul Tol's schemes for colour-blind readers; a name always goes with them.
const COLOURS: [[u8; 3]; 11] = [
    [0x54, 0x46, 0xa8],
    [0x88, 0xcc, 0xee],
    [0x44, 0xaa, 0x99],
    [0xaa, 0x44, 0x99],
    [0xee, 0x77, 0x33],
    [0xdd, 0xcc, 0x77],
    [0x99, 0x99, 0x33],
    [0x00, 0x70, 0xb0],
    [0x11, 0x77, 0x33],
    [0x88, 0x22, 0x55],
    [0xee, 0x99, 0xaa],
];

/// For the user's own activities, by a hash of the name. None is close to one of the above.
const OWN_COLOURS: [[u8; 3]; 7] = [
    [0xcc, 0x11, 0x22],
    [0xff, 0xdd, 0x00],
    [0x77, 0x4a, 0x1c],
    [0x7a, 0xe0, 0x4c],
    [0xc3, 0xa2, 0xff],
    [0x00, 0xe0, 0xe0],
    [0x44, 0x55, 0x60],
];

pub fn rgb(name: &str) -> [u8; 3] {
    let by_letters = || name.bytes().fold(0, |sum: usize, byte| (sum * 31 + usize::from(byte)) % 1_009);
    match ACTIVITIES.iter().position(|known| *known == name) {
        Some(index) => COLOURS[index],
        None if name == "other" => [0xb4, 0xb0, 0xa8],
        None => OWN_COLOURS[by_letters() % OWN_COLOURS.len()],
    }
}

pub fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Black or white, whichever reads on the activity's colour.
pub fn ink(name: &str) -> &'static str {
    let [red, green, blue] = rgb(name).map(u32::from);
    let brightness = (3 * red + 6 * green + blue) as f32 / 10.0;
    if brightness > 125.0 { "#111" } else { "#fff" }
}

pub fn name_of(activities: &[String], label: u8) -> &str {
    match activities.get(usize::from(label)) {
        Some(name) if label != OTHER => name,
        _ => "other",
    }
}

/// `Personal hygiene`
pub fn title(name: &str) -> String {
    let words = if name == "bed_toilet_transition" { "bed to toilet".into() } else { name.replace('_', " ") };
    capitalised(&words)
}

pub fn tag(name: &str) -> Html {
    html! {
        <span class="tag">
            <svg viewBox="0 0 10 10" aria-hidden="true">
                <rect width="10" height="10" rx="3" fill={hex(rgb(name))} />
            </svg>
            {title(name)}
        </span>
    }
}

pub fn legend(activities: &[String]) -> Html {
    html! { <p class="legend">{for activities.iter().map(String::as_str).chain(["other"]).map(tag)}</p> }
}
