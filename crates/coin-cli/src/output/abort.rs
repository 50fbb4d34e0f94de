//! An allocation that fails aborts the process. This makes that a bound like any other.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering};

static HAS_RUN_OUT: AtomicBool = AtomicBool::new(false);

#[global_allocator]
static ALLOCATOR: Watched = Watched;

/// The system's allocator. It notes a refusal, which tells that abort from any other.
struct Watched;

// SAFETY: each method passes its arguments to `System`, and returns what that does.
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        noted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        noted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        noted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn noted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        HAS_RUN_OUT.store(true, Ordering::Relaxed);
    }
    block
}

/// Lets an abort remove the drafts, and end with its cause and its status.
pub(crate) fn end_well_on_abort() {
    #[cfg(unix)]
    {
        use crate::failure::Status;
        const NO_MEMORY: &str = "error: the system has no more memory to give; \
            free some, or try a smaller input or a lower --max-memory\n";
        const OTHER: &str =
            "error: the program was aborted; unless you did that, please report this input\n";
        let end = || {
            coin_job::Draft::abandon_at_once();
            let (message, status) = match HAS_RUN_OUT.load(Ordering::Relaxed) {
                true => (NO_MEMORY, Status::BoundReached),
                false => (OTHER, Status::Failed),
            };
            // SAFETY: the pointer and the length are those of a constant.
            unsafe { libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len()) };
            signal_hook::low_level::exit(status as i32)
        };
        // SAFETY: the handler waits for no lock and never returns. Rust raises the signal after the
        // allocator has returned, so even a path too long for the stack is safe to copy.
        let _ = unsafe { signal_hook::low_level::register(libc::SIGABRT, end) };
    }
}
