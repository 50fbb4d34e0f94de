//! What the `coin` command and the Python package both do, between their arguments and their display.
//!
//! It serves those two front ends, and may change in any release.

mod bounds;
mod job;
mod job_file;
mod pact;
mod panics;
mod report;
mod run;
mod save;
mod verify;

pub use bounds::{Bounds, parse_seconds, parse_size};
pub use job::{Job, Minimize, Per, Tables};
pub use job_file::{JobFile, Keys};
pub use pact::assess_pact;
pub use panics::catch_panic;
pub use report::{report_case, report_problem, start_report};
pub use run::{in_case, reworded, solve_cases};
pub use save::{Destination, Draft, file_behind};
pub use verify::{Judging, review_plans};
