//! The address, such as `#/day?log=k3&day=4&at=61200`. Back, forward, reload and links all go through it.

use std::{collections::BTreeMap, str::FromStr};

use gloo::utils::{history, window};
use js_sys::{decode_uri_component, encode_uri_component};
use wasm_bindgen::JsValue;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub screen: String,
    values: BTreeMap<String, String>,
}

impl Route {
    pub fn current() -> Self {
        let hash = window().location().hash().unwrap_or_default();
        let (screen, query) = hash.split_once('?').unwrap_or((&hash, ""));
        let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
        let values =
            pairs.filter_map(|(key, value)| Some((key.to_owned(), decode_uri_component(value).ok()?.into()))).collect();
        Self { screen: screen.trim_start_matches(['#', '/']).into(), values }
    }

    pub fn get<T: FromStr>(&self, key: &str) -> Option<T> {
        self.values.get(key)?.parse().ok()
    }

    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.values.insert(key.into(), value.to_string());
        self
    }

    pub fn without(mut self, keys: &[&str]) -> Self {
        self.values.retain(|key, _| !keys.contains(&key.as_str()));
        self
    }

    /// Another screen, with the same log, day and playhead.
    pub fn to(&self, screen: &str) -> Self {
        let shared = self.values.iter().filter(|(key, _)| ["log", "day", "at"].contains(&key.as_str()));
        Self { screen: screen.into(), values: shared.map(|(key, value)| (key.clone(), value.clone())).collect() }
    }

    /// A screen as it was left, with today's day and playhead. `None` if another log has been opened since.
    pub fn resume(&self, left: &Self) -> Option<Self> {
        let mut route = left.clone().without(&["day", "at"]);
        route.values.extend(self.to("").values);
        (left.values.get("log") == self.values.get("log")).then_some(route)
    }

    pub fn href(&self) -> String {
        let query: Vec<_> =
            self.values.iter().map(|(key, value)| format!("{key}={}", encode_uri_component(value))).collect();
        format!("#/{}{}{}", self.screen, if query.is_empty() { "" } else { "?" }, query.join("&"))
    }

    pub fn go(&self) {
        _ = window().location().set_hash(&self.href());
    }

    /// Updates the address without a step in the history.
    pub fn replace(&self) {
        _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&self.href()));
    }
}
