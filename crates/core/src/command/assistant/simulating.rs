//! What a call does to an entity, by the same table that made it. It is for homes that are only drawn.

use serde_json::Value as Json;

use super::{answer::Call, dials::json};
use crate::{
    command::{
        abilities::{self, Abilities, Control, Setting},
        request::{Condition, Operation, Property},
    },
    home::Entity,
};

const POSITION: &str = "current_position";
/// A light shows one of these at a time.
const TINTS: [&str; 2] = ["color_name", "color_temp_kelvin"];

pub(super) fn carry_out(call: &Call, entity: &mut Entity) {
    let Some(row) = abilities::of_domain(entity.domain()) else { return };
    let Some(service) = call.service.strip_prefix(row.domain).and_then(|rest| rest.strip_prefix('.')) else { return };
    match (service, call.data.get("item")) {
        (_, Some(item)) => change_list(entity, item, service == "add_item"),
        ("clean_area", _) => operate(row, Operation::Start, entity),
        ("toggle", _) => {
            let is_on = row.conditions.first().is_some_and(|(_, states)| states.include(&entity.state));
            operate(row, if is_on { Operation::Off } else { Operation::On }, entity);
        }
        _ => {
            let is_called = |own: &&abilities::Service| {
                own.name == service && own.flag.is_none_or(|(key, flag)| call.data.get(key) == Some(&flag.into()))
            };
            if let Some(own) = row.services.iter().find(is_called) {
                operate(row, own.operations[0], entity);
            }
            for setting in row.settings {
                set(row, setting, service, call, entity);
            }
        }
    }
}

fn operate(row: &Abilities, operation: Operation, entity: &mut Entity) {
    let Some(service) = row.service_for(operation) else { return };
    if let Some((attribute, flag)) = service.flag {
        entity.attributes.insert(attribute.into(), flag.into());
    }
    let Some(result) = service.result else { return };
    // A thermostat's state is its mode.
    let modes = entity.attributes.get("hvac_modes").and_then(Json::as_array).filter(|_| operation == Operation::On);
    let first_mode = modes.and_then(|modes| modes.iter().filter_map(Json::as_str).find(|mode| *mode != "off"));
    if first_mode.is_none() || entity.state == "off" {
        entity.state = first_mode.unwrap_or(result).into();
    }
    if let Some(open) = row.states_for(Condition::Open) {
        entity.attributes.insert(POSITION.into(), (if open.include(result) { 100 } else { 0 }).into());
    }
}

fn set(row: &Abilities, setting: &Setting, service: &str, call: &Call, entity: &mut Entity) {
    let given = call.data.get(setting.field).filter(|_| setting.service == service);
    let value = match (setting.control, given) {
        (Control::Dial(dial), _) => {
            let present = entity.number(setting.attribute).map_or(50.0, |number| number / dial.attribute_factor);
            let number_in = |value: &Json| value.as_f64().map(|number| number as f32);
            let by_field = dial.step_field.and_then(|field| number_in(call.data.get(field)?));
            let by_service = dial.step_services.and_then(|names| names.iter().position(|name| *name == service));
            let step = by_field.or(by_service.map(|is_up| if is_up == 1 { dial.usual_step } else { -dial.usual_step }));
            let stepped = step.map(|step| (present + step).min(dial.range[1]).max(dial.range[0]));
            let Some(number) = given.and_then(number_in).map(|number| number / dial.data_factor).or(stepped) else {
                return;
            };
            if dial.least_lit.is_some() || setting.property == Property::Position {
                operate(row, if number > 0.0 { Operation::On } else { Operation::Off }, entity);
            }
            let attribute = number * dial.attribute_factor;
            json(if dial.attribute_factor > 1.0 { attribute.round() } else { attribute })
        }
        (_, Some(name)) => name.clone(),
        (_, None) => return,
    };
    if TINTS.contains(&setting.attribute) {
        entity.attributes.retain(|attribute, _| !TINTS.contains(&attribute.as_str()));
    }
    match (setting.attribute, value) {
        ("", Json::String(state)) => entity.state = state,
        (attribute, value) => _ = entity.attributes.insert(attribute.into(), value),
    }
}

/// A list's state is how many items it has.
fn change_list(entity: &mut Entity, item: &Json, is_added: bool) {
    let count: usize = entity.state.parse().unwrap_or_default();
    entity.state = (if is_added { count + 1 } else { count.saturating_sub(1) }).to_string();
    if count == 0 {
        entity.attributes.insert("items".into(), Json::Array(Vec::new()));
    }
    match entity.attributes.get_mut("items").and_then(Json::as_array_mut) {
        Some(items) if is_added => items.push(item.clone()),
        Some(items) => _ = items.iter().position(|own| own == item).map(|at| items.remove(at)),
        None => {}
    }
}
