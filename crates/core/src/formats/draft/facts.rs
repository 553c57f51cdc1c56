//! What the rows say of a sensor, besides its name and its readings.

#[derive(Default)]
pub(crate) struct SensorFacts {
    /// What it measures, such as `motion`. It tells the sensors of one device apart.
    pub quantity: String,
    /// Set if its device has several sensors: the id of the first of them, which has the device's name.
    pub device: Option<u16>,
    /// What the file calls its type, which hints at its kind.
    pub class: String,
    pub room: String,
    /// Where in the room it is.
    pub place: String,
    /// Its rows may repeat its state. Only a change is an event, and it starts from 0.
    pub is_restated: bool,
}

impl SensorFacts {
    /// The first that is given of each holds.
    pub fn learn(&mut self, class: &str, room: &str, place: &str) {
        for (known, given) in [(&mut self.class, class), (&mut self.room, room), (&mut self.place, place)] {
            if known.is_empty() {
                known.push_str(given);
            }
        }
    }
}
