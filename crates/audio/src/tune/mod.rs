//! Tunes that are written as text. The manual's page on tunes has the notation.

mod arrange;
mod instruments;
mod notes;
mod player;
mod score;

use std::sync::Arc;

use crate::error::SoundError;
use crate::stream::Source;

/// What is wrong with a tune, and on which line.
struct Fault {
    line: usize,
    cause: String,
}

/// Reads a tune. `name` is what an error calls it.
pub(crate) fn parse(name: &str, text: &str) -> Result<Arc<dyn Source>, SoundError> {
    match score::Score::parse(text).and_then(|score| arrange::arrange(&score)) {
        Ok(tune) => Ok(Arc::new(tune)),
        Err(Fault { line, cause }) => Err(SoundError::Tune { name: name.to_owned(), line, cause }),
    }
}
