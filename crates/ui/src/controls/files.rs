//! Choosing a file.

use std::path::{Path, PathBuf};

use runegrid_core::{Align, Assets, Entry, Key, Text};

use super::{List, print_line};
use crate::{Flow, Layout, Response, Shape, Ui};

/// A folder's files and folders. Enter or a double click opens a folder or [submits](Response::submitted) a file, and
/// Backspace goes up. Names that begin with a dot are left out.
#[must_use = "a file picker does nothing until it is shown"]
pub struct FilePicker<'a> {
    label: &'a str,
    assets: &'a dyn Assets,
    path: &'a mut Option<PathBuf>,
    root: PathBuf,
    extensions: &'a [&'a str],
    highlighted: &'a [&'a str],
}

#[derive(Default)]
struct Listing {
    /// The root, and the folder within it.
    of: Option<(PathBuf, PathBuf)>,
    entries: Vec<Entry>,
    fault: Option<String>,
    cursor: Option<usize>,
}

fn has_extension(entry: &Entry, extensions: &[&str]) -> bool {
    let own = Path::new(&entry.name).extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension.trim_start_matches('.')))
}

impl<'a> FilePicker<'a> {
    /// A picker among `assets`. `path` is the file that is selected, and at first says where to begin.
    pub fn new(label: &'a str, assets: &'a dyn Assets, path: &'a mut Option<PathBuf>) -> Self {
        Self { label, assets, path, root: PathBuf::new(), extensions: &[], highlighted: &[] }
    }

    /// The folder that it cannot go above. Otherwise that is the top of the assets.
    pub fn root(self, root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), ..self }
    }

    /// Shows only files with these extensions, in any case.
    pub fn extensions(self, extensions: &'a [&'a str]) -> Self {
        Self { extensions, ..self }
    }

    /// Makes files with these extensions stand out.
    pub fn highlight(self, highlighted: &'a [&'a str]) -> Self {
        Self { highlighted, ..self }
    }

    /// The listing of `folder`, with the cursor on the entry called `name`.
    fn read(&self, folder: PathBuf, name: Option<&std::ffi::OsStr>) -> Listing {
        let listed = self.assets.list(&self.root.join(&folder));
        let fault = listed.as_ref().err().map(|error| error.cause.to_string());
        let mut entries = listed.unwrap_or_default();
        entries.retain(|entry| {
            !entry.name.as_encoded_bytes().starts_with(b".")
                && (entry.is_folder || self.extensions.is_empty() || has_extension(entry, self.extensions))
        });
        entries.sort_by_cached_key(|entry| {
            (!entry.is_folder, entry.name.to_string_lossy().to_lowercase(), entry.name.clone())
        });
        if folder.parent().is_some() {
            entries.insert(0, Entry { name: "..".into(), is_folder: true });
        }
        let cursor = entries.iter().position(|entry| Some(&*entry.name) == name);
        Listing { of: Some((self.root.clone(), folder)), entries, fault, cursor }
    }

    /// Adds it.
    pub fn show(self, ui: &mut Ui) -> Response {
        let mut control = ui.control(Shape::container(self.label));
        let mut listing: Listing = control.recall();
        if listing.of.as_ref().is_none_or(|(root, _)| *root != self.root) {
            let is_within =
                |path: &&Path| path.components().all(|part| matches!(part, std::path::Component::Normal(_)));
            let start =
                self.path.as_ref().and_then(|path| path.strip_prefix(&self.root).ok()).filter(is_within);
            listing = self.read(
                start.and_then(Path::parent).unwrap_or(Path::new("")).to_owned(),
                start.and_then(Path::file_name),
            );
        }
        let (folder, theme) = (listing.of.clone().unwrap_or_default().1, control.theme());
        let Listing { entries, cursor, fault, .. } = &mut listing;
        let is_plain = control.is_plain();
        let inside =
            control.inside(control.area(), control.area(), Layout { gap: 0, ..Flow::Column.into() }, |ui| {
                if is_plain {
                    ui.plain();
                }
                let response = List::new(self.label, entries.len(), cursor).show_text(ui, |row| {
                    let (entry, name) = (&entries[row], entries[row].name.to_string_lossy());
                    match entry.is_folder {
                        true => Text::new(name + "/", theme.text.bold()),
                        false if has_extension(entry, self.highlighted) => {
                            Text::new(name, theme.item.selected)
                        }
                        false => Text::from(&*name),
                    }
                });
                let line = fault.as_ref().map_or_else(
                    || Text::new(format!("/{}", folder.display()), theme.muted),
                    |fault| Text::new(fault, theme.error),
                );
                ui.control(Shape::new("", (8, 1)).wide().inert()).paint(|canvas, theme| {
                    print_line(canvas, (1, 0, canvas.width() - 1, 1), &line, Align::Left, theme.text)
                });
                response
            });
        control.want(inside.tracks);

        let entry = listing.cursor.and_then(|row| listing.entries.get(row)).cloned();
        let opened = entry.as_ref().filter(|entry| entry.is_folder && inside.value.submitted());
        if let Some(parent) = folder
            .parent()
            .filter(|_| control.key(Key::Backspace) || opened.is_some_and(|entry| entry.name == ".."))
        {
            listing = self.read(parent.to_owned(), folder.file_name());
            control.set(self.path, None);
        } else if let Some(entry) = opened {
            listing = self.read(folder.join(&entry.name), Some("..".as_ref()));
        } else if inside.value.changed() || inside.value.submitted() {
            control.set(
                self.path,
                entry.filter(|entry| !entry.is_folder).map(|entry| self.root.join(folder).join(entry.name)),
            );
            inside.value.submitted().then(|| control.submit());
        }
        control.keep(listing);
        control.response()
    }
}
