//! Sensors, labels and file roles. Changes gather in a draft, and reading again applies them.

use std::rc::Rc;

use hearth_core::{
    formats::{LabelUse, Report, SensorUse},
    home::{ACTIVITIES, SensorKind},
};
use web_sys::File;
use yew::prelude::*;

use crate::{
    messages::{FileRole, Project},
    page::lab::{Lab, Session, use_lab},
    parts::{
        activities::title,
        controls::{Picks, bare_select, checkbox, file_button, input, table},
    },
    wording::thousands,
};

/// More rows than this are for the command line.
const MOST_ROWS: usize = 300;
const ROLES: [(FileRole, &str); 3] =
    [(FileRole::Automatic, "Automatic"), (FileRole::Training, "Training"), (FileRole::Test, "Test")];
/// The option, beside the kinds of sensor, that leaves one out.
const LEAVE_OUT: &str = "out";
const AUTOMATIC_ROLE: &str =
    "Automatic: the first two thirds of the days train, or a training log does when it comes with episodes.";

/// Changes that are not applied yet. They lapse when the open project is no longer their `original`.
struct Unapplied {
    original: Project,
    project: Project,
}

struct Draft {
    project: Project,
    set: UseStateSetter<Option<Unapplied>>,
    original: Project,
}

impl Draft {
    fn edit<T>(self: &Rc<Self>, change: impl Fn(&mut Project, T) + 'static) -> Callback<T> {
        let draft = self.clone();
        Callback::from(move |value| {
            let mut project = draft.project.clone();
            change(&mut project, value);
            draft.set.set(Some(Unapplied { original: draft.original.clone(), project }));
        })
    }
}

#[component]
pub fn Settings() -> Html {
    let lab = use_lab();
    let unapplied = use_state(|| None::<Unapplied>);
    let Some(session) = lab.session() else { return Html::default() };
    let original = session.kept.project.clone();
    let project = match &*unapplied {
        Some(unapplied) if unapplied.original == original => unapplied.project.clone(),
        _ => original.clone(),
    };
    let draft = Rc::new(Draft { project, set: unapplied.setter(), original });
    let apply = {
        let project = draft.project.clone();
        lab.on(move |lab, _| lab.change_project(|own| *own = project.clone()))
    };
    html! { <>
        if draft.project != draft.original {
            <div class="advice toolbar sticky">
                <p>{"Your changes take effect when the log is read again."}</p>
                <span class="spacer" />
                <button class="primary" onclick={apply}>{"Apply changes"}</button>
            </div>
        }
        <div class="halves">
            {sensors_card(&draft, &session.overview.reports)}
            {labels_card(&draft, &session.overview.reports)}
        </div>
        {files_card(&lab, &draft, &session)}
    </> }
}

fn sensors_card(draft: &Rc<Draft>, reports: &[Report]) -> Html {
    let mut sensors: Vec<_> = reports.iter().flat_map(|report| &report.sensor_list).collect();
    sensors.sort_by_key(|sensor| &sensor.name);
    sensors.dedup_by_key(|sensor| &sensor.name);
    let rows = sensors.into_iter().take(MOST_ROWS).map(|sensor| sensor_row(draft, sensor));
    html! {
        <section class="card short">
            <h2>{"Sensors"}</h2>
            {table("Sensors", ["Sensor", "Room", "Events", "Kind"], rows)}
        </section>
    }
}

fn labels_card(draft: &Rc<Draft>, reports: &[Report]) -> Html {
    let mut labels: Vec<_> = reports.iter().flat_map(|report| &report.label_mapping).collect();
    labels.sort_by_key(|used| &used.label);
    labels.dedup_by_key(|used| &used.label);
    let rows = labels.iter().take(MOST_ROWS).map(|used| label_row(draft, used));
    let set_keep = draft.edit(|project, keep| project.options.keep_labels = keep);
    html! {
        <section class="card short">
            <div class="heading">
                <h2>{"Labels"}</h2>
                if !labels.is_empty() {
                    {checkbox("Keep the log's own labels", draft.project.options.keep_labels, set_keep)}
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

fn files_card(lab: &Lab, draft: &Rc<Draft>, session: &Session) -> Html {
    let rows = session.kept.files.iter().enumerate().take(MOST_ROWS).map(|(index, file)| file_row(draft, index, file));
    let zone = draft.project.options.time_zone.as_ref().or(session.overview.reports[0].time_zone.as_ref());
    let set_zone = draft.edit(|project, zone: String| project.options.time_zone = Some(zone.trim().into()));
    html! {
        <section class="card short">
            <div class="heading">
                <h2>{"Files"}</h2>
                {file_button("Add files", "", Picks::AnyFiles, lab.on(Lab::add_files))}
            </div>
            {table("Files", ["File", "Role"], rows)}
            <p class="muted">{AUTOMATIC_ROLE}</p>
            if let Some(zone) = zone { {input("The home's time zone", "text", zone, set_zone)} }
        </section>
    }
}

fn file_row(draft: &Rc<Draft>, index: usize, file: &File) -> Html {
    let pick = draft.edit(move |project, picked: String| {
        let role = ROLES.into_iter().find(|(_, name)| *name == picked);
        project.roles[index] = role.map_or(FileRole::Automatic, |(role, _)| role);
    });
    let (_, current) = ROLES[draft.project.roles[index] as usize];
    let options = ROLES.map(|(_, name)| (name, name));
    html! {
        <tr>
            <th scope="row">{file.name()}</th>
            <td>{bare_select(&format!("Role of {}", file.name()), current, options, pick)}</td>
        </tr>
    }
}

fn sensor_row(draft: &Rc<Draft>, sensor: &SensorUse) -> Html {
    let name = sensor.name.clone();
    let options = &draft.project.options;
    let current = if options.left_out.contains(&name) {
        LEAVE_OUT
    } else {
        options.kinds.get(&name).unwrap_or(&sensor.kind).name()
    };
    let pick = draft.edit(move |project, choice: String| {
        project.options.left_out.retain(|other| *other != name);
        match SensorKind::named(&choice) {
            Some(kind) => _ = project.options.kinds.insert(name.clone(), kind),
            None => project.options.left_out.push(name.clone()),
        }
    });
    let kinds = SensorKind::ALL
        .map(|kind| (kind.name(), title(kind.name())))
        .into_iter()
        .chain([(LEAVE_OUT, "Leave out".into())]);
    html! {
        <tr>
            <th scope="row">{&sensor.name}</th>
            <td>{sensor.room.as_deref().unwrap_or_default()}</td>
            <td>{thousands(sensor.events)}</td>
            <td>{bare_select(&format!("Kind of {}", sensor.name), current, kinds, pick)}</td>
        </tr>
    }
}

fn label_row(draft: &Rc<Draft>, used: &LabelUse) -> Html {
    let label = used.label.clone();
    let current = draft.project.options.label_map.get(&label).unwrap_or(&used.activity).as_deref().unwrap_or_default();
    let mut options = vec![("", "Not scored".into())];
    options.extend(ACTIVITIES.map(|name| (name, title(name))));
    if !ACTIVITIES.contains(&label.as_str()) {
        options.push((&used.label, format!("Its own: {label}")));
    }
    let pick = draft.edit(move |project, activity: String| {
        project.options.label_map.insert(label.clone(), (!activity.is_empty()).then_some(activity));
    });
    html! {
        <tr>
            <th scope="row">{&used.label}</th>
            <td>{thousands(used.events)}</td>
            <td>{bare_select(&format!("Activity for {}", used.label), current, options, pick)}</td>
        </tr>
    }
}
