//! What was mistaken for what. A cell lists its moments, and each opens its day.

use hearth_core::{activity::Evaluation, home::Date};
use yew::prelude::*;

use crate::{
    messages::{Model, Moment, Reply, Request},
    page::{
        lab::{Lab, use_lab},
        route::{Key, Route},
        session::Edition,
    },
    parts::{
        activities::{tag, title},
        appearing::Revealed,
        controls::{row_of, table},
        day_links::address_of,
        time_axis::clock,
    },
    wording::{counted, thousands},
};

/// A moment opens with half an hour on show.
const ZOOM: u32 = 48;
const HOW_TO_READ: &str = "Rows are labels and columns are answers. Stronger orange is a commoner mistake. \
    Pick a cell to see when it happened.";

/// A cell of the matrix: the events with one label that were given one answer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cell {
    truth: usize,
    answer: usize,
}

impl Cell {
    /// The picked cell is in the address, so that Back returns to its list.
    fn picked(activities: usize) -> Option<Self> {
        let route = Route::current();
        let cell = Self { truth: route.get(Key::Label)?, answer: route.get(Key::Answer)? };
        (cell.truth.max(cell.answer) < activities).then_some(cell)
    }

    fn address(self) -> Route {
        Route::current().with(Key::Label, self.truth).with(Key::Answer, self.answer)
    }

    fn meaning(self, names: &[String]) -> String {
        format!("{} predicted as {}", title(&names[self.truth]), title(&names[self.answer]).to_lowercase())
    }
}

/// The commonest kind of mistake, after its number of events.
fn worst_cell(evaluation: &Evaluation) -> Option<(u32, Cell)> {
    let rows = evaluation.confusion.counts.iter().enumerate();
    rows.flat_map(|(truth, row)| row.iter().enumerate().map(move |(answer, count)| (*count, Cell { truth, answer })))
        .filter(|(count, cell)| *count > 0 && cell.truth != cell.answer)
        .max()
}

pub fn commonest_mistake(evaluation: &Evaluation) -> Option<Html> {
    let (count, cell) = worst_cell(evaluation)?;
    let text = format!("{}, on {}", cell.meaning(&evaluation.activity_order), counted(count as usize, "event"));
    Some(html! {
        <p class="advice">
            {"The commonest mistake: "}
            <a href={cell.address().href()}>{text}</a>{"."}
        </p>
    })
}

/// When a cell's events happened.
struct Listing {
    edition: Edition,
    cell: Cell,
    moments: Vec<Moment>,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub evaluation: Evaluation,
    /// The one that was scored.
    pub model: Model,
}

#[component]
pub fn Matrix(Props { evaluation, model }: &Props) -> Html {
    let lab = use_lab();
    let listing = use_state(|| None::<Listing>);
    let names = &evaluation.activity_order;
    let picked = Cell::picked(names.len());
    let question = picked.zip(lab.session().map(|session| session.edition));
    use_effect_with(question.clone(), {
        let (lab, set_listing) = (lab.clone(), listing.setter());
        move |question| {
            if let Some((cell, edition)) = question.clone() {
                list_moments(&lab, cell, edition, set_listing);
            }
        }
    });
    let current = listing.as_ref().filter(|listing| Some((listing.cell, listing.edition.clone())) == question);
    let dates = lab.session().map(|session| session.overview.dates.clone()).unwrap_or_default();
    html! {
        <section class="card matrix">
            <h2>{"Confusion"}</h2>
            <p class="muted">{HOW_TO_READ}</p>
            {matrix(evaluation, picked)}
            <div>
                if let Some(Listing { cell, moments, .. }) = current {
                    <Revealed key={cell.meaning(names)}>
                        <h3>{format!("{}: the longest runs", cell.meaning(names))}</h3>
                        <div class="toolbar moments">
                            {for moments.iter().map(|moment| link(moment, *model, &dates))}
                        </div>
                        if moments.is_empty() { <p class="muted">{"There are none in these results."}</p> }
                    </Revealed>
                } else if picked.is_some() {
                    <p class="muted" role="status">{"Finding when it happened…"}</p>
                }
            </div>
        </section>
    }
}

fn list_moments(lab: &Lab, cell: Cell, edition: Edition, set_listing: UseStateSetter<Option<Listing>>) {
    lab.ask(&Request::Moments { truth: cell.truth as u8, answer: cell.answer as u8 }, move |_, reply| {
        if let Reply::Moments(moments) = reply {
            set_listing.set(Some(Listing { edition: edition.clone(), cell, moments }));
        }
    });
}

fn matrix(evaluation: &Evaluation, picked: Option<Cell>) -> Html {
    let names = &evaluation.activity_order;
    let counts = &evaluation.confusion.counts;
    let is_used = |&own: &usize| (0..names.len()).any(|other| counts[own][other] + counts[other][own] > 0);
    let used: Vec<_> = (0..names.len()).filter(is_used).collect();
    let most_wrong = worst_cell(evaluation).map_or(0, |(count, _)| count);
    let draw_cell = |cell: Cell| {
        let count = counts[cell.truth][cell.answer];
        let is_right = cell.truth == cell.answer;
        // Right answers are shaded against their row, and mistakes against the commonest one.
        let darkest = if is_right { counts[cell.truth].iter().sum() } else { most_wrong };
        let share = f64::from(count) / f64::from(darkest.max(1));
        let shade = format!("shade-{}", (share * 4.0 + 0.4).round());
        let class = classes!("cell", if is_right { "good" } else { "bad" }, shade);
        let label = format!("{}: {}", counted(count as usize, "event"), cell.meaning(names));
        html! {
            <td>
                if count > 0 {
                    <button {class} aria-label={label} aria-pressed={(picked == Some(cell)).to_string()}
                        onclick={move |_| cell.address().go()}>
                        {thousands(count as usize)}
                    </button>
                }
            </td>
        }
    };
    let row = |&truth: &usize| row_of(tag(&names[truth]), used.iter().map(|&answer| draw_cell(Cell { truth, answer })));
    let header = ["Label".into()].into_iter().chain(used.iter().map(|&answer| title(&names[answer])));
    table("Confusion matrix", header, used.iter().map(row))
}

fn link(moment: &Moment, model: Model, dates: &[Date]) -> Html {
    let address = address_of(moment, model).with(Key::Zoom, ZOOM);
    let date = dates.get(moment.day).map_or(String::new(), ToString::to_string);
    let text = format!("{date} {} · {}", clock(moment.time.into()), counted(moment.events as usize, "event"));
    html! { <a class="button" href={address.href()}>{text}</a> }
}
