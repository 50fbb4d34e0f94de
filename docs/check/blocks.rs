//! One test for each Rust block, named after its page and line. `build.rs` writes them.

/// Runs a block from the repository's root, where the paths in the docs start.
fn run<T: std::process::Termination>(block: fn() -> T) -> std::process::ExitCode {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    block().report()
}

include!(concat!(env!("OUT_DIR"), "/blocks.rs"));
