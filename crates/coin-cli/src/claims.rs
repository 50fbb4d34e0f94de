//! The files that this run uses, so that no output replaces an input or another output.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use coin_job::{Destination, file_behind};
use same_file::Handle;

use crate::failure::Failure;

struct Claims {
    read: Vec<PathBuf>,
    replaced: Vec<PathBuf>,
    writes_stdout: bool,
}

static CLAIMS: Mutex<Claims> =
    Mutex::new(Claims { read: Vec::new(), replaced: Vec::new(), writes_stdout: false });

/// One file may be read twice.
pub(crate) fn for_reading(path: &Path) {
    claims().read.extend(file_behind(path));
}

pub(crate) fn for_writing(path: &Path) -> Result<(), Failure> {
    // A stream replaces nothing, and a path that leads nowhere fails when it is opened.
    let Ok(Destination::File(file)) = Destination::of(path) else { return Ok(()) };
    let mut claims = claims();
    if claims.read.contains(&file)
        || claims.replaced.contains(&file)
        || is_behind(Handle::stdin(), &file)
        || claims.writes_stdout && is_behind(Handle::stdout(), &file)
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
    let clash = claims.replaced.iter().find(|file| is_behind(Handle::stdout(), file));
    clash.map_or(Ok(()), |file| Err(taken(file)))
}

fn taken(path: &Path) -> Failure {
    let name = path.display();
    Failure::usage(format!("{name} is already read or written by this run; write to another file"))
}

/// Whether the shell has opened `file` as this stream. Only an ordinary file gets here, so opening
/// it cannot block.
fn is_behind(stream: io::Result<Handle>, file: &Path) -> bool {
    stream.is_ok_and(|stream| Handle::from_path(file).is_ok_and(|file| file == stream))
}

fn claims() -> MutexGuard<'static, Claims> {
    CLAIMS.lock().unwrap_or_else(PoisonError::into_inner)
}
