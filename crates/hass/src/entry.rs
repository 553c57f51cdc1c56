//! A row of the log that Hearth keeps of a live home. The log is a CSV file that the lab and every command open.

use hearth_core::home::{Clock, Sensor, SensorKind, spreadsheet_text};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub micros: i64,
    pub sensor: Sensor,
    pub is_on: bool,
}

impl Entry {
    pub const HEADER: &str = "time,sensor,value,device_class,room\n";

    pub(crate) fn of_feed(micros: i64, is_up: bool) -> Self {
        Self { micros, sensor: Sensor::new(Sensor::FEED, SensorKind::Numeric), is_on: is_up }
    }

    pub fn value(&self) -> f32 {
        self.is_on.into()
    }

    /// A line for each.
    pub fn write_all(entries: &[Self], clock: &Clock) -> Vec<u8> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        for Self { micros, sensor, is_on } in entries {
            let room = sensor.room.as_deref().unwrap_or_default().replace(['\n', '\r'], " ");
            let (time, value) = (clock.write(*micros), if *is_on { "1" } else { "0" });
            let row: [&str; 5] = [&time, &sensor.name, value, sensor.kind.name(), &spreadsheet_text(&room)];
            csv.write_record(row).expect("memory can be written");
        }
        csv.into_inner().expect("memory can be written")
    }

    /// The time, the sensor's name and the value on a line that [`Entry::write_all`] wrote. None of them is ever quoted.
    pub fn read<'a>(line: &'a str, clock: &Clock) -> Option<(i64, &'a str, bool)> {
        let mut cells = line.split(',');
        Some((clock.read(cells.next()?).ok()?, cells.next()?, cells.next()?.parse::<u8>().ok()? > 0))
    }
}

#[cfg(test)]
mod tests {
    use hearth_core::{
        formats::{Input, ReadOptions, read},
        home::DAY,
    };

    use super::*;

    #[test]
    fn the_general_reader_gets_back_what_was_written() {
        let clock = Clock::in_zone("Europe/Berlin").unwrap();
        let mut sensor = Sensor::new("binary_sensor.door_mat", SensorKind::Item);
        sensor.room = Some("=Jo's \"den\", upstairs".into());
        let entries = [Entry::of_feed(20_000 * DAY, true), Entry { micros: 20_001 * DAY + 1, sensor, is_on: true }];
        let rows = String::from_utf8(Entry::write_all(&entries, &clock)).unwrap();
        let last = Entry::read(rows.lines().last().unwrap(), &clock);
        assert_eq!(last, Some((entries[1].micros, "binary_sensor.door_mat", true)));

        let file = format!("{}{rows}", Entry::HEADER);
        let input = Input::new("log.csv", move || Ok(Box::new(std::io::Cursor::new(file.clone()))));
        let log = read(&[input], &ReadOptions::default()).unwrap().log;
        assert_eq!(log.sensors, entries.clone().map(|entry| entry.sensor));
        assert_eq!(log.events[1].micros, entries[1].micros);
    }
}
