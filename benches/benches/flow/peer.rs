//! Timing a command beside LEMON.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use coin_benches::{Bench, run, time_text};

/// Seconds after which a run is given up. LEMON gets at least four times what `coin` took.
pub(crate) const PATIENCE: f64 = 120.0;
/// The status with which both programs say that time is up.
const OUT_OF_TIME: i32 = 3;

/// The seconds that a command took and the cost that it printed; `None` if it ran out of time.
pub(crate) fn finish(command: &mut Command) -> Option<(f64, String)> {
    let began = Instant::now();
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let seconds = began.elapsed().as_secs_f64();
    if output.status.code() == Some(OUT_OF_TIME) {
        return None;
    }
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Some((seconds, String::from_utf8_lossy(&output.stdout).trim().to_owned()))
}

/// Times `command` and the better of LEMON's engines, checks that their costs agree, and gives the
/// ratio of the times.
pub(crate) fn beside_lemon(
    bench: &mut Bench,
    case: &str,
    mut command: Command,
    file: &Path,
    lemon: Option<&Path>,
) -> Option<f64> {
    let (ours, cost) = bench.time(case, || run(&mut command));
    let Some(lemon) = lemon else {
        bench.note(case, &format!("{} (LEMON is not installed)", time_text(ours)));
        return None;
    };
    let attempt = |algorithm: &'static str, limit: f64| {
        let (seconds, theirs) =
            finish(Command::new(lemon).arg(algorithm).arg(file).arg(limit.to_string()))?;
        assert_eq!(cost, theirs, "{case}: LEMON's {algorithm} found another cost");
        (seconds < limit).then_some((seconds, algorithm))
    };
    let patience = PATIENCE.max(4.0 * ours).ceil();
    // The second algorithm is stopped once it has lost to the first.
    let first = attempt("scaling", patience);
    let Some((once, algorithm)) = attempt("simplex", first.map_or(patience, |run| run.0)).or(first)
    else {
        bench.note(case, &format!("{} (LEMON took over {patience} s)", time_text(ours)));
        return None;
    };
    let repeats = (0..if once < 1.5 { 2 } else { 0 }).filter_map(|_| attempt(algorithm, patience));
    let mut times: Vec<f64> = repeats.map(|run| run.0).chain([once]).collect();
    times.sort_by(f64::total_cmp);
    let theirs = times[times.len() / 2];
    bench.compare(case, ours, &format!("LEMON {algorithm}"), theirs);
    Some(theirs / ours)
}
