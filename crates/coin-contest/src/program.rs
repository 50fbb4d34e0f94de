//! Running somebody's solution on one input.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread::{Builder, sleep};
use std::time::{Duration, Instant};

use coin_core::internal::quoted;
use coin_core::{Error, ErrorKind};

/// So much of each output is kept. The rest is read and dropped.
const KEPT_BYTES: u64 = 1 << 16;
const LONGEST_NAP: Duration = Duration::from_millis(5);
/// How long to wait for the output of a program that has ended.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// What a solution did with an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It ended well, with this output.
    Answered(String),
    /// It ended badly, and this says how.
    Crashed(String),
    /// It was stopped at the time limit.
    TimedOut,
}

/// A solution that reads standard input. It is started directly, with no shell.
#[derive(Clone, Debug)]
pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    time_limit: Duration,
}

impl Program {
    /// The program of this name or path. Each run is killed after `time_limit`; any processes that
    /// it has started itself are not.
    pub fn new(name: OsString, arguments: Vec<OsString>, time_limit: Duration) -> Self {
        Self { name, arguments, time_limit }
    }

    /// Runs it once. Fails only if it cannot be started.
    pub fn run(&self, input: &str) -> Result<Reply, Error> {
        let mut command = Command::new(&self.name);
        command.args(&self.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let reply = command.spawn().and_then(|mut child| {
            let reply = self.converse(&mut child, input.to_owned());
            child.kill().and_then(|()| child.wait()).and(reply)
        });
        reply.map_err(|error| {
            let name = quoted(&self.name.to_string_lossy());
            let message = format!(
                "cannot run {name}: {error}; give a program's path, as in ./solution, or its \
                 interpreter first, as in python3 solution.py"
            );
            Error::new(ErrorKind::InvalidInput, message)
        })
    }

    fn converse(&self, child: &mut Child, input: String) -> io::Result<Reply> {
        let (began, stdin) = (Instant::now(), child.stdin.take());
        // A program may end without reading everything, so a closed pipe is no fault.
        Builder::new().spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())))?;
        let (output, errors) = (listen(child.stdout.take())?, listen(child.stderr.take())?);
        let status = loop {
            match child.try_wait()? {
                Some(status) => break status,
                None if began.elapsed() >= self.time_limit => return Ok(Reply::TimedOut),
                None => sleep((began.elapsed() / 8).min(LONGEST_NAP)),
            }
        };
        if status.success() {
            return Ok(output.recv_timeout(LAST_WORDS).map_or(Reply::TimedOut, Reply::Answered));
        }
        let errors = errors.recv_timeout(LAST_WORDS).unwrap_or_default();
        Ok(Reply::Crashed(match errors.trim_end().lines().last() {
            Some(line) => format!("{status}; {}", line.trim()),
            None => status.to_string(),
        }))
    }
}

/// Gives the start of an output, and keeps the pipe from filling up.
fn listen(pipe: Option<impl Read + Send + 'static>) -> io::Result<Receiver<String>> {
    let (sender, receiver) = channel();
    let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
    Builder::new().spawn(move || {
        let mut start = Vec::new();
        pipe.by_ref().take(KEPT_BYTES).read_to_end(&mut start)?;
        let _ = sender.send(String::from_utf8_lossy(&start).into_owned());
        io::copy(&mut pipe, &mut io::sink())
    })?;
    Ok(receiver)
}
