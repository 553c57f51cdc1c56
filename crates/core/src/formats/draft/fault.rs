//! Why a line gave no reading.

/// Each holds its message to the user.
#[derive(Debug)]
pub(crate) enum Fault {
    /// The line is reported, and reading goes on.
    Skip(String),
    /// The same, for a last line that is known to have been cut short.
    CutOff(String),
    /// The line is not meant as a reading. Such lines are counted under this text, which says what they are.
    Pass(&'static str),
    /// The whole import ends with an error.
    Refuse(String),
}
