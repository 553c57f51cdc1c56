//! One connection to Home Assistant. Whatever it waits for, the events that arrive meanwhile keep its [`Home`] current.

use std::{collections::BTreeMap, pin::pin, time::Duration};

use futures_util::future::{Either, select};
use hearth_core::{command::Call, home::Clock};
use serde::de::DeserializeOwned;
use serde_json::{Value, json, value::RawValue};

use crate::{
    access::Token,
    home::Home,
    socket::{Fault, Socket},
    wire::{Message, Record, State},
};

/// A request that takes longer has been lost with the connection.
const PATIENCE: Duration = Duration::from_secs(30);
const FOLLOWED_EVENTS: [&str; 5] = [
    "state_changed",
    "entity_registry_updated",
    "device_registry_updated",
    "area_registry_updated",
    "floor_registry_updated",
];
/// Entities are looked up this many at a time, to bound the size of a message.
const ENTITIES_PER_REQUEST: usize = 250;

pub struct Link<S> {
    socket: S,
    last_id: u32,
    pub home: Home,
}

impl<S: Socket> Link<S> {
    /// Logs in, and reads the whole home.
    pub async fn open(socket: S, token: &Token) -> Result<Self, Fault> {
        let mut link = Self { socket, last_id: 0, home: Home::new() };
        link.log_in(token).await?;
        link.read_settings().await?;
        // Subscribed first, so that no change falls between the list and the events.
        for event_type in FOLLOWED_EVENTS {
            link.request(json!({"type": "subscribe_events", "event_type": event_type})).await?;
        }
        let states: Vec<State> = link.ask(json!({"type": "get_states"})).await?;
        link.home.set_states(states);
        link.refresh().await?;
        Ok(link)
    }

    async fn log_in(&mut self, token: &Token) -> Result<(), Fault> {
        // The token goes only to something that has greeted us as Home Assistant does.
        self.wait_for(&|message| message.kind == "auth_required").await?;
        self.socket.send(json!({"type": "auth", "access_token": token.secret()}).to_string()).await?;
        let answer = self.wait_for(&|message| message.kind.starts_with("auth_")).await?;
        if answer.kind == "auth_ok" { Ok(()) } else { Err(Fault::Rejected) }
    }

    async fn read_settings(&mut self) -> Result<(), Fault> {
        let config: Value = self.ask(json!({"type": "get_config"})).await?;
        if config["state"] != "RUNNING" {
            return Err(Fault::Lost("Home Assistant is still starting".into()));
        }
        let zone = config["time_zone"].as_str().unwrap_or_default();
        self.home.clock = Clock::in_zone(zone).map_err(|cause| Fault::Lost(cause.to_string()))?;
        self.home.name = config["location_name"].as_str().unwrap_or("Home").into();
        self.home.temperature_unit = config["unit_system"]["temperature"].as_str().map(String::from);
        self.home.is_admin = self.ask::<Value>(json!({"type": "auth/current_user"})).await?["is_admin"] == true;
        Ok(())
    }

    /// Reads the registries again, if an event has said that they changed.
    pub async fn refresh(&mut self) -> Result<(), Fault> {
        while std::mem::take(&mut self.home.is_stale) {
            self.home.floors = self.registry("floor").await?;
            self.home.floors.sort_by_key(|floor| floor.level);
            self.home.areas = self.registry("area").await?;
            self.home.devices = self.registry("device").await?;
            self.home.records = self.entity_records().await?;
            self.home.has_registry_news = true;
        }
        Ok(())
    }

    async fn registry(&mut self, name: &str) -> Result<Vec<Record>, Fault> {
        self.ask(json!({"type": format!("config/{name}_registry/list")})).await
    }

    /// The registry's own list lacks the aliases.
    async fn entity_records(&mut self) -> Result<BTreeMap<String, Option<Record>>, Fault> {
        let ids: Vec<_> = self.home.states.keys().cloned().collect();
        let mut records = BTreeMap::new();
        for ids in ids.chunks(ENTITIES_PER_REQUEST) {
            let request = json!({"type": "config/entity_registry/get_entries", "entity_ids": ids});
            records.extend(self.ask::<BTreeMap<_, _>>(request).await?);
        }
        Ok(records)
    }

    /// Takes in events for a while. It may be dropped at any moment.
    pub async fn listen(&mut self, length: Duration) -> Result<(), Fault> {
        self.first_within(length, &|_| false).await.map(drop)
    }

    /// Proves that the connection is alive, and that every event up to now has been taken in.
    pub async fn ping(&mut self) -> Result<(), Fault> {
        self.request(json!({"type": "ping"})).await.map(drop)
    }

    pub async fn call(&mut self, call: &Call) -> Result<(), Fault> {
        self.call_service(&call.service, &call.entity_id, call.data.clone().into()).await
    }

    pub(crate) async fn call_service(&mut self, service: &str, entities: &[String], data: Value) -> Result<(), Fault> {
        let (domain, service) = service.split_once('.').unwrap_or_default();
        let mut request = json!({"type": "call_service", "domain": domain, "service": service, "service_data": data});
        if !entities.is_empty() {
            request["target"] = json!({"entity_id": entities});
        }
        self.request(request).await.map(drop)
    }

    pub(crate) async fn ask<T: DeserializeOwned>(&mut self, request: Value) -> Result<T, Fault> {
        let result = self.request(request).await?;
        serde_json::from_str(result.as_deref().map_or("null", RawValue::get)).map_err(not_understood)
    }

    pub(crate) async fn request(&mut self, mut request: Value) -> Result<Option<Box<RawValue>>, Fault> {
        self.last_id += 1;
        let id = self.last_id;
        request["id"] = id.into();
        self.socket.send(request.to_string()).await?;
        let answer = self.wait_for(&|message| message.id == Some(id) && message.kind != "event").await?;
        match answer.error {
            Some(error) => Err(Fault::Refused(error["message"].as_str().unwrap_or("no reason was given").into())),
            None => Ok(answer.result),
        }
    }

    /// Takes some messages of the subscription that was made last, and ends it.
    pub(crate) async fn end_subscription_after(&mut self, messages: usize) -> Result<(), Fault> {
        let id = self.last_id;
        for _ in 0..messages {
            self.first_within(PATIENCE, &|message| message.id == Some(id)).await?;
        }
        self.request(json!({"type": "unsubscribe_events", "subscription": id})).await.map(drop)
    }

    async fn wait_for(&mut self, is_wanted: &dyn Fn(&Message) -> bool) -> Result<Message, Fault> {
        let message = self.first_within(PATIENCE, is_wanted).await?;
        message.ok_or_else(|| Fault::Lost(format!("Home Assistant did not answer within {} s", PATIENCE.as_secs())))
    }

    async fn first_within(
        &mut self,
        length: Duration,
        is_wanted: &dyn Fn(&Message) -> bool,
    ) -> Result<Option<Message>, Fault> {
        let mut time_up = pin!(S::pause(length));
        loop {
            let text = match select(time_up.as_mut(), pin!(self.socket.receive())).await {
                Either::Left(_) => return Ok(None),
                Either::Right((text, _)) => text?,
            };
            let message: Message = serde_json::from_str(&text).map_err(not_understood)?;
            if is_wanted(&message) {
                return Ok(Some(message));
            } else if let Some(event) = message.event {
                self.home.take_in(event);
            }
        }
    }
}

fn not_understood(cause: serde_json::Error) -> Fault {
    Fault::Lost(format!("what answered there is not a Home Assistant that Hearth knows ({cause})"))
}
