//! Which entities may be commanded. Home Assistant itself obeys a call to any of them, so the limit is kept here.

use serde_json::{Value, json};

use crate::{
    home::Home,
    link::Link,
    sensors::mentions,
    socket::{Fault, Socket},
};

/// An entity of one of these domains opens a way in if its class or its name has one of these words.
const OPENING_DOMAINS: [&str; 6] = ["cover", "switch", "script", "scene", "input_boolean", "valve"];
const WAY_IN_WORDS: [&str; 8] = ["garage", "gate", "gates", "door", "doors", "lock", "unlock", "opener"];

pub enum Exposure {
    /// Home Assistant's list of what is exposed to Assist, by entity.
    Listed(Value),
    /// The token may not see that list.
    Unlisted,
}

impl Exposure {
    pub const UNLISTED: &str = "This token is not an administrator's and cannot list what is exposed to Assist, so \
        locks, garage doors and gates are left out.";

    /// Not every change of it is announced, so ask before each sentence.
    pub async fn ask<S: Socket>(link: &mut Link<S>) -> Result<Self, Fault> {
        match link.ask::<Value>(json!({"type": "homeassistant/expose_entity/list"})).await {
            Ok(mut answer) => Ok(Self::Listed(answer["exposed_entities"].take())),
            Err(Fault::Refused(_)) => Ok(Self::Unlisted),
            Err(fault) => Err(fault),
        }
    }

    pub(crate) fn why_not_found(&self) -> &'static str {
        match self {
            Self::Listed(_) => "I can reach only what is exposed to Assist.",
            Self::Unlisted => Self::UNLISTED,
        }
    }

    pub fn allows(&self, home: &Home, entity_id: &str) -> bool {
        match self {
            Self::Listed(exposed) => exposed[entity_id]["conversation"] == true,
            Self::Unlisted => !is_way_in(home, entity_id) && !is_withheld(home, entity_id),
        }
    }
}

fn is_way_in(home: &Home, entity_id: &str) -> bool {
    let domain = entity_id.split('.').next().unwrap_or_default();
    let class = home.attribute(entity_id, "device_class").unwrap_or_default();
    let words = format!("{entity_id} {class} {}", home.name_of(entity_id));
    domain == "lock" || OPENING_DOMAINS.contains(&domain) && mentions(&words, &WAY_IN_WORDS)
}

/// Any token may read the registry, which says this much.
fn is_withheld(home: &Home, entity_id: &str) -> bool {
    home.record(entity_id).is_some_and(|record| {
        let is_out_of_sight = record.hidden_by.is_some() || record.entity_category.is_some();
        record.options["conversation"]["should_expose"].as_bool().map_or(is_out_of_sight, |is_exposed| !is_exposed)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_list_every_way_in_is_left_out() {
        let entities = [
            ("lock.a", ""),
            ("cover.b", "gate"),
            ("switch.garage_opener", ""),
            ("light.garage", ""),
            ("cover.c", "blind"),
        ];
        let home = Home::with(&entities);
        assert_eq!(entities.map(|(id, _)| Exposure::Unlisted.allows(&home, id)), [false, false, false, true, true]);
    }
}
