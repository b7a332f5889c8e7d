//! Styled text from tags: SadConsole's `[c:…]` language, and BBCode.
//!
//! [`markup!`](crate::markup!) and [`bbcode!`](crate::bbcode!) are the usual entry points. A [`Markup`] adds variables,
//! commands of your own, and a strict parse.

mod arguments;
mod bbcode;
mod commands;
mod rule;
mod scan;
mod styler;
mod template;

use std::collections::HashMap;
use std::panic::Location;
use std::sync::Arc;

use crate::mistakes;
use crate::text::{Letter, Printable, Text};

// The expansion of `template!` names it.
#[doc(hidden)]
pub use template::Recorder;
pub use template::Template;

/// A parser of markup, which turns tags into a styled [`Text`].
///
/// For markup that is written in your code, [`markup!`](crate::markup!) is shorter. Use a parser for markup that is known
/// only at run time, such as dialogue from a file, or to add [variables](Self::variable) and
/// [commands](Self::command) of your own.
///
/// | Tag | Does |
/// |---|---|
/// | `[c:r f:red]`, `[c:r b:navy]` | Sets the foreground or the background |
/// | `[c:g f:red:gold:5]` | Runs a gradient over 5 letters |
/// | `[c:bold]`, `[c:italic]`, `[c:underline]` | Adds a text style |
/// | `[c:b]` | Blinks |
/// | `[c:u]` | Ends the newest command |
///
/// The manual's page on markup has the rest.
///
/// Do not build the source with `format!`, or a player's name could hold tags. Put values in with
/// [`template!`](crate::template!) or as variables, and they stay literal.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let parser = Markup::new().variable("hero", "Ada");
/// let text = parser.parse("$$hero finds [c:r f:gold]12 coins");
/// assert_eq!(text.to_string(), "Ada finds 12 coins");
/// assert_eq!(text.letters()[10].style.foreground, Some(Color::GOLD));
///
/// let error = parser.parse_strict("a [c:r f:redd]rose").unwrap_err();
/// assert_eq!(error.tag, "[c:r f:redd]");
/// ```
#[derive(Clone, Default)]
pub struct Markup {
    dialect: Dialect,
    variables: HashMap<String, Text>,
    commands: HashMap<String, CommandReader>,
    seed: u64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Dialect {
    #[default]
    SadConsole,
    BbCode,
}

/// Makes a command from the arguments of its tag, or returns `None` if they are invalid.
type CommandReader = Arc<dyn Fn(&[&str]) -> Option<Command>>;

impl Markup {
    /// Makes a parser of `[c:…]` tags.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a parser of BBCode, such as `[color=red]…[/color]` and `[b]…[/b]`.
    pub fn bbcode() -> Self {
        Self { dialect: Dialect::BbCode, ..Self::default() }
    }

    /// Defines a variable, so that `$$name` stands for `value`.
    ///
    /// The value is never parsed as markup. A name consists of letters, digits and `_`.
    pub fn variable(mut self, name: &str, value: impl Into<Text>) -> Self {
        self.variables.insert(name.to_owned(), value.into());
        self
    }

    /// Adds a tag of your own, or replaces a built-in one.
    ///
    /// `read` takes the tag's arguments, and returns the tag's command, or `None` if the arguments are invalid.
    ///
    /// ```
    /// use runegrid::markup::Command;
    /// use runegrid::prelude::*;
    ///
    /// fn read_censor(arguments: &[&str]) -> Option<Command> {
    ///     let count = arguments.first()?.parse().ok()?;
    ///     let censor = Command::new(|letter, _index| letter.glyph = '*'.into());
    ///     Some(censor.lasting(count))
    /// }
    ///
    /// let parser = Markup::new().command("censor", read_censor);
    /// assert_eq!(parser.parse("Oh, [c:censor 4]drat!").to_string(), "Oh, ****!");
    /// ```
    pub fn command(mut self, name: &str, read: impl Fn(&[&str]) -> Option<Command> + 'static) -> Self {
        self.commands.insert(name.to_owned(), Arc::new(read));
        self
    }

    /// Seeds the parser's random colours and glyphs. With the same seed, the same markup always produces the same text.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Parses `source` into styled text. A bad tag shows as it was written, and a debug build reports it as a mistake.
    #[track_caller]
    pub fn parse(&self, source: impl Into<Template>) -> Text {
        let parsed = scan::parse(self, &source.into());
        if let Some(error) = parsed.first_error {
            mistakes::report(Location::caller(), format_args!("bad markup at {error}"));
        }
        parsed.text
    }

    /// Parses `source` into styled text, and refuses it if any tag is bad.
    ///
    /// # Errors
    ///
    /// Returns the first tag that is unknown, has wrong arguments, lacks its `]`, or closes a tag that is not open.
    pub fn parse_strict(&self, source: impl Into<Template>) -> Result<Text, MarkupError> {
        let parsed = scan::parse(self, &source.into());
        match parsed.first_error {
            Some(error) => Err(error),
            None => Ok(parsed.text),
        }
    }
}

/// What a tag of your own does to the letters after it. See [`Markup::command`].
#[derive(Clone)]
pub struct Command {
    change: Change,
    count: Option<usize>,
}

type Change = Arc<dyn Fn(&mut Letter, usize)>;

impl Command {
    /// Makes a command that calls `change` on each letter, until the command is undone.
    ///
    /// The second argument of `change` is the letter's index, counted from the start of the command.
    pub fn new(change: impl Fn(&mut Letter, usize) + 'static) -> Self {
        Self { change: Arc::new(change), count: None }
    }

    /// Ends the command after `count` letters.
    pub fn lasting(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }
}

/// The first bad tag in some markup, as [`Markup::parse_strict`] reports it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {}: {}", Printable(tag), Printable(cause))]
pub struct MarkupError {
    /// The line that the tag is on, counted from 1.
    pub line: usize,
    /// Where the tag starts in its line, in characters counted from 1.
    pub column: usize,
    /// The tag as it was written, or the start of a long one.
    pub tag: String,
    /// What is wrong with the tag.
    pub cause: String,
}
