//! Gives a browser's copy, such as `life (1).h`, its first name back.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::course::browsers_copy;
use crate::marking::class::files::{files_in, name_of, text_of};

/// The latest copy gets the name, if that is free and no other file uses the copy's own.
pub(super) fn restore_names(folder: &Path) -> Result<()> {
    let files = files_in(folder)?;
    let mut copies: Vec<(&PathBuf, (String, u32))> =
        files.iter().filter_map(|file| Some((file, browsers_copy(&name_of(file))?))).collect();
    if copies.is_empty() {
        return Ok(());
    }
    copies.sort_by_key(|&(_, (_, number))| Reverse(number));
    for file in &files {
        let text = text_of(file)?;
        copies.retain(|&(copy, _)| copy == file || !text.contains(&name_of(copy)));
    }
    for (copy, (first_name, _)) in copies {
        let first = copy.with_file_name(first_name);
        if !first.exists() {
            fs::rename(copy, first)?;
        }
    }
    Ok(())
}
