//! Readers and writers of cell art, images and fonts. Games use them through `runegrid::art`.

mod ansi;
mod artwork;
mod aseprite;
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
mod pictures;
mod read;
mod sauce;
mod shapes;
mod sheet;
mod slice;
mod substitutes;
mod tag;
mod write;

pub use ansi::Ansi;
pub use artwork::{ArtFrame, ArtLayer, Artwork};
pub use banner::{Banner, BannerKind};
pub use encoding::Encoding;
pub use error::{ArtError, ArtErrorKind};
pub use fitting::Fitting;
pub use fonts::{FontOptions, load_font};
pub use format::{ArtFormat, Content, Identity, Sample};
pub use images::{
    ImageError, ImageFrame, count_frames, decode_first_frames, decode_frame, decode_frames, decode_image,
    image_size, max_frame_count, save_png,
};
pub use limits::MAX_IMAGE_PIXELS;
pub use options::ArtOptions;
pub use pictures::{load_picture, reload_picture};
pub use runegrid_files::{WriteError, check_not_an_input, write_file};
pub use sauce::{Sauce, SauceDate};
pub use sheet::Sheet;
pub use slice::{Slice, SliceKey};
pub use tag::{Tag, TagDirection};
pub use write::{CellFormat, Replacements, save_cells};
