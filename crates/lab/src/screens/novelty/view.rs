//! The screen's views, and their names in the address.

use crate::page::route::{Key, Route};

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Trial,
    Grid,
    Watch,
}

impl View {
    pub const ALL: [Self; 3] = [Self::Trial, Self::Grid, Self::Watch];

    /// `None` if the address names a view that there is not.
    pub fn in_address() -> Option<Self> {
        let Some(slug) = Route::current().get::<String>(Key::View) else { return Some(Self::Trial) };
        Self::ALL.into_iter().find(|view| view.slug() == slug)
    }

    pub fn slug(self) -> &'static str {
        match self {
            Self::Trial => "trial",
            Self::Grid => "grid",
            Self::Watch => "watch",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Trial => "One trial",
            Self::Grid => "Grid",
            Self::Watch => "Has my home changed?",
        }
    }
}
