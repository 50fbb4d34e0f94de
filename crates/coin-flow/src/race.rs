//! Two engines at once, with a winner that does not depend on the clock or on the threads.
//!
//! The *leader* is any function that tells its meter what work it does. The *rival* is a simplex,
//! which can pause. The leader's work sets the rival's allowance, and the rival wins if it ends
//! within that. An idle thread runs it. While there is none, the leader's thread runs the two in turns.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use coin_core::{Error, ErrorKind};

use crate::simplex::{Attempt, End, Meter};

/// The work between two looks at whether the race is over: about a tenth of a millisecond.
const STRIDE: u64 = 1 << 15;
/// On one thread each engine runs at least this long, so that its tables get into the cache.
const TURN: u64 = 1 << 22;

pub(crate) enum Winner<T> {
    Leader(T),
    Rival(End),
}

/// `allowance` gives the work that the rival may take, from that of the leader. It never falls.
pub(crate) fn race<T: Send>(
    rival: Attempt<'_>,
    allowance: impl Fn(u64) -> u64 + Sync,
    meter: &mut Meter<'_>,
    leader: impl FnOnce(&mut Meter<'_>) -> Result<T, Error> + Send,
) -> Result<Winner<T>, Error> {
    let track = Track {
        rival: Mutex::new(rival),
        finish: AtomicU64::new(u64::MAX),
        has_own_thread: AtomicBool::new(false),
        is_over: AtomicBool::new(false),
    };
    let keep_pace = |work: u64, meter: &Meter<'_>| track.keep_pace(allowance(work), meter);
    let mut paced = meter.paced(&keep_pace);
    let lead = || {
        let _over = EndsRace(&track.is_over);
        // On one thread any head start comes first, as the leader may not be needed at all.
        if rayon::current_num_threads() == 1 {
            paced.spend(0)?;
        }
        leader(&mut paced)
    };
    let (result, ()) = rayon::join(lead, || track.run_alone());
    let allowed = allowance(paced.work());
    meter.take_steps(paced);

    let has_lost = track.finish.into_inner() <= allowed;
    let result = match result {
        Err(error) if !has_lost => return Err(error),
        result => result,
    };
    let rival = track.rival.into_inner().expect("a panic has ended the race already");
    match rival.finish_within(allowed, meter)? {
        Some(end) => Ok(Winner::Rival(end)),
        None => result.map(Winner::Leader),
    }
}

struct Track<'a> {
    rival: Mutex<Attempt<'a>>,
    /// The work on which the rival ended, once it has.
    finish: AtomicU64,
    has_own_thread: AtomicBool,
    is_over: AtomicBool,
}

impl Track<'_> {
    /// Fails, to stop the leader, once the rival is known to end within `allowed`.
    fn keep_pace(&self, allowed: u64, meter: &Meter<'_>) -> Result<(), Error> {
        if !self.has_own_thread.load(Relaxed)
            && let Ok(mut rival) = self.rival.try_lock()
            && rival.work() + TURN <= allowed
        {
            while rival.work() < allowed && !self.has_own_thread.load(Relaxed) {
                meter.check()?;
                if !self.stride(&mut rival) {
                    break;
                }
            }
        }
        match self.finish.load(Relaxed) <= allowed {
            true => Err(Error::new(ErrorKind::Internal, "another engine was faster")),
            false => Ok(()),
        }
    }

    /// The leader asks the budget meanwhile, and ends the race if that runs out.
    fn run_alone(&self) {
        self.has_own_thread.store(true, Relaxed);
        if let Ok(mut rival) = self.rival.lock() {
            let mut has_more = true;
            while has_more && !self.is_over.load(Relaxed) {
                has_more = self.stride(&mut rival);
            }
        }
    }

    /// Says whether the rival has more to do.
    fn stride(&self, rival: &mut Attempt<'_>) -> bool {
        rival.advance(rival.work() + STRIDE);
        if rival.has_ended() {
            self.finish.store(rival.work(), Relaxed);
        }
        rival.is_running()
    }
}

/// Stops the rival's thread however the leader ends, even by a panic.
struct EndsRace<'a>(&'a AtomicBool);

impl Drop for EndsRace<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
