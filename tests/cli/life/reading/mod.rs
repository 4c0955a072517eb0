//! What `life` reads.

mod forms;
mod gzip;
mod patterns;
mod questions;
mod round_trips;
mod samples;
mod saved;
