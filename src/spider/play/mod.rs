//! Playing a whole game: ants arrive, spiders plan, and turns are played.
//!
//! Start with `game.rs`, which has the loop of turns. `scenario/` reads a `setup.rs`, and the game
//! tells a sink each `event.rs`. `planner.rs` moves the spiders that no person plays: by a search,
//! or as the `hunter/`.

mod arrivals;
pub(crate) mod event;
pub(crate) mod field;
mod game;
mod hunter;
pub(crate) mod person;
mod planner;
pub(crate) mod player;
mod rivals;
pub(super) mod routes;
pub(crate) mod scenario;
pub(crate) mod setup;
mod waiting;
