//! Finding tags, escapes and variables. No byte is looked at more than a few times, whatever the input.

use std::ops::Range;

use super::stacks::Stacks;
use super::{Markup, MarkupError, Template, bbcode, commands};

/// An error quotes no more of a tag than this many characters.
const MAX_QUOTED: usize = 60;

/// The text, and the first bad tag.
pub(super) fn scan(markup: &Markup, template: &Template) -> (crate::Text, Option<MarkupError>) {
    let (source, mut stacks, mut error) = (template.source.as_str(), Stacks::new(markup.seed), None);
    // All before `written` is in the text already.
    let mut written = 0;
    for (at, sign) in source.match_indices(['[', '$']) {
        if at < written || template.has_value(at..at + 1) {
            continue;
        }
        let plain = &source[written..at];
        if sign == "$" {
            let Some((value, end)) = variable(markup, template, at) else { continue };
            stacks.write(plain);
            stacks.write_text(value);
            written = end;
        } else if plain.ends_with('`') && !template.has_value(at - 1..at) {
            stacks.write(&plain[..plain.len() - 1]);
            written = at;
        } else if let Some(tag) = Tag::find(markup, template, at) {
            stacks.write(plain);
            let read = if markup.bbcode { bbcode::read } else { commands::read };
            written = match tag
                .body
                .clone()
                .and_then(|(name, arguments)| read(markup, name, arguments, &mut stacks))
            {
                Ok(()) => tag.end,
                Err(cause) => {
                    error.get_or_insert_with(|| fault(source, at..tag.end, cause));
                    at
                }
            };
        }
    }
    stacks.write(&source[written..]);
    (stacks.finish(), error)
}

struct Tag<'a> {
    /// Its name and arguments, or why it has none.
    body: Result<(&'a str, Option<&'a str>), String>,
    end: usize,
}

impl<'a> Tag<'a> {
    /// What starts with the bracket at `at`, if that is meant as a tag.
    fn find(markup: &Markup, template: &'a Template, at: usize) -> Option<Self> {
        let (source, opening, separator) = (
            &template.source,
            if markup.bbcode { "[" } else { "[c:" },
            if markup.bbcode { '=' } else { ' ' },
        );
        let rest = source[at..].strip_prefix(opening)?;
        let (start, length) = (at + opening.len(), rest.find(['[', ']', '\n']).unwrap_or(rest.len()));
        let (body, closed) = (&rest[..length], rest[length..].starts_with(']'));
        let (name, arguments) =
            body.split_once(separator).map_or((body, None), |(name, rest)| (name, Some(rest)));
        let is_word = || !name.is_empty() && name.trim_start_matches('/').chars().all(char::is_alphabetic);
        // A value may be an argument, but it can neither make a tag nor change its shape.
        if template.has_value(at..start + name.len()) || (markup.bbcode && !(closed && is_word())) {
            return None;
        }
        let end = start + length + usize::from(closed);
        let mut joints =
            source[start..end].match_indices([separator, ':', ']']).map(|(offset, _)| start + offset);
        let body = if !closed {
            Err("it has no closing `]`".to_owned())
        } else if joints.any(|joint| template.has_value(joint..joint + 1)) {
            Err("a value in it holds more than one argument".to_owned())
        } else {
            Ok((name, arguments))
        };
        Some(Self { body, end })
    }
}

/// The variable named at `at`, and the end of its name.
fn variable<'a>(markup: &'a Markup, template: &Template, at: usize) -> Option<(&'a crate::Text, usize)> {
    let rest = template.source[at..].strip_prefix("$$")?;
    let name = rest.split(|character: char| !character.is_alphanumeric() && character != '_').next()?;
    let end = at + 2 + name.len();
    markup.variables.get(name).filter(|_| !template.has_value(at..end)).map(|value| (value, end))
}

fn fault(source: &str, tag: Range<usize>, cause: String) -> MarkupError {
    let before = &source[..tag.start];
    MarkupError {
        line: before.matches('\n').count() + 1,
        column: before.chars().rev().take_while(|&character| character != '\n').count() + 1,
        tag: source[tag].chars().take(MAX_QUOTED).collect(),
        cause,
    }
}

impl Template {
    /// Whether a value lies in `bytes`. An empty one counts between them, since it parts what it stands between.
    fn has_value(&self, bytes: Range<usize>) -> bool {
        let next = self.values.partition_point(|value| value.end <= bytes.start);
        self.values.get(next).is_some_and(|value| value.start < bytes.end)
    }
}
