//! All that a request is read against: the home as it is, who is speaking where, and what was said before.

use super::{
    actor::Actor,
    conversation::Conversation,
    directory::{Device, Directory},
};
use crate::{
    command::{
        Problem, ProblemKind,
        english::replies::{self, Obstacle},
        request::{Request, Subject, Unit},
    },
    home::Snapshot,
};

pub(super) struct Situation<'a> {
    pub home: &'a Snapshot,
    pub directory: &'a Directory,
    pub speakers_place: Option<usize>,
    pub conversation: &'a Conversation,
    pub has_corrected_spelling: bool,
}

/// Why a sentence has no calls.
pub(super) enum Stop<'a> {
    Declined(Problem),
    /// It could be any of these.
    Unclear(Vec<&'a Device>),
}

impl From<Problem> for Stop<'_> {
    fn from(problem: Problem) -> Self {
        Self::Declined(problem)
    }
}

impl<'a> Situation<'a> {
    pub fn actor(&self, device: &'a Device) -> Actor<'a> {
        let entity = &self.home.entities[device.entity];
        let unit = self.home.temperature_unit.as_deref().or(entity.text("temperature_unit"));
        let temperature_unit = unit.map(|unit| if unit.ends_with('F') { Unit::Fahrenheit } else { Unit::Celsius });
        Actor { device, entity, temperature_unit }
    }

    pub fn id(&self, device: &Device) -> String {
        self.home.entities[device.entity].entity_id.clone()
    }

    pub fn name(&self, device: &Device) -> String {
        self.directory.name_of(device, &self.home.entities[device.entity])
    }

    pub fn names(&self, devices: &[&Device]) -> Vec<String> {
        devices.iter().map(|device| self.name(device)).collect()
    }

    /// What a pronoun stands for, of what the home still has.
    pub fn referred_to(&self, subject: &Subject) -> Vec<&'a Device> {
        let reference =
            subject.reference.filter(|_| subject.thing.is_none() && subject.room.is_none() && subject.floor.is_none());
        let ids = reference.into_iter().flat_map(|reference| self.conversation.referred_to(reference));
        ids.filter_map(|id| self.directory.device_with_id(id)).collect()
    }

    pub fn hindered(&self, device: &Device, obstacle: &Obstacle, request: &Request) -> Problem {
        let kind = match obstacle {
            Obstacle::OutOfRange { .. } => ProblemKind::OutOfRange,
            Obstacle::Unavailable => ProblemKind::Unavailable,
            Obstacle::NoSuchItem(_) => ProblemKind::NotFound,
            _ => ProblemKind::Unsupported,
        };
        Problem::new(kind, request.span).saying(replies::obstacle(obstacle, &self.name(device)))
    }
}

pub(super) fn not_found(subject: &Subject, request: &Request) -> Problem {
    let thing = subject.thing.as_ref().map(|(thing, _)| thing.name.as_str());
    let room = subject.room.as_ref().map(|(room, _)| room.name.as_str());
    let place = room.or(subject.floor.as_ref().map(|(floor, _)| floor.as_str()));
    Problem::new(ProblemKind::NotFound, request.span).saying(replies::not_found(thing, place))
}
