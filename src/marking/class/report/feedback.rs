//! The folder of feedback pages.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// With a number and `.txt`, such a name fits every file system.
const LONGEST_NAME_BYTES: usize = 200;

pub(crate) struct FeedbackFolder {
    folder: PathBuf,
    /// In lower case, since some file systems do not tell the cases apart.
    taken: HashSet<String>,
}

impl FeedbackFolder {
    pub(crate) fn new(folder: &Path, submissions: &Path) -> Result<FeedbackFolder> {
        ensure!(
            !real_path(folder)?.starts_with(submissions.canonicalize()?),
            "{} lies among the submissions, which are never changed; name a folder beside them",
            folder.display()
        );
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(FeedbackFolder { folder: folder.into(), taken: HashSet::new() })
    }

    pub(crate) fn write(&mut self, submission: &str, page: &str) -> Result<()> {
        let is_plain = |letter: char| letter.is_alphanumeric() || " _-.,".contains(letter);
        let letters = submission.char_indices().take_while(|&(at, _)| at < LONGEST_NAME_BYTES);
        let stem: String =
            letters.map(|(_, letter)| if is_plain(letter) { letter } else { '_' }).collect();
        let mut name = format!("{stem}.txt");
        let mut number = 1;
        while !self.taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem} ({number}).txt");
        }
        let path = self.folder.join(name);
        fs::write(&path, page).with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Where a folder will be once it is made.
fn real_path(folder: &Path) -> Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(folder)?.components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            part => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    Ok(real)
}
