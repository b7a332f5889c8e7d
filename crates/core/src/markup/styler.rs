//! Building the styled text by applying the active commands to each letter.
//!
//! Each property has a stack of commands. Only the top command applies to a letter, and only its extent counts down.

use std::collections::BTreeMap;

use super::Command;
use super::rule::{Extent, Property, Rule};
use crate::random::Random;
use crate::style::Style;
use crate::text::Text;

pub(super) struct Styler {
    pub random: Random,
    text: Text,
    /// Every command so far, whether active or ended. The stacks hold indices into this list.
    entries: Vec<Entry>,
    /// A stack for each property, in the order in which the properties were first used.
    by_property: Vec<(Property, Stack)>,
    /// A stack for each BBCode tag, by its name in lower case.
    by_tag: BTreeMap<String, Stack>,
    /// A stack of all the commands, for an undo that names no property.
    all: Stack,
}

struct Entry {
    rule: Rule,
    /// How much longer the command lasts, or `None` once it has ended.
    remaining: Option<Extent>,
}

/// Indices of entries, with the newest last.
#[derive(Default)]
struct Stack(Vec<usize>);

impl Stack {
    /// The newest command that has not ended.
    ///
    /// An ended command is removed only when it reaches the top, so ending a command never searches the other stacks.
    fn top<'a>(&mut self, entries: &'a mut [Entry]) -> Option<&'a mut Entry> {
        while let Some(&index) = self.0.last() {
            if entries[index].remaining.is_some() {
                return Some(&mut entries[index]);
            }
            self.0.pop();
        }
        None
    }
}

impl Styler {
    /// Makes a styler with room for `capacity` letters.
    pub fn new(seed: u64, capacity: usize) -> Self {
        Self {
            random: Random::new(seed),
            text: Text::with_capacity(capacity),
            entries: Vec::new(),
            by_property: Vec::new(),
            by_tag: BTreeMap::new(),
            all: Stack::default(),
        }
    }

    pub fn finish(self) -> Text {
        self.text
    }

    /// Starts a command that applies `rule` for the length of `extent`.
    pub fn start(&mut self, rule: Rule, extent: Extent) {
        let index = self.entries.len();
        let property = rule.property();
        match self.by_property.iter_mut().find(|(known, _)| *known == property) {
            Some((_, stack)) => stack.0.push(index),
            None => self.by_property.push((property, Stack(vec![index]))),
        }
        self.all.0.push(index);

        let remaining = if extent == Extent::Letters(0) { None } else { Some(extent) };
        self.entries.push(Entry { rule, remaining });
    }

    /// Starts a command that the game has defined.
    pub fn start_custom(&mut self, command: Command) {
        let extent = command.count.map_or(Extent::UntilUndone, Extent::Letters);
        self.start(Rule::Custom { command, letters_done: 0 }, extent);
    }

    /// Notes that the newest command came from the BBCode tag `name`, so that [`close_tag`](Self::close_tag) finds it.
    pub fn open_tag(&mut self, name: &str) {
        let newest = self.entries.len() - 1;
        self.by_tag.entry(name.to_lowercase()).or_default().0.push(newest);
    }

    /// Ends the command of the newest open tag called `name`.
    pub fn close_tag(&mut self, name: &str) -> Result<(), String> {
        let stack = self.by_tag.get_mut(&name.to_lowercase());
        let Some(index) = stack.and_then(|stack| stack.0.pop()) else {
            return Err(format!("no [{name}] is open"));
        };
        self.entries[index].remaining = None;
        Ok(())
    }

    /// Ends up to `count` of the newest commands for `property`, or for any property if that is `None`.
    pub fn undo(&mut self, property: Option<Property>, count: u32) {
        for _ in 0..count {
            let newest = match property {
                Some(property) => self.newest_for(property),
                None => self.all.top(&mut self.entries),
            };
            let Some(entry) = newest else { return };
            entry.remaining = None;
        }
    }

    fn newest_for(&mut self, property: Property) -> Option<&mut Entry> {
        let (_, stack) = self.by_property.iter_mut().find(|(known, _)| *known == property)?;
        stack.top(&mut self.entries)
    }

    /// Appends text that has no tags in it.
    pub fn write_str(&mut self, plain: &str) {
        if plain.is_empty() {
            return;
        }
        let start = self.text.letters().len();
        match self.newest_for(Property::Case).map(|entry| &entry.rule) {
            Some(Rule::UpperCase) => self.text.push(plain.to_uppercase(), Style::new()),
            Some(Rule::LowerCase) => self.text.push(plain.to_lowercase(), Style::new()),
            _ => self.text.push(plain, Style::new()),
        }
        self.apply_commands(start);
    }

    /// Appends styled text, whose own style and effect win over the commands.
    pub fn write_text(&mut self, text: &Text) {
        let start = self.text.letters().len();
        self.text.extend(text.letters().iter().cloned());
        for letter in &mut self.text.letters_mut()[start..] {
            letter.style = Style::new();
        }
        self.apply_commands(start);

        for (letter, original) in self.text.letters_mut()[start..].iter_mut().zip(text.letters()) {
            letter.style = original.style.or(letter.style);
            if original.effect.is_some() {
                letter.effect.clone_from(&original.effect);
            }
        }
    }

    /// Applies the active commands to the letters from `start` on.
    fn apply_commands(&mut self, start: usize) {
        if self.all.top(&mut self.entries).is_none() {
            return;
        }
        for letter in &mut self.text.letters_mut()[start..] {
            let written = letter.glyph;
            for (_, stack) in &mut self.by_property {
                let Some(entry) = stack.top(&mut self.entries) else { continue };
                entry.rule.apply(letter, &mut self.random);
                entry.remaining = entry.remaining.and_then(|extent| extent.after(written));
            }
        }
    }
}
