use hearth_core::{command::*, home::Layout};

/// The order of the lines does not count, nor whether `&` or a line break parts them.
fn lines(output: &str) -> std::collections::BTreeSet<&str> {
    output.split(['&', '\n']).map(str::trim).filter(|line| !line.is_empty()).collect()
}

fn assert_all_right<'a>(cases: impl Iterator<Item = (&'a str, &'a str)>) {
    let parsed = cases.map(|(query, expected)| (query, parse(query).output, expected));
    let misses: Vec<_> = parsed.filter(|(_, output, expected)| lines(output) != lines(expected)).collect();
    assert_eq!(misses, []);
}

#[test]
fn every_reported_kind_of_fault() {
    let rows = include_str!("../fixtures/cases.jsonl").lines();
    let rows: Vec<serde_json::Value> = rows.map(|row| serde_json::from_str(row).unwrap()).collect();
    assert_all_right(rows.iter().map(|row| (row["query"].as_str().unwrap(), row["output"].as_str().unwrap())));
}

#[test]
fn other_wordings() {
    let rows = include_str!("../fixtures/wordings.txt").lines().filter(|row| !row.is_empty() && !row.starts_with('#'));
    assert_all_right(rows.map(|row| row.split_once(" =>").unwrap()));
}

#[test]
fn a_refusal_names_its_reason_and_its_words() {
    for (text, kind, words) in [
        ("don't open the blinds", ProblemKind::Negation, "don't"),
        ("is the lamp on", ProblemKind::Question, "is"),
        ("lights off in ten minutes", ProblemKind::Timer, "ten minutes"),
        ("all lights off but the hall", ProblemKind::Exception, "but"),
        ("dim the lights and start the oven", ProblemKind::OtherAppliance, "oven"),
        ("café lamp to 250 percent", ProblemKind::OutOfRange, "250 percent"),
        ("turn it up", ProblemKind::NoTarget, "turn it up"),
    ] {
        let command = parse(text);
        assert_eq!(
            (command.status, command.problems[0].kind, &*command.problems[0].words),
            (Status::Declined, kind, words)
        );
    }
    assert_eq!(parse(&"lamp on ".repeat(251)).problems[0].kind, ProblemKind::TooLong);
}

#[test]
fn a_relative_amount_is_reported_lost_and_fields_keep_their_words() {
    let text = "please dim the den lamp by 20%";
    let command = parse(text);
    assert_eq!(command.output, "adjustDown|Lamp|brightness|*|*|Den|*");
    assert_eq!((command.problems[0].kind, &*command.problems[0].words), (ProblemKind::LostAmount, "20%"));
    let words = |span: &Span| &text[span.start..span.end];
    assert_eq!(command.instructions[0].spans.iter().flatten().map(words).collect::<Vec<_>>(), ["dim", "lamp", "den"]);
    assert_eq!(command.ignored.iter().map(words).collect::<Vec<_>>(), ["please"]);
}

#[test]
fn it_means_the_device_of_the_command_before() {
    let context = parse("turn on the study ac").context;
    assert_eq!(Parser::default().parse("set it to 21", &context).output, "set|AC|temperature|21|Celsius|Study|*");
}

#[test]
fn resolution_in_a_home() {
    let home = Layout::from_json(include_str!("../fixtures/home-v1.json")).unwrap();
    let reach = |text, room| {
        resolve(&Parser::for_home(&home).parse(text, &Context::default()).instructions[0].target, &home, room)
    };
    assert_eq!(reach("lights off", None).devices, [0, 1]);
    assert_eq!(reach("lights off", Some("Kitchen")).devices, [0]);
    assert_eq!(reach("galley lights on", None).devices, [0]);
    assert_eq!(reach("dim old faithful", Some("Kitchen")).devices, [1]);
    assert_eq!(reach("upstairs lights on", None).devices, [1]);
    assert_eq!(reach("crow's nest ac on", None).devices, [2]);
    let unknown = reach("turn on the lights in the kitchenette", Some("Kitchen"));
    assert_eq!((unknown.devices.len(), unknown.suggestion.as_deref()), (0, Some("Kitchen")));
}

#[test]
fn them_means_every_device_of_the_command_before() {
    let context = parse("turn on the desk lamp and the ac").context;
    let output = |text| Parser::default().parse(text, &context).output;
    assert_eq!(output("turn them off"), "turnOff|Desk Lamp|*|*|*|*|*\nturnOff|AC|*|*|*|*|*");
    assert_eq!(output("turn it off"), "turnOff|AC|*|*|*|*|*");
}
