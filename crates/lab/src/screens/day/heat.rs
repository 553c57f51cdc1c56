//! How often each sensor fires: in the hours on show, or during one activity over the whole log.

use hearth_core::home::Layout;
use yew::prelude::*;

use crate::{
    messages::{Reply, Request},
    page::lab::Lab,
    parts::{
        activities::title,
        controls::{bare_select, store_in},
        playhead::Playhead,
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Heat {
    Off,
    HoursInView,
    Activity(usize),
}

impl Heat {
    /// Its value in the picker.
    fn value(self) -> String {
        match self {
            Self::Off => String::new(),
            Self::HoursInView => "view".into(),
            Self::Activity(index) => index.to_string(),
        }
    }

    fn from_value(value: String) -> Self {
        if value == Self::HoursInView.value() {
            Self::HoursInView
        } else {
            value.parse().map_or(Self::Off, Self::Activity)
        }
    }
}

pub struct HeatMap {
    choice: UseStateHandle<Heat>,
    /// By the log's sensors, as the worker counted them for the chosen activity.
    activity_firings: UseStateHandle<Vec<u32>>,
}

/// Counts again once the log `is_analysed`, since the predictions may then stand in for labels.
#[hook]
pub fn use_heat_map(lab: Lab, is_analysed: bool) -> HeatMap {
    let choice = use_state(|| Heat::Off);
    let activity_firings = use_state(Vec::new);
    let set_firings = activity_firings.setter();
    use_effect_with((*choice, is_analysed), move |(choice, _)| {
        if let Heat::Activity(index) = *choice
            && let Ok(activity) = u8::try_from(index)
        {
            lab.ask(&Request::Heat(activity), move |_, reply| {
                if let Reply::Heat(firings) = reply {
                    set_firings.set(firings);
                }
            });
        }
    });
    HeatMap { choice, activity_firings }
}

impl HeatMap {
    pub fn picker(&self, activities: &[String]) -> Html {
        let mut options =
            vec![(Heat::Off.value(), "No heat map".into()), (Heat::HoursInView.value(), "Heat: hours in view".into())];
        for (index, name) in activities.iter().enumerate() {
            options.push((Heat::Activity(index).value(), format!("Heat: {}", title(name).to_lowercase())));
        }
        bare_select("Heat map", &self.choice.value(), options, store_in(&self.choice).reform(Heat::from_value))
    }

    /// For each of the layout's sensors, its firings as a share of the busiest one's.
    pub fn shares(&self, layout: &Layout, playhead: &Playhead) -> Vec<f32> {
        let day = &playhead.day;
        let firings: Vec<f32> = match *self.choice {
            Heat::Off => Vec::new(),
            Heat::HoursInView => {
                let is_in_view =
                    |(time, value): &&(u32, f32)| *value > 0.0 && playhead.window.contains(f64::from(*time));
                day.readings_on(layout).map(|readings| readings.iter().filter(is_in_view).count() as f32).collect()
            }
            Heat::Activity(_) => {
                let firings = |name: &str| {
                    let id = day.sensors.iter().position(|sensor| sensor.name == name)?;
                    self.activity_firings.get(id).copied()
                };
                layout.sensors.iter().map(|placed| firings(&placed.name).unwrap_or_default() as f32).collect()
            }
        };
        let most = firings.iter().copied().fold(1.0, f32::max);
        firings.iter().map(|count| count / most).collect()
    }
}
