//! A check in words.
