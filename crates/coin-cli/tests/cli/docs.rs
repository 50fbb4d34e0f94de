//! Every `console` block in the README and the docs runs, and prints what the page says.
//!
//! A page's commands run in order, through `bash`, in a scratch copy of the examples. The lines
//! after a command are its standard output and then its standard error; `...` stands for any lines.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::support::{Folder, repository};

struct Example {
    command: String,
    expected: Vec<String>,
}

fn examples(page: &str) -> Vec<Example> {
    let mut found: Vec<Example> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| !line.starts_with("```")) {
            match (line.strip_prefix("$ "), found.last_mut()) {
                (Some(command), _) => {
                    found.push(Example { command: command.into(), expected: vec![] })
                }
                (None, Some(last)) if last.command.ends_with('\\') => {
                    last.command += &format!("\n{line}")
                }
                (None, Some(last)) => last.expected.push(line.trim_end().into()),
                (None, None) => panic!("a console block must begin with a command: {line}"),
            }
        }
    }
    found
}

fn fits(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((&"...", rest)) => (0..=actual.len()).any(|skipped| fits(rest, &actual[skipped..])),
        Some((line, rest)) => actual.first() == Some(line) && fits(rest, &actual[1..]),
    }
}

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
}

fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for path in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().path()) {
        let copy = to.join(path.file_name().unwrap());
        match path.is_dir() {
            true => copy_tree(&path, &copy),
            false => drop(fs::copy(&path, copy).unwrap()),
        }
    }
}

fn run(command: &str, folder: &Path) -> String {
    let binary = insta_cmd::get_cargo_bin("coin");
    let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("bash");
    shell.args(["-c", command]).env("PATH", path).env_remove("CLICOLOR_FORCE");
    let output = shell.current_dir(folder).stdin(Stdio::null()).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn commands_print_what_the_docs_say() {
    let (mut faults, mut commands) = (Vec::new(), 0);
    let folders = ["docs", "docs/manual", "docs/methods"].map(|name| repository().join(name));
    let pages = folders.iter().flat_map(|folder| files(folder));
    for page in pages.chain([repository().join("README.md")]) {
        let folder = Folder::new();
        copy_tree(&repository().join("docs/examples"), &folder.path().join("docs/examples"));
        for Example { command, expected } in examples(&fs::read_to_string(&page).unwrap()) {
            let (printed, expected) = (run(&command, folder.path()), expected.join("\n"));
            let [wanted, got] = [&expected, &printed]
                .map(|text| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
            if !fits(&wanted, &got) {
                faults.push(format!("{:?}\n$ {command}\n{printed}", page.file_name().unwrap()));
            }
            commands += 1;
        }
    }
    assert!(faults.is_empty(), "these commands print something else:\n\n{}", faults.join("\n"));
    assert!(commands > 0);
}
