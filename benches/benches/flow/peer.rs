//! Timing a command beside LEMON and OR-Tools.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use coin_benches::{Bench, compile_peer, run, time_text};

/// Seconds after which a run is given up. A peer gets at least four times what `coin` took.
pub(crate) const PATIENCE: f64 = 120.0;
/// The status with which `coin` and LEMON say that time is up. OR-Tools is ended by a signal.
const OUT_OF_TIME: i32 = 3;

/// The seconds that a command took and what it printed; `None` if it ran out of time.
pub(crate) fn finish(command: &mut Command) -> Option<(f64, String)> {
    let began = Instant::now();
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let seconds = began.elapsed().as_secs_f64();
    if output.status.code().is_none_or(|code| code == OUT_OF_TIME) {
        return None;
    }
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Some((seconds, String::from_utf8_lossy(&output.stdout).trim().to_owned()))
}

pub(crate) enum Peer {
    /// The program, and which of its algorithms it runs.
    Lemon(PathBuf, &'static str),
    OrTools,
}

impl Peer {
    fn name(&self) -> String {
        match self {
            Self::Lemon(_, algorithm) => format!("LEMON {algorithm}"),
            Self::OrTools => "OR-Tools".to_owned(),
        }
    }

    /// The seconds that it takes to find `cost`, if they are fewer than `limit`.
    fn time(&self, file: &Path, cost: &str, limit: f64) -> Option<f64> {
        let (seconds, theirs) = match self {
            Self::Lemon(program, algorithm) => {
                finish(Command::new(program).arg(algorithm).arg(file).arg(limit.to_string()))?
            }
            Self::OrTools => {
                let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers/or_tools.py");
                let mut python = Command::new("python3");
                let (_, output) = finish(python.arg(script).arg(file).arg(limit.to_string()))?;
                let (seconds, theirs) = output.split_once(' ').expect("a time and a cost");
                (seconds.parse().expect("a time"), theirs.to_owned())
            }
        };
        assert_eq!(cost, theirs, "{} found another cost", self.name());
        (seconds < limit).then_some(seconds)
    }
}

/// The peers that are installed.
pub(crate) struct Peers(Vec<Peer>);

impl Peers {
    pub(crate) fn lemon() -> Self {
        let program = compile_peer("lemon", &["-llemon"]);
        let peer = |algorithm| Some(Peer::Lemon(program.clone()?, algorithm));
        Self(["scaling", "simplex"].into_iter().filter_map(peer).collect())
    }

    /// Adds OR-Tools, if the `python3` on the path has it.
    pub(crate) fn and_or_tools(mut self) -> Self {
        let import = Command::new("python3").args(["-c", "import ortools"]).output();
        match import.is_ok_and(|import| import.status.success()) {
            true => self.0.push(Peer::OrTools),
            false => println!("OR-Tools is not installed"),
        }
        self
    }

    /// Each peer is stopped once it has lost to an earlier one.
    pub(crate) fn fastest(&self, file: &Path, cost: &str, patience: f64) -> Option<(f64, &Peer)> {
        self.0.iter().fold(None, |best, peer| {
            let limit = best.map_or(patience, |(seconds, _)| seconds);
            peer.time(file, cost, limit).map(|seconds| (seconds, peer)).or(best)
        })
    }

    /// Times `command` and the fastest peer, checks that their costs agree, and gives the ratio of
    /// the times.
    pub(crate) fn beside(
        &self,
        bench: &mut Bench,
        case: &str,
        mut command: Command,
        file: &Path,
    ) -> Option<f64> {
        let (ours, cost) = bench.time(case, || run(&mut command));
        let patience = PATIENCE.max(4.0 * ours).ceil();
        let Some((once, peer)) = self.fastest(file, &cost, patience) else {
            let reason = match self.0.is_empty() {
                true => "no peer is installed".to_owned(),
                false => format!("the peers took over {patience} s"),
            };
            bench.note(case, &format!("{} ({reason})", time_text(ours)));
            return None;
        };
        let repeats = if once < 1.5 { 2 } else { 0 };
        let again = (0..repeats).filter_map(|_| peer.time(file, &cost, patience));
        let mut times: Vec<f64> = again.chain([once]).collect();
        times.sort_by(f64::total_cmp);
        let theirs = times[times.len() / 2];
        bench.compare(case, ours, &peer.name(), theirs);
        Some(theirs / ours)
    }
}
