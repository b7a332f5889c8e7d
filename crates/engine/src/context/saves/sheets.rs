//! A picture in a save: by the name of its asset if that gives the same picture again, and otherwise as its pixels.

use std::sync::{Arc, Weak};

use runegrid_core::{Assets, Picture, PictureSource, Size};
use serde::{Deserialize, Serialize};

/// The names here are a file format.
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

/// A picture that has been compared with the asset that it names. It cannot change while the weak reference lives.
struct Checked {
    sheet: Weak<Picture>,
    is_its_asset: bool,
}

/// What is known of the pictures that have names, so that no save decodes one a second time.
#[derive(Default)]
pub(crate) struct NamedSheets(Vec<Checked>);

impl NamedSheets {
    pub(crate) fn store(&mut self, sheet: &Arc<Picture>, assets: &dyn Assets) -> StoredSheet {
        match sheet.source() {
            Some(source) if self.is_its_asset(sheet, source, assets) => StoredSheet::Asset(source.clone()),
            _ => StoredSheet::Pixels { size: sheet.size(), rgba: sheet.pixels().as_flattened().to_vec() },
        }
    }

    /// It is not if it was loaded from other files than the game's, or has been drawn on since.
    fn is_its_asset(&mut self, sheet: &Arc<Picture>, source: &PictureSource, assets: &dyn Assets) -> bool {
        if let Some(checked) = self.0.iter().find(|checked| checked.sheet.as_ptr() == Arc::as_ptr(sheet)) {
            return checked.is_its_asset;
        }
        let is_its_asset = read(assets, source).is_ok_and(|asset| asset == **sheet);
        self.remember(sheet, is_its_asset);
        is_its_asset
    }

    fn remember(&mut self, sheet: &Arc<Picture>, is_its_asset: bool) {
        self.0.retain(|checked| checked.sheet.strong_count() > 0);
        self.0.push(Checked { sheet: Arc::downgrade(sheet), is_its_asset });
    }

    pub(crate) fn load(&mut self, stored: StoredSheet, assets: &dyn Assets) -> Result<Arc<Picture>, String> {
        let source = match stored {
            StoredSheet::Asset(source) => source,
            StoredSheet::Pixels { size, rgba } => {
                let picture =
                    Picture::from_rgba(size, rgba).ok_or("a picture has the wrong number of pixels")?;
                return Ok(Arc::new(picture));
            }
        };
        let assets_in_use = self.0.iter().filter(|checked| checked.is_its_asset);
        let mut in_use = assets_in_use.filter_map(|checked| checked.sheet.upgrade());
        if let Some(sheet) = in_use.find(|sheet| sheet.source() == Some(&source)) {
            return Ok(sheet);
        }
        let sheet = Arc::new(read(assets, &source)?);
        self.remember(&sheet, true);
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
