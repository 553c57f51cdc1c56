//! A home's names, read once, so that a request only has to compare them.

use rustc_hash::FxHashMap;

use crate::{
    command::{
        abilities::{self, Abilities},
        english::{
            OwnNames, replies,
            terms::{OUTSIDE, Term, terms},
        },
        request::{Kind, Property},
    },
    home::{Entity, Snapshot},
};

#[derive(Clone, Default)]
pub(super) struct Directory {
    pub own_names: OwnNames,
    pub places: Vec<Place>,
    pub floors: Vec<Floor>,
    /// The entities whose domain the table knows.
    pub devices: Vec<Device>,
    by_id: FxHashMap<String, usize>,
}

#[derive(Clone)]
pub(super) struct Place {
    pub name: String,
    pub area_id: String,
    /// Its name's, and then each alias's.
    pub names: Vec<Vec<Term>>,
    pub floor: Option<usize>,
    pub is_outdoors: bool,
}

#[derive(Clone)]
pub(super) struct Floor {
    pub name: String,
    /// Without "floor" or "level".
    pub terms: Vec<Term>,
    pub aliases: Vec<Vec<Term>>,
}

#[derive(Clone)]
pub(super) struct Device {
    /// Its place in the snapshot's list.
    pub entity: usize,
    pub abilities: &'static Abilities,
    pub kinds: Vec<Kind>,
    pub names: Vec<Vec<Term>>,
    /// Of its `device_class`: a "garage" cover is a garage door, whatever it is called.
    pub class: Vec<Term>,
    pub place: Option<usize>,
    /// What its state is a reading of, if it is a sensor.
    pub measures: Option<Property>,
    has_namesake: bool,
}

impl Device {
    pub fn is(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    /// It may let someone into the home.
    pub fn is_way_in(&self) -> bool {
        [Kind::Lock, Kind::Door, Kind::Gate].into_iter().any(|kind| self.is(kind))
    }
}

pub(super) fn floor_terms(name: &str) -> Vec<Term> {
    terms(name).into_iter().filter(|term| !term.is_storey).collect()
}

impl Directory {
    pub fn of(home: &Snapshot) -> Self {
        let mut directory = Self::default();
        for area in &home.areas {
            let floor = area.floor.as_deref().map(|floor| directory.floor_called(floor, &area.floor_aliases));
            directory.add_place(&area.name, &area.aliases, area.area_id.clone(), floor);
        }
        let mut places: FxHashMap<_, _> = home.areas.iter().map(|area| area.name.to_lowercase()).zip(0..).collect();
        let mut name_counts = FxHashMap::<_, usize>::default();
        for entity in &home.entities {
            *name_counts.entry(&entity.name).or_default() += 1;
            if let Some(area) = &entity.area {
                places.entry(area.to_lowercase()).or_insert_with(|| directory.add_place(area, &[], None, None));
            }
        }
        for (index, entity) in home.entities.iter().enumerate() {
            let place = entity.area.as_ref().map(|area| places[&area.to_lowercase()]);
            directory.add_device(index, entity, place, name_counts[&entity.name] > 1);
        }
        directory
    }

    fn floor_called(&mut self, name: &str, aliases: &[String]) -> usize {
        self.floors.iter().position(|floor| floor.name == name).unwrap_or_else(|| {
            self.own_names.add_floor(name);
            for alias in aliases {
                self.own_names.add_floor(alias);
            }
            let aliases = aliases.iter().map(|alias| floor_terms(alias)).collect();
            self.floors.push(Floor { name: name.into(), terms: floor_terms(name), aliases });
            self.floors.len() - 1
        })
    }

    fn add_place(&mut self, name: &str, aliases: &[String], area_id: Option<String>, floor: Option<usize>) -> usize {
        let spoken = || [name].into_iter().chain(aliases.iter().map(String::as_str));
        for name in spoken() {
            self.own_names.add_room(name, name);
        }
        let names: Vec<_> = spoken().map(terms).collect();
        // "The garden room" and "the pool house" are indoors.
        let is_last_outdoors = |name: &str| {
            terms(name.rsplit(' ').next().unwrap_or(name)).iter().any(|term| term.ideas.contains(&OUTSIDE))
        };
        let is_outdoors =
            is_last_outdoors(name) || floor.is_some_and(|floor| is_last_outdoors(&self.floors[floor].name));
        let area_id = area_id.unwrap_or_else(|| slug(name));
        self.places.push(Place { name: name.into(), area_id, names, floor, is_outdoors });
        self.places.len() - 1
    }

    fn add_device(&mut self, index: usize, entity: &Entity, place: Option<usize>, has_namesake: bool) {
        let Some(abilities) = abilities::of_domain(entity.domain()) else { return };
        let spoken = || [&entity.name].into_iter().chain(&entity.aliases);
        let names: Vec<_> = spoken().map(|name| terms(name)).collect();
        let class = entity.text("device_class").unwrap_or_default();
        let mut kinds = kinds_of(abilities, class, &names);
        kinds.retain(|kind| is_borne_out(*kind, entity));
        let class = terms(&class.replace('_', " "));
        let measured_in = if class.is_empty() { &names[0] } else { &class };
        let measures = measured_in.iter().find_map(|term| term.property).filter(|_| kinds.contains(&Kind::Sensor));
        for name in spoken() {
            self.own_names.add_device_if_odd(name, own_name_kind(abilities, &kinds));
        }
        self.by_id.insert(entity.entity_id.clone(), self.devices.len());
        self.devices.push(Device { entity: index, abilities, kinds, names, class, place, measures, has_namesake });
    }

    pub fn device_with_id(&self, entity_id: &str) -> Option<&Device> {
        Some(&self.devices[*self.by_id.get(entity_id)?])
    }

    pub fn place_of(&self, device: &Device) -> Option<&Place> {
        Some(&self.places[device.place?])
    }

    /// For a reply.
    pub fn name_of(&self, device: &Device, entity: &Entity) -> String {
        if device.abilities.kinds.contains(&Kind::Person) {
            return entity.name.clone();
        }
        replies::named(
            &entity.name,
            self.place_of(device).filter(|_| device.has_namesake).map(|place| place.name.as_str()),
        )
    }
}

fn kinds_of(abilities: &Abilities, class: &str, names: &[Vec<Term>]) -> Vec<Kind> {
    let by_class = abilities.classes.iter().filter(|(own, _)| *own == class).flat_map(|(_, kinds)| *kinds).copied();
    let last_kind = |name: &Vec<Term>| {
        name.iter()
            .rev()
            .filter_map(|term| term.noun)
            .map(|noun| noun.kind)
            .find(|kind| !matches!(kind, Kind::Sensor | Kind::Plug | Kind::Valve | Kind::Lock))
    };
    let by_name = names.iter().filter_map(last_kind).filter(|kind| abilities.may_be_named.contains(kind));
    let mut kinds: Vec<_> = by_class.chain(by_name).collect();
    if kinds.is_empty() {
        kinds.extend(abilities.otherwise);
    }
    kinds.extend(abilities.kinds);
    // A plug that works a lamp goes off with "everything", and one that may work a fridge does not.
    if kinds.contains(&Kind::Light) || kinds.contains(&Kind::Fan) {
        kinds.push(Kind::Everything);
    }
    kinds
}

/// A thermostat that lists its modes heats or cools only if they say so.
fn is_borne_out(kind: Kind, entity: &Entity) -> bool {
    let modes = entity.attributes.get("hvac_modes").and_then(|modes| modes.as_array());
    let lacks = |mode: &str| {
        modes.is_some_and(|modes| !modes.iter().any(|own| own.as_str().is_some_and(|own| own.contains(mode))))
    };
    !(kind == Kind::Heating && lacks("heat") || kind == Kind::AirConditioner && lacks("cool"))
}

/// The kind that the grammar takes a name for, so that it knows what can be said of it.
fn own_name_kind(abilities: &Abilities, kinds: &[Kind]) -> Kind {
    abilities.kinds.first().or(kinds.first()).copied().unwrap_or(Kind::Appliance)
}

/// As Home Assistant makes an id of a name.
fn slug(name: &str) -> String {
    let name = name.to_lowercase();
    name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}
