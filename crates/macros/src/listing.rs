//! Finding the files of a folder that belong in a program.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// The names of hidden files, of the locks of office programs, and of what macOS adds to an archive begin with these.
pub(crate) const LEFT_OUT_PREFIXES: &[&str] = &[".", "~$", "__macosx"];

/// The names of backups, of LDtk's folder for them, of editors' sessions and of the notes of Windows Explorer end with these.
pub(crate) const LEFT_OUT_SUFFIXES: &[&str] = &[
    "~",
    "#",
    ".autosave",
    ".backup",
    ".bak",
    ".blend1",
    ".orig",
    ".rej",
    ".swp",
    ".tiled-session",
    ".tmp",
    "backups",
    "desktop.ini",
    "thumbs.db",
];

/// Refuses a `folder` that is the crate's own, or one above it.
pub(crate) fn check_not_the_package(folder: &Path, package: &Path) -> Result<(), String> {
    if real_path(package)?.starts_with(real_path(folder)?) {
        return Err(format!(
            "{} holds the game's source code, which would be built in too: put the assets in a folder of their own",
            folder.display()
        ));
    }
    Ok(())
}

fn real_path(folder: &Path) -> Result<PathBuf, String> {
    folder.canonicalize().map_err(|cause| format!("cannot read {}: {cause}", folder.display()))
}

/// The files under `root`, in order, each by its path from there with forward slashes. Links are followed.
pub(crate) fn files_in(root: &Path) -> Result<Vec<String>, String> {
    let mut search = Search::default();
    search.visit(root, "")?;
    search.files.sort_unstable();
    Ok(search.files)
}

#[derive(Default)]
struct Search {
    files: Vec<String>,
    /// The real paths of the folders that the search is inside.
    open_folders: Vec<PathBuf>,
}

impl Search {
    /// `prefix` is what the names of the folder's files begin with.
    fn visit(&mut self, folder: &Path, prefix: &str) -> Result<(), String> {
        let unreadable = |cause: io::Error| format!("cannot read {}: {cause}", folder.display());
        let real_path = real_path(folder)?;
        if self.open_folders.iter().any(|open| open.starts_with(&real_path)) {
            return Err(format!("{} is a link to a folder that it is in", folder.display()));
        }
        self.open_folders.push(real_path);

        for entry in fs::read_dir(folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let path = entry.path();
            if is_left_out(&entry.file_name().to_string_lossy()) {
                continue;
            }
            let Ok(name) = entry.file_name().into_string() else {
                return Err(format!("the name of {} is not Unicode: rename it", path.display()));
            };
            // Anything else, such as a pipe or a link to nothing, cannot be read from disk either.
            if path.is_dir() {
                self.visit(&path, &format!("{prefix}{name}/"))?;
            } else if path.is_file() {
                self.files.push(format!("{prefix}{name}"));
            }
        }
        self.open_folders.pop();
        Ok(())
    }
}

fn is_left_out(name: &str) -> bool {
    // Spaces are trimmed, as they are when a name is matched loosely.
    let name = name.trim().to_lowercase();
    LEFT_OUT_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || LEFT_OUT_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::{check_not_the_package, files_in, fs};

    fn folder_with(names: &[&str]) -> TempDir {
        let root = tempfile::tempdir().unwrap();
        for name in names {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        root
    }

    #[test]
    fn the_files_of_every_folder_are_listed_in_order() {
        let root = folder_with(&["maps/deep/café.tmx", "intro.txt", "maps/cave.tmx"]);
        assert_eq!(files_in(root.path()).unwrap(), ["intro.txt", "maps/cave.tmx", "maps/deep/café.tmx"]);
    }

    #[test]
    fn hidden_files_and_backups_are_left_out() {
        let root =
            folder_with(&[".env", ".git/config", "a.tmx", "a.tmx~", "#a.tmx#", "a.BAK", "art/Thumbs.db"]);
        assert_eq!(files_in(root.path()).unwrap(), ["a.tmx"]);
    }

    #[test]
    fn the_backups_of_an_ldtk_project_are_left_out() {
        let root = folder_with(&["game.ldtk", "game/Cave.ldtkl", "game/backups/monday/game.ldtk"]);
        assert_eq!(files_in(root.path()).unwrap(), ["game.ldtk", "game/Cave.ldtkl"]);
    }

    #[test]
    fn a_folder_that_holds_the_source_code_is_refused() {
        let root = folder_with(&["game/assets/intro.txt", "shared/hero.png"]);
        let package = root.path().join("game");
        let is_taken = |name| check_not_the_package(&package.join(name), &package).is_ok();
        assert_eq!(["", ".", "..", "assets", "../shared"].map(is_taken), [false, false, false, true, true]);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_to_shared_art_is_followed() {
        let root = folder_with(&["assets/intro.txt", "shared/hero.png"]);
        std::os::unix::fs::symlink("../shared", root.path().join("assets/art")).unwrap();
        assert_eq!(files_in(&root.path().join("assets")).unwrap(), ["art/hero.png", "intro.txt"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_to_a_folder_above_is_refused() {
        let root = folder_with(&["assets/intro.txt"]);
        let link = root.path().join("assets/up");
        std::os::unix::fs::symlink("..", &link).unwrap();
        let error = files_in(&root.path().join("assets")).unwrap_err();
        assert_eq!(error, format!("{} is a link to a folder that it is in", link.display()));
    }
}
