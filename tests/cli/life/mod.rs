//! `life` and its commands.

mod census;
mod check;
mod classroom;
mod dialogue;
mod formats;
#[cfg(unix)]
mod grade;
mod growth;
mod identify;
mod pasted;
mod reading;
mod rules;
