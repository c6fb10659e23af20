//! A unit of work, the cache that it reads through, and whom its commit wakes.

pub mod cache;
pub mod changes;
pub mod revisions;
pub mod signals;
pub mod transaction;
pub mod write;
