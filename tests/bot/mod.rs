//! The whole bot but its adapters: the real handlers, store, timers and delivery, on a clock that the test turns.
//!
//! These tests reach private modules, so `src/lib.rs` includes them in the library's own test build.

mod access;
mod backups;
mod clocks;
mod club;
mod computer;
mod control;
mod delivery;
mod door;
mod fair_clocks;
mod fair_play;
mod fixture;
mod following;
mod friends;
mod games;
mod inline;
mod intentions;
mod invitations;
mod lessons;
mod limits;
mod live;
mod matches;
mod membership;
mod net;
mod nights;
mod offers;
mod owner;
#[path = "../servers/port.rs"]
mod port;
// Parts of it serve only the platforms' tests.
#[allow(dead_code)]
#[path = "../servers/postgres.rs"]
mod postgres;
mod private_boards;
mod puzzles;
mod simulation;
mod slow_game;
mod store;
mod tournaments;
mod trying;
mod turns;
mod world;
mod zones;
