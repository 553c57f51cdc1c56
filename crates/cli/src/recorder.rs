//! Turns Home Assistant's recorder database into the CSV that the core reads, and never changes the database.

use std::{
    fs::{self, File},
    io::{Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, OpenFlags, types::ValueRef};
use tempfile::NamedTempFile;

const SIGNATURE: &[u8] = b"SQLite format 3\0";
/// The byte of the header that is `WAL_MODE` where new rows go first to a write-ahead log (WAL).
const MODE_OFFSET: usize = 18;
const WAL_MODE: u8 = 2;

/// What SQLite adds to a database's name for the files beside it.
const WAL: &str = "-wal";
const WAL_INDEX: &str = "-shm";
const JOURNAL: &str = "-journal";

/// The core knows a recorder's rows by this header.
const HEADER: [&str; 5] = ["entity_id", "state", "last_updated_ts", "last_changed_ts", "device_class"];

pub fn is_database(path: &Path) -> bool {
    // Reading the start of a pipe would use it up.
    path.is_file() && header(path).is_some_and(|header| header.starts_with(SIGNATURE))
}

/// The database that a file such as `NAME-wal` belongs to.
pub fn owner(path: &Path) -> Option<&Path> {
    let name = [WAL, WAL_INDEX, JOURNAL].iter().find_map(|suffix| path.to_str()?.strip_suffix(suffix))?;
    Some(Path::new(name)).filter(|database| is_database(database))
}

/// Every state, in time order. `None` if the database is not a recorder's.
pub fn to_csv(database: &Path) -> Result<Option<NamedTempFile>> {
    // SQLite keeps its other files beside the database itself, not beside a link to it.
    let database = fs::canonicalize(database)?;
    let is_in_wal_mode = header(&database).is_some_and(|header| header[MODE_OFFSET] == WAL_MODE);
    let csv = if !is_in_wal_mode {
        export(&database, Access::Shared)
    } else if !beside(&database, WAL).exists() {
        export_closed(&database)
    } else if !beside(&database, WAL_INDEX).exists() {
        export_from_copy(&database)
    } else {
        export(&database, Access::Shared)
    };
    csv.context("this SQLite database cannot be read")
}

fn header(path: &Path) -> Option<[u8; MODE_OFFSET + 1]> {
    let mut header = [0; _];
    File::open(path).ok()?.read_exact(&mut header).ok()?;
    Some(header)
}

fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

#[derive(Clone, Copy)]
enum Access {
    /// Takes turns with a writer. In WAL mode that needs a WAL and its index, which SQLite makes if they are missing.
    Shared,
    /// Takes no lock and makes no file, so it is right only while nobody writes.
    Unlocked,
}

fn export_closed(database: &Path) -> Result<Option<NamedTempFile>> {
    let modified = || fs::metadata(database)?.modified();
    let before = modified()?;
    let csv = export(database, Access::Unlocked);
    ensure!(modified()? == before, "it was opened and changed while it was being read; try again");
    csv
}

/// A backup may hold a WAL without its index. SQLite must then make one, so it is given a folder of ours.
fn export_from_copy(database: &Path) -> Result<Option<NamedTempFile>> {
    let folder = tempfile::tempdir()?;
    let copy = folder.path().join("copy.db");
    fs::copy(database, &copy)?;
    fs::copy(beside(database, WAL), beside(&copy, WAL))?;
    export(&copy, Access::Shared)
}

fn export(database: &Path, access: Access) -> Result<Option<NamedTempFile>> {
    let connection = open(database, access)?;
    let Some(query) = states_query(&connection)? else { return Ok(None) };
    let mut csv = NamedTempFile::new()?;
    write_rows(&connection, &query, &mut csv)?;
    Ok(Some(csv))
}

fn open(database: &Path, access: Access) -> rusqlite::Result<Connection> {
    let escaped: String = database.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    let uri = match access {
        Access::Shared => format!("file:{escaped}"),
        Access::Unlocked => format!("file:{escaped}?immutable=1"),
    };
    Connection::open_with_flags(uri, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI)
}

/// Selects the columns of `HEADER`. Over the years, names and attributes moved to tables of their own, and times
/// changed from text to seconds.
fn states_query(connection: &Connection) -> Result<Option<String>> {
    let mut columns = connection.prepare("select 1 from pragma_table_info(?1) where name = ?2")?;
    let mut has = |table: &str, column: &str| columns.exists([table, column]);
    let has_seconds = has("states", "last_updated_ts")?;
    if !has("states", "state_id")? || !(has_seconds || has("states", "last_updated")?) {
        return Ok(None);
    }
    let (name, join_names) = if has("states_meta", "entity_id")? {
        ("coalesce(states_meta.entity_id, states.entity_id)", "left join states_meta using (metadata_id)")
    } else {
        ("entity_id", "")
    };
    let (attributes, join_attributes) = if has("state_attributes", "shared_attrs")? {
        ("coalesce(shared_attrs, attributes)", "left join state_attributes using (attributes_id)")
    } else {
        ("attributes", "")
    };
    let [updated, changed] = ["last_updated", "last_changed"].map(|time| {
        // SQLite's own reading of a time stops at milliseconds.
        let from_text = format!("unixepoch(substr({time}, 1, 19)) + cast(substr({time}, 20) as real)");
        if has_seconds { format!("{time}_ts") } else { from_text }
    });
    Ok(Some(format!(
        "select {name}, ifnull(state, 'unavailable'), {updated}, nullif({changed}, {updated}),
            case when json_valid({attributes}) then cast(json_extract({attributes}, '$.device_class') as text) end
        from states {join_names} {join_attributes}
        order by {updated}, state_id"
    )))
}

/// A row with no name or time is written too, so that the core reports it.
fn write_rows(connection: &Connection, query: &str, out: impl Write) -> Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(HEADER)?;
    let mut statement = connection.prepare(query)?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        for column in 0..HEADER.len() {
            match row.get_ref(column)? {
                ValueRef::Null => csv.write_field(""),
                ValueRef::Integer(number) => csv.write_field(number.to_string()),
                ValueRef::Real(seconds) => csv.write_field(format!("{seconds:.6}")),
                ValueRef::Text(bytes) | ValueRef::Blob(bytes) => csv.write_field(bytes),
            }?;
        }
        csv.write_record(None::<&[u8]>)?;
    }
    Ok(csv.flush()?)
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    const RECORDER: &str = include_str!("../../core/tests/fixtures/layouts/ha-recorder.sql");
    /// The fixture's states, and the header.
    const RECORDER_LINES: usize = 39;

    /// The database stays open for as long as the connection is kept.
    fn database(sql: &str) -> (TempDir, PathBuf, Connection) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("home 100%?#.db");
        let connection = Connection::open(&path).unwrap();
        connection.execute_batch(sql).unwrap();
        (folder, path, connection)
    }

    fn lines(database: &Path) -> Vec<String> {
        fs::read_to_string(to_csv(database).unwrap().unwrap()).unwrap().lines().map(String::from).collect()
    }

    fn contents(folder: &TempDir) -> Vec<(PathBuf, Vec<u8>)> {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect();
        files.sort();
        files
    }

    #[test]
    fn a_closed_database_is_read_and_its_folder_is_left_as_it_was() {
        let (folder, path, writer) = database(RECORDER);
        drop(writer);
        let before = contents(&folder);
        let lines = lines(&path);
        assert_eq!(lines.len(), RECORDER_LINES);
        assert_eq!(lines[0], "entity_id,state,last_updated_ts,last_changed_ts,device_class");
        assert_eq!(lines[9], "binary_sensor.porch_door,on,1791191705.270932,,door");
        assert_eq!(lines[10], "binary_sensor.porch_door,on,1791191706.640932,1791191705.270932,door");
        assert!(contents(&folder) == before);
    }

    #[test]
    fn a_database_in_use_gives_the_rows_that_are_committed_in_time_order() {
        let (_folder, path, writer) = database(RECORDER);
        let insert = "insert into states (metadata_id, state, last_updated_ts, last_changed_ts) values";
        writer.execute_batch(&format!("{insert} (2, null, 5, 5), (14, 'a,\"b\"', 4, null)")).unwrap();
        writer.execute_batch(&format!("begin; {insert} (2, 'on', 6, null)")).unwrap();
        let lines = lines(&path);
        assert_eq!(lines.len(), RECORDER_LINES + 2);
        assert_eq!(lines[1], r#"sensor.den_temperature,"a,""b""",4.000000,,"#);
        assert_eq!(lines[2], "binary_sensor.den_motion,unavailable,5.000000,,");
    }

    #[test]
    fn a_backup_gives_the_rows_in_its_wal_and_gains_no_index() {
        let (_folder, path, _writer) = database(RECORDER);
        let backup = tempfile::tempdir().unwrap();
        let copy = backup.path().join("backup.db");
        for suffix in ["", WAL] {
            fs::copy(beside(&path, suffix), beside(&copy, suffix)).unwrap();
        }
        let before = contents(&backup);
        assert_eq!(lines(&copy).len(), RECORDER_LINES);
        assert!(contents(&backup) == before);
    }

    #[test]
    fn an_old_schema_has_names_attributes_and_times_as_text_in_one_table() {
        let (_folder, path, _) = database(
            r#"create table states (state_id, entity_id, state, attributes, last_changed, last_updated);
            insert into states values
                (1, 'a.b', 'on', 'no JSON', '2021-01-01 00:00:00.000001', '2021-01-01 00:00:09'),
                (2, 'a.b', 'on', '{"device_class":"door"}',
                    '2021-01-01 00:00:00.000001', '2021-01-01 00:00:00.000001')"#,
        );
        assert_eq!(
            lines(&path)[1..],
            ["a.b,on,1609459200.000001,,door", "a.b,on,1609459209.000000,1609459200.000001,"]
        );
    }

    #[test]
    fn another_table_of_states_is_no_recorder() {
        let (_folder, path, _) = database("create table states (state_id, name, capital)");
        assert!(to_csv(&path).unwrap().is_none());
    }
}
