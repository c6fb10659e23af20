/// What is sent first, when not everything can be at once. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::FromRepr)]
#[repr(i64)]
pub enum Priority {
    /// A board that a clock is waiting for.
    Clock = -1,
    /// The board of someone who has just acted.
    Live = 0,
    ClockWarning = 1,
    Reply = 2,
    Result = 3,
    Reminder = 4,
    /// A board that no one plays on.
    Spectator = 5,
}

impl Priority {
    pub(in crate::store) fn from_stored(number: i64) -> Priority {
        Priority::from_repr(number).unwrap_or(Priority::Live)
    }
}
