//! How a job answers the page.

use crate::messages::Reply;

/// Sends a reply while the job goes on.
pub type Outbox<'a> = &'a dyn Fn(Reply);

/// A job's result, or the reply that says why there is none.
pub type Outcome<T = Reply> = Result<T, Box<Reply>>;

pub fn failure(cause: impl ToString) -> Box<Reply> {
    Box::new(Reply::Failed(cause.to_string()))
}
