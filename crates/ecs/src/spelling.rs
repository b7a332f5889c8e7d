//! Telling a typo from a different word.
//!
//! A map is full of words that mean nothing to a game, so it is better to miss a typo than to report a word that is correct.

/// Among shorter words, too many are one letter apart: bat, bag, bar.
const MIN_LETTERS_FOR_ONE_TYPO: usize = 4;
const MIN_LETTERS_FOR_TWO_TYPOS: usize = 9;

/// Whether `written` is not `meant`, but is so like it that it probably should be.
pub(crate) fn is_misspelling(written: &str, meant: &str) -> bool {
    if written == meant {
        return false;
    }
    let written = written.to_lowercase();
    let meant = meant.to_lowercase();
    if written == meant {
        return true;
    }
    // A typo is seldom in the first letter, whereas real words often differ there: lock, rock, dock.
    if written.chars().next() != meant.chars().next() || are_variants(&written, &meant) {
        return false;
    }

    let written: Vec<char> = written.chars().collect();
    let meant: Vec<char> = meant.chars().collect();
    let max_edits = match written.len().max(meant.len()) {
        ..MIN_LETTERS_FOR_ONE_TYPO => 0,
        MIN_LETTERS_FOR_ONE_TYPO..MIN_LETTERS_FOR_TWO_TYPOS => 1,
        MIN_LETTERS_FOR_TWO_TYPOS.. => 2,
    };
    is_within_edits(&written, &meant, max_edits)
}

/// Whether two words differ only in a number at the end, or in an axis: `enemy` and `enemy2`, `speed_x` and `speed_y`.
fn are_variants(one: &str, other: &str) -> bool {
    const AXES: [char; 3] = ['x', 'y', 'z'];
    let is_numbering = |character: char| character.is_ascii_digit() || character == '_' || character == ' ';
    if one.trim_end_matches(is_numbering) == other.trim_end_matches(is_numbering) {
        return true;
    }
    one.strip_suffix(AXES).is_some_and(|stem| other.strip_suffix(AXES) == Some(stem))
}

/// Whether at most `max_edits` edits turn one word into the other. An edit adds, drops or changes a letter, or swaps two
/// neighbours.
fn is_within_edits(one: &[char], other: &[char], max_edits: usize) -> bool {
    let shared = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let one = &one[shared..];
    let other = &other[shared..];
    if one.is_empty() || other.is_empty() {
        return one.len().max(other.len()) <= max_edits;
    }
    let Some(remaining_edits) = max_edits.checked_sub(1) else { return false };

    let are_swapped = one.get(1) == other.first() && other.get(1) == one.first();
    is_within_edits(&one[1..], other, remaining_edits)
        || is_within_edits(one, &other[1..], remaining_edits)
        || is_within_edits(&one[1..], &other[1..], remaining_edits)
        || (are_swapped && is_within_edits(&one[2..], &other[2..], remaining_edits))
}

#[cfg(test)]
mod tests {
    use super::is_misspelling;

    #[test]
    fn typos_are_misspellings() {
        let typos = [
            ("batt", "bat"),
            ("slim", "slime"),
            ("helth", "health"),
            ("heatlh", "health"),
            ("wealtg", "wealth"),
            ("To", "to"),
            ("chekpont", "checkpoint"),
        ];
        for (written, meant) in typos {
            assert!(is_misspelling(written, meant), "{written} for {meant}");
        }
    }

    #[test]
    fn other_words_are_not() {
        let others = [
            ("bat", "bat"),
            ("bag", "bat"),
            ("rock", "lock"),
            ("enemy2", "enemy"),
            ("speed_y", "speed_x"),
            ("height", "health"),
            ("", "door"),
        ];
        for (written, meant) in others {
            assert!(!is_misspelling(written, meant), "{written} for {meant}");
        }
    }
}
