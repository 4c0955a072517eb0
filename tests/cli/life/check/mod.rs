//! `life check`.

mod styles;
mod verdicts;
