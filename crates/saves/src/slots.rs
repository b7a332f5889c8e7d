//! A game's saves, by name.

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;

use runegrid_core::Storage;

use crate::error::SaveError;
use crate::known::{Contents, KnownSlot};
use crate::save::{self, Save};

const CURRENT: &str = ".save";
const PREVIOUS: &str = ".previous";

type Migration = dyn Fn(&mut Save, u32) -> Result<(), SaveError>;

/// One running game's way to its storage. It remembers what the game has read, so that the game cannot destroy what
/// another copy has written since. Clones share that memory.
#[derive(Clone)]
pub struct SaveStore {
    storage: Rc<dyn Storage>,
    /// By game and slot.
    known: Rc<RefCell<BTreeMap<(String, String), KnownSlot>>>,
}

impl SaveStore {
    /// A way to `storage` for a game that has read nothing yet.
    pub fn new(storage: Rc<dyn Storage>) -> Self {
        Self { storage, known: Rc::default() }
    }

    /// The saves of `game`, which is now at `version`. Raise that when what it saves changes.
    pub fn slots(&self, game: &str, version: u32) -> Slots {
        Slots { store: self.clone(), game: game.to_owned(), version, migration: Rc::new(|_, _| Ok(())) }
    }
}

/// What [`Slots::recover`] has found.
#[derive(Debug)]
pub struct Recovered<T> {
    /// What to go on from: the slot's save, or if there is a `fault`, the one before it.
    pub value: Option<T>,
    /// Why the slot's own save cannot be used.
    pub fault: Option<SaveError>,
}

/// A game's saves. A slot is written whole or not at all, and what it held before is kept.
///
/// ```
/// # use runegrid_saves::*;
/// fn best_score(slots: &Slots) -> Result<u32, SaveError> {
///     slots.read("scores")?.map_or(Ok(0), |save| save.get("best"))
/// }
/// ```
#[derive(Clone)]
#[must_use]
pub struct Slots {
    store: SaveStore,
    game: String,
    version: u32,
    migration: Rc<Migration>,
}

/// A name that is a plain file's on every system.
fn checked(name: &str) -> Result<&str, SaveError> {
    let is_plain = name.chars().all(|character| character.is_alphanumeric() || " -_".contains(character));
    let stem = name.trim_end_matches(char::is_numeric).to_lowercase();
    let is_device =
        matches!((&*stem, name.chars().count()), ("con" | "prn" | "aux" | "nul", 3) | ("com" | "lpt", 4));
    let is_sound = is_plain && !is_device && name.trim() == name && (1..=60).contains(&name.chars().count());
    is_sound.then_some(name).ok_or_else(|| SaveError::Name(name.to_owned()))
}

impl Slots {
    /// The same, with `step` to bring an older save up to date as it is read. It is called with the save's version, to make
    /// it one of the next; and so on. It sees the saves of every slot, and [`Save::slot`] says which one it has.
    pub fn migrating(self, step: impl Fn(&mut Save, u32) -> Result<(), SaveError> + 'static) -> Self {
        Self { migration: Rc::new(step), ..self }
    }

    fn storage(&self) -> &dyn Storage {
        &*self.store.storage
    }

    fn known(&self, slot: &str) -> RefMut<'_, KnownSlot> {
        RefMut::map(self.store.known.borrow_mut(), |known| {
            known.entry((self.game.clone(), slot.to_owned())).or_default()
        })
    }

    /// Notes that the game has seen `file` in `slot`.
    fn note(&self, slot: &str, file: Option<&[u8]>) {
        let contents = Contents::of(file);
        let mut known = self.known(slot);
        if known.contents != contents {
            // A file of an earlier conflict is forgotten, and so stays: the game may now go on from something else.
            *known = KnownSlot { contents, ..KnownSlot::default() };
        }
    }

    fn file(&self, slot: &str, ending: &str) -> Result<Option<Vec<u8>>, SaveError> {
        Ok(self.storage().read(checked(&self.game)?, &format!("{}{ending}", checked(slot)?))?)
    }

    fn naming(&self, slot: &str, ending: &str, mut error: SaveError) -> SaveError {
        if let SaveError::Damaged { file, .. } = &mut error {
            *file = Some(format!("{}/{slot}{ending}", self.game));
        }
        error
    }

    fn load(&self, slot: &str, ending: &str, file: Option<Vec<u8>>) -> Result<Option<Save>, SaveError> {
        let Some(file) = file else { return Ok(None) };
        let (mut save, written_by) =
            Save::from_bytes(&file, self.version).map_err(|error| self.naming(slot, ending, error))?;
        slot.clone_into(&mut save.slot);
        for version in written_by..self.version {
            (self.migration)(&mut save, version)?;
        }
        Ok(Some(save))
    }

    /// The save in `slot`, if there is one.
    pub fn read(&self, slot: &str) -> Result<Option<Save>, SaveError> {
        let file = self.file(slot, CURRENT)?;
        self.note(slot, file.as_deref());
        self.load(slot, CURRENT, file)
    }

    /// The save that `slot` held before it was last written or removed.
    pub fn read_previous(&self, slot: &str) -> Result<Option<Save>, SaveError> {
        self.load(slot, PREVIOUS, self.file(slot, PREVIOUS)?)
    }

    /// Has `parse` make something of the save in `slot`; or, if that save cannot be read or parsed, of the one before it.
    ///
    /// A save that could not be used is never lost: the next write or removal [sets it aside](Self::set_aside) first, and
    /// fails if it cannot.
    pub fn recover<T>(
        &self,
        slot: &str,
        mut parse: impl FnMut(&Save) -> Result<T, SaveError>,
    ) -> Recovered<T> {
        let mut parsed = |save: Result<Option<Save>, SaveError>| save?.as_ref().map(&mut parse).transpose();
        let recovered = match parsed(self.read(slot)) {
            Ok(value) => Recovered { value, fault: None },
            // The first fault is the one to tell of. With a second, there is just nothing to offer.
            Err(fault) => {
                Recovered { value: parsed(self.read_previous(slot)).unwrap_or(None), fault: Some(fault) }
            }
        };
        self.known(slot).is_unusable = recovered.fault.is_some();
        recovered
    }

    /// Puts `save` in `slot`.
    ///
    /// # Errors
    ///
    /// If another copy of the game has written the slot since this one read it, the slot is left alone, `save` goes to
    /// `SLOT.conflict-N`, and the error is [`SaveError::Changed`]. A slot that holds a damaged or a newer save is refused until
    /// that is [set aside](Self::set_aside), or has been through [`recover`](Self::recover).
    pub fn write(&self, slot: &str, save: &Save) -> Result<(), SaveError> {
        let new = save.to_bytes(self.version)?;
        checked(slot)?;
        let _lock = self.storage().lock(checked(&self.game)?)?;
        let old = self.file(slot, CURRENT)?;
        if old.as_ref() != Some(&new) {
            if let Some(old) = old {
                if self.known(slot).is_foreign(&old) {
                    return self.write_beside(slot, &new);
                }
                self.keep(slot, &old)?;
            }
            self.storage().write(&self.game, &format!("{slot}{CURRENT}"), &new)?;
        }
        let superseded = self.known(slot).conflict_file.take();
        self.note(slot, Some(&new));
        if let Some(name) = superseded {
            self.storage().remove(&self.game, &name)?;
        }
        Ok(())
    }

    /// Keeps `file`, which cannot have the slot because another copy of the game has taken that.
    fn write_beside(&self, slot: &str, file: &[u8]) -> Result<(), SaveError> {
        let known = self.known(slot).clone();
        if known.contents == Contents::of(Some(file)) {
            // This copy has only lain idle, and the other has gone on from just this.
            return Ok(());
        }
        let name = match known.conflict_file {
            Some(name) => name,
            None => self.unused_name(&format!("{slot}.conflict"))?,
        };
        self.storage().write(&self.game, &name, file)?;
        self.known(slot).conflict_file = Some(name.clone());
        Err(self.changed(slot, Some(name)))
    }

    fn changed(&self, slot: &str, kept: Option<String>) -> SaveError {
        SaveError::Changed { file: format!("{}/{slot}{CURRENT}", self.game), kept }
    }

    /// Puts `file`, which `slot` is about to lose, where it can be found again.
    fn keep(&self, slot: &str, file: &[u8]) -> Result<(), SaveError> {
        if self.known(slot).is_unusable {
            self.put_away(slot, file)?;
            // If the write that follows fails, the next one must not make a second copy.
            self.storage().remove(&self.game, &format!("{slot}{CURRENT}"))?;
            self.note(slot, None);
            return Ok(());
        }
        // One that is damaged or newer must stay where it is.
        save::open(file, self.version).map_err(|error| self.naming(slot, CURRENT, error))?;
        if let Some(previous) = self.file(slot, PREVIOUS)?
            && let Err(SaveError::Newer { .. }) = save::open(&previous, self.version)
        {
            self.put_away(slot, &previous)?;
        }
        Ok(self.storage().write(&self.game, &format!("{slot}{PREVIOUS}"), file)?)
    }

    /// Empties `slot`, keeping what it held as its previous save. It fails as [`write`](Self::write) does.
    pub fn remove(&self, slot: &str) -> Result<(), SaveError> {
        self.empty(slot, |file| self.keep(slot, file)).map(drop)
    }

    /// Empties `slot`, whatever it holds, by moving that to a file which is never written over. It gives the file's name.
    ///
    /// # Errors
    ///
    /// [`SaveError::Changed`], if another copy of the game has written the slot since this one read it.
    pub fn set_aside(&self, slot: &str) -> Result<Option<String>, SaveError> {
        self.empty(slot, |file| self.put_away(slot, file))
    }

    /// Has `keep` copy the file of `slot`, if it has one, and then removes that.
    fn empty<T>(
        &self,
        slot: &str,
        keep: impl FnOnce(&[u8]) -> Result<T, SaveError>,
    ) -> Result<Option<T>, SaveError> {
        // A lock may make the game's folder, which is not worth it for nothing.
        if self.file(slot, CURRENT)?.is_none() {
            self.note(slot, None);
            return Ok(None);
        }
        let _lock = self.storage().lock(&self.game)?;
        let Some(file) = self.file(slot, CURRENT)? else { return Ok(None) };
        if self.known(slot).is_foreign(&file) {
            return Err(self.changed(slot, None));
        }
        let kept = keep(&file)?;
        self.storage().remove(&self.game, &format!("{slot}{CURRENT}"))?;
        self.note(slot, None);
        Ok(Some(kept))
    }

    /// The files of saves that were refused because another copy of the game had taken `slot`, by their numbers.
    fn conflict_files(&self, slot: &str) -> Result<Vec<String>, SaveError> {
        let stem = format!("{}.conflict-", checked(slot)?);
        let number = |name: &String| name.strip_prefix(&stem)?.parse::<u32>().ok();
        let mut names = self.storage().list(checked(&self.game)?)?;
        names.retain(|name| number(name).is_some());
        names.sort_by_key(number);
        Ok(names)
    }

    /// The last save that was refused because another copy of the game had taken `slot`, if there is one. Let the player
    /// choose between the two, and then call [`set_aside_conflicts`](Self::set_aside_conflicts).
    pub fn read_conflict(&self, slot: &str) -> Result<Option<Save>, SaveError> {
        let Some(name) = self.conflict_files(slot)?.pop() else { return Ok(None) };
        self.load(slot, &name[slot.len()..], self.storage().read(&self.game, &name)?)
    }

    /// Moves each such save to a file which is never written over, so that it is offered no more.
    pub fn set_aside_conflicts(&self, slot: &str) -> Result<(), SaveError> {
        for name in self.conflict_files(slot)? {
            let _lock = self.storage().lock(&self.game)?;
            if let Some(file) = self.storage().read(&self.game, &name)? {
                self.put_away(slot, &file)?;
                self.storage().remove(&self.game, &name)?;
            }
        }
        Ok(())
    }

    fn put_away(&self, slot: &str, file: &[u8]) -> Result<String, SaveError> {
        let name = self.unused_name(&format!("{slot}.kept"))?;
        self.storage().write(&self.game, &name, file)?;
        Ok(name)
    }

    /// `stem`, a hyphen, and the lowest number that makes a name which no file has.
    fn unused_name(&self, stem: &str) -> Result<String, SaveError> {
        let taken: Vec<_> = self.storage().list(&self.game)?.iter().map(|name| name.to_lowercase()).collect();
        let mut number = 1;
        while taken.contains(&format!("{stem}-{number}").to_lowercase()) {
            number += 1;
        }
        Ok(format!("{stem}-{number}"))
    }

    /// The slots that hold something, in order.
    pub fn names(&self) -> Result<Vec<String>, SaveError> {
        let files = self.storage().list(checked(&self.game)?)?;
        let mut names: Vec<_> = files
            .iter()
            .filter_map(|file| Some(checked(file.strip_suffix(CURRENT)?).ok()?.to_owned()))
            .collect();
        names.sort();
        Ok(names)
    }
}
