//! Side tables, which give the ids in other files their names and rooms.

use super::{aras::column_id, rows::RowReader};
use crate::formats::{
    draft::{Draft, Fault},
    input::{Cells, Line},
    limits::MAX_LABELS,
    sniff::{SideFact, SideTable},
};

pub(super) struct SideTableReader {
    table: SideTable,
    cells: Cells,
    /// In a README: what its present section names.
    section: Option<SideFact>,
}

impl RowReader for SideTableReader {
    fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        if draft.side_tables.entry_count() > MAX_LABELS {
            return Err(Fault::Refuse(format!("there are more than {MAX_LABELS} names, the limit")));
        }
        self.cells.split(line.text);
        let cells = &self.cells;
        match self.table {
            SideTable::Words(fact) => read_words(fact, line.text, draft),
            SideTable::Columns { fact, id, text, .. } => learn(fact, cells.get(id), cells.get(text), draft),
            SideTable::RoomsAndNames { .. } => {
                learn(SideFact::Room, cells.get(0), cells.get(1), draft)?;
                learn(SideFact::SensorName, cells.get(0), cells.get(2), draft)
            }
            SideTable::ArasReadme => self.read_readme(line.text, draft),
        }
    }
}

impl SideTableReader {
    pub fn new(table: SideTable) -> Self {
        let separator = match table {
            SideTable::Columns { separator, .. } | SideTable::RoomsAndNames { separator } => Some(separator),
            SideTable::Words(_) | SideTable::ArasReadme => None,
        };
        Self { table, cells: Cells::new(separator), section: None }
    }

    /// `3  Co1  Contact Sensor  Porch Door` under one heading, and `2  Going Out` under the other. The rest is prose.
    fn read_readme(&mut self, text: &str, draft: &mut Draft) -> Result<(), Fault> {
        let heading = text.to_ascii_lowercase();
        if heading.contains("explanations") {
            self.section = Some(if heading.contains("sensor") { SideFact::SensorName } else { SideFact::ActivityName });
        }
        let Some((number, rest)) = text.trim().split_once([' ', '\t']) else { return Ok(()) };
        let cells = rest.split('\t').flat_map(|cell| cell.split("  ")).map(str::trim).filter(|cell| !cell.is_empty());
        match (number.parse::<u32>(), self.section, &cells.collect::<Vec<_>>()[..]) {
            (Ok(_), Some(SideFact::SensorName), [.., class, place]) => {
                draft.side_tables.sensor_classes.insert(column_id(number), (*class).into());
                learn(SideFact::SensorName, &column_id(number), place, draft)
            }
            (Ok(_), Some(SideFact::ActivityName), _) => learn(SideFact::ActivityName, number, rest.trim(), draft),
            _ => Ok(()),
        }
    }
}

/// `id name`, or `sensor room [place]`.
fn read_words(fact: SideFact, text: &str, draft: &mut Draft) -> Result<(), Fault> {
    let words: Vec<_> = text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty()).collect();
    match (fact, &words[..]) {
        (SideFact::Room, [id, room, place, ..]) => draft.side_tables.place_sensor(id, room, Some(place)),
        (_, [id, rest @ ..]) => learn(fact, id, &rest.join(" "), draft)?,
        (_, []) => {}
    }
    Ok(())
}

fn learn(fact: SideFact, id: &str, text: &str, draft: &mut Draft) -> Result<(), Fault> {
    if id.is_empty() || text.is_empty() {
        return Err(Fault::Skip("expected an id and a name".into()));
    }
    let tables = &mut draft.side_tables;
    match fact {
        SideFact::Room => tables.place_sensor(id, text, None),
        SideFact::SensorName => _ = tables.sensor_names.insert(id.into(), text.into()),
        SideFact::ActivityName => _ = tables.activity_names.insert(id.into(), text.into()),
    }
    Ok(())
}
