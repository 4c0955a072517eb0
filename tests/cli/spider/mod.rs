//! `spider` and its commands.

mod check;
mod compare_and_audit;
mod compare_games;
mod hunter;
mod pictures;
mod play;
mod rivals;
mod rules;
mod scenarios;
