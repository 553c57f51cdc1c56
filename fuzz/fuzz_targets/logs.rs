//! No bytes may make reading panic, and whatever is read must be writable in every format.

#![no_main]

use hearth_core::formats::{Input, LogFormat, ReadOptions, read, write_log};

// A form feed starts another file, so that pairs and name tables are reached too.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let names = ["log.txt", "activities.txt", "rooms.translate", "a.sensor_names"];
    let files = bytes.split(|byte| *byte == 0x0c);
    let inputs: Vec<_> = names.into_iter().zip(files).map(|(name, bytes)| Input::from_bytes(name, bytes)).collect();
    if let Ok(import) = read(&inputs, &ReadOptions::default()) {
        for format in [LogFormat::WsuCsv, LogFormat::JsonLines, LogFormat::Casas] {
            write_log(&import.log, import.log.all_days(), format, &mut Vec::new()).unwrap();
        }
    }
});
