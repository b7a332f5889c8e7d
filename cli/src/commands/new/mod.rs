//! The `new` command: a game project to start from.

mod engine;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use runegrid::Result;
use runegrid::text::Printable;

use crate::output::error_in;
use engine::EngineSource;

/// Cargo keeps folders of these names in `target`, and so refuses them for a program.
const RESERVED_NAMES: [&str; 4] = ["build", "deps", "examples", "incremental"];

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
    fn code(self) -> &'static str {
        match self {
            Self::Blank => include_str!("../../../templates/blank.rs"),
            Self::Platformer => include_str!("../../../templates/platformer.rs"),
            Self::Roguelike => include_str!("../../../templates/roguelike.rs"),
            Self::Marbles => include_str!("../../../templates/3d.rs"),
        }
    }

    /// The file that the template has in its folder of assets.
    fn asset(self) -> Option<ProjectFile<'static>> {
        match self {
            // The templates are also examples of this package, which find their assets beside its manifest.
            Self::Platformer => Some(ProjectFile {
                path: "assets/level.txt",
                text: include_str!("../../../assets/level.txt"),
            }),
            Self::Blank | Self::Roguelike | Self::Marbles => None,
        }
    }

    /// Returns the engine features that the template needs, as a TOML array.
    fn features(self) -> &'static str {
        match self {
            Self::Blank | Self::Roguelike => "[]",
            Self::Platformer => r#"["held-keys", "pads", "tiles", "watch"]"#,
            Self::Marbles => r#"["held-keys", "pads", "ray", "watch"]"#,
        }
    }

    /// The tables of the manifest that optimise a part of the engine even in a debug build.
    fn profile_overrides(self) -> &'static str {
        match self {
            Self::Marbles => "\n[profile.dev.package.runegrid-ray]\nopt-level = 3\n",
            Self::Blank | Self::Platformer | Self::Roguelike => "",
        }
    }
}

struct ProjectFile<'a> {
    /// The path, relative to the project's folder.
    path: &'static str,
    text: &'a str,
}

impl New {
    pub fn run(self) -> Result<()> {
        let engine = match &self.engine {
            Some(path_or_url) => EngineSource::named(path_or_url)?,
            None => EngineSource::of_this_build()?,
        };
        // A folder that does not exist yet has no canonical path.
        let folder = fs::canonicalize(&self.folder).or_else(|_| std::path::absolute(&self.folder))?;
        let Some(folder_name) = folder.file_name() else {
            return Err(error_in(&self.folder, "give a folder that has a name"));
        };
        let name = package_name(&folder_name.to_string_lossy());

        let manifest = manifest(&name, self.template, &engine);
        let mut files = vec![
            ProjectFile { path: "src/main.rs", text: self.template.code() },
            ProjectFile { path: "Cargo.toml", text: &manifest },
        ];
        files.extend(self.template.asset());
        // A dangling symlink counts as existing too.
        let exists = |path: &str| fs::symlink_metadata(folder.join(path)).is_ok();
        if let Some(file) = files.iter().find(|file| exists(file.path)) {
            return Err(error_in(
                &self.folder.join(file.path),
                "it is there already, so nothing was written",
            ));
        }
        if !exists(".gitignore") {
            files.push(ProjectFile { path: ".gitignore", text: "/target\n/web\n" });
        }
        if !exists("build.rs") {
            files.push(ProjectFile { path: "build.rs", text: include_str!("../../../templates/build.rs") });
        }
        // Git keeps no empty folder, and the game does not compile without this one.
        if self.template.asset().is_none() && !exists("assets/.gitkeep") {
            files.push(ProjectFile { path: "assets/.gitkeep", text: "" });
        }
        write_all_or_none(&self.folder, &files)?;

        writeln!(
            io::stdout(),
            "made {name}: `cargo run` in \"{}\" plays it",
            Printable(self.folder.display())
        )?;
        Ok(())
    }
}

/// Turns a folder's name into a package name that cargo accepts, and that clashes with none of the engine's packages.
fn package_name(folder_name: &str) -> String {
    let lowercase = folder_name.to_lowercase();
    let words: Vec<&str> = lowercase
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let name = words.join("-");

    let is_reserved = RESERVED_NAMES.contains(&name.as_str()) || name.starts_with("runegrid");
    if name.is_empty() {
        "game".to_owned()
    } else if is_reserved || !name.starts_with(char::is_alphabetic) {
        format!("game-{name}")
    } else {
        name
    }
}

fn manifest(name: &str, template: Template, engine: &EngineSource) -> String {
    let EngineSource { dependency_keys, patch_table } = engine;
    let features = template.features();
    let profile_overrides = template.profile_overrides();
    format!(
        r#"[package]
name = "{name}"
version = "0.1.0"
edition = "2024"

# It stands alone, even in another project's folder.
[workspace]

[dependencies]
# `cargo add runegrid` lists the other features. With "watch", assets are reloaded when they are saved.
runegrid = {{ {dependency_keys}, features = {features} }}

# This keeps the game smooth under `cargo run`.
[profile.dev]
opt-level = 1
{profile_overrides}{patch_table}"#
    )
}

fn write_all_or_none(folder: &Path, files: &[ProjectFile]) -> Result<()> {
    for name in ["src", "assets"] {
        let inner_folder = folder.join(name);
        fs::create_dir_all(&inner_folder).map_err(|error| error_in(&inner_folder, error))?;
    }

    let mut created = Vec::new();
    for file in files {
        let path = folder.join(file.path);
        if let Err(error) = write_new_file(&path, file.text, &mut created) {
            for path in created {
                // An error in cleaning up is ignored: the one to report is the error that stopped the writing.
                _ = fs::remove_file(path);
            }
            return Err(error_in(&path, error));
        }
    }
    Ok(())
}

/// Adds `path` to `created` as soon as the file exists, so that one which is half written is removed too.
fn write_new_file(path: &Path, text: &str, created: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    created.push(path.to_owned());
    file.write_all(text.as_bytes())
}
