//! Where `ask` and `parse` get their sentences.

use std::{
    io::{self, BufRead},
    iter,
};

/// The sentence that the arguments make, or else each line of standard input as it comes.
pub fn sentences(words: &[String]) -> Box<dyn Iterator<Item = io::Result<String>>> {
    if !words.is_empty() {
        return Box::new(iter::once(Ok(words.join(" "))));
    }
    let as_text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).trim_end_matches('\r').to_owned();
    Box::new(io::stdin().lock().split(b'\n').map(move |line| line.map(as_text)))
}
