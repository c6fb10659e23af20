//! The database as a whole: reaching it, its schema, and copying, checking and tidying it.

pub mod copy;
pub mod inspect;
pub mod listener;
pub mod location;
pub mod lock;
pub mod pool;
pub mod restore;
pub mod schema;
pub mod upkeep;
pub mod wiping;
