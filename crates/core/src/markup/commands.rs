//! The commands of `[c:…]` markup.

use std::str::FromStr;

use super::Markup;
use super::stacks::{Length, Paint, Plane, Property, Rule, Stacks};
use crate::cell::Attributes;
use crate::color::{Color, parse_channels};
use crate::decorator::{Decorator, Decorators};
use crate::effect::Effect;
use crate::glyph::Glyph;
use crate::random::Random;
use crate::sprite::Flip;
use crate::text::Source;

const BLINK_SECONDS: f32 = 0.35;

/// Carries out one tag, or says what is wrong with it.
pub(super) fn read(
    markup: &Markup,
    name: &str,
    arguments: Option<&str>,
    stacks: &mut Stacks,
) -> Result<(), String> {
    let arguments: Vec<_> = arguments.into_iter().flat_map(|arguments| arguments.split(':')).collect();
    if let Some(read) = markup.commands.get(name) {
        stacks.push_custom(read(&arguments).ok_or("its arguments are wrong")?);
        return Ok(());
    }
    let wanted = |form: &str| format!("write it as [c:{name} {form}]");
    let random = &mut stacks.random;
    let (rule, length) = match (name, &arguments[..]) {
        ("r" | "recolor", [target, color, "w"]) => {
            (Rule::Color(plane(target), paint(color, random)?), Length::Word)
        }
        ("r" | "recolor", [target, color, count @ ..]) => {
            (Rule::Color(plane(target), paint(color, random)?), length(count)?)
        }
        ("r" | "recolor", _) => return Err(wanted("f:COLOUR")),
        ("g" | "grad", [target, colors @ .., count]) if colors.len() > 1 => {
            let stops = colors.iter().map(|color| channels(color, random)).collect::<Result<_, _>>()?;
            let count: usize = number(count)?;
            (
                Rule::Gradient(plane(target), stops, 1.0 / (count.max(2) - 1) as f32, 0.0),
                Length::Letters(count),
            )
        }
        ("g" | "grad", _) => return Err(wanted("f:COLOUR:COLOUR:COUNT")),
        ("m" | "mirror", [mirror, count @ ..]) => (Rule::Flip(flip(mirror)?), length(count)?),
        ("m" | "mirror", _) => return Err(wanted("Horizontal")),
        ("sg" | "sglyph", [count, least, bound]) => {
            (Rule::Glyph(number::<u16>(least)?.into()..number::<u16>(bound)?.into()), length(&[count])?)
        }
        ("sg" | "sglyph", [tile, count @ ..]) => {
            let tile = i32::from(number::<u16>(tile)?);
            (Rule::Glyph(tile..tile + 1), if count.is_empty() { Length::Letters(1) } else { length(count)? })
        }
        ("sg" | "sglyph", _) => return Err(wanted("GLYPH:COUNT")),
        ("b" | "blink", [count, seconds]) => match number::<f32>(seconds)? {
            speed if speed.is_normal() && speed > 0.0 => {
                (Rule::Effect(Effect::blink(speed)), length(&[count])?)
            }
            _ => return Err(format!("`{seconds}` is not a time in seconds")),
        },
        ("b" | "blink", count) => (Rule::Effect(Effect::blink(BLINK_SECONDS)), length(count)?),
        ("ce" | "ceffect", count) => (Rule::Effect(Effect::none()), length(count)?),
        ("d" | "dr", [tile, mirror, color, count @ ..]) => {
            let (glyph, color) = (Glyph::tile(number(tile)?), channels(color, random)?.into());
            let (decorator, length) = (Decorator { glyph, color, flip: flip(mirror)? }, length(count)?);
            (Rule::Decorator(Decorators::new(&[decorator]), name == "d"), length)
        }
        ("d" | "dr", _) => return Err(wanted("GLYPH:MIRROR:COLOUR")),
        ("u" | "undo", arguments) => return undo(arguments, stacks),
        (_, count) => {
            let attribute = attribute(name).ok_or_else(|| format!("there is no command `{name}`"))?;
            (Rule::Attribute(attribute), length(count)?)
        }
    };
    stacks.push(rule, length);
    Ok(())
}

fn undo(arguments: &[&str], stacks: &mut Stacks) -> Result<(), String> {
    let times =
        arguments.first().filter(|times| !times.is_empty()).map_or(Ok(1), |times| number::<u32>(times))?;
    let property = match arguments.get(1..).unwrap_or_default() {
        [] | ["a"] => None,
        ["f"] => Some(Property::Color(Plane::Foreground)),
        ["b"] => Some(Property::Color(Plane::Background)),
        ["g"] => Some(Property::Glyph),
        ["m"] => Some(Property::Flip),
        ["e"] => Some(Property::Effect),
        ["d"] => Some(Property::Decorator),
        _ => return Err("what to undo is one of f, b, g, m, e, d and a".to_owned()),
    };
    (0..times).all(|_| stacks.undo(property));
    Ok(())
}

fn attribute(name: &str) -> Option<Attributes> {
    Some(match name {
        "bold" => Attributes::BOLD,
        "dim" => Attributes::DIM,
        "italic" => Attributes::ITALIC,
        "underline" => Attributes::UNDERLINE,
        "strike" => Attributes::STRIKETHROUGH,
        "reverse" => Attributes::REVERSE,
        _ => return None,
    })
}

fn plane(target: &str) -> Plane {
    if target == "b" { Plane::Background } else { Plane::Foreground }
}

fn number<T: FromStr>(text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|_| format!("`{text}` is not a number in range"))
}

fn length(arguments: &[&str]) -> Result<Length, String> {
    match arguments {
        [] | ["" | "*"] => Ok(Length::UntilUndone),
        [count] => Ok(match usize::try_from(number::<i32>(count)?) {
            Ok(0) | Err(_) => Length::UntilUndone,
            Ok(count) => Length::Letters(count),
        }),
        _ => Err("it has too many arguments".to_owned()),
    }
}

fn flip(text: &str) -> Result<Flip, String> {
    text.split(',').try_fold(Flip::empty(), |flip, part| match part.trim() {
        "0" | "None" => Ok(flip),
        "1" | "Vertical" => Ok(flip | Flip::VERTICAL),
        "2" | "Horizontal" => Ok(flip | Flip::HORIZONTAL),
        "3" => Ok(flip | Flip::VERTICAL | Flip::HORIZONTAL),
        _ => Err(format!("`{part}` is not 0 to 3, None, Vertical or Horizontal")),
    })
}

pub(super) fn paint(text: &str, random: &mut Random) -> Result<Paint, String> {
    match text.parse::<Color>() {
        Ok(Color::DEFAULT) => Ok(Paint::From(Source::Blank)),
        Ok(color) => Ok(Paint::Plain(color)),
        Err(_) if text.eq_ignore_ascii_case("rand") => Ok(Paint::Plain(Color::hex(random.bits() as u32))),
        Err(error) => {
            parse_channels(text).map(|given| Paint::From(Source::Channels(given))).ok_or(error.to_string())
        }
    }
}

/// A colour where there is no cell to take the rest from, so that `x` is 255 and `default` is white.
fn channels(text: &str, random: &mut Random) -> Result<[u8; 4], String> {
    Ok(match (parse_channels(text), paint(text, random)?) {
        (Some(given), _) => given.map(|channel| channel.unwrap_or(255)),
        (None, Paint::Plain(color)) => color.to_rgba(),
        (None, Paint::From(_)) => [255; 4],
    })
}
