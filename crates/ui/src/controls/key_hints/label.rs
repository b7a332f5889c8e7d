//! Reading which keys the label of a hint names.

use std::ops::Range;

use runegrid_core::{Chord, Modifiers, text};

/// Words in capitals that are not a run of keys.
const MOUSE_BUTTONS: [&str; 3] = ["LMB", "MMB", "RMB"];

/// A key that a label names.
pub(super) struct NamedKey {
    pub(super) chord: Chord,
    /// The columns of the label that name it.
    pub(super) columns: Range<i32>,
}

/// The keys that `label` names, from left to right. There are none in a word such as `Drag`, or a pad's `Pad A`.
pub(super) fn keys_in(label: &str) -> Vec<NamedKey> {
    if let Some(key) = one_key(label, 0) {
        return vec![key];
    }
    let mut keys = Vec::new();
    for (column, choice) in split(label, '/', 0) {
        match one_key(choice, column) {
            Some(key) => keys.push(key),
            None => keys.extend(words_of_keys(choice, column).unwrap_or_default()),
        }
    }
    keys
}

/// The parts of `text` between its separators, each with the column at which it starts. `text` starts at `column`.
fn split(text: &str, separator: char, mut column: i32) -> Vec<(i32, &str)> {
    let mut parts = Vec::new();
    for part in text.split(separator) {
        if !part.is_empty() {
            parts.push((column, part));
        }
        column = column.saturating_add(text::width(part)).saturating_add(1);
    }
    parts
}

/// Reads a name such as `Esc`, `Ctrl+S` or `^S`.
fn one_key(name: &str, column: i32) -> Option<NamedKey> {
    let chord = match name.strip_prefix('^').map(str::parse::<char>) {
        Some(Ok(letter)) if letter.is_alphabetic() => Modifiers::CONTROL + letter,
        _ => name.parse().ok()?,
    };
    Some(NamedKey { chord, columns: column..column.saturating_add(text::width(name)) })
}

/// Reads keys with spaces between them. If one word names no key, the others are not keys either.
fn words_of_keys(words: &str, column: i32) -> Option<Vec<NamedKey>> {
    let mut keys = Vec::new();
    for (column, word) in split(words, ' ', column) {
        match one_key(word, column) {
            Some(key) => keys.push(key),
            None => keys.extend(run_of_keys(word, column)?),
        }
    }
    Some(keys)
}

/// Reads keys of one character each, such as `WASD`, `+-` or `Shift+←→`. Of a range such as `1-9`, it reads the ends.
fn run_of_keys(word: &str, mut column: i32) -> Option<Vec<NamedKey>> {
    let (modifiers, run) = match word.rfind('+') {
        Some(plus) if word[..plus].ends_with(char::is_lowercase) => word.split_at(plus + 1),
        _ => ("", word),
    };
    if run.contains(char::is_lowercase) || MOUSE_BUTTONS.contains(&run) {
        return None;
    }
    let is_range = run.starts_with(char::is_alphanumeric) && run.ends_with(char::is_alphanumeric);

    column = column.saturating_add(text::width(modifiers));
    let mut keys: Vec<NamedKey> = Vec::new();
    for character in run.chars() {
        let start = column;
        column = column.saturating_add(text::width(&character.to_string()));
        if is_range && matches!(character, '-' | '–' | '…') {
            continue;
        }
        let chord = format!("{modifiers}{character}").parse().ok()?;
        // No run has a key twice, but a word such as `ARROWS` may.
        if keys.iter().any(|key| key.chord == chord) {
            return None;
        }
        keys.push(NamedKey { chord, columns: start..column });
    }
    Some(keys)
}
