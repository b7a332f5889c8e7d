//! Reading the images of tilesets, tiles and image layers.

use std::sync::Arc;

use runegrid_art::{decode_image, image_size};
use runegrid_core::{Color, Picture, PictureSource};

use super::encoding::decode_base64;
use super::error::Result;
use super::node::Node;
use super::{ImageKey, Reader};

impl Reader<'_> {
    /// The image of a tileset, tile or image layer, with its colour key made transparent.
    pub(super) fn read_image(&mut self, owner: &Node) -> Result<Option<Arc<Picture>>> {
        // XML has the image in an element of its own, and JSON in the owner's fields.
        if owner.is_xml()
            && let Some(element) = owner.child("image")?
        {
            return self.read_image_element(&element);
        }
        let path = owner.path("image")?;
        let color_key = owner.color("transparentcolor")?;
        let Some(path) = path else { return Ok(None) };
        self.image_file(owner, ImageKey { path, color_key }).map(Some)
    }

    fn read_image_element(&mut self, element: &Node) -> Result<Option<Arc<Picture>>> {
        let path = element.path("source")?;
        let color_key = element.color("trans")?;
        if let Some(path) = path {
            return self.image_file(element, ImageKey { path, color_key }).map(Some);
        }

        let Some(embedded) = element.child("data")? else { return Ok(None) };
        let bytes = decode_base64(&embedded)?;
        let picture = self.decode_picture(element, "the embedded image", &bytes, color_key)?;
        Ok(Some(Arc::new(picture)))
    }

    /// The picture in a file, which is read only the first time.
    fn image_file(&mut self, referrer: &Node, key: ImageKey) -> Result<Arc<Picture>> {
        if let Some(known) = self.images.get(&key) {
            return Ok(Arc::clone(known));
        }
        let bytes = self.fetch(referrer, "image", &key.path)?;
        let picture = self.decode_picture(referrer, &key.path.to_string_lossy(), &bytes, key.color_key)?;
        let source = PictureSource { path: key.path.clone(), color_key: key.color_key };
        let picture = Arc::new(picture.with_source(source));
        self.images.insert(key, Arc::clone(&picture));
        Ok(picture)
    }

    fn decode_picture(
        &mut self,
        referrer: &Node,
        name: &str,
        bytes: &[u8],
        color_key: Option<Color>,
    ) -> Result<Picture> {
        let to_map_error = |error| referrer.error(format!("{name}: {error}"));
        let size = image_size(bytes).map_err(to_map_error)?;
        self.pixel_budget.spend(size.area(), referrer)?;
        if self.pixel_budget.used() > self.max_decoded_pixels {
            // A blank picture's memory is never touched, so the system does not really allocate it.
            return Ok(Picture::new(size));
        }

        let mut picture = decode_image(bytes).map_err(to_map_error)?;
        if let Some(color_key) = color_key {
            picture.clear_color(color_key);
        }
        Ok(picture)
    }
}
