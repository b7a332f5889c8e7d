//! Two copies of a game that write one slot.

use super::Slots;
use super::known::Contents;
use super::names::{self, CONFLICT, CURRENT};
use crate::error::SaveError;
use crate::save::Save;

/// Saves that were refused because another copy of the game had written their slot.
impl Slots {
    /// Reads the last save that was refused because another copy of the game had written `slot`, if there is one. Let the
    /// player choose between that save and the slot's, and then call [`set_aside_conflicts`](Self::set_aside_conflicts).
    ///
    /// # Errors
    ///
    /// The same as for [`read`](Self::read).
    pub fn read_conflict(&self, slot: &str) -> Result<Option<Save>, SaveError> {
        let Some(name) = self.conflict_files(slot)?.pop() else { return Ok(None) };
        let Some(file) = self.storage().read(&self.game, &name)? else { return Ok(None) };
        self.load(slot, &name, &file).map(Some)
    }

    /// Moves each save that was refused for `slot` to a file which is never written over, so that
    /// [`read_conflict`](Self::read_conflict) no longer returns it.
    ///
    /// # Errors
    ///
    /// [`SaveError::Name`] if the game or the slot cannot have that name, and [`SaveError::Storage`] if a file cannot be moved.
    pub fn set_aside_conflicts(&self, slot: &str) -> Result<(), SaveError> {
        for name in self.conflict_files(slot)? {
            let _lock = self.storage().lock(&self.game)?;
            if let Some(file) = self.storage().read(&self.game, &name)? {
                self.keep_for_good(slot, &file)?;
                self.storage().remove(&self.game, &name)?;
            }
        }
        Ok(())
    }

    /// The names of the files of the saves that were refused for `slot`, in numerical order.
    fn conflict_files(&self, slot: &str) -> Result<Vec<String>, SaveError> {
        names::check(slot)?;
        names::check(&self.game)?;
        let prefix = format!("{slot}{CONFLICT}");
        // A name that does not end in a number is not that of a conflict file.
        let number_of = |name: &String| name.strip_prefix(&prefix)?.parse::<u32>().ok();

        let mut files = self.storage().list(&self.game)?;
        files.retain(|name| number_of(name).is_some());
        files.sort_by_key(number_of);
        Ok(files)
    }

    /// Writes `file` to a conflict file, because another copy of the game has written the slot, and returns
    /// [`SaveError::Changed`].
    pub(super) fn write_conflict(&self, slot: &str, file: &[u8]) -> Result<(), SaveError> {
        let known = self.known(slot).clone();
        if known.contents == Contents::of(file) {
            // This copy has made no progress since it last saw the slot, so it has nothing to lose and there is no conflict.
            return Ok(());
        }
        let name = match known.conflict_file {
            Some(name) => name,
            None => self.unused_name(slot, CONFLICT)?,
        };
        self.storage().write(&self.game, &name, file)?;
        self.known(slot).conflict_file = Some(name.clone());
        Err(self.changed_error(slot, Some(name)))
    }

    pub(super) fn changed_error(&self, slot: &str, kept: Option<String>) -> SaveError {
        SaveError::Changed { file: format!("{}/{slot}{CURRENT}", self.game), kept }
    }
}
