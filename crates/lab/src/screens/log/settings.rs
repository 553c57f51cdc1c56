//! Sensors, labels and file roles. Changes gather in a draft, and reading again applies them.

use std::rc::Rc;

use hearth_core::{
    formats::{LabelUse, SensorUse},
    home::{ACTIVITIES, SensorKind},
};
use yew::prelude::*;

use crate::{
    messages::{FileRole, Project},
    page::lab::{Lab, use_lab},
    parts::{
        activities::title,
        controls::{bare_select, checkbox, file_button, input, table},
    },
    wording::thousands,
};

/// More rows than this are for the command line.
const MOST_ROWS: usize = 300;
const ROLES: [(FileRole, &str); 3] =
    [(FileRole::Automatic, "Automatic"), (FileRole::Training, "Training"), (FileRole::Test, "Test")];

struct Draft {
    project: Project,
    set: UseStateSetter<Option<(Project, Project)>>,
    original: Project,
}

impl Draft {
    fn edit<T>(self: &Rc<Self>, change: impl Fn(&mut Project, T) + 'static) -> Callback<T> {
        let draft = self.clone();
        Callback::from(move |value| {
            let mut project = draft.project.clone();
            change(&mut project, value);
            draft.set.set(Some((draft.original.clone(), project)));
        })
    }
}

#[component]
pub fn Settings() -> Html {
    let (lab, edited) = (use_lab(), use_state(|| None::<(Project, Project)>));
    let Some(session) = lab.session() else { return Html::default() };
    let original = session.kept.project.clone();
    let project =
        edited.as_ref().filter(|(base, _)| *base == original).map_or(&original, |(_, project)| project).clone();
    let draft = Rc::new(Draft { project, set: edited.setter(), original });
    let reports = &session.overview.reports;
    let mut sensors: Vec<_> = reports.iter().flat_map(|report| &report.sensor_list).collect();
    sensors.sort_by_key(|sensor| &sensor.name);
    sensors.dedup_by_key(|sensor| &sensor.name);
    let mut labels: Vec<_> = reports.iter().flat_map(|report| &report.label_mapping).collect();
    labels.sort_by_key(|used| &used.label);
    labels.dedup_by_key(|used| &used.label);
    let file_row = |(index, file): (usize, &web_sys::File)| {
        let pick = draft.edit(move |project, name: String| {
            project.roles[index] = ROLES.iter().find(|role| role.1 == name).map_or(FileRole::Automatic, |role| role.0)
        });
        let role = ROLES[draft.project.roles[index] as usize].1;
        html! { <tr><th scope="row">{file.name()}</th><td>{bare_select(&format!("Role of {}", file.name()), role, ROLES.map(|role| (role.1, role.1)), pick)}</td></tr> }
    };
    let apply = {
        let project = draft.project.clone();
        lab.on(move |lab, _| lab.change_project(|own| *own = project.clone()))
    };
    html! { <>
        if draft.project != draft.original {
            <div class="advice toolbar sticky"><p>{"Your changes take effect when the log is read again."}</p><span class="spacer" /><button class="primary" onclick={apply}>{"Apply changes"}</button></div>
        }
        <div class="halves">
            <section class="card short">
                <h2>{"Sensors"}</h2>
                {table("Sensors", ["Sensor", "Room", "Events", "Kind"], sensors.into_iter().take(MOST_ROWS).map(|sensor| sensor_row(&draft, sensor)))}
            </section>
            <section class="card short">
                <div class="heading">
                    <h2>{"Labels"}</h2>
                    if !labels.is_empty() { {checkbox("Keep the log's own labels", draft.project.options.keep_labels, draft.edit(|project, keep| project.options.keep_labels = keep))} }
                </div>
                if labels.is_empty() { <p class="muted">{"The files have no labels. You can add your own on the Day screen."}</p> } else {
                    {table("Labels", ["Label", "Events", "Activity"], labels.into_iter().take(MOST_ROWS).map(|used| label_row(&draft, used)))}
                }
            </section>
        </div>
        <section class="card short">
            <div class="heading"><h2>{"Files"}</h2>{file_button("Add files", "", "", lab.on(Lab::add_files))}</div>
            {table("Files", ["File", "Role"], session.kept.files.iter().enumerate().take(MOST_ROWS).map(file_row))}
            <p class="muted">{"Automatic: the first two thirds of the days train, or a training log does when it comes with episodes."}</p>
            if let Some(zone) = draft.project.options.time_zone.as_ref().or(reports[0].time_zone.as_ref()) {
                {input("The home's time zone", "text", zone, draft.edit(|project, zone: String| project.options.time_zone = Some(zone.trim().into())))}
            }
        </section>
    </> }
}

fn sensor_row(draft: &Rc<Draft>, sensor: &SensorUse) -> Html {
    let (name, options) = (sensor.name.clone(), &draft.project.options);
    let current =
        if options.left_out.contains(&name) { "out" } else { options.kinds.get(&name).unwrap_or(&sensor.kind).name() };
    let pick = draft.edit(move |project, choice: String| {
        project.options.left_out.retain(|other| *other != name);
        match SensorKind::named(&choice) {
            Some(kind) => _ = project.options.kinds.insert(name.clone(), kind),
            None => project.options.left_out.push(name.clone()),
        }
    });
    let kinds =
        SensorKind::ALL.map(|kind| (kind.name(), title(kind.name()))).into_iter().chain([("out", "Leave out".into())]);
    html! {
        <tr>
            <th scope="row">{&sensor.name}</th><td>{sensor.room.as_deref().unwrap_or_default()}</td><td>{thousands(sensor.events)}</td>
            <td>{bare_select(&format!("Kind of {}", sensor.name), current, kinds, pick)}</td>
        </tr>
    }
}

fn label_row(draft: &Rc<Draft>, used: &LabelUse) -> Html {
    let label = used.label.clone();
    let current = draft.project.options.label_map.get(&label).unwrap_or(&used.activity).as_deref().unwrap_or_default();
    let own =
        Some((used.label.as_str(), format!("Its own: {label}"))).filter(|_| !ACTIVITIES.contains(&label.as_str()));
    let options = [("", "Not scored".into())].into_iter().chain(ACTIVITIES.map(|name| (name, title(name)))).chain(own);
    let pick = draft.edit(move |project, activity: String| {
        _ = project.options.label_map.insert(label.clone(), Some(activity).filter(|name| !name.is_empty()))
    });
    html! { <tr><th scope="row">{&used.label}</th><td>{thousands(used.events)}</td><td>{bare_select(&format!("Activity for {}", used.label), current, options, pick)}</td></tr> }
}
