//! Inputs, and the files inside them when they are `.gz` or `.zip`.

use std::{
    cell::Cell,
    io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom},
    rc::Rc,
};

use super::{MAX_EXPANSION, ReadError};

/// Bytes that can be streamed, such as a file.
pub trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

/// One file to read. It is opened only when its turn comes, so a folder may hold thousands.
pub struct Input {
    pub(super) name: String,
    open: Box<dyn Fn() -> io::Result<Box<dyn Source>>>,
    in_folder: bool,
}

impl Input {
    pub fn new(name: impl Into<String>, open: impl Fn() -> io::Result<Box<dyn Source>> + 'static) -> Self {
        Self { name: name.into(), open: Box::new(open), in_folder: false }
    }

    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes: Rc<[u8]> = bytes.into().into();
        Self::new(name, move || Ok(Box::new(Cursor::new(bytes.clone()))))
    }

    /// Marks a file that came along in a folder: if it is no log, that is noted and not refused.
    pub fn in_folder(self) -> Self {
        Self { in_folder: true, ..self }
    }
}

/// A file with any compression taken off.
pub(super) struct Member<'a> {
    pub name: &'a str,
    pub in_folder: bool,
    pub bytes: &'a mut dyn Read,
}

type Visit<'a> = &'a mut dyn FnMut(Member) -> Result<(), ReadError>;

pub(super) fn each_member(input: &Input, visit: Visit) -> Result<(), ReadError> {
    let refuse = |cause: io::Error| ReadError::new(&input.name, None, cause);
    let mut source = (input.open)().map_err(refuse)?;
    let size = source.seek(SeekFrom::End(0)).and_then(|size| source.rewind().map(|()| size)).map_err(refuse)?;
    let allowance = Cell::new(size.saturating_mul(MAX_EXPANSION).max(1 << 24));
    let mut source = BufReader::with_capacity(1 << 16, source);
    if !source.fill_buf().map_err(refuse)?.starts_with(b"PK\x03\x04") {
        return gunzip(Member { name: &input.name, in_folder: input.in_folder, bytes: &mut source }, &allowance, visit);
    }
    let damaged = |cause| ReadError::new(&input.name, None, format!("the archive cannot be opened ({cause})"));
    let mut archive = zip::ZipArchive::new(source).map_err(damaged)?;
    if archive.index_for_name("[Content_Types].xml").is_some() && !input.in_folder {
        return Err(ReadError::new(&input.name, None, "this is an Office document; save the sheet as CSV"));
    }
    let hidden = |name: &str| name.split('/').any(|part| part.starts_with('.') && part.len() > 1 || part == "__MACOSX");
    let mut names: Vec<_> =
        archive.file_names().filter(|name| !name.ends_with('/') && !hidden(name)).map(String::from).collect();
    names.sort_by_key(|name| natural_order(name));
    for name in names {
        let bytes = &mut archive.by_name(&name).map_err(damaged)?;
        gunzip(Member { name: &format!("{}/{name}", input.name), in_folder: true, bytes }, &allowance, visit)?;
    }
    Ok(())
}

fn gunzip(member: Member, allowance: &Cell<u64>, visit: Visit) -> Result<(), ReadError> {
    let Member { name, in_folder, bytes } = member;
    let mut bytes = BufReader::new(bytes);
    let packed = bytes.fill_buf().map_err(|cause| ReadError::new(name, None, cause))?.starts_with(&[0x1f, 0x8b]);
    let inner: Box<dyn Read> =
        if packed { Box::new(flate2::bufread::MultiGzDecoder::new(bytes)) } else { Box::new(bytes) };
    visit(Member { name, in_folder, bytes: &mut Rationed { inner, allowance } })
}

/// Stops an archive that expands without end.
struct Rationed<'a, R> {
    inner: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        let too_large =
            || io::Error::other(format!("the archive expands to over {MAX_EXPANSION} times its size, the limit"));
        self.allowance.set(self.allowance.get().checked_sub(count as u64).ok_or_else(too_large)?);
        Ok(count)
    }
}

/// Sorts `ep_2` before `ep_10`.
pub(super) fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { 0 }, run.to_vec())).collect()
}
