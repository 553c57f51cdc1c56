use hearth_core::{command::*, home::Layout};

fn score(cases: Vec<(usize, Case)>) -> Vec<ScoredRow> {
    cases
        .into_iter()
        .map(|(line, case)| {
            let output = parse(&case.query).output;
            ScoredRow::new(line, case, Ok(output), 0.0)
        })
        .collect()
}

fn assert_all_right(cases: Vec<(usize, Case)>) {
    let misses: Vec<_> =
        score(cases).into_iter().filter(|row| !row.result_correct).map(|row| (row.query, row.model_output)).collect();
    assert_eq!(misses, []);
}

#[test]
fn every_reported_kind_of_fault() {
    assert_all_right(read_cases(include_str!("../fixtures/cases.jsonl")).unwrap());
}

#[test]
fn other_wordings() {
    let lines =
        include_str!("../fixtures/wordings.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let case = |line: &str| {
        line.split_once(" =>")
            .map(|(query, output)| Case { category: String::new(), query: query.into(), output: output.into() })
            .unwrap()
    };
    assert_all_right(lines.map(case).enumerate().collect());
}

#[test]
fn real_commands_meet_their_targets() {
    for (file, least) in [("domux-dev", 0.99), ("outside-dev", 0.92), ("decline-dev", 0.97)] {
        let Some(path) = crate::real_data(&format!("commands/{file}.jsonl")) else { return };
        let summary = Summary::new("hearth", &score(read_cases(&std::fs::read_to_string(path).unwrap()).unwrap()));
        assert!(summary.overall.result_accuracy >= least, "{file}: {summary:?}");
        assert_eq!(summary.is_domux(), file == "domux-dev");
        assert!(
            summary
                .categories
                .iter()
                .all(|totals| !summary.is_domux() || Some(totals.result_accuracy) >= published_accuracy(totals))
        );
    }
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
fn the_five_metrics_worked_by_hand() {
    let row = |line, given: Result<&str, &str>, gold: &str, latency| {
        ScoredRow::new(
            line,
            Case { category: "c".into(), query: String::new(), output: gold.into() },
            given.map(Into::into).map_err(Into::into),
            latency,
        )
    };
    let (a, b) = ("turnOn|AC|*|*|*|Den|*", "turnOff|Light|*|*|*|Den|*");
    let rows = [
        row(1, Ok(&format!("{b} & {a}\n{a}")), &format!("{a}\n{b}"), 9.0),
        row(2, Ok("turnOn|AC|*|*|*|Hall|*\njunk"), &format!("{b}\n{a}"), 2.0),
        row(3, Err("timeout"), a, 30.0),
    ];
    let totals = Summary::with_warm_up("m", &rows, 1).overall;
    assert_eq!((totals.slot, totals.intent), ([14 + 6, 21, 35], [2, 3, 5]));
    assert_eq!(
        [totals.format_compliance, totals.result_accuracy, totals.slot_f1, totals.intent_f1, totals.avg_latency],
        [0.3333, 0.3333, 0.7143, 0.5, 2.0]
    );
}
