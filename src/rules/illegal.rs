use super::{Die, Point, Step};

/// Why a move is refused. Points are in the mover's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The mover has no checker on that point.
    #[error("there is no checker to move on {0}")]
    NoChecker(Point),
    /// The checker there is pinned.
    #[error("the checker on {0} is pinned")]
    Pinned(Point),
    /// Two or more opposing checkers hold that point.
    #[error("point {0} is closed")]
    Closed(Point),
    /// The mover's own checker is pinned there, and there is no counter-pin.
    #[error("point {0} is closed, since the mover's own checker is pinned there")]
    PinnedThere(Point),
    /// Checkers move from higher numbers to lower ones.
    #[error("{0} does not go from a higher point to a lower one")]
    Backward(Step),
    /// No die that is left, nor any sum of them, goes that far.
    #[error("the dice do not give {0}")]
    WrongDistance(Step),
    /// The dice add up, but the checker has nowhere to land on the way.
    #[error("{0} has no open point in between")]
    NoWayThrough(Step),
    /// Bearing off waits until every checker is on points 1 to 6.
    #[error("bearing off needs every checker in the last quarter")]
    NotAllInLastQuarter,
    /// Bearing off waits until the checker on this point is free.
    #[error("there is no bearing off while the checker on {0} is pinned")]
    BearOffWhilePinned(Point),
    /// A die larger than the point bears off only from the highest point, which is this one.
    #[error("a larger die bears off from the highest point, {0}")]
    HigherChecker(Point),
    /// Only one die can be played, so it must be this one.
    #[error("only one die can be played, so it must be the higher, {0}")]
    HigherDieFirst(Die),
    /// After this step the other die could not be played, though another play uses both.
    #[error("after {0} the other die cannot be played, and both must be")]
    WastesDie(Step),
    /// The turn is already complete.
    #[error("no die is left to play")]
    NoDieLeft,
}
