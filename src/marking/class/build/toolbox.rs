//! The compilers and interpreters on the teacher's PATH.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use crate::marking::class::run::{CommandLine, Folders, complaints_of};

/// The names that a tool may go by, and arguments that do nothing if it works. Some systems have a
/// stand-in of the same name, which only offers to install it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tool {
    names: &'static [&'static str],
    test_args: &'static [&'static str],
}

pub(super) const C: Tool = Tool { names: &["cc", "gcc", "clang"], test_args: &["--version"] };
pub(super) const CPP: Tool = Tool { names: &["c++", "g++", "clang++"], test_args: &["--version"] };
pub(super) const JAVAC: Tool = Tool { names: &["javac"], test_args: &["-version"] };
pub(super) const JAVA: Tool = Tool { names: &["java"], test_args: &["-version"] };
pub(super) const RUSTC: Tool = Tool { names: &["rustc"], test_args: &["--version"] };
pub(super) const CARGO: Tool = Tool { names: &["cargo"], test_args: &["--version"] };
pub(super) const PYTHON: Tool =
    Tool { names: &["python3", "python", "py"], test_args: &["--version"] };
pub(super) const NODE: Tool = Tool { names: &["node", "nodejs"], test_args: &["--version"] };
pub(super) const RUBY: Tool = Tool { names: &["ruby"], test_args: &["--version"] };
pub(super) const SH: Tool = Tool { names: &["sh"], test_args: &["-c", ":"] };
pub(super) const BASH: Tool = Tool { names: &["bash"], test_args: &["--version"] };

/// The error for a tool that is not installed, which is not the student's fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MissingTool(Tool);

impl fmt::Display for MissingTool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no working {} is on the PATH", self.0.names.join(" or "))
    }
}

impl std::error::Error for MissingTool {}

pub(crate) struct Toolbox {
    /// Where tools are tried, away from any student's settings.
    folders: Folders,
    found: Mutex<HashMap<Tool, Option<&'static str>>>,
}

impl Toolbox {
    pub(crate) fn new(folders: Folders) -> Toolbox {
        Toolbox { folders, found: Mutex::default() }
    }

    /// A command line that begins with the tool. Each tool is tried once, when it is first needed.
    pub(super) fn command(&self, tool: Tool) -> Result<CommandLine> {
        let works = |name: &&str| {
            let test = CommandLine::new(name).with(tool.test_args);
            which::which(name).is_ok() && matches!(complaints_of(&test, &self.folders), Ok(None))
        };
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        let name = *found.entry(tool).or_insert_with(|| tool.names.iter().copied().find(works));
        Ok(CommandLine::new(name.ok_or(MissingTool(tool))?))
    }
}
