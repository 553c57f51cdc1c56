//! Inputs, and the files inside them when they are `.gz` or `.zip`.

use std::{
    cell::Cell,
    io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom},
    rc::Rc,
};

use super::names::reading_order;
use crate::formats::{
    limits::{FREE_EXPANSION_BYTES, MAX_EXPANSION},
    report::ReadError,
};

/// How much of a file is read at a time.
pub(crate) const BUFFER_BYTES: usize = 1 << 16;
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const GZIP_SIGNATURE: &[u8] = &[0x1f, 0x8b];

/// Bytes that can be streamed, such as a file.
pub trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

/// One file to read. It is opened only when its turn comes, so a folder may hold thousands.
pub struct Input {
    name: String,
    open: Box<dyn Fn() -> io::Result<Box<dyn Source>>>,
    in_folder: bool,
}

impl Input {
    /// A file that `open` gives from its start. It may be opened twice, if its dates turn out not to be day-first.
    pub fn new(name: impl Into<String>, open: impl Fn() -> io::Result<Box<dyn Source>> + 'static) -> Self {
        Self { name: name.into(), open: Box::new(open), in_folder: false }
    }

    /// A file that is already in memory.
    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes: Rc<[u8]> = bytes.into().into();
        Self::new(name, move || Ok(Box::new(Cursor::new(bytes.clone()))))
    }

    /// Marks a file that came along in a folder: if it is no log, that is noted and not refused.
    pub fn in_folder(self) -> Self {
        Self { in_folder: true, ..self }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }
}

/// An input itself, or one of the files in its archive.
pub(crate) struct Member<'a> {
    pub name: &'a str,
    pub in_folder: bool,
    pub bytes: &'a mut dyn Read,
}

type Visit<'a> = &'a mut dyn FnMut(Member) -> Result<(), ReadError>;

/// Visits each file that an input holds, with any compression taken off.
pub(crate) fn each_member(input: &Input, visit: Visit) -> Result<(), ReadError> {
    let refuse = |cause: io::Error| ReadError::new(&input.name, None, cause);
    let mut source = (input.open)().map_err(refuse)?;
    let size = source.seek(SeekFrom::End(0)).map_err(refuse)?;
    source.rewind().map_err(refuse)?;
    let bytes_left = Cell::new(size.saturating_mul(MAX_EXPANSION).max(FREE_EXPANSION_BYTES));
    let mut source = BufReader::with_capacity(BUFFER_BYTES, source);
    if source.fill_buf().map_err(refuse)?.starts_with(ZIP_SIGNATURE) {
        each_zip_member(input, source, &bytes_left, visit)
    } else {
        let member = Member { name: &input.name, in_folder: input.in_folder, bytes: &mut source };
        visit_unpacked(member, &bytes_left, visit)
    }
}

fn each_zip_member(input: &Input, source: impl Source, bytes_left: &Cell<u64>, visit: Visit) -> Result<(), ReadError> {
    let damaged = |cause| ReadError::new(&input.name, None, format!("the archive cannot be opened ({cause})"));
    let mut archive = zip::ZipArchive::new(source).map_err(damaged)?;
    if archive.index_for_name("[Content_Types].xml").is_some() && !input.in_folder {
        return Err(ReadError::new(&input.name, None, "this is an Office document; save the sheet as CSV"));
    }
    let mut names: Vec<_> = archive.file_names().filter(|name| is_visible_file(name)).map(String::from).collect();
    names.sort_by_cached_key(|name| reading_order(name));
    for name in names {
        let bytes = &mut archive.by_name(&name).map_err(damaged)?;
        let path = format!("{}/{name}", input.name);
        visit_unpacked(Member { name: &path, in_folder: true, bytes }, bytes_left, visit)?;
    }
    Ok(())
}

fn is_visible_file(path: &str) -> bool {
    let is_hidden = |part: &str| (part.starts_with('.') && part.len() > 1) || part == "__MACOSX";
    !path.ends_with('/') && !path.split('/').any(is_hidden)
}

/// Visits one file, through gzip if it is packed with that.
fn visit_unpacked(member: Member, bytes_left: &Cell<u64>, visit: Visit) -> Result<(), ReadError> {
    let Member { name, in_folder, bytes } = member;
    let mut bytes = BufReader::new(bytes);
    let is_gzip = bytes.fill_buf().map_err(|cause| ReadError::new(name, None, cause))?.starts_with(GZIP_SIGNATURE);
    let inner: Box<dyn Read> =
        if is_gzip { Box::new(flate2::bufread::MultiGzDecoder::new(bytes)) } else { Box::new(bytes) };
    visit(Member { name, in_folder, bytes: &mut ExpansionLimit { inner, bytes_left } })
}

/// Stops an archive that expands without end. All its members draw on one count.
struct ExpansionLimit<'a, R> {
    inner: R,
    bytes_left: &'a Cell<u64>,
}

impl<R: Read> Read for ExpansionLimit<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        let Some(bytes_left) = self.bytes_left.get().checked_sub(count as u64) else {
            let cause = format!("the archive expands to over {MAX_EXPANSION} times its size, the limit");
            return Err(io::Error::other(cause));
        };
        self.bytes_left.set(bytes_left);
        Ok(count)
    }
}
