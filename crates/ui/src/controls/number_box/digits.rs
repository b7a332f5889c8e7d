//! Reading a number as people write it, with either decimal mark and with its digits in groups.

use std::fmt;

/// The digits in each group but the first.
const GROUP_LENGTH: usize = 3;

/// A number in decimal digits, with no zeros at either end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Digits {
    is_negative: bool,
    whole: String,
    fraction: String,
}

impl Digits {
    /// The numbers that `text` may mean. There are two if a mark could part either decimals or thousands, as in `1,250`.
    /// The one with decimals then comes first.
    pub(super) fn readings_of(text: &str) -> Vec<Self> {
        let text: String = text.trim().chars().map(to_ascii).collect();
        let is_negative = text.starts_with('-');
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text).trim_start();

        let mut readings = Vec::new();
        if let Some(index) = unsigned.rfind(['.', ',']) {
            let (whole, mark_and_fraction) = unsigned.split_at(index);
            let (mark, fraction) = mark_and_fraction.split_at(1);
            if !whole.contains(mark) {
                readings.extend(Self::new(is_negative, whole, fraction));
            }
        }
        readings.extend(Self::new(is_negative, unsigned, ""));
        readings
    }

    fn new(is_negative: bool, whole: &str, fraction: &str) -> Option<Self> {
        let whole = without_group_marks(whole)?;
        if !is_digits(fraction) || (whole.is_empty() && fraction.is_empty()) {
            return None;
        }
        let whole = whole.trim_start_matches('0').to_owned();
        let fraction = fraction.trim_end_matches('0').to_owned();
        let is_zero = whole.is_empty() && fraction.is_empty();
        Some(Self { is_negative: is_negative && !is_zero, whole, fraction })
    }

    pub(super) fn is_negative(&self) -> bool {
        self.is_negative
    }

    pub(super) fn has_fraction(&self) -> bool {
        !self.fraction.is_empty()
    }
}

/// Writes the number as Rust does.
impl fmt::Display for Digits {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.is_negative {
            formatter.write_str("-")?;
        }
        formatter.write_str(if self.whole.is_empty() { "0" } else { &self.whole })?;
        if self.has_fraction() {
            write!(formatter, ".{}", self.fraction)?;
        }
        Ok(())
    }
}

/// Whether `text` is what a number begins with, before its first digit.
pub(super) fn is_start_of_number(text: &str) -> bool {
    let text: String = text.trim().chars().map(to_ascii).collect();
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text);
    matches!(unsigned, "" | "." | ",")
}

/// The plain form of a digit or a sign that an input method or a paste may give.
fn to_ascii(character: char) -> char {
    // Each of these is followed by the other nine digits of its script.
    for zero in ['０', '٠', '۰', '०'] {
        if let Some(digit) = u32::from(character).checked_sub(zero.into())
            && let Some(ascii) = char::from_digit(digit, 10)
        {
            return ascii;
        }
    }
    match character {
        '−' | '–' | '－' => '-',
        '＋' => '+',
        '．' | '。' | '٫' => '.',
        '，' => ',',
        '’' | '٬' => '\'',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of `whole`, if it has only digits, or groups of them with one kind of mark between.
fn without_group_marks(whole: &str) -> Option<String> {
    let Some(mark) = whole.chars().find(|character| !character.is_ascii_digit()) else {
        return Some(whole.to_owned());
    };
    if !matches!(mark, '.' | ',' | ' ' | '\'' | '_') {
        return None;
    }
    let (first, others) = whole.split_once(mark)?;
    let is_first_valid = (1..=GROUP_LENGTH).contains(&first.len()) && !first.starts_with('0');
    let are_others_valid = others.split(mark).all(|group| group.len() == GROUP_LENGTH && is_digits(group));
    if is_first_valid && are_others_valid { Some(whole.replace(mark, "")) } else { None }
}
