//! Turns the moves of a sentence into calls, and into a reply that tells of them.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value as Json;

use super::{
    actor::{Actor, Move},
    answer::Call,
    choosing::Order,
    dials,
    directory::Device,
    situation::Situation,
};
use crate::command::{
    Problem,
    abilities::{Control, Guard},
    english::{
        replies::{self, Happening, Obstacle},
        terms::terms,
    },
    request::{Change, Condition, Extent, Kind, Operation, Property, Timing},
};

/// The bit of a vacuum's `supported_features` for cleaning one area.
const CLEANS_AN_AREA: u32 = 16_384;

struct Planned<'a> {
    device: &'a Device,
    done: Move,
    after_seconds: Option<u32>,
}

impl Planned<'_> {
    /// The entity and the property, if it turns one up or down at once.
    fn stepped(&self) -> Option<(usize, Property)> {
        match self.done.happening {
            Happening::Turned { property, .. } if self.after_seconds.is_none() => Some((self.device.entity, property)),
            _ => None,
        }
    }
}

/// The moves of one sentence, in order.
#[derive(Default)]
pub(super) struct Agenda<'a> {
    planned: Vec<Planned<'a>>,
    /// Members of a group that cannot be reached.
    passed_over: Vec<&'a Device>,
}

impl<'a> Agenda<'a> {
    /// In a group, a device that is off or unavailable is left alone. Any other obstacle stops the whole sentence.
    pub fn add(&mut self, order: &Order<'a>, devices: &[&'a Device]) -> Result<(), Problem> {
        let count = self.planned.len();
        let mut hindered = None;
        for &device in devices {
            match moves_of(order, order.situation.actor(device)) {
                Ok(moves) => self.planned.extend(moves.into_iter().map(|(done, after_seconds)| Planned {
                    device,
                    done,
                    after_seconds,
                })),
                Err(obstacle @ (Obstacle::IsOff | Obstacle::Unavailable)) => {
                    self.passed_over.extend((obstacle == Obstacle::Unavailable).then_some(device));
                    hindered = hindered.or(Some((device, obstacle)));
                }
                Err(obstacle) => return Err(order.situation.hindered(device, &obstacle, order.request)),
            }
        }
        let (earlier, added) = self.planned.split_at(count);
        // Each step starts from the state before the sentence, so a second one would not add to the first.
        let stepped: FxHashSet<_> = earlier.iter().filter_map(Planned::stepped).collect();
        if let Some(again) = added.iter().find(|planned| planned.stepped().is_some_and(|step| stepped.contains(&step)))
        {
            return Err(order.situation.hindered(again.device, &Obstacle::NotKnown, order.request));
        }
        match hindered {
            Some((device, obstacle)) if added.is_empty() => {
                Err(order.situation.hindered(device, &obstacle, order.request))
            }
            _ if added.iter().any(|planned| planned.device.is_way_in() && planned.done.guard == Guard::Opens) => {
                order.check_guard(devices)
            }
            _ => Ok(()),
        }
    }

    /// Moves that differ only in their device are one call.
    pub fn calls(&self, situation: &Situation) -> Vec<Call> {
        let mut calls: Vec<Call> = Vec::new();
        // By entity. A call is joined only if that does not move this one ahead of another for the same device.
        let mut first_free_call = FxHashMap::default();
        for Planned { device, done, after_seconds } in &self.planned {
            let (id, service) = (situation.id(device), format!("{}.{}", device.abilities.domain, done.service));
            let first = first_free_call.entry(device.entity).or_insert(0);
            let is_alike =
                |call: &Call| call.service == service && call.data == done.data && call.after_seconds == *after_seconds;
            let at = (*first..calls.len()).find(|at| is_alike(&calls[*at])).unwrap_or_else(|| {
                calls.push(Call {
                    service,
                    entity_id: Vec::new(),
                    data: done.data.clone(),
                    after_seconds: *after_seconds,
                });
                calls.len() - 1
            });
            calls[at].entity_id.push(id);
            *first = at + 1;
        }
        calls
    }

    pub fn reply(&self, situation: &Situation) -> String {
        let mut groups: Vec<(&Planned, Vec<&Planned>)> = Vec::new();
        for planned in &self.planned {
            let is_alike = |first: &Planned| {
                told_alike(&first.done.happening, &planned.done.happening)
                    && first.after_seconds == planned.after_seconds
            };
            match groups.iter_mut().find(|(first, _)| is_alike(first)) {
                Some((_, members)) => members.push(planned),
                None => groups.push((planned, vec![planned])),
            }
        }
        let mut sentences: Vec<_> = groups.into_iter().map(|(_, members)| tell(situation, members)).collect();
        if !self.passed_over.is_empty() {
            sentences.push(replies::passed_over(&in_words(situation, &self.passed_over), self.passed_over.len()));
        }
        sentences.join(" ")
    }
}

fn told_alike(a: &Happening, b: &Happening) -> bool {
    match (a, b) {
        (Happening::Turned { property, up, .. }, Happening::Turned { property: other, up: other_up, .. }) => {
            (property, up) == (other, other_up)
        }
        _ => a == b,
    }
}

/// It tells only of the devices that change, unless none does.
fn tell(situation: &Situation, mut members: Vec<&Planned>) -> String {
    let changes = |planned: &&Planned| !planned.done.is_needless || planned.after_seconds.is_some();
    let is_needless = !members.iter().any(changes);
    members.retain(|planned| is_needless || changes(planned));
    let mut happening = members[0].done.happening.clone();
    if let Happening::Turned { to, .. } = &mut happening
        && members.iter().any(|planned| planned.done.happening != members[0].done.happening)
    {
        *to = None;
    }
    let devices: Vec<_> = members.iter().map(|planned| planned.device).collect();
    let words = in_words(situation, &devices);
    if is_needless {
        replies::already(&happening, &words, devices.len())
    } else {
        replies::doing(&happening, &words, members[0].after_seconds)
    }
}

pub(super) fn in_words(situation: &Situation, devices: &[&Device]) -> String {
    let shared_kind = devices[0].kinds.iter().copied().find(|kind| devices.iter().all(|device| device.is(*kind)));
    replies::group(&situation.names(devices), shared_kind)
}

/// Each with how long it waits.
fn moves_of(order: &Order, actor: Actor) -> Result<Vec<(Move, Option<u32>)>, Obstacle> {
    if !actor.is_available() {
        return Err(Obstacle::Unavailable);
    }
    let mut moves: Vec<Move> = Vec::new();
    for deed in order.deeds {
        let Some(done) = area_to_clean(order, &actor, &deed.change)?.or(actor.plan(&deed.change, order.spoken_as())?)
        else {
            continue;
        };
        // Setting a light turns it on.
        moves.pop_if(|last| last.service == done.service && last.data.is_empty());
        moves.push(done);
    }
    Ok(match order.request.timing.map(|(timing, _)| timing) {
        None => moves.into_iter().map(|done| (done, None)).collect(),
        Some(Timing::After { seconds }) => moves.into_iter().map(|done| (done, Some(seconds))).collect(),
        Some(Timing::For { seconds }) => {
            // What runs already is stopped later all the same. But a door that was locked is not unlocked.
            let starts = [Operation::On, Operation::Start, Operation::Play].map(Happening::Operated);
            let changes = moves.iter().filter(|done| !done.is_needless || starts.contains(&done.happening));
            let mut back =
                changes.map(|done| Ok((undone(&actor, done)?, Some(seconds)))).collect::<Result<Vec<_>, _>>()?;
            back.dedup();
            moves.into_iter().map(|done| (done, None)).chain(back).collect()
        }
    })
}

/// "Vacuum the kitchen." A vacuum that cannot be sent to a room is started only for the room that it lives in.
fn area_to_clean(order: &Order, actor: &Actor, change: &Change) -> Result<Option<Move>, Obstacle> {
    let (subject, directory) = (&order.request.subject, order.situation.directory);
    if subject.implied != Some(Kind::Vacuum) || *change != Change::Operate(Operation::Start) {
        return Ok(None);
    }
    let place = match (&subject.room, subject.extent) {
        (Some((room, _)), _) => directory.places_called(&terms(&room.name)).first().copied(),
        (None, Some(Extent::Here)) => order.situation.speakers_place,
        _ => None,
    };
    let Some(place) = place else { return Ok(None) };
    if !actor.has_feature(CLEANS_AN_AREA) {
        return if actor.device.place == Some(place) { Ok(None) } else { Err(Obstacle::Unable) };
    }
    let place = &directory.places[place];
    Ok(Some(Move {
        service: "clean_area",
        data: [("cleaning_area_id".into(), Json::from(vec![place.area_id.clone()]))].into_iter().collect(),
        happening: Happening::Cleaning { area: place.name.clone() },
        is_needless: false,
        ..actor.operate(Operation::Start)?
    }))
}

/// The move that ends a move that was only "for ten minutes".
fn undone(actor: &Actor, done: &Move) -> Result<Move, Obstacle> {
    let property = match &done.happening {
        Happening::Operated(operation) => return actor.operate(opposite(*operation).ok_or(Obstacle::Unable)?),
        Happening::Cleaning { .. } => return actor.operate(Operation::Dock),
        Happening::Set(property, _) | Happening::Turned { property, .. } => *property,
        Happening::Added(_) | Happening::TickedOff(_) => return Err(Obstacle::Unable),
    };
    if actor.is(Condition::On).or(actor.is(Condition::Open)) == Some(false) {
        return actor.operate(Operation::Off);
    }
    let settings = actor.device.abilities.settings.iter();
    let setting = settings
        .filter(|setting| setting.property == property)
        .find(|setting| setting.service == done.service)
        .ok_or(Obstacle::NotKnown)?;
    match setting.control {
        Control::Dial(dial) => {
            dials::present(actor, setting, &dial).map(|present| dials::to(actor, setting, &dial, present))
        }
        _ if setting.attribute.is_empty() => Some(actor.set_to_name(setting, actor.entity.state.clone())),
        _ => actor.entity.text(setting.attribute).map(|present| actor.set_to_name(setting, present.into())),
    }
    // From where it will be by then, going back may be an opening.
    .map(|back| Move { guard: Guard::Opens, ..back })
    .ok_or(Obstacle::NotKnown)
}

fn opposite(operation: Operation) -> Option<Operation> {
    use Operation::{Close, Dock, Lock, Mute, Off, On, Open, Pause, Play, Start, Stop, Toggle, Unlock, Unmute};
    const PAIRS: [[Operation; 2]; 8] = [
        [On, Off],
        [Start, Stop],
        [Open, Close],
        [Lock, Unlock],
        [Play, Pause],
        [Mute, Unmute],
        [Toggle, Toggle],
        [Dock, Start],
    ];
    let [first, second] = PAIRS.into_iter().find(|pair| pair.contains(&operation))?;
    Some(if first == operation { second } else { first })
}
