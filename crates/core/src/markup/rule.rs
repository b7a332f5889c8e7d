//! What a command does to each letter, and for how long.

use std::ops::Range;

use super::Command;
use crate::attributes::Attributes;
use crate::color::Color;
use crate::color::rgba::{self, Rgba};
use crate::decorator::Decorators;
use crate::effect::Effect;
use crate::flip::Flip;
use crate::glyph::Glyph;
use crate::random::Random;
use crate::text::{ColorSource, Letter};

/// What a command does to each letter.
pub(super) enum Rule {
    Color(Plane, Paint),
    Gradient(Plane, GradientRun),
    /// Shows any one of these tiles, at random.
    Tiles(Range<i32>),
    Flip(Flip),
    AddDecorators(Decorators),
    ReplaceDecorators(Decorators),
    Effect(Effect),
    Attribute(Attributes),
    UpperCase,
    LowerCase,
    Custom {
        command: Command,
        letters_done: usize,
    },
}

/// How long a command lasts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    UntilUndone,
    Letters(usize),
    /// Up to and including the next space or newline.
    Word,
}

/// What a rule changes. Of the rules for one property, only the newest applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Property {
    Color(Plane),
    Glyph,
    Flip,
    Decorator,
    Effect,
    Attribute(Attributes),
    Case,
    Custom,
}

/// One of a cell's two colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Plane {
    Foreground,
    Background,
}

/// A colour as a tag specifies it.
#[derive(Clone, Copy)]
pub(super) enum Paint {
    Fixed(Color),
    /// A colour that depends on where the text is printed.
    Deferred(ColorSource),
}

impl Rule {
    pub fn property(&self) -> Property {
        match *self {
            Self::Color(plane, _) | Self::Gradient(plane, _) => Property::Color(plane),
            Self::Tiles(_) => Property::Glyph,
            Self::Flip(_) => Property::Flip,
            Self::AddDecorators(_) | Self::ReplaceDecorators(_) => Property::Decorator,
            Self::Effect(_) => Property::Effect,
            Self::Attribute(attribute) => Property::Attribute(attribute),
            Self::UpperCase | Self::LowerCase => Property::Case,
            Self::Custom { .. } => Property::Custom,
        }
    }

    pub fn apply(&mut self, letter: &mut Letter, random: &mut Random) {
        match self {
            Self::Color(plane, paint) => paint.apply(*plane, letter),
            Self::Gradient(plane, gradient) => {
                let color = gradient.next_color();
                Paint::Fixed(color).apply(*plane, letter);
            }
            Self::Tiles(tiles) => {
                let index = random.range(tiles.clone());
                letter.glyph = Glyph::tile(index as u16);
            }
            Self::Flip(flip) => letter.style.attributes |= Attributes::from(*flip),
            Self::AddDecorators(decorators) => {
                letter.style.decorators = *decorators;
                letter.adds_decorators = true;
            }
            Self::ReplaceDecorators(decorators) => {
                letter.style.decorators = *decorators;
                letter.adds_decorators = false;
            }
            Self::Effect(effect) => letter.effect = Some(effect.clone()),
            Self::Attribute(attribute) => letter.style.attributes |= *attribute,
            // The case is changed before the text is split into letters, since that can change the number of letters.
            Self::UpperCase | Self::LowerCase => {}
            Self::Custom { command, letters_done } => {
                (command.change)(letter, *letters_done);
                *letters_done += 1;
            }
        }
    }
}

impl Extent {
    /// The extent that remains after a letter that was written as `glyph`, or `None` if the command ends with it.
    pub fn after(self, glyph: Glyph) -> Option<Self> {
        match self {
            Self::Letters(0 | 1) => None,
            Self::Letters(count) => Some(Self::Letters(count - 1)),
            // The glyph of a newline is a space too.
            Self::Word if glyph == Glyph::SPACE => None,
            Self::Word | Self::UntilUndone => Some(self),
        }
    }
}

impl Paint {
    fn apply(self, plane: Plane, letter: &mut Letter) {
        match (plane, self) {
            (Plane::Foreground, Self::Fixed(color)) => letter.style.foreground = Some(color),
            (Plane::Background, Self::Fixed(color)) => letter.style.background = Some(color),
            (Plane::Foreground, Self::Deferred(source)) => letter.sources.foreground = source,
            (Plane::Background, Self::Deferred(source)) => letter.sources.background = source,
        }
    }
}

/// A gradient that is being laid over letters.
///
/// This uses SadConsole's arithmetic, unlike [`Gradient`](crate::Gradient), so that markup produces exactly the same colours.
pub(super) struct GradientRun {
    /// The colours, evenly spaced. There are at least two.
    stops: Vec<Rgba>,
    /// How far along the gradient the next letter is, from 0 to 1.
    position: f32,
    /// How far each letter moves the position.
    step: f32,
    remaining_letters: usize,
}

impl GradientRun {
    pub fn new(stops: Vec<Rgba>, letter_count: usize) -> Self {
        let gaps = letter_count.max(2) - 1;
        Self { stops, position: 0.0, step: 1.0 / gaps as f32, remaining_letters: letter_count }
    }

    fn next_color(&mut self) -> Color {
        // The steps may add up to a little less than 1, but the last letter has the last colour exactly.
        let position = if self.remaining_letters == 1 { 1.0 } else { self.position.min(1.0) };
        self.position += self.step;
        self.remaining_letters -= 1;
        self.color_at(position)
    }

    fn color_at(&self, position: f32) -> Color {
        let gaps = self.stops.len() - 1;
        let index = ((position * gaps as f32) as usize).min(gaps - 1);
        let start = index as f32 / gaps as f32;
        let end = (index + 1) as f32 / gaps as f32;
        let amount = (start - position) / (start - end);
        rgba::lerp(self.stops[index], self.stops[index + 1], amount).into()
    }
}
