//! Colours from text.

use std::array;
use std::str::FromStr;

use super::rgba::Rgba;
use super::{Color, names};
use crate::printable::Printable;

/// The error for text that is not a [`Color`]. It holds that text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not a colour: give a name, #rrggbb or r,g,b", Printable(.0))]
pub struct ColorError(pub String);

/// Parses a colour from any of these forms. The numeric forms may have a fourth value, which is the alpha.
///
/// | Form | Means |
/// |---|---|
/// | `gold`, `ansiredbright` | A name from CSS or SadConsole, in any case |
/// | `#fc0`, `#ffcc00` | Hexadecimal channels |
/// | `255,204,0` | Decimal channels |
/// | `970` | A digit from 0 to 9 for each channel |
/// | `default` | The terminal's own colour |
/// | `palette0` to `palette255` | An entry of the terminal's palette |
///
/// ```
/// use runegrid::prelude::*;
///
/// assert_eq!("Gold".parse(), Ok(Color::GOLD));
/// assert_eq!("#f008".parse(), Ok(Color::RED.with_alpha(0x88)));
/// ```
impl FromStr for Color {
    type Err = ColorError;

    fn from_str(text: &str) -> Result<Self, ColorError> {
        if let Some(index) = text.strip_prefix("palette")
            && let Ok(index) = index.parse()
        {
            return Ok(Self::indexed(index));
        }
        if text.eq_ignore_ascii_case("default") {
            return Ok(Self::DEFAULT);
        }
        match PartialColor::parse(text) {
            Some(PartialColor([Some(red), Some(green), Some(blue), Some(alpha)])) => {
                Ok(Self::rgba(red, green, blue, alpha))
            }
            _ => Err(ColorError(text.to_owned())),
        }
    }
}

/// Red, green, blue and alpha, each of which may be unset. Markup writes an unset channel as `x`, as in `255,x,x`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(crate) struct PartialColor([Option<u8>; 4]);

impl PartialColor {
    /// Parses a name, or any of the forms with numbers.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let channels = if let Some(digits) = text.strip_prefix('#') {
            parse_hexadecimal(digits)?
        } else if text.contains(',') {
            return Self::parse_list(text);
        } else if text.bytes().all(|byte| byte.is_ascii_digit()) {
            parse_ninths(text)?
        } else {
            names::find(text)?
        };
        Some(Self(channels.map(Some)))
    }

    /// Parses `r,g,b` or `r,g,b,a`.
    fn parse_list(text: &str) -> Option<Self> {
        if !matches!(text.split(',').count(), 3 | 4) {
            return None;
        }
        let mut channels = [Some(255); 4];
        for (channel, part) in channels.iter_mut().zip(text.split(',')) {
            *channel = match part.trim() {
                "x" => None,
                // The parse error is dropped because the caller's error quotes the whole colour, which is more useful.
                number => Some(number.parse().ok()?),
            };
        }
        Some(Self(channels))
    }

    /// Returns the channels, taking the unset ones from `fallback`.
    pub fn or(self, fallback: Rgba) -> Rgba {
        array::from_fn(|channel| self.0[channel].unwrap_or(fallback[channel]))
    }
}

/// Parses `rgb`, `rgba`, `rrggbb` or `rrggbbaa`.
fn parse_hexadecimal(digits: &str) -> Option<Rgba> {
    let digits_per_channel = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => return None,
    };
    let mut channels = [255; 4];
    for (channel, digits) in channels.iter_mut().zip(digits.as_bytes().chunks(digits_per_channel)) {
        // A single digit is both the first and the last, so `f` means `ff`.
        let high = char::from(*digits.first()?).to_digit(16)?;
        let low = char::from(*digits.last()?).to_digit(16)?;
        *channel = (high * 16 + low) as u8;
    }
    Some(channels)
}

/// Parses three or four decimal digits, in which 9 stands for 255.
fn parse_ninths(digits: &str) -> Option<Rgba> {
    if !matches!(digits.len(), 3 | 4) {
        return None;
    }
    let mut channels = [255; 4];
    for (channel, digit) in channels.iter_mut().zip(digits.chars()) {
        *channel = (digit.to_digit(10)? * 255 / 9) as u8;
    }
    Some(channels)
}
