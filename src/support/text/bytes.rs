//! The bytes of an input. Gzip is unpacked, and a file that is not text is refused by name.

use std::io::{self, Cursor, ErrorKind, Read};

use anyhow::{Context, Result};
use memchr::memchr2;

use super::gzip;
use crate::support::error::bail;

const FIRST_READ: usize = 4 << 10;
const LARGEST_READ: usize = 128 << 10;
/// Where a tar archive has its mark. Every other kind of file has its own at the start.
const TAR_MARK: std::ops::Range<usize> = 257..263;

pub(super) struct Bytes<'a> {
    source: Box<dyn Read + 'a>,
    chunk: Vec<u8>,
}

impl<'a> Bytes<'a> {
    pub(super) fn new(source: impl Read + 'a) -> Bytes<'a> {
        Bytes { source: Box::new(source), chunk: Vec::new() }
    }

    /// The first bytes of the text, or none if there are none.
    pub(super) fn first(&mut self) -> Result<Vec<u8>> {
        let mut head = self.head()?;
        if head.starts_with(&gzip::SIGNATURE) {
            let rest = std::mem::replace(&mut self.source, Box::new(io::empty()));
            self.source = Box::new(gzip::unpack(Cursor::new(head).chain(rest))?);
            head = self.head()?;
        }
        match other_than_text(&head) {
            Some(kind) => bail!(Unsupported, "the input is {kind}"),
            None => Ok(head),
        }
    }

    /// What one more read gives, or none at the end of the input.
    pub(super) fn more(&mut self) -> Result<&[u8]> {
        self.chunk.resize((self.chunk.len() * 2).clamp(FIRST_READ, LARGEST_READ), 0);
        loop {
            match self.source.read(&mut self.chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return Ok(&self.chunk[..result.context("cannot read the input")?]),
            }
        }
    }

    /// Enough bytes to tell the kind of file. A typed line is enough, so a dialogue never stalls.
    fn head(&mut self) -> Result<Vec<u8>> {
        let mut head = Vec::new();
        loop {
            let more = self.more()?;
            head.extend_from_slice(more);
            if more.is_empty()
                || head.len() >= TAR_MARK.end
                || memchr2(b'\r', b'\n', more).is_some()
            {
                return Ok(head);
            }
        }
    }
}

/// What a file with this start is, if not text, and what to do about it.
fn other_than_text(head: &[u8]) -> Option<&'static str> {
    let has_tar_mark = matches!(head.get(TAR_MARK), Some(b"ustar\0" | b"ustar "));
    Some(match head {
        [0x1F, 0x8B, ..] => "gzip inside gzip; pipe it in: zcat FILE | ...",
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..]
        | [0xFD, b'7', b'z', b'X', ..]
        | [b'7', b'z', 0xBC, 0xAF, ..]
        | [0x28, 0xB5, 0x2F, 0xFD, ..] => {
            "packed with bzip2, xz, 7-Zip or zstd; unpack it, or use gzip"
        }
        _ if has_tar_mark && head.contains(&0) => {
            "a tar archive; unpack it, and give one of its files"
        }
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            "a zip archive or an office file; unpack it, or save it as CSV or text"
        }
        [b'{', b'\\', b'r', b't', ..] => "rich text (RTF); save it as plain text",
        [b'P', b'4'..=b'6', b'\n' | b'\r', ..] => {
            "an image (binary PBM, PGM or PPM); only text can be read"
        }
        [0x89, b'P', b'N', b'G', ..]
        | [0xFF, 0xD8, 0xFF, ..]
        | [b'G', b'I', b'F', b'8', ..]
        | [b'%', b'P', b'D', b'F', ..] => "an image or a PDF; only text can be read",
        _ => return None,
    })
}
