//! Text from other players.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use runegrid_core::{Glyph, InternQuota};
use unicode_segmentation::UnicodeSegmentation;

/// The maximum number of different graphemes that other players may add to the interner, so that they cannot fill it.
const MAX_GRAPHEMES: usize = 4096;

/// The graphemes of several characters that have been admitted from other players.
static ADMITTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// Makes `text` from another player safe to show, however much text that player sends.
///
/// A grapheme of several characters takes room in a table that the whole process shares. Once other players have used up
/// their quota, any new grapheme is cut to its first character, so that the table still has room for the game's own text.
///
/// ```
/// assert_eq!(runegrid::text::rationed("Hello, 👩‍🚀"), "Hello, 👩‍🚀");
/// ```
#[doc(alias = "sanitize")]
pub fn rationed(text: &str) -> String {
    // Poisoning is ignored, since the set stays valid even if another thread has panicked.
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
    // The grapheme is interned here, so that it does not count against the quota of a player who only reads it.
    InternQuota::waived(|| {
        let _interned = Glyph::from(grapheme);
    });
}
