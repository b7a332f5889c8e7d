//! Readers and writers of cell art, images and fonts. It needs the feature `art` of `runegrid`.
//!
//! | To | Use |
//! |---|---|
//! | Load ANSI, REXPaint, Playscii or other cell art, or an image as cells | [`Artwork`] |
//! | Write a title in large letters | [`Banner`] |
//! | Load an image as pixels | [`load_picture`] |
//! | Load a font for a window or a screenshot | [`load_font`] |
//! | Draw ANSI art a little at a time | [`Ansi`] |
//! | Write cells or pixels to a file | [`save_cells`], [`save_png`] |
//!
//! ```
//! use runegrid::prelude::*;
//!
//! let assets = Embedded::new().with("sign.ans", b"\x1b[1;33m\xdb\xdb Inn");
//! let sign = Artwork::load(&assets, "sign.ans")?.surface();
//! assert_eq!(sign.text_rows(), ["██ Inn"]);
//! # Ok::<(), runegrid::Error>(())
//! ```

mod ansi;
mod artwork;
mod banner;
mod budget;
mod bytes;
mod encoding;
mod error;
mod fitting;
mod fonts;
mod format;
mod images;
mod limits;
mod options;
mod palette;
mod read;
mod sauce;
mod shapes;
mod substitutes;
mod write;

pub use ansi::Ansi;
pub use artwork::{ArtFrame, ArtLayer, Artwork};
pub use banner::{Banner, BannerKind};
pub use encoding::Encoding;
pub use error::{ArtError, ArtErrorKind};
pub use fitting::Fitting;
pub use fonts::{FontOptions, load_font};
pub use format::ArtFormat;
pub use images::{
    ImageError, ImageFrame, decode_frames, decode_image, image_size, load_picture, reload_picture, save_png,
};
pub use limits::MAX_IMAGE_PIXELS;
pub use options::ArtOptions;
pub use runegrid_files::{WriteError, check_not_an_input, write_file};
pub use sauce::{Sauce, SauceDate};
pub use write::{CellFormat, Replacements, save_cells};
