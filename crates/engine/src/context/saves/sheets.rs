//! Pictures in a save. A picture is stored by the name of its asset if loading that asset reproduces it, and otherwise as
//! pixels.

use std::sync::{Arc, Weak};

use runegrid_core::{Assets, Picture, PictureSource, Size};
use serde::{Deserialize, Serialize};

/// A picture as it is saved. The names here are part of the save format.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StoredSheet {
    Asset(PictureSource),
    Pixels {
        size: Size,
        #[serde(with = "serde_bytes")]
        rgba: Vec<u8>,
    },
}

/// What is known of the pictures that name an asset, so that no save decodes that asset a second time.
#[derive(Default)]
pub(crate) struct SheetCache {
    checked: Vec<Checked>,
}

/// A picture that has been compared with the asset that it names. The picture cannot change while the weak reference lives.
struct Checked {
    sheet: Weak<Picture>,
    matches_asset: bool,
}

impl SheetCache {
    pub(crate) fn store(&mut self, sheet: &Arc<Picture>, assets: &dyn Assets) -> StoredSheet {
        if let Some(source) = sheet.source()
            && self.matches_asset(sheet, source, assets)
        {
            return StoredSheet::Asset(source.clone());
        }
        StoredSheet::Pixels { size: sheet.size(), rgba: sheet.pixels().as_flattened().to_vec() }
    }

    /// Whether `sheet` is the same as the asset that it names. It is not if it was loaded from other files than the game's, or
    /// has been drawn on since.
    fn matches_asset(&mut self, sheet: &Arc<Picture>, source: &PictureSource, assets: &dyn Assets) -> bool {
        if let Some(known) = self.checked.iter().find(|checked| checked.sheet.as_ptr() == Arc::as_ptr(sheet))
        {
            return known.matches_asset;
        }
        // An asset that cannot be read matches nothing, so the sheet is saved as pixels.
        let matches_asset = read(assets, source).is_ok_and(|asset| asset == **sheet);
        self.remember(Checked { sheet: Arc::downgrade(sheet), matches_asset });
        matches_asset
    }

    fn remember(&mut self, checked: Checked) {
        self.checked.retain(|old| old.sheet.strong_count() > 0);
        self.checked.push(checked);
    }

    pub(crate) fn load(&mut self, stored: StoredSheet, assets: &dyn Assets) -> Result<Arc<Picture>, String> {
        match stored {
            StoredSheet::Asset(source) => self.load_asset(&source, assets),
            StoredSheet::Pixels { size, rgba } => match Picture::from_rgba(size, rgba) {
                Some(picture) => Ok(Arc::new(picture)),
                None => Err("a picture has the wrong number of pixels".to_owned()),
            },
        }
    }

    fn load_asset(&mut self, source: &PictureSource, assets: &dyn Assets) -> Result<Arc<Picture>, String> {
        for checked in &self.checked {
            if checked.matches_asset
                && let Some(sheet) = checked.sheet.upgrade()
                && sheet.source() == Some(source)
            {
                return Ok(sheet);
            }
        }
        let sheet = Arc::new(read(assets, source)?);
        self.remember(Checked { sheet: Arc::downgrade(&sheet), matches_asset: true });
        Ok(sheet)
    }
}

#[cfg(feature = "art")]
fn read(assets: &dyn Assets, source: &PictureSource) -> Result<Picture, String> {
    runegrid_art::reload_picture(assets, source).map_err(|error| error.to_string())
}

#[cfg(not(feature = "art"))]
fn read(_: &dyn Assets, source: &PictureSource) -> Result<Picture, String> {
    Err(format!("reading {} needs the cargo feature `art`", source.path.display()))
}
