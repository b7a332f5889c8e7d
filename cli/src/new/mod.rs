//! The `new` command: a game project to start from.

mod engine;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use runegrid::Result;
use runegrid::text::Printable;

use crate::output::fault_in;
use engine::Engine;

#[derive(clap::Args)]
pub struct New {
    /// The folder, which also names the game. It may exist, and no file in it is replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What to start from
    #[arg(long, default_value = "blank", ignore_case = true)]
    template: Template,
    /// A checkout of Runegrid, a folder of its unpacked packages, or a git URL; otherwise what this command was built from
    #[arg(long, value_name = "PATH_OR_URL")]
    engine: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Template {
    /// A hero who walks round the screen
    Blank,
    /// A level with coins, ledges and a goal
    Platformer,
    /// A cave with torchlight, and rats that hunt
    Roguelike,
    /// A ray-traced ball that gathers gems
    #[value(name = "3d")]
    Marbles,
}

impl Template {
    /// Its code, and the features that it needs.
    fn parts(self) -> (&'static str, &'static str) {
        match self {
            Self::Blank => (include_str!("../../templates/blank.rs"), ""),
            Self::Platformer => (include_str!("../../templates/platformer.rs"), "\"tiles\""),
            Self::Roguelike => (include_str!("../../templates/roguelike.rs"), ""),
            Self::Marbles => (include_str!("../../templates/3d.rs"), "\"ray\""),
        }
    }
}

/// A name that cargo takes, and that none of the engine's own packages has.
fn package_name(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<_> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("-");
    let is_reserved =
        ["build", "deps", "examples", "incremental"].contains(&&*name) || name.starts_with("runegrid");
    match name.starts_with(char::is_alphabetic) && !is_reserved {
        true => name,
        false => format!("game-{name}").trim_end_matches('-').to_owned(),
    }
}

impl New {
    fn manifest(&self, name: &str, engine: &Engine) -> String {
        let (features, source, patches) = (self.template.parts().1, &engine.source, &engine.patches);
        let tracer = match self.template {
            Template::Marbles => "\n[profile.dev.package.runegrid-ray]\nopt-level = 3\n",
            _ => "",
        };
        format!(
            r#"[package]
name = "{name}"
version = "0.1.0"
edition = "2024"

# It stands alone, even in another project's folder.
[workspace]

[dependencies]
# `cargo add runegrid` lists the other features.
runegrid = {{ {source}, features = [{features}] }}

# This keeps the game smooth under `cargo run`.
[profile.dev]
opt-level = 1
{tracer}{patches}"#
        )
    }

    pub fn run(self) -> Result<()> {
        let engine = self.engine.as_deref().map_or_else(Engine::of_this_build, Engine::named)?;
        let folder = fs::canonicalize(&self.folder).or_else(|_| std::path::absolute(&self.folder))?;
        if folder.file_name().is_none() {
            return Err(fault_in(&self.folder, "give a folder that has a name"));
        }
        let name = package_name(&folder);
        let manifest = self.manifest(&name, &engine);
        let mut files = vec![("src/main.rs", self.template.parts().0), ("Cargo.toml", &manifest)];
        let exists = |file: &str| fs::symlink_metadata(folder.join(file)).is_ok();
        if let Some((file, _)) = files.iter().find(|(file, _)| exists(file)) {
            return Err(fault_in(&self.folder.join(file), "it is there already, so nothing was written"));
        }
        files.extend((!exists(".gitignore")).then_some((".gitignore", "/target\n/web\n")));

        let source = self.folder.join("src");
        fs::create_dir_all(&source).map_err(|error| fault_in(&source, error))?;
        let mut made = Vec::new();
        for (file, text) in files {
            let path = self.folder.join(file);
            let created = File::create_new(&path);
            let written = created
                .inspect(|_| made.push(path.clone()))
                .and_then(|mut file| file.write_all(text.as_bytes()));
            if let Err(error) = written {
                made.iter().for_each(|path| _ = fs::remove_file(path));
                return Err(fault_in(&path, error));
            }
        }
        Ok(writeln!(
            io::stdout(),
            "made {name}: `cargo run` in \"{}\" plays it",
            Printable(self.folder.display())
        )?)
    }
}
