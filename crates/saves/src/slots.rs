//! A game's saves, by name.

use std::rc::Rc;

use runegrid_core::Storage;

use crate::error::SaveError;
use crate::save::{self, Save};

const CURRENT: &str = ".save";
const PREVIOUS: &str = ".previous";

type Migration = dyn Fn(&mut Save, u32) -> Result<(), SaveError>;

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
    storage: Rc<dyn Storage>,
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
    /// The saves of `game`, which is now at `version`. Raise that when what it saves changes.
    pub fn new(storage: Rc<dyn Storage>, game: &str, version: u32) -> Self {
        Self { storage, game: game.to_owned(), version, migration: Rc::new(|_, _| Ok(())) }
    }

    /// The same, with `step` to bring an older save up to date as it is read. It is called with the save's version, to make
    /// it one of the next; and so on.
    pub fn migrating(self, step: impl Fn(&mut Save, u32) -> Result<(), SaveError> + 'static) -> Self {
        Self { migration: Rc::new(step), ..self }
    }

    fn file(&self, slot: &str, ending: &str) -> Result<Option<Vec<u8>>, SaveError> {
        Ok(self.storage.read(checked(&self.game)?, &format!("{}{ending}", checked(slot)?))?)
    }

    fn naming(&self, slot: &str, ending: &str, mut error: SaveError) -> SaveError {
        if let SaveError::Damaged { file, .. } = &mut error {
            *file = Some(format!("{}/{slot}{ending}", self.game));
        }
        error
    }

    fn load(&self, slot: &str, ending: &str) -> Result<Option<Save>, SaveError> {
        let Some(file) = self.file(slot, ending)? else { return Ok(None) };
        let (mut save, version) =
            Save::from_bytes(&file, self.version).map_err(|error| self.naming(slot, ending, error))?;
        (version..self.version).try_for_each(|version| (self.migration)(&mut save, version))?;
        Ok(Some(save))
    }

    /// The save in `slot`, if there is one.
    pub fn read(&self, slot: &str) -> Result<Option<Save>, SaveError> {
        self.load(slot, CURRENT)
    }

    /// The save that `slot` held before it was last written or removed.
    pub fn read_previous(&self, slot: &str) -> Result<Option<Save>, SaveError> {
        self.load(slot, PREVIOUS)
    }

    /// Copies what `slot` holds to be its previous save. One that is damaged or newer must stay where it is.
    fn keep(&self, slot: &str) -> Result<(), SaveError> {
        let Some(file) = self.file(slot, CURRENT)? else { return Ok(()) };
        save::open(&file, self.version).map_err(|error| self.naming(slot, CURRENT, error))?;
        if let Some(older) = self
            .file(slot, PREVIOUS)?
            .filter(|older| matches!(save::open(older, self.version), Err(SaveError::Newer { .. })))
        {
            self.put_away(slot, &older)?;
        }
        Ok(self.storage.write(&self.game, &format!("{slot}{PREVIOUS}"), &file)?)
    }

    /// Puts `save` in `slot`. If that holds one which is damaged or newer, it fails until that is
    /// [set aside](Self::set_aside).
    pub fn write(&self, slot: &str, save: &Save) -> Result<(), SaveError> {
        let file = save.to_bytes(self.version)?;
        if self.file(slot, CURRENT)?.as_ref() != Some(&file) {
            self.keep(slot)?;
            self.storage.write(&self.game, &format!("{slot}{CURRENT}"), &file)?;
        }
        Ok(())
    }

    /// Empties `slot`. It fails as [`write`](Self::write) does.
    pub fn remove(&self, slot: &str) -> Result<(), SaveError> {
        self.keep(slot)?;
        Ok(self.storage.remove(&self.game, &format!("{slot}{CURRENT}"))?)
    }

    /// Empties `slot`, whatever it holds, by moving that to a file which is never written over. It gives the file's name.
    pub fn set_aside(&self, slot: &str) -> Result<Option<String>, SaveError> {
        let Some(file) = self.file(slot, CURRENT)? else { return Ok(None) };
        let name = self.put_away(slot, &file)?;
        self.storage.remove(&self.game, &format!("{slot}{CURRENT}"))?;
        Ok(Some(name))
    }

    fn put_away(&self, slot: &str, file: &[u8]) -> Result<String, SaveError> {
        let taken: Vec<_> = self.storage.list(&self.game)?.iter().map(|name| name.to_lowercase()).collect();
        let name = (1..)
            .map(|number| format!("{slot}.kept-{number}"))
            .find(|name| !taken.contains(&name.to_lowercase()))
            .unwrap_or_default();
        self.storage.write(&self.game, &name, file)?;
        Ok(name)
    }

    /// The slots that hold something, in order.
    pub fn names(&self) -> Result<Vec<String>, SaveError> {
        let files = self.storage.list(checked(&self.game)?)?;
        let mut names: Vec<_> = files
            .iter()
            .filter_map(|file| Some(checked(file.strip_suffix(CURRENT)?).ok()?.to_owned()))
            .collect();
        names.sort();
        Ok(names)
    }
}
