//! A line as cells.

use crate::home::looks_like_formula;

/// The trimmed cells of one line.
///
/// Making one takes far longer than splitting a line, so a reader keeps one for its whole file.
pub(crate) struct Cells {
    split: Split,
    /// The cells, end to end.
    text: String,
    /// Where in `text` each cell ends.
    ends: Vec<usize>,
    /// Room for the reader of CSV to write in.
    unquoted: Vec<u8>,
}

enum Split {
    /// At runs of spaces and tabs.
    Words,
    Csv(Box<csv_core::Reader>),
    /// Before each of these characters, counted from 0.
    Aligned(Vec<usize>),
}

impl Cells {
    /// With no separator, cells are words.
    pub fn new(separator: Option<u8>) -> Self {
        let reader = |separator| Box::new(csv_core::ReaderBuilder::new().delimiter(separator).build());
        Self::with(separator.map(reader).map_or(Split::Words, Split::Csv))
    }

    /// Each cell starts under a word of the header, so it may be empty or hold spaces.
    pub fn aligned_under(header: &str) -> Self {
        let letters: Vec<_> = header.chars().collect();
        let starts = (1..letters.len()).filter(|at| letters[at - 1] == ' ' && letters[*at] != ' ');
        let is_indented = header.starts_with(' ');
        Self::with(Split::Aligned(starts.skip(usize::from(is_indented)).collect()))
    }

    fn with(split: Split) -> Self {
        Self { split, text: String::new(), ends: Vec::new(), unquoted: Vec::new() }
    }

    /// Replaces the cells with those of `line`.
    pub fn split(&mut self, line: &str) {
        self.text.clear();
        self.ends.clear();
        let reader = match &mut self.split {
            Split::Csv(reader) => reader,
            Split::Words => {
                for word in line.split_ascii_whitespace() {
                    self.text.push_str(word);
                    self.ends.push(self.text.len());
                }
                return;
            }
            Split::Aligned(starts) => {
                let byte_of = |start: &usize| line.char_indices().nth(*start).map_or(line.len(), |(byte, _)| byte);
                self.text.push_str(line);
                self.ends.extend(starts.iter().map(byte_of).chain([line.len()]));
                return;
            }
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
