use std::{collections::BTreeMap, io, ops::Range};

use hearth_core::{
    formats::{
        ColumnChoice, DateOrder, Gap, Import, Input, LabelUse, LineNote, LogFormat, ReadError, ReadOptions, Remedy,
        Report, SensorUse, Source, read, write_log,
    },
    home::{Log, SensorKind},
};

use super::*;

fn input_new(name: impl Into<String>, open: impl Fn() -> io::Result<Box<dyn Source>> + 'static) {
    let _: Input = Input::new(name, open);
}

fn input_from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
    let _: Input = Input::from_bytes(name, bytes);
}

fn input_in_folder(it: Input) {
    let _: Input = Input::in_folder(it);
}

implements!(std::fs::File: Source);

implements!(ColumnChoice: Clone, Debug, Default, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn column_choice_parts(it: &ColumnChoice) {
    let _: &String = &it.time;
    let _: &String = &it.sensor;
    let _: &String = &it.value;
    let _: &Option<String> = &it.activity;
    let ColumnChoice { time: _, sensor: _, value: _, activity: _ } = it;
}

implements!(DateOrder: Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize<'static>, Send, Sync);

fn date_order_parts(it: &DateOrder) {
    match it {
        DateOrder::DayFirst | DateOrder::MonthFirst | DateOrder::YearFirst => {}
        _ => {}
    }
}

implements!(ReadOptions: Clone, Debug, Default, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn read_options_parts(it: &ReadOptions) {
    let _: &Option<String> = &it.time_zone;
    let _: &Option<String> = &it.system_time_zone;
    let _: &Option<DateOrder> = &it.date_order;
    let _: &Option<ColumnChoice> = &it.columns;
    let _: &Vec<String> = &it.left_out;
    let _: &BTreeMap<String, SensorKind> = &it.kinds;
    let _: &BTreeMap<String, Option<String>> = &it.label_map;
    let _: &bool = &it.keep_labels;
}

implements!(Import: Send, Sync);

fn import_parts(it: &Import) {
    let _: &Log = &it.log;
    let _: &Report = &it.report;
}

fn call_read(inputs: &[Input], options: &ReadOptions) {
    let _: Result<Import, ReadError> = read(inputs, options);
}

implements!(Gap: Clone, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn gap_parts(it: &Gap) {
    let _: &String = &it.after;
    let _: &u32 = &it.days;
}

implements!(LabelUse: Clone, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn label_use_parts(it: &LabelUse) {
    let _: &String = &it.label;
    let _: &Option<String> = &it.activity;
    let _: &usize = &it.events;
}

implements!(LineNote: Clone, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn line_note_parts(it: &LineNote) {
    let _: &String = &it.file;
    let _: &u32 = &it.line;
    let _: &String = &it.reason;
}

implements!(ReadError: Clone, Debug, PartialEq, Display, Error, Serialize, Deserialize<'static>, Send, Sync);

fn read_error_parts(it: &ReadError) {
    let _: &String = &it.file;
    let _: &Option<u32> = &it.line;
    let _: &String = &it.cause;
    let _: &Option<Remedy> = &it.remedy;
}

implements!(Remedy: Clone, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn remedy_parts(it: &Remedy) {
    match it {
        Remedy::ChooseDateOrder | Remedy::AddEvents => {}
        Remedy::ChooseColumns { preview } => {
            let _: &Vec<Vec<String>> = preview;
        }
        _ => {}
    }
}

implements!(Report: Clone, Debug, Default, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn report_parts(it: &Report) {
    let _: &usize = &it.events;
    let _: &usize = &it.days;
    let _: &usize = &it.sensors;
    let _: &BTreeMap<String, usize> = &it.labels;
    let _: &usize = &it.unscored;
    let _: &Vec<LineNote> = &it.skipped;
    let _: &Vec<LineNote> = &it.repaired;
    let _: &usize = &it.unlisted;
    let _: &Vec<String> = &it.formats;
    let _: &String = &it.first;
    let _: &String = &it.last;
    let _: &Option<String> = &it.time_zone;
    let _: &usize = &it.intervals;
    let _: &usize = &it.episodes;
    let _: &Vec<SensorUse> = &it.sensor_list;
    let _: &Vec<LabelUse> = &it.label_mapping;
    let _: &Vec<Gap> = &it.gaps;
    let _: &Vec<String> = &it.notes;
    let _: &Vec<String> = &it.warnings;
}

implements!(SensorUse: Clone, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn sensor_use_parts(it: &SensorUse) {
    let _: &String = &it.name;
    let _: &SensorKind = &it.kind;
    let _: &Option<String> = &it.room;
    let _: &usize = &it.events;
    let _: &bool = &it.left_out;
}

implements!(LogFormat: Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize<'static>, Send, Sync);

fn log_format_parts(it: &LogFormat) {
    match it {
        LogFormat::JsonLines | LogFormat::WsuCsv | LogFormat::Casas => {}
        _ => {}
    }
}

fn call_write_log(log: &Log, days: Range<usize>, format: LogFormat, out: &mut dyn io::Write) {
    let _: io::Result<()> = write_log(log, days, format, out);
}
