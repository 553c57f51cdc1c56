//! What Hearth tells Home Assistant: its sensors, its notifications and its events.

use hearth_core::{
    agent::Named,
    daily::{Alert, AlertKind, DayReport, Marker, MarkerUnit, WallTime, Whereabouts},
    home::{MINUTE, Sensor, time_of_day},
};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{
    feed::Feed,
    home::Home,
    link::Link,
    socket::{Fault, Socket},
};

pub const PREFIX: &str = "sensor.hearth_";
const ALERT_EVENT: &str = "hearth_alert";
/// Each new state is a row in the user's database, so the heartbeat is slow.
const HEARTBEAT_MICROS: i64 = 5 * MINUTE;
const LAST_ALERT: &str = "last_alert";

/// The body of a `POST /api/states/ENTITY`.
#[derive(Serialize)]
pub struct Published {
    #[serde(skip)]
    pub entity_id: String,
    pub state: String,
    pub attributes: Map<String, Value>,
}

impl Published {
    fn new(name: &str, title: &str, state: Option<String>) -> Self {
        let name =
            name.replace(|c: char| !c.is_ascii_alphanumeric(), " ").split_whitespace().collect::<Vec<_>>().join("_");
        let state = state.unwrap_or_else(|| "unknown".into());
        let published = Self { entity_id: format!("{PREFIX}{name}"), state, attributes: Map::new() };
        published.with("friendly_name", format!("Hearth {}", title.to_lowercase()))
    }

    fn with(mut self, attribute: &str, value: impl Into<Value>) -> Self {
        self.attributes.insert(attribute.into(), value.into());
        self
    }

    /// It is missing too after Home Assistant restarts.
    pub fn is_shown_in(&self, home: &Home) -> bool {
        home.shows(&self.entity_id, &self.state, &self.attributes)
    }
}

/// All that Hearth has to say of the home at one moment.
pub struct Status<'a> {
    pub now_micros: i64,
    pub today: &'a DayReport,
    pub alerts: &'a [Alert],
    /// When the latest alert that has been sent was raised.
    pub last_sent: Option<WallTime>,
    pub activity: Option<&'a Named>,
    pub is_rough_guess: bool,
    pub feed: &'a Feed,
}

impl Status<'_> {
    pub fn sensors(&self, home: &Home) -> Vec<Published> {
        let beat = home.clock.write(self.now_micros - self.now_micros % HEARTBEAT_MICROS).replace(' ', "T");
        let heartbeat = Published::new("heartbeat", "heartbeat", Some(beat)).with("device_class", "timestamp");
        // Minutes by a rough guess would look more exact than they are.
        let is_known = |marker: &&Marker| !(self.is_rough_guess && marker.name.starts_with("minutes_of_"));
        let markers = self.today.markers.iter().filter(is_known).map(marker);
        [self.wellbeing(home), self.presence(), self.activity(), heartbeat].into_iter().chain(markers).collect()
    }

    fn wellbeing(&self, home: &Home) -> Published {
        let open: Vec<_> = self.alerts.iter().filter(|alert| alert.ended.is_none()).collect();
        let state = if open.iter().any(|alert| alert.kind.is_concern()) {
            "alert"
        } else if self.is_blind() {
            "no_data"
        } else if self.today.is_learning {
            "learning"
        } else {
            "normal"
        };
        let summary = if state == "no_data" { "The sensors cannot be heard." } else { &self.today.summary };
        Published::new("wellbeing", "wellbeing", Some(state.into()))
            .with("summary", with_names(summary, self.feed, home))
            .with("alerts", json!(open.iter().map(|alert| alert.kind).collect::<Vec<_>>()))
            .with(LAST_ALERT, self.last_sent.map(String::from))
    }

    fn presence(&self) -> Published {
        // She is where she was last known to be, for as long as the sensors can be heard.
        let last_known = self.today.stretches.iter().rfind(|stretch| stretch.whereabouts != Whereabouts::Unknown);
        let stretch = last_known.filter(|_| !self.is_blind());
        let state = stretch.and_then(|stretch| match stretch.whereabouts {
            Whereabouts::Home => Some("home"),
            Whereabouts::InBed => Some("in_bed"),
            Whereabouts::Out => Some("away"),
            _ => None,
        });
        Published::new("presence", "presence", state.map(String::from))
            .with("room", stretch.and_then(|stretch| stretch.room.clone()))
    }

    fn activity(&self) -> Published {
        let named = self.activity.filter(|_| !self.is_blind());
        Published::new("activity", "activity", named.map(|named| named.activity.clone()))
            .with("is_rough_guess", self.is_rough_guess)
    }

    fn is_blind(&self) -> bool {
        self.feed.is_down() || self.feed.sensors().next().is_none()
    }
}

fn marker(marker: &Marker) -> Published {
    // To a tenth of an hour, or it would change every minute.
    let write =
        |value: f32| if marker.unit == MarkerUnit::Hours { format!("{value:.1}") } else { marker.unit.write(value) };
    let published = Published::new(&marker.name, &marker.title, marker.value.map(write))
        .with("usual_low", marker.usual.map(|[low, _]| write(low)))
        .with("usual_high", marker.usual.map(|[_, high]| write(high)));
    match marker.unit {
        MarkerUnit::Hours => published.with("unit_of_measurement", "h"),
        MarkerUnit::Minutes => published.with("unit_of_measurement", "min"),
        _ => published,
    }
}

/// When the latest alert that was sent was raised, as Home Assistant still shows it from an earlier run.
pub fn last_sent(home: &Home) -> Option<WallTime> {
    home.attribute(&format!("{PREFIX}wellbeing"), LAST_ALERT)?.parse().ok()
}

/// Puts the names that people know in the place of the log's.
fn with_names(text: &str, feed: &Feed, home: &Home) -> String {
    let named: Vec<(&Sensor, &str)> = feed.sensors().zip(feed.entity_ids()).collect();
    let rename = |word: &str| {
        let bare = word.trim_end_matches([' ', '.', ',', ':']);
        match named.iter().find(|(sensor, _)| sensor.name == bare) {
            Some((_, entity_id)) => word.replacen(bare, &home.name_of(entity_id), 1),
            None => word.into(),
        }
    };
    text.split_inclusive(' ').map(rename).collect()
}

/// Sends an alert as a notification and, if the token may, as an event.
pub async fn send_alert<S: Socket>(link: &mut Link<S>, alert: &Alert, feed: &Feed) -> Result<(), Fault> {
    // It may be sent long after it was raised.
    let mut message =
        format!("At {:.5}: {}", time_of_day(alert.at.local_micros()), with_names(&alert.message, feed, &link.home));
    if let Some(ended) = alert.ended {
        message += &format!(" This has been over since {:.16}.", ended.to_string().replace('T', " "));
    }
    let current = |name: &String| {
        let found = feed.sensors().zip(feed.entity_ids()).find(|(sensor, _)| sensor.name == *name);
        found.map_or(name.clone(), |(_, entity_id)| entity_id.into())
    };
    let sensors: Vec<_> = alert.sensors.iter().map(current).collect();
    if let Some(gone) = sensors.iter().find(|id| !link.home.is_available(id)) {
        message += &format!(" The sensor {} is unavailable, which may be the cause.", link.home.name_of(gone));
    }
    let id = format!("{}_{}_{}", alert.kind.title(), alert.at, sensors.first().map_or("", String::as_str));
    notify(link, &id, alert.kind.title(), &message).await?;
    let details = json!({"at": alert.at, "since": alert.since, "ended": alert.ended, "sensors": sensors});
    fire(link, alert.kind, &message, details).await
}

/// Says that Hearth itself was cut off for a while, though Home Assistant's history has filled the gap.
pub async fn send_absence<S: Socket>(link: &mut Link<S>, from_micros: i64, to_micros: i64) -> Result<(), Fault> {
    let [since, ended] =
        [from_micros, to_micros].map(|at| WallTime::from_local_micros(link.home.clock.local_micros(at)));
    let [from, to] = [from_micros, to_micros].map(|at| link.home.clock.write(at));
    let message = format!(
        "Hearth was cut off from Home Assistant from {from:.16} to {to:.16}, and has caught up from its history. \
         This was a fault in the system, and says nothing of the resident."
    );
    notify(link, &format!("cut off {since}"), AlertKind::NoData.title(), &message).await?;
    fire(link, AlertKind::NoData, &message, json!({"at": ended, "since": since, "ended": ended, "sensors": []})).await
}

async fn fire<S: Socket>(link: &mut Link<S>, kind: AlertKind, message: &str, mut data: Value) -> Result<(), Fault> {
    if !link.home.is_admin {
        return Ok(());
    }
    data["kind"] = json!(kind);
    data["title"] = kind.title().into();
    data["message"] = message.into();
    data["is_concern"] = kind.is_concern().into();
    link.request(json!({"type": "fire_event", "event_type": ALERT_EVENT, "event_data": data})).await.map(drop)
}

/// One with the same id replaces the earlier.
pub async fn notify<S: Socket>(link: &mut Link<S>, id: &str, title: &str, message: &str) -> Result<(), Fault> {
    let id = format!("hearth_{}", id.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_"));
    let data = json!({"notification_id": id, "title": format!("Hearth: {title}"), "message": as_plain_text(message)});
    link.call_service("persistent_notification.create", &[], data).await
}

/// A notification is Markdown, in which a device's name could make a link or load a picture.
fn as_plain_text(text: &str) -> String {
    text.replace('\\', "\\\\").replace('[', "\\[").replace('<', "\\<").replace('*', "\\*")
}
