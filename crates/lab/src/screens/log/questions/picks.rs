//! The columns that the form has picked: where it starts, and how that is put to the reader.

use hearth_core::formats::ColumnChoice;

/// Joins the columns that together name a sensor, in a [`ColumnChoice`].
const JOINER: char = '+';
/// Seconds since 1970 have had this many digits since 1973.
const EPOCH_DIGITS: usize = 9;
const STATES: [&str; 8] = ["0", "1", "on", "off", "open", "closed", "true", "false"];

/// Columns, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picks {
    pub time: usize,
    pub sensor: usize,
    /// Of the sensor's name, where one device has several sensors.
    pub second_part: Option<usize>,
    pub value: usize,
    pub label: Option<usize>,
}

/// The start of a table whose columns are in question.
pub struct Table<'a> {
    /// Empty if the table has none.
    header: &'a [String],
    pub rows: &'a [Vec<String>],
    width: usize,
}

impl<'a> Table<'a> {
    pub fn new(cells: &'a [Vec<String>]) -> Self {
        let width = cells.first().map_or(0, Vec::len);
        match cells {
            [first, rows @ ..] if !first.iter().any(|cell| is_time(cell)) => Self { header: first, rows, width },
            rows => Self { header: &[], rows, width },
        }
    }

    pub fn titles(&self) -> impl Iterator<Item = String> {
        (0..self.width).map(|column| match self.header.get(column) {
            Some(name) if !name.is_empty() => name.clone(),
            _ => format!("Column {}", column + 1),
        })
    }

    /// By the look of the cells, since the reader has made nothing of the header.
    pub fn guess(&self) -> Picks {
        let (times, mut others): (Vec<_>, Vec<_>) = (0..self.width).partition(|column| self.mostly(*column, is_time));
        let with_clock = times.iter().find(|column| self.mostly(**column, |cell| cell.contains(':')));
        let time = with_clock.or(times.first()).copied().unwrap_or(0);
        others.retain(|column| *column != time);

        let last_with = |test: fn(&str) -> bool| others.iter().rfind(|column| self.mostly(**column, test));
        let value = last_with(is_state).or(last_with(|cell| is_state(cell) || is_number(cell)));
        let value = value.or(others.get(1)).or(others.first()).copied().unwrap_or(time);
        others.retain(|column| *column != value);

        let named = others.iter().find(|column| !self.mostly(**column, |cell| cell.is_empty() || is_number(cell)));
        let sensor = named.or(others.first()).copied().unwrap_or(time);
        Picks { time, sensor, second_part: None, value, label: None }
    }

    fn mostly(&self, column: usize, test: fn(&str) -> bool) -> bool {
        self.rows.iter().filter(|row| row.get(column).is_some_and(|cell| test(cell))).count() * 2 > self.rows.len()
    }

    pub fn choice_of(&self, picks: Picks) -> ColumnChoice {
        let second_part = picks.second_part.map(|column| format!("{JOINER}{}", self.reference(column)));
        ColumnChoice {
            time: self.reference(picks.time),
            sensor: self.reference(picks.sensor) + &second_part.unwrap_or_default(),
            value: self.reference(picks.value),
            activity: picks.label.map(|column| self.reference(column)),
        }
    }

    /// The column's name wherever that can stand for it. A number would also fit any other table in the log, and so
    /// force this file's answer on it.
    fn reference(&self, column: usize) -> String {
        let is_usable = |name: &&String| {
            let is_unique = self.header.iter().filter(|other| gist(other) == gist(name)).count() == 1;
            is_unique && gist(name).contains(char::is_alphabetic) && !name.contains(JOINER)
        };
        self.header.get(column).filter(is_usable).cloned().unwrap_or_else(|| (column + 1).to_string())
    }

    /// `None` if the choice was made for a table with other columns.
    pub fn picks_of(&self, choice: &ColumnChoice) -> Option<Picks> {
        let find = |reference: &str| {
            (0..self.width).find(|column| self.reference(*column) == reference || (column + 1).to_string() == reference)
        };
        let mut sensor = choice.sensor.split(JOINER);
        Some(Picks {
            time: find(&choice.time)?,
            sensor: find(sensor.next()?)?,
            second_part: sensor.next().and_then(find),
            value: find(&choice.value)?,
            label: choice.activity.as_deref().and_then(find),
        })
    }
}

/// What the reader compares of a column's name: its letters and digits, without a unit in brackets.
fn gist(name: &str) -> String {
    name.split(['(', '[']).next().unwrap_or_default().to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// A date, a time of day, both, or a count since 1970.
fn is_time(cell: &str) -> bool {
    let leading_digits = cell.chars().take_while(char::is_ascii_digit).count();
    let has_clock = cell.contains(':') && cell.contains(|c: char| c.is_ascii_digit());
    let has_date = leading_digits > 0 && ['-', '/', '.'].iter().any(|mark| cell.matches(*mark).count() == 2);
    has_clock || has_date || leading_digits >= EPOCH_DIGITS
}

fn is_state(cell: &str) -> bool {
    STATES.iter().any(|state| cell.eq_ignore_ascii_case(state))
}

fn is_number(cell: &str) -> bool {
    cell.replace(',', ".").parse::<f64>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str) -> Vec<Vec<String>> {
        text.lines().map(|line| line.split(',').map(String::from).collect()).collect()
    }

    #[test]
    fn the_first_picks_go_by_the_cells() {
        for (text, expected) in [
            ("Datum,Uhrzeit,Melder,Zustand\n01.03.2024,21:14:21,Flur,an", ["Uhrzeit", "Melder", "Zustand"]),
            ("nr,wat,wie,toen\n17,ON,hal,1709327661", ["toen", "wie", "wat"]),
            ("21.5,2024-03-01 10:00,T1", ["2", "3", "1"]),
            ("t,x (a),x (b)\n2024-03-01 10:00,M1,1", ["t", "2", "3"]),
        ] {
            let cells = cells(text);
            let table = Table::new(&cells);
            let ColumnChoice { time, sensor, value, .. } = table.choice_of(table.guess());
            assert_eq!([time, sensor, value], expected, "{text}");
        }
    }

    #[test]
    fn an_answer_comes_back_to_its_own_table_and_fits_no_other() {
        let (own, other) = (cells("t,a+b,soort,w,wat\n10:00,hal,pir,1,koken"), cells("v,w,x,y,z\n10:00,a,b,1,c"));
        let picks = Picks { time: 0, sensor: 1, second_part: Some(2), value: 3, label: Some(4) };
        let choice = Table::new(&own).choice_of(picks);
        assert_eq!(choice.sensor, "2+soort");
        assert_eq!(Table::new(&own).picks_of(&choice), Some(picks));
        assert_eq!(Table::new(&other).picks_of(&choice), None);
    }
}
