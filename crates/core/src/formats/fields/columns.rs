//! Which column holds what, in a table with a row for each reading: by a known layout, or by the user's choice.

use super::{
    header::{CLASS, DATE, Header, Names, ROOM},
    layouts::{HOME_ASSISTANT, LAYOUTS, Layout, PLAIN, SensorFrom},
    timestamp,
};
use crate::formats::{input::Cells, options::ColumnChoice};

/// Where a row's time is. Columns are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TimeColumns {
    /// Set where the date has a column of its own.
    pub date: Option<usize>,
    pub time: usize,
}

impl TimeColumns {
    pub fn at(time: usize, header: &Header) -> Self {
        Self { date: header.find(DATE).filter(|date| *date != time), time }
    }

    pub fn fit(self, row: &Cells) -> bool {
        let cell = row.get(self.time);
        timestamp::is_time(cell)
            || self.date.is_some_and(|date| timestamp::is_time(&format!("{} {cell}", row.get(date))))
    }

    /// Where the column has only a date, or only a time of day, this finds the other half in a row.
    pub fn completed(self, row: &Cells) -> Option<Self> {
        let pairs = |other| [Self { date: Some(other), ..self }, Self { date: Some(self.time), time: other }];
        let halves = (0..row.len()).filter(|other| !timestamp::is_time(row.get(*other))).flat_map(pairs);
        [self].into_iter().chain(halves).find(|columns| columns.fit(row))
    }

    pub fn include(self, column: usize) -> bool {
        self.time == column || self.date == Some(column)
    }
}

/// A layout's columns in one file, counted from 0.
#[derive(Clone, Debug)]
pub(crate) struct Columns {
    pub layout: &'static Layout,
    pub time: TimeColumns,
    pub sensor: SensorFrom<usize>,
    pub quantity: Option<usize>,
    pub class: Option<usize>,
    pub value: usize,
    pub activity: Option<usize>,
    pub room: Option<usize>,
    /// The column that the layout's test for other rows looks at.
    other_rows: Option<usize>,
    /// The column that its test for meters looks at, and that of their values.
    meters: Option<(usize, usize)>,
    /// How many the header has.
    pub count: usize,
}

impl Columns {
    /// By each known layout that the header fits, the likeliest first.
    pub fn known(header: &Header) -> impl Iterator<Item = Self> {
        LAYOUTS.iter().filter_map(|layout| Self::by_layout(layout, header))
    }

    fn by_layout(layout: &'static Layout, header: &Header) -> Option<Self> {
        let is_marked = layout.marks.iter().all(|mark| header.has(mark))
            && !layout.lacks.iter().any(|name| header.has(name))
            && layout
                .column_count
                .is_none_or(|count| header.keys.iter().filter(|key| !key.is_empty()).count() == count);
        if !is_marked {
            return None;
        }
        let time = TimeColumns::at(header.find(layout.time)?, header);
        Some(Self::new(layout, header, time, find_sensor(layout.sensor, header)?, header.find(layout.value)?))
    }

    /// The columns that the user chose, or why they cannot be had.
    pub fn chosen(header: &Header, choice: &ColumnChoice) -> Result<Self, String> {
        let time = match one_or_two(header, &choice.time)? {
            (time, None) => TimeColumns::at(time, header),
            (date, Some(time)) => TimeColumns { date: Some(date), time },
        };
        let (first, second) = one_or_two(header, &choice.sensor)?;
        let value = header.chosen(&choice.value)?;
        let activity = choice.activity.as_deref().map(|name| header.chosen(name)).transpose()?;
        let is_home_assistant = header.keys[first] == "entityid" && header.keys[value] == "state";
        let layout = if is_home_assistant { &HOME_ASSISTANT } else { &PLAIN };
        let sensor = second.map_or(SensorFrom::Column(first), |second| SensorFrom::Joined(first, second));
        let columns = Self::new(layout, header, time, sensor, value);
        let is_free = |column: &usize| ![Some(first), second, Some(value), activity].contains(&Some(*column));
        Ok(Self { activity, quantity: columns.quantity.filter(is_free), ..columns })
    }

    fn new(
        layout: &'static Layout,
        header: &Header,
        time: TimeColumns,
        sensor: SensorFrom<usize>,
        value: usize,
    ) -> Self {
        Self {
            layout,
            time,
            sensor,
            quantity: header.find(layout.quantity),
            class: header.find(CLASS),
            value,
            activity: header.find(layout.activity),
            room: header.find(ROOM),
            other_rows: layout.other_rows.as_ref().and_then(|(test, _)| header.find(test.column)),
            meters: layout.meters.as_ref().and_then(|(test, value)| header.find(test.column).zip(header.find(value))),
            count: header.keys.len(),
        }
    }

    /// What the row is, if it is no reading.
    pub fn other_kind_of_row(&self, row: &Cells) -> Option<&'static str> {
        let ((test, what), column) = self.layout.other_rows.as_ref().zip(self.other_rows)?;
        (test.passes)(row.get(column)).then_some(what)
    }

    pub fn value_in<'a>(&self, row: &'a Cells) -> &'a str {
        match (&self.layout.meters, self.meters) {
            (Some((test, _)), Some((tested, level))) if (test.passes)(row.get(tested)) => row.get(level),
            _ => row.get(self.value),
        }
    }
}

fn find_sensor(sensor: SensorFrom<Names>, header: &Header) -> Option<SensorFrom<usize>> {
    use SensorFrom::{Column, Entity, FileName, Heading, Joined, Tags};
    Some(match sensor {
        Column(names) => Column(header.find(names)?),
        Joined(first, second) => Joined(header.find(first)?, header.find(second)?),
        Entity { domain, id } => Entity { domain: header.find(domain)?, id: header.find(id)? },
        Tags { measurement, tags } => Tags { measurement: header.find(measurement)?, tags: header.find(tags)? },
        Heading => Heading,
        FileName => FileName,
    })
}

/// `device`, or `device+type`.
fn one_or_two(header: &Header, chosen: &str) -> Result<(usize, Option<usize>), String> {
    match chosen.split_once('+').map(|(first, second)| (header.chosen(first), header.chosen(second))) {
        Some((Ok(first), Ok(second))) => Ok((first, Some(second))),
        Some((Err(cause), _) | (_, Err(cause))) => Ok((header.chosen(chosen).map_err(|_| cause)?, None)),
        None => Ok((header.chosen(chosen)?, None)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(line: &str) -> Cells {
        let mut cells = Cells::new(Some(b','));
        cells.split(line);
        cells
    }

    #[test]
    fn either_half_of_a_time_finds_the_other() {
        let row = cells("M1,01.03.2024,21:14:21,ON");
        let completed = |time| TimeColumns { date: None, time }.completed(&row);
        let both = Some(TimeColumns { date: Some(1), time: 2 });
        assert_eq!([completed(1), completed(2), completed(0)], [both, both, None]);
    }

    #[test]
    fn a_particular_layout_comes_before_a_general_one() {
        for (header, name) in [
            ("entity_id,state,last_changed,action", "Home Assistant history"),
            ("time,entity_id,state,event_type", "Home Assistant activity"),
            ("name,tags,time,value", "InfluxDB"),
            ("name,time,value", "CSV"),
        ] {
            assert_eq!(Columns::known(&Header::new(&cells(header))).next().unwrap().layout.name, name);
        }
    }
}
