//! The one address that the page may reach, and the token, if the user asks for it to be kept.
//!
//! `boot.js` narrows the Content-Security-Policy to that address. A policy can never be widened, so naming an address
//! takes a reload. The token is asked for after that, and so need not be stored to outlast it.

use gloo::utils::{document, head, window};
use hearth_hass::{Address, Token};
use serde_json::{Value, json};
use web_sys::Storage;

const KEY: &str = "hearth-hass";
const VERSION: u32 = 1;

fn of_tab() -> Option<Storage> {
    window().session_storage().ok()?
}

fn of_browser() -> Option<Storage> {
    window().local_storage().ok()?
}

/// What the policy that is in force allows.
pub fn allowed() -> Option<Address> {
    document().query_selector("meta[data-socket]").ok()??.get_attribute("data-socket")?.parse().ok()
}

/// A browser lets a page that came over https open an unencrypted socket only to its own machine.
pub fn is_blocked_as_insecure(address: &Address) -> bool {
    let is_this_machine = ["localhost", "127.0.0.1"].contains(&address.host.as_str());
    window().location().protocol().is_ok_and(|scheme| scheme == "https:") && !address.is_secure && !is_this_machine
}

/// Reloads the page. False if the browser stores nothing for this site.
pub fn allow(address: &Address) -> bool {
    let is_stored = of_tab().is_some_and(|storage| storage.set_item(KEY, &address.websocket()).is_ok());
    is_stored && window().location().reload().is_ok()
}

/// From now on the page reaches nothing, and nothing of the connection is stored.
pub(super) fn allow_nothing() {
    forget_token();
    if let Some(storage) = of_tab() {
        _ = storage.remove_item(KEY);
    }
    if let Ok(Some(policy)) = document().query_selector("meta[data-socket]") {
        _ = policy.remove_attribute("data-socket");
    }
    let policy = r#"<meta http-equiv="Content-Security-Policy" content="connect-src 'self'">"#;
    _ = head().insert_adjacent_html("beforeend", policy);
}

pub(super) fn keep_token(address: &Address, token: &Token) {
    let record = json!({"version": VERSION, "socket": address.websocket(), "token": token.secret()});
    if let Some(storage) = of_browser() {
        _ = storage.set_item(KEY, &record.to_string());
    }
}

/// A token is never offered to another address than its own.
pub fn kept_token(address: &Address) -> Option<Token> {
    let record: Value = serde_json::from_str(&of_browser()?.get_item(KEY).ok()??).ok()?;
    record["token"].as_str().filter(|_| record["socket"] == address.websocket().as_str())?.parse().ok()
}

pub(super) fn forget_token() {
    if let Some(storage) = of_browser() {
        _ = storage.remove_item(KEY);
    }
}
