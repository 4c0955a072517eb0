//! The names by which the well-known rules go. They agree with Golly's help and with LifeViewer.

/// No name has more bytes, even with spare blanks in it.
const LONGEST_NAME: usize = 40;

const NAMES: &[(&str, &str)] = &[
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("Assimilation", "B345/S4567"),
    ("Coagulations", "B378/S235678"),
    ("Conway", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Coral", "B3/S45678"),
    ("Day & Night", "B3678/S34678"),
    ("Diamoeba", "B35678/S5678"),
    ("DotLife", "B3/S023"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Flock", "B3/S12"),
    ("Fredkin", "B1357/S02468"),
    ("Gnarl", "B1/S1"),
    ("HighLife", "B36/S23"),
    ("HoneyLife", "B38/S238"),
    ("Just Friends", "B2-a/S12"),
    ("Life", "B3/S23"),
    ("Life without Death", "B3/S012345678"),
    ("Live Free or Die", "B2/S0"),
    ("LongLife", "B345/S5"),
    ("LowDeath", "B368/S238"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("Pedestrian Life", "B38/S23"),
    ("Persian Rug", "B234/S"),
    ("Pseudo Life", "B357/S238"),
    ("Replicator", "B1357/S1357"),
    ("Seeds", "B2/S"),
    ("Serviettes", "B234/S"),
    ("Stains", "B3678/S235678"),
    ("tlife", "B3/S2-i34q"),
    ("Vote", "B5678/S45678"),
    ("Walled Cities", "B45678/S2345"),
];

/// The rule that has this name, in B/S notation.
pub(super) fn notation_of(name: &str) -> Option<&'static str> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let wanted = plain_spelling(name);
    NAMES.iter().find(|(known, _)| plain_spelling(known) == wanted).map(|&(_, notation)| notation)
}

/// The rule and its bounds at the start of a text that may go on. That is one word, unless the text
/// begins with a name such as `Day & Night`.
pub(crate) fn leading_rule(text: &str) -> &str {
    let ends_word = |c: char| c.is_whitespace() || ":,;\"".contains(c);
    let word_ends = text.match_indices(ends_word).map(|(at, _)| at).chain([text.len()]);
    // The longest name counts, since `Life without Death` begins with `Life`.
    let name = word_ends
        .take_while(|&end| end <= LONGEST_NAME)
        .map(|end| text[..end].trim_end())
        .filter(|name| notation_of(name).is_some())
        .last()
        .unwrap_or_default();
    let attached = text[name.len()..].split(char::is_whitespace).next().unwrap_or_default();
    &text[..name.len() + attached.len()]
}

/// One spelling for `Day & Night`, `DayAndNight` and `day-and-night`.
fn plain_spelling(name: &str) -> String {
    let is_ignored = |c: char| c.is_whitespace() || "-_'".contains(c);
    name.to_ascii_lowercase().replace('&', "and").replace('×', "x").replace(is_ignored, "")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::rules::Rule;

    #[test]
    fn every_name_gives_its_own_rule() {
        for (name, notation) in NAMES {
            assert_eq!(name.parse::<Rule>().unwrap().to_string(), *notation, "{name}");
        }
    }
}
