//! The `build` suite: the smallest game from clean, beside ratatui's. Both have their default features and cargo's own profile.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use runegrid::{Error, Result};

use crate::report::Report;

const RATATUI_HELLO: &str = r#"
fn main() -> std::io::Result<()> {
    ratatui::run(|terminal| loop {
        terminal.draw(|frame| frame.render_widget("Hello, grid!", frame.area()))?;
        if ratatui::crossterm::event::read()?.is_key_press() {
            break Ok(());
        }
    })
}"#;

/// The seconds that a cargo command takes in `project`.
fn cargo(project: &Path, command: &str) -> Result<f64> {
    let start = Instant::now();
    let mut cargo = Command::new("cargo");
    let status =
        cargo.args([command, "--quiet"]).current_dir(project).env("CARGO_TARGET_DIR", "target").status()?;
    if status.success() {
        Ok(start.elapsed().as_secs_f64())
    } else {
        Err(Error::new(format!("cargo {command} failed")))
    }
}

pub fn run(report: &mut Report) -> Result<()> {
    let engine = serde_json::json!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/runegrid"));
    let sides = [
        (format!("runegrid.path = {engine}"), include_str!("../../../crates/runegrid/examples/hello.rs")),
        ("ratatui = \"=0.30.2\"".to_owned(), RATATUI_HELLO),
    ];
    let mut best = [f64::MAX; 2];
    for _ in 0..3 {
        for ((dependency, source), best) in sides.iter().zip(&mut best) {
            let project = tempfile::tempdir()?;
            let manifest =
                format!("[package]\nname = \"hello\"\nedition = \"2024\"\n[dependencies]\n{dependency}\n");
            fs::write(project.path().join("Cargo.toml"), manifest)?;
            fs::create_dir(project.path().join("src"))?;
            fs::write(project.path().join("src/main.rs"), source)?;
            cargo(project.path(), "fetch")?;
            *best = best.min(cargo(project.path(), "build")?);
        }
    }
    Ok(report.row("hello", "build_s", best[0], &[("ratatui", best[1])])?)
}
