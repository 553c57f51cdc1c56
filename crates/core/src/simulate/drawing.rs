//! Reads the floorplans in `plans/`. They are built into the program, so a mistake in one is a panic.

use crate::home::{Doorway, Fixture, Layout, Point, Rect, Room};

/// Each line is a room, a door or a fixture, with lengths in metres:
///
/// ```text
/// room X Y WIDTH HEIGHT FLOOR NAME
/// door X Y HORIZONTAL HAS_LEAF
/// sofa X Y WIDTH HEIGHT
/// ```
pub(super) fn read(name: &str, drawing: &str) -> Layout {
    let mut layout = Layout { name: name.into(), ..Layout::default() };
    for line in drawing.lines().filter(|line| !line.starts_with('#')) {
        let words: Vec<_> = line.split(' ').collect();
        match words[..] {
            ["room", x, y, width, height, floor, ref name @ ..] => layout.rooms.push(Room {
                name: name.join(" "),
                aliases: Vec::new(),
                floor: Some(if floor == "0" { "Ground Floor" } else { "First Floor" }.into()),
                area: rect([x, y, width, height]),
            }),
            ["door", x, y, horizontal, has_leaf] => layout.doorways.push(Doorway {
                at: Point { x: metres(x), y: metres(y) },
                horizontal: horizontal == "1",
                has_leaf: has_leaf == "1",
            }),
            [kind, x, y, width, height] => layout.fixtures.push(Fixture {
                kind: serde_json::from_value(kind.into()).expect("plans name known fixtures"),
                area: rect([x, y, width, height]),
            }),
            _ => panic!("\"{line}\" is not a room, a door or a fixture"),
        }
    }
    layout
}

fn rect(words: [&str; 4]) -> Rect {
    let [x, y, width, height] = words.map(metres);
    Rect { x, y, width, height }
}

fn metres(word: &str) -> f32 {
    word.parse().expect("plans give lengths as numbers")
}
