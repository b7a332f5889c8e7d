//! Colours from text.

use std::str::FromStr;

use super::{Color, names};
use crate::text::Printable;

/// Text that is no colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not a colour: give a name, #rrggbb or r,g,b", Printable(.0))]
pub struct ColorError(pub String);

/// A name in any case; `#rgb` or `#rrggbb`; `r,g,b`; or three digits from 0 to 9. Each form of numbers may add an
/// alpha. `default` is the terminal's own colour, and `palette0` to `palette255` are its palette.
///
/// ```
/// # use runegrid_core::Color;
/// assert_eq!("Gold".parse(), Ok(Color::GOLD));
/// assert_eq!("#f008".parse(), Ok(Color::RED.with_alpha(0x88)));
/// ```
impl FromStr for Color {
    type Err = ColorError;

    fn from_str(text: &str) -> Result<Self, ColorError> {
        let special = match text.strip_prefix("palette") {
            Some(index) => index.parse().ok().map(Self::indexed),
            None => text.eq_ignore_ascii_case("default").then_some(Self::DEFAULT),
        };
        let whole =
            |[red, green, blue, alpha]: [Option<u8>; 4]| Some(Self::rgba(red?, green?, blue?, alpha?));
        special.or_else(|| parse_channels(text).and_then(whole)).ok_or_else(|| ColorError(text.to_owned()))
    }
}

/// Red, green, blue and alpha. A channel written as `x` is `None`.
pub(crate) fn parse_channels(text: &str) -> Option<[Option<u8>; 4]> {
    let text = text.trim();
    if let Some(digits) = text.strip_prefix('#') {
        let nibble = |byte: &u8| char::from(*byte).to_digit(16).map(|value| value as u8);
        let channel = |pair: &[u8]| Some(Some(nibble(pair.first()?)? << 4 | nibble(pair.last()?)?));
        let width = [1, 2].into_iter().find(|width| [3 * width, 4 * width].contains(&digits.len()))?;
        three_or_four(digits.as_bytes().chunks(width).map(channel))
    } else if text.contains(',') {
        let channel = |part: &str| if part == "x" { Some(None) } else { part.parse().ok().map(Some) };
        three_or_four(text.split(',').map(str::trim).map(channel))
    } else if text.bytes().all(|byte| byte.is_ascii_digit()) {
        three_or_four(text.bytes().map(|digit| Some(Some((u32::from(digit - b'0') * 255 / 9) as u8))))
    } else {
        names::find(text).map(|channels| channels.map(Some))
    }
}

fn three_or_four(mut parts: impl Iterator<Item = Option<Option<u8>>>) -> Option<[Option<u8>; 4]> {
    let channels = [parts.next()??, parts.next()??, parts.next()??, parts.next().unwrap_or(Some(Some(255)))?];
    parts.next().is_none().then_some(channels)
}
