//! A run that is told to stop removes its drafts first.

use std::sync::Once;

use coin_job::Draft;

/// Without the handler a signal leaves a hidden draft, but still no damaged file.
pub(super) fn remove_drafts_on_signal() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(install);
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
