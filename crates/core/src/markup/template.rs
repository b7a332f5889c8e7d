//! Markup with values put into it, which remembers where they are so that they are never read as tags.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

/// Styled text from `[c:…]` markup. It takes arguments as `format!` does, and their text stays literal.
///
/// ```
/// # use runegrid_core::*;
/// let name = "[c:r f:lime]Data[0]";
/// let text = markup!("[c:r f:{}]{}[c:u] hits for {damage:>3}", Color::RED, name, damage = 7);
/// assert_eq!(text.to_string(), "[c:r f:lime]Data[0] hits for   7");
/// ```
///
/// A value must be passed as an argument: `{name}` cannot pick up a variable by itself.
#[macro_export]
macro_rules! markup {
    ($($template:tt)*) => { $crate::Markup::new().parse($crate::template!($($template)*)) };
}

/// As [`markup!`], for BBCode.
#[macro_export]
macro_rules! bbcode {
    ($($template:tt)*) => { $crate::Markup::bbcode().parse($crate::template!($($template)*)) };
}

/// As [`markup!`], but leaves the parsing to a [`Markup`](crate::Markup) of your own.
#[macro_export]
macro_rules! template {
    // `concat!` keeps the format from capturing variables, which would get past the recorder.
    (@$recorder:ident $format:literal [$($done:tt)*] $(,)?) => {
        $recorder.record(format_args!(concat!($format) $($done)*))
    };
    (@$recorder:ident $format:literal [$($done:tt)*], $name:ident = $value:expr $(, $($rest:tt)*)?) => {
        $crate::template!(@$recorder $format [$($done)*, $name = $recorder.value(&$value)] $(, $($rest)*)?)
    };
    (@$recorder:ident $format:literal [$($done:tt)*], $value:expr $(, $($rest:tt)*)?) => {
        $crate::template!(@$recorder $format [$($done)*, $recorder.value(&$value)] $(, $($rest)*)?)
    };
    ($format:literal $($arguments:tt)*) => {{
        let recorder = $crate::markup::Recorder::default();
        $crate::template!(@recorder $format [] $($arguments)*)
    }};
}

/// Markup that is yet to be parsed. A string converts to one in which everything may be a tag.
#[derive(Clone, Debug, Default)]
pub struct Template {
    pub(super) source: String,
    /// The bytes that came from values, in order.
    pub(super) values: Vec<Range<usize>>,
}

impl<T: AsRef<str>> From<T> for Template {
    fn from(source: T) -> Self {
        Self { source: source.as_ref().to_owned(), values: Vec::new() }
    }
}

#[doc(hidden)]
#[derive(Default)]
pub struct Recorder(RefCell<Template>);

#[doc(hidden)]
pub struct Value<'a, T: ?Sized>(&'a Recorder, &'a T);

impl Recorder {
    pub fn value<'a, T: ?Sized>(&'a self, value: &'a T) -> Value<'a, T> {
        Value(self, value)
    }

    pub fn record(&self, arguments: fmt::Arguments) -> Template {
        // Only a value's own `Display` can fail, and then its text just ends early.
        _ = fmt::write(&mut &*self, arguments);
        self.0.take()
    }
}

impl fmt::Write for &Recorder {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.borrow_mut().source.push_str(text);
        Ok(())
    }
}

macro_rules! record_values {
    ($($format:ident),*) => {$(
        impl<T: fmt::$format + ?Sized> fmt::$format for Value<'_, T> {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                let start = self.0.0.borrow().source.len();
                let written = self.1.fmt(formatter);
                let template = &mut *self.0.0.borrow_mut();
                template.values.push(start..template.source.len());
                written
            }
        }
    )*};
}

record_values!(Display, Debug, LowerHex, UpperHex, Binary);
