//! `--build` and `--run`: the teacher's own commands.

use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};

use super::template;

/// A word of a command. A student's file name is only ever a whole word, so it cannot become a
/// part of a script.
pub(in crate::marking::class) enum Word {
    Text(String),
    Main,
    Sources,
}

pub(in crate::marking::class) struct CustomCommand(pub(in crate::marking::class) Vec<Word>);

impl FromStr for CustomCommand {
    type Err = Error;

    fn from_str(text: &str) -> Result<CustomCommand> {
        let words: Vec<Word> =
            template::command_words(text)?.into_iter().map(word).collect::<Result<_>>()?;
        match words.first() {
            None => bail!("the command is empty"),
            Some(Word::Text(tool)) if !tool.contains(std::path::is_separator) => ensure!(
                which::which(tool).is_ok(),
                "`{tool}` is not on your PATH; for a file of the submission, write ./{tool}"
            ),
            Some(_) => {}
        }
        Ok(CustomCommand(words))
    }
}

fn word(text: String) -> Result<Word> {
    match text.as_str() {
        "{main}" => Ok(Word::Main),
        "{sources}" => Ok(Word::Sources),
        _ => {
            let blanks = [("main", String::new()), ("sources", String::new())];
            ensure!(
                template::fill(&text, &blanks)? == text,
                "{{main}} and {{sources}} must be whole words, so that no file name can become a command"
            );
            Ok(Word::Text(text))
        }
    }
}
