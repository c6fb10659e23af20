//! Sessions and tournaments, and the results and ratings that come of them.

pub mod dice_keys;
pub mod history;
pub mod ratings;
pub mod results;
pub mod seasons;
pub mod sessions;
pub mod tournaments;
