//! The result of a stress test, as text and as JSON.

use std::io::{self, Write};

use coin_core::internal::{count, visible};
use serde::Serialize;

use crate::program::Reply;

/// The result of [`stress`](crate::stress()).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// How many cases the solution passed before it failed one, or in all.
    pub passed: u64,
    /// The smallest failure found.
    pub failure: Option<Failure>,
}

/// An input that a solution fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The input, as the solution got it.
    pub input: String,
    /// The right answer.
    pub expected: u128,
    /// What the solution did.
    pub reply: Reply,
}

impl Failure {
    /// The first word of the output, if the solution ended well and printed one.
    pub fn got(&self) -> Option<&str> {
        let Reply::Answered(output) = &self.reply else { return None };
        output.split_whitespace().next()
    }

    fn fault(&self) -> &'static str {
        match self.reply {
            Reply::Answered(_) => "wrong answer",
            Reply::Crashed(_) => "crash",
            Reply::TimedOut => "timeout",
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    status: &'static str,
    passed: u64,
    fault: Option<&'static str>,
    input: Option<&'a str>,
    expected: Option<u128>,
    got: Option<&'a str>,
}

impl Report {
    /// Writes it for people.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(failure) = &self.failure else {
            return writeln!(out, "Passed {}.", count(self.passed, "case"));
        };
        let got = match &failure.reply {
            Reply::Answered(_) => failure.got().map_or("no output".into(), visible),
            Reply::Crashed(how) => format!("a crash ({})", visible(how)),
            Reply::TimedOut => "no answer within the time limit".into(),
        };
        writeln!(out, "Failed case {}. The smallest failing input found:\n", self.passed + 1)?;
        writeln!(out, "{}\nExpected: {}\nGot:      {got}", failure.input, failure.expected)
    }

    /// Writes one line with `status`, `passed`, `fault`, `input`, `expected` and `got`.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let failure = self.failure.as_ref();
        let json = Json {
            status: if failure.is_some() { "failed" } else { "passed" },
            passed: self.passed,
            fault: failure.map(Failure::fault),
            input: failure.map(|failure| &*failure.input),
            expected: failure.map(|failure| failure.expected),
            got: failure.and_then(Failure::got),
        };
        serde_json::to_writer(&mut *out, &json)?;
        writeln!(out)
    }
}
