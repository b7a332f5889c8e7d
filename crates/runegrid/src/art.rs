//! Readers and writers of cell art, images and fonts. This module needs the feature `art`.
//!
//! | To | Use |
//! |---|---|
//! | Load ANSI, REXPaint, Playscii or other cell art, or an image as cells | [`Artwork`] |
//! | Write a title in large letters | [`Banner`] |
//! | Load an image as pixels | [`load_picture`] |
//! | Load an Aseprite file or its JSON sheet, and play its tags | [`Sheet`] |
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

pub use runegrid_art::{
    Ansi, ArtError, ArtErrorKind, ArtFormat, ArtFrame, ArtLayer, ArtOptions, Artwork, Banner, BannerKind,
    CellFormat, Encoding, Fitting, FontOptions, ImageError, ImageFrame, Replacements, Sauce, SauceDate,
    Sheet, Slice, SliceKey, Tag, TagDirection, WriteError, count_frames, decode_frame, decode_frames,
    decode_image, load_font, load_picture, save_cells, save_png, write_file,
};
