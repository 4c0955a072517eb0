//! The compilers and interpreters on the teacher's PATH.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Result, bail};

use crate::marking::class::confine::Toolchain;
use crate::marking::class::run::{CommandLine, Machine, complaints_of};
use crate::marking::class::scratch::ScratchFolder;
use crate::support::pool::lock;

/// The names that a tool may go by, and arguments that succeed if it works. Some systems have a
/// stand-in of the same name, which only offers to install it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tool {
    names: &'static [&'static str],
    test_args: &'static [&'static str],
}

/// A compiler is tried on an empty source, since it needs its headers and a linker too.
pub(super) const C: Tool = Tool {
    names: &["cc", "gcc", "clang"],
    test_args: &["-shared", "-include", "stdio.h", "-xc", "-"],
};
pub(super) const CPP: Tool = Tool {
    names: &["c++", "g++", "clang++"],
    test_args: &["-shared", "-include", "cstdio", "-xc++", "-"],
};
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

const ALL: [Tool; 11] = [C, CPP, JAVAC, JAVA, RUSTC, CARGO, PYTHON, NODE, RUBY, SH, BASH];

/// The tools that a script names.
pub(super) fn named_in(script: &str) -> Vec<Tool> {
    let words = || script.split(|letter: char| !letter.is_alphanumeric() && letter != '+');
    ALL.into_iter().filter(|tool| words().any(|word| tool.names.contains(&word))).collect()
}

/// The error for a tool that is not installed or does not work, which is not the student's fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MissingTool {
    tool: Tool,
    /// Why it failed, if it is there and confinement may be the cause.
    failure: Option<String>,
}

impl fmt::Display for MissingTool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no working {} is on the PATH", self.tool.names.join(" or "))?;
        match &self.failure {
            Some(failure) => {
                write!(f, " ({failure}; if it needs a folder, name that with --allow)")
            }
            None => Ok(()),
        }
    }
}

impl std::error::Error for MissingTool {}

pub(crate) struct Toolbox<'a> {
    machine: &'a Machine,
    /// Where tools are tried, away from any student's settings.
    scratch: &'a Path,
    found: Mutex<HashMap<Tool, Result<&'static str, MissingTool>>>,
    toolchains: Mutex<HashMap<String, Toolchain>>,
}

impl<'a> Toolbox<'a> {
    pub(crate) fn new(machine: &'a Machine, scratch: &'a Path) -> Toolbox<'a> {
        Toolbox { machine, scratch, found: Mutex::default(), toolchains: Mutex::default() }
    }

    /// A command line that begins with the tool.
    pub(super) fn command(&self, tool: Tool) -> Result<CommandLine> {
        Ok(CommandLine::new(self.working_name(tool)?))
    }

    /// What the teacher's own programs need in confinement, and those of these tools that work.
    pub(super) fn toolchain(&self, programs: &[String], tools: &[Tool]) -> Toolchain {
        let mut all = Toolchain::default();
        if self.machine.is_confined() {
            let names: Vec<&str> = tools.iter().flat_map(|&tool| self.working_name(tool)).collect();
            let mut known = lock(&self.toolchains);
            for name in programs.iter().map(String::as_str).chain(names) {
                let entry = known.entry(name.into());
                all.add(entry.or_insert_with(|| Toolchain::of(name, self.scratch)).clone());
            }
        }
        all
    }

    /// Each tool is tried once, when it is first needed.
    fn working_name(&self, tool: Tool) -> Result<&'static str, MissingTool> {
        let search = || {
            let mut failure: Option<String> = None;
            for &name in tool.names.iter().filter(|name| which::which(name).is_ok()) {
                let Err(cause) = self.try_out(name, tool.test_args) else { return Ok(name) };
                failure.get_or_insert(format!("{name} failed in confinement: {cause:#}"));
            }
            Err(MissingTool { tool, failure: failure.filter(|_| self.machine.is_confined()) })
        };
        let mut found = lock(&self.found);
        found.entry(tool).or_insert_with(search).clone()
    }

    /// It runs as it will for the students, so that none of them pays for a fault in the set-up.
    fn try_out(&self, name: &str, args: &[&str]) -> Result<()> {
        let folder = ScratchFolder::new_in(self.scratch)?;
        let tools = self.toolchain(&[name.into()], &[]);
        let place = self.machine.workplace(folder.path(), folder.path(), &tools)?;
        match complaints_of(&CommandLine::new(name).with(args), &place)? {
            Some(lines) => bail!("{}", lines.first().map_or("no message", String::as_str)),
            None => Ok(()),
        }
    }
}
