//! Reads the blobs that come with a request, a piece at a time.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use js_sys::Uint8Array;
use web_sys::{Blob, FileReaderSync};

/// Each read is a round trip to the browser, so it pays to make them large.
const BUFFER_BYTES: usize = 1 << 20;

pub fn stream(blob: &Blob) -> impl BufRead + Seek + use<> {
    BufReader::with_capacity(BUFFER_BYTES, BlobStream { blob: blob.clone(), position: 0 })
}

pub fn bytes_of(blob: &Blob) -> io::Result<Vec<u8>> {
    let buffer =
        FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(blob)).map_err(|_| unreadable())?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

fn unreadable() -> io::Error {
    io::Error::other("the browser cannot read its copy of this file")
}

struct BlobStream {
    blob: Blob,
    position: u64,
}

impl Read for BlobStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let end = self.position + buffer.len() as u64;
        let slice = self.blob.slice_with_f64_and_f64(self.position as f64, end as f64).map_err(|_| unreadable())?;
        let bytes = bytes_of(&slice)?;
        buffer[..bytes.len()].copy_from_slice(&bytes);
        self.position += bytes.len() as u64;
        Ok(bytes.len())
    }
}

impl Seek for BlobStream {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => (self.blob.size() as u64).checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
