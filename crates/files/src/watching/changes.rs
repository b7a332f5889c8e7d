//! What a watcher has seen.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use runegrid_core::loose_name;

/// The files and folders that may have changed.
///
/// They are known only by their loose names. A system may report a file by another path than it was watched by, and a missing
/// file may be made under any name that matches. So the answer can be a false alarm, and the file must be read to be sure.
#[derive(Debug, Default)]
pub struct Changes {
    pub(super) names: BTreeSet<String>,
    pub(super) is_everything: bool,
}

impl Changes {
    /// The changes that may affect any file at all.
    pub fn everything() -> Self {
        Self { is_everything: true, ..Self::default() }
    }

    /// Whether `path`, a folder on the way to it, or what it links to may have changed.
    pub fn may_affect(&self, path: &Path) -> bool {
        let has_changed_part = |path: &PathBuf| path.iter().any(|name| self.names.contains(&loose(name)));
        self.is_everything || with_link_target(path).iter().any(has_changed_part)
    }
}

pub(super) fn loose(name: &OsStr) -> String {
    loose_name(&name.to_string_lossy())
}

/// `path` made absolute, and then the path that it links to, if it is or passes through a link.
pub(super) fn with_link_target(path: &Path) -> Vec<PathBuf> {
    // This fails only for an empty path, or without a current folder. The path is then of no use in any form.
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    // A link whose target is missing has no canonical path. If both calls fail, the path is no link.
    let target = path.canonicalize().or_else(|_| path.read_link().map(|target| path.with_file_name(target)));
    match target {
        Ok(target) if target != path => vec![path, target],
        _ => vec![path],
    }
}
