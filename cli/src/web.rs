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
/// The ray tracer's vectors are chosen when compiling.
const SIMD: &str = "-Ctarget-feature=+simd128";

#[derive(clap::Args)]
pub struct Web {
    /// The folder to write. An index.html that is there already is kept
    #[arg(short, long, value_name = "DIR", default_value = "web")]
    output: PathBuf,
    /// Build quickly, with no tuning
    #[arg(long)]
    debug: bool,
    /// For `cargo build`, such as `--example NAME` or `--bin NAME`
    #[arg(last = true, value_name = "CARGO ARGUMENTS")]
    cargo: Vec<String>,
}

impl Web {
    /// The program, and the version of wasm-bindgen that is in it.
    fn build(&self) -> Result<(PathBuf, String)> {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args([
            "build",
            "--target",
            TARGET,
            "--config",
            &format!("target.{TARGET}.rustflags=['{SIMD}']"),
            "--message-format",
            "json-render-diagnostics",
        ]);
        // Cargo takes this variable in place of its configuration.
        cargo.envs(std::env::var("RUSTFLAGS").map(|flags| ("RUSTFLAGS", format!("{flags} {SIMD}"))));
        let built = cargo
            .args((!self.debug).then_some("--release"))
            .args(&self.cargo)
            .stderr(Stdio::inherit())
            .output();
        let built = built.map_err(|error| Error::new(format!("cannot run cargo: {error}")))?;
        if !built.status.success() {
            return Err(Error::new(format!(
                "the game did not build. It needs `rustup target add {TARGET}`, if that has not been done"
            )));
        }
        let messages: Vec<Value> =
            serde_json::Deserializer::from_slice(&built.stdout).into_iter().flatten().collect();
        let version = messages
            .iter()
            .find_map(|message| Some(message["package_id"].as_str()?.split_once("#wasm-bindgen@")?.1));
        match (
            &messages.iter().filter_map(|message| message["executable"].as_str()).collect::<Vec<_>>()[..],
            version,
        ) {
            ([program], Some(version)) => Ok((program.into(), version.to_owned())),
            ([_], None) => Err(Error::new("the program does not use runegrid")),
            _ => Err(Error::new("name one program, as in `runegrid web -- --bin NAME`")),
        }
    }

    pub fn run(self) -> Result<()> {
        let (program, version) = self.build()?;
        let mut bind = Command::new("wasm-bindgen");
        bind.args(["--target", "web", "--no-typescript", "--out-name", "game", "--out-dir"])
            .arg(&self.output)
            .arg(program);
        bind.args(["--remove-name-section", "--remove-producers-section"].iter().filter(|_| !self.debug));
        if !bind.status().is_ok_and(|status| status.success()) {
            return Err(Error::new(format!(
                "wasm-bindgen failed. It needs `cargo install wasm-bindgen-cli --locked --version {version}`"
            )));
        }
        let page = self.output.join("index.html");
        if !fs::exists(&page)? {
            write_file(&page, |file| file.write_all(include_bytes!("page.html")))?;
        }
        let folder = Printable(self.output.display());
        Ok(writeln!(
            io::stdout(),
            "wrote {folder}. To try it: python3 -m http.server --bind 127.0.0.1 --directory {folder}"
        )?)
    }
}
