//! Choosing a file.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use runegrid_core::{Align, AssetEntry, Assets, Key, Text};

use super::list::List;
use super::paint::print_line;
use crate::{Control, Flow, Layout, Response, Shape, Theme, Ui};

/// The name of the entry for the parent folder.
const PARENT: &str = "..";

/// A list of the files and folders in some [`Assets`], for choosing a file.
///
/// Give it `&*cx.assets` for the game's own files, or a `Folder` for any other folder. It never goes above its
/// [`root`](Self::root), and leaves out names that begin with a dot.
///
/// Enter or a double click opens a folder or [submits](Response::submitted) a file, and Backspace goes up. The path
/// follows the selection, and is `None` while that is on a folder, so wait for `submitted` before opening the file. A
/// folder is read when it is entered, so a file that is made later does not show until it is entered again.
///
/// ```
/// use runegrid::prelude::*;
///
/// let assets = Embedded::new().with("maps/cave.tmx", b"").with("maps/cave.png", b"");
/// let mut path = None;
/// let mut status = String::new();
/// let mut game = Harness::new(with_ui(move |ui, _| {
///     let response = FilePicker::new("Open", &assets, &mut path).root("maps").extensions(&["tmx"]).show(ui);
///     if response.submitted() && let Some(path) = &path {
///         status = format!("Opened {}", path.display());
///     }
///     ui.label(&status);
/// }));
/// assert!(!game.shows("cave.png"));
///
/// game.click_on("cave.tmx").press(Key::Enter);
/// assert!(game.shows("Opened maps"));
/// ```
#[must_use = "a file picker does nothing until it is shown"]
#[doc(alias("FileDialog", "FileBrowser"))]
pub struct FilePicker<'a> {
    label: &'a str,
    assets: &'a dyn Assets,
    path: &'a mut Option<PathBuf>,
    root: PathBuf,
    extensions: &'a [&'a str],
    highlighted_extensions: &'a [&'a str],
}

/// The folder that shows.
struct Listing {
    root: PathBuf,
    /// The folder's path from the root.
    folder: PathBuf,
    entries: Vec<AssetEntry>,
    /// Why the folder could not be read.
    error: Option<String>,
    cursor: Option<usize>,
}

impl<'a> FilePicker<'a> {
    /// A picker among `assets`. `path` is the file that is selected, and its initial value decides which folder opens
    /// first.
    pub fn new(label: &'a str, assets: &'a dyn Assets, path: &'a mut Option<PathBuf>) -> Self {
        Self { label, assets, path, root: PathBuf::new(), extensions: &[], highlighted_extensions: &[] }
    }

    /// Sets the folder that the picker cannot go above. Otherwise that is the top of the assets.
    pub fn root(self, root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), ..self }
    }

    /// Shows only the files with these extensions, in upper or lower case.
    #[doc(alias = "filter")]
    pub fn extensions(self, extensions: &'a [&'a str]) -> Self {
        Self { extensions, ..self }
    }

    /// Makes the files with these extensions stand out.
    pub fn highlight(self, extensions: &'a [&'a str]) -> Self {
        Self { highlighted_extensions: extensions, ..self }
    }

    /// Adds the file picker to `ui`. The response reports whether the path [changed](Response::changed), or a file was
    /// [submitted](Response::submitted).
    pub fn show(mut self, ui: &mut Ui) -> Response {
        let mut control = ui.control(Shape::container(self.label));
        let mut listing = match control.recall::<Option<Listing>>() {
            Some(listing) if listing.root == self.root => listing,
            _ => self.first_listing(),
        };

        let theme = control.theme();
        let is_plain = control.is_plain();
        let list_response = control.contain(Layout::packed(Flow::Column), |ui| {
            if is_plain {
                ui.plain();
            }
            let list = List::new(self.label, listing.entries.len(), &mut listing.cursor);
            let response = list.show_text(ui, |row| self.entry_text(&listing.entries[row], &theme));
            show_status_line(ui, &listing);
            response
        });

        self.handle_input(&mut control, &mut listing, list_response);
        control.keep(Some(listing));
        control.response()
    }

    /// Handles this pass's input: opens the parent folder or a subfolder, or selects a file.
    fn handle_input(&mut self, control: &mut Control, listing: &mut Listing, list_response: Response) {
        let selected = listing.cursor.and_then(|row| listing.entries.get(row));
        let opened_folder = selected.filter(|entry| entry.is_folder && list_response.submitted());
        let is_parent_opened = opened_folder.is_some_and(|entry| entry.name == PARENT);

        // At the root, Backspace is not taken, and so is left for a shortcut or the game.
        if let Some(parent) = listing.folder.parent()
            && (is_parent_opened || control.key(Key::Backspace))
        {
            *listing = self.read_folder(parent.to_owned(), listing.folder.file_name());
            control.set(self.path, None);
        } else if let Some(entry) = opened_folder {
            *listing = self.read_folder(listing.folder.join(&entry.name), Some(PARENT.as_ref()));
        } else if list_response.changed() || list_response.submitted() {
            let file = selected.filter(|entry| !entry.is_folder);
            let path = file.map(|entry| self.root.join(&listing.folder).join(&entry.name));
            control.set(self.path, path);
            if list_response.submitted() {
                control.submit();
            }
        }
    }

    /// The listing of the folder that contains `self.path`, if that is within the root, or else of the root.
    fn first_listing(&self) -> Listing {
        if let Some(path) = self.path.as_deref()
            && let Ok(from_root) = path.strip_prefix(&self.root)
            && from_root.components().all(|component| matches!(component, Component::Normal(_)))
            && let Some(folder) = from_root.parent()
        {
            return self.read_folder(folder.to_owned(), from_root.file_name());
        }
        self.read_folder(PathBuf::new(), None)
    }

    /// The listing of `folder`, with the cursor on the entry called `selected_name`.
    fn read_folder(&self, folder: PathBuf, selected_name: Option<&OsStr>) -> Listing {
        let mut entries = Vec::new();
        let mut error = None;
        match self.assets.list(&self.root.join(&folder)) {
            Ok(listed) => entries = listed,
            Err(failure) => error = Some(failure.cause.to_string()),
        }

        entries.retain(|entry| self.should_list(entry));
        // Folders come first. Case decides only between names that are otherwise the same.
        entries.sort_by_cached_key(|entry| {
            (!entry.is_folder, entry.name.to_string_lossy().to_lowercase(), entry.name.clone())
        });
        if folder.parent().is_some() {
            entries.insert(0, AssetEntry { name: PARENT.into(), is_folder: true });
        }

        let cursor = entries.iter().position(|entry| Some(entry.name.as_os_str()) == selected_name);
        Listing { root: self.root.clone(), folder, entries, error, cursor }
    }

    fn should_list(&self, entry: &AssetEntry) -> bool {
        let is_hidden = entry.name.as_encoded_bytes().starts_with(b".");
        let is_wanted =
            entry.is_folder || self.extensions.is_empty() || has_extension(entry, self.extensions);
        is_wanted && !is_hidden
    }

    fn entry_text(&self, entry: &AssetEntry, theme: &Theme) -> Text {
        let name = entry.name.to_string_lossy();
        if entry.is_folder {
            Text::new(name + "/", theme.text.bold())
        } else if has_extension(entry, self.highlighted_extensions) {
            Text::new(name, theme.item.selected)
        } else {
            Text::from(&*name)
        }
    }
}

fn has_extension(entry: &AssetEntry, extensions: &[&str]) -> bool {
    let own = Path::new(&entry.name).extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension.trim_start_matches('.')))
}

/// Adds the row beneath the list, which has the folder's path, or why it could not be read.
fn show_status_line(ui: &mut Ui, listing: &Listing) {
    ui.control(Shape::new("", (8, 1)).wide().inert()).paint(|canvas, theme| {
        let text = match &listing.error {
            Some(error) => Text::new(error, theme.error),
            None => Text::new(format!("/{}", listing.folder.display()), theme.muted),
        };
        print_line(canvas, (1, 0, canvas.width() - 1, 1), &text, Align::Left, theme.text);
    });
}
