use hearth_core::{
    command::{
        Action, Attribute, Command, Context, FIELD_NAMES, Instruction, Parser, Problem, ProblemKind, Reach, Span,
        Status, Target, Value, parse, resolve,
    },
    home::{DeviceKind, Layout},
};

use super::*;

implements!(Action: Clone, Debug, PartialEq, Send, Sync);

fn action_parts(it: &Action) {
    match it {
        Action::TurnOn | Action::TurnOff | Action::Activate | Action::Deactivate | Action::Pause => {}
        Action::Set(field_0, field_1) => {
            let _: &Attribute = field_0;
            let _: &Value = field_1;
        }
        Action::AdjustUp(field_0) => {
            let _: &Attribute = field_0;
        }
        Action::AdjustDown(field_0) => {
            let _: &Attribute = field_0;
        }
        _ => {}
    }
}

implements!(Attribute: Clone, Copy, Debug, PartialEq, Eq, Send, Sync);

fn attribute_parts(it: &Attribute) {
    match it {
        Attribute::Brightness
        | Attribute::Position
        | Attribute::ColorTemperature
        | Attribute::Temperature
        | Attribute::WindSpeed
        | Attribute::Color
        | Attribute::Mode => {}
    }
}

fn attribute_name(it: Attribute) {
    let _: &'static str = Attribute::name(it);
}

const _: [&str; 7] = FIELD_NAMES;

implements!(Instruction: Clone, Debug, PartialEq, Display, Serialize, Send, Sync);

fn instruction_parts(it: &Instruction) {
    let _: &Action = &it.action;
    let _: &Target = &it.target;
    let _: &[Option<Span>; 7] = &it.spans;
}

fn instruction_fields(it: &Instruction) {
    let _: [String; 7] = Instruction::fields(it);
}

implements!(Span: Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize<'static>, Send, Sync);

fn span_parts(it: &Span) {
    let _: &usize = &it.start;
    let _: &usize = &it.end;
    let Span { start: _, end: _ } = it;
}

implements!(Target: Clone, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn target_parts(it: &Target) {
    let _: &String = &it.device;
    let _: &Option<DeviceKind> = &it.kind;
    let _: &Option<String> = &it.room;
    let _: &Option<String> = &it.floor;
}

implements!(Value: Clone, Debug, PartialEq, Send, Sync);

fn value_parts(it: &Value) {
    match it {
        Value::Number(field_0) => {
            let _: &f32 = field_0;
        }
        Value::Name(field_0) => {
            let _: &String = field_0;
        }
    }
}

implements!(Command: Clone, Debug, PartialEq, Serialize, Send, Sync);

fn command_parts(it: &Command) {
    let _: &String = &it.query;
    let _: &Status = &it.status;
    let _: &String = &it.output;
    let _: &Vec<Instruction> = &it.instructions;
    let _: &Vec<Problem> = &it.problems;
    let _: &Vec<Span> = &it.ignored;
    let _: &Context = &it.context;
}

implements!(Context: Clone, Debug, Default, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

implements!(Problem: Clone, Debug, PartialEq, Serialize, Send, Sync);

fn problem_parts(it: &Problem) {
    let _: &ProblemKind = &it.kind;
    let _: &String = &it.message;
    let _: &String = &it.words;
    let _: &Span = &it.span;
}

implements!(ProblemKind: Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Send, Sync);

fn problem_kind_parts(it: &ProblemKind) {
    match it {
        ProblemKind::TooLong
        | ProblemKind::Question
        | ProblemKind::Negation
        | ProblemKind::Condition
        | ProblemKind::Timer
        | ProblemKind::Exception
        | ProblemKind::OtherAppliance
        | ProblemKind::Unsupported
        | ProblemKind::UnknownWords
        | ProblemKind::OutOfRange
        | ProblemKind::NoTarget
        | ProblemKind::NoAction
        | ProblemKind::LostAmount
        | ProblemKind::Assumed => {}
        _ => {}
    }
}

implements!(Status: Clone, Copy, Debug, PartialEq, Eq, Serialize, Send, Sync);

fn status_parts(it: &Status) {
    match it {
        Status::Understood | Status::Declined => {}
    }
}

implements!(Parser: Clone, Debug, Default, Send, Sync);

fn parser_for_home(home: &Layout) {
    let _: Parser = Parser::for_home(home);
}

fn parser_parse(it: &Parser, text: &str, context: &Context) {
    let _: Command = Parser::parse(it, text, context);
}

fn call_parse(text: &str) {
    let _: Command = parse(text);
}

implements!(Reach: Clone, Debug, Default, PartialEq, Serialize, Send, Sync);

fn reach_parts(it: &Reach) {
    let _: &Vec<usize> = &it.devices;
    let _: &Option<String> = &it.note;
    let _: &Option<String> = &it.suggestion;
}

fn call_resolve(target: &Target, home: &Layout, resident_room: Option<&str>) {
    let _: Reach = resolve(target, home, resident_room);
}
