//! Where a Home Assistant is, and the token that opens it.

use std::{fmt, str::FromStr};

const USUAL_PORT: u16 = 8123;
/// The longest part of a host's name. A token that was pasted in the wrong place has a longer one.
const LONGEST_LABEL: usize = 63;

/// Such as `http://homeassistant.local:8123`.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub is_secure: bool,
    /// In brackets, if it is an IPv6 address.
    pub host: String,
    pub port: u16,
}

/// It does not repeat the text, which may be a token.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("that is not an address of Home Assistant; write one such as http://homeassistant.local:8123")]
pub struct BadAddress;

impl FromStr for Address {
    type Err = BadAddress;

    /// The address of any of Home Assistant's pages will do.
    fn from_str(text: &str) -> Result<Self, BadAddress> {
        let text = text.trim().to_lowercase();
        let (is_secure, usual_port, rest) = match text.split_once("://") {
            None => (false, USUAL_PORT, text.as_str()),
            Some(("http" | "ws", rest)) => (false, 80, rest),
            Some(("https" | "wss", rest)) => (true, 443, rest),
            Some(_) => return Err(BadAddress),
        };
        let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
        let (host, port) = match authority.rsplit_once(':').filter(|_| !authority.ends_with(']')) {
            Some((host, port)) => (host, port.parse().map_err(|_| BadAddress)?),
            None => (authority, usual_port),
        };
        if is_host(host) { Ok(Self { is_secure, host: host.into(), port }) } else { Err(BadAddress) }
    }
}

fn is_host(host: &str) -> bool {
    let is_label = |label: &str| {
        (1..=LONGEST_LABEL).contains(&label.len()) && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    match host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(number) => number.contains(':') && number.chars().all(|c| c.is_ascii_hexdigit() || c == ':'),
        None => host.split('.').all(is_label),
    }
}

impl Address {
    pub fn websocket(&self) -> String {
        format!("{}://{}:{}/api/websocket", if self.is_secure { "wss" } else { "ws" }, self.host, self.port)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}://{}:{}", if self.is_secure { "https" } else { "http" }, self.host, self.port)
    }
}

/// A long-lived access token. It cannot be printed, so it cannot slip into a message.
#[derive(Clone)]
pub struct Token(String);

#[derive(Debug, thiserror::Error)]
#[error("that is not a token; make a long-lived access token in Home Assistant, under your profile's Security tab")]
pub struct BadToken;

impl FromStr for Token {
    type Err = BadToken;

    fn from_str(text: &str) -> Result<Self, BadToken> {
        let text = text.trim();
        let is_token = !text.is_empty() && text.chars().all(|c| c.is_ascii_graphic());
        if is_token { Ok(Self(text.into())) } else { Err(BadToken) }
    }
}

impl Token {
    pub fn secret(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_as_people_paste_it() {
        for (text, socket) in [
            ("homeassistant.local", "ws://homeassistant.local:8123/api/websocket"),
            (" HTTP://192.168.1.5:8123/lovelace/0?edit=1 ", "ws://192.168.1.5:8123/api/websocket"),
            ("https://home.example", "wss://home.example:443/api/websocket"),
            ("http://[fd00::1]:81", "ws://[fd00::1]:81/api/websocket"),
        ] {
            assert_eq!(text.parse::<Address>().unwrap().websocket(), socket);
        }
    }

    #[test]
    fn nothing_that_could_widen_a_policy_or_hold_a_secret_is_an_address() {
        let token = format!("eyJhbGciOi.{}.c2ln", "a".repeat(100));
        for text in ["", "*", "a.example b.example", "a.example; script-src *", "me:secret@home", "ftp://home", &token]
        {
            assert_eq!(text.parse::<Address>(), Err(BadAddress), "{text}");
        }
    }
}
