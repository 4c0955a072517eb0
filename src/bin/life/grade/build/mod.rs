//! Turns the scratch copy of a submission into a program that can be run.

mod c;
mod java;
mod language;
mod project;
mod recipe;
mod source;
mod toolbox;

use std::path::Path;

use anyhow::Result;

use super::assignment::Assignment;
use super::run::{CommandLine, Place, complaints_of};
use language::Language;
use project::Project;
use recipe::Recipe;
pub(super) use toolbox::{Missing, Toolbox};

pub(super) struct Build {
    pub(super) command: Option<CommandLine>,
    /// Says which file was taken for the main one, if there was a choice.
    pub(super) note: Option<String>,
    /// The program, or what the compiler said against it.
    pub(super) result: Result<Program, Vec<String>>,
}

pub(super) struct Program {
    pub(super) command: CommandLine,
    pub(super) place: Place,
    /// C's `void main` leaves the exit code to chance.
    pub(super) has_exit_code: bool,
}

/// An error means that the submission could not even be tried.
pub(super) fn build(
    files: &Path,
    temporary: &Path,
    assignment: &Assignment,
    toolbox: &Toolbox,
) -> Result<Build> {
    let is_custom = assignment.build.is_some() || assignment.run.is_some();
    let project = Project::find(files, assignment.main_file.as_deref(), is_custom)?;
    let place = Place { working: project.folder.clone(), temporary: temporary.into() };
    let recipe = Recipe::new(&project, toolbox, is_custom)?;
    let is_binary_custom = assignment.build.is_some() && recipe.makes_binary();
    if is_binary_custom {
        recipe.remove_binaries()?;
    }
    let build_command = match &assignment.build {
        Some(custom) => Some(recipe.custom(custom)),
        None => recipe.usual_build()?,
    };
    let note = project.note.clone();
    if let Some(command) = &build_command
        && let Some(complaints) = complaints_of(command, &place)?
    {
        return Ok(Build { command: build_command, note, result: Err(complaints) });
    }
    let command = match &assignment.run {
        Some(custom) => recipe.custom(custom),
        None if is_binary_custom => recipe.built_binary()?,
        None => recipe.usual_run()?,
    };
    let main = &project.main;
    let is_void = |at: usize| main.tokens[..at].last().is_some_and(|token| token == "void");
    let has_exit_code =
        !(main.language == Language::C && main.main_function().is_some_and(is_void));
    Ok(Build {
        command: build_command,
        note,
        result: Ok(Program { command, place, has_exit_code }),
    })
}
