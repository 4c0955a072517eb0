//! Playing a whole game: ants arrive, spiders plan, and turns are played.
//!
//! Start with `game.rs`, which has the loop of turns.

pub(super) mod arrivals;
pub(super) mod event;
pub(super) mod field;
mod game;
mod hunter;
pub(super) mod person;
mod planner;
pub(super) mod player;
mod rivals;
pub(super) mod routes;
pub(super) mod setup;
mod waiting;
