//! Makes cargo notice a new file in `assets`, whenever that folder is built into the game.

use std::env;

fn main() {
    // A debug build reads the folder from disk, so a change to it must rebuild nothing.
    let is_debug = env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some();
    let is_web = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family.contains("wasm"));
    let watched = if is_debug && !is_web { "build.rs" } else { "assets" };
    println!("cargo::rerun-if-changed={watched}");
}
