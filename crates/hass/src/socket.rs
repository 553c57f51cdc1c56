//! What a program supplies to reach Home Assistant, and the ways in which that fails.

use std::time::Duration;

/// An open WebSocket, and a timer.
pub trait Socket {
    fn send(&mut self, text: String) -> impl Future<Output = Result<(), Fault>>;

    /// If the future is dropped before it is ready, no message may be lost.
    fn receive(&mut self) -> impl Future<Output = Result<String, Fault>>;

    fn pause(length: Duration) -> impl Future<Output = ()>;
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    /// Each further try would put a warning in the user's Home Assistant, and may get this machine banned.
    #[error("Home Assistant rejected the token, so it is not tried again; make a new one under your profile")]
    Rejected,
    /// The connection is of no more use, but a new one may work.
    #[error("{0}")]
    Lost(String),
    /// Home Assistant said no to one request.
    #[error("Home Assistant refused: {0}")]
    Refused(String),
}

impl Fault {
    pub fn closed() -> Self {
        Self::Lost("the connection to Home Assistant was closed".into())
    }
}
