//! The commands in force. Each property has a stack, of which only the top applies and counts down.

use std::collections::HashMap;
use std::ops::Range;

use super::Command;
use crate::cell::{Attributes, Style};
use crate::color::Color;
use crate::decorator::Decorators;
use crate::effect::Effect;
use crate::glyph::Glyph;
use crate::random::Random;
use crate::sprite::Flip;
use crate::text::{Letter, Source, Text};

/// Which of a cell's colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Plane {
    Foreground,
    Background,
}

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

#[derive(Clone, Copy)]
pub(super) enum Paint {
    Plain(Color),
    From(Source),
}

pub(super) enum Rule {
    Color(Plane, Paint),
    /// Its stops, the share of it that one letter takes, and how far it has come.
    Gradient(Plane, Vec<[u8; 4]>, f32, f32),
    /// Any one of these tiles.
    Glyph(Range<i32>),
    Flip(Flip),
    /// With whether the cell keeps its own.
    Decorator(Decorators, bool),
    Effect(Effect),
    Attribute(Attributes),
    Upper,
    Lower,
    /// With how many letters it has had.
    Custom(Command, usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Length {
    UntilUndone,
    Letters(usize),
    /// Up to and including the next space or newline.
    Word,
}

struct Entry {
    rule: Rule,
    /// `None` once it has ended. Stacks drop such entries as they come to the top, so ending one is never a search.
    left: Option<Length>,
}

pub(super) struct Stacks {
    pub(super) random: Random,
    text: Text,
    entries: Vec<Entry>,
    /// Indices of entries: by property, by BBCode tag, and all together.
    stacks: Vec<(Property, Vec<usize>)>,
    named: HashMap<String, Vec<usize>>,
    history: Vec<usize>,
}

impl Stacks {
    pub(super) fn new(seed: u64) -> Self {
        let (random, text) = (Random::new(seed), Text::default());
        Self {
            random,
            text,
            entries: Vec::new(),
            stacks: Vec::new(),
            named: HashMap::new(),
            history: Vec::new(),
        }
    }

    pub(super) fn finish(self) -> Text {
        self.text
    }

    pub(super) fn push(&mut self, rule: Rule, length: Length) {
        let (property, index) = (rule.property(), self.entries.len());
        match self.stacks.iter_mut().find(|(known, _)| *known == property) {
            Some((_, stack)) => stack.push(index),
            None => self.stacks.push((property, vec![index])),
        }
        self.history.push(index);
        self.entries.push(Entry { rule, left: Some(length).filter(|&length| length != Length::Letters(0)) });
    }

    pub(super) fn push_custom(&mut self, command: Command) {
        let length = command.count.map_or(Length::UntilUndone, Length::Letters);
        self.push(Rule::Custom(command, 0), length);
    }

    /// Lets [`close`](Self::close) find the command pushed last.
    pub(super) fn name_last(&mut self, name: &str) {
        self.named.entry(name.to_lowercase()).or_default().push(self.entries.len() - 1);
    }

    /// Ends the newest command of this name, and says whether there was one.
    pub(super) fn close(&mut self, name: &str) -> bool {
        let index = self.named.get_mut(&name.to_lowercase()).and_then(Vec::pop);
        index.map(|index| self.entries[index].left = None).is_some()
    }

    /// Ends the newest command of `property`, or of any, and says whether there was one.
    pub(super) fn undo(&mut self, property: Option<Property>) -> bool {
        let stack = match property {
            Some(property) => {
                self.stacks.iter_mut().find(|(known, _)| *known == property).map(|(_, stack)| stack)
            }
            None => Some(&mut self.history),
        };
        stack.and_then(|stack| top(stack, &mut self.entries)).map(|entry| entry.left = None).is_some()
    }

    pub(super) fn write(&mut self, plain: &str) {
        let case = self.stacks.iter_mut().find(|(property, _)| *property == Property::Case);
        let text = match case.and_then(|(_, stack)| top(stack, &mut self.entries)).map(|entry| &entry.rule) {
            Some(Rule::Upper) => plain.to_uppercase().into(),
            Some(_) => plain.to_lowercase().into(),
            None => plain.into(),
        };
        self.write_text(&text);
    }

    /// The text's own style wins over the commands.
    pub(super) fn write_text(&mut self, text: &Text) {
        for own in text.letters() {
            let mut letter = own.clone();
            letter.style = Style::new();
            for (_, stack) in &mut self.stacks {
                let Some(entry) = top(stack, &mut self.entries) else { continue };
                entry.left = match entry.left {
                    Some(Length::Letters(1)) => None,
                    Some(Length::Letters(left)) => Some(Length::Letters(left - 1)),
                    Some(Length::Word) if own.glyph == Glyph::SPACE => None,
                    left => left,
                };
                entry.rule.apply(&mut letter, entry.left.is_none(), &mut self.random);
            }
            letter.style = own.style.or(letter.style);
            letter.effect = own.effect.clone().or(letter.effect);
            self.text.extend([letter]);
        }
    }
}

fn top<'a>(stack: &mut Vec<usize>, entries: &'a mut [Entry]) -> Option<&'a mut Entry> {
    while stack.pop_if(|index| entries[*index].left.is_none()).is_some() {}
    stack.last().map(|&index| &mut entries[index])
}

impl Rule {
    fn property(&self) -> Property {
        match *self {
            Self::Color(plane, _) | Self::Gradient(plane, ..) => Property::Color(plane),
            Self::Glyph(_) => Property::Glyph,
            Self::Flip(_) => Property::Flip,
            Self::Decorator(..) => Property::Decorator,
            Self::Effect(_) => Property::Effect,
            Self::Attribute(attribute) => Property::Attribute(attribute),
            Self::Upper | Self::Lower => Property::Case,
            Self::Custom(..) => Property::Custom,
        }
    }

    fn apply(&mut self, letter: &mut Letter, is_last: bool, random: &mut Random) {
        match self {
            Self::Color(plane, Paint::Plain(color)) => plane.set(letter, *color),
            Self::Color(plane, Paint::From(source)) => letter.sources[*plane as usize] = *source,
            Self::Gradient(plane, stops, step, place) => {
                plane.set(letter, between(stops, if is_last { 1.0 } else { *place }));
                *place += *step;
            }
            Self::Glyph(tiles) => letter.glyph = Glyph::tile(random.range(tiles.clone()) as u16),
            Self::Flip(flip) => letter.style.attributes |= (*flip).into(),
            Self::Decorator(decorators, adds) => {
                (letter.style.decorators, letter.adds_decorators) = (*decorators, *adds)
            }
            Self::Effect(effect) => letter.effect = Some(effect.clone()),
            Self::Attribute(attribute) => letter.style.attributes |= *attribute,
            Self::Upper | Self::Lower => {}
            Self::Custom(command, done) => {
                (command.change)(letter, *done);
                *done += 1;
            }
        }
    }
}

impl Plane {
    fn set(self, letter: &mut Letter, color: Color) {
        match self {
            Self::Foreground => letter.style.foreground = Some(color),
            Self::Background => letter.style.background = Some(color),
        }
    }
}

/// SadConsole's own arithmetic, so that its markup gives the very same colours. There are two stops at least.
fn between(stops: &[[u8; 4]], place: f32) -> Color {
    let (gaps, place) = (stops.len() - 1, place.min(1.0));
    let index = ((place * gaps as f32) as usize).min(gaps - 1);
    let [start, end] = [index, index + 1].map(|index| index as f32 / gaps as f32);
    let (from, to, amount) = (stops[index], stops[index + 1], (start - place) / (start - end));
    std::array::from_fn(|i| (f32::from(from[i]) + (f32::from(to[i]) - f32::from(from[i])) * amount) as u8)
        .into()
}
