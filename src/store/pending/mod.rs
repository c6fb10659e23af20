//! What is yet to be sent or done, and which process is there to do it.

pub mod deadlines;
pub mod leases;
pub mod outbox;
pub mod permits;
pub mod priority;
pub mod uptime;
pub mod views;
