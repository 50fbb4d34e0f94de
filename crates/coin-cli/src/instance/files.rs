//! Opens the files that options name.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use coin_io::Source;

use crate::failure::Failure;

/// Opens a file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Source<'static>, Failure> {
    if is_stdin(path) {
        return stdin();
    }
    crate::claims::for_reading(Source::file_of(path));
    Ok(Source::open(path)?)
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub(super) fn stdin() -> Result<Source<'static>, Failure> {
    static IS_TAKEN: AtomicBool = AtomicBool::new(false);
    if IS_TAKEN.swap(true, Ordering::Relaxed) {
        let message = "standard input can hold only one thing; give the others as files, the holdings with -i FILE";
        return Err(Failure::usage(message));
    }
    Ok(Source::reader("standard input", io::stdin()))
}
