//! Reading and writing logs, from whole files to the log and its report.

use std::io::Write;

use hearth_core::{
    formats::*,
    home::{Change, Log, SensorKind},
};

use crate::{listing, open, read_with, real_home};

fn refusal(bytes: &[u8]) -> ReadError {
    read_with(&[("log.txt", bytes)], &ReadOptions::default()).err().expect("it should be refused")
}

fn line_numbers(notes: &[LineNote]) -> Vec<u32> {
    notes.iter().map(|note| note.line).collect()
}

#[test]
fn real_homes_open_with_their_published_counts() {
    for (path, events, skipped, days, sensors, intervals) in [
        ("casas-b2", 254_920, 0, 89, 30, 2_592),
        ("casas-kyoto", 138_036, 2, 46, 71, 501),
        ("kasteren-c", 45_400, 0, 20, 21, 234),
        ("ordonez-b", 4_668, 0, 23, 12, 493),
        ("home-assistant", 14_516, 0, 441, 1, 0),
        ("clean/casas-b2.csv", 254_920, 0, 89, 30, 0),
        ("clean/casas-kyoto.csv", 130_330, 0, 46, 61, 0),
        ("clean/aras-a.csv", 103_995, 0, 30, 20, 0),
        ("clean/kasteren-c.csv", 45_400, 0, 20, 21, 0),
        ("clean/ordonez-b.csv", 4_668, 0, 23, 12, 0),
    ] {
        let Some(Import { report, .. }) = real_home(path) else { return };
        assert_eq!(
            (report.events, report.skipped.len(), report.days, report.sensors, report.intervals),
            (events, skipped, days, sensors, intervals),
            "{path}"
        );
        if ["casas-b2", "kasteren-c", "ordonez-b"].contains(&path) {
            assert_eq!(report.labels, real_home(&format!("clean/{path}.csv")).unwrap().report.labels);
        }
    }
}

#[test]
fn every_dialect_and_spelling_gives_the_same_log() {
    let clean = open(
        "datetime,sensor,value,activity\n\
         2011-06-15 13:03:39.5,M1,1.0,cook\n\
         2011-06-15 13:04:00,D2,0.0,cook\n\
         2011-06-15 13:05:00,M1,0.0,\n",
    )
    .log;
    for variant in [
        "2011-06-15 13:03:39.500 M1 ON R1_Meal Preparation begin\n\
         2011-06-15\t13:04:00\tD2\tCLOSE R1_Meal Preparation end\n\
         2011-06-15 13:05:00 M1 OFF",
        "2011-06-15,13:03:39.5,M1,ON,Cook_Lunch=\"begin\"\r\n\
         2011-06-15,13:04:00,D2,CLOSE,Cook_Lunch=\"end\"\r\n\
         2011-06-15,13:05:00,M1,OFF\r\n",
        "2011-06-15 13:03:39.5 M1 Sink ON Cook\r\
         2011-06-15 13:04:00 D2 Door CLOSE Cook\r\
         2011-06-15 13:05:00 m1 Sink off Other_Activity\r",
        "\u{feff}My home;;;\n\n\
         Time;Sensor ID;State;Label\n\
         15.06.2011 13:03:39,5;M1;1,0;COOK\n\
         ;;;\n\
         15.06.2011 13:04;D2;closed;Cook\n\
         15.06.2011 13:05;M1;0;\n",
        "\"value\",\"date\",\"time\",\"device\",\"activity\"\n\
         on,6/15/11,1:03:39.5 PM,M1,cook\n\
         off,6/15/11,1:04 PM,D2,cook\n\
         off,6/15/11,1:05 PM,M1,\n",
        "timestamp\tsensor\tvalue\tlabel\n1308143100\tM1\t0\n1308143040000\tD2\t0\tcook\n1308143019.5\tM1\t1\tcook\n",
        "time|sensor|value|activity\n\"Jun 15, 2011 13:03:39.5\"|M1|true|cook\n\
         15-Jun-2011 13:04:00|D2|false|cook\n\
         20110615T130500|M1|false|\n",
        "time,sensor,value,activity\n\"June 15, 2011 at 1:03:39.5 PM\",M1,1,cook\n\
         201106151304,D2,vacant,cook\n\
         20110615130500,M1,0,\n",
        "2011-06-15 13:03:39,500 M1 2 ON Cook\n\
         2011-06-15 13:04:00,000 D2 1 OFF Cook\n\
         2011-06-15 13:05:00,000 M1 2 OFF\n",
    ] {
        let import = open(variant);
        assert_eq!((&import.log, &import.report.skipped), (&clean, &vec![]), "{variant}");
    }
    let utf16: Vec<u8> = "\u{feff}2011-06-15 13:03:39 Mä ON\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(listing(&read_with(&[("a", &utf16)], &ReadOptions::default()).unwrap().log), ["Mä=1:"]);
}

#[test]
fn marks_that_overlap_or_have_no_partner() {
    let lines = [
        "A ON Sleep begin",
        "B ON Relax begin",
        "C O Relax end",
        "D OF",
        "E ON Sleep end",
        "F ON Eat begin",
        "G ON",
        "H ON Work end",
    ];
    let import = open(
        &lines.iter().enumerate().map(|(at, line)| format!("2011-06-15 10:00:0{at} {line}\n")).collect::<String>(),
    );
    assert_eq!(listing(&import.log), ["A=1:sleep", "B=1:relax", "D=0:sleep", "E=1:sleep", "F=1:", "G=1:", "H=1:"]);
    assert_eq!(line_numbers(&import.report.skipped), [3]);
    assert_eq!(line_numbers(&import.report.repaired), [4, 6, 8]);
}

#[test]
fn late_rows_and_a_clock_change_shift_no_label() {
    let late = open(
        "2011-06-15 10:00:00 A ON Eat begin\n\
         2011-06-15 10:09:00 B ON Eat end\n\
         2011-06-15 10:20:00 C ON\n\
         2011-06-15 10:05:00 D ON\n",
    );
    assert_eq!(listing(&late.log), ["A=1:eat", "D=1:eat", "B=1:eat", "C=1:"]);
    assert_eq!(late.report.repaired[0].line, 4);
    let change = open(
        "2011-11-06 01:20:00 A ON\n\
         2011-11-06 01:50:00 B ON Eat begin\n\
         2011-11-06 01:10:00 C ON Eat end\n\
         2011-11-06 01:30:00 D ON\n\
         2011-11-06 02:30:00 E ON\n",
    );
    assert_eq!(listing(&change.log), ["C=1:eat", "A=1:", "D=1:", "B=1:eat", "E=1:"]);
}

#[test]
fn a_log_cut_anywhere_in_its_last_line_opens_and_reports_that_line() {
    let whole = "datetime,sensor,value,activity\n2011-06-15 13:03:39,M1,1.0,sleep\n2011-06-15 13:03:49,M1,0.0,sleep";
    for end in whole.rfind('\n').unwrap() + 2..whole.len() {
        // Cut just after the last comma, it is a whole row with no label.
        let expected = if whole[..end].ends_with("0.0,") { vec![] } else { vec![3] };
        assert_eq!(line_numbers(&open(&whole[..end]).report.skipped), expected, "{}", &whole[..end]);
    }
}

#[test]
fn a_cut_last_line_says_so_once() {
    for (last_line, reason) in [
        ("2011-06-15 13:04,M1", "the file is cut off in this line"),
        ("2011-06-15 13:04,M1,0,sle", "the file is cut off in the label \"sle\""),
        ("2011-06-15 13:04,M1,,", "the line has no value; the file may be cut off here"),
    ] {
        let report = open(&format!("time,sensor,value,activity\n2011-06-15 13:03,M1,1,sleep\n{last_line}")).report;
        assert_eq!(report.skipped[0].reason, reason);
    }
}

#[test]
fn a_name_table_alone_asks_for_its_events() {
    let refusal = read_with(&[("h.sensor_names", b"7 hall pir\n")], &ReadOptions::default()).err().unwrap();
    assert_eq!(refusal.remedy, Some(Remedy::AddEvents));
}

#[test]
fn day_and_month_are_settled_by_the_whole_file_or_asked() {
    assert_eq!(open("01/02/2024 10:00 A ON\n01/13/2024 10:00 A OFF\n").report.first, "2024-01-02 10:00:00.000000");
    assert_eq!(open("01/02/2024 10:00 A ON\n13/02/2024 10:00 A OFF\n").report.first, "2024-02-01 10:00:00.000000");
    assert_eq!(open("24-01-13 10:00 A ON\n24-01-14 10:00 A OFF\n").report.last, "2024-01-14 10:00:00.000000");
    for text in ["01/02/2024 10:00 A ON\n", "13/02/2024 10:00 A ON\n02/13/2024 10:00 A ON\n"] {
        assert_eq!(refusal(text.as_bytes()).remedy, Some(Remedy::ChooseDateOrder));
    }
}

#[test]
fn unknown_columns_are_asked_for_and_choices_apply() {
    let text = b"wer,wann,was,tat\nA,2024-01-01 10:00,1,Gardening\nB,2024-01-01 10:01,1,Nap\nC,2024-01-01 10:02,1,\n";
    assert!(matches!(refusal(text).remedy, Some(Remedy::ChooseColumns { preview }) if preview[1][0] == "A"));
    let mut options = ReadOptions::default();
    options.columns =
        Some(ColumnChoice { time: "wann".into(), sensor: "1".into(), value: "3".into(), activity: Some("tat".into()) });
    options.left_out = vec!["C".into()];
    options.keep_labels = true;
    options.kinds.insert("A".into(), SensorKind::Door);
    options.label_map.insert("nap".into(), Some("sleep".into()));
    let log = read_with(&[("a.csv", text)], &options).unwrap().log;
    assert_eq!(
        (listing(&log), log.sensors[0].kind),
        (vec!["A=1:Gardening".into(), "B=1:sleep".into()], SensorKind::Door)
    );
}

#[test]
fn diaries_and_firings_in_any_column_order_give_the_same_log() {
    let firings = [
        "2024-07-13 23:10:00,2024-07-14 07:10:00,Bed\n",
        "start;end;sensor;duration\n2024-07-13 23:10:00;2024-07-14 07:10:00;Bed;28800\n",
    ];
    let diaries = [
        "start,end,activity\n2024-07-13 23:00:00,2024-07-14 07:00:00,Sleep\n",
        "13 Jul 2024 23:00,14 Jul 2024 07:00,Sleep\n",
        "id\tactivity\tfrom\tto\tnotes\n1\tSleep\t2024-07-13T23:00\t2024-07-14T07:00\tslept badly\n",
        "Date;Start;End;Label\n13.07.2024;23:00;07:00;Sleep\n",
    ];
    for (firings, diary) in firings.into_iter().flat_map(|firings| diaries.map(|diary| (firings, diary))) {
        let files = [("sensors.csv", firings.as_bytes()), ("diary.csv", diary.as_bytes())];
        assert_eq!(
            listing(&read_with(&files, &ReadOptions::default()).unwrap().log),
            ["Bed=1:sleep", "Bed=0:"],
            "{diary}"
        );
    }
}

#[test]
fn what_may_be_a_misreading_is_said() {
    let mut options = ReadOptions::default();
    options.left_out.push("Nope".into());
    let files: [(&str, &[u8]); 2] = [
        ("events.csv", b"time,sensor,value\n2024-07-13 08:00,K\xfcche,1\n2024-07-13 08:01,T1,21,5\n"),
        ("diary.csv", b"start,end,activity\n2023-07-13 08:00,2023-07-13 09:00,Cook\n"),
    ];
    let report = read_with(&files, &options).unwrap().report;
    assert_eq!((report.repaired[0].line, report.warnings.len()), (3, 3));
    for (warning, cause) in report.warnings.iter().zip(["\"Nope\"", "not UTF-8", "no event falls within"]) {
        assert!(warning.contains(cause), "{warning}");
    }
}

#[test]
fn a_person_in_another_zone_is_away() {
    let rows = ["home", "Work", "home"]
        .iter()
        .zip(1..)
        .map(|(zone, hour)| format!("person.a,{zone},2024-01-01T0{hour}:00:00Z\n"));
    let text = rows.fold("entity_id,state,last_changed\n".to_owned(), |text, row| text + &row);
    assert_eq!(listing(&open(&text).log), ["person.a=0:", "person.a=1:"]);
}

#[test]
fn an_interval_pair_with_name_tables() {
    let files: [(&str, &[u8]); 4] = [
        ("h-ss.txt", b"25-Feb-2008 00:20:14\t25-Feb-2008 00:22:00\t7\n25-Feb-2008 00:30:00\t25-Feb-2008 00:29:00\t7\n"),
        ("h-as.txt", b"25-Feb-2008 00:20:14\t25-Feb-2008 00:21:00\t4\n"),
        ("h.sensor_names", b"7\thall pir\n"),
        ("h.activity_names", b"4\tuse-toilet\n"),
    ];
    let import = read_with(&files, &ReadOptions::default()).unwrap();
    assert_eq!(listing(&import.log), ["hall pir=1:personal_hygiene", "hall pir=0:"]);
    assert_eq!(
        (import.report.skipped[0].line, &*import.report.skipped[0].reason),
        (2, "the interval ends before it starts")
    );
}

#[test]
fn home_assistant_restates_and_keeps_its_own_days() {
    let rows =
        [("off", "01T22:00"), ("on", "01T22:30"), ("unavailable", "01T22:40"), ("on", "01T22:41"), ("off", "01T23:30")];
    let text = rows.iter().fold("entity_id,state,last_changed\n".to_owned(), |text, (state, time)| {
        text + &format!("binary_sensor.hall_motion,{state},2023-01-{time}:00.000Z\n")
    });
    let mut options = ReadOptions::default();
    options.time_zone = Some("Europe/Amsterdam".into());
    let Import { log, report, .. } = read_with(&[("history.csv", text.as_bytes())], &options).unwrap();
    assert_eq!((report.events, report.days, line_numbers(&report.skipped)), (2, 2, vec![2, 4, 5]));
    assert_eq!((log.sensors[0].kind, log.sensors[0].likely_room()), (SensorKind::Motion, Some("Hall")));
}

#[test]
fn vectors_in_all_three_forms() {
    let vectors = [
        concat!(
            r#"{"time_stamp": 1597953858.2, "image": null, "motion_sensors": [{"id": "M1", "value": 0.0}], "#,
            r#""door_sensors": [{"id": "D1", "value": 0.0}]}"#
        ),
        r#"{"time_stamp": 1597953859, "motion_sensors": [{"id": "M2", "value": 1.0}, {"id": "M1", "value": 1.0}]}"#,
        r#"{"time_stamp": 1597953850, "motion_sensors": [{"id": "M1", "value": 1.0}, {"id": "M2", "value": 1.0}]}"#,
    ];
    let pairs = vectors.map(|vector| format!(r#"[{{"action": "sleep"}}, {vector}]"#));
    let literal = format!("header\n{}\n", pairs.join("\n").replace('"', "'").replace("null", "None"));
    let log = open(&pairs.join("\n")).log;
    assert_eq!([&open(&literal).log, &open(&format!("[\n{}\n]", pairs.join(",\n"))).log], [&log, &log]);
    let changes: Vec<Vec<_>> =
        log.steps(0..1).map(|(step, _)| step.readings().map(|reading| reading.change).collect()).collect();
    assert_eq!(changes, [vec![Change::Appeared; 2], vec![Change::Value, Change::Vanished, Change::Appeared], vec![]]);
    assert_eq!(open(&format!("[{},\n{}", vectors[0], &vectors[1][..30])).report.skipped[0].line, 2);

    let episodes = [("ep_10.csv", literal.replace("sleep", "eat")), ("ep_2.csv", literal)];
    let both =
        read_with(&episodes.each_ref().map(|(name, text)| (*name, text.as_bytes())), &ReadOptions::default()).unwrap();
    assert_eq!((both.report.episodes, listing(&both.log)[0].as_str()), (2, "M1=0:sleep"));
    assert!(
        refusal(b"{\"time_stamp\": 1e9, \"testbed_id\": \"a\"}\n{\"time_stamp\": 1e9, \"testbed_id\": \"b\"}\n")
            .cause
            .contains("one home at a time")
    );
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn archives_open_and_say_what_they_left_out() {
    let text = "2011-06-15 10:00:00 M1 ON\n";
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in [("home/log.txt.gz", gzip(text.as_bytes())), ("README", b"About this home".into())] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    let import = read_with(&[("a.zip", archive.finish().unwrap().get_ref())], &ReadOptions::default()).unwrap();
    assert_eq!(import.log, open(text).log);
    assert!(import.report.warnings[0].starts_with("a.zip/README was left out"));
}

#[test]
fn limits_and_non_logs_are_refused_by_name() {
    let row = "2011-06-15 10:00:00 M1 ON\n";
    let many_sensors: String = (0..2_001).map(|sensor| format!("2011-06-15 10:00:00 M{sensor} ON\n")).collect();
    for (bytes, expected) in [
        (Vec::new(), "log.txt: the file is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0".into(), "this is not text"),
        (many_sensors.into(), "line 2001: there are more than 2000 sensors"),
        (format!("{row}{}", "x".repeat(1 << 21)).into(), "line 2: the line is longer than 1 MB"),
        (format!("{row}2411-06-15 10:00:00 M1 ON\n").into(), "the log runs from 2011-06-15 to 2411-06-15"),
        (b"SQLite format 3\0\x10\0".into(), "hearth convert"),
        (
            format!("{{\"time_stamp\": 1e9, \"a\": {}{}}}", "[".repeat(99), "]".repeat(99)).into(),
            "nested more than 32 deep",
        ),
        (
            gzip(format!("{row}{}", format!("{}\n", " ".repeat(99_999)).repeat(400)).as_bytes()),
            "over 500 times its size",
        ),
    ] {
        let message = refusal(&bytes).to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn exports_keep_formulas_as_text() {
    let log = open("time,sensor,value\n2011-06-15 10:00:00,=SUM(A1),1\n").log;
    assert!(written(&log, LogFormat::WsuCsv).contains(",'=SUM(A1),"));
}

#[test]
fn exports_have_their_own_layouts() {
    let casas = "2011-06-15 10:00:00.000000 D1 OPEN cook\n2011-06-15 10:01:00.000000 M1 OFF\n";
    let log = open(casas).log;
    assert_eq!(written(&log, LogFormat::Casas), casas);
    assert_eq!(
        written(&log, LogFormat::WsuCsv),
        "datetime,sensor,value,activity\n2011-06-15 10:00:00.000000,D1,1.0,cook\n2011-06-15 10:01:00.000000,M1,0.0,\n"
    );
}

fn written(log: &Log, format: LogFormat) -> String {
    let mut bytes = Vec::new();
    write_log(log, log.all_days(), format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}
