//! The files of a run wait here, and arrive together when it ends well.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use coin_job::Draft;

use super::{BUFFER, signals};
use crate::failure::{Failure, Status};

static STAGED: Mutex<Vec<Draft>> = Mutex::new(Vec::new());

/// Writes the file for `path`, and keeps it for `finish`.
pub(super) fn stage<T>(
    path: &Path,
    produce: impl FnOnce(&mut dyn Write) -> Result<T, Failure>,
) -> Result<T, Failure> {
    crate::claims::for_writing(path)?;
    signals::remove_drafts_on_signal();
    let mut out = BufWriter::with_capacity(BUFFER, Draft::create(path)?);
    let result = produce(&mut out)?;
    let draft = out.into_inner().map_err(io::IntoInnerError::into_error)?;
    staged().push(draft);
    Ok(result)
}

/// One output that fails takes the others with it. A closed pipe is no failure.
pub(super) fn discard_after(failure: &Failure) {
    if failure.status() != Status::Answered {
        staged().clear();
    }
}

/// Puts the staged files in their places, unless the run broke down. A result may be written in
/// full and still say that there is no solution, or that a bound was reached.
pub(crate) fn finish(outcome: Result<Status, Failure>) -> Result<Status, Failure> {
    let drafts = std::mem::take(&mut *staged());
    if !matches!(outcome.as_ref().map_err(Failure::status), Err(Status::BadInput | Status::Failed))
    {
        Draft::commit_all(drafts)?;
    }
    outcome
}

fn staged() -> MutexGuard<'static, Vec<Draft>> {
    STAGED.lock().unwrap_or_else(PoisonError::into_inner)
}
