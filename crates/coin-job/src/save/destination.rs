//! What a path to be written really names.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Where a path leads, past any symbolic links.
#[derive(Debug)]
pub enum Destination {
    /// An ordinary file, which need not exist yet, by its canonical path.
    File(PathBuf),
    /// A device, a pipe or an open descriptor, which cannot be replaced.
    Stream(PathBuf),
}

impl Destination {
    /// Follows links one at a time, since the last may dangle, and `/dev/stdout` may lead on to a
    /// log that is not ours to replace.
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut path = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let (Some(folder), Some(name), false) =
                (path.parent(), path.file_name(), names_folder(&path))
            else {
                return Err(io::ErrorKind::IsADirectory.into());
            };
            let is_device = path.metadata().is_ok_and(|data| !data.is_file());
            let folder = match folder.canonicalize() {
                // Windows has devices in no folder.
                Err(_) if is_device => return Ok(Self::Stream(path)),
                folder => folder?,
            };
            let place = folder.join(name);
            if holds_descriptors(&folder) {
                return Ok(Self::Stream(place));
            }
            match fs::read_link(&place) {
                Ok(target) => path = folder.join(target),
                Err(_) if is_device => return Ok(Self::Stream(place)),
                Err(_) => return Ok(Self::File(place)),
            }
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }
}

fn names_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

fn holds_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
}

pub(super) fn open_stream(path: &Path) -> io::Result<File> {
    // Opened afresh, a redirected stream would have a position of its own, and be overwritten.
    #[cfg(unix)]
    if Path::new("/dev/fd").canonicalize().is_ok_and(|own| path.parent() == Some(&own)) {
        use std::os::fd::AsFd;
        if path.ends_with("1") {
            return Ok(io::stdout().as_fd().try_clone_to_owned()?.into());
        } else if path.ends_with("2") {
            return Ok(io::stderr().as_fd().try_clone_to_owned()?.into());
        }
    }
    File::options().append(true).open(path)
}

/// The canonical path of the file that an input names. In `book.xlsx#Stock` that is the workbook.
pub fn file_behind(input: &Path) -> Option<PathBuf> {
    let name = input.to_string_lossy();
    let workbook =
        || name.rmatch_indices('#').find_map(|(at, _)| Path::new(&name[..at]).canonicalize().ok());
    input.canonicalize().ok().or_else(workbook)
}
