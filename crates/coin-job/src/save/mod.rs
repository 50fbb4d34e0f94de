//! Files that appear whole or not at all: written beside their place, then renamed into it.

mod destination;
#[cfg(test)]
mod tests;

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::{NamedTempFile, TempPath};

pub use self::destination::{Destination, file_behind};

/// Drafts that a dying process must remove, since it runs no destructors.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A file on its way. Dropping it leaves the old file as it was.
///
/// A device, a pipe or an open descriptor such as `/dev/stdout` is written in place.
#[derive(Debug)]
pub struct Draft {
    file: File,
    /// As the user gave it.
    name: PathBuf,
    pending: Option<Pending>,
}

#[derive(Debug)]
struct Pending {
    draft: TempPath,
    place: PathBuf,
    _listing: Listing,
}

/// An entry of `DRAFTS`.
#[derive(Debug)]
struct Listing(PathBuf);

impl Drop for Listing {
    fn drop(&mut self) {
        drafts().retain(|draft| *draft != self.0);
    }
}

impl Draft {
    /// Starts a file that will keep the links, owner and permissions of the one that it replaces.
    pub fn create(path: &Path) -> io::Result<Self> {
        let opened = Destination::of(path).and_then(|destination| match destination {
            Destination::File(place) => open_beside(place),
            Destination::Stream(stream) => Ok((destination::open_stream(&stream)?, None)),
        });
        let (file, pending) = opened.map_err(|error| named(path, error))?;
        Ok(Self { file, name: path.to_owned(), pending })
    }

    /// Puts the file in its place.
    pub fn commit(self) -> io::Result<()> {
        Self::commit_all(vec![self])
    }

    /// Puts all the files in their places, or none.
    pub fn commit_all(files: Vec<Self>) -> io::Result<()> {
        let mut ready = Vec::new();
        for Self { file, name, pending } in files {
            if let Some(pending) = pending {
                // Some file systems report a full disk only now.
                file.sync_all().map_err(|error| named(&name, error))?;
                ready.push((name, pending));
            }
        }
        // A signal's handler waits here, so that it cannot come between two files.
        let _drafts = drafts();
        let (mut replaced, last) = (Vec::new(), ready.len().saturating_sub(1));
        for (index, (name, Pending { draft, place, .. })) in ready.iter_mut().enumerate() {
            let backup = if index < last { backup(place) } else { Ok(None) };
            match backup.and_then(|old| fs::rename(&draft, &place).map(|()| old)) {
                Ok(old) => replaced.push((old, place)),
                Err(error) => {
                    replaced.into_iter().for_each(|(old, place)| restore(old, place));
                    return Err(named(name, error));
                }
            }
            draft.disable_cleanup(true);
        }
        Ok(())
    }

    /// Removes every draft of this process, and lets none start or arrive while `end` runs.
    pub fn abandon_all<T>(end: impl FnOnce() -> T) -> T {
        let drafts = drafts();
        drafts.iter().for_each(|draft| drop(fs::remove_file(draft)));
        end()
    }

    /// Removes the drafts without waiting for anyone, as the handler of an abort must.
    pub fn abandon_at_once() {
        if let Ok(drafts) = DRAFTS.try_lock() {
            drafts.iter().for_each(|draft| drop(fs::remove_file(draft)));
        }
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| named(&self.name, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn open_beside(place: PathBuf) -> io::Result<(File, Option<Pending>)> {
    // Opening refuses a file that the user may not write, which renaming would not.
    let old = match File::options().write(true).open(&place) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        opened => Some(opened?.metadata()?),
    };
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if old.is_some() {
        // The old file may be private.
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let mut drafts = drafts();
    let (file, draft) = beside(&place, |draft| options.open(draft))?.into_parts();
    drafts.push(draft.to_path_buf());
    drop(drafts);
    let pending = Pending { _listing: Listing(draft.to_path_buf()), draft, place };
    old.map_or(Ok(()), |old| inherit(&file, &old))?;
    Ok((file, Some(pending)))
}

fn beside<T>(
    place: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".coin-").make_in(place.parent().unwrap_or(place), make)
}

fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but any member of its group may keep the group.
        let _ = fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(file, None, Some(old.gid())));
    }
    file.set_permissions(old.permissions())
}

/// A second name for the file at `place`, if there is one; or a copy, where links are not to be had.
fn backup(place: &Path) -> io::Result<Option<TempPath>> {
    if !place.exists() {
        return Ok(None);
    }
    let linked = beside(place, |backup| fs::hard_link(place, backup));
    let kept = linked.map(NamedTempFile::into_temp_path).or_else(|_| {
        let copy = beside(place, |backup| File::create_new(backup))?.into_temp_path();
        fs::copy(place, &copy).map(|_| copy)
    });
    kept.map(Some)
}

fn restore(old: Option<TempPath>, place: &Path) {
    match old.map(|old| old.persist(place)) {
        // Better a stray backup than none.
        Some(Err(failure)) => drop(failure.path.keep()),
        Some(Ok(())) => {}
        None => drop(fs::remove_file(place)),
    }
}

fn named(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}
