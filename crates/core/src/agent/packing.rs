//! How a model or a saved monitor is laid out in a file: a mark, a version byte, then its structs as gzipped postcard.

use std::io::{Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::Serialize;

/// Far more than any real file holds, so that a damaged one cannot fill the memory.
const MAX_UNPACKED_BYTES: u64 = 256 << 20;

pub(super) struct FileKind {
    pub mark: &'static [u8],
    /// The one that is written.
    pub version: u8,
}

pub(super) enum Unreadable {
    OtherKind,
    Newer(u8),
    Damaged,
}

impl FileKind {
    pub fn pack(&self, content: &impl Serialize) -> Vec<u8> {
        let content = postcard::to_stdvec(content).expect("it is plain data");
        let mut packer = GzEncoder::new([self.mark, &[self.version]].concat(), Compression::fast());
        packer.write_all(&content).and_then(|()| packer.finish()).expect("writing to memory cannot fail")
    }

    /// Gives the file's version and its postcard. Gzip's checksum finds damage.
    pub fn unpack(&self, bytes: &[u8]) -> Result<(u8, Vec<u8>), Unreadable> {
        let after_mark = bytes.strip_prefix(self.mark).ok_or(Unreadable::OtherKind)?;
        let (&version, packed) = after_mark.split_first().ok_or(Unreadable::Damaged)?;
        if version > self.version {
            return Err(Unreadable::Newer(version));
        }
        let mut content = Vec::new();
        GzDecoder::new(packed).take(MAX_UNPACKED_BYTES).read_to_end(&mut content).map_err(|_| Unreadable::Damaged)?;
        Ok((version, content))
    }
}
