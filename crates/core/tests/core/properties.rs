//! What must hold for any input, tried on seeded random commands and files.

use hearth_core::{
    command::{Status, parse},
    formats::{LogFormat, ReadOptions, write_log},
    home::*,
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{select, subsequence},
    test_runner::RngSeed,
};

use crate::{listing, read_with};

pub fn words() -> Vec<&'static str> {
    let lexicon = include_str!("../../src/command/english/lexicon.txt").split(['\n', ',', ':', '=']).map(str::trim);
    let common =
        ["the", "and", "to", "light", "on", "in", "20", "2", ",", "it", "kitchen", "ac", "Mia's", "zorp", "|", "&"];
    lexicon.chain(common.into_iter().cycle().take(2_000)).collect()
}

const SAMPLES: [&str; 5] = [
    "2011-06-15 01:03:39.14 M021 ON Sleep begin\n2011-06-15 01:04:39 M021 OFF Sleep end\n",
    "entity_id,state,last_changed\nlight.den,on,2023-01-01T12:01:04.000Z\nlight.den,off,2023-01-01T12:09:04+01:00\n",
    "25-Feb-2008 00:20:14\t25-Feb-2008 00:22:00\t7\n",
    "x\n[{'action': 'sleep'}, {'image': None, 'time_stamp': 1597953858.2, \
     'door_sensors': [{'id': 'D1', 'value': 1.0}]}]\n",
    "[{\"time_stamp\": 1597953858.2, \"motion_sensors\": [{\"id\": \"M1\", \"value\": 1.0}]}, \
     {\"time_stamp\": 1597953859}]",
];

pub fn config() -> ProptestConfig {
    ProptestConfig { cases: 2_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_text_gives_well_formed_lines_or_a_reason(
        text in prop_oneof![".*", vec(select(words()), 0..9).prop_map(|words| words.join(" "))],
    ) {
        let command = parse(&text);
        prop_assert_eq!(command.status == Status::Declined, command.output.is_empty());
        prop_assert!(command.status == Status::Understood || !command.problems.is_empty());
        for line in command.output.lines() {
            let filled_fields = line.split('|').filter(|field| !field.trim().is_empty()).count();
            prop_assert!(filled_fields == 7 && !line.contains('&'), "{line}");
        }
        let spans = command.instructions.iter().flat_map(|instruction| instruction.spans).flatten();
        let length = text.chars().count();
        prop_assert!(spans.chain(command.ignored).all(|span| span.start < span.end && span.end <= length));
    }

    #[test]
    fn damaged_files_open_or_are_refused_by_name(
        sample in select(&SAMPLES[..]),
        edits in vec((0.0..1.0, any::<u8>()), 0..5),
        kept in 0.0..2.0,
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (at, byte) in edits {
            bytes[(at * sample.len() as f64) as usize] = byte;
        }
        bytes.truncate((kept * sample.len() as f64) as usize);
        match read_with(&[("log.txt", &bytes)], &ReadOptions::default()) {
            Ok(import) => prop_assert_eq!(import.log.steps(import.log.all_days()).count(), import.report.events),
            Err(fault) => prop_assert_eq!(fault.file, "log.txt"),
        }
    }

    #[test]
    fn what_is_written_reads_back_the_same(
        names in subsequence(vec!["M1", "D2", "L3", "=cmd|x", "a, \"b\"", "ünï <i>", "-1x", "'@q"], 3),
        rows in vec((0..3_u16, 0..40_000_000_000_i64, proptest::option::of(0..11_usize)), 1..30),
        format in select(vec![LogFormat::WsuCsv, LogFormat::Casas, LogFormat::JsonLines]),
    ) {
        let sensors = names.iter().map(|name| Sensor::new(*name, SensorKind::Motion)).collect();
        let mut log = Log::new(sensors, Clock::default());
        let mut micros = 1_300_000_000 * SECOND;
        let mut values = [0.0; 3];
        log.push_day(Date::of(micros), rows.iter().map(|(sensor, gap, label)| {
            let value = &mut values[usize::from(*sensor)];
            *value = 1.0 - *value;
            micros += gap;
            Event::new(micros, SensorId(*sensor), *value, label.map(ActivityId::new))
        }));
        let mut bytes = Vec::new();
        write_log(&log, 0..1, format, &mut bytes).unwrap();
        let mut back = read_with(&[("log.txt", &bytes)], &ReadOptions::default()).unwrap().log;
        // A first vector also lists the sensors that are off.
        back.events.retain(|event| event.reading.change == Change::Value || event.reading.value > 0.0);
        prop_assert_eq!(listing(&back), listing(&log));
        prop_assert!(back.events.iter().zip(&log.events).all(|(a, b)| a.micros == b.micros));
    }
}
