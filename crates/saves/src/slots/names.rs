//! The names of games and slots, and of a slot's files.

use crate::error::SaveError;

const MAX_NAME_CHARACTERS: usize = 60;

/// The endings of a slot's files. The last two are followed by a number.
pub(crate) const CURRENT: &str = ".save";
pub(crate) const PREVIOUS: &str = ".previous";
pub(crate) const KEPT: &str = ".kept-";
pub(crate) const CONFLICT: &str = ".conflict-";

/// Whether `name` is a safe file name on every system.
pub(super) fn is_valid(name: &str) -> bool {
    let has_valid_length = (1..=MAX_NAME_CHARACTERS).contains(&name.chars().count());
    let is_plain = name.chars().all(|character| character.is_alphanumeric() || " -_".contains(character));
    has_valid_length && is_plain && name.trim() == name && !is_windows_device(name)
}

pub(super) fn check(name: &str) -> Result<(), SaveError> {
    if is_valid(name) { Ok(()) } else { Err(SaveError::Name(name.to_owned())) }
}

/// Whether Windows would treat `name` as a device, such as `NUL` or `COM1`.
fn is_windows_device(name: &str) -> bool {
    let stem = name.trim_end_matches(char::is_numeric);
    let digits = name[stem.len()..].chars().count();
    match stem.to_lowercase().as_str() {
        "con" | "prn" | "aux" | "nul" => digits == 0,
        "com" | "lpt" => digits == 1,
        _ => false,
    }
}
