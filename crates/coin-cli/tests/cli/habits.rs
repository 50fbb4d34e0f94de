//! What every command-line tool owes its users.

use std::io::Read;
use std::process::Stdio;

use crate::support::{Folder, coin};

const COMMANDS: [&str; 12] = [
    "",
    "solve",
    "verify",
    "compare",
    "explore",
    "flow",
    "game",
    "repeat",
    "repeat pair",
    "repeat pact",
    "completions",
    "man",
];
const TRILLION_MOVES: &str = "solve 2000000000000 0 --plan moves";

#[test]
fn version_names_the_program() {
    assert_eq!(coin("--version").stdout, format!("coin {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn every_command_has_examples_and_a_section_in_the_manual() {
    let manual = coin("man").stdout;
    for command in COMMANDS {
        assert!(coin(&format!("{command} --help")).stdout.contains("Examples:"), "{command}");
        assert!(manual.contains(&format!("COIN {}", command.to_uppercase())), "{command}");
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(coin(&format!("completions {shell}")).stdout.contains("max-memory"), "{shell}");
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_plan_quietly() {
    for format in ["text", "json", "csv"] {
        let folder = Folder::new();
        let mut command = folder.command(&format!("{TRILLION_MOVES} --format {format}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{format}");
    }
}

#[test]
fn bounds_are_checked() {
    for bound in ["--max-memory lots", "--max-memory 0", "--timeout nan", "--threads 0"] {
        assert_eq!(coin(&format!("solve 0 4 {bound}")).status, Some(2), "{bound}");
    }
}

#[test]
fn a_list_written_with_spaces_is_refused() {
    for arguments in
        ["solve 4 0 2 2 --cost 1 2 3 4", "solve 4 0 --target 2 2", "game subtract:1, 3, 4 10"]
    {
        assert_eq!(coin(arguments).status, Some(2), "{arguments}");
    }
    assert_eq!(coin("solve --threads 2 --cost 3 4 0 --format cost").stdout, "6\n");
}

#[test]
fn a_rejected_plan_keeps_its_status_when_nobody_reads() {
    let folder = Folder::new().with("plan.csv", "from,to,amount\n1,2,1\n");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(
        folder.command("verify plan.csv 4 0").stdout(writer).status().unwrap().code(),
        Some(1)
    );
}

#[test]
fn a_run_goes_on_where_no_thread_can_be_started() {
    let folder = Folder::new().with("cases", "2 4 0\n3 6 0 0\n");
    let mut command = folder.command("solve -i cases --layout counted --format cost");
    let output = command.env("RUST_MIN_STACK", "999999999999999").output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"2\n4\n"[..]));
}
