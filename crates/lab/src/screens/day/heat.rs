//! How often each sensor fires: in the hours on show, or during one activity over the whole log.

use hearth_core::home::Layout;
use yew::prelude::*;

use crate::{
    messages::{Reply, Request},
    page::{
        lab::Lab,
        session::{Edition, Session},
    },
    parts::{
        activities::title,
        controls::{bare_select, store_in},
        playhead::Playhead,
    },
};

const ACTIVITY_PREFIX: &str = "during ";

#[derive(Clone, PartialEq)]
enum Heat {
    Off,
    HoursInView,
    /// By name, since retraining may put the activities in another order.
    Activity(String),
}

impl Heat {
    /// Its value in the picker.
    fn value(&self) -> String {
        match self {
            Self::Off => String::new(),
            Self::HoursInView => "view".into(),
            Self::Activity(name) => format!("{ACTIVITY_PREFIX}{name}"),
        }
    }

    fn from_value(value: String) -> Self {
        match value.strip_prefix(ACTIVITY_PREFIX) {
            Some(name) => Self::Activity(name.into()),
            None if value == Self::HoursInView.value() => Self::HoursInView,
            None => Self::Off,
        }
    }
}

pub struct HeatMap {
    choice: Heat,
    on_pick: Callback<Heat>,
    /// By the log's sensors, as the worker counted them for the chosen activity. Empty until it has.
    activity_firings: Vec<u32>,
}

/// Counts again for each edition of the results, since predictions stand in for missing labels.
#[hook]
pub fn use_heat_map(lab: &Lab, session: &Session) -> HeatMap {
    let picked = use_state(|| Heat::Off);
    let counted = use_state(|| None::<((Edition, u8), Vec<u32>)>);
    let place = session.day.activities.iter().position(|name| Heat::Activity(name.clone()) == *picked);
    let question = place.map(|place| (session.edition.clone(), place as u8));
    use_effect_with(question.clone(), {
        let (lab, set_counted) = (lab.clone(), counted.setter());
        move |question| {
            let Some(question) = question.clone() else { return };
            lab.ask(&Request::Heat(question.1), move |_, reply| {
                if let Reply::Heat(firings) = reply {
                    set_counted.set(Some((question.clone(), firings)));
                }
            });
        }
    });
    let current = counted.as_ref().filter(|(asked, _)| Some(asked) == question.as_ref());
    let is_gone = matches!(*picked, Heat::Activity(_)) && place.is_none();
    HeatMap {
        choice: if is_gone { Heat::Off } else { (*picked).clone() },
        on_pick: store_in(&picked),
        activity_firings: current.map(|(_, firings)| firings.clone()).unwrap_or_default(),
    }
}

impl HeatMap {
    pub fn picker(&self, activities: &[String]) -> Html {
        let mut options =
            vec![(Heat::Off.value(), "No heat map".into()), (Heat::HoursInView.value(), "Heat: hours in view".into())];
        for name in activities {
            options.push((Heat::Activity(name.clone()).value(), format!("Heat: {}", title(name).to_lowercase())));
        }
        bare_select("Heat map", &self.choice.value(), options, self.on_pick.reform(Heat::from_value))
    }

    /// For each of the layout's sensors, its firings as a share of the busiest one's.
    pub fn shares(&self, layout: &Layout, playhead: &Playhead) -> Vec<f32> {
        let day = &playhead.day;
        let firings: Vec<f32> = match self.choice {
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
