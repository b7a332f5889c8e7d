//! Where a new project finds the engine.

use std::fs;
use std::path::{Path, PathBuf};

use runegrid::text::Printable;
use runegrid::{Error, Result};
use serde_json::Value;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Parts of a manifest.
pub struct Engine {
    /// The keys of the dependency that say where it is.
    pub source: String,
    /// A table for the engine's other crates, if it cannot find them by itself.
    pub patches: String,
}

/// A JSON string is a TOML one too.
fn quoted(text: &str) -> Value {
    text.into()
}

impl Engine {
    /// What `--engine` names.
    pub fn named(name: &str) -> Result<Self> {
        let fault = |cause| Error::new(format!("--engine {}: {cause}", Printable(name)));
        match name.split_once("://") {
            // What is escaped is left for git to read.
            Some(("file", path)) if cfg!(unix) && !path.contains('%') && !Path::new(path).exists() => {
                Err(fault("there is no such repository"))
            }
            Some(("", _) | (_, "")) => Err(fault("this is not a whole URL")),
            Some(_) => Ok(Self::in_git(name, None)),
            None if name.starts_with("git@") => Err(fault("cargo needs this as ssh://git@HOST/PATH")),
            None => Self::in_folder(name.as_ref()).ok_or_else(|| {
                fault("this is no checkout of Runegrid, nor a folder of its unpacked packages")
            }),
        }
    }

    /// The repository that this command was installed from, or else the folder that it was built in.
    pub fn of_this_build() -> Result<Self> {
        let folder = || Self::in_folder(Path::new(env!("CARGO_MANIFEST_DIR")).parent()?);
        Self::as_installed().or_else(folder).ok_or_else(|| {
            Error::new("the source that this command was built from is gone: name the engine with --engine PATH_OR_URL")
        })
    }

    /// `cargo install` notes each program's source above its `bin` folder.
    fn as_installed() -> Option<Self> {
        let notes = fs::read(std::env::current_exe().ok()?.parent()?.parent()?.join(".crates2.json")).ok()?;
        let (notes, prefix) =
            (serde_json::from_slice::<Value>(&notes).ok()?, format!("runegrid-cli {VERSION} ("));
        let source = notes["installs"]
            .as_object()?
            .keys()
            .find_map(|key| key.strip_prefix(&prefix)?.strip_suffix(')'))?;
        if source.starts_with("registry+") {
            return Some(Self { source: format!("version = \"{VERSION}\""), patches: String::new() });
        }
        let (url, commit) = source.strip_prefix("git+")?.rsplit_once('#')?;
        let url = url.split('?').next()?;
        Self::named(url).is_ok().then(|| Self::in_git(url, Some(commit)))
    }

    fn in_git(url: &str, commit: Option<&str>) -> Self {
        let revision = commit.map_or(String::new(), |commit| format!(", rev = {}", quoted(commit)));
        Self { source: format!("git = {}{revision}", quoted(url)), patches: String::new() }
    }

    fn in_folder(folder: &Path) -> Option<Self> {
        let folder = dunce::canonicalize(folder).ok()?;
        let is_engine = |folder: &PathBuf| {
            fs::read_to_string(folder.join("Cargo.toml")).is_ok_and(|text| {
                text.lines().find(|line| line.starts_with("name = ")) == Some("name = \"runegrid\"")
            })
        };
        let package = format!("runegrid-{VERSION}");
        let engine =
            [folder.join("crates/runegrid"), folder.join(&package), folder].into_iter().find(is_engine)?;
        let path = |folder: &Path| Some(format!("path = {}", quoted(folder.to_str()?)));
        // A package names its siblings by version alone.
        let patches = if engine.ends_with(package) {
            let patch = |sibling: fs::DirEntry| {
                let name = sibling.file_name().to_str()?.strip_suffix(&format!("-{VERSION}"))?.to_owned();
                let is_needed = name.starts_with("runegrid-")
                    && fs::read_to_string(engine.join("Cargo.toml")).ok()?.contains(&name);
                Some(format!("{name} = {{ {} }}\n", path(&sibling.path())?)).filter(|_| is_needed)
            };
            let mut lines: Vec<_> =
                fs::read_dir(engine.parent()?).ok()?.flatten().filter_map(patch).collect();
            lines.sort();
            format!("\n[patch.crates-io]\n{}", lines.concat())
        } else {
            String::new()
        };
        Some(Self { source: path(&engine)?, patches })
    }
}
