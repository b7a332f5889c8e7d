//! Finding tags, escapes and variables. No byte is looked at more than a few times, whatever the input.

use std::ops::Range;

use super::styler::Styler;
use super::template::Template;
use super::{Dialect, Markup, MarkupError, bbcode, commands};
use crate::text::Text;

/// The maximum number of characters of a tag that an error quotes.
const MAX_QUOTED_CHARS: usize = 60;

const VARIABLE_PREFIX: &str = "$$";

pub(super) struct Parsed {
    /// The styled text. Bad tags appear in it as they were written.
    pub text: Text,
    pub first_error: Option<MarkupError>,
}

pub(super) fn parse(markup: &Markup, template: &Template) -> Parsed {
    let source = template.source.as_str();
    let mut scanner = Scanner {
        markup,
        template,
        source,
        styler: Styler::new(markup.seed, source.chars().count()),
        processed: 0,
        first_error: None,
    };

    for (at, byte) in source.bytes().enumerate() {
        if !matches!(byte, b'[' | b'$') || at < scanner.processed || template.is_from_value(at) {
            continue;
        }
        if byte == b'$' {
            scanner.scan_variable(at);
        } else {
            scanner.scan_bracket(at);
        }
    }
    scanner.write_up_to(source.len());

    Parsed { text: scanner.styler.finish(), first_error: scanner.first_error }
}

/// The state of a parse. Every position in its fields and methods is a byte index into `source`.
struct Scanner<'a> {
    markup: &'a Markup,
    template: &'a Template,
    source: &'a str,
    styler: Styler,
    /// The end of the part of the source that has been processed.
    processed: usize,
    first_error: Option<MarkupError>,
}

struct Tag<'a> {
    name: &'a str,
    /// All that follows the name and its separator.
    arguments: Option<&'a str>,
    /// The tag's position in the source, including its brackets.
    bytes: Range<usize>,
    is_closed: bool,
}

impl<'a> Scanner<'a> {
    /// Writes the unprocessed source up to `end` as plain text.
    fn write_up_to(&mut self, end: usize) {
        self.styler.write_str(&self.source[self.processed..end]);
        self.processed = end;
    }

    /// Writes the value of the variable whose `$$` is at `at`. Anything else there stays plain text.
    fn scan_variable(&mut self, at: usize) {
        let Some(rest) = self.source[at..].strip_prefix(VARIABLE_PREFIX) else { return };
        let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
        let name_length = rest.find(|character| !is_in_name(character)).unwrap_or(rest.len());
        let end = at + VARIABLE_PREFIX.len() + name_length;

        let Some(value) = self.markup.variables.get(&rest[..name_length]) else { return };
        if self.template.has_value_in(at..end) {
            return;
        }
        self.write_up_to(at);
        self.styler.write_text(value);
        self.processed = end;
    }

    /// Applies the tag whose `[` is at `at`. An escaped bracket, a bad tag and anything else stay plain text.
    fn scan_bracket(&mut self, at: usize) {
        let is_escaped =
            self.source[self.processed..at].ends_with('`') && !self.template.is_from_value(at - 1);
        if is_escaped {
            self.write_up_to(at - 1);
            self.processed = at;
            return;
        }

        let Some(tag) = self.find_tag(at) else { return };
        self.write_up_to(at);
        match self.run_tag(&tag) {
            Ok(()) => self.processed = tag.bytes.end,
            Err(cause) => self.record_error(&tag, cause),
        }
    }

    /// The tag that starts with the bracket at `at`, or `None` if the text there is not meant as a tag.
    fn find_tag(&self, at: usize) -> Option<Tag<'a>> {
        let dialect = self.markup.dialect;
        let rest = self.source[at..].strip_prefix(dialect.opening())?;
        let body_start = at + dialect.opening().len();
        let body_length = rest.bytes().take_while(|byte| !matches!(byte, b'[' | b']' | b'\n')).count();
        let (body, after) = rest.split_at(body_length);
        let is_closed = after.starts_with(']');

        let (name, arguments) = match body.bytes().position(|byte| byte == dialect.separator()) {
            Some(separator) => (&body[..separator], Some(&body[separator + 1..])),
            None => (body, None),
        };
        // A value may be an argument, but it cannot make a tag.
        if self.template.has_value_in(at..body_start + name.len()) {
            return None;
        }
        // Any bracket could open a tag of BBCode, and text such as `items[0]` is not meant as one.
        if dialect == Dialect::BbCode && !(is_closed && is_bbcode_name(name)) {
            return None;
        }

        let body_end = body_start + body_length;
        let end = if is_closed { body_end + 1 } else { body_end };
        Some(Tag { name, arguments, bytes: at..end, is_closed })
    }

    fn run_tag(&mut self, tag: &Tag) -> Result<(), String> {
        if !tag.is_closed {
            return Err("it has no closing `]`".to_owned());
        }
        if self.has_delimiter_from_value(tag) {
            return Err("a value in it holds more than one argument".to_owned());
        }
        match self.markup.dialect {
            Dialect::SadConsole => commands::run_tag(self.markup, tag.name, tag.arguments, &mut self.styler),
            Dialect::BbCode => bbcode::run_tag(self.markup, tag.name, tag.arguments, &mut self.styler),
        }
    }

    /// Whether a value would change the shape of `tag`, by ending an argument or the tag itself.
    fn has_delimiter_from_value(&self, tag: &Tag) -> bool {
        if !self.template.has_value_in(tag.bytes.clone()) {
            return false;
        }
        let delimiters = [self.markup.dialect.separator(), b':', b']'];
        let source = self.source.as_bytes();
        tag.bytes.clone().any(|at| delimiters.contains(&source[at]) && self.template.is_from_value(at))
    }

    /// Records an error, unless there is one already. Finding the line of every error would take quadratic time.
    fn record_error(&mut self, tag: &Tag, cause: String) {
        if self.first_error.is_some() {
            return;
        }
        let before = &self.source[..tag.bytes.start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        self.first_error = Some(MarkupError {
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            tag: self.source[tag.bytes.clone()].chars().take(MAX_QUOTED_CHARS).collect(),
            cause,
        });
    }
}

fn is_bbcode_name(name: &str) -> bool {
    !name.is_empty() && name.trim_start_matches('/').chars().all(char::is_alphabetic)
}

impl Dialect {
    /// What a tag starts with.
    fn opening(self) -> &'static str {
        match self {
            Self::SadConsole => "[c:",
            Self::BbCode => "[",
        }
    }

    /// What stands between a tag's name and its arguments.
    fn separator(self) -> u8 {
        match self {
            Self::SadConsole => b' ',
            Self::BbCode => b'=',
        }
    }
}
