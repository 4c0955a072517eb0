//! The teacher's texts and commands, with placeholders such as `{main}`.

use std::str::FromStr;

use anyhow::{Error, Result, anyhow, bail, ensure};

/// Replaces each `{name}` by its value. Other braces stay, so a template may hold an array.
pub(crate) fn fill(template: &str, values: &[(&str, String)]) -> Result<String> {
    let mut parts = template.split('{');
    let mut filled = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let is_name = |name: &str| name.split(['_', '-']).all(is_word);
        let Some((name, rest)) = part.split_once('}').filter(|(name, _)| is_name(name)) else {
            filled.push('{');
            filled.push_str(part);
            continue;
        };
        let Some((_, value)) = values.iter().find(|(known, _)| *known == name) else {
            let known: Vec<String> = values.iter().map(|(name, _)| format!("{{{name}}}")).collect();
            bail!("{{{name}}} stands for nothing here; use {}", known.join(", "));
        };
        filled.push_str(value);
        filled.push_str(rest);
    }
    Ok(filled)
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(char::is_alphabetic)
}

/// The words of a command. Those that only a shell understands are refused.
pub(crate) fn command_words(text: &str) -> Result<Vec<String>> {
    const OPERATORS: [&str; 6] = ["&&", "||", "|", ";", "<", ">"];
    let words = words(text)?;
    if let Some(operator) = words.iter().find(|word| OPERATORS.contains(&word.as_str())) {
        bail!(
            "`{operator}` needs a shell, and none is used; use --input, or put the commands in a script of your own"
        );
    }
    Ok(words)
}

/// Splits at blanks outside of quotes. Nothing is expanded, and no shell is involved.
pub(crate) fn words(text: &str) -> Result<Vec<String>> {
    // A shell would take a word that begins with `#` for a comment, but here it may be a glyph.
    const STAND_IN: &str = "\0";
    let words = words_before_a_comment(&text.replace('#', STAND_IN))?;
    Ok(words.iter().map(|word| word.replace(STAND_IN, "#")).collect())
}

/// Like `words`, but a word that begins with `#` starts a comment.
pub(super) fn words_before_a_comment(text: &str) -> Result<Vec<String>> {
    shell_words::split(text).map_err(|_| anyhow!("a quote is opened and never closed"))
}

/// A word of a command. A student's file name is only ever a whole word, so it cannot become a
/// part of a script.
pub(super) enum Word {
    Text(String),
    Main,
    Sources,
}

/// The teacher's own command to build or to run, with `{main}` and `{sources}`.
pub(crate) struct CommandTemplate(pub(super) Vec<Word>);

impl CommandTemplate {
    /// The words that the teacher wrote out, and those inside them, as in `sh -c 'make all'`.
    pub(super) fn all_words(&self) -> Vec<String> {
        let mut all: Vec<String> = Vec::new();
        for word in &self.0 {
            if let Word::Text(text) = word {
                all.push(text.clone());
                all.extend(words(text).into_iter().flatten().filter(|inner| inner != text));
            }
        }
        all
    }
}

impl FromStr for CommandTemplate {
    type Err = Error;

    fn from_str(text: &str) -> Result<CommandTemplate> {
        let words: Vec<Word> =
            command_words(text)?.into_iter().map(parse_word).collect::<Result<_>>()?;
        match words.first() {
            None => bail!("the command is empty"),
            Some(Word::Text(tool)) if !tool.contains(std::path::is_separator) => ensure!(
                which::which(tool).is_ok(),
                "`{tool}` is not on your PATH; for a file of the submission, write ./{tool}"
            ),
            Some(_) => {}
        }
        Ok(CommandTemplate(words))
    }
}

fn parse_word(text: String) -> Result<Word> {
    match text.as_str() {
        "{main}" => Ok(Word::Main),
        "{sources}" => Ok(Word::Sources),
        _ => {
            let blanks = [("main", String::new()), ("sources", String::new())];
            ensure!(
                fill(&text, &blanks)? == text,
                "{{main}} and {{sources}} must be whole words, so that no file name can become a command"
            );
            Ok(Word::Text(text))
        }
    }
}
