//! Where a new project finds the engine.
//!
//! This is a search through places that may well not exist. A file that cannot be read only means that the engine is not
//! there, so those errors become `None`, and the error for the user says what to do instead.

use std::fs;
use std::path::Path;

use runegrid::text::Printable;
use runegrid::{Error, Result};
use serde_json::Value;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The parts of a manifest that say where the engine is.
pub struct EngineSource {
    /// Such as `path = "…"`, or `git = "…", rev = "…"`.
    pub dependency_keys: String,
    /// A table for the engine's other crates, if it cannot find them by itself. Otherwise it is empty.
    pub patch_table: String,
}

impl EngineSource {
    /// What `--engine` names.
    pub fn named(path_or_url: &str) -> Result<Self> {
        let error = |cause| Error::new(format!("--engine {}: {cause}", Printable(path_or_url)));
        if path_or_url.contains("://") {
            check_git_url(path_or_url).map_err(error)?;
            return Ok(Self::in_git(path_or_url, None));
        }
        if path_or_url.starts_with("git@") {
            return Err(error("cargo needs this as ssh://git@HOST/PATH"));
        }
        Self::in_folder(Path::new(path_or_url))
            .ok_or_else(|| error("this is no checkout of Runegrid, nor a folder of its unpacked packages"))
    }

    /// The registry or repository that this command was installed from, or else the folder that it was built in.
    pub fn of_this_build() -> Result<Self> {
        Self::as_installed().or_else(Self::as_built).ok_or_else(|| {
            Error::new("the source that this command was built from is gone: name the engine with --engine PATH_OR_URL")
        })
    }

    fn as_installed() -> Option<Self> {
        let source = install_source()?;
        if source.starts_with("registry+") {
            return Some(Self::unpatched(format!("version = {}", toml_string(VERSION))));
        }
        // Otherwise it is `git+URL?QUERY#COMMIT`, perhaps with no query.
        let (url_and_query, commit) = source.strip_prefix("git+")?.rsplit_once('#')?;
        let url = url_and_query.split('?').next()?;
        check_git_url(url).ok()?;
        Some(Self::in_git(url, Some(commit)))
    }

    fn as_built() -> Option<Self> {
        let above_this_package = Path::new(env!("CARGO_MANIFEST_DIR")).parent()?;
        Self::in_folder(above_this_package)
    }

    fn in_git(url: &str, commit: Option<&str>) -> Self {
        let url = toml_string(url);
        match commit {
            Some(commit) => Self::unpatched(format!("git = {url}, rev = {}", toml_string(commit))),
            None => Self::unpatched(format!("git = {url}")),
        }
    }

    /// `folder` may be a checkout, a folder of unpacked packages, or the engine's own package in either.
    fn in_folder(folder: &Path) -> Option<Self> {
        let folder = dunce::canonicalize(folder).ok()?;
        let unpacked_name = format!("runegrid-{VERSION}");
        let candidates = [folder.join("crates/runegrid"), folder.join(&unpacked_name), folder];
        let engine = candidates.into_iter().find(|candidate| is_engine_package(candidate))?;

        let mut source = Self::unpatched(path_key(&engine)?);
        // An unpacked package names its siblings by version alone.
        if engine.ends_with(unpacked_name) {
            source.patch_table = patch_table(&engine)?;
        }
        Some(source)
    }

    fn unpatched(dependency_keys: String) -> Self {
        Self { dependency_keys, patch_table: String::new() }
    }
}

fn check_git_url(url: &str) -> Result<(), &'static str> {
    match url.split_once("://") {
        // A path with escapes in it is left for git to read.
        Some(("file", path)) if cfg!(unix) && !path.contains('%') && !Path::new(path).exists() => {
            Err("there is no such repository")
        }
        Some(("", _) | (_, "")) | None => Err("this is not a whole URL"),
        Some(_) => Ok(()),
    }
}

/// Where `cargo install` got this program. It notes that in a file above its `bin` folder, as `NAME VERSION (SOURCE)`.
fn install_source() -> Option<String> {
    let program = std::env::current_exe().ok()?;
    let install_root = program.parent()?.parent()?;
    let bytes = fs::read(install_root.join(".crates2.json")).ok()?;
    let notes: Value = serde_json::from_slice(&bytes).ok()?;

    let prefix = format!("runegrid-cli {VERSION} (");
    let mut installs = notes["installs"].as_object()?.keys();
    let source = installs.find_map(|install| install.strip_prefix(&prefix)?.strip_suffix(')'))?;
    Some(source.to_owned())
}

fn read_manifest(package: &Path) -> Option<String> {
    fs::read_to_string(package.join("Cargo.toml")).ok()
}

fn is_engine_package(folder: &Path) -> bool {
    let Some(manifest) = read_manifest(folder) else {
        return false;
    };
    // Only the first name is the package's. The command's own manifest has a program of this name.
    let first_name = manifest.lines().find(|line| line.starts_with("name = "));
    first_name == Some(r#"name = "runegrid""#)
}

/// A table that points each crate which `engine` uses at its unpacked package, beside the engine's.
fn patch_table(engine: &Path) -> Option<String> {
    let manifest = read_manifest(engine)?;
    let version_suffix = format!("-{VERSION}");

    let mut lines = Vec::new();
    for sibling in fs::read_dir(engine.parent()?).ok()?.flatten() {
        let folder_name = sibling.file_name();
        let Some(name) = folder_name.to_str().and_then(|name| name.strip_suffix(&version_suffix)) else {
            continue;
        };
        if name.starts_with("runegrid-") && manifest.contains(name) {
            lines.push(format!("{name} = {{ {} }}\n", path_key(&sibling.path())?));
        }
    }
    lines.sort();
    Some(format!("\n[patch.crates-io]\n{}", lines.concat()))
}

/// There is none for a path that is not Unicode, which TOML cannot hold.
fn path_key(folder: &Path) -> Option<String> {
    Some(format!("path = {}", toml_string(folder.to_str()?)))
}

/// `text` in quotes. A JSON string is a TOML one too.
fn toml_string(text: &str) -> String {
    Value::from(text).to_string()
}
