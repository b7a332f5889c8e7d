//! One error for a game's `main`.

use std::fmt;

/// Why a game stopped early: whatever was given to [`Context::fail`](crate::Context::fail).
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The result of a game's `main`.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Any error, so that `?` works on every error type in `main`, a scene or a system.
///
/// Rust prints the `Debug` form of what `main` returns, so that form is the plain message too. It converts to a
/// `Box<dyn std::error::Error>`, for a `main` that returns one.
///
/// ```
/// use runegrid::prelude::*;
///
/// fn parse_level(text: &str) -> runegrid::Result<u32> {
///     let level = text.parse()?;
///     if level == 0 {
///         return Err(runegrid::Error::new("levels are counted from 1"));
///     }
///     Ok(level)
/// }
///
/// assert_eq!(parse_level("0").unwrap_err().to_string(), "levels are counted from 1");
/// ```
pub struct Error(Failure);

impl Error {
    /// An error from a message, or from a boxed error.
    pub fn new(error: impl Into<Failure>) -> Self {
        Self(error.into())
    }

    /// The error inside, if it is an `E`.
    pub fn downcast_ref<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.0.downcast_ref()
    }
}

impl<E: std::error::Error + Send + Sync + 'static> From<E> for Error {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<Error> for Box<dyn std::error::Error> {
    fn from(error: Error) -> Self {
        // Not `error.0`, whose `Debug` form is not the plain message.
        Box::new(PlainError(error))
    }
}

/// An [`Error`] as a standard error. `Error` cannot be one itself, since its `From` impl for every standard error would then
/// conflict with `From<T> for T`.
struct PlainError(Error);

impl std::error::Error for PlainError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        let Self(Error(inner)) = self;
        inner.source()
    }
}

impl fmt::Display for PlainError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

impl fmt::Debug for PlainError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&self.0, formatter)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// What a closure or function may return when it is a scene or a system: nothing, or a [`Result<()>`](Result) so that it can
/// use `?`. An error [ends the game](crate::Context::fail).
#[diagnostic::on_unimplemented(
    message = "a scene or a system returns nothing or `runegrid::Result<()>`, and not `{Self}`",
    note = "if the value is not wanted, end the last line with a semicolon"
)]
pub trait Outcome {
    /// The value as a result.
    ///
    /// # Errors
    ///
    /// The error that the value holds, if any.
    fn into_result(self) -> Result<()>;
}

impl Outcome for () {
    fn into_result(self) -> Result<()> {
        Ok(())
    }
}

// With only one kind of `Result` here, a closure's `Ok(())` needs no type.
impl Outcome for Result<()> {
    fn into_result(self) -> Result<()> {
        self
    }
}

/// A closure that only panics returns `!`.
impl Outcome for Never {
    fn into_result(self) -> Result<()> {
        self
    }
}

/// The type `!`, which stable Rust lets us write only as what a function returns.
type Never = <fn() -> ! as Function>::Output;

pub trait Function {
    type Output;
}

impl<T> Function for fn() -> T {
    type Output = T;
}
