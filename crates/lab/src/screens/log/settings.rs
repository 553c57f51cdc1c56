//! Sensors and labels. Each change is an edit: it is saved at once, and the log is read again.

use hearth_core::{
    formats::{LabelUse, SensorUse},
    home::{ACTIVITIES, SensorKind},
};
use hearth_project::{Edit, Reading};
use yew::prelude::*;

use super::{files::files_card, questions::ChangeAnswers};
use crate::{
    page::{
        lab::{Lab, use_lab},
        session::Session,
    },
    parts::{
        activities::title,
        controls::{bare_select, checkbox, table},
    },
    wording::{spaced, thousands},
};

/// More rows than this are for the command line.
pub(super) const MOST_ROWS: usize = 300;
/// The option, beside the kinds of sensor, that leaves one out.
const LEAVE_OUT: &str = "out";

#[component]
pub fn Settings() -> Html {
    let lab = use_lab();
    let Some(session) = lab.session() else { return Html::default() };
    html! { <>
        <div class="halves">
            {sensors_card(&lab, &session)}
            {labels_card(&lab, &session)}
        </div>
        {files_card(&lab, &session)}
        <ChangeAnswers project={session.origin.project.clone()} />
    </> }
}

pub(super) fn on_reading<E>(lab: &Lab, session: &Session, change: impl Fn(E) -> Reading + 'static) -> Callback<E> {
    lab.on_edit(&session.origin.project, move |event| Edit::Read(change(event)))
}

fn sensors_card(lab: &Lab, session: &Session) -> Html {
    let mut sensors: Vec<_> = session.overview.reports.iter().flat_map(|report| &report.sensor_list).collect();
    sensors.sort_by_key(|sensor| &sensor.name);
    sensors.dedup_by_key(|sensor| &sensor.name);
    let rows = sensors.into_iter().take(MOST_ROWS).map(|sensor| sensor_row(lab, session, sensor));
    html! {
        <section class="card short">
            <h2>{"Sensors"}</h2>
            {table("Sensors", ["Sensor", "Room", "Events", "Kind"], rows)}
        </section>
    }
}

fn sensor_row(lab: &Lab, session: &Session, used: &SensorUse) -> Html {
    let options = &session.document.options;
    let current = if options.left_out.contains(&used.name) {
        LEAVE_OUT
    } else {
        options.kinds.get(&used.name).unwrap_or(&used.kind).name()
    };
    let sensor = used.name.clone();
    let pick = on_reading(lab, session, move |choice: String| match SensorKind::named(&choice) {
        Some(kind) => Reading::SensorKind { sensor: sensor.clone(), kind },
        None => Reading::LeaveOut { sensor: sensor.clone() },
    });
    let kinds = SensorKind::ALL
        .map(|kind| (kind.name(), title(kind.name())))
        .into_iter()
        .chain([(LEAVE_OUT, "Leave out".into())]);
    let room = match session.plan.sensor(&used.name) {
        Some(_) => session.plan.room_of_sensor(&used.name).map(|room| &room.name),
        None => used.room.as_ref(),
    };
    html! {
        <tr key={used.name.clone()}>
            <th scope="row">{&used.name}</th>
            <td>{room.map(|room| spaced(room))}</td>
            <td>{thousands(used.events)}</td>
            <td>{bare_select(&format!("Kind of {}", used.name), current, kinds, pick)}</td>
        </tr>
    }
}

fn labels_card(lab: &Lab, session: &Session) -> Html {
    let mut labels: Vec<_> = session.overview.reports.iter().flat_map(|report| &report.label_mapping).collect();
    labels.sort_by_key(|used| &used.label);
    labels.dedup_by_key(|used| &used.label);
    let rows = labels.iter().take(MOST_ROWS).map(|used| label_row(lab, session, used));
    let set_keep = on_reading(lab, session, Reading::KeepLabels);
    html! {
        <section class="card short">
            <div class="heading">
                <h2>{"Labels"}</h2>
                if !labels.is_empty() {
                    {checkbox("Keep the log's own labels", session.document.options.keep_labels, set_keep)}
                }
            </div>
            if labels.is_empty() {
                <p class="muted">{"The files have no labels. You can add your own on the Day screen."}</p>
            } else {
                {table("Labels", ["Label", "Events", "Activity"], rows)}
            }
        </section>
    }
}

fn label_row(lab: &Lab, session: &Session, used: &LabelUse) -> Html {
    let label = used.label.clone();
    let current = session.document.options.label_map.get(&label).unwrap_or(&used.activity);
    let mut options = vec![("", "Not scored".into())];
    options.extend(ACTIVITIES.map(|name| (name, title(name))));
    if !ACTIVITIES.contains(&label.as_str()) {
        options.push((&used.label, format!("Its own: {label}")));
    }
    let pick = on_reading(lab, session, move |activity: String| Reading::MapLabel {
        label: label.clone(),
        activity: (!activity.is_empty()).then_some(activity),
    });
    let name = format!("Activity for {}", used.label);
    html! {
        <tr key={used.label.clone()}>
            <th scope="row">{&used.label}</th>
            <td>{thousands(used.events)}</td>
            <td>{bare_select(&name, current.as_deref().unwrap_or_default(), options, pick)}</td>
        </tr>
    }
}
