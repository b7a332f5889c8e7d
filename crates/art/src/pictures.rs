//! Loading pictures by name.

use std::path::Path;

use runegrid_core::{Assets, Picture, PictureSource};

use crate::error::{ArtError, ArtErrorKind, parse_file};
use crate::images::decode_image;
use crate::sheet::SheetSource;

/// Loads a PNG, JPEG, GIF, BMP, TGA, WebP or Aseprite file as pixels, for a sprite or an `Image`.
///
/// The format is detected from the file's content. For an animation this returns the first frame;
/// [`Sheet`](crate::Sheet) plays them all. To have an image as cells, use
/// [`Artwork::load`](crate::Artwork::load).
///
/// The picture remembers `path`, so a saved game stores the path instead of the pixels. Each call reads and decodes the
/// file again, so load a picture once and keep it. It needs the feature `art` of `runegrid`.
///
/// # Errors
///
/// An [`ArtError`] if the file cannot be read, is damaged or in another format, or has more than
/// [`MAX_IMAGE_PIXELS`](crate::MAX_IMAGE_PIXELS).
///
/// # Examples
///
/// ```
/// use runegrid::art::load_picture;
/// use runegrid::prelude::*;
///
/// # let one_red_pixel = b"GIF89a\x01\0\x01\0\x80\0\0\xff\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
/// // In a scene, the assets are `&*cx.assets`.
/// let assets = Embedded::new().with("dot.gif", one_red_pixel);
///
/// let dot = load_picture(&assets, "dot.gif")?;
/// assert_eq!(dot.size(), Size::new(1, 1));
/// assert_eq!(dot.get((0, 0)), Color::RED);
/// # Ok::<(), runegrid::Error>(())
/// ```
#[doc(alias("load_image", "load_texture"))]
pub fn load_picture(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Picture, ArtError> {
    reload_picture(assets, &PictureSource { path: path.as_ref().to_owned(), color_key: None })
}

/// Loads again the picture that had this [`source`](Picture::source), with its colour key made transparent.
///
/// # Errors
///
/// An [`ArtError`], in the same cases as [`load_picture`].
pub fn reload_picture(assets: &dyn Assets, source: &PictureSource) -> Result<Picture, ArtError> {
    let mut picture = match SheetSource::parse(&source.path) {
        Some(sheet) => sheet.load_picture(assets)?,
        None => parse_file(assets, &source.path, |bytes| decode_image(bytes).map_err(ArtErrorKind::other))?,
    };
    if let Some(key) = source.color_key {
        picture.clear_color(key);
    }
    Ok(picture.with_source(source.clone()))
}
