//! Each device's state, in words.

use std::collections::BTreeSet;

use yew::prelude::*;

use crate::parts::devices::{Device, name_of};

/// Room by room, and last what is in no room.
pub(super) fn list(devices: &[Device]) -> Html {
    let rooms = devices.iter().map(|device| (device.entity.area.is_none(), device.entity.area.as_deref()));
    let rooms: BTreeSet<_> = rooms.collect();
    let in_room = |(_, room)| devices.iter().filter(move |device| device.entity.area.as_deref() == room);
    let line = |device: &Device| {
        let class = if device.is_active() { "on" } else { "muted" };
        html! { <li>{name_of(&device.entity)}{": "}<span {class}>{device.status()}</span></li> }
    };
    html! { <ul class="plain states" aria-label="Devices">{for rooms.into_iter().flat_map(in_room).map(line)}</ul> }
}
