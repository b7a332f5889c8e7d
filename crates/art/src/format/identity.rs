//! What a file turns out to be.

use super::ArtFormat;

/// What a file holds, as far as that can be told without knowing the formats of other crates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Art, an image or a banner's font.
    Art(ArtFormat),
    /// An Aseprite file, which can be read as an image or as a [`Sheet`](crate::Sheet).
    Aseprite,
    /// A font for [`load_font`](crate::load_font).
    Font,
    /// A sound, which may be of a kind that cannot be played.
    Sound,
    /// A game's save.
    Save,
    /// A recorded run.
    Replay,
    /// Text that begins as an object of JSON or JSON5 does.
    Json,
    /// Text that begins as XML does.
    Xml,
    /// Any other text, with nothing to mark it as art.
    Text,
    /// A zip archive, as many kinds of document are.
    Zip,
    /// A gzip archive of something other than art or a font.
    Gzip,
    /// Bytes that are not text, and have no known signature.
    Binary,
    /// A file that stands where the real one should be: it is empty, or is a pointer of Git LFS.
    Placeholder,
    /// A known kind of file that Runegrid does not read.
    Foreign,
}

/// A file's content, with its name. [`Sample::identify`](crate::Sample::identify) finds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity {
    /// What the file holds.
    pub content: Content,
    /// What such a file is called in a sentence, such as "a glTF model".
    pub name: &'static str,
}

impl Identity {
    pub(super) const fn new(content: Content, name: &'static str) -> Self {
        Self { content, name }
    }
}

impl From<ArtFormat> for Identity {
    fn from(format: ArtFormat) -> Self {
        Self::new(Content::Art(format), format.name())
    }
}
