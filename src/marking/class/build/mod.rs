//! Turns the scratch copy of a submission into a program that can be run.
//!
//! `project` finds the main file among the files, which `language` and `source` tell apart. `c`,
//! `java` and `python` choose what goes with it, `recipe` writes the commands for each `standard`,
//! and `toolbox` finds the compilers. `loose` tells which files belong together at all.

mod c;
mod java;
mod language;
pub(super) mod loose;
mod project;
pub(super) mod python;
mod recipe;
mod source;
mod standard;
mod toolbox;

use std::path::Path;

use anyhow::{Context, Result};
use language::Language;
pub(super) use project::{MainChoice, Project};
use recipe::Recipe;
use standard::Standard;
pub(crate) use toolbox::MissingTool;
pub(super) use toolbox::Toolbox;

use super::Instructions;
use super::run::{CommandLine, Machine, Workplace, complaints_of};

/// How often a failed build is tried again with fewer files.
const MOST_RETRIES: usize = 3;

pub(super) struct Build<'a> {
    pub(super) command: Option<CommandLine>,
    /// The program, or what the compiler said against it.
    pub(super) result: Result<BuiltProgram<'a>, Vec<String>>,
}

pub(super) struct BuiltProgram<'a> {
    pub(super) command: CommandLine,
    pub(super) place: Workplace<'a>,
    /// Whether the exit code means anything. C's `void main` leaves it to chance.
    pub(super) has_exit_code: bool,
}

/// An error means that the submission could not even be tried.
pub(super) fn build<'a>(
    project: &Project,
    scratch: &Path,
    instructions: &Instructions,
    toolbox: &Toolbox<'_>,
    machine: &'a Machine,
) -> Result<Build<'a>> {
    let recipe = Recipe::new(project, toolbox, instructions.has_commands())?;
    let is_binary_custom = instructions.build.is_some() && recipe.makes_binary();
    if is_binary_custom {
        recipe.remove_binaries()?;
    }
    let tools = toolbox.toolchain(&instructions.named_programs(), &recipe.tools()?);
    let place = machine.workplace(scratch, &project.folder, &tools)?;
    let BuildAttempt { command: build_command, complaints } = match &instructions.build {
        Some(custom) => attempt(Some(recipe.custom(custom)), &place)?,
        None => build_as_usual(&recipe, &place)?,
    };
    if let Some(complaints) = complaints {
        return Ok(Build { command: build_command, result: Err(complaints) });
    }
    let command = match &instructions.run {
        Some(custom) => recipe.custom(custom),
        None if is_binary_custom => recipe.built_binary()?,
        None => recipe.usual_run()?,
    };
    let main = &project.main;
    let is_void = |at: usize| main.tokens[..at].last().is_some_and(|token| token == "void");
    let has_void_main = main.language == Language::C && main.main_function().is_some_and(is_void);
    Ok(Build {
        command: build_command,
        result: Ok(BuiltProgram { command, place, has_exit_code: !has_void_main }),
    })
}

struct BuildAttempt {
    /// `None` if there is nothing to build.
    command: Option<CommandLine>,
    /// What the command said, if it failed.
    complaints: Option<Vec<String>>,
}

fn attempt(command: Option<CommandLine>, place: &Workplace<'_>) -> Result<BuildAttempt> {
    let complaints = match &command {
        Some(command) => complaints_of(command, place)?,
        None => None,
    };
    Ok(BuildAttempt { command, complaints })
}

/// Tries each standard of the language. If all fail, the first errors are the ones that help.
fn build_as_usual(recipe: &Recipe<'_>, place: &Workplace<'_>) -> Result<BuildAttempt> {
    let mut first_failure: Option<BuildAttempt> = None;
    for standard in recipe.standards() {
        let tried = build_by(standard, recipe, place)?;
        if tried.complaints.is_none() {
            return Ok(tried);
        }
        first_failure.get_or_insert(tried);
    }
    first_failure.context("its language has no standard")
}

/// Old copies and unused libraries must not cost the student the build, so it is tried again with
/// fewer files.
fn build_by(
    standard: Standard,
    recipe: &Recipe<'_>,
    place: &Workplace<'_>,
) -> Result<BuildAttempt> {
    let first = attempt(recipe.usual_build(standard)?, place)?;
    let Some(complaints) = &first.complaints else { return Ok(first) };
    let mut narrower = recipe.narrower(complaints)?;
    for _ in 0..MOST_RETRIES {
        let Some(recipe) = narrower else { break };
        let next = attempt(recipe.usual_build(standard)?, place)?;
        let Some(complaints) = &next.complaints else { return Ok(next) };
        narrower = recipe.narrower(complaints)?;
    }
    Ok(first)
}
