//! Noting which files a loader reads, and what is in them.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use runegrid_core::{AssetEntry, AssetError, Assets, loose_name};
use runegrid_files::Changes;

use super::watch::Watch;

/// What all of a game's loaders know about the disk.
pub(super) struct Disk {
    pub(super) watch: Watch,
    /// The bytes with which each file was last loaded well, by [`file_key`].
    last_good: RefCell<HashMap<String, Rc<[u8]>>>,
}

impl Disk {
    pub(super) fn new(watch: Watch) -> Self {
        Self { watch, last_good: RefCell::default() }
    }

    fn last_good(&self, on_disk: &Path) -> Option<Rc<[u8]>> {
        self.last_good.borrow().get(&file_key(on_disk)).cloned()
    }

    /// Returns `bytes` to be kept. Loaders that have read the same file share one copy.
    fn share(&self, on_disk: &Path, bytes: &[u8]) -> Rc<[u8]> {
        match self.last_good(on_disk) {
            Some(known) if *known == *bytes => known,
            _ => bytes.into(),
        }
    }
}

/// A file that was found loosely has the same key once it has been removed.
fn file_key(on_disk: &Path) -> String {
    loose_name(&on_disk.to_string_lossy())
}

/// What a loader has asked its assets for.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Query {
    Read(PathBuf),
    List(PathBuf),
}

#[derive(Clone)]
struct Answer {
    on_disk: PathBuf,
    content: Content,
}

#[derive(Clone, PartialEq)]
enum Content {
    Bytes(Rc<[u8]>),
    /// A folder's entries, in order.
    Entries(Vec<AssetEntry>),
    Unreadable,
}

/// Which version of each file a loader is given.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Version {
    Current,
    /// The version that was last loaded well, if there is one.
    LastGood,
}

/// Assets that watch each file on disk that they are asked for, and note what it holds.
pub(super) struct Tracker {
    pub(super) assets: Rc<dyn Assets>,
    pub(super) version: Version,
    disk: Rc<Disk>,
    answers: RefCell<BTreeMap<Query, Answer>>,
}

impl Tracker {
    pub(super) fn new(assets: Rc<dyn Assets>, version: Version, disk: Rc<Disk>) -> Self {
        Self { assets, version, disk, answers: RefCell::default() }
    }

    /// Whether nothing has been asked for that could change.
    pub(super) fn is_empty(&self) -> bool {
        self.answers.borrow().is_empty()
    }

    /// Counts all that `inner` was asked for as asked of this tracker too.
    pub(super) fn include(&self, inner: &Self) {
        for (query, answer) in inner.answers.borrow().iter() {
            self.note(query.clone(), answer.clone());
        }
    }

    /// The first answer is kept, so that a file which changes between two readings counts as changed.
    fn note(&self, query: Query, answer: Answer) {
        self.answers.borrow_mut().entry(query).or_insert(answer);
    }

    /// Takes the files that have been read for good ones.
    pub(super) fn remember_as_good(&self) {
        let mut last_good = self.disk.last_good.borrow_mut();
        for Answer { on_disk, content } in self.answers.borrow().values() {
            if let Content::Bytes(bytes) = content {
                last_good.insert(file_key(on_disk), Rc::clone(bytes));
            }
        }
    }

    /// The name of a file that has been read, and was different when it was last loaded well.
    pub(super) fn suspect(&self) -> Option<PathBuf> {
        for (query, answer) in self.answers.borrow().iter() {
            if let Query::Read(path) = query
                && let Some(good) = self.disk.last_good(&answer.on_disk)
                && answer.content != Content::Bytes(good)
            {
                return Some(path.clone());
            }
        }
        None
    }

    /// Whether `text` holds the name of a file that has been asked for.
    pub(super) fn is_named_in(&self, text: &str) -> bool {
        let is_named =
            |path: &Path| path.file_name().is_some_and(|name| text.contains(&*name.to_string_lossy()));
        self.answers.borrow().keys().any(|query| matches!(query, Query::Read(path) if is_named(path)))
    }

    /// Whether any answer would now be different. Only the files that `changes` may affect are read again.
    pub(super) fn is_out_of_date(&self, changes: &Changes) -> bool {
        let now = Self::new(Rc::clone(&self.assets), Version::Current, Rc::clone(&self.disk));
        for (query, answer) in self.answers.borrow().iter() {
            if !changes.may_affect(&answer.on_disk) {
                continue;
            }
            // What is wanted is the tracker's note, which covers an error too.
            match query {
                Query::Read(path) => _ = now.read(path),
                Query::List(path) => _ = now.list(path),
            }
            if now.answers.borrow().get(query).is_none_or(|new| new.content != answer.content) {
                return true;
            }
        }
        false
    }

    /// Starts to watch `path`, and returns where it is. This comes before each reading, so that no save falls between the two.
    fn watch(&self, path: &Path) -> Option<PathBuf> {
        let on_disk = self.assets.path_on_disk(path)?;
        self.disk.watch.add(&on_disk);
        Some(on_disk)
    }
}

impl Assets for Tracker {
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, AssetError> {
        let Some(on_disk) = self.watch(path) else { return self.assets.read(path) };
        let mut outcome = self.assets.read(path);
        let content = match &outcome {
            Ok(bytes) => Content::Bytes(self.disk.share(&on_disk, bytes)),
            Err(_) => Content::Unreadable,
        };
        if self.version == Version::LastGood
            && let Some(good) = self.disk.last_good(&on_disk)
        {
            outcome = Ok(Cow::Owned(good.to_vec()));
        }
        self.note(Query::Read(path.to_owned()), Answer { on_disk, content });
        outcome
    }

    fn list(&self, folder: &Path) -> Result<Vec<AssetEntry>, AssetError> {
        let Some(on_disk) = self.watch(folder) else { return self.assets.list(folder) };
        let outcome = self.assets.list(folder);
        let content = match &outcome {
            Ok(entries) => {
                let mut entries = entries.clone();
                entries.sort_unstable();
                Content::Entries(entries)
            }
            Err(_) => Content::Unreadable,
        };
        self.note(Query::List(folder.to_owned()), Answer { on_disk, content });
        outcome
    }

    fn path_on_disk(&self, path: &Path) -> Option<PathBuf> {
        self.assets.path_on_disk(path)
    }
}
