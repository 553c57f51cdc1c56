//! Side tables: a `.translate` file of rooms, and lists that give numeric ids their names.

use crate::formats::{
    draft::{Draft, Fault},
    input::Line,
    limits::MAX_LABELS,
    sniff::SideTable,
};

pub(super) fn read(table: SideTable, line: Line, draft: &mut Draft) -> Result<(), Fault> {
    let words: Vec<_> = line.text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty()).collect();
    if words.len() < 2 {
        return Err(Fault::Skip("expected an id and a name".into()));
    }
    let tables = &mut draft.side_tables;
    if tables.entry_count() > MAX_LABELS {
        return Err(Fault::Refuse(format!("there are more than {MAX_LABELS} names, the limit")));
    }
    let id = words[0];
    match table {
        SideTable::Rooms => tables.place_sensor(id, words[1], words.get(2).copied()),
        SideTable::SensorNames => {
            tables.sensor_names.insert(id.to_owned(), words[1..].join(" "));
        }
        SideTable::ActivityNames => {
            tables.activity_names.insert(id.to_owned(), words[1..].join(" "));
        }
    }
    Ok(())
}
