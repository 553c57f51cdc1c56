//! The devices that a subject's words fit. Every word must fit: one that the home does not have reaches nothing.

use super::{
    directory::{Device, Directory},
    places::{is_among, may_be_among},
};
use crate::command::{
    english::{
        Breadth, Noun,
        terms::{OUTSIDE, Term, terms},
    },
    request::{Extent, Kind, Subject},
};

/// A subject, made ready for comparing.
pub(super) struct Query<'a> {
    directory: &'a Directory,
    /// The noun that says what kind of device it is.
    head: Option<(Term, Noun)>,
    /// The kinds that it may be where it has no such noun. With none, any.
    kinds: Vec<Kind>,
    /// The other words of its name.
    describing: Vec<Term>,
    room: Vec<Term>,
    /// The places that are called just what `room` says.
    named_places: Vec<usize>,
    may_room_be_part_of_name: bool,
    floors: Option<Vec<usize>>,
    is_indoors: bool,
    pub is_plural: bool,
}

/// How a device fits. Each field that is true makes it a better match than one where it is not.
#[derive(Clone, Copy)]
pub(super) struct Match<'a> {
    pub device: &'a Device,
    /// No word had to be taken for a synonym.
    is_literal: bool,
    /// It is called by the spoken noun, if that is a choosy one.
    pub has_noun: bool,
    is_in_named_place: bool,
    /// All the words of its name were spoken.
    pub is_whole_name: bool,
    /// The same, leaving aside those that its room has too.
    pub is_whole_name_in_room: bool,
}

impl<'a> Query<'a> {
    pub fn new(directory: &'a Directory, subject: &Subject, kinds: &[Kind]) -> Self {
        let thing = subject.thing.as_ref().map(|(thing, _)| thing);
        let mut describing = thing.map(|thing| terms(&thing.name)).unwrap_or_default();
        let is_head = |term: &Term| term.noun.is_some_and(|noun| Some(noun.kind) == thing.map(|thing| thing.kind));
        let head = describing.iter().rposition(is_head).map(|at| describing.remove(at));
        describing.extend(subject.landmark.iter().flat_map(|(landmark, _)| terms(landmark)));
        let room = subject.room.as_ref().map(|(room, _)| room);
        let room_terms = room.map(|room| terms(&room.name)).unwrap_or_default();
        Self {
            directory,
            head: head.and_then(|term| Some((term.clone(), term.noun?))),
            kinds: kinds.to_vec(),
            describing,
            named_places: directory
                .places_called(&room_terms)
                .into_iter()
                .filter(|_| room.is_some_and(|room| !room.is_plural))
                .collect(),
            room: room_terms,
            may_room_be_part_of_name: room.is_some_and(|room| room.is_prefix) || thing.is_none(),
            floors: subject.floor.as_ref().map(|(floor, _)| directory.floors_called(floor)),
            is_indoors: subject.extent == Some(Extent::Indoors),
            is_plural: subject.is_all || thing.is_some_and(|thing| thing.is_plural || thing.kind == Kind::Everything),
        }
    }

    /// More than a noun was said.
    pub fn is_particular(&self) -> bool {
        !self.describing.is_empty() || !self.room.is_empty()
    }

    pub fn means_outside(&self) -> bool {
        self.spoken().any(|term| term.ideas.first() == Some(&OUTSIDE))
    }

    pub fn head(&self) -> Option<Noun> {
        self.head.as_ref().map(|(_, noun)| *noun)
    }

    pub fn named_places(&self) -> &[usize] {
        &self.named_places
    }

    pub fn is_in_name(&self, device: &Device) -> bool {
        device.names.iter().any(|name| self.spoken().all(|term| is_among(term, name)))
    }

    fn spoken(&self) -> impl Iterator<Item = &Term> {
        self.describing.iter().chain(&self.room)
    }

    /// Of the devices that pass a test, those that the words fit best.
    pub fn best(&self, test: impl Fn(&'a Device) -> bool) -> Vec<Match<'a>> {
        let all = self.directory.devices.iter().filter_map(|device| self.fit(device));
        let mut matches: Vec<_> = all.filter(|found| test(found.device)).collect();
        // "The outside lights" are all of those, not only the one that is called so.
        if !(self.is_plural && self.means_outside()) {
            prefer(&mut matches, |found| found.is_literal);
        }
        prefer(&mut matches, |found| found.has_noun);
        let is_one_name = !self.is_plural && self.is_particular();
        if is_one_name && self.may_room_be_part_of_name {
            prefer(&mut matches, |found| found.is_whole_name || found.is_in_named_place && found.is_whole_name_in_room);
        }
        prefer(&mut matches, |found| found.is_in_named_place);
        if is_one_name && !self.describing.is_empty() {
            prefer(&mut matches, |found| found.is_whole_name);
        }
        matches
    }

    fn fit(&self, device: &'a Device) -> Option<Match<'a>> {
        let place = self.directory.place_of(device);
        let floor = place.and_then(|place| place.floor);
        let is_on_floor = self.floors.as_ref().is_none_or(|floors| floor.is_some_and(|floor| floors.contains(&floor)));
        if !is_on_floor || self.is_indoors && place.is_some_and(|place| place.is_outdoors) {
            return None;
        }
        let place_names = place.map_or(&[][..], |place| &place.names);
        let is_in_place = |term: &Term| place_names.iter().any(|name| may_be_among(term, name));
        let floor_terms = floor.map_or(&[][..], |floor| &self.directory.floors[floor].terms);
        let own = || device.names.iter().chain(place_names).map(Vec::as_slice).chain([&device.class[..], floor_terms]);
        let mut is_literal = true;
        for term in self.spoken() {
            if !own().any(|name| is_among(term, name)) {
                is_literal = false;
                let is_outside = term.ideas.first() == Some(&OUTSIDE) && place.is_some_and(|place| place.is_outdoors);
                let is_by_kind = term.noun.is_some_and(|noun| noun.breadth != Breadth::Exact && device.is(noun.kind));
                (is_outside || is_by_kind || own().any(|name| may_be_among(term, name))).then_some(())?;
            }
        }

        let was_spoken =
            |own: &Term| self.spoken().chain(self.head.as_ref().map(|(term, _)| term)).any(|term| term.can_mean(own));
        let is_whole_name = device.names.iter().any(|name| !name.is_empty() && name.iter().all(was_spoken));
        let is_whole_name_in_room =
            device.names.iter().any(|name| name.iter().all(|own| was_spoken(own) || is_in_place(own)));
        let has_noun = self.fit_kind(device, is_whole_name)?;
        let is_in_named_place = device.place.is_some_and(|place| self.named_places.contains(&place));
        // With a Bedroom in the home, "the bedroom light" is not the Guest Bedroom's.
        // But a "Garage Door" may be anywhere.
        let may_be_elsewhere = place.is_none()
            || self.may_room_be_part_of_name
                && (is_whole_name || !self.room.iter().any(is_in_place) && self.head.is_some());
        (self.named_places.is_empty() || is_in_named_place || may_be_elsewhere || self.means_outside())
            .then_some(Match { device, is_literal, has_noun, is_in_named_place, is_whole_name, is_whole_name_in_room })
    }

    /// `None` if it is the wrong kind, and else whether it has the noun as far as that matters.
    fn fit_kind(&self, device: &Device, is_whole_name: bool) -> Option<bool> {
        let Some((term, noun)) = &self.head else {
            let is_of_kind = self.kinds.is_empty() || self.kinds.iter().any(|kind| device.is(*kind));
            return (is_of_kind || self.kinds.iter().any(|kind| is_near_enough(*kind, device, self.directory)))
                .then_some(is_of_kind);
        };
        let is_called_so = device.names.iter().chain([&device.class]).any(|name| may_be_among(term, name));
        let is_of_kind = device.is(noun.kind) || is_near_enough(noun.kind, device, self.directory);
        match noun.breadth {
            Breadth::Any if is_of_kind => Some(device.is(noun.kind)),
            Breadth::Any => {
                (is_called_so && (is_whole_name || device.is(Kind::Sensor) && self.is_particular())).then_some(false)
            }
            Breadth::Loose => (is_called_so || is_of_kind).then_some(is_called_so),
            Breadth::Exact => is_called_so.then(|| device.names.iter().any(|name| is_among(term, name))),
        }
    }
}

/// What a word reaches in a home that has nothing better: a valve in the garden waters it.
fn is_near_enough(kind: Kind, device: &Device, directory: &Directory) -> bool {
    match kind {
        Kind::Sprinkler => device.is(Kind::Valve) && directory.place_of(device).is_some_and(|place| place.is_outdoors),
        Kind::Speaker => device.is(Kind::Player) && !device.is(Kind::Television),
        _ => false,
    }
}

/// Keeps those that pass, unless none does.
pub(super) fn prefer<T>(all: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if all.iter().any(&test) {
        all.retain(test);
    }
}
