//! Text as numbered lines, and lines as cells.

use std::io::{self, BufRead, Read};

use super::MAX_LINE_BYTES;

/// UTF-8, unless a byte-order mark says otherwise.
pub(super) fn decode(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes)
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u32,
    pub text: &'a str,
    /// The file ends here with no line break, as one that was cut off does.
    pub unfinished: bool,
}

/// Splits at `\n`, `\r\n` or `\r`, passes over empty rows, and refuses a line beyond the limit.
pub(super) struct Lines<R> {
    text: R,
    line: Vec<u8>,
    after_return: bool,
    pub number: u32,
}

impl<R: BufRead> Lines<R> {
    pub fn new(text: R) -> Self {
        Self { text, line: Vec::new(), after_return: false, number: 0 }
    }

    pub fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        loop {
            self.number = self.number.saturating_add(1);
            let unfinished = !self.fill_line()?;
            if !self.line.iter().all(|byte| b" \t,;|\"\x1a".contains(byte)) {
                let text = str::from_utf8(&self.line).map_err(io::Error::other)?;
                return Ok(Some(Line { number: self.number, text, unfinished }));
            } else if unfinished {
                return Ok(None);
            }
        }
    }

    /// Whether the line had a break at its end.
    fn fill_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        loop {
            let buffer = self.text.fill_buf()?;
            if buffer.is_empty() {
                return Ok(false);
            }
            let start = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            let end = memchr::memchr2(b'\n', b'\r', &buffer[start..]).map(|offset| start + offset);
            self.line.extend_from_slice(&buffer[start..end.unwrap_or(buffer.len())]);
            if self.line.len() > MAX_LINE_BYTES {
                return Err(io::Error::other("the line is longer than 1 MB, the limit"));
            }
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.text.consume(used);
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

/// The trimmed cells of one line. Each line is split alone, so a stray quote cannot swallow the rows after it.
pub(super) struct Cells {
    /// `None` splits at runs of spaces and tabs.
    reader: Option<csv_core::Reader>,
    text: String,
    unquoted: Vec<u8>,
    ends: Vec<usize>,
}

impl Cells {
    pub fn new(separator: Option<u8>) -> Self {
        let reader = separator.map(|separator| csv_core::ReaderBuilder::new().delimiter(separator).build());
        Self { reader, text: String::new(), unquoted: Vec::new(), ends: Vec::new() }
    }

    pub fn split(&mut self, line: &str) {
        self.text.clear();
        self.ends.clear();
        let Some(reader) = &mut self.reader else {
            for word in line.split_ascii_whitespace() {
                self.text.push_str(word);
                self.ends.push(self.text.len());
            }
            return;
        };
        self.unquoted.resize(line.len() + 1, 0);
        self.ends.resize(line.len() + 1, 0);
        reader.reset();
        let (_, _, written, ended) =
            reader.read_record(line.trim_start_matches(' ').as_bytes(), &mut self.unquoted, &mut self.ends);
        let (_, _, _, last) = reader.read_record(&[], &mut self.unquoted[written..], &mut self.ends[ended..]);
        self.ends.truncate(ended + last);
        self.text.push_str(str::from_utf8(&self.unquoted[..written]).unwrap_or_default());
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Empty beyond the last cell.
    pub fn get(&self, index: usize) -> &str {
        let Some(&end) = self.ends.get(index) else { return "" };
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        let cell = self.text.get(start..end).unwrap_or_default();
        if let [first, .., last] = cell.as_bytes()
            && first.is_ascii_alphanumeric()
            && last.is_ascii_alphanumeric()
        {
            return cell;
        }
        let cell = cell.trim();
        // Undoes `spreadsheet_text`.
        cell.strip_prefix('\'').filter(|rest| crate::home::looks_like_formula(rest)).unwrap_or(cell)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The cells from `first` on, as one text.
    pub fn join_from(&self, first: usize, glue: char, joined: &mut String) {
        joined.clear();
        for cell in self.iter().skip(first).filter(|cell| !cell.is_empty()) {
            joined.extend((!joined.is_empty()).then_some(glue));
            joined.push_str(cell);
        }
    }
}
