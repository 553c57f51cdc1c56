//! English in, seven-field lines out.

use rustc_hash::FxHashSet;

use super::{
    actions::kind_of,
    instruction::{Instruction, Target},
    lines,
    outcome::{Command, Context, Status},
};
use crate::{
    command::{
        Problem, ProblemKind,
        english::{self, OwnNames},
        request::Request,
    },
    home::Layout,
};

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
    own_names: OwnNames,
    /// As the home spells them.
    spellings: Vec<String>,
}

impl Parser {
    pub fn for_home(home: &Layout) -> Self {
        let mut parser = Self::default();
        let rooms = home.rooms.iter().map(|room| (&room.name, &room.aliases, None));
        let devices = home.devices.iter().map(|device| (&device.name, &device.aliases, Some(device.kind)));
        for (name, aliases, kind) in rooms.chain(devices) {
            // These would break the seven-field line.
            let parts: Vec<_> = name.split(['|', '&', '\n', '\r', ' ']).filter(|part| !part.is_empty()).collect();
            let shown = parts.join(" ");
            for spoken in aliases.iter().chain([name]).filter(|_| !shown.is_empty()) {
                match kind {
                    Some(kind) => parser.own_names.add_device(spoken, kind_of(kind), &shown),
                    None => parser.own_names.add_room(spoken, &shown),
                }
            }
            parser.spellings.push(shown);
        }
        parser
    }

    pub fn parse(&self, text: &str, context: &Context) -> Command {
        let understanding = english::understand(text, &self.own_names);
        let mut problems = Vec::new();
        let outcome = understanding.requests.and_then(|requests| self.instructions(&requests, context, &mut problems));
        let instructions = outcome.unwrap_or_else(|refusal| {
            problems = vec![in_domux_terms(refusal)];
            Vec::new()
        });
        problems.dedup();
        let mut targets: Vec<_> = instructions.iter().map(|instruction| instruction.target.clone()).collect();
        targets.dedup();
        Command {
            query: text.to_owned(),
            status: if instructions.is_empty() { Status::Declined } else { Status::Understood },
            output: instructions.iter().map(Instruction::to_string).collect::<Vec<_>>().join("\n"),
            context: if targets.is_empty() { context.clone() } else { Context { targets } },
            instructions,
            problems: problems.into_iter().map(|problem| problem.quoting(text)).collect(),
            ignored: understanding.ignored,
        }
    }

    /// All of the sentence, or the gravest reason why not.
    fn instructions(
        &self,
        requests: &[Request],
        context: &Context,
        notes: &mut Vec<Problem>,
    ) -> Result<Vec<Instruction>, Problem> {
        if let Some(problem) = requests.iter().filter_map(lines::inexpressible).min_by_key(|problem| problem.kind) {
            return Err(problem);
        }
        let (mut instructions, mut seen) = (Vec::new(), FxHashSet::default());
        for request in requests {
            // Once the sentence has named something, "it" is no longer the last command's.
            let earlier = if requests[0].subject.thing.is_some() { &[][..] } else { &context.targets };
            for mut instruction in lines::instructions(request, earlier, notes)? {
                self.respell(&mut instruction.target);
                if seen.insert(instruction.to_string()) {
                    instructions.push(instruction);
                }
            }
        }
        Ok(instructions)
    }

    fn respell(&self, target: &mut Target) {
        for name in [Some(&mut target.device), target.room.as_mut()].into_iter().flatten() {
            if let Some(own) = self.spellings.iter().find(|own| own.eq_ignore_ascii_case(name)) {
                name.clone_from(own);
            }
        }
    }
}

/// `parse` has always given these as the wider kinds of problem, and callers may rely on that.
fn in_domux_terms(problem: Problem) -> Problem {
    let kind = match problem.kind {
        ProblemKind::Weather => ProblemKind::Question,
        ProblemKind::Calendar => ProblemKind::Timer,
        ProblemKind::Search => ProblemKind::Unsupported,
        kind => kind,
    };
    Problem { kind, ..problem }
}
