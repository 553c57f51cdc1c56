//! Finds the files that a log already has, by their bytes.

use std::io::{self, BufRead};

use hearth_project::FileEntry;
use web_sys::Blob;

use super::{blobs, outcome::Outcome};
use crate::messages::Reply;

/// Each file after the first `known` is compared with all before it.
pub fn find(files: &[FileEntry], known: usize, blobs: &[Blob]) -> Outcome {
    // A copy that cannot be read is no reason to turn a good one away.
    let repeats = |new: usize, old: usize| {
        files[new].may_repeat(&files[old])
            && have_same_bytes(blobs::stream(&blobs[new]), blobs::stream(&blobs[old])).unwrap_or(false)
    };
    Ok(Reply::Repeats((known..files.len()).map(|new| (0..new).find(|old| repeats(new, *old))).collect()))
}

fn have_same_bytes(mut one: impl BufRead, mut other: impl BufRead) -> io::Result<bool> {
    loop {
        let (ours, theirs) = (one.fill_buf()?, other.fill_buf()?);
        let count = ours.len().min(theirs.len());
        if count == 0 || ours[..count] != theirs[..count] {
            return Ok(ours.is_empty() && theirs.is_empty());
        }
        one.consume(count);
        other.consume(count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_counts_whatever_the_pieces() {
        let are_same = |one: &str, other: &str| {
            have_same_bytes(io::BufReader::with_capacity(2, one.as_bytes()), other.as_bytes()).unwrap()
        };
        assert!(are_same("M1 ON", "M1 ON"));
        assert!(!are_same("M1 ON", "M1 OF"));
        assert!(!are_same("M1 ON", "M1 ON\n"));
    }
}
