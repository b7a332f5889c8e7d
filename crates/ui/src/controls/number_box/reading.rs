//! What a number box makes of its text, and why.

use std::ops::RangeInclusive;

use super::digits::{Digits, is_start_of_number};
use crate::controls::number::Number;
use crate::controls::quoted;

pub(super) struct Reading<T> {
    /// The number in the box's range that the text comes to, if it comes to any.
    pub(super) number: Option<T>,
    /// Whether the number is just what the text says.
    pub(super) is_exact: bool,
    /// What the player must be told.
    pub(super) note: Option<String>,
}

impl<T: Number> Reading<T> {
    pub(super) fn of(text: &str, range: &RangeInclusive<T>) -> Self {
        let mut candidates = Digits::readings_of(text);
        if candidates.is_empty() {
            return Self::refused(text, "a number");
        }
        // A box writes its own decimals with a point, so there a point never parts thousands.
        if T::HAS_FRACTION && text.contains('.') {
            candidates.truncate(1);
        }
        let is_ambiguous = candidates.len() > 1;
        if !T::HAS_FRACTION {
            candidates.retain(|digits| !digits.has_fraction());
            // Nobody writes three decimals in a whole number, so `1,000` is a thousand.
            candidates.drain(..candidates.len().saturating_sub(1));
        }

        let mut readings: Vec<Self> =
            candidates.iter().map(|digits| Self::of_digits(digits, range)).collect();
        if readings.is_empty() {
            return Self::refused(text, "a whole number");
        }
        let best = readings.iter().position(|reading| reading.is_exact).unwrap_or(0);
        let mut reading = readings.swap_remove(best);
        if is_ambiguous {
            let meant = format!("{} is read as {}", quoted(text), candidates[best]);
            reading.note = Some(match reading.note {
                Some(reason) => format!("{meant}. {reason}"),
                None => meant,
            });
        }
        reading
    }

    fn refused(text: &str, wanted: &str) -> Self {
        let note = format!("{} is not {wanted}", quoted(text));
        Self { number: None, is_exact: false, note: if text.trim().is_empty() { None } else { Some(note) } }
    }

    fn of_digits(digits: &Digits, range: &RangeInclusive<T>) -> Self {
        let plain = digits.to_string();
        let is_too_low = match plain.parse::<T>() {
            Ok(number) if range.contains(&number) => {
                let is_exact = number.to_string() == plain;
                let note = if is_exact { None } else { Some(format!("This is rounded to {number}")) };
                return Self { number: Some(number), is_exact, note };
            }
            Ok(number) => number < *range.start(),
            // A number that the type cannot hold is still past an end of the range.
            Err(_) => digits.is_negative(),
        };
        let (end, name) = if is_too_low { (range.start(), "lowest") } else { (range.end(), "highest") };
        Self { number: Some(end.clamped(range)), is_exact: false, note: Some(format!("The {name} is {end}")) }
    }

    /// The note to show while `text` is still being typed. A sign by itself is not yet a mistake.
    pub(super) fn note_while_typing(&self, text: &str) -> Option<&str> {
        if is_start_of_number(text) { None } else { self.note.as_deref() }
    }
}
