//! Text from other players.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use runegrid_core::{Glyph, InternQuota};
use unicode_segmentation::UnicodeSegmentation;

/// Other players may put this many different graphemes in the interner, so that they cannot fill it.
const MAX_GRAPHEMES: usize = 4096;

/// The graphemes of several characters that other players have been allowed.
static ADMITTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// Makes `text` that another player wrote safe to show, however much of it comes.
///
/// A grapheme of several characters takes room in a table that the whole process shares. Past a quota, one that has not been
/// seen before is cut to its first character, so the game's own text keeps its room.
///
/// ```
/// assert_eq!(runegrid::text::rationed("Hello, 👩‍🚀"), "Hello, 👩‍🚀");
/// ```
#[doc(alias = "sanitize")]
pub fn rationed(text: &str) -> String {
    // The set is sound even if another thread has panicked.
    let mut admitted = ADMITTED.lock().unwrap_or_else(PoisonError::into_inner);
    let mut shown = String::with_capacity(text.len());
    for grapheme in text.graphemes(true) {
        let Some(first) = grapheme.chars().next() else { continue };
        let is_one_character = grapheme.len() == first.len_utf8();
        if !is_one_character {
            admit_if_room(grapheme, &mut admitted);
        }
        if !is_one_character && admitted.contains(grapheme) {
            shown.push_str(grapheme);
        } else {
            shown.push(first);
        }
    }
    shown
}

fn admit_if_room(grapheme: &str, admitted: &mut BTreeSet<String>) {
    if admitted.contains(grapheme) || admitted.len() >= MAX_GRAPHEMES || grapheme.len() > Glyph::MAX_BYTES {
        return;
    }
    admitted.insert(grapheme.to_owned());
    // It is interned here, so that it does not count against the player who only reads it.
    InternQuota::waived(|| {
        let _interned = Glyph::from(grapheme);
    });
}
