//! Panics as errors, for a front end that owns its process's panic hook.

use std::panic::{AssertUnwindSafe, catch_unwind, set_hook};
use std::sync::{Mutex, Once, PoisonError};

static LATEST: Mutex<String> = Mutex::new(String::new());

/// Runs `work`, and gives the text and the place of a panic that ends it. No panic prints after this,
/// so one that a reader catches in another project's code leaves only the reader's error.
///
/// ```
/// let cause = coin_job::catch_panic(|| panic!("no seat")).unwrap_err();
/// assert!(cause.starts_with("the program panicked at") && cause.ends_with("no seat"));
/// ```
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static INSTALL: Once = Once::new();
    let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    INSTALL.call_once(|| {
        set_hook(Box::new(move |panic| *latest() = panic.to_string().replace('\n', " ")));
    });
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| format!("the program {}", latest()))
}
