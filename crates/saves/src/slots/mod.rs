//! A game's saves, by name.

mod conflicts;
mod known;
pub(crate) mod names;

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;

use runegrid_core::Storage;

use crate::error::SaveError;
use crate::file::SaveFile;
use crate::save::Save;
use known::{Contents, KnownSlot, SlotKey};
use names::{CURRENT, KEPT, PREVIOUS};

type Migration = dyn Fn(&mut Save, u32) -> Result<(), SaveError>;

/// One running game's access to its storage. It remembers what the game has read, so that the game cannot destroy what
/// another copy has written since. Clones share that memory.
///
/// `cx.slots` uses the game's own store. Make another to use saves with no engine, as in a server or a tool.
#[derive(Clone)]
pub struct SaveStore {
    storage: Rc<dyn Storage>,
    known: Rc<RefCell<BTreeMap<SlotKey, KnownSlot>>>,
}

impl SaveStore {
    /// A store on `storage`, for a game that has read nothing yet.
    pub fn new(storage: Rc<dyn Storage>) -> Self {
        Self { storage, known: Rc::default() }
    }

    /// The save slots of a game. `game` names their folder. Raise `version` when what the game puts in a save changes.
    pub fn slots(&self, game: &str, version: u32) -> Slots {
        Slots { store: self.clone(), game: game.to_owned(), version, migration: Rc::new(|_, _| Ok(())) }
    }
}

/// The result of [`Slots::recover`].
#[derive(Debug)]
pub struct Recovered<T> {
    /// The value parsed from the slot's save or, if there is a `fault`, from the previous save. `None` if there is no usable
    /// save.
    pub value: Option<T>,
    /// Why the slot's own save cannot be used, or `None` if there was no error.
    #[doc(alias = "error")]
    pub fault: Option<SaveError>,
}

/// A game's [`Save`]s, each in a slot with a name such as `"auto"` or `"settings"`. Get it from `cx.slots(game, version)`.
///
/// It is cheap to make, so there is no need to keep it. It needs the feature `saves`.
///
/// - A slot is written whole or not at all, and what it held before is [kept](Self::read_previous).
/// - A save that is damaged, or is from a newer version, is never written over. See [`recover`](Self::recover).
/// - Nor is a save that another copy of the game has written since this one read the slot. See [`write`](Self::write).
/// - When what the game saves changes, raise its version, and say how to update older saves with
///   [`migrating`](Self::migrating).
/// - The name of a game or a slot is up to 60 letters, digits, spaces, `-` and `_`.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// fn best_score(slots: &Slots) -> Result<u32, SaveError> {
///     match slots.read("scores")? {
///         Some(save) => save.get("best"),
///         None => Ok(0),
///     }
/// }
///
/// let mut game = Harness::new(Context::wait);
/// let slots = game.context().slots("my-game", 1);
/// assert_eq!(best_score(&slots)?, 0);
///
/// let mut save = Save::default();
/// save.put("best", &1200)?;
/// slots.write("scores", &save)?;
/// assert_eq!(best_score(&slots)?, 1200);
/// # Ok::<(), SaveError>(())
/// ```
#[doc(alias = "SaveManager")]
#[derive(Clone)]
#[must_use]
pub struct Slots {
    store: SaveStore,
    game: String,
    version: u32,
    migration: Rc<Migration>,
}

/// Reading.
impl Slots {
    /// Sets the function that brings an older save up to date as it is read.
    ///
    /// `step` is given the save and its version, and upgrades the save to the next version. It is called again for each later
    /// version. It sees the saves of every slot, and [`Save::slot`] returns the slot that a save is from.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut game = Harness::new(Context::wait);
    /// let cx = game.context();
    /// cx.slots("my-game", 1).write("auto", &Save::default())?;
    ///
    /// let slots = cx.slots("my-game", 2).migrating(|save, from| {
    ///     if from == 1 {
    ///         save.put("gold", &0)?;
    ///     }
    ///     Ok(())
    /// });
    /// assert_eq!(slots.read("auto")?.unwrap().get::<u32>("gold")?, 0);
    /// # Ok::<(), SaveError>(())
    /// ```
    pub fn migrating(self, step: impl Fn(&mut Save, u32) -> Result<(), SaveError> + 'static) -> Self {
        Self { migration: Rc::new(step), ..self }
    }

    /// Reads the save in `slot`, or returns `None` if the slot is empty.
    ///
    /// # Errors
    ///
    /// - [`SaveError::Name`] if the game or the slot cannot have that name.
    /// - [`SaveError::Storage`] if the file cannot be read.
    /// - [`SaveError::Damaged`] or [`SaveError::Newer`] if this build cannot use it.
    /// - Any error that the [migration](Self::migrating) returns.
    #[doc(alias = "load")]
    pub fn read(&self, slot: &str) -> Result<Option<Save>, SaveError> {
        let Some(file) = self.read_file(slot, CURRENT)? else {
            self.note_seen(slot, Contents::Empty);
            return Ok(None);
        };
        self.note_seen(slot, Contents::of(&file));
        self.load(slot, &format!("{slot}{CURRENT}"), &file).map(Some)
    }

    /// Reads the save that `slot` held before it was last written or removed, if there is one.
    ///
    /// # Errors
    ///
    /// The same as for [`read`](Self::read).
    #[doc(alias = "backup")]
    pub fn read_previous(&self, slot: &str) -> Result<Option<Save>, SaveError> {
        let Some(file) = self.read_file(slot, PREVIOUS)? else { return Ok(None) };
        self.load(slot, &format!("{slot}{PREVIOUS}"), &file).map(Some)
    }

    /// Reads the save in `slot` and calls `parse` on it. If reading or parsing fails, this falls back to the slot's previous
    /// save.
    ///
    /// A save that could not be used is never lost: the next write or removal [sets it aside](Self::set_aside) first, and
    /// fails if it cannot.
    pub fn recover<T>(
        &self,
        slot: &str,
        mut parse: impl FnMut(&Save) -> Result<T, SaveError>,
    ) -> Recovered<T> {
        let mut parse_if_there = |read: Result<Option<Save>, SaveError>| match read? {
            Some(save) => parse(&save).map(Some),
            None => Ok(None),
        };
        let recovered = match parse_if_there(self.read(slot)) {
            Ok(value) => Recovered { value, fault: None },
            Err(error) => {
                // Only the first error is reported. If the previous save fails too, there is simply no value.
                let value = parse_if_there(self.read_previous(slot)).unwrap_or(None);
                Recovered { value, fault: Some(error) }
            }
        };
        self.known(slot).is_unusable = recovered.fault.is_some();
        recovered
    }

    /// The names of the slots that hold a save, in alphabetical order.
    ///
    /// # Errors
    ///
    /// [`SaveError::Name`] if the game cannot have that name, and [`SaveError::Storage`] if its folder cannot be read.
    #[doc(alias = "list")]
    pub fn names(&self) -> Result<Vec<String>, SaveError> {
        names::check(&self.game)?;
        let mut slots = Vec::new();
        for file in self.storage().list(&self.game)? {
            if let Some(slot) = file.strip_suffix(CURRENT)
                && names::is_valid(slot)
            {
                slots.push(slot.to_owned());
            }
        }
        slots.sort();
        Ok(slots)
    }

    /// Decodes `file` and migrates it to the current version. `file_name` is for error messages.
    fn load(&self, slot: &str, file_name: &str, file: &[u8]) -> Result<Save, SaveError> {
        let read = Save::from_bytes(file, self.version);
        let (mut save, saved_version) = read.map_err(|error| error.in_file(&self.game, file_name))?;
        slot.clone_into(&mut save.slot);
        for version in saved_version..self.version {
            (self.migration)(&mut save, version)?;
        }
        Ok(save)
    }
}

/// Writing.
impl Slots {
    /// Puts `save` in `slot`, and keeps what the slot held as its previous save.
    ///
    /// # Errors
    ///
    /// - [`SaveError::Changed`] if another copy of the game has written the slot since this one read it. The slot is left
    ///   alone, and `save` goes to the file `SLOT.conflict-N`.
    /// - [`SaveError::Damaged`] or [`SaveError::Newer`] if the slot holds such a save, until that save is [set
    ///   aside](Self::set_aside) or has been through [`recover`](Self::recover).
    /// - [`SaveError::Name`] if the game or the slot cannot have that name.
    /// - [`SaveError::Value`] if the save is too large, and [`SaveError::Storage`] if the disk is full or the like.
    #[doc(alias = "save")]
    pub fn write(&self, slot: &str, save: &Save) -> Result<(), SaveError> {
        let new = save.to_bytes(self.version)?;
        names::check(slot)?;
        names::check(&self.game)?;

        let _lock = self.storage().lock(&self.game)?;
        match self.read_file(slot, CURRENT)? {
            // There is no need to touch the disk.
            Some(old) if old == new => {}
            Some(old) if self.known(slot).is_foreign(&old) => return self.write_conflict(slot, &new),
            Some(old) => {
                self.back_up(slot, &old)?;
                self.write_file(slot, CURRENT, &new)?;
            }
            None => self.write_file(slot, CURRENT, &new)?,
        }

        let superseded = self.known(slot).conflict_file.take();
        self.note_seen(slot, Contents::of(&new));
        if let Some(name) = superseded {
            self.storage().remove(&self.game, &name)?;
        }
        Ok(())
    }

    /// Empties `slot`, and keeps what it held as its previous save.
    ///
    /// # Errors
    ///
    /// The same as for [`write`](Self::write).
    #[doc(alias = "delete")]
    pub fn remove(&self, slot: &str) -> Result<(), SaveError> {
        self.empty(slot, |file| self.back_up(slot, file))?;
        Ok(())
    }

    /// Empties `slot`, whatever it holds, by moving its save to a file which is never written over. Returns that file's name,
    /// or `None` if the slot was empty.
    ///
    /// # Errors
    ///
    /// [`SaveError::Changed`] if another copy of the game has written the slot since this one read it, [`SaveError::Name`] if
    /// the game or the slot cannot have that name, and [`SaveError::Storage`] if the file cannot be moved.
    #[doc(alias = "quarantine")]
    pub fn set_aside(&self, slot: &str) -> Result<Option<String>, SaveError> {
        self.empty(slot, |file| self.keep_for_good(slot, file))
    }

    /// Calls `copy` on the file of `slot`, if it has one, and then removes the file.
    fn empty<T>(
        &self,
        slot: &str,
        copy: impl FnOnce(&[u8]) -> Result<T, SaveError>,
    ) -> Result<Option<T>, SaveError> {
        // This is checked before locking, since locking may create the game's folder.
        if self.read_file(slot, CURRENT)?.is_none() {
            self.note_seen(slot, Contents::Empty);
            return Ok(None);
        }

        let _lock = self.storage().lock(&self.game)?;
        let Some(file) = self.read_file(slot, CURRENT)? else { return Ok(None) };
        if self.known(slot).is_foreign(&file) {
            return Err(self.changed_error(slot, None));
        }
        let copied = copy(&file)?;
        self.remove_current(slot)?;
        Ok(Some(copied))
    }

    /// Backs up `file`, the save in `slot` that is about to be replaced or removed.
    fn back_up(&self, slot: &str, file: &[u8]) -> Result<(), SaveError> {
        if self.known(slot).is_unusable {
            self.keep_for_good(slot, file)?;
            // If the write that follows fails, the next one must not make a second copy.
            return self.remove_current(slot);
        }
        // A save that is damaged or newer must stay where it is.
        if let Err(error) = SaveFile::open(file, self.version) {
            return Err(error.in_file(&self.game, &format!("{slot}{CURRENT}")));
        }
        if let Some(previous) = self.read_file(slot, PREVIOUS)?
            && let Err(SaveError::Newer { .. }) = SaveFile::open(&previous, self.version)
        {
            self.keep_for_good(slot, &previous)?;
        }
        self.write_file(slot, PREVIOUS, file)
    }

    /// Writes `file` under a name that nothing writes over, and returns that name.
    fn keep_for_good(&self, slot: &str, file: &[u8]) -> Result<String, SaveError> {
        let name = self.unused_name(slot, KEPT)?;
        self.storage().write(&self.game, &name, file)?;
        Ok(name)
    }
}

/// A slot's files, and what this game knows of them.
impl Slots {
    fn storage(&self) -> &dyn Storage {
        &*self.store.storage
    }

    fn read_file(&self, slot: &str, ending: &str) -> Result<Option<Vec<u8>>, SaveError> {
        names::check(&self.game)?;
        names::check(slot)?;
        Ok(self.storage().read(&self.game, &format!("{slot}{ending}"))?)
    }

    fn write_file(&self, slot: &str, ending: &str, file: &[u8]) -> Result<(), SaveError> {
        Ok(self.storage().write(&self.game, &format!("{slot}{ending}"), file)?)
    }

    fn remove_current(&self, slot: &str) -> Result<(), SaveError> {
        self.storage().remove(&self.game, &format!("{slot}{CURRENT}"))?;
        self.note_seen(slot, Contents::Empty);
        Ok(())
    }

    /// Returns a name made of `slot`, `ending` and the lowest number that no existing file has. Names are compared ignoring
    /// case.
    fn unused_name(&self, slot: &str, ending: &str) -> Result<String, SaveError> {
        let files = self.storage().list(&self.game)?;
        let taken: Vec<_> = files.iter().map(|name| name.to_lowercase()).collect();
        let mut number = 1;
        loop {
            let name = format!("{slot}{ending}{number}");
            if !taken.contains(&name.to_lowercase()) {
                return Ok(name);
            }
            number += 1;
        }
    }

    fn known(&self, slot: &str) -> RefMut<'_, KnownSlot> {
        let key = SlotKey { game: self.game.clone(), slot: slot.to_owned() };
        RefMut::map(self.store.known.borrow_mut(), |known| known.entry(key).or_default())
    }

    fn note_seen(&self, slot: &str, contents: Contents) {
        let mut known = self.known(slot);
        if known.contents != contents {
            // Any earlier conflict file is forgotten, so that it is never overwritten or removed: the game may now continue
            // from a different save.
            *known = KnownSlot { contents, ..KnownSlot::default() };
        }
    }
}
