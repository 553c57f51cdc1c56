//! Writes a file so that the old one is replaced only when the new one is complete.

use std::{
    fs::{self, File, Metadata},
    io::{self, BufWriter, ErrorKind, Write},
    path::{self, Path, PathBuf},
};

use tempfile::NamedTempFile;

/// The names in these folders, where `/dev/stdout` leads, stand for files that a program already has open.
const OPEN_FILE_FOLDERS: [&str; 2] = ["/proc", "/dev/fd"];

/// Gives `path` what `fill` writes. A pipe or a device cannot be replaced, so it is written directly.
pub fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Ok(metadata) => Some(metadata),
        Err(fault) if fault.kind() == ErrorKind::NotFound => None,
        // This includes a loop of links.
        Err(fault) => return Err(fault),
    };
    let is_replaceable = old.as_ref().is_none_or(Metadata::is_file);
    let target = if is_replaceable { follow_links(path)? } else { None };
    let Some(target) = target else { return write_buffered(&File::create(path)?, fill) };

    let draft = draft_beside(&target)?;
    if let Some(old) = old {
        // Renaming asks only the folder's permission, and would replace a file that is protected from writing.
        File::options().write(true).open(&target)?;
        copy_access(&old, draft.as_file())?;
    }
    write_buffered(draft.as_file(), fill)?;
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}

/// Makes a write beyond `ulimit -f` an error. By default it ends the program, which would leave the draft behind.
pub fn survive_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default())?;
    Ok(())
}

fn write_buffered(file: &File, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut buffered = BufWriter::new(file);
    fill(&mut buffered)?;
    buffered.flush()
}

/// The file that `path` leads to, which need not exist yet. `None` if it stands for a file that is already open.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path::absolute(path)?;
    loop {
        let folder = fs::canonicalize(folder_of(&path))?;
        if OPEN_FILE_FOLDERS.iter().any(|special| folder.starts_with(special)) {
            return Ok(None);
        } else if !path.is_symlink() {
            return Ok(Some(path));
        }
        path = folder.join(fs::read_link(&path)?);
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// In the same folder, because a file can be renamed only within its file system.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    // Made as any new file is. A temporary file would otherwise be private to its owner.
    tempfile::Builder::new().prefix(".hearth-").make_in(folder_of(target), |path| File::create_new(path))
}

fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only to a member is a group open. Otherwise the writer's own are kept.
        fchown(new, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(new, None, Some(old.gid()))).ok();
    }
    new.set_permissions(old.permissions())
}
