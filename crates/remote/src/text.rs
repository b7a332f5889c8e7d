//! Text from other players.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use unicode_segmentation::UnicodeSegmentation;

use runegrid_core::{Glyph, InternQuota};

/// Other players may put this many different graphemes in the interner, so that they cannot fill it.
const MAX_RATIONED: usize = 4096;

/// `text`, for showing what another player wrote. Past a quota for the whole process, a grapheme of several characters
/// that has not been seen before is cut to its first, and the game's own text keeps its room.
pub fn rationed(text: &str) -> String {
    static SEEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let mut seen = SEEN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut shown = String::with_capacity(text.len());
    for grapheme in text.graphemes(true) {
        let is_long = grapheme.chars().nth(1).is_some();
        let has_room = seen.len() < MAX_RATIONED && grapheme.len() <= Glyph::MAX_BYTES;
        if is_long && has_room && seen.insert(grapheme.to_owned()) {
            // Interned here, so that it does not count against the player who only reads it.
            InternQuota::waived(|| _ = Glyph::from(grapheme));
        }
        if is_long && !seen.contains(grapheme) {
            shown.extend(grapheme.chars().next());
        } else {
            shown.push_str(grapheme);
        }
    }
    shown
}
