//! The `web` command: a game as a folder of static files.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use runegrid::art::write_file;
use runegrid::text::Printable;
use runegrid::{Error, Result};
use serde_json::Value;

const TARGET: &str = "wasm32-unknown-unknown";
/// WebAssembly cannot ask for SIMD at run time, and the ray tracer needs it.
const SIMD_FLAG: &str = "-Ctarget-feature=+simd128";

#[derive(clap::Args)]
pub struct Web {
    /// The folder to write. An index.html that is there already is kept
    #[arg(short, long, value_name = "DIR", default_value = "web")]
    output: PathBuf,
    /// Build quickly, without optimisation
    #[arg(long)]
    debug: bool,
    /// For `cargo build`, such as `--example NAME` or `--bin NAME`
    #[arg(last = true, value_name = "CARGO ARGUMENTS")]
    cargo: Vec<String>,
}

/// What cargo built.
struct Build {
    wasm: PathBuf,
    /// The version of the wasm-bindgen library in the program. The `wasm-bindgen` command must have the same version.
    bindgen_version: String,
}

impl Web {
    pub fn run(self) -> Result<()> {
        let build = self.build()?;
        self.generate_bindings(&build)?;

        let page = self.output.join("index.html");
        if !fs::exists(&page)? {
            write_file(&page, |file| file.write_all(include_bytes!("page.html")))?;
        }

        let folder = Printable(self.output.display());
        writeln!(
            io::stdout(),
            "wrote {folder}. To try it: python3 -m http.server --bind 127.0.0.1 --directory {folder}"
        )?;
        Ok(())
    }

    fn build(&self) -> Result<Build> {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["build", "--target", TARGET]);
        cargo.args(["--config", &format!("target.{TARGET}.rustflags=['{SIMD_FLAG}']")]);
        // If RUSTFLAGS is set, cargo ignores the `rustflags` configured above, so the flag is added to the variable too.
        if let Ok(flags) = std::env::var("RUSTFLAGS") {
            cargo.env("RUSTFLAGS", format!("{flags} {SIMD_FLAG}"));
        }
        cargo.args(["--message-format", "json-render-diagnostics"]);
        if !self.debug {
            cargo.arg("--release");
        }
        cargo.args(&self.cargo);
        cargo.stderr(Stdio::inherit());

        let output = cargo.output().map_err(|error| Error::new(format!("cannot run cargo: {error}")))?;
        if !output.status.success() {
            return Err(Error::new(format!(
                "the game did not build. It needs `rustup target add {TARGET}`, if that has not been done"
            )));
        }
        Build::from_messages(&output.stdout)
    }

    fn generate_bindings(&self, build: &Build) -> Result<()> {
        let mut bindgen = Command::new("wasm-bindgen");
        bindgen.args(["--target", "web", "--no-typescript", "--out-name", "game"]);
        bindgen.arg("--out-dir").arg(&self.output);
        bindgen.arg(&build.wasm);
        if !self.debug {
            bindgen.args(["--remove-name-section", "--remove-producers-section"]);
        }

        match bindgen.status() {
            Ok(status) if status.success() => Ok(()),
            // The fix is the same whether wasm-bindgen is missing or has the wrong version.
            Ok(_) | Err(_) => Err(Error::new(format!(
                "wasm-bindgen failed. It needs `cargo install wasm-bindgen-cli --locked --version {}`",
                build.bindgen_version
            ))),
        }
    }
}

impl Build {
    /// Reads what cargo printed, which is a JSON message on each line.
    fn from_messages(stdout: &[u8]) -> Result<Self> {
        let lines = stdout.split(|&byte| byte == b'\n');
        // A line that is not JSON is not cargo's: a procedural macro may print too.
        let messages: Vec<Value> = lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();

        let executables: Vec<&str> =
            messages.iter().filter_map(|message| message["executable"].as_str()).collect();
        let [wasm] = executables[..] else {
            return Err(Error::new("name one program, as in `runegrid web -- --bin NAME`"));
        };
        let Some(version) = messages.iter().find_map(bindgen_version) else {
            return Err(Error::new("the program does not use runegrid"));
        };
        Ok(Self { wasm: wasm.into(), bindgen_version: version.to_owned() })
    }
}

/// The version of wasm-bindgen, if `message` is about that package.
fn bindgen_version(message: &Value) -> Option<&str> {
    let (_registry, version) = message["package_id"].as_str()?.split_once("#wasm-bindgen@")?;
    Some(version)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_program_is_found_though_a_macro_prints_among_the_messages() {
        let stdout = r#"{"package_id": "registry+https://example.invalid#wasm-bindgen@0.2.9"}
            expanding...
            {"executable": "game.wasm"}"#;
        let build = Build::from_messages(stdout.as_bytes()).unwrap();
        assert_eq!(build.wasm, PathBuf::from("game.wasm"));
    }
}
