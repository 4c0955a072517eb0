//! Writes JSON, one object a line.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

pub(crate) fn write_line(record: &impl Serialize, out: &mut (impl Write + ?Sized)) -> Result<()> {
    // As an `io::Error`, a closed pipe is still known as one.
    serde_json::to_writer(&mut *out, record).map_err(io::Error::from)?;
    Ok(out.write_all(b"\n")?)
}

/// Pairs that are written as an object, in their own order.
pub(crate) struct Object<Key, Value>(pub(crate) Vec<(Key, Value)>);

impl<Key: Serialize, Value: Serialize> Serialize for Object<Key, Value> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
