//! Parsing the arguments of tags. Each error string becomes the `cause` of a [`MarkupError`](super::MarkupError).

use std::str::FromStr;

use super::rule::{Extent, Paint, Plane};
use crate::color::rgba::Rgba;
use crate::color::{Color, PartialColor};
use crate::flip::Flip;
use crate::random::Random;
use crate::text::ColorSource;

/// Parses which of a cell's colours a tag sets: `b` is the background, and anything else is the foreground.
pub(super) fn parse_plane(text: &str) -> Plane {
    if text == "b" { Plane::Background } else { Plane::Foreground }
}

pub(super) fn parse_number<T: FromStr>(text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|_| format!("`{text}` is not a number in range"))
}

pub(super) fn parse_seconds(text: &str) -> Result<f32, String> {
    let seconds: f32 = parse_number(text)?;
    if !seconds.is_normal() || seconds < 0.0 {
        return Err(format!("`{text}` is not a time in seconds"));
    }
    Ok(seconds)
}

/// Parses a tag's remaining arguments, which are a count of letters or nothing. A count below 1 is the same as no count.
pub(super) fn parse_extent(arguments: &[&str]) -> Result<Extent, String> {
    match arguments {
        [] | ["" | "*"] => Ok(Extent::UntilUndone),
        [count] => match parse_number::<i32>(count)? {
            ..=0 => Ok(Extent::UntilUndone),
            count => Ok(Extent::Letters(count as usize)),
        },
        _ => Err("it has too many arguments".to_owned()),
    }
}

/// Parses SadConsole's names or numbers for mirroring, joined by commas.
pub(super) fn parse_flip(text: &str) -> Result<Flip, String> {
    let mut flip = Flip::empty();
    for part in text.split(',') {
        flip |= match part.trim() {
            "0" | "None" => Flip::empty(),
            "1" | "Vertical" => Flip::VERTICAL,
            "2" | "Horizontal" => Flip::HORIZONTAL,
            "3" => Flip::VERTICAL | Flip::HORIZONTAL,
            _ => return Err(format!("`{part}` is not 0 to 3, None, Vertical or Horizontal")),
        };
    }
    Ok(flip)
}

/// Parses any colour, and the forms that only markup has: `rand`, and channels left unset with `x`.
pub(super) fn parse_paint(text: &str, random: &mut Random) -> Result<Paint, String> {
    if text.eq_ignore_ascii_case("rand") {
        let rgb = random.bits() as u32;
        return Ok(Paint::Fixed(Color::hex(rgb)));
    }
    match text.parse::<Color>() {
        Ok(Color::DEFAULT) => Ok(Paint::Deferred(ColorSource::Blank)),
        Ok(color) => Ok(Paint::Fixed(color)),
        Err(error) => match PartialColor::parse(text) {
            Some(given) => Ok(Paint::Deferred(ColorSource::Channels(given))),
            None => Err(error.to_string()),
        },
    }
}

/// Parses a colour that cannot depend on a cell, so that `x` is 255 and `default` is white.
pub(super) fn parse_rgba(text: &str, random: &mut Random) -> Result<Rgba, String> {
    const WHITE: Rgba = [255; 4];

    // A `Color` with alpha 0 loses its other channels, which a gradient needs, so the channels are parsed directly.
    if let Some(given) = PartialColor::parse(text) {
        return Ok(given.or(WHITE));
    }
    match parse_paint(text, random)? {
        Paint::Fixed(color) => Ok(color.to_rgba()),
        Paint::Deferred(_) => Ok(WHITE),
    }
}
