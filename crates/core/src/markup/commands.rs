//! The commands of `[c:…]` markup.

use super::Markup;
use super::arguments::{
    parse_extent, parse_flip, parse_number, parse_paint, parse_plane, parse_rgba, parse_seconds,
};
use super::rule::{Extent, GradientRun, Plane, Property, Rule};
use super::styler::Styler;
use crate::attributes::Attributes;
use crate::color::Color;
use crate::decorator::{Decorator, Decorators};
use crate::effect::Effect;
use crate::glyph::Glyph;

const DEFAULT_BLINK_SECONDS: f32 = 0.35;

/// Applies one tag, or returns what is wrong with it.
pub(super) fn run_tag(
    markup: &Markup,
    name: &str,
    arguments: Option<&str>,
    styler: &mut Styler,
) -> Result<(), String> {
    let arguments: Vec<&str> = match arguments {
        Some(arguments) => arguments.split(':').collect(),
        None => Vec::new(),
    };
    if let Some(read) = markup.commands.get(name) {
        let command = read(&arguments).ok_or("its arguments are wrong")?;
        styler.start_custom(command);
        return Ok(());
    }

    let tag = BuiltInTag { name, arguments: &arguments, styler };
    match name {
        "r" | "recolor" => tag.recolor(),
        "g" | "grad" => tag.gradient(),
        "m" | "mirror" => tag.mirror(),
        "sg" | "sglyph" => tag.set_glyph(),
        "b" | "blink" => tag.blink(),
        "ce" | "ceffect" => tag.start(Rule::Effect(Effect::none()), &arguments),
        "d" => tag.decorate(Rule::AddDecorators),
        "dr" => tag.decorate(Rule::ReplaceDecorators),
        "u" | "undo" => tag.undo(),
        _ => tag.start(Rule::Attribute(attribute_named(name)?), &arguments),
    }
}

fn attribute_named(name: &str) -> Result<Attributes, String> {
    match name {
        "bold" => Ok(Attributes::BOLD),
        "dim" => Ok(Attributes::DIM),
        "italic" => Ok(Attributes::ITALIC),
        "underline" => Ok(Attributes::UNDERLINE),
        "strike" => Ok(Attributes::STRIKETHROUGH),
        "reverse" => Ok(Attributes::REVERSE),
        _ => Err(format!("there is no command `{name}`")),
    }
}

struct BuiltInTag<'a> {
    name: &'a str,
    arguments: &'a [&'a str],
    styler: &'a mut Styler,
}

impl BuiltInTag<'_> {
    /// `[c:r f:COLOUR]`, and then a count, or `w` for a word.
    fn recolor(self) -> Result<(), String> {
        let [plane, color, rest @ ..] = self.arguments else { return Err(self.usage("f:COLOUR")) };
        let paint = parse_paint(color, &mut self.styler.random)?;
        let extent = if rest == ["w"] { Extent::Word } else { parse_extent(rest)? };
        self.styler.start(Rule::Color(parse_plane(plane), paint), extent);
        Ok(())
    }

    /// `[c:g f:COLOUR:COLOUR:COUNT]`, with two colours or more.
    fn gradient(self) -> Result<(), String> {
        let (plane, colors, count) = match self.arguments {
            [plane, colors @ .., count] if colors.len() >= 2 => (plane, colors, count),
            _ => return Err(self.usage("f:COLOUR:COLOUR:COUNT")),
        };
        let mut stops = Vec::new();
        for color in colors {
            stops.push(parse_rgba(color, &mut self.styler.random)?);
        }
        let count = parse_number(count)?;

        let rule = Rule::Gradient(parse_plane(plane), GradientRun::new(stops, count));
        self.styler.start(rule, Extent::Letters(count));
        Ok(())
    }

    /// `[c:m MIRROR]`, and then a count.
    fn mirror(self) -> Result<(), String> {
        let [flip, rest @ ..] = self.arguments else { return Err(self.usage("Horizontal")) };
        self.start(Rule::Flip(parse_flip(flip)?), rest)
    }

    /// `[c:sg TILE]` for one letter, `[c:sg TILE:COUNT]`, or `[c:sg COUNT:START:END]` for tiles at random.
    fn set_glyph(self) -> Result<(), String> {
        match self.arguments {
            [] => Err(self.usage("GLYPH:COUNT")),
            [count, start, end] => {
                let start: u16 = parse_number(start)?;
                let end: u16 = parse_number(end)?;
                self.start(Rule::Tiles(i32::from(start)..i32::from(end)), &[count])
            }
            [tile, rest @ ..] => {
                let tile = i32::from(parse_number::<u16>(tile)?);
                let extent = if rest.is_empty() { Extent::Letters(1) } else { parse_extent(rest)? };
                self.styler.start(Rule::Tiles(tile..tile + 1), extent);
                Ok(())
            }
        }
    }

    /// `[c:b]`, `[c:b COUNT]` or `[c:b COUNT:SECONDS]`.
    fn blink(self) -> Result<(), String> {
        match self.arguments {
            [count, seconds] => {
                let blink = Effect::blink(parse_seconds(seconds)?);
                self.start(Rule::Effect(blink), &[count])
            }
            count => self.start(Rule::Effect(Effect::blink(DEFAULT_BLINK_SECONDS)), count),
        }
    }

    /// `[c:d TILE:MIRROR:COLOUR]`, and then a count.
    fn decorate(self, make_rule: fn(Decorators) -> Rule) -> Result<(), String> {
        let [tile, flip, color, rest @ ..] = self.arguments else {
            return Err(self.usage("GLYPH:MIRROR:COLOUR"));
        };
        let decorator = Decorator {
            glyph: Glyph::tile(parse_number(tile)?),
            color: Color::from(parse_rgba(color, &mut self.styler.random)?),
            flip: parse_flip(flip)?,
        };
        // An interned list is never freed, so the decorators are made only once the whole tag is known to be valid.
        let extent = parse_extent(rest)?;
        self.styler.start(make_rule(Decorators::new(&[decorator])), extent);
        Ok(())
    }

    /// `[c:u]`, `[c:u COUNT]` or `[c:u COUNT:KIND]`.
    fn undo(self) -> Result<(), String> {
        let count = match self.arguments {
            [] | ["", ..] => 1,
            [count, ..] => parse_number(count)?,
        };
        let property = match self.arguments {
            [] | [_] | [_, "a"] => None,
            [_, "f"] => Some(Property::Color(Plane::Foreground)),
            [_, "b"] => Some(Property::Color(Plane::Background)),
            [_, "g"] => Some(Property::Glyph),
            [_, "m"] => Some(Property::Flip),
            [_, "e"] => Some(Property::Effect),
            [_, "d"] => Some(Property::Decorator),
            _ => return Err("what to undo is one of f, b, g, m, e, d and a".to_owned()),
        };
        self.styler.undo(property, count);
        Ok(())
    }

    /// Starts `rule`. The arguments in `extent` specify how long it lasts.
    fn start(self, rule: Rule, extent: &[&str]) -> Result<(), String> {
        let extent = parse_extent(extent)?;
        self.styler.start(rule, extent);
        Ok(())
    }

    fn usage(&self, arguments: &str) -> String {
        format!("write it as [c:{} {arguments}]", self.name)
    }
}
