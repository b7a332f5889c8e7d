//! The images of one map: each is decoded once, and all count against one limit.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use runegrid_art::{decode_image, image_size};
use runegrid_core::{Assets, Color, Picture, PictureSource};

use crate::error::{Place, Result};
use crate::limits::Budget;

/// A picture, or why there is none. Whether that is an error depends on whether the map shows it.
pub(crate) type Loaded = std::result::Result<Arc<Picture>, String>;

pub(crate) struct Images<'a> {
    assets: &'a dyn Assets,
    by_key: HashMap<ImageKey, Loaded>,
    pixel_budget: Budget,
    file_budget: Budget,
    damaged_budget: Budget,
    /// Images past this many pixels in all are only measured, and left blank.
    max_decoded_pixels: u64,
}

/// References with equal keys share one picture.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct ImageKey {
    pub(crate) path: PathBuf,
    /// The colour that is made transparent.
    pub(crate) color_key: Option<Color>,
}

impl<'a> Images<'a> {
    /// A map whose images have more pixels than this is validated in full before the rest of its images are decoded, so that
    /// refusing it stays cheap.
    const MAX_FIRST_PASS_PIXELS: u64 = 1 << 23;

    /// Calls `read`, which reads a map. If the map has large images, they are blank in that call, and there is a second.
    pub(crate) fn with<T>(assets: &'a dyn Assets, read: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let mut images = Self::new(assets, Self::MAX_FIRST_PASS_PIXELS);
        let first_pass = read(&mut images)?;
        if images.pixel_budget.used() <= images.max_decoded_pixels {
            return Ok(first_pass);
        }
        drop(first_pass);
        images = Self::new(assets, u64::MAX);
        read(&mut images)
    }

    fn new(assets: &'a dyn Assets, max_decoded_pixels: u64) -> Self {
        Self {
            assets,
            by_key: HashMap::new(),
            pixel_budget: Budget::pixels(),
            file_budget: Budget::image_files(),
            damaged_budget: Budget::damaged_images(),
            max_decoded_pixels,
        }
    }

    /// The picture in the file that `referrer` names. The only errors are the limits.
    pub(crate) fn load(&mut self, referrer: Place, key: ImageKey) -> Result<Loaded> {
        if let Some(known) = self.by_key.get(&key) {
            return Ok(known.clone());
        }
        self.file_budget.spend(1, referrer)?;

        let name = key.path.display();
        let loaded = match self.assets.read(&key.path) {
            Ok(bytes) => match self.decode(referrer, &bytes, key.color_key)? {
                Ok(picture) => {
                    let source = PictureSource { path: key.path.clone(), color_key: key.color_key };
                    Ok(Arc::new(picture.with_source(source)))
                }
                Err(cause) => {
                    self.damaged_budget.spend(bytes.len() as u64, referrer)?;
                    Err(format!("{name}: {cause}"))
                }
            },
            Err(error) => Err(format!("cannot read the image {name}: {}", error.cause)),
        };
        self.by_key.insert(key, loaded.clone());
        Ok(loaded)
    }

    /// The picture in `bytes`, which the map's own file holds at `place`.
    pub(crate) fn load_embedded(
        &mut self,
        place: Place,
        bytes: &[u8],
        color_key: Option<Color>,
    ) -> Result<Loaded> {
        match self.decode(place, bytes, color_key)? {
            Ok(picture) => Ok(Ok(Arc::new(picture))),
            Err(cause) => Ok(Err(format!("the embedded image: {cause}"))),
        }
    }

    fn decode(
        &mut self,
        referrer: Place,
        bytes: &[u8],
        color_key: Option<Color>,
    ) -> Result<std::result::Result<Picture, runegrid_art::ImageError>> {
        let size = match image_size(bytes) {
            Ok(size) => size,
            Err(cause) => return Ok(Err(cause)),
        };
        self.pixel_budget.spend(size.area(), referrer)?;
        if self.pixel_budget.used() > self.max_decoded_pixels {
            // A blank picture's memory is never touched, so the system does not really allocate it.
            return Ok(Ok(Picture::new(size)));
        }

        let mut decoded = decode_image(bytes);
        if let Ok(picture) = &mut decoded
            && let Some(color_key) = color_key
        {
            picture.clear_color(color_key);
        }
        Ok(decoded)
    }
}
