//! Text with placeholders such as `{rounds}`.

use anyhow::{Result, anyhow, bail};

/// Replaces each `{name}` by its value. Other braces stay, so a template may hold an array.
pub(super) fn fill(template: &str, values: &[(&str, String)]) -> Result<String> {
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
pub(super) fn command_words(text: &str) -> Result<Vec<String>> {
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
pub(super) fn words(text: &str) -> Result<Vec<String>> {
    // A shell would take a word that begins with `#` for a comment, but here it may be a glyph.
    const STAND_IN: &str = "\0";
    let words = shell_words::split(&text.replace('#', STAND_IN))
        .map_err(|_| anyhow!("a quote is opened and never closed"))?;
    Ok(words.iter().map(|word| word.replace(STAND_IN, "#")).collect())
}
