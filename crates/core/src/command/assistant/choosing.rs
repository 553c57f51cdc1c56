//! Chooses the devices that a command is for. Doing nothing is a small fault, and moving the wrong device a large one.
//!
//! 1. A name, a room or a floor in the words decides.
//! 2. Else the speaker's room, if it has a device that fits.
//! 3. Else the one device that fits, counting its state.
//! 4. Else it is unclear.

use rustc_hash::FxHashSet;

use super::{
    actor::Move,
    directory::Device,
    matching::{Match, Query, prefer},
    situation::{Situation, Stop, not_found},
};
use crate::command::{
    Problem, ProblemKind,
    abilities::Guard,
    english::{
        Breadth,
        replies::{self, Obstacle},
    },
    request::{Change, Deed, Extent, Kind, Operation, Reference, Request, Subject},
};

fn entities_of(devices: &[&Device]) -> FxHashSet<usize> {
    devices.iter().map(|device| device.entity).collect()
}

/// One request to act.
pub(super) struct Order<'a> {
    pub situation: &'a Situation<'a>,
    pub request: &'a Request,
    pub deeds: &'a [Deed],
}

impl<'a> Order<'a> {
    fn subject(&self) -> &'a Subject {
        &self.request.subject
    }

    pub fn spoken_as(&self) -> Option<Kind> {
        self.subject().thing.as_ref().map(|(thing, _)| thing.kind)
    }

    fn plans(&self, device: &'a Device) -> impl Iterator<Item = Result<Option<Move>, Obstacle>> {
        let actor = self.situation.actor(device);
        self.deeds.iter().map(move |deed| actor.plan(&deed.change, self.spoken_as()))
    }

    fn is_able(&self, device: &'a Device) -> bool {
        self.plans(device).all(|plan| plan != Err(Obstacle::Unable))
    }

    fn suits_state(&self, device: &'a Device) -> bool {
        self.situation.actor(device).is_available()
            && self.plans(device).all(|plan| plan.is_ok_and(|done| done.is_none_or(|done| done.suits_state)))
    }

    pub fn would_open(&self, device: &'a Device) -> bool {
        device.is_way_in()
            && self.plans(device).any(|plan| matches!(plan, Ok(Some(done)) if done.guard == Guard::Opens))
    }

    fn problem(&self, kind: ProblemKind) -> Problem {
        Problem::new(kind, self.request.span)
    }

    pub fn devices(&self) -> Result<Vec<&'a Device>, Stop<'a>> {
        let subject = self.subject();
        let is_spoken_pronoun = matches!(subject.reference, Some(Reference::It | Reference::Them));
        let mut earlier = self.situation.referred_to(subject);
        let first = earlier.first().copied();
        earlier.retain(|device| self.is_able(device) && (is_spoken_pronoun || !self.would_open(device)));
        let devices = match first {
            _ if !earlier.is_empty() => earlier,
            Some(unable) if is_spoken_pronoun && subject.implied.is_none() => {
                return Err(self.situation.hindered(unable, &Obstacle::Unable, self.request).into());
            }
            _ => self.by_words()?,
        };
        self.without_exceptions(devices)
    }

    fn by_words(&self) -> Result<Vec<&'a Device>, Stop<'a>> {
        let subject = self.subject();
        let kinds = self.unnamed_kinds().ok_or_else(|| self.problem(ProblemKind::NoTarget))?;
        // A robot goes to the room that is named, wherever it lives.
        let goes_there = matches!(subject.implied, Some(Kind::Vacuum | Kind::Mower));
        if goes_there && subject.except.is_some() {
            return Err(self.problem(ProblemKind::Exception).saying(replies::NO_ROOM_LEFT_OUT).into());
        }
        let anywhere = Subject { room: None, extent: None, ..subject.clone() };
        let mut query = Query::new(self.situation.directory, subject, &kinds);
        let mut matches = query.best(|device| self.is_able(device));
        let is_sent_out = goes_there && (!query.named_places().is_empty() || subject.implied == Some(Kind::Mower));
        let has_noun = |matches: &[Match]| matches.iter().any(|found| found.has_noun);
        if !has_noun(&matches) && (is_sent_out || self.may_be_in_another_room()) {
            let wider_query = Query::new(self.situation.directory, &anywhere, &kinds);
            let wider_matches = wider_query.best(|device| self.is_able(device));
            if matches.is_empty() || has_noun(&wider_matches) {
                (query, matches) = (wider_query, wider_matches);
            }
        }
        // "The shower" and "the fountain" are rooms in some homes, and devices in others.
        if matches.is_empty() && subject.thing.is_none() && subject.implied.is_none() && subject.room.is_some() {
            query = Query::new(self.situation.directory, subject, &[]);
            matches = query.best(|device| self.is_able(device) && query.is_in_name(device) && !device.is_way_in());
        }
        if matches.is_empty() {
            return Err(self.why_none(&query).into());
        }
        if subject.extent == Some(Extent::Here) && !goes_there {
            let no_room = || self.problem(ProblemKind::NoTarget).saying(replies::NO_ROOM_KNOWN);
            let here = self.situation.speakers_place.ok_or_else(no_room)?;
            matches.retain(|found| found.device.place == Some(here));
        }
        self.narrow(&query, matches)
    }

    /// In "turn off the kitchen light and the TV", the TV need not be in the kitchen.
    fn may_be_in_another_room(&self) -> bool {
        let Subject { room: Some((room, _)), thing: Some((thing, _)), .. } = self.subject() else { return false };
        room.is_borrowed && (room.is_prefix || !thing.is_plain || thing.kind != Kind::Light)
    }

    /// What a command with no noun is for. With no kinds, it is any device that can do it.
    /// `None` if it could mean anything.
    fn unnamed_kinds(&self) -> Option<Vec<Kind>> {
        use Operation::{Close, Dock, Off, On, Open, Pause, Play, Start, Stop, Toggle};
        let subject = self.subject();
        let has_place = subject.room.is_some() || subject.floor.is_some() || subject.extent.is_some();
        Some(match (self.spoken_as(), subject.implied, &self.deeds.last()?.change) {
            (Some(Kind::Scene), ..) => vec![Kind::Scene],
            (Some(_), ..) => Vec::new(),

            (None, Some(Kind::Fan), _) => vec![Kind::Fan, Kind::Thermostat],
            (None, Some(kind), _) => vec![kind],
            (None, None, Change::Operate(Play | Pause)) => vec![Kind::Playback],
            (None, None, Change::Operate(Stop)) => vec![Kind::Playback, Kind::Vacuum, Kind::Mower],
            (None, None, Change::Operate(Dock)) => Vec::new(),
            (None, None, Change::Operate(Open | Close)) if subject.room.is_some() => {
                vec![Kind::Door, Kind::Gate]
            }
            (None, None, Change::Operate(On | Off | Toggle) | Change::Set(None, _) | Change::Step(None, ..))
                if has_place =>
            {
                vec![Kind::Light]
            }
            (None, None, Change::Operate(Start)) if has_place => Vec::new(),
            (None, None, Change::Step(None, ..)) => vec![Kind::Playback],
            _ => return None,
        })
    }

    fn why_none(&self, query: &Query<'a>) -> Problem {
        let wants_to_play = self.deeds.iter().any(|deed| deed.change == Change::Operate(Operation::Play));
        match query.best(|_| true).first() {
            Some(unable) if self.subject().thing.is_some() => {
                self.situation.hindered(unable.device, &Obstacle::Unable, self.request)
            }
            _ if wants_to_play
                && self.spoken_as().is_some_and(|kind| matches!(kind, Kind::Unknown | Kind::Playback))
                && query.is_particular() =>
            {
                self.problem(ProblemKind::Search)
            }
            _ => not_found(self.subject(), self.request),
        }
    }

    fn narrow(&self, query: &Query<'a>, mut matches: Vec<Match<'a>>) -> Result<Vec<&'a Device>, Stop<'a>> {
        let subject = self.subject();
        let devices = |matches: &[Match<'a>]| matches.iter().map(|found| found.device).collect::<Vec<_>>();
        let is_one_room = |matches: &[Match]| matches.iter().all(|found| found.device.place == matches[0].device.place);
        let is_guarded = matches.iter().any(|found| self.would_open(found.device));
        let is_wide = subject.is_all
            || matches!(subject.extent, Some(Extent::Everywhere | Extent::Indoors))
            || subject.room.as_ref().is_some_and(|(room, _)| room.is_plural)
            || subject.except.is_some() && query.is_plural;
        let is_group = query.is_plural || self.goes_for_whole_room(query, &matches);
        let has_wide_place = subject.floor.is_some() || query.means_outside();
        if matches.is_empty() {
            return Err(not_found(subject, self.request).into());
        } else if is_wide || is_group && (has_wide_place || query.is_plural && query.is_particular()) {
            return Ok(devices(&matches));
        }

        if !is_one_room(&matches) {
            let here = self.situation.speakers_place;
            // "Pause" means what is playing, wherever that is.
            let is_playing_elsewhere = |found: &Match<'a>| {
                found.device.is(Kind::Playback) && self.is_about_playing() && self.suits_state(found.device)
            };
            prefer(&mut matches, is_playing_elsewhere);
            prefer(&mut matches, |found| here.is_some() && found.device.place == here);
        }
        if !query.is_plural && subject.thing.is_some() {
            let one_room = is_one_room(&matches);
            prefer(&mut matches, |found| if one_room { found.is_whole_name_in_room } else { found.is_whole_name });
        }
        if matches.len() == 1
            || is_one_room(&matches) && is_group && (matches[0].device.place.is_some() || query.is_plural)
        {
            return Ok(devices(&matches));
        }
        let mut likely = matches.clone();
        likely.retain(|found| !is_guarded && self.suits_state(found.device));
        if self.spoken_as() == Some(Kind::Playback) && is_one_room(&matches) {
            likely = if likely.is_empty() { matches.clone() } else { likely };
            prefer(&mut likely, |found| !found.device.is(Kind::Television));
        }
        match likely.len() {
            1 => Ok(devices(&likely)),
            0 => Err(Stop::Unclear(devices(&matches))),
            _ => Err(Stop::Unclear(devices(&likely))),
        }
    }

    fn is_about_playing(&self) -> bool {
        matches!(self.spoken_as(), None | Some(Kind::Playback))
            && self.deeds.iter().all(|deed| !matches!(deed.change, Change::Operate(Operation::On | Operation::Off)))
    }

    /// "The light" and "the blind" may be several in one room, where "the lamp" or "the speaker" is one.
    fn goes_for_whole_room(&self, query: &Query, matches: &[Match]) -> bool {
        match query.head() {
            Some(noun) => noun.kind == Kind::Light && noun.breadth == Breadth::Any,
            None => {
                let is_for_all = |found: &Match| {
                    [Kind::Light, Kind::Lock, Kind::Sprinkler].into_iter().any(|kind| found.device.is(kind))
                };
                self.subject().thing.is_none() && matches.iter().all(is_for_all)
            }
        }
    }

    /// An exception that names nothing may be a mishearing, so nothing is done.
    fn without_exceptions(&self, mut devices: Vec<&'a Device>) -> Result<Vec<&'a Device>, Stop<'a>> {
        for exception in self.subject().except.iter().flat_map(|(exceptions, _)| exceptions) {
            let mut excepted = self.situation.referred_to(exception);
            if exception.extent == Some(Extent::Here) {
                let here = self.situation.speakers_place;
                excepted.extend(devices.iter().filter(|device| here.is_some() && device.place == here));
            } else if exception.thing.is_some() || exception.room.is_some() || exception.floor.is_some() {
                let whole_room = Subject { is_all: exception.thing.is_none(), ..exception.clone() };
                let query = Query::new(self.situation.directory, &whole_room, &[]);
                let meant = entities_of(&devices);
                let mut matches = query.best(|device| meant.contains(&device.entity));
                if matches.is_empty() {
                    matches = query.best(|device| {
                        self.spoken_as().is_none_or(|kind| kind == Kind::Everything || device.is(kind))
                            || exception.thing.is_none()
                    });
                }
                excepted.extend(matches.into_iter().map(|found| found.device));
            }
            if excepted.is_empty() {
                return Err(not_found(exception, self.request).into());
            }
            let excepted = entities_of(&excepted);
            devices.retain(|device| !excepted.contains(&device.entity));
        }
        if devices.is_empty() {
            Err(self.problem(ProblemKind::NoTarget).saying(replies::ALL_EXCEPTED).into())
        } else {
            Ok(devices)
        }
    }

    /// A way in is opened only if it was singled out: never by a plural, a guess or a corrected spelling.
    pub fn check_guard(&self, devices: &[&'a Device]) -> Result<(), Problem> {
        let subject = self.subject();
        let is_plural = subject.is_all
            || subject.except.is_some()
            || subject.thing.as_ref().is_some_and(|(thing, _)| thing.is_plural);
        let is_here = |device: &&Device| device.place.is_some() && device.place == self.situation.speakers_place;
        let is_named =
            subject.thing.is_some() || subject.room.is_some() || !self.situation.referred_to(subject).is_empty();
        let is_singled_out = devices.len() == 1 && !is_plural && (is_named || devices.iter().all(is_here));
        if is_singled_out && !self.situation.has_corrected_spelling {
            Ok(())
        } else {
            Err(self.problem(ProblemKind::Unsafe))
        }
    }
}
