//! Any text must give lines of seven fields, or a reason why it gives none.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let command = hearth_core::command::parse(text);
    assert!(command.output.lines().all(|line| line.split('|').count() == 7));
    assert!(!command.output.is_empty() || !command.problems.is_empty());
});
