//! Where the letters of other alphabets are on a keyboard, for hosts that report only what a key types.

/// The end of Unicode's Latin Extended-B. Letters after it are of other alphabets.
const LAST_LATIN_LETTER: char = '\u{24f}';

/// The standard layouts. The second text of each has the characters of the same keys on a US keyboard.
const LAYOUTS: [(&str, &str); 4] = [
    // Russian.
    ("йцукенгшщзхъфывапролджэячсмитьбюё", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`"),
    // What Ukrainian and Belarusian add to it.
    ("їієґў", "]s'\\o"),
    // Greek.
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    // Hebrew.
    ("קראטוןםפשדגכעיחלךףזסבהנמצתץ", "ertyuiopasdfghjkl;zxcvbnm,."),
];

pub(super) fn is_of_other_alphabet(character: char) -> bool {
    character > LAST_LATIN_LETTER && character.is_alphabetic()
}

/// What a US keyboard has on the key where the standard layout of its alphabet has this lower-case `letter`.
pub(super) fn usual_place(letter: char) -> Option<char> {
    if !is_of_other_alphabet(letter) {
        return None;
    }
    for (letters, places) in LAYOUTS {
        if let Some(index) = letters.chars().position(|other| other == letter) {
            return places.chars().nth(index);
        }
    }
    None
}

/// What Shift makes of a symbol on a US keyboard, at the places where other alphabets have letters.
pub(super) fn shifted_symbol(symbol: char) -> Option<char> {
    match symbol {
        '[' => Some('{'),
        ']' => Some('}'),
        '\\' => Some('|'),
        ';' => Some(':'),
        '\'' => Some('"'),
        ',' => Some('<'),
        '.' => Some('>'),
        '/' => Some('?'),
        '`' => Some('~'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layout_has_a_place_for_each_letter() {
        for (letters, places) in LAYOUTS {
            assert_eq!(letters.chars().count(), places.chars().count(), "{letters}");
        }
    }
}
