//! Tells how many programs some loose files make up.

use std::collections::BTreeSet;
use std::path::Path;

use super::language::Language;
use super::project::BUILD_FILES;
use super::source::{SourceFile, is_in_word};
use crate::marking::class::files::{is_header, is_zip, name_of, text_of};

/// Files that come with a program, by their names in lower case and without an extension.
const COMPANIONS: [&str; 3] = ["readme", "license", "__init__"];

/// A file that may belong with others.
pub(in crate::marking::class) struct LooseFile {
    /// Its path is the name that the student gave it.
    source: SourceFile,
    /// It is source code with a start, or an archive that may hold some.
    is_program: bool,
}

/// A file that no other needs, with those that it needs. All are places in a list.
pub(in crate::marking::class) struct Bundle {
    pub(in crate::marking::class) head: usize,
    pub(in crate::marking::class) files: BTreeSet<usize>,
}

impl LooseFile {
    /// A file that cannot be read counts as empty.
    pub(in crate::marking::class) fn read(path: &Path, own_name: &str) -> LooseFile {
        let text = text_of(path).unwrap_or_default();
        let source = SourceFile::new(own_name.into(), Language::of(path), &text, Path::new(""));
        let has_a_start = source.language.is_script() || source.main_function().is_some();
        LooseFile { source, is_program: has_a_start || path.is_dir() || is_zip(path) }
    }

    /// A mere word proves nothing, since classmates use the same words.
    fn needs(&self, other: &LooseFile) -> bool {
        let (own, theirs) = (&self.source, &other.source);
        let (name, stem) = (name_of(&theirs.path), theirs.stem());
        // A browser may have made `Rules (1).java` of `Rules.java`.
        let word = stem.split(|letter| !is_in_word(letter)).next().unwrap_or_default();
        if own.path == theirs.path || word.is_empty() || !own.text.contains(word) {
            return false;
        }
        let before_word =
            || own.tokens.windows(2).filter(|pair| pair[1] == word).map(|pair| pair[0].as_str());
        let is_quoted = |path: &Path| {
            own.text.split(['"', '\'']).any(|quoted| Path::new(quoted).with_extension("") == path)
        };
        match own.language {
            Language::Shell => own.text.contains(&name) || own.text.contains(&format!("./{stem}")),
            language if language != theirs.language => {
                !other.is_program && own.text.contains(&name)
            }
            Language::Java => before_word().count() > 0 && before_word().all(|it| it != "class"),
            Language::Rust => before_word().any(|it| it == "mod"),
            // It includes the file, or the header of one that has no `main`.
            Language::C if other.is_program => own.text.contains(&format!("#include \"{name}\"")),
            Language::C => is_quoted(Path::new(&stem)),
            Language::JavaScript => is_quoted(&Path::new(".").join(&stem)),
            _ => own.loads(theirs),
        }
    }

    /// Whether it is nobody's whole work.
    fn is_a_companion(&self) -> bool {
        let path = &self.source.path;
        is_header(path)
            || BUILD_FILES.contains(&name_of(path).as_str())
            || COMPANIONS.contains(&self.source.stem().to_lowercase().as_str())
    }

    /// Whether a program may use it without a mention, as C does a file that is linked with it.
    fn may_serve(&self, program: &LooseFile) -> bool {
        let is_c = [self, program].iter().all(|file| file.source.language == Language::C);
        program.is_program && (self.is_a_companion() || is_c && !self.is_program)
    }
}

/// A bundle for each file that could be somebody's whole work. A helper may be in several.
pub(in crate::marking::class) fn bundles(files: &[LooseFile]) -> Vec<Bundle> {
    let all = || 0..files.len();
    let needed_by = |user: usize| -> Vec<usize> {
        all().filter(|&other| other != user && files[user].needs(&files[other])).collect()
    };
    let needs: Vec<Vec<usize>> = all().map(needed_by).collect();
    let tests_others = |&index: &usize| {
        files[index].source.is_test && (!files[index].is_program || !needs[index].is_empty())
    };
    let mut heads: Vec<usize> =
        all().filter(|at| !tests_others(at) && !files[*at].is_a_companion()).collect();
    let is_needed = |index: usize| heads.iter().any(|&user| needs[user].contains(&index));
    let order: Vec<(bool, bool)> = all().map(|at| (!files[at].is_program, is_needed(at))).collect();
    heads.sort_by_key(|&index| order[index]);

    let mut placed: BTreeSet<usize> = BTreeSet::new();
    let mut bundles: Vec<Bundle> = Vec::new();
    for head in heads {
        if placed.contains(&head) {
            continue;
        }
        let mut members: BTreeSet<usize> = BTreeSet::new();
        let mut unseen: Vec<usize> = vec![head];
        while let Some(index) = unseen.pop() {
            if members.insert(index) {
                unseen.extend(&needs[index]);
            }
        }
        placed.extend(&members);
        members.extend(all().filter(|&other| files[other].may_serve(&files[head])));
        bundles.push(Bundle { head, files: members });
    }
    bundles
}
