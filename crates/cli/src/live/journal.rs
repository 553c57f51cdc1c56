//! The log on disk: a CSV file for each month, which only grows, and only by whole lines.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use hearth_core::home::Clock;
use hearth_hass::Entry;

use crate::files;

/// This month's and the two before it hold all the weeks that the monitor learns from.
const FILES_RECALLED: usize = 3;

pub struct Journal {
    folder: PathBuf,
    /// They wait here while the disk is full.
    unwritten: Vec<Entry>,
}

impl Journal {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, unwritten: Vec::new() }
    }

    pub fn push(&mut self, entries: Vec<Entry>) {
        self.unwritten.extend(entries);
    }

    /// It does not wait for the disk: what a power cut loses is fetched again from Home Assistant.
    pub fn write(&mut self, clock: &Clock) -> Result<()> {
        let month_of = |entry: &Entry| format!("{:.7}", clock.write(entry.micros));
        while let Some(month) = self.unwritten.first().map(month_of) {
            let count = self.unwritten.iter().take_while(|entry| month_of(entry) == month).count();
            let path = self.folder.join(format!("{month}.csv"));
            fs::create_dir_all(&self.folder).with_context(files::named(&self.folder))?;
            append(&path, &Entry::write_all(&self.unwritten[..count], clock)).with_context(files::named(&path))?;
            self.unwritten.drain(..count);
        }
        Ok(())
    }

    /// Gives `take` the time, sensor and value of each row of the latest months.
    pub fn recall(&self, clock: &Clock, take: &mut dyn FnMut(i64, &str, bool)) -> Result<()> {
        let paths = self.months().with_context(files::named(&self.folder))?;
        for path in &paths[paths.len().saturating_sub(FILES_RECALLED)..] {
            recall_file(path, clock, take).with_context(files::named(path))?;
        }
        for entry in &self.unwritten {
            take(entry.micros, &entry.sensor.name, entry.is_on);
        }
        Ok(())
    }

    fn months(&self) -> io::Result<Vec<PathBuf>> {
        if !self.folder.exists() {
            return Ok(Vec::new());
        }
        let mut paths = fs::read_dir(&self.folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| {
            let month = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".csv"));
            month.is_some_and(|month| Clock::default().read(&format!("{month}-01")).is_ok())
        });
        paths.sort();
        Ok(paths)
    }
}

fn append(path: &Path, rows: &[u8]) -> io::Result<()> {
    let mut file = File::options().append(true).create(true).open(path)?;
    let length = file.metadata()?.len();
    let header = if length == 0 { Entry::HEADER } else { "" };
    file.write_all(&[header.as_bytes(), rows].concat()).inspect_err(|_| _ = file.set_len(length))
}

/// A last line that a crash tore is cut off. Its event is then fetched again.
fn recall_file(path: &Path, clock: &Clock, take: &mut dyn FnMut(i64, &str, bool)) -> io::Result<()> {
    let mut file = BufReader::new(File::options().read(true).write(true).open(path)?);
    let (mut line, mut whole_bytes) = (Vec::new(), 0);
    for number in 1.. {
        line.clear();
        file.read_until(b'\n', &mut line)?;
        if !line.ends_with(b"\n") {
            break;
        }
        whole_bytes += line.len() as u64;
        match Entry::read(&String::from_utf8_lossy(&line), clock) {
            Some((micros, name, is_on)) => take(micros, name, is_on),
            None if number == 1 => {}
            None => eprintln!("warning: {}, line {number}: not a time, a sensor and 0 or 1", path.display()),
        }
    }
    if line.is_empty() { Ok(()) } else { file.get_ref().set_len(whole_bytes) }
}

#[cfg(test)]
mod tests {
    use hearth_core::home::{DAY, Sensor, SensorKind};

    use super::*;

    #[test]
    fn months_have_their_own_files_and_a_torn_line_is_cut_off() {
        let (folder, clock) = (tempfile::tempdir().unwrap(), Clock::default());
        let mut journal = Journal::new(folder.path().into());
        let entry = |day| Entry { micros: day * DAY, sensor: Sensor::new("a", SensorKind::Door), is_on: true };
        journal.push(vec![entry(1), entry(40)]);
        journal.write(&clock).unwrap();
        append(&folder.path().join("1970-02.csv"), b"1970-02-11 00:00:00,a,1").unwrap();

        let mut days = Vec::new();
        journal.recall(&clock, &mut |_, _, _| {}).unwrap();
        journal.push(vec![entry(42)]);
        journal.write(&clock).unwrap();
        journal.recall(&clock, &mut |micros, _, _| days.push(micros / DAY)).unwrap();
        assert_eq!(days, [1, 40, 42]);
    }
}
