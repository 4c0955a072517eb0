//! Turns gzip, UTF-16 and UTF-32 into UTF-8, and names the files that are not text at all.

use std::io::{self, Cursor, ErrorKind, Read};
use std::ops::Range;

use anyhow::{Context, Result};

use super::gzip;
use crate::support::error::bail;

const FIRST_READ: usize = 4 << 10;
const LARGEST_READ: usize = 128 << 10;
/// Each half of a pair holds ten bits of how far a character lies past 2^16.
const HIGH_SURROGATES: Range<u32> = 0xD800..0xDC00;
const LOW_SURROGATES: Range<u32> = 0xDC00..0xE000;

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, or an eight-bit code page; [`super::Lines`] tells them apart line by line.
    Bytes,
    Wide {
        unit: usize,
        big_endian: bool,
    },
}

pub(super) struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    encoding: Option<Encoding>,
    raw: Vec<u8>,
    /// The start of a wide character whose other bytes have not arrived.
    partial: Vec<u8>,
    is_unpacked: bool,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(source: impl Read + 'a) -> Decoder<'a> {
        Decoder {
            source: Box::new(source),
            encoding: None,
            raw: Vec::new(),
            partial: Vec::new(),
            is_unpacked: false,
        }
    }

    /// Whether the input was gzip, all of which is now in memory.
    pub(super) fn is_unpacked(&self) -> bool {
        self.is_unpacked
    }

    /// Appends what one read gives, and tells whether more may follow.
    pub(super) fn fill(&mut self, text: &mut Vec<u8>) -> Result<bool> {
        let count = self.read()?;
        let mut fresh = &self.raw[..count];
        if self.encoding.is_none() {
            self.partial.extend_from_slice(fresh);
            fresh = &[];
            // A typed line may be a single byte, and must not wait for more.
            let is_typed = self.partial.last() == Some(&b'\n') && self.partial[0].is_ascii();
            if count > 0 && self.partial.len() < 4 && !is_typed {
                return Ok(true);
            }
            if self.partial.starts_with(&gzip::SIGNATURE) && !self.is_unpacked {
                self.unpack()?;
                return Ok(true);
            }
            self.encoding = Some(recognise(&self.partial)?);
        }
        if let Some(Encoding::Wide { unit, big_endian }) = self.encoding {
            self.partial.extend_from_slice(fresh);
            let used = narrow(&self.partial, unit, big_endian, text);
            self.partial.drain(..used);
            // A tool that knows no UTF-16 may have appended a line end or a DOS end mark.
            if count == 0 && !self.partial.iter().all(|byte| b"\r\n\x1a".contains(byte)) {
                bail!(
                    Invalid,
                    "the input is UTF-{} that ends in the middle of a character",
                    unit * 8
                );
            }
        } else {
            text.append(&mut self.partial);
            text.extend_from_slice(fresh);
        }
        Ok(count > 0)
    }

    fn unpack(&mut self) -> Result<()> {
        let start = Cursor::new(std::mem::take(&mut self.partial));
        let rest = std::mem::replace(&mut self.source, Box::new(io::empty()));
        self.source = Box::new(gzip::unpack(start.chain(rest))?);
        self.is_unpacked = true;
        Ok(())
    }

    fn read(&mut self) -> Result<usize> {
        self.raw.resize((self.raw.len() * 2).clamp(FIRST_READ, LARGEST_READ), 0);
        loop {
            match self.source.read(&mut self.raw) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result.context("cannot read the input"),
            }
        }
    }
}

/// Most kinds of file begin with a few fixed bytes. Each error says which kinds its bytes belong to.
fn recognise(start: &[u8]) -> Result<Encoding> {
    let wide = |unit: usize, big_endian: bool| Encoding::Wide { unit, big_endian };
    Ok(match start {
        [0x1F, 0x8B, ..] => {
            bail!(Unsupported, "the input is gzip inside gzip; pipe it in: zcat FILE | ...")
        }
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..]
        | [0xFD, b'7', b'z', b'X', ..]
        | [b'7', b'z', 0xBC, 0xAF, ..]
        | [0x28, 0xB5, 0x2F, 0xFD, ..] => {
            bail!(
                Unsupported,
                "the input is packed with bzip2, xz, 7-Zip or zstd; unpack it, or use gzip"
            )
        }
        _ if start.get(257..263).is_some_and(|mark| mark == b"ustar\0" || mark == b"ustar ")
            && start.contains(&0) =>
        {
            bail!(Unsupported, "the input is a tar archive; unpack it, and give one of its files")
        }
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            bail!(
                Unsupported,
                "the input is a zip archive or an office file; unpack it, or save it as CSV or text"
            )
        }
        [b'{', b'\\', b'r', b't', ..] => {
            bail!(Unsupported, "the input is rich text (RTF); save it as plain text")
        }
        [b'P', b'4'..=b'6', b'\n' | b'\r', ..] => {
            bail!(
                Unsupported,
                "the input is an image (binary PBM, PGM or PPM); only text can be read"
            )
        }
        [0x89, b'P', b'N', b'G', ..]
        | [0xFF, 0xD8, 0xFF, ..]
        | [b'G', b'I', b'F', b'8', ..]
        | [b'%', b'P', b'D', b'F', ..] => {
            bail!(Unsupported, "the input is an image or a PDF; only text can be read")
        }
        // Wide text begins with a byte order mark, or with an ASCII character padded with zeros.
        [0xFF, 0xFE, 0, 0, ..] | [1..=0x7F, 0, 0, 0, ..] => wide(4, false),
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..=0x7F, ..] => wide(4, true),
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => wide(2, false),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => wide(2, true),
        _ => Encoding::Bytes,
    })
}

/// Appends whole characters as UTF-8, and returns how many bytes they took.
fn narrow(wide: &[u8], unit: usize, big_endian: bool, text: &mut Vec<u8>) -> usize {
    let code_at = |at: usize| {
        let bytes = wide.get(at..at + unit)?.iter();
        let append = |code: u32, &byte: &u8| code << 8 | u32::from(byte);
        Some(if big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    };
    let mut used = 0;
    while let Some(mut code) = code_at(used) {
        // UTF-16 writes an emoji as a pair of surrogates.
        if HIGH_SURROGATES.contains(&code) {
            let Some(low) = code_at(used + unit) else { break };
            if LOW_SURROGATES.contains(&low) {
                let offset = (code - HIGH_SURROGATES.start) << 10 | (low - LOW_SURROGATES.start);
                code = (1 << 16) + offset;
                used += unit;
            }
        }
        let character = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
        text.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        used += unit;
    }
    used
}
