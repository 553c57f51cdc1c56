//! The layouts that data sets and home systems use, and the faults that real logs have.

use std::{fs, path::Path};

use hearth_core::{formats::*, home::SensorKind};
use serde_json::Value;

use crate::{listing, open, read_with};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/layouts");

/// Each file of a sample, with its name and text.
fn files_of(path: &Path) -> Vec<(String, String)> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| files_of(&entry.unwrap().path())).collect();
    }
    vec![(path.display().to_string(), fs::read_to_string(path).unwrap())]
}

fn read_folder(files: &[(String, String)]) -> Result<Import, ReadError> {
    let inputs: Vec<_> =
        files.iter().map(|(name, text)| Input::from_bytes(name, text.as_bytes()).in_folder()).collect();
    read(&inputs, &ReadOptions::default())
}

/// What is expected of each sample but the database, and its files.
fn samples() -> Vec<(Value, Vec<(String, String)>)> {
    let expected = fs::read_to_string(format!("{SAMPLES}/expected.jsonl")).unwrap();
    let rows = expected.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let files = |row: &Value| files_of(&Path::new(SAMPLES).join(row["path"].as_str().unwrap()));
    rows.filter(|row| row["path"] != "ha-recorder.sql").map(|row| (row.clone(), files(&row))).collect()
}

fn assert_counts(files: &[(String, String)], expected: &Value) {
    let outcome = read_folder(files);
    if expected["events"] == 0 {
        assert_eq!(outcome.err().unwrap().remedy, Some(Remedy::AddEvents));
        return;
    }
    let report = serde_json::to_value(outcome.unwrap().report).unwrap();
    for count in ["events", "days", "sensors", "labels"].into_iter().filter(|count| !expected[count].is_null()) {
        assert_eq!(report[count], expected[count], "{count} of {}", expected["path"]);
    }
}

#[test]
fn every_sample_has_its_counts_as_it_is_and_as_windows_saves_it() {
    for (expected, files) in samples() {
        assert_counts(&files, &expected);
        let resaved = |(name, text): (String, String)| (name, format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")));
        assert_counts(&files.into_iter().map(resaved).collect::<Vec<_>>(), &expected);
    }
}

#[test]
fn a_sample_that_is_added_twice_counts_once() {
    for (expected, files) in samples().into_iter().filter(|(expected, _)| expected["path"] != "aras") {
        let copies = files.iter().map(|(name, text)| (format!("copy/{name}"), text.clone()));
        assert_counts(&copies.chain(files.clone()).collect::<Vec<_>>(), &expected);
    }
}

#[test]
fn a_sample_cut_anywhere_never_panics() {
    for (_, mut files) in samples() {
        let last = files.len() - 1;
        let whole = files[last].1.clone();
        for end in (0..whole.len()).step_by(whole.len() / 20 + 1).filter(|end| whole.is_char_boundary(*end)) {
            files[last].1 = whole[..end].into();
            assert!(
                read_folder(&files).map_or_else(|fault| !fault.cause.is_empty(), |import| import.report.events > 0)
            );
        }
    }
}

/// Home Assistant's history from one minute past noon to another, of a sensor that changes every minute and a meter.
fn export(minutes: std::ops::Range<usize>) -> String {
    let mut text = "entity_id,state,last_changed,action\n".to_owned();
    for (entity, states) in [("binary_sensor.hall_motion", ["off", "on"]), ("sensor.heat", ["20.5", "21"])] {
        for minute in minutes.clone() {
            text += &format!("{entity},{},2024-05-01T12:{minute:02}:00.000Z,idle\n", states[minute % 2]);
        }
    }
    text
}

#[test]
fn exports_that_overlap_give_the_log_of_one_long_export() {
    let whole = open(&export(0..40));
    let (early, late) = (export(0..25), export(10..40));
    let files = [("history.csv", early.as_bytes()), ("history (1).csv", late.as_bytes())];
    assert_eq!(read_with(&files, &ReadOptions::default()).unwrap().log, whole.log);
    assert_eq!(open(&(early + &late)).log, whole.log);
    assert_eq!(whole.report.label_mapping, []);
}

#[test]
fn logs_joined_end_to_end_count_their_overlap_once_but_keep_a_repeated_row() {
    let lines = |minutes: std::ops::Range<usize>| -> String {
        minutes
            .map(|minute| format!("2024-05-01 12:{minute:02} M1 ON\n").repeat(1 + usize::from(minute == 7)))
            .collect()
    };
    let joined = open(&(lines(0..12) + &lines(4..20)));
    assert_eq!((joined.log, joined.report.skipped.len()), (open(&lines(0..20)).log, 9));
    assert_eq!(joined.report.events, 21);
}

#[test]
fn a_row_with_a_wild_date_is_set_aside_and_reported() {
    let clean = export(0..10);
    let wild = "binary_sensor.hall_motion,on,1970-01-01T00:00:07.000Z\nsensor.heat,3,2099-01-01T00:00:00.000Z\n";
    let import = open(&(clean.clone() + wild));
    assert_eq!(import.log, open(&clean).log);
    assert_eq!(import.report.skipped.iter().filter(|note| note.reason.contains("far from the rest")).count(), 2);

    let files: [(&str, &[u8]); 2] = [
        ("events.txt", b"2024-05-01 12:00 M1 ON\n"),
        ("diary.csv", b"start,end,activity\n2024-04-30 23:00,2099-05-01 07:00,Sleep\n"),
    ];
    let import = read_with(&files, &ReadOptions::default()).unwrap();
    assert_eq!((listing(&import.log), import.report.skipped[0].line), (vec!["M1=1:".into()], 2));
}

#[test]
fn rows_keep_the_hour_that_their_own_offsets_give() {
    let hours = |text: &str, options: &ReadOptions| -> Vec<String> {
        let log = read_with(&[("log.txt", text.as_bytes())], options).unwrap().log;
        log.events.iter().map(|event| log.clock.write(event.micros)[11..16].to_owned()).collect()
    };
    let mut options = ReadOptions::default();
    options.system_time_zone = Some("UTC".into());
    options.model_time_zone = Some("Africa/Algiers".into());
    for (before, after) in [
        ("03-30T07:00+01:00", "03-31T07:00+02:00"),
        ("03-30T07:00+00:00", "03-31T07:00+01:00"),
        ("10-05T07:00+09:30", "10-06T07:00+10:30"),
        ("01-10T07:00+03:00", "01-11T07:00-09:00"),
    ] {
        assert_eq!(hours(&format!("2024-{before} M1 ON\n2024-{after} M1 OFF\n"), &options), ["07:00"; 2], "{before}");
    }
    options.time_zone = Some("UTC".into());
    assert_eq!(hours("2024-03-30T07:00+01:00 M1 ON\n", &options), ["06:00"]);
}

fn read_choosing(text: &str, [time, sensor, value]: [&str; 3]) -> Result<Import, ReadError> {
    let mut options = ReadOptions::default();
    options.columns =
        Some(ColumnChoice { time: time.into(), sensor: sensor.into(), value: value.into(), activity: None });
    read_with(&[("log.csv", text.as_bytes())], &options)
}

#[test]
fn any_fair_answer_opens_a_table_and_a_wrong_one_asks_again() {
    let text = "Datum,Uhrzeit,Melder,Art,Zustand\n01.03.2024,21:14:21,Flur,PIR,AN\n01.03.2024,21:15:00,Flur,Tür,zu\n";
    for time in ["Datum", "Uhrzeit", "Datum+Uhrzeit", "1+2"] {
        let import = read_choosing(text, [time, "Melder+Art", "Zustand"]).unwrap();
        assert_eq!(listing(&import.log), ["Flur PIR=1:", "Flur Tür=0:"]);
        assert_eq!(import.report.first, "2024-03-01 21:14:21.000000");
    }
    for (answer, cause) in [
        (["Melder", "Art", "Zustand"], "\"Flur\" is not a date and time"),
        (["Datum", "Uhrzeit", "Zustand"], "is a time, not a sensor"),
        (["Datum", "Zustand", "Melder"], "\"Flur\" is not a sensor value"),
    ] {
        let refusal = read_choosing(text, answer).err().unwrap();
        assert!(refusal.cause.contains(cause) && refusal.remedy.is_some(), "{refusal}");
    }
}

#[test]
fn a_table_is_never_taken_for_another_shape_in_silence() {
    for text in [
        "time,node,x\n2024-05-01 12:00,3,1\n2024-05-01 12:01,4,0\n",
        "time,Melder,value\n2024-05-01 12:00,A,1\n2024-05-01 12:01,B,0\n",
    ] {
        let refusal = read_with(&[("log.csv", text.as_bytes())], &ReadOptions::default()).err().unwrap();
        assert!(matches!(refusal.remedy, Some(Remedy::ChooseColumns { .. })), "{text}");
    }
}

#[test]
fn a_second_column_names_a_sensor_only_where_that_is_needed() {
    let typed = open("time,sensor,type,value\n2024-05-01 12:00,A7,motion,1\n").log;
    assert_eq!((&typed.sensors[0].name[..], typed.sensors[0].kind), ("A7", SensorKind::Motion));
    let by_room = open("time,room,sensor,value\n2024-05-01 12:00,Hall,motion,1\n2024-05-01 12:01,Den,motion,1\n");
    assert_eq!(listing(&by_room.log), ["motion Hall=1:", "motion Den=1:"]);
}

#[test]
fn a_wide_table_gives_the_same_log_in_any_order() {
    let rows =
        ["12:00,0,1", "12:01,1,1", "12:02,1,1", "12:03,1,1", "12:04,1,0"].map(|row| format!("2024-05-01 {row}\n"));
    for order in [[0, 1, 2, 3, 4], [4, 3, 2, 1, 0], [2, 1, 3, 0, 4]] {
        let log = open(&order.iter().fold("time,hob,bed\n".to_owned(), |text, at| text + &rows[*at])).log;
        assert_eq!(listing(&log), ["bed=1:", "hob=1:", "bed=0:"]);
        assert!(log.clock.write(log.events[1].micros).contains("12:01"));
    }
}

#[test]
fn casas_lines_may_have_a_room_and_a_type() {
    let import = open(
        "2012-07-20 10:00:00.0 M021 Bedroom Bed ON Control4-Motion\n\
         2012-07-20 10:00:05.0 X5 Ignore Ignore ON Control4-MotionArea Sleep\n",
    );
    assert_eq!(
        (listing(&import.log), import.report.label_mapping.len()),
        (vec!["M021=1:".into(), "X5=1:sleep".into()], 1)
    );
    let [bed, area] = &import.log.sensors[..] else { panic!() };
    assert_eq!((bed.room.as_deref(), bed.place.as_deref()), (Some("Bedroom"), Some("Bed")));
    assert_eq!((area.room.as_deref(), area.kind), (None, SensorKind::MotionArea));
}

#[test]
fn a_quoted_line_break_keeps_its_row_and_a_stray_quote_takes_no_other() {
    let broken = open(
        "note,time,sensor,value,activity\n\"two\n\nlines\",2024-05-01 12:00,M1,1,\"Watch\nTV\"\n,2024-05-01 12:01,M2,1,\n",
    );
    assert_eq!((listing(&broken.log), broken.report.skipped), (vec!["M1=1:relax".into(), "M2=1:".into()], vec![]));
    let stray =
        open("time,sensor,value,note\n2024-05-01 12:00,M1,1,\"a\n2024-05-01 12:01,M2,1,\n2024-05-01 12:02,M3,1,b\"\n");
    assert_eq!(stray.report.events, 3);
}

#[test]
fn an_error_quotes_little_of_a_huge_line() {
    let huge = "x".repeat(30_000);
    for text in [format!("{{\"time_stamp\": \"{huge}\"}}\n"), format!("a,b,{huge}\n2024-05-01 12:00,b,c\n")] {
        let refusal = read_with(&[("log", text.as_bytes())], &ReadOptions::default()).err().unwrap();
        assert!(format!("{refusal:?}").len() < 600, "{refusal:?}");
    }
}

#[test]
fn two_houses_of_aras_are_not_merged() {
    let day = fs::read_to_string(format!("{SAMPLES}/aras/DAY_1.txt")).unwrap();
    let houses = ["A/DAY_1.txt", "B/DAY_1.txt"].map(|name| (name.to_owned(), day.clone()));
    assert!(read_folder(&houses).err().unwrap().cause.contains("one house at a time"));
}

#[test]
fn place_lab_runs_through_midnight() {
    let log = open("Watching TV,5/1/2017,23:50:0,0:20:0\n7,8\nLamp,Set\n23:55:0,0:10:0\n0:5:0,0:15:0\n").log;
    let times: Vec<_> = log.events.iter().map(|event| log.clock.write(event.micros)[5..16].to_owned()).collect();
    assert_eq!(times, ["05-01 23:55", "05-02 00:05", "05-02 00:10", "05-02 00:15"]);
}

fn read_texts(files: &[(&str, &str)]) -> Import {
    let files: Vec<_> = files.iter().map(|(name, text)| (name.to_string(), text.to_string())).collect();
    read_folder(&files).unwrap()
}

fn sensor_names(import: &Import) -> Vec<&str> {
    let mut names: Vec<_> = import.log.sensors.iter().map(|sensor| sensor.name.as_str()).collect();
    names.sort_unstable();
    names
}

#[test]
fn a_file_for_each_sensor_is_named_with_its_folder_where_that_matters() {
    let on = |day: u32| format!("time,state\n2024-05-0{day} 12:00,ON\n2024-05-0{day} 12:01,OFF\n");
    for (paths, names) in [
        (["kitchen/motion.csv", "bedroom/motion.csv"], &["bedroom motion", "kitchen motion"][..]),
        (["pir/2024-05-01.csv", "pir/2024-05-02.csv"], &["pir"]),
        (["c2.csv", "c2 (2).csv"], &["c2"]),
    ] {
        assert_eq!(sensor_names(&read_texts(&[(paths[0], &on(1)), (paths[1], &on(2))])), names);
    }
}

#[test]
fn a_word_makes_no_sensor_of_its_own_by_mistake() {
    let door = open("time,sensor,type,value\n2024-05-01 12:00,door,opened,ON\n2024-05-01 12:01,door,closed,OFF\n");
    assert_eq!(sensor_names(&door), ["door"]);
    let errors =
        open("time,device,value\n2024-05-01 12:00,M1,ON\n2024-05-01 12:01,plug,timeout\n2024-05-01 12:02,plug,error\n");
    assert_eq!((errors.report.events, errors.report.skipped.len()), (1, 2));
}

#[test]
fn columns_may_share_a_name_and_hold_only_marks() {
    let marks = open("time,pir,pir\n2024-05-01 12:00,1,\n2024-05-01 12:01,,1\n2024-05-01 12:02,1,\n");
    assert_eq!(listing(&marks.log), ["pir=1:", "pir=0:", "pir 2=1:", "pir=1:", "pir 2=0:"]);
}

#[test]
fn a_diary_of_changes_is_checked_for_stray_dates_and_second_residents() {
    let events = ("events.csv", "time,sensor,value\n2024-05-01 09:00,M1,ON\n2024-05-01 12:00,M1,OFF\n");
    let stray = read_texts(&[events, ("diary.csv", "time,activity\n1970-01-01 00:00,sleep\n2024-05-01 11:00,cook\n")]);
    assert_eq!((listing(&stray.log), stray.report.repaired.len()), (vec!["M1=1:".into(), "M1=0:cook".into()], 1));

    let ann = ("ann/diary.csv", "time,activity\n2024-05-01 08:00,sleep\n2024-05-01 11:00,cook\n");
    let both = read_texts(&[events, ann, ("bob/diary.csv", "time,activity\n2024-05-01 10:00,work\n")]);
    assert!(both.report.warnings.iter().any(|warning| warning.contains("overlaps another diary")));
}
