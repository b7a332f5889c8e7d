//! Markup with interpolated values. A template records where the values are, so that they are never parsed as tags.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

/// The room that a template starts with, so that a line of markup seldom has to be moved as it is formatted.
const USUAL_BYTES: usize = 128;

/// Makes a styled [`Text`](crate::Text) from `[c:…]` markup. [`Markup`](crate::Markup) lists the common tags.
///
/// It takes arguments as `format!` does, and their text stays literal, so there is nothing to escape. A value must be
/// passed as an argument: `{name}` does not pick up a variable by itself.
///
/// ```
/// use runegrid::prelude::*;
///
/// let text = markup!("[c:r f:{}]{}[c:u] hits for {damage:>3}", Color::RED, "Orc", damage = 7);
/// assert_eq!(text.to_string(), "Orc hits for   7");
/// assert_eq!(text.letters()[0].style.foreground, Some(Color::RED));
///
/// // A player cannot put tags in their name.
/// let name = "[c:b]Ada";
/// assert_eq!(markup!("Hello, {}", name).to_string(), "Hello, [c:b]Ada");
/// ```
#[macro_export]
macro_rules! markup {
    ($($template:tt)*) => { $crate::Markup::new().parse($crate::template!($($template)*)) };
}

/// Makes a styled [`Text`](crate::Text) from BBCode. It takes arguments as [`markup!`] does, and they stay literal.
///
/// ```
/// use runegrid::prelude::*;
///
/// let text = bbcode!("[color=gold]{}[/color] coins", 12);
/// assert_eq!(text.to_string(), "12 coins");
/// assert_eq!(text.letters()[0].style.foreground, Some(Color::GOLD));
/// ```
#[macro_export]
macro_rules! bbcode {
    ($($template:tt)*) => { $crate::Markup::bbcode().parse($crate::template!($($template)*)) };
}

/// Puts values into markup for a [`Markup`](crate::Markup) of your own to parse. They stay literal, as in [`markup!`].
///
/// ```
/// use runegrid::prelude::*;
///
/// let parser = Markup::new().variable("hero", "Ada");
/// let text = parser.parse(template!("$$hero says: {}", "[c:b]$$hero"));
/// assert_eq!(text.to_string(), "Ada says: [c:b]$$hero");
/// ```
#[macro_export]
macro_rules! template {
    // The rules that start with `@` are internal. Each takes one argument, wraps it so that the recorder notes where it
    // is written, and appends it to the list in square brackets.

    // No argument remains. `concat!` keeps the format from capturing variables, which would get past the recorder.
    (@$recorder:ident $format:literal [$($wrapped:tt)*] $(,)?) => {
        $recorder.record(format_args!(concat!($format) $($wrapped)*))
    };
    // The next argument has a name.
    (@$recorder:ident $format:literal [$($wrapped:tt)*], $name:ident = $value:expr $(, $($rest:tt)*)?) => {
        $crate::template!(@$recorder $format [$($wrapped)*, $name = $recorder.value(&$value)] $(, $($rest)*)?)
    };
    // The next argument has no name.
    (@$recorder:ident $format:literal [$($wrapped:tt)*], $value:expr $(, $($rest:tt)*)?) => {
        $crate::template!(@$recorder $format [$($wrapped)*, $recorder.value(&$value)] $(, $($rest)*)?)
    };

    ($format:literal $($arguments:tt)*) => {{
        let recorder = $crate::markup::Recorder::default();
        $crate::template!(@recorder $format [] $($arguments)*)
    }};
}

/// Unparsed markup, as made by [`template!`]. A string converts to a template with no values, so any part of it may be a tag.
#[derive(Clone, Debug, Default)]
pub struct Template {
    pub(super) source: String,
    /// The bytes that came from values, in order.
    values: Vec<Range<usize>>,
}

impl Template {
    /// Whether the byte at this index came from a value.
    pub(super) fn is_from_value(&self, index: usize) -> bool {
        self.has_value_in(index..index + 1)
    }

    /// Whether any value overlaps `bytes`. An empty value inside the range counts too, since it separates the bytes around it.
    pub(super) fn has_value_in(&self, bytes: Range<usize>) -> bool {
        let next = self.values.partition_point(|value| value.end <= bytes.start);
        self.values.get(next).is_some_and(|value| value.start < bytes.end)
    }
}

impl<T: AsRef<str>> From<T> for Template {
    fn from(source: T) -> Self {
        Self { source: source.as_ref().to_owned(), values: Vec::new() }
    }
}

/// Builds a template as it is formatted. Only [`template!`] uses it.
#[doc(hidden)]
#[derive(Default)]
pub struct Recorder {
    template: RefCell<Template>,
}

/// A wrapper round a value. Formatting it records which bytes of the template the value was written to.
#[doc(hidden)]
pub struct Recorded<'a, T: ?Sized> {
    recorder: &'a Recorder,
    value: &'a T,
}

impl Recorder {
    pub fn value<'a, T: ?Sized>(&'a self, value: &'a T) -> Recorded<'a, T> {
        Recorded { recorder: self, value }
    }

    pub fn record(&self, arguments: fmt::Arguments) -> Template {
        self.template.borrow_mut().source.reserve(USUAL_BYTES);
        let mut writer = self;
        // Only a value's own `Display` can fail, and then the text just ends early.
        _ = fmt::write(&mut writer, arguments);
        self.template.take()
    }

    fn bytes_written(&self) -> usize {
        self.template.borrow().source.len()
    }
}

impl fmt::Write for &Recorder {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.template.borrow_mut().source.push_str(text);
        Ok(())
    }
}

macro_rules! impl_formats_for_recorded {
    ($($format:ident),*) => {$(
        impl<T: fmt::$format + ?Sized> fmt::$format for Recorded<'_, T> {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                let start = self.recorder.bytes_written();
                let result = self.value.fmt(formatter);
                let end = self.recorder.bytes_written();
                self.recorder.template.borrow_mut().values.push(start..end);
                result
            }
        }
    )*};
}

impl_formats_for_recorded!(Display, Debug, LowerHex, UpperHex, Binary);
