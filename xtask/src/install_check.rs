//! Checks each way to install, and that each library works alone, all outside the checkout.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

use crate::python::{Environment, PACKAGE};

const CLI_DEPENDENCIES: [&str; 4] = ["clap", "indicatif", "anstream", "signal-hook"];

pub(crate) fn run(shell: &Shell) -> anyhow::Result<()> {
    let checkout = shell.current_dir();
    let scratch = shell.create_temp_dir()?;
    let outside = Shell::new()?;
    outside.change_dir(scratch.path());
    outside.set_var("CARGO_TARGET_DIR", scratch.path().join("target"));

    let url = format!("file://{}", checkout.display());
    cmd!(outside, "cargo install --locked --git {url} coin-cli --root from-git").run()?;
    run_main_job(&outside, "from-git")?;

    let libraries = libraries(shell)?;
    let packages = unpack_packages(shell, &outside, &libraries)?;
    let cli = packages.last().context("no package was made")?;
    cmd!(outside, "cargo install --path {cli} --root from-packages").run()?;
    run_main_job(&outside, "from-packages")?;

    for (name, package) in libraries.iter().zip(&packages) {
        use_alone(&outside, name, package)?;
    }
    outside.remove_path(".cargo")?;
    install_python_package(&checkout, &url, &outside)?;
    println!("Every installation runs, and each library works alone.");
    Ok(())
}

/// Every crate but the two front ends.
fn libraries(shell: &Shell) -> anyhow::Result<Vec<String>> {
    let folders = shell.read_dir("crates")?;
    let names = folders.iter().filter_map(|folder| folder.file_name()?.to_str());
    Ok(names.filter(|name| !["coin-cli", "coin-py"].contains(name)).map(String::from).collect())
}

/// From the folder, from git, from a wheel and from a source package.
fn install_python_package(checkout: &Path, url: &str, outside: &Shell) -> anyhow::Result<()> {
    let environment = Environment::at(outside, Path::new("python"))?;
    let environment = environment.context("Python 3.10 or later, with venv, is needed")?;
    let (python, folder) = (environment.python(), checkout.join(PACKAGE));
    environment.install(outside, &["build"])?;
    cmd!(outside, "{python} -m build --sdist --wheel --outdir archives {folder}").run()?;
    let archives = outside.read_dir("archives")?;
    ensure!(archives.len() == 2, "there should be a wheel and a source package: {archives:?}");
    let paths = archives.iter().chain([&folder]).map(|path| path.display().to_string());
    for source in paths.chain([format!("git+{url}#subdirectory={PACKAGE}")]) {
        environment.install(outside, &[&source])?;
        let script = "import coin; print(coin.solve([4, 0, 2, 2]).cost)";
        let cost = cmd!(outside, "{python} -c {script}").read()?;
        ensure!(cost == "2", "the installation from {source} gave the cost {cost}, not 2");
        cmd!(outside, "{python} -m pip uninstall --quiet --yes coin-rebalance").run()?;
    }
    Ok(())
}

fn run_main_job(outside: &Shell, root: &str) -> anyhow::Result<()> {
    let coin = outside.current_dir().join(root).join("bin/coin");
    let cost = cmd!(outside, "{coin} solve 4 0 2 2 --format cost").read()?;
    ensure!(cost == "2", "the installation {root} gave the cost {cost}, not 2");
    Ok(())
}

/// Unpacks what `cargo package` makes, the CLI last, and lets the packages stand in for the registry.
fn unpack_packages(
    shell: &Shell,
    outside: &Shell,
    libraries: &[String],
) -> anyhow::Result<Vec<PathBuf>> {
    let names = || libraries.iter().map(String::as_str).chain(["coin-cli"]);
    // A used target folder would hold stale copies of the sibling crates.
    let target = outside.current_dir().join("packaging");
    cmd!(shell, "cargo package")
        .args(names().flat_map(|name| ["--package", name]))
        .args(["--locked", "--no-verify", "--allow-dirty", "--target-dir"])
        .arg(&target)
        .run()?;
    let id = cmd!(shell, "cargo pkgid --package coin-cli").read()?;
    let version = id.rsplit(['#', '@']).next().context("the package has no version")?;
    let (mut folders, mut patches) = (Vec::new(), String::from("[patch.crates-io]\n"));
    for name in names() {
        let archive = target.join(format!("package/{name}-{version}.crate"));
        cmd!(outside, "tar -xzf {archive}").run()?;
        let folder = outside.current_dir().join(format!("{name}-{version}"));
        if name != "coin-cli" {
            patches += &format!("{name} = {{ path = '{}' }}\n", folder.display());
        }
        folders.push(folder);
    }
    outside.write_file(".cargo/config.toml", patches)?;
    Ok(folders)
}

/// Runs the first Rust block of a library's README as a new project that depends on that library only.
fn use_alone(outside: &Shell, name: &str, package: &Path) -> anyhow::Result<()> {
    let readme = outside.read_file(package.join("README.md"))?;
    let block = readme.split("```rust\n").nth(1).and_then(|rest| rest.split("```").next());
    let program = match block.unwrap_or_default() {
        whole if whole.contains("fn main(") => whole.to_owned(),
        body => format!("fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{body}Ok(())\n}}"),
    };
    let _inside = outside.push_dir(outside.create_dir(format!("uses-{name}"))?);
    let manifest = format!(
        "[package]\nname = 'uses-{name}'\nedition = '2024'\n\n\
         [dependencies]\n{name} = {{ path = '{}' }}\n",
        package.display()
    );
    outside.write_file("Cargo.toml", manifest)?;
    outside.write_file("src/main.rs", program)?;
    cmd!(outside, "cargo run --quiet").run()?;
    let tree = cmd!(outside, "cargo tree --quiet --prefix none").read()?;
    let mut used = tree.lines().filter_map(|line| line.split(' ').next());
    let stray = used.find(|dependency| CLI_DEPENDENCIES.contains(dependency));
    ensure!(stray.is_none(), "{name} pulls in {}", stray.unwrap_or_default());
    Ok(())
}
