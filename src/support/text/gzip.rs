//! Unpacks gzip.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read};

use anyhow::Result;
use flate2::read::MultiGzDecoder;

use crate::support::error::{bail, ensure};

pub(super) const SIGNATURE: [u8; 2] = [0x1F, 0x8B];

/// Bytes in the largest input, packed or unpacked.
const LARGEST: u64 = 256 << 20;
const CHUNK: u64 = 1 << 20;

/// The unpacked bytes. Each chunk is freed as soon as it has been read.
pub(super) struct Unpacked(VecDeque<Cursor<Vec<u8>>>);

/// Unpacks everything at once, so that the limit and the checksum are met before a line is read.
pub(super) fn unpack(packed: impl Read) -> Result<Unpacked> {
    let mut decoder = MultiGzDecoder::new(packed.take(LARGEST + 1));
    let mut chunks = VecDeque::new();
    let mut total: u64 = 0;
    loop {
        let mut chunk = Vec::new();
        let outcome = decoder.by_ref().take(CHUNK).read_to_end(&mut chunk);
        total += chunk.len() as u64;
        ensure!(
            total <= LARGEST && decoder.get_ref().limit() > 0,
            Limit,
            "the gzip data is past the limit of {} MiB unpacked; pipe it in: zcat FILE | ...",
            LARGEST >> 20
        );
        match outcome {
            Ok(0) => return Ok(Unpacked(chunks)),
            Ok(_) => chunks.push_back(Cursor::new(chunk)),
            Err(cause) => {
                bail!(
                    Invalid,
                    "the gzip data is damaged or cut off ({cause}); zcat may save a part of it"
                )
            }
        }
    }
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(chunk) = self.0.front_mut() else { return Ok(0) };
        let count = chunk.read(buffer)?;
        if chunk.position() == chunk.get_ref().len() as u64 {
            self.0.pop_front();
        }
        Ok(count)
    }
}
