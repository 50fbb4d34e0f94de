//! Turns each Rust block of the READMEs and the docs into a test.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const PAGES: [&str; 3] = ["README.md", "crates/*/README.md", "docs/**/*.md"];

fn main() -> Result<(), Box<dyn Error>> {
    env::set_current_dir("../..")?;
    // A new page changes `docs`, and a new crate changes the lock file.
    println!("cargo::rerun-if-changed=..\ncargo::rerun-if-changed=../../Cargo.lock");
    let mut tests = String::new();
    for pattern in PAGES {
        for page in glob::glob(pattern)? {
            let page = page?.display().to_string();
            println!("cargo::rerun-if-changed=../../{page}");
            let name = page.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            let text = fs::read_to_string(&page)?;
            let mut lines = text.lines().zip(1..);
            while let Some((_, number)) = lines.find(|(line, _)| line.trim() == "```rust") {
                let code =
                    lines.by_ref().map(|(line, _)| line).take_while(|line| line.trim() != "```");
                tests += &test(&format!("{name}_{number}"), &code.collect::<Vec<_>>().join("\n"));
            }
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("blocks.rs"), tests)?)
}

/// A block without a `main` is the body of one, and may use `?`.
fn test(name: &str, code: &str) -> String {
    let program = if code.contains("fn main(") {
        code.to_owned()
    } else {
        format!("fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{code}\nOk(())\n}}")
    };
    format!(
        "#[test]\nfn {name}() -> std::process::ExitCode {{\n{program}\ncrate::run(main)\n}}\n\n"
    )
}
