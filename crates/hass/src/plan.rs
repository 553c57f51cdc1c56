//! A floor plan from Home Assistant's floors and areas. It knows no shapes, so the rooms are set out in a grid.

use hearth_core::home::{Area, Entity, EntityKind, HomeDevice, HomeFile, Rect, Room, Snapshot};

use crate::home::Home;

/// The attribute by which a device on the plan knows its entity.
pub const ENTITY_ID: &str = "entity_id";
const ROOM_WIDTH_METRES: f32 = 4.0;
const ROOM_DEPTH_METRES: f32 = 3.2;
const FLOOR_GAP_METRES: f32 = 1.0;
/// More would hide each other.
const MOST_DEVICES_IN_ROOM: usize = 12;
const NOT_DRAWN: [EntityKind; 5] =
    [EntityKind::Sensor, EntityKind::BinarySensor, EntityKind::Scene, EntityKind::Script, EntityKind::Todo];

/// The floors lie side by side, from the lowest, with the areas that have none last.
pub fn home_file(home: &Home, devices: &Snapshot) -> HomeFile {
    let mut file = HomeFile::default();
    file.plan.name.clone_from(&home.name);
    file.temperature_unit.clone_from(&devices.temperature_unit);
    let mut left = 0.0;
    for floor in home.floors.iter().map(|floor| floor.name.clone()).chain([None]) {
        let areas: Vec<_> = devices.areas.iter().filter(|area| area.floor == floor).collect();
        if !areas.is_empty() {
            let columns = (areas.len() as f32).sqrt().round() as usize;
            file.plan.rooms.extend(areas.iter().enumerate().map(|(index, area)| room(area, left, index, columns)));
            left += columns as f32 * ROOM_WIDTH_METRES + FLOOR_GAP_METRES;
        }
    }
    for area in &devices.areas {
        let in_room = devices.entities.iter().filter(|entity| entity.area.as_ref() == Some(&area.name));
        file.devices.extend(in_room.filter_map(device).take(MOST_DEVICES_IN_ROOM));
    }
    file
}

fn room(area: &Area, left: f32, index: usize, columns: usize) -> Room {
    let (x, y) = (left + (index % columns) as f32 * ROOM_WIDTH_METRES, (index / columns) as f32 * ROOM_DEPTH_METRES);
    Room {
        name: area.name.clone(),
        aliases: area.aliases.clone(),
        floor: area.floor.clone(),
        area: Rect { x, y, width: ROOM_WIDTH_METRES, height: ROOM_DEPTH_METRES },
    }
}

/// `None` for a domain that the assistant does not know.
pub fn kind_of(entity: &Entity) -> Option<EntityKind> {
    // The last, since the first may be a special case of its domain.
    EntityKind::all().filter(|kind| kind.domain() == entity.domain()).last()
}

fn device(entity: &Entity) -> Option<HomeDevice> {
    let mut device = HomeDevice::new(&entity.name, kind_of(entity).filter(|kind| !NOT_DRAWN.contains(kind))?);
    (device.room, device.aliases) = (entity.area.clone(), entity.aliases.clone());
    device.attributes.insert(ENTITY_ID.into(), entity.entity_id.clone().into());
    // Other attributes stay out of the plan, which is exported: a picture's address can hold a token.
    if let Some(class) = entity.attributes.get("device_class") {
        device.attributes.insert("device_class".into(), class.clone());
    }
    Some(device)
}
