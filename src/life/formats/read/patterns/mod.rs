//! One parser for each pattern format. Each begins at the line that `signs` left unread.
//! RLE and apgcodes may have further patterns `below` them.
//!
//! The steps to add one are in `formats/mod.rs`.

pub(super) mod apgcode;
pub(super) mod below;
pub(super) mod life105;
pub(super) mod life106;
pub(super) mod macrocell;
pub(super) mod mcell;
pub(super) mod plaintext;
pub(super) mod rle;

mod rle_heading;
mod runs;

use anyhow::Result;
pub(super) use apgcode::{apgcode_in, is_lone_apgcode};
pub(super) use life105::block_place;
pub(super) use rle_heading::{bad_rle_header, rle_header_in};

use super::reader::Reader;
use crate::life::rules::Universe;

const SECOND_PATTERN: &str = "a second pattern begins here; keep one of them";

/// The rule on a `#R` line. Without a blank after the tag, a word such as `#Random` is a comment.
fn rule_in(text: &str, reader: &Reader) -> Option<Result<Universe>> {
    let rule = text.strip_prefix("#R")?;
    let is_rule = rule.starts_with([' ', '\t'])
        || rule.parse::<Universe>().is_ok()
        || rule.contains('/') && !rule.trim().contains(' ');
    // As in Golly, a name may follow the rule.
    let named = |cause| match rule.trim().split_once(' ') {
        Some((rule, name)) if name.chars().take(3).all(char::is_alphabetic) => {
            reader.universe_in(rule)
        }
        _ => Err(cause),
    };
    is_rule.then(|| reader.universe_in(rule).or_else(named))
}
