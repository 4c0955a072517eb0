//! Lists objects: in a sentence, in a table and in JSON.

use std::io::Write;

use anyhow::Result;

use crate::life::objects::{Inventory, names};
use crate::support::text::{counted, grouped, json_string, listed};

/// The kinds of object that a sentence names.
const MOST_LISTED: usize = 3;

/// "8 blocks, 6 gliders, 4 beehives, and so on".
pub(crate) fn phrase(objects: &Inventory) -> String {
    let mut kinds = Vec::new();
    let mut unnamed = 0;
    for (object, count) in objects.ranked() {
        match object.name() {
            Some(name) if count == 1 => kinds.push(format!("1 {name}")),
            Some(name) => kinds.push(format!("{} {}", grouped(count), names::plural(name))),
            None => unnamed += count,
        }
    }
    if unnamed > 0 {
        kinds.push(counted(grouped(unnamed), "unnamed object"));
    }
    if kinds.len() > MOST_LISTED {
        kinds[..MOST_LISTED].join(", ") + ", and so on"
    } else {
        listed(kinds, "and")
    }
}

/// An object from apgcode to count, the commonest first.
pub(crate) fn json(objects: &Inventory) -> String {
    json_map(
        objects.ranked().into_iter().map(|(object, count)| (object.apgcode(), count.to_string())),
    )
}

/// The values are JSON already.
pub(crate) fn json_map<'a>(pairs: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let pairs: Vec<String> =
        pairs.into_iter().map(|(key, value)| format!("{}:{value}", json_string(key))).collect();
    format!("{{{}}}", pairs.join(","))
}

/// Writes rows in columns, of which the first `numbers` are set to the right.
/// The last column may be of any length, so apgcodes go there.
pub(crate) fn write_table(rows: &[Vec<String>], numbers: usize, out: &mut dyn Write) -> Result<()> {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    for row in rows {
        let mut line = String::new();
        for (column, (text, width)) in row.iter().zip(&widths).enumerate() {
            line += &if column < numbers {
                format!("  {text:>width$}")
            } else {
                format!("  {text:<width$}")
            };
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
