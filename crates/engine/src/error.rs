//! One error for a game's `main`.

use std::fmt;

/// Why a game stopped early: whatever was given to [`Context::fail`](crate::Context::fail).
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The result of a game's `main`.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Any error, so that `?` works on all of them in `main`.
///
/// Rust prints the `Debug` form of what `main` returns, so that form is the plain message too.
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
