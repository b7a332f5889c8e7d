//! Readers and writers of cell art, images and fonts.
//!
//! ```
//! # use runegrid_art::*;
//! # use runegrid_core::*;
//! let assets = Embedded::new().with("sign.ans", b"\x1b[1;33m\xdb\xdb Inn");
//! let sign = Artwork::load(&assets, "sign.ans")?.surface();
//! assert_eq!(sign.text_rows(), ["██ Inn"]);
//! # Ok::<(), ArtError>(())
//! ```

mod ansi;
mod artwork;
mod banner;
mod error;
mod fonts;
mod images;
mod likeness;
mod palette;
mod read;
mod sauce;
mod write;

pub use ansi::{Ansi, Encoding};
pub use artwork::{ArtFrame, ArtLayer, Artwork};
pub use banner::{Banner, BannerKind};
pub use error::{ArtError, Fault};
pub use fonts::{FontOptions, load_font};
pub use images::{
    ImageError, MAX_IMAGE_PIXELS, decode_frames, decode_image, image_size, load_picture, reload_picture,
    save_png,
};
pub use read::{ArtFormat, ArtOptions, Fitting};
pub use runegrid_files::{WriteError, check_not_an_input, write_file};
pub use sauce::Sauce;
pub use write::{CellFormat, Replacements, save_cells};
