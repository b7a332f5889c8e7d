//! Choosing the reader for a file.

mod binary;
mod image;
mod playscii;
mod rexpaint;
mod sadconsole;

use std::path::Path;

use runegrid_core::Assets;

use crate::ansi::Ansi;
use crate::artwork::Artwork;
use crate::error::{ArtError, ArtErrorKind, parse_file};
use crate::format::ArtFormat;
use crate::options::ArtOptions;
use crate::sauce;

impl Artwork {
    /// Loads a file of cell art, or an image as cells.
    ///
    /// The file's content gives its [format](ArtFormat), and where that does not tell, the extension of `path` does. Text
    /// with an unknown extension is read as ANSI art.
    ///
    /// # Errors
    ///
    /// An [`ArtError`] that names the file, with one of these causes:
    ///
    /// - [`ArtErrorKind::WrongFormat`] if the file is empty, is a banner's font, or is plainly not art.
    /// - [`ArtErrorKind::Truncated`] if it is cut short. ANSI art and `.bin` state no length, so they show as far as they go.
    /// - [`ArtErrorKind::TooLarge`] if it has more than [`MAX_CELLS`](Self::MAX_CELLS).
    /// - [`ArtErrorKind::Other`] if it, or a file that it names, cannot be read or is damaged.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self, ArtError> {
        Self::load_with(assets, path, &ArtOptions::default())
    }

    /// Loads a file of cell art or an image, with `options` for its encoding, its width, or how it becomes cells.
    ///
    /// # Errors
    ///
    /// Those of [`load`](Self::load), and [`ArtErrorKind::Other`] if an image does not hold from 1 to 16,384 frames of
    /// the size in [`ArtOptions::sheet`].
    pub fn load_with(
        assets: &dyn Assets,
        path: impl AsRef<Path>,
        options: &ArtOptions,
    ) -> Result<Self, ArtError> {
        let path = path.as_ref();
        parse_file(assets, path, |bytes| read(assets, path, bytes, options))
    }
}

fn read(
    assets: &dyn Assets,
    path: &Path,
    bytes: &[u8],
    options: &ArtOptions,
) -> Result<Artwork, ArtErrorKind> {
    let format = ArtFormat::of_file(path, bytes, options)?;
    match format {
        ArtFormat::Ansi => read_ansi(bytes, options),
        ArtFormat::Binary => binary::read_bin(bytes, options.columns),
        ArtFormat::XBin => binary::read_xbin(bytes),
        ArtFormat::RexPaint => rexpaint::read(bytes),
        ArtFormat::Playscii => playscii::read(assets, path, bytes),
        ArtFormat::SadConsole => sadconsole::read(bytes),
        ArtFormat::Image => image::read(bytes, options),
        ArtFormat::TheDraw | ArtFormat::Figlet => {
            Err(ArtErrorKind::WrongFormat { found: format.name(), wanted: "a picture" })
        }
    }
}

fn read_ansi(bytes: &[u8], options: &ArtOptions) -> Result<Artwork, ArtErrorKind> {
    let (mut ansi, body) = Ansi::for_file(bytes, options);
    ansi.feed(body)?;
    ansi.finish()?;
    let file = sauce::split(bytes);
    Ok(Artwork { sauce: file.sauce, named_font: file.font, ..Artwork::from(ansi.into_surface()) })
}
