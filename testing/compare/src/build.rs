//! The `build` suite: the smallest game from clean, beside ratatui's. Both have their default features and cargo's own profile.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use runegrid::{Error, Result};

use crate::report::Report;

const RUNEGRID_HELLO: &str = include_str!("../../../crates/runegrid/examples/hello.rs");

const RATATUI_DEPENDENCY: &str = r#"ratatui = "=0.30.2""#;
const RATATUI_HELLO: &str = r#"
fn main() -> std::io::Result<()> {
    ratatui::run(|terminal| loop {
        terminal.draw(|frame| frame.render_widget("Hello, grid!", frame.area()))?;
        if ratatui::crossterm::event::read()?.is_key_press() {
            break Ok(());
        }
    })
}"#;

const ROUNDS: usize = 3;

pub fn run(report: &Report) -> Result<()> {
    // The path must be quoted for TOML, with any backslashes escaped. A JSON string is also a valid TOML string, so `json!` does
    // the quoting.
    let engine_path = serde_json::json!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/runegrid"));
    let runegrid_dependency = format!("runegrid.path = {engine_path}");

    let mut ours = f64::MAX;
    let mut theirs = f64::MAX;
    for _ in 0..ROUNDS {
        ours = ours.min(seconds_to_build(&runegrid_dependency, RUNEGRID_HELLO)?);
        theirs = theirs.min(seconds_to_build(RATATUI_DEPENDENCY, RATATUI_HELLO)?);
    }
    report.row("hello", "build_s", ours, &[("ratatui", theirs)])?;
    Ok(())
}

/// Times the build of a new project with one dependency. The time to download the dependency is not counted.
fn seconds_to_build(dependency: &str, source: &str) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let project = folder.path();
    let manifest = format!("[package]\nname = \"hello\"\nedition = \"2024\"\n[dependencies]\n{dependency}\n");
    fs::write(project.join("Cargo.toml"), manifest)?;
    fs::create_dir(project.join("src"))?;
    fs::write(project.join("src/main.rs"), source)?;
    cargo(project, "fetch")?;

    let start = Instant::now();
    cargo(project, "build")?;
    Ok(start.elapsed().as_secs_f64())
}

fn cargo(project: &Path, command: &str) -> Result<()> {
    let mut cargo = Command::new("cargo");
    cargo.args([command, "--quiet"]).current_dir(project).env("CARGO_TARGET_DIR", "target");
    let status = cargo.status()?;
    if status.success() { Ok(()) } else { Err(Error::new(format!("cargo {command} failed"))) }
}
