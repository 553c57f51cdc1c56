//! Text as numbered lines.

use std::io::{self, BufRead, Read};

use crate::formats::limits::MAX_LINE_BYTES;

/// A row of nothing but these is empty: spaces, separators, quotes, and the end-of-file mark of DOS.
const FILLER: &[u8] = b" \t,;|\"\x1a";

/// UTF-8, unless a byte-order mark says otherwise.
pub(crate) fn decode(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes)
}

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// Counted from 1.
    pub number: u32,
    pub text: &'a str,
    /// The file ends here with no line break, as one that was cut off does.
    pub unfinished: bool,
}

#[derive(PartialEq)]
enum Ending {
    LineBreak,
    EndOfFile,
}

/// Splits at `\n`, `\r\n` or `\r`, passes over empty rows, and refuses a line beyond the limit.
pub(crate) struct Lines<R> {
    text: R,
    line: Vec<u8>,
    /// The last line ended in `\r`, so a `\n` that comes next is part of the same break.
    after_return: bool,
    /// The line that was read last, or that could not be.
    pub number: u32,
}

impl<R: BufRead> Lines<R> {
    pub fn new(text: R) -> Self {
        Self { text, line: Vec::new(), after_return: false, number: 0 }
    }

    pub fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        loop {
            self.number = self.number.saturating_add(1);
            let unfinished = self.fill_line()? == Ending::EndOfFile;
            if !self.line.iter().all(|byte| FILLER.contains(byte)) {
                let text = str::from_utf8(&self.line).map_err(io::Error::other)?;
                return Ok(Some(Line { number: self.number, text, unfinished }));
            }
            if unfinished {
                return Ok(None);
            }
        }
    }

    fn fill_line(&mut self) -> io::Result<Ending> {
        self.line.clear();
        loop {
            let buffer = self.text.fill_buf()?;
            if buffer.is_empty() {
                return Ok(Ending::EndOfFile);
            }
            let start = if self.after_return && buffer[0] == b'\n' { 1 } else { 0 };
            let end = memchr::memchr2(b'\n', b'\r', &buffer[start..]).map(|offset| start + offset);
            self.line.extend_from_slice(&buffer[start..end.unwrap_or(buffer.len())]);
            if self.line.len() > MAX_LINE_BYTES {
                return Err(io::Error::other("the line is longer than 1 MB, the limit"));
            }
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.text.consume(used);
            if end.is_some() {
                return Ok(Ending::LineBreak);
            }
        }
    }
}
