//! The files that this run uses, so that no output replaces an input or another output.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use coin_job::Destination;

use crate::failure::Failure;

struct Claims {
    read: Vec<PathBuf>,
    replaced: Vec<PathBuf>,
    writes_stdout: bool,
}

static CLAIMS: Mutex<Claims> =
    Mutex::new(Claims { read: Vec::new(), replaced: Vec::new(), writes_stdout: false });

/// One file may be read twice. In `book.xlsx#Stock` the file is the workbook.
pub(crate) fn for_reading(path: &Path) {
    let name = path.to_string_lossy();
    let workbook =
        || name.rmatch_indices('#').find_map(|(at, _)| Path::new(&name[..at]).canonicalize().ok());
    claims().read.extend(path.canonicalize().ok().or_else(workbook));
}

pub(crate) fn for_writing(path: &Path) -> Result<(), Failure> {
    // A stream replaces nothing, and a path that leads nowhere fails when it is opened.
    let Ok(Destination::File(file)) = Destination::of(path) else { return Ok(()) };
    let mut claims = claims();
    if claims.read.contains(&file)
        || claims.replaced.contains(&file)
        || is_behind(std::io::stdin(), &file)
        || claims.writes_stdout && is_behind(std::io::stdout(), &file)
    {
        return Err(taken(path));
    }
    claims.replaced.push(file);
    Ok(())
}

/// The shell may have sent standard output to a file that is also an output by name.
pub(crate) fn for_stdout() -> Result<(), Failure> {
    let mut claims = claims();
    claims.writes_stdout = true;
    let clash = claims.replaced.iter().find(|file| is_behind(std::io::stdout(), file));
    clash.map_or(Ok(()), |file| Err(taken(file)))
}

fn taken(path: &Path) -> Failure {
    let name = path.display();
    Failure::usage(format!("{name} is already read or written by this run; write to another file"))
}

#[cfg(unix)]
fn is_behind(stream: impl std::os::fd::AsFd, file: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let open =
        stream.as_fd().try_clone_to_owned().and_then(|fd| std::fs::File::from(fd).metadata());
    matches!((open, file.metadata()), (Ok(a), Ok(b)) if (a.dev(), a.ino()) == (b.dev(), b.ino()))
}

/// Windows itself refuses to replace a file that the shell holds open.
#[cfg(not(unix))]
fn is_behind<S>(_: S, _: &Path) -> bool {
    false
}

fn claims() -> MutexGuard<'static, Claims> {
    CLAIMS.lock().unwrap_or_else(PoisonError::into_inner)
}
