//! Readers and writers of images and cell art.

mod cells;
mod fonts;
mod images;
mod output;

pub use cells::{CellFormat, save_cells, save_cells_in};
pub use fonts::{FontFileError, FontOptions, load_font};
pub use images::{ImageError, MOST_IMAGE_PIXELS, decode_image, image_size, save_png};
pub use output::{WriteError, check_not_an_input, check_writable, write_file};
