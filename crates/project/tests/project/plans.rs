use std::rc::Rc;

use hearth_core::{
    home::{EntityKind, HomeFile, Layout, Point, SensorKind},
    simulate::Home,
};
use hearth_project::{
    Document, Edit, Id, Reading, Refusal,
    plan::{Item, Plan, PlanEdit},
};

use crate::examples::document;

fn flat() -> Plan {
    Plan::from_log(Home::Flat.layout())
}

fn room(plan: &Plan, name: &str) -> Id {
    plan.rooms.iter().find(|room| room.name == name).unwrap().id.clone()
}

#[test]
fn a_home_file_comes_back_as_it_was() {
    let fixture = Layout::from_json(include_str!("../../../core/tests/fixtures/home-v1.json")).unwrap();
    for layout in Home::ALL.map(Home::layout).into_iter().chain([fixture]) {
        assert_eq!(Plan::from_home_file(layout.clone()).to_layout(), layout);
    }
}

#[test]
fn every_kind_of_device_outlasts_saving_and_loading() {
    let fixture = HomeFile::from_json(include_str!("../../../core/tests/fixtures/home-v2.json")).unwrap();
    for home in [fixture, Home::Flat.home_file()] {
        let plan = Plan::from_home_file(home.clone());
        assert_eq!(plan.to_home_file().snapshot(), home.snapshot());
        assert_eq!(Plan::from_home_file(HomeFile::from_json(&plan.to_home_file().to_json()).unwrap()), plan);
        assert_eq!(serde_json::from_str::<Plan>(&serde_json::to_string(&plan).unwrap()).unwrap(), plan);
        let mut roomless = plan.devices.iter().filter(|device| device.room.is_none()).peekable();
        assert!(roomless.peek().is_some() && roomless.all(|device| plan.room_at(device.at).is_none()));
    }
}

#[test]
fn new_rooms_land_on_nothing_have_a_floor_and_carry_nothing_off() {
    for home in Home::ALL {
        let before = Plan::from_log(home.layout());
        let mut plan = before.clone();
        for number in 0..5 {
            let id = Id::new(number.to_string());
            PlanEdit::AddRoom(id.clone()).apply(&mut plan).unwrap();
            let new = plan.room(&id).unwrap();
            assert_eq!(plan.rooms.iter().filter(|room| room.area.contains(new.area.centre())).count(), 1);
            assert_eq!(new.floor.is_some(), before.rooms[0].floor.is_some());
        }
        // Dragged onto the other rooms, and away again.
        for to in [Point::default(), Point { x: 40.0, y: 40.0 }] {
            PlanEdit::MoveTo(Item::Room(Id::new("0")), to).apply(&mut plan).unwrap();
        }
        assert_eq!((plan.sensors, plan.devices, plan.fixtures), (before.sensors, before.devices, before.fixtures));
    }
}

#[test]
fn a_room_takes_its_own_things_along_and_keeps_them_when_renamed() {
    let mut plan = flat();
    let kitchen = room(&plan, "Kitchen");
    PlanEdit::Rename(Item::Room(kitchen.clone()), " Galley ".into()).apply(&mut plan).unwrap();
    PlanEdit::MoveTo(Item::Room(kitchen.clone()), Point { x: 30.0, y: 0.0 }).apply(&mut plan).unwrap();
    let layout = plan.to_layout();
    let moved: Vec<_> = layout.devices.iter().filter(|device| device.at.x >= 30.0).collect();
    assert!(!moved.is_empty() && moved.iter().all(|device| device.room == "Galley"));
    let corrected = plan.corrected_rooms();
    assert!(!corrected.is_empty());
    assert!(corrected.iter().all(|(sensor, room)| room == "Galley" && plan.sensor(sensor).unwrap().at.x >= 30.0));
}

#[test]
fn names_stay_apart_and_devices_do_not_pile_up() {
    let mut plan = flat();
    let kitchen = room(&plan, "Kitchen");
    let rename = PlanEdit::Rename(Item::Room(kitchen.clone()), "bedroom".into());
    assert_eq!(rename.apply(&mut plan), Err(Refusal::RoomNameTaken("bedroom".into())));
    for id in ["a", "b", "c"].map(Id::new) {
        PlanEdit::AddDevice { id, room: kitchen.clone(), kind: EntityKind::Ac }.apply(&mut plan).unwrap();
    }
    let [a, b, c] = plan.devices.last_chunk().unwrap();
    assert_eq!([&a.name, &b.name, &c.name], ["AC", "AC 2", "AC 3"]);
    assert!([(a, b), (b, c), (a, c)].iter().all(|(one, other)| one.at.distance(other.at) > 0.4));
}

#[test]
fn rooms_that_shared_a_name_each_keep_their_own_devices() {
    let mut layout = Home::Flat.layout();
    let devices = layout.devices.len();
    let in_kitchen = layout.devices.iter().filter(|device| device.room == "Kitchen").count();
    let kitchen = layout.rooms.iter().position(|room| room.name == "Kitchen").unwrap();
    layout.rooms[kitchen].name = "Bedroom".into();
    for device in layout.devices.iter_mut().filter(|device| device.room == "Kitchen") {
        device.room = "Bedroom".into();
    }
    let mut plan = Plan::from_home_file(layout);
    PlanEdit::Remove(Item::Room(plan.rooms[kitchen].id.clone())).apply(&mut plan).unwrap();
    assert_eq!(plan.devices.len(), devices - in_kitchen);
}

#[test]
fn an_edited_plan_follows_the_log() {
    let mut from_log = flat();
    let added = from_log.sensors.pop().unwrap();
    let edited = Edit::Plan { shown: Rc::new(from_log.clone()), change: PlanEdit::MarkChecked };
    let left_out = Edit::Read(Reading::LeaveOut { sensor: from_log.sensors.remove(0).name });
    let document = left_out.applied_to(&edited.applied_to(&document()).unwrap()).unwrap();
    from_log.sensors[0].kind = SensorKind::Item;
    from_log.sensors.push(added.clone());

    let shown = document.shown_plan(&from_log);
    let kinds = |plan: &Plan| plan.sensors.iter().map(|sensor| (sensor.name.clone(), sensor.kind)).collect::<Vec<_>>();
    assert_eq!(kinds(&shown), kinds(&from_log));
    assert_eq!(shown.sensor(&added.name).unwrap().room, added.room);
}

#[test]
fn a_home_file_with_no_places_keeps_every_sensor() {
    let text = r#"{"hearth_home": 1, "rooms": [{"name": "Kitchen"}, {"name": "Loft"}],
        "devices": [{"name": "Lamp", "kind": "light", "room": "Loft"}]}"#;
    let plan = Some(Plan::from_home_file(Layout::from_json(text).unwrap()));
    let shown = Document { plan, ..document() }.shown_plan(&flat());
    assert_eq!(shown.sensors.len(), flat().sensors.len());
    for sensor in &shown.sensors {
        let drawn_in = shown.room_at(sensor.at).map(|room| room.name.as_str());
        assert_eq!(drawn_in, sensor.room_in_log.as_deref().filter(|name| *name == "Kitchen"));
    }
    assert_eq!(shown.room_at(shown.devices[0].at).unwrap().name, "Loft");
}
