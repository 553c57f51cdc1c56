//! Answers a question from the states.

use super::{
    actor::Actor,
    dials,
    directory::Device,
    matching::{Query, prefer},
    places::is_among,
    situation::{Situation, not_found},
};
use crate::command::{
    Problem, ProblemKind,
    abilities::Control,
    english::{
        replies,
        reports::{self, Finding},
    },
    request::{Condition, Extent, Kind, Property, Question, Request, State, Unit},
};

/// A reply names no more devices than this.
const MOST_NAMED: usize = 8;

/// The reply, and the devices that it is about.
pub(super) fn answer<'a>(
    situation: &Situation<'a>,
    request: &Request,
    question: Question,
) -> Result<(String, Vec<&'a Device>), Problem> {
    let devices = asked_about(situation, request, question)?;
    let in_state = |state, wanted: bool| -> Vec<_> {
        devices.iter().copied().filter(|device| holds(&situation.actor(device), state) == Some(wanted)).collect()
    };
    let tell = |devices: &[&'a Device], property| {
        let finding = |device: &&'a Device| Finding {
            name: situation.name(device),
            state: describe(&situation.actor(device), property),
        };
        reports::findings(&devices.iter().take(MOST_NAMED).map(finding).collect::<Vec<_>>())
    };
    let tally = |those: &[&'a Device], state| {
        reports::tally(those.len(), &situation.names(&those[..those.len().min(MOST_NAMED)]), state)
    };
    Ok(match question {
        Question::Reading(_) | Question::HowMany(None) if devices[0].is(Kind::List) => {
            (devices.iter().map(|list| list_items(situation, list)).collect::<Vec<_>>().join(" "), devices)
        }
        Question::Reading(property) => (tell(&devices, property), devices),
        Question::HowMany(None) => (reports::count(devices.len()), devices),
        Question::Which(state) | Question::HowMany(Some(state)) => {
            let those = in_state(state, true);
            (tally(&those, state), those)
        }
        Question::WhetherAny(state) => {
            let those = in_state(state, true);
            let because = if those.is_empty() { tally(&those, state) } else { tell(&those, None) };
            (reports::yes_or_no(!those.is_empty(), &because), those)
        }
        Question::Whether(state) => {
            let is_not_so = |device: &&'a Device| holds(&situation.actor(device), state) != Some(true);
            let others: Vec<_> = devices.iter().copied().filter(is_not_so).collect();
            match (others.is_empty(), devices.len()) {
                _ if devices.iter().all(|device| !is_known(&situation.actor(device))) => {
                    (tell(&devices, None), devices)
                }
                (true, 1) => (reports::yes_or_no(true, &tell(&devices, None)), devices),
                (true, count) => (reports::yes_or_no(true, &reports::all_are(count, state)), devices),
                (false, _) => (reports::yes_or_no(false, &tell(&others, None)), others),
            }
        }
    })
}

fn is_known(actor: &Actor) -> bool {
    actor.is_available() && actor.entity.state != "unknown"
}

/// `None` if that cannot be told.
fn holds(actor: &Actor, state: State) -> Option<bool> {
    actor.is(state.condition).filter(|_| is_known(actor)).map(|is_so| is_so != state.is_negated)
}

fn asked_about<'a>(
    situation: &Situation<'a>,
    request: &Request,
    question: Question,
) -> Result<Vec<&'a Device>, Problem> {
    let subject = &request.subject;
    let can_tell = |device: &'a Device| {
        let actor = situation.actor(device);
        match question {
            Question::Whether(state)
            | Question::WhetherAny(state)
            | Question::Which(state)
            | Question::HowMany(Some(state)) => {
                let is_unasked_sensor = device.is(Kind::Sensor)
                    && state.condition != Condition::Locked
                    && !asks_for_sensor(request, device, state);
                actor.is(state.condition).is_some() && !is_unasked_sensor
            }
            Question::Reading(Some(property)) => reading(&actor, property).is_some(),
            Question::Reading(None) | Question::HowMany(None) => true,
        }
    };
    let earlier: Vec<_> = situation.referred_to(subject).into_iter().filter(|device| can_tell(device)).collect();
    if !earlier.is_empty() {
        return Ok(earlier);
    }
    let has_place = subject.room.is_some() || subject.floor.is_some() || subject.extent.is_some();
    if subject.reference.is_some()
        && subject.thing.is_none()
        && !has_place
        && !matches!(question, Question::Reading(Some(_)))
    {
        return Err(Problem::new(ProblemKind::NoTarget, request.span));
    }
    let query = Query::new(situation.directory, subject, subject.implied.as_slice());
    let mut matches = query.best(can_tell);
    if subject.extent == Some(Extent::Here) {
        let no_room = || Problem::new(ProblemKind::NoTarget, request.span).saying(replies::NO_ROOM_KNOWN);
        let here = situation.speakers_place.ok_or_else(no_room)?;
        matches.retain(|found| found.device.place == Some(here));
    }
    if matches!(question, Question::Whether(_) | Question::Reading(_))
        && !subject.is_all
        && subject.extent.is_none()
        && subject.floor.is_none()
    {
        prefer(&mut matches, |found| found.device.place.is_some() && found.device.place == situation.speakers_place);
        if !query.is_plural && subject.thing.is_some() {
            prefer(&mut matches, |found| found.is_whole_name);
        }
    }
    let mut devices: Vec<_> = matches.into_iter().map(|found| found.device).collect();
    if let Question::Reading(Some(property)) = question
        && devices.is_empty()
        && subject.thing.is_some()
    {
        devices = sensors_of(situation, &query, property);
    }
    if devices.is_empty() { Err(not_found(subject, request)) } else { Ok(devices) }
}

/// A sensor is "on" in a sense of its own, so "what is on" leaves it out, and only a door's or a window's is "open".
fn asks_for_sensor(request: &Request, sensor: &Device, state: State) -> bool {
    let thing = request.subject.thing.as_ref().filter(|(thing, _)| thing.kind != Kind::Everything);
    let can_be_open = sensor.is_way_in() && !sensor.is(Kind::Lock) || sensor.is(Kind::Window);
    match state.condition {
        Condition::Open => {
            can_be_open
                || thing.is_some()
                    && (sensor.class.is_empty() || sensor.kinds == [Kind::Sensor] && sensor.measures.is_none())
        }
        _ => thing.is_some(),
    }
}

/// A device's battery is often a sensor of its own, named after the device.
fn sensors_of<'a>(situation: &Situation<'a>, query: &Query<'a>, property: Property) -> Vec<&'a Device> {
    let owners = query.best(|device| device.measures.is_none());
    let belongs_to = |sensor: &Device, owner: &Device| {
        let mut own_words = sensor.names[0].iter().filter(|term| term.property.is_none() && !term.is_storey).peekable();
        let is_named_after = own_words.peek().is_some() && own_words.all(|term| is_among(term, &owner.names[0]));
        is_named_after && (sensor.place == owner.place || sensor.place.is_none())
    };
    let sensors = situation.directory.devices.iter().filter(|sensor| sensor.measures == Some(property));
    sensors.filter(|sensor| owners.iter().any(|owner| belongs_to(sensor, owner.device))).collect()
}

/// What follows "is", for one property.
fn reading(actor: &Actor, property: Property) -> Option<String> {
    let (abilities, entity) = (actor.device.abilities, actor.entity);
    if actor.device.measures == Some(property) {
        return Some(plain_state(actor));
    }
    let unit = if property == Property::Temperature { Unit::Degrees } else { Unit::Percent };
    let attribute = abilities.readings.iter().find(|(own, _)| *own == property).map(|(_, attribute)| *attribute);
    let attribute = attribute.or((property == Property::Battery).then_some("battery_level"));
    let measured =
        attribute.and_then(|attribute| entity.number(attribute)).map(|number| dials::shown(actor, unit, number));
    let set =
        abilities.settings.iter().filter(|setting| setting.property == property).find_map(|setting| {
            match setting.control {
                Control::Dial(dial) if dial.least_lit.is_some() && actor.is(Condition::On) == Some(false) => {
                    Some(entity.state.clone())
                }
                Control::Dial(dial) => {
                    dials::present(actor, setting, &dial).map(|number| dials::shown(actor, dial.unit, number))
                }
                _ if setting.attribute.is_empty() => Some(entity.state.replace('_', " ")),
                _ => entity.text(setting.attribute).map(Into::into),
            }
        });
    reports::reading(property, measured, set)
}

fn plain_state(actor: &Actor) -> String {
    let entity = actor.entity;
    match entity.text("unit_of_measurement").filter(|_| is_known(actor)) {
        Some(unit) => reports::with_unit(&entity.state, unit),
        None => reports::state_in_words(
            &entity.state,
            entity.text("device_class").filter(|_| actor.device.is(Kind::Sensor)),
        ),
    }
}

/// With no property: its state and, if it is at work, its main setting.
fn describe(actor: &Actor, property: Option<Property>) -> String {
    if let Some(reading) = property.and_then(|property| reading(actor, property)) {
        return reading;
    }
    let title = actor.entity.text("media_title").filter(|_| actor.is(Condition::Playing) == Some(true));
    let state =
        title.map_or_else(|| plain_state(actor), |title| reports::playing(title, actor.entity.text("media_artist")));
    let is_at_work = is_known(actor)
        && (actor.is_active() && actor.is(Condition::Open) != Some(false) || actor.device.is(Kind::Thermostat));
    let main = actor
        .device
        .abilities
        .settings
        .first()
        .filter(|_| is_at_work)
        .and_then(|setting| reading(actor, setting.property));
    main.map_or(state.clone(), |main| format!("{state}, {main}"))
}

fn list_items<'a>(situation: &Situation<'a>, list: &'a Device) -> String {
    let actor = situation.actor(list);
    let items = actor.list("items").map(|items| items.into_iter().map(String::from).collect::<Vec<_>>());
    reports::list(&situation.name(list), items.as_deref(), &actor.entity.state)
}
