//! Styled text from tags: SadConsole's `[c:…]` language, and BBCode.
//!
//! [`markup!`](crate::markup!) and [`bbcode!`](crate::bbcode!) are the usual way in. A [`Markup`] adds variables,
//! commands of your own, and a strict parse.

mod bbcode;
mod commands;
mod scan;
mod stacks;
mod template;

use std::collections::HashMap;
use std::sync::Arc;

use crate::text::{Letter, Printable, Text};

#[doc(hidden)]
pub use template::Recorder;
pub use template::Template;

type Change = Arc<dyn Fn(&mut Letter, usize)>;

/// What a command of your own does to the letters after its tag.
#[derive(Clone)]
pub struct Command {
    change: Change,
    count: Option<usize>,
}

impl Command {
    /// Lets `change` alter each letter until the command is undone. It is also told how many came before.
    pub fn new(change: impl Fn(&mut Letter, usize) + 'static) -> Self {
        Self { change: Arc::new(change), count: None }
    }

    /// The same command, for just `count` letters.
    pub fn lasting(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }
}

type Reader = Arc<dyn Fn(&[&str]) -> Option<Command>>;

/// A parser of markup.
///
/// ```
/// # use runegrid_core::{*, markup::Command};
/// let markup = Markup::new()
///     .variable("hero", "Data[0]")
///     .command("loot", |_| Some(Command::new(|letter, _| letter.style = Color::GOLD.into())));
/// assert_eq!(markup.parse("$$hero finds [c:loot]12 coins").to_string(), "Data[0] finds 12 coins");
///
/// let error = markup.parse_strict("a [c:r f:redd]rose").unwrap_err();
/// assert_eq!((error.line, error.column), (1, 3));
/// ```
#[derive(Clone, Default)]
pub struct Markup {
    bbcode: bool,
    variables: HashMap<String, Text>,
    commands: HashMap<String, Reader>,
    seed: u64,
}

/// The first bad tag of some markup.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {}: {}", Printable(tag), Printable(cause))]
pub struct MarkupError {
    /// Its line, from 1.
    pub line: usize,
    /// Its place in that line, in characters from 1.
    pub column: usize,
    /// The tag as it was written.
    pub tag: String,
    /// What is wrong with it.
    pub cause: String,
}

impl Markup {
    /// A parser of `[c:…]` tags.
    pub fn new() -> Self {
        Self::default()
    }

    /// A parser of BBCode.
    pub fn bbcode() -> Self {
        Self { bbcode: true, ..Self::default() }
    }

    /// Lets `$$name` stand for `value`, which is never read for tags. A name is letters, digits and `_`.
    pub fn variable(mut self, name: &str, value: impl Into<Text>) -> Self {
        self.variables.insert(name.to_owned(), value.into());
        self
    }

    /// Adds a tag, or replaces a built-in one. `read` is given its arguments, and gives `None` if they are wrong.
    pub fn command(mut self, name: &str, read: impl Fn(&[&str]) -> Option<Command> + 'static) -> Self {
        self.commands.insert(name.to_owned(), Arc::new(read));
        self
    }

    /// Seeds random colours and glyphs. With one seed, the same markup always gives the same text.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The text of `source`. A bad tag shows as it was written, and is a [mistake](crate::mistakes).
    #[track_caller]
    pub fn parse(&self, source: impl Into<Template>) -> Text {
        let (text, error) = scan::scan(self, &source.into());
        if let Some(error) = error {
            crate::mistakes::report(std::panic::Location::caller(), format_args!("bad markup at {error}"));
        }
        text
    }

    /// The text of `source`, or its first bad tag.
    pub fn parse_strict(&self, source: impl Into<Template>) -> Result<Text, MarkupError> {
        let (text, error) = scan::scan(self, &source.into());
        error.map_or(Ok(text), Err)
    }
}
