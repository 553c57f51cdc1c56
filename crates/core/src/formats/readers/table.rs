//! Tables with a row for each reading, in any of the known layouts or with the user's choice of columns.

use rustc_hash::FxHashMap;

use super::{label::read_label, rows::RowReader};
use crate::formats::{
    draft::{Draft, Fault, Row},
    fields::{
        columns::Columns,
        framing::is_entity_id,
        header::{Header, TIME},
        layouts::{Restating, SensorFrom},
        value::{self, Value},
    },
    input::{Cells, Line, folder_name, stem},
    report::quoted,
    sniff::HeadLine,
};
use crate::home::Role;

/// A sensor that is called only this is one of its room's, and another room may have one too.
const BARE_NAMES: [&str; 9] =
    ["motion", "pir", "occupancy", "presence", "door", "contact", "light", "temperature", "humidity"];

/// A `type` that is one of these says what happened, and not which of a device's sensors it happened to.
const HAPPENINGS: [&str; 6] = ["open", "opened", "close", "closed", "on", "off"];

pub(super) struct TableReader {
    separator: Option<u8>,
    /// Of the table that is being read.
    header: String,
    /// `None` in a table whose header is not known.
    columns: Option<Columns>,
    cells: Cells,
    /// In any row of this table so far.
    fewest_cells: Option<usize>,
    /// The sensor's name where no one cell has it: from the file's name, a heading, or the latest row's cells joined.
    name: String,
    /// By device, its rows whose value is a word that is no state, each with that word.
    words: FxHashMap<u16, Vec<(usize, String)>>,
}

impl TableReader {
    pub fn new(separator: Option<u8>, columns: Columns, header: Option<&HeadLine>, draft: &mut Draft) -> Self {
        let layout = columns.layout;
        draft.current_file().restating = layout.restating;
        draft.current_file().is_by_sensor = layout.has_several_tables;
        draft.times.has_zoned_times |= layout.is_from_home_assistant;
        draft.times.date_clues.usual_order = draft.times.date_clues.usual_order.or(layout.usual_date_order);
        let header = header.map_or(String::new(), |header| header.text.clone());
        Self {
            separator,
            name: if columns.sensor == SensorFrom::FileName {
                sensor_of_file(draft.file_name(draft.place))
            } else {
                String::new()
            },
            columns: Some(columns),
            cells: if separator.is_some() { Cells::new(separator) } else { Cells::aligned_under(&header) },
            header,
            fewest_cells: None,
            words: FxHashMap::default(),
        }
    }

    /// A line with no time may name the sensor of the rows below it, or be the header of a new table.
    fn read_heading(&mut self, line: Line, fault: Fault, draft: &mut Draft) -> Result<(), Fault> {
        if self.columns.as_ref().is_some_and(|columns| columns.sensor == SensorFrom::Heading) {
            self.name = self.cells.iter().find(|cell| is_entity_id(cell)).ok_or(fault)?.into();
            return Ok(());
        }
        if self.separator.is_none() {
            // The new header's words need not stand under the old one's.
            let mut words = Cells::new(None);
            words.split(line.text);
            return self.start_table(&Header::new(&words), line, fault, draft);
        }
        self.start_table(&Header::new(&self.cells), line, fault, draft)
    }

    fn start_table(&mut self, header: &Header, line: Line, fault: Fault, draft: &mut Draft) -> Result<(), Fault> {
        let has_several_tables = self.columns.as_ref().is_none_or(|columns| columns.layout.has_several_tables);
        let is_named_in_file = |new: &Columns| !matches!(new.sensor, SensorFrom::Heading | SensorFrom::FileName);
        match Columns::known(header).find(is_named_in_file) {
            Some(columns) if columns.layout.has_several_tables == has_several_tables => {
                if columns.layout.restating == Restating::AtStart {
                    draft.start_joined_export();
                }
                if self.header != line.text {
                    (self.columns, self.header) = (Some(columns), line.text.into());
                }
                if self.separator.is_none() {
                    self.cells = Cells::aligned_under(line.text);
                }
                self.fewest_cells = None;
                Ok(())
            }
            _ if has_several_tables && header.find(TIME).is_some() && !line.text.starts_with('#') => {
                (self.columns, self.header) = (None, line.text.into());
                Err(fault)
            }
            _ => Err(fault),
        }
    }

    /// Gives each word that a device reports a sensor of its own, if it reports nothing else and the words may be rooms.
    fn take_words(device: u16, rows: Vec<(usize, String)>, draft: &mut Draft) -> Result<(), Fault> {
        let has_states = draft.rows.iter().any(|row| row.sensor == device && row.has_value());
        let is_numbered = draft.sensors.list[usize::from(device)].parse::<u32>().is_ok();
        let may_be_rooms = is_numbered || rows.iter().any(|(_, word)| Role::in_words(word).is_some());
        let is_by_words = !has_states && may_be_rooms && rows.iter().any(|(_, word)| *word != rows[0].1);
        for (row, word) in rows {
            if is_by_words {
                let sensor = draft.sensor_of_device(device, &word)?;
                draft.facts_of(sensor).learn("presence", &word, "");
                draft.rows[row] = Row { sensor, value: 1.0, ..draft.rows[row] };
            } else {
                draft.note_skipped(draft.rows[row].place, format!("{} is not a sensor value", quoted(&word)));
            }
        }
        Ok(())
    }
}

impl RowReader for TableReader {
    fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        self.cells.split(line.text);
        let (Some(columns), cells) = (&self.columns, &self.cells) else {
            return self.read_heading(line, Fault::Skip("this table has no entity_id and value".into()), draft);
        };
        let time = match draft.times.in_cells(cells, columns.time, draft.place) {
            Ok(time) => time,
            Err(fault) => return self.read_heading(line, fault, draft),
        };
        // A last line with no line break was cut off if it has fewer cells than every row before it.
        let fewest = self.fewest_cells.unwrap_or(cells.len());
        if line.unfinished && cells.len() < fewest {
            return Err(Fault::CutOff("the file is cut off in this line".into()));
        }
        self.fewest_cells = Some(fewest.min(cells.len()));
        if let Some(what) = columns.other_kind_of_row(cells) {
            return Err(Fault::Pass(what));
        }

        let label = read_label(columns.activity.map_or("", |column| cells.get(column)), line, draft)?;
        let name = sensor_name(columns.sensor, cells, &mut self.name);
        let sensor = sensor_in(name, columns, cells, draft)?;
        let mut value = columns.value_in(cells);
        if columns.layout.is_from_home_assistant {
            value = entity_state(name, value);
        }
        match draft.push_reading(time, sensor, value, label) {
            Err(Fault::Skip(_)) if columns.layout.has_word_states && is_word(value) => {
                self.words.entry(sensor).or_default().push((draft.rows.len() - 1, value.into()));
            }
            outcome => outcome?,
        }
        if let Some(extra) = (columns.count..cells.len()).map(|index| cells.get(index)).find(|cell| !cell.is_empty()) {
            let reason = format!("the row has more cells than the header; {} was passed over", quoted(extra));
            draft.note_repaired(draft.place, reason);
        }
        Ok(())
    }

    fn end_file(&mut self, draft: &mut Draft) -> Result<(), Fault> {
        self.words.drain().try_for_each(|(device, rows)| Self::take_words(device, rows, draft))
    }
}

/// `kitchen/motion.csv` is the kitchen's own, and `hall/2024-03-01.csv` is one day of the sensor `hall`.
fn sensor_of_file(path: &str) -> String {
    let (folder, stem) = (folder_name(path), stem(path));
    let is_date = stem.len() >= "240301".len() && !stem.contains(char::is_alphabetic);
    if is_date {
        if folder.is_empty() { "sensor" } else { folder }.into()
    } else if is_bare(stem) && Role::in_words(folder).is_some() {
        format!("{folder} {stem}")
    } else {
        stem.into()
    }
}

fn is_bare(name: &str) -> bool {
    let name = ["_sensor", " sensor", "Sensor"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name);
    BARE_NAMES.iter().any(|bare| name.eq_ignore_ascii_case(bare))
}

/// `name` is room to join cells in, or holds the name already.
fn sensor_name<'a>(from: SensorFrom<usize>, cells: &'a Cells, name: &'a mut String) -> &'a str {
    let (first, glue, second) = match from {
        SensorFrom::Column(column) => return cells.get(column),
        SensorFrom::Heading | SensorFrom::FileName => return name,
        SensorFrom::Joined(first, second) => (cells.get(first), " ", cells.get(second)),
        SensorFrom::Entity { domain, id } => (cells.get(domain), ".", cells.get(id)),
        SensorFrom::Tags { measurement, tags } => {
            let tag = |key| cells.get(tags).split(',').find_map(|tag| tag.strip_prefix(key));
            match tag("entity_id=") {
                Some(id) => (tag("domain=").unwrap_or_default(), ".", id),
                None => (cells.get(measurement), " ", cells.get(tags)),
            }
        }
    };
    name.clear();
    name.extend([first, if first.is_empty() || second.is_empty() { "" } else { glue }, second]);
    name
}

/// Finds the row's sensor, and notes what the row says of it.
fn sensor_in(name: &str, columns: &Columns, cells: &Cells, draft: &mut Draft) -> Result<u16, Fault> {
    let mut sensor = draft.sensor_id(name)?;
    let [quantity, class, room] =
        [columns.quantity, columns.class, columns.room].map(|at| at.map_or("", |at| cells.get(at)));
    if !room.is_empty() && is_bare(name) {
        sensor = draft.sensor_of_device(sensor, room)?;
    } else if !quantity.is_empty() && !HAPPENINGS.iter().any(|word| quantity.eq_ignore_ascii_case(word)) {
        sensor = draft.sensor_of_device(sensor, quantity)?;
    }
    let facts = draft.facts_of(sensor);
    facts.learn(class, room, "");
    facts.is_restated |= columns.layout.restating == Restating::Always;
    Ok(sensor)
}

/// A person's state is the name of their zone, and every zone but `home` is away.
pub(super) fn entity_state<'a>(entity: &str, state: &'a str) -> &'a str {
    let is_tracked = entity.starts_with("person.") || entity.starts_with("device_tracker.");
    if is_tracked && !state.is_empty() && value::parse(state) == Value::Unreadable { "not_home" } else { state }
}

fn is_word(cell: &str) -> bool {
    cell.starts_with(char::is_alphabetic) && value::parse(cell) == Value::Unreadable
}
