//! Where a new project finds the engine.
//!
//! This searches places that may well not exist. An I/O error only means that the engine is not in that place, so it becomes
//! `None` and the search goes on. If nothing is found, the user gets one error that says what to do.

use std::fs;
use std::path::Path;

use runegrid::text::Printable;
use runegrid::{Error, Result};
use serde_json::Value;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The parts of a manifest that say where the engine is.
pub struct EngineSource {
    /// The keys of the dependency, such as `path = "…"`, or `git = "…", rev = "…"`.
    pub dependency_keys: String,
    /// A `[patch]` table that locates the engine's other crates, or an empty string if cargo can find them without one.
    pub patch_table: String,
}

impl EngineSource {
    /// Finds the engine at the path or URL given to `--engine`.
    pub fn named(path_or_url: &str) -> Result<Self> {
        let error = |cause| Error::new(format!("--engine {}: {cause}", Printable(path_or_url)));
        if path_or_url.contains("://") {
            check_git_url(path_or_url).map_err(error)?;
            return Ok(Self::in_git(path_or_url, None));
        }
        if path_or_url.starts_with("git@") {
            return Err(error("cargo needs this as ssh://git@HOST/PATH"));
        }
        Self::in_folder(Path::new(path_or_url)).ok_or_else(|| {
            error("this is neither a checkout of Runegrid nor a folder of its unpacked packages")
        })
    }

    /// Finds the engine in the registry or repository that this command was installed from, or else in the folder that it was
    /// built in.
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
        // The repository may have gone since the installation. The caller then tries the build folder.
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

    /// Finds the engine in `folder`, which may be a checkout, a folder of unpacked packages, or the engine's own package in
    /// either.
    fn in_folder(folder: &Path) -> Option<Self> {
        // A folder that does not exist holds no engine.
        let folder = dunce::canonicalize(folder).ok()?;
        let unpacked_name = format!("runegrid-{VERSION}");
        let candidates = [folder.join("crates/runegrid"), folder.join(&unpacked_name), folder];
        let engine = candidates.into_iter().find(|candidate| is_engine_package(candidate))?;

        let mut source = Self::unpatched(path_key(&engine)?);
        // An unpacked package depends on the engine's other crates by version alone, so they must be patched to their
        // folders.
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

/// Returns the source from which `cargo install` installed this program. Cargo records that as `NAME VERSION (SOURCE)` in a
/// file above its `bin` folder. If the file cannot be found or read, the program is taken not to be installed by cargo.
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

/// Returns the package's manifest, or `None` if there is no readable one, in which case the folder is not a usable package.
fn read_manifest(package: &Path) -> Option<String> {
    fs::read_to_string(package.join("Cargo.toml")).ok()
}

fn is_engine_package(folder: &Path) -> bool {
    let Some(manifest) = read_manifest(folder) else {
        return false;
    };
    // Only the first `name` is the package's. The command's own manifest has a later one, for a binary that is also called
    // "runegrid".
    let first_name = manifest.lines().find(|line| line.starts_with("name = "));
    first_name == Some(r#"name = "runegrid""#)
}

/// Returns a `[patch]` table that points each crate which `engine` uses at its unpacked package, beside the engine's.
fn patch_table(engine: &Path) -> Option<String> {
    let manifest = read_manifest(engine)?;
    let version_suffix = format!("-{VERSION}");

    let mut lines = Vec::new();
    // A folder that cannot be listed is of no use as an engine, and an entry that cannot be read is of no use as a package.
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

/// Returns `path = "…"`, or `None` if the path is not Unicode, since TOML cannot hold such a path.
fn path_key(folder: &Path) -> Option<String> {
    Some(format!("path = {}", toml_string(folder.to_str()?)))
}

/// Quotes `text` for TOML. A JSON string is also a valid TOML string.
fn toml_string(text: &str) -> String {
    Value::from(text).to_string()
}
