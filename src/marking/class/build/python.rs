//! What is particular to a Python program: packages, and curses.

use std::ffi::OsStr;

use super::language::Language;
use super::project::Project;
use super::source::SourceFile;

/// The file that starts a package.
pub(in crate::marking::class) const PACKAGE_MAIN: &str = "__main__.py";

/// The package that a main file starts, if its imports work only under `python -m`.
pub(super) fn package(main: &SourceFile) -> Option<&OsStr> {
    let name = main.folder().file_name().filter(|_| main.path.ends_with(PACKAGE_MAIN))?;
    let is_own = |module: &str| module.starts_with('.') || top_of(module) == name;
    imports(main).any(is_own).then_some(name)
}

/// Whether the main file, or a file that it loads, imports curses.
pub(super) fn uses_curses(project: &Project) -> bool {
    let main = &project.main;
    let loaded = project.others.iter().filter(|file| main.loads(file));
    let files = loaded.chain([main]).filter(|file| file.language == Language::Python);
    files.flat_map(imports).any(|module| top_of(module) == "curses")
}

/// The modules in the lines `import a, b` and `from a import b`.
fn imports(file: &SourceFile) -> impl Iterator<Item = &str> {
    let lists = file.text.lines().map(str::trim_start).filter_map(|line| {
        line.strip_prefix("import ").or_else(|| line.strip_prefix("from ")?.split(" import").next())
    });
    lists.flat_map(|list| list.split(',')).filter_map(|item| item.split_whitespace().next())
}

fn top_of(module: &str) -> &str {
    module.split('.').next().unwrap_or(module)
}
