//! Telling what was typed from how a text field has changed.
//!
//! A phone's keyboard reports no keys. It edits the field, and may rewrite a whole word to correct it.

use runegrid_core::{KeyState, Modifiers};
use unicode_segmentation::UnicodeSegmentation;

use super::keys::KeyReport;
use super::report::Report;

/// The keys and text that turn `old` into `new`, with the caret at the end of each.
pub(crate) fn retype(old: &str, new: &str) -> Vec<Report> {
    let pairs = old.graphemes(true).zip(new.graphemes(true));
    let kept_bytes = pairs.take_while(|(old, new)| old == new).map(|(same, _)| same.len()).sum();

    let mut reports = Vec::new();
    for _ in old[kept_bytes..].graphemes(true) {
        reports.extend(tap("Backspace"));
    }
    for (index, line) in new[kept_bytes..].split('\n').enumerate() {
        if index > 0 {
            reports.extend(tap("Enter"));
        }
        if !line.is_empty() {
            reports.push(Report::Text(line.to_owned()));
        }
    }
    reports
}

/// The press and the release of the key called `name`.
fn tap(name: &str) -> [Report; 2] {
    [KeyState::Press, KeyState::Release].map(|state| {
        Report::Key(KeyReport {
            code: String::new(),
            value: name.to_owned(),
            side: None,
            text: String::new(),
            modifiers: Modifiers::empty(),
            state,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `retype` gives, with each key's press in brackets.
    fn typed(old: &str, new: &str) -> String {
        let describe = |report| match report {
            Report::Key(key) if key.state == KeyState::Press => format!("[{}]", key.value),
            Report::Text(text) => text,
            _ => String::new(),
        };
        retype(old, new).into_iter().map(describe).collect()
    }

    #[test]
    fn added_text_is_typed() {
        assert_eq!(typed("f", "fête"), "ête");
    }

    #[test]
    fn a_corrected_word_is_rubbed_out_from_its_first_change() {
        assert_eq!(typed("teh", "the "), "[Backspace][Backspace]he ");
    }

    #[test]
    fn a_grapheme_takes_one_backspace() {
        assert_eq!(typed("e\u{301}", ""), "[Backspace]");
    }

    #[test]
    fn a_line_break_is_the_enter_key() {
        assert_eq!(typed("", "yes\nno"), "yes[Enter]no");
    }
}
