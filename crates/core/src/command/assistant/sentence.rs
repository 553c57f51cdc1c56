//! One sentence, from its words to its answer. It is done whole or not at all.

use rustc_hash::FxHashSet;

use super::{
    acting::{Agenda, in_words},
    answer::{Answer, AnswerStatus, Call},
    answering,
    choosing::Order,
    conversation::{Conversation, OpenQuestion},
    directory::{Device, Directory},
    follow_up,
    matching::Query,
    situation::{Situation, Stop},
};
use crate::{
    command::{
        Problem, ProblemKind, Span,
        english::{self, replies},
        request::{Intent, Kind, Request},
    },
    home::Snapshot,
};

pub(super) struct Listener<'a> {
    pub home: &'a Snapshot,
    pub directory: &'a Directory,
    pub speakers_place: Option<usize>,
}

impl Listener<'_> {
    pub fn hear(&self, text: &str, conversation: &mut Conversation) -> Answer {
        let Some(mut open) = conversation.open_question.take() else {
            return self.read(OpenQuestion { sentence: text.into(), ..OpenQuestion::default() }, conversation);
        };
        let candidates: Vec<_> = open.candidates.iter().filter_map(|id| self.directory.device_with_id(id)).collect();
        let Some(chosen) = follow_up::chosen(text, &candidates, self.directory) else {
            return self.hear(text, conversation);
        };
        let ids = self.ids(&chosen);
        let is_one_room = chosen.iter().all(|device| device.place.is_some() && device.place == chosen[0].place);
        let are_lights = chosen.iter().all(|device| device.is(Kind::Light));
        if chosen.is_empty() {
            declined(Problem::new(ProblemKind::Negation, Span::default()).saying(replies::QUESTION_DROPPED), text)
        } else if chosen.len() == 1 || follow_up::means_all(text) || is_one_room && are_lights {
            open.chosen.push((open.request, ids));
            self.read(open, conversation)
        } else {
            let answer = follow_up::ask_which(&self.situation(conversation, false), &chosen);
            conversation.open_question = Some(OpenQuestion { candidates: ids, ..open });
            answer
        }
    }

    fn ids(&self, devices: &[&Device]) -> Vec<String> {
        devices.iter().map(|device| self.home.entities[device.entity].entity_id.clone()).collect()
    }

    fn situation<'a>(&'a self, conversation: &'a Conversation, has_corrected_spelling: bool) -> Situation<'a> {
        let Self { home, directory, speakers_place } = *self;
        Situation { home, directory, speakers_place, conversation, has_corrected_spelling }
    }

    /// `said` has the sentence, and the devices that the user has chosen for it so far.
    fn read(&self, said: OpenQuestion, conversation: &mut Conversation) -> Answer {
        let understanding = english::understand(&said.sentence, &self.directory.own_names);
        let requests = match understanding.requests {
            Ok(requests) => requests,
            Err(problem) => return declined(in_own_words(problem), &said.sentence),
        };
        let before = conversation.clone();
        let situation = self.situation(&before, understanding.has_corrected_spelling);
        let outcome = match requests[0].intent {
            Intent::Act(_) => self.act(&situation, &requests, &said, conversation),
            Intent::Cancel => cancel(&situation, &requests[0], conversation),
            Intent::Ask(question) => answering::answer(&situation, &requests[0], question).map(|(reply, about)| {
                conversation.mentioned = vec![self.ids(&about)];
                Answer::new(AnswerStatus::Answered, reply)
            }),
        };
        outcome.unwrap_or_else(|problem| declined(problem, &said.sentence))
    }

    fn act<'a>(
        &self,
        situation: &'a Situation<'a>,
        requests: &'a [Request],
        said: &OpenQuestion,
        conversation: &mut Conversation,
    ) -> Result<Answer, Problem> {
        let (mut agenda, mut mentioned, mut unclear) = (Agenda::default(), Vec::new(), None);
        for (index, request) in requests.iter().enumerate() {
            let Intent::Act(deeds) = &request.intent else { continue };
            let order = Order { situation, request, deeds };
            let chosen = said.chosen.iter().find(|(own, _)| *own == index);
            let devices = match chosen {
                Some((_, ids)) => Ok(ids.iter().filter_map(|id| situation.directory.device_with_id(id)).collect()),
                None => order.devices(),
            };
            match devices {
                Ok(devices) => {
                    agenda.add(&order, &devices)?;
                    mentioned.push(self.ids(&devices));
                }
                Err(Stop::Declined(problem)) => return Err(problem),
                // A later request may yet be declined, and then there is no point in asking.
                Err(Stop::Unclear(candidates)) => unclear = unclear.or(Some((index, candidates))),
            }
        }
        if let Some((request, candidates)) = unclear {
            conversation.open_question =
                Some(OpenQuestion { request, candidates: self.ids(&candidates), ..said.clone() });
            return Ok(follow_up::ask_which(situation, &candidates));
        }
        let calls = agenda.calls(situation);
        conversation.mentioned = mentioned;
        conversation.waiting.extend(calls.iter().filter(|call| call.after_seconds.is_some()).cloned());
        Ok(Answer { calls, ..Answer::new(AnswerStatus::Done, agenda.reply(situation)) })
    }
}

/// With no device named, it takes back the last command that is waiting, or all of them if it says so.
fn cancel(situation: &Situation, request: &Request, conversation: &mut Conversation) -> Result<Answer, Problem> {
    let subject = &request.subject;
    let waiting = situation.conversation.waiting();
    let waited_for: FxHashSet<_> = waiting.iter().flat_map(|call| &call.entity_id).collect();
    let is_waited_for = |device: &Device| waited_for.contains(&situation.id(device));
    let meant: FxHashSet<_> = if subject.thing.is_some() || subject.room.is_some() || subject.floor.is_some() {
        let matches = Query::new(situation.directory, subject, &[]).best(is_waited_for);
        matches.iter().map(|found| situation.id(found.device)).collect()
    } else {
        let last = waiting.last().map(|call| call.after_seconds);
        let is_meant = |call: &&Call| subject.is_all || Some(call.after_seconds) == last;
        waiting.iter().filter(is_meant).flat_map(|call| call.entity_id.clone()).collect()
    };
    let cancelled = conversation.cancel(|id| meant.contains(id));
    let devices: Vec<_> =
        situation.directory.devices.iter().filter(|device| meant.contains(&situation.id(device))).collect();
    if devices.is_empty() {
        return Err(Problem::new(ProblemKind::NotFound, request.span).saying(replies::NOTHING_WAITING));
    }
    Ok(Answer { cancelled, ..Answer::new(AnswerStatus::Done, replies::cancelled(&in_words(situation, &devices))) })
}

/// The usual messages for these say that the seven fields cannot do what the assistant can.
fn in_own_words(problem: Problem) -> Problem {
    match problem.kind {
        ProblemKind::Timer => problem.saying(replies::OTHER_TIMES),
        ProblemKind::Question => problem.saying(replies::OTHER_QUESTIONS),
        ProblemKind::Exception => problem.saying(replies::OTHER_EXCEPTIONS),
        _ => problem,
    }
}

fn declined(problem: Problem, sentence: &str) -> Answer {
    use ProblemKind::{Condition, Exception, Negation, Timer, UnknownWords};
    let problem = problem.quoting(sentence);
    let blames_words =
        matches!(problem.kind, Condition | Exception | Negation | Timer | UnknownWords) && !problem.words.is_empty();
    let reply = replies::declined(&problem.message, blames_words.then_some(&problem.words));
    Answer { problems: vec![problem], ..Answer::new(AnswerStatus::Declined, reply) }
}
