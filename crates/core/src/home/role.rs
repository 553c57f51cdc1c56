//! What a spot in a home is for, read from the words in its name.

use serde::{Deserialize, Serialize};

use super::{Sensor, words_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    Medicine,
    Bed,
    Bathroom,
    Bedroom,
    Dining,
    Kitchen,
    Office,
    Living,
    Entrance,
    Hall,
}

/// Word beginnings, tried in order, so "front door hall" is the entrance. A trailing space asks for the whole word.
const WORDS: [(Role, &[&str]); 10] = [
    (Role::Medicine, &["medic", "medcab", "med cab", "meds ", "pill ", "pills ", "pillbo", "pillcase", "pilldisp"]),
    (Role::Bed, &["bed ", "mattress"]),
    (
        Role::Bathroom,
        &[
            "bath",
            "toilet",
            "shower",
            "wc ",
            "basin",
            "washroom",
            "restroom",
            "ensuite",
            "lavatory",
            "flush",
            "water closet",
        ],
    ),
    (Role::Bedroom, &["bedroom", "bedside", "dresser", "wardrobe"]),
    (Role::Dining, &["dining", "diner"]),
    (
        Role::Kitchen,
        &[
            "kitchen",
            "fridge",
            "refrig",
            "freezer",
            "stove",
            "oven",
            "microwave",
            "cutlery",
            "pantry",
            "kettle",
            "cooker",
            "toaster",
            "dishwasher",
            "pans ",
            "cups ",
        ],
    ),
    (Role::Office, &["office", "study", "desk", "work ", "workarea", "workroom", "workspace"]),
    (
        Role::Living,
        &["living", "lounge", "couch", "sofa", "tv ", "den ", "sitting", "armchair", "recliner", "television"],
    ),
    (
        Role::Entrance,
        &[
            "front ",
            "frontdoor",
            "maindoor",
            "main door",
            "house door",
            "entry",
            "entrance",
            "outside",
            "foyer",
            "porch",
            "exit ",
        ],
    ),
    (Role::Hall, &["hall ", "hallway", "corridor", "landing", "stair"]),
];

/// Rooms of which a home may have several, so that the role alone would merge them.
const QUALIFIED_ROOMS: [&str; 8] = [
    "Guest Bedroom",
    "Master Bedroom",
    "Spare Bedroom",
    "Kids Bedroom",
    "Guest Bathroom",
    "Master Bathroom",
    "Upstairs Bathroom",
    "Downstairs Bathroom",
];

impl Role {
    pub fn in_words(text: &str) -> Option<Self> {
        let words = words_of(text).join(" ").replace(|c: char| !c.is_alphabetic(), " ");
        let words = format!(" {words} ").replace(" bed room ", " bedroom ");
        let mentions = |word: &&str| words.contains(&format!(" {word}"));
        WORDS.iter().find(|(_, starts)| starts.iter().any(mentions)).map(|(role, _)| *role)
    }

    /// From the sensor's place if that is a spot of its own, else its room, its place or its name.
    pub fn of(sensor: &Sensor) -> Option<Self> {
        let [place, room] = [&sensor.place, &sensor.room].map(|text| text.as_deref().and_then(Self::in_words));
        let name = Self::in_words(&sensor.name);
        let spot = [place, name].into_iter().flatten().find(|role| matches!(role, Self::Medicine | Self::Bed));
        spot.or(room).or(place).or(name)
    }

    pub fn room_name(self) -> &'static str {
        match self {
            Self::Bed | Self::Bedroom => "Bedroom",
            Self::Bathroom => "Bathroom",
            Self::Dining => "Dining Room",
            Self::Medicine | Self::Kitchen => "Kitchen",
            Self::Office => "Study",
            Self::Living => "Living Room",
            Self::Entrance => "Entrance",
            Self::Hall => "Hall",
        }
    }
}

impl Sensor {
    /// The room that the log names, or that the words in the sensor's name suggest.
    pub fn likely_room(&self) -> Option<&str> {
        let qualified = || {
            let words = words_of(&self.name).join(" ");
            QUALIFIED_ROOMS.into_iter().find(|room| words.contains(&room.to_ascii_lowercase()))
        };
        self.room.as_deref().or_else(qualified).or_else(|| Role::of(self).map(Role::room_name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_role_is_read_from_whole_words() {
        for (name, role) in [
            ("BedroomABed", Some(Role::Bed)),
            ("BedRoom2", Some(Role::Bedroom)),
            ("MainEntryway", Some(Role::Entrance)),
            ("UpstairsBathroom", Some(Role::Bathroom)),
            ("pillow_mat", None),
            ("halloween_plug", None),
        ] {
            assert_eq!(Role::in_words(name), role, "{name}");
        }
    }
}
