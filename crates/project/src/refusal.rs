//! Why an edit cannot be made.

/// A refused edit changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("A name cannot be empty.")]
    EmptyName,
    #[error("There is already a room called \"{0}\".")]
    RoomNameTaken(String),
    #[error("That room already has a device called \"{0}\".")]
    DeviceNameTaken(String),
    #[error("A plan reaches {0} metres at most.")]
    TooFar(f32),
    #[error("Sensors come from the log, so they can only be moved.")]
    OnlyMovable,
    #[error("A log needs at least one file. To remove them all, delete it in the Library.")]
    LastFile,
    #[error("That is no longer there; it may have been removed in another tab.")]
    Gone,
    #[error("That has been changed in another tab since, so it was left as it is.")]
    ChangedSince,
}

/// The name without spaces around it.
pub(crate) fn tidy_name(name: &str) -> Result<String, Refusal> {
    match name.trim() {
        "" => Err(Refusal::EmptyName),
        name => Ok(name.to_owned()),
    }
}
