use super::{
    Command, Context, Instruction, Problem, ProblemKind, Span, Status, asides, carry, clauses,
    lexicon::{Lexicon, Tag},
    meaning, names, phrases, refusals, words,
};
use crate::home::Layout;

const MAX_CHARACTERS: usize = 2_000;

/// Parses one command, with no home and no command before it.
///
/// ```
/// let command = hearth_core::command::parse("dim the den and hall lights to 30%");
/// assert_eq!(command.output, "set|Light|brightness|30|Percent|Den|*\nset|Light|brightness|30|Percent|Hall|*");
/// ```
pub fn parse(text: &str) -> Command {
    Parser::default().parse(text, &Context::default())
}

/// A parser that can also know the names in one home.
#[derive(Clone, Debug, Default)]
pub struct Parser {
    home_names: Lexicon,
}

impl Parser {
    pub fn for_home(home: &Layout) -> Self {
        let rooms = home.rooms.iter().map(|room| (&room.name, &room.aliases, Tag::Room));
        let devices = home.devices.iter().map(|device| (&device.name, &device.aliases, Tag::Head(device.kind)));
        let mut home_names = Lexicon::default();
        for (name, aliases, tag) in rooms.chain(devices) {
            // These would break the seven-field line.
            let shown =
                name.split(['|', '&', '\n', '\r', ' ']).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
            for spoken in aliases.iter().chain([name]).filter(|_| !shown.is_empty()) {
                home_names.add(words::split(spoken).into_iter().map(|word| word.text).collect(), tag, shown.clone());
            }
        }
        Self { home_names }
    }

    pub fn parse(&self, text: &str, context: &Context) -> Command {
        let (mut ignored, mut problems) = (Vec::new(), Vec::new());
        let instructions = self.understand(text, context, &mut ignored, &mut problems).unwrap_or_else(|refusal| {
            problems = vec![refusal];
            Vec::new()
        });
        for problem in &mut problems {
            problem.words = text.chars().take(problem.span.end).skip(problem.span.start).collect();
        }
        let last_device = instructions.last().map(|last| &last.target.device);
        let mut targets: Vec<_> = instructions
            .iter()
            .map(|instruction| instruction.target.clone())
            .filter(|target| Some(&target.device) == last_device)
            .collect();
        targets.dedup();
        Command {
            query: text.to_owned(),
            status: if instructions.is_empty() { Status::Declined } else { Status::Understood },
            output: instructions.iter().map(Instruction::to_string).collect::<Vec<_>>().join("\n"),
            context: if targets.is_empty() { context.clone() } else { Context { targets } },
            instructions,
            problems,
            ignored,
        }
    }

    /// All of the sentence, or the first reason why not.
    fn understand(
        &self,
        text: &str,
        context: &Context,
        ignored: &mut Vec<Span>,
        notes: &mut Vec<Problem>,
    ) -> Result<Vec<Instruction>, Problem> {
        let length = text.chars().count();
        if length > MAX_CHARACTERS {
            return Err(Problem::new(
                ProblemKind::TooLong,
                Span { start: MAX_CHARACTERS, end: length.min(MAX_CHARACTERS + 20) },
            ));
        }
        let phrases =
            asides::remove(names::join(phrases::spot(words::split(text), &self.home_names, ignored)), ignored);
        refusals::check(&phrases)?;
        let mut clauses = clauses::split(&phrases)?;
        carry::across(&mut clauses, context, ignored);
        let (mut instructions, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        for clause in &clauses {
            let meant = meaning::instructions(clause, notes)?;
            instructions.extend(meant.into_iter().filter(|instruction| seen.insert(instruction.to_string())));
        }
        notes.dedup();
        if instructions.is_empty() {
            Err(Problem::new(ProblemKind::NoAction, Span { start: 0, end: length }))
        } else {
            Ok(instructions)
        }
    }
}
