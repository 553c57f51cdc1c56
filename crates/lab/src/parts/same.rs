//! A cheap way for Yew to tell whether something large has changed.

use std::rc::Rc;

/// Compared by identity, and not by content.
pub struct Same<T>(pub Rc<T>);

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
