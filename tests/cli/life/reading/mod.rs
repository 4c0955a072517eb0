//! What `life` reads.

mod forms;
mod gzip;
mod patterns;
mod samples;
mod saved;
