//! The folder of feedback pages.
//!
//! Each page ends with a checksum of its text. So a later run can replace its own pages, and leave
//! every other file alone, even a page to which the teacher has added a remark.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use crate::marking::class::files::{real_path, text_of};
use crate::marking::class::marks::GradedSubmission;

/// With a number and `.txt`, such a name fits every file system.
const LONGEST_NAME_BYTES: usize = 200;
const CHECKSUM_HEADING: &str = "\nChecksum of this page: ";
const CHECKSUM_BYTES: usize = 4;

pub(crate) struct FeedbackFolder {
    folder: PathBuf,
    /// In lower case, since some file systems do not tell the cases apart.
    taken: HashSet<String>,
    /// The files that were in the way of a page.
    pub(crate) left_alone: Vec<PathBuf>,
}

impl FeedbackFolder {
    pub(crate) fn new(folder: &Path, submissions: &Path) -> Result<FeedbackFolder> {
        ensure!(
            !real_path(folder)?.starts_with(submissions.canonicalize()?),
            "{} lies among the submissions, which are never changed; name a folder beside them",
            folder.display()
        );
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(FeedbackFolder { folder: folder.into(), taken: HashSet::new(), left_alone: Vec::new() })
    }

    pub(crate) fn write(&mut self, graded: &GradedSubmission, page: &str) -> Result<()> {
        let for_upload = graded.student.as_ref().and_then(|student| student.page_name.as_ref());
        let submission = for_upload.unwrap_or(&graded.name);
        let is_plain = |letter: char| letter.is_alphanumeric() || " _-.,".contains(letter);
        let letters = submission.char_indices().take_while(|&(at, _)| at < LONGEST_NAME_BYTES);
        let stem: String =
            letters.map(|(_, letter)| if is_plain(letter) { letter } else { '_' }).collect();
        let mut name = format!("{stem}.txt");
        let mut number = 1;
        while !self.claim(&name) {
            number += 1;
            name = format!("{stem} ({number}).txt");
        }
        let path = self.folder.join(name);
        fs::write(&path, with_checksum(page))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// Whether a page may be written under this name.
    fn claim(&mut self, name: &str) -> bool {
        if !self.taken.insert(name.to_lowercase()) {
            return false;
        }
        let path = self.folder.join(name);
        let is_free = path.symlink_metadata().map_or(true, |it| it.is_file() && is_own_page(&path));
        if !is_free {
            self.left_alone.push(path);
        }
        is_free
    }
}

fn with_checksum(page: &str) -> String {
    let digest = Sha256::digest(page);
    let digits: String =
        digest[..CHECKSUM_BYTES].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{page}{CHECKSUM_HEADING}{digits}\n")
}

fn is_own_page(file: &Path) -> bool {
    let text = text_of(file).unwrap_or_default();
    text.rsplit_once(CHECKSUM_HEADING).is_some_and(|(page, _)| with_checksum(page) == text)
}
