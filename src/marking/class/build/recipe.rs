//! The commands that build and run a project.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::language::{Language, is_binary};
use super::project::Project;
use super::standard::{self, Standard};
use super::toolbox::{self, Tool, Toolbox};
use super::{c, java, python};
use crate::marking::class::files::{extension, files_in, text_of};
use crate::marking::class::run::CommandLine;
use crate::marking::class::template::{CommandTemplate, Word};

const PROGRAM: &str = if cfg!(windows) { "./a.exe" } else { "./a.out" };
/// Without these, Java prints `?` for a block unless the teacher's locale has one.
/// The last makes it start sooner.
const JAVA_FLAGS: [&str; 3] =
    ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-XX:TieredStopAtLevel=1"];
const CARGO_FLAGS: [&str; 3] = ["--quiet", "--target-dir", "target"];
/// Curses sends only the cells that change, in any order, and its frames would be misread.
const CURSES: &str = "it draws with curses, whose frames cannot be checked; run it yourself";

/// A project whose files are chosen and ready.
pub(super) struct Recipe<'a> {
    project: &'a Project,
    toolbox: &'a Toolbox<'a>,
    /// The main file comes first.
    sources: Vec<PathBuf>,
    java: Option<java::JavaProgram>,
}

impl<'a> Recipe<'a> {
    pub(super) fn new(
        project: &'a Project,
        toolbox: &'a Toolbox<'a>,
        is_custom: bool,
    ) -> Result<Recipe<'a>> {
        let main = &project.main;
        let java = match main.language {
            Language::Java => Some(java::prepare(project, !is_custom)?),
            _ => None,
        };
        let sources = match &java {
            Some(java) => java.sources.clone(),
            None if main.language == Language::C => c::sources(project),
            None => {
                let all = [main].into_iter().chain(&project.others).map(|file| file.path.clone());
                all.filter(|path| extension(path) == extension(&main.path)).collect()
            }
        };
        if main.language == Language::C {
            c::match_header_names(project, &sources)?;
        }
        Ok(Recipe { project, toolbox, sources, java })
    }

    /// The tools that its build and its runs may use.
    pub(super) fn tools(&self) -> Result<Vec<Tool>> {
        let main = &self.project.main;
        Ok(match main.language {
            Language::C if c::is_cpp(&self.sources) => vec![toolbox::CPP, toolbox::C],
            Language::C => vec![toolbox::C],
            Language::Java => vec![toolbox::JAVAC, toolbox::JAVA],
            Language::Jar => vec![toolbox::JAVA],
            // Rust links with the C compiler.
            Language::Rust if self.uses_cargo() => vec![toolbox::CARGO, toolbox::RUSTC, toolbox::C],
            Language::Rust => vec![toolbox::RUSTC, toolbox::C],
            Language::Python => vec![toolbox::PYTHON],
            Language::Ruby => vec![toolbox::RUBY],
            Language::JavaScript => vec![toolbox::NODE],
            Language::Shell => [vec![self.shell()], toolbox::named_in(&main.text)].concat(),
            Language::Executable if !is_binary(&main.path) => {
                toolbox::named_in(&text_of(&main.path)?)
            }
            Language::Executable | Language::Other => Vec::new(),
        })
    }

    /// After a failed build, the same with fewer files. `None` if there are none to leave out.
    pub(super) fn narrower(&self, complaints: &[String]) -> Result<Option<Recipe<'a>>> {
        if self.project.main.language != Language::C {
            return Ok(None);
        }
        let is_blamed = |file: &PathBuf| {
            let place = format!("{}:", self.project.word(file).display());
            complaints.iter().any(|line| line.starts_with(&place) && line.contains("error"))
        };
        let mut sources = self.sources.clone();
        sources.retain(|file| *file == self.sources[0] || !is_blamed(file));
        if sources == self.sources {
            sources = c::reached_from_main(&self.sources, self.project)?;
        }
        if sources.len() >= self.sources.len() {
            return Ok(None);
        }
        Ok(Some(Recipe { sources, java: None, ..*self }))
    }

    /// At least one. Cargo.toml names its own edition.
    pub(super) fn standards(&self) -> Vec<Standard> {
        let language = self.project.main.language;
        let mut all = standard::all(language, c::is_cpp(&self.sources)).to_vec();
        all.retain(|it| !it.keeps_c_apart || self.sources.iter().any(|file| c::is_c(file)));
        if language == Language::Rust && self.uses_cargo() {
            all.truncate(1);
        }
        all
    }

    /// `None` if there is nothing to build.
    pub(super) fn usual_build(&self, standard: Standard) -> Result<Option<CommandLine>> {
        let tool = |tool: Tool| self.toolbox.command(tool);
        Ok(Some(match (self.project.main.language, &self.java) {
            (_, Some(java)) => tool(toolbox::JAVAC)?
                .with([
                    "-J-XX:TieredStopAtLevel=1",
                    "-nowarn",
                    "-encoding",
                    java.encoding,
                    "-d",
                    ".",
                ])
                .with(self.source_words()),
            (Language::C, _) => {
                ensure!(!c::uses_curses(self.project, &self.sources), CURSES);
                // Older C compilers, as on many course servers, let a header define a variable.
                let compiler = if c::is_cpp(&self.sources) {
                    tool(toolbox::CPP)?
                } else {
                    tool(toolbox::C)?.with(["-fcommon"])
                };
                let words = |file: &PathBuf| {
                    let word = self.project.word(file);
                    if standard.keeps_c_apart && c::is_c(file) {
                        vec!["-xc".into(), word, "-xnone".into()]
                    } else {
                        vec![word]
                    }
                };
                compiler
                    .with(["-w"])
                    .with(standard.flags)
                    .with(c::include_flags(self.project))
                    .with(self.sources.iter().flat_map(words))
                    .with(["-o", PROGRAM, "-lm", "-pthread"])
            }
            (Language::Rust, _) if self.uses_cargo() => {
                tool(toolbox::CARGO)?.with(["build"]).with(CARGO_FLAGS)
            }
            (Language::Rust, _) => tool(toolbox::RUSTC)?
                .with(standard.flags)
                .with(["--crate-name", "main", "-Awarnings", "-o", PROGRAM])
                .with([self.main_word()]),
            _ => return Ok(None),
        }))
    }

    pub(super) fn usual_run(&self) -> Result<CommandLine> {
        let main = &self.project.main;
        let tool = |tool: Tool| self.toolbox.command(tool);
        let interpreter = match (main.language, &self.java) {
            (_, Some(java)) => {
                return Ok(tool(toolbox::JAVA)?.with(JAVA_FLAGS).with([
                    "-cp",
                    ".",
                    &java.main_class,
                ]));
            }
            (Language::Rust, _) if self.uses_cargo() => {
                return Ok(tool(toolbox::CARGO)?.with(["run"]).with(CARGO_FLAGS).with(["--"]));
            }
            (Language::C | Language::Rust, _) => return Ok(CommandLine::new(PROGRAM)),
            (Language::Python, _) => {
                ensure!(!python::uses_curses(self.project), CURSES);
                let package =
                    python::package(main).filter(|_| self.project.folder != main.folder());
                if let Some(package) = package {
                    return Ok(tool(toolbox::PYTHON)?.with(["-m"]).with([package]));
                }
                tool(toolbox::PYTHON)?
            }
            (Language::Ruby, _) => tool(toolbox::RUBY)?,
            (Language::JavaScript, _) => tool(toolbox::NODE)?,
            (Language::Jar, _) => tool(toolbox::JAVA)?.with(JAVA_FLAGS).with(["-jar"]),
            (Language::Shell, _) => tool(self.shell())?,
            (Language::Executable, _) => CommandLine::default(),
            (Language::Java | Language::Other, _) => {
                bail!("its language is not known; say with --run how to run it")
            }
        };
        Ok(interpreter.with([self.main_word()]))
    }

    pub(super) fn custom(&self, command: &CommandTemplate) -> CommandLine {
        CommandLine::default().with(command.0.iter().flat_map(|word| match word {
            Word::Text(text) => vec![text.into()],
            Word::Main => vec![self.main_word()],
            Word::Sources => self.source_words().collect(),
        }))
    }

    /// Whether the teacher's build command is to make an executable of the sources.
    pub(super) fn makes_binary(&self) -> bool {
        matches!(self.project.main.language, Language::C | Language::Rust | Language::Other)
            && !self.uses_cargo()
    }

    /// Removes what was built on the student's own machine, since `make` would think it up to date.
    pub(super) fn remove_binaries(&self) -> Result<()> {
        let is_built = |file: &PathBuf| {
            is_binary(file) || ["o", "obj", "exe"].contains(&extension(file).as_str())
        };
        Ok(files_in(&self.project.folder)?
            .into_iter()
            .filter(is_built)
            .try_for_each(fs::remove_file)?)
    }

    /// The one executable that the teacher's build command made.
    pub(super) fn built_binary(&self) -> Result<CommandLine> {
        let mut files = files_in(&self.project.folder)?;
        files.retain(|file| is_binary(file) && Language::of(file) == Language::Executable);
        // CMake keeps its own trial programs there.
        files.retain(|file| !file.iter().any(|name| name == "CMakeFiles"));
        match &files[..] {
            [only] => Ok(CommandLine::new(self.project.word(only))),
            _ => bail!("the build made {} executables; say with --run what to run", files.len()),
        }
    }

    fn shell(&self) -> Tool {
        let main = &self.project.main;
        let is_bash = extension(&main.path) == "bash" || first_line_has(&main.text, "bash");
        if is_bash { toolbox::BASH } else { toolbox::SH }
    }

    fn uses_cargo(&self) -> bool {
        self.project.folder.join("Cargo.toml").is_file()
    }

    fn main_word(&self) -> OsString {
        self.project.word(&self.sources[0])
    }

    fn source_words(&self) -> impl Iterator<Item = OsString> {
        self.sources.iter().map(|file| self.project.word(file))
    }
}

fn first_line_has(text: &str, word: &str) -> bool {
    text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains(word))
}
