//! The Hearth lab: a page that only draws, and workers that do the rest.

mod messages;
mod page;
mod parts;
mod screens;
mod wording;
mod worker;

/// One module is both the page and its workers, so the code that they share is downloaded once.
fn main() {
    match web_sys::window() {
        Some(_) => _ = yew::Renderer::<page::app::App>::new().render(),
        None => worker::serve_page(),
    }
}
