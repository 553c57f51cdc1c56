//! A line as cells.

use crate::home::looks_like_formula;

/// The trimmed cells of one line. Each line is split alone, so a stray quote cannot swallow the rows after it.
///
/// Making one takes far longer than splitting a line, so a reader keeps one for its whole file.
pub(crate) struct Cells {
    /// `None` splits at runs of spaces and tabs.
    reader: Option<csv_core::Reader>,
    /// The cells, end to end.
    text: String,
    /// Where in `text` each cell ends.
    ends: Vec<usize>,
    /// Room for `reader` to write in.
    unquoted: Vec<u8>,
}

impl Cells {
    /// With no separator, cells are words.
    pub fn new(separator: Option<u8>) -> Self {
        let reader = separator.map(|separator| csv_core::ReaderBuilder::new().delimiter(separator).build());
        Self { reader, text: String::new(), ends: Vec::new(), unquoted: Vec::new() }
    }

    /// Replaces the cells with those of `line`.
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
        // Empty input tells the reader to end the last cell.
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
        // For speed: most cells have nothing to take off.
        if let [first, .., last] = cell.as_bytes()
            && first.is_ascii_alphanumeric()
            && last.is_ascii_alphanumeric()
        {
            return cell;
        }
        let cell = cell.trim();
        // Undoes `spreadsheet_text`.
        cell.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(cell)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Replaces `joined` with the cells from `first` on, as one text.
    pub fn join_from(&self, first: usize, glue: char, joined: &mut String) {
        joined.clear();
        for cell in self.iter().skip(first).filter(|cell| !cell.is_empty()) {
            if !joined.is_empty() {
                joined.push(glue);
            }
            joined.push_str(cell);
        }
    }
}
