//! What instructions do to a device, for showing a home that obeys them.

use super::instruction::{Action, Attribute, Instruction, Value};
use crate::command::english::colours;
use crate::home::DeviceKind;

const WIND_SPEEDS: [&str; 3] = ["Low", "Medium", "High"];

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DeviceState {
    pub is_on: bool,
    /// A light's brightness, or how far a curtain is open.
    pub percent: f32,
    pub celsius: f32,
    pub mode: String,
    kelvin: f32,
    colour: Option<[u8; 3]>,
    wind_speed: usize,
}

impl Default for DeviceState {
    fn default() -> Self {
        Self {
            is_on: false,
            percent: 80.0,
            celsius: 24.0,
            mode: "Auto".into(),
            kelvin: 3_000.0,
            colour: None,
            wind_speed: 1,
        }
    }
}

impl DeviceState {
    pub fn wind_speed(&self) -> &'static str {
        WIND_SPEEDS[self.wind_speed]
    }

    /// The colour of a light, roughly.
    pub fn rgb(&self) -> [u8; 3] {
        let coolness = ((self.kelvin - 1_800.0) / 5_500.0).clamp(0.0, 1.0);
        self.colour.unwrap_or(
            [(255.0, 185.0), (165.0, 220.0), (40.0, 255.0)].map(|(warm, cool)| (warm + (cool - warm) * coolness) as u8),
        )
    }

    pub fn apply(&mut self, instruction: &Instruction, kind: DeviceKind) {
        if kind == DeviceKind::Curtain && !self.is_on {
            self.percent = 0.0;
        }
        match &instruction.action {
            Action::Pause => return,
            Action::Activate | Action::Deactivate if kind != DeviceKind::Light => return,
            Action::TurnOff => return self.is_on = false,
            Action::TurnOn if kind == DeviceKind::Curtain => self.percent = 100.0,
            Action::TurnOn if self.percent == 0.0 => self.percent = 80.0,
            Action::TurnOn => {}
            Action::Deactivate => *self = Self::default(),
            Action::Activate => self.set_mood(instruction.target.device.trim_end_matches(" Mode")),
            Action::Set(attribute, Value::Number(number)) => self.set_number(*attribute, |_, _| *number),
            Action::Set(Attribute::Color, Value::Name(name)) => self.set_colour(name),
            Action::Set(Attribute::Mode, Value::Name(name)) => self.set_mood(name),
            Action::Set(_, Value::Name(name)) => {
                self.wind_speed = WIND_SPEEDS.iter().position(|speed| speed == name).unwrap_or(1)
            }
            Action::AdjustUp(Attribute::WindSpeed) => self.wind_speed = (self.wind_speed + 1).min(2),
            Action::AdjustDown(Attribute::WindSpeed) => self.wind_speed = self.wind_speed.saturating_sub(1),
            Action::AdjustUp(attribute) => self.set_number(*attribute, |now, step| now + step),
            Action::AdjustDown(attribute) => self.set_number(*attribute, |now, step| now - step),
        }
        self.is_on = self.percent > 0.0;
    }

    fn set_number(&mut self, attribute: Attribute, change: impl Fn(f32, f32) -> f32) {
        let (setting, step) = match attribute {
            Attribute::Temperature => (&mut self.celsius, 1.0),
            Attribute::ColorTemperature => {
                self.colour = None;
                (&mut self.kelvin, 800.0)
            }
            _ => (&mut self.percent, 20.0),
        };
        let (low, high) = attribute.range().unwrap_or((0.0, 100.0));
        *setting = change(*setting, step).clamp(low, high);
    }

    fn set_colour(&mut self, name: &str) {
        let name = name.to_lowercase();
        let last_word = name.rsplit(' ').next().unwrap_or_default();
        self.colour =
            colours::css_rgb(&name.replace(' ', "")).or(colours::css_rgb(last_word)).filter(|_| last_word != "white");
        self.kelvin =
            if name.starts_with("warm") || !name.contains("white") && name != "daylight" { 2_700.0 } else { 5_800.0 };
    }

    fn set_mood(&mut self, name: &str) {
        self.mode = name.into();
        let (percent, colour) = match name {
            "Sleeping" | "Away" | "Holiday" => (0.0, "warm white"),
            "Movie" | "Cinema" => (20.0, "slate blue"),
            "Romantic" | "Romance" | "Candle Light" => (30.0, "coral"),
            "Relax" | "Leisure" | "Soft" | "Eco" => (45.0, "warm white"),
            "Party" => (90.0, "magenta"),
            "Reading" | "Meeting" | "Wakeup" => (100.0, "white"),
            _ => (80.0, "warm white"),
        };
        self.percent = percent;
        self.set_colour(colour);
    }
}
