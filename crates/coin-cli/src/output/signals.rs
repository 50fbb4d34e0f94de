//! A run that is told to stop removes its drafts first.

use std::sync::Once;

use coin_job::Draft;

/// Without the handler a signal leaves a hidden draft, but still no damaged file.
pub(super) fn remove_drafts_on_signal() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(install);
}

/// An allocation that fails aborts the process. This makes that a bound like any other.
#[allow(unsafe_code)]
pub(crate) fn end_well_without_memory() {
    #[cfg(unix)]
    {
        const MESSAGE: &[u8] = b"error: the system has no more memory to give; \
            free some, or try a smaller input or a lower --max-memory\n";
        let end = || {
            Draft::abandon_at_once();
            // SAFETY: the pointer and the length are those of a constant.
            unsafe { libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len()) };
            signal_hook::low_level::exit(crate::failure::Status::BoundReached as i32)
        };
        // SAFETY: the handler waits for no lock and never returns. Rust raises the signal after the
        // allocator has returned, so even a path too long for the stack is safe to copy.
        let _ = unsafe { signal_hook::low_level::register(libc::SIGABRT, end) };
    }
}

#[cfg(unix)]
fn install() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
    let (installing, installed) = std::sync::mpsc::channel::<()>();
    // The thread installs the handler, since a handler with no thread would swallow the signals.
    let _ = std::thread::Builder::new().spawn(move || {
        let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ];
        let signals =
            signal_hook::iterator::Signals::new(fatal.iter().filter(|&&s| !is_ignored(s)));
        drop(installing);
        if let Some(signal) = signals.ok().and_then(|mut signals| signals.forever().next()) {
            Draft::abandon_all(|| {
                // A shell ends its loop only if the command died by the signal.
                let _ = signal_hook::low_level::emulate_default_handler(signal);
                std::process::exit(128 + signal)
            })
        }
    });
    let _ = installed.recv();
}

/// As it is under `nohup`, or in a script's background job.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn install() {
    const INTERRUPTED: i32 = 130;
    let _ = ctrlc::set_handler(|| Draft::abandon_all(|| std::process::exit(INTERRUPTED)));
}
