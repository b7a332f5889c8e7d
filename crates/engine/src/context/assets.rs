//! Loading the game's own files by name.

use std::io;
use std::path::Path;
use std::sync::Arc;

use runegrid_art::ArtError;
use runegrid_core::{AssetError, Picture};

use super::Context;
use super::reload::Lifetime;

impl Context {
    /// Loads a PNG, JPEG, GIF or BMP from the game's [`assets`](Self::assets), ready for an `Image`, a `Reel` or a `Sprite`.
    /// This needs the feature `art`.
    ///
    /// Each call reads the file, so load a picture once and keep it. When the file is saved, the images and sprites that show
    /// the picture are drawn from the new one, wherever [`live`](Self::live) would reload.
    ///
    /// # Errors
    ///
    /// An [`ArtError`] that names the file, if it cannot be read, is not a picture, or is too large.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// fn start(cx: &mut Context) -> runegrid::Result<()> {
    ///     let sheet = cx.load_picture("hero.png")?;
    ///     let walk = Reel::from_sheet(&sheet, (16, 16), 0..4, 0.1);
    ///     cx.world.spawn((Position::at((4, 9)), Image::new(walk, vec2(8.0, 4.0))));
    ///     Ok(())
    /// }
    /// ```
    #[doc(alias = "load_image", alias = "load_texture")]
    pub fn load_picture(&self, name: impl AsRef<Path>) -> Result<Arc<Picture>, ArtError> {
        let path = name.as_ref().to_owned();
        let reloader = &self.host.reloader;
        let loaded = reloader.load(&self.assets, |assets| runegrid_art::load_picture(&*assets, &path));
        let picture = Arc::new(loaded.outcome?);

        if let Some(reading) = loaded.reading {
            let old = Arc::downgrade(&picture);
            reloader.add(reading, None, lifetime_of(&picture), move |cx| {
                let new = runegrid_art::load_picture(&*cx.assets, &path)?;
                cx.replacements.set_picture(old.clone(), Arc::new(new));
                Ok(())
            });
        }
        Ok(picture)
    }

    /// Loads a text file from the game's [`assets`](Self::assets). This needs the feature `art`.
    ///
    /// The file is UTF-8, or UTF-16 with a byte-order mark. The mark is left out, and each line ends in `\n`, however it was saved.
    /// To have it read again when it is saved, call this inside [`live`](Self::live).
    ///
    /// # Errors
    ///
    /// An [`AssetError`] that names the file, if it cannot be read or is in another encoding.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let intro = with_start(|cx| {
    ///     let text = cx.load_text("intro.txt")?;
    ///     cx.stage.add(Surface::from_text(text));
    ///     Ok(())
    /// });
    /// let assets = Embedded::new().with("intro.txt", b"Once upon a grid");
    /// let game = Harness::with(intro, Setup { assets: std::rc::Rc::new(assets), ..Setup::default() });
    /// assert!(game.shows("Once upon a grid"));
    /// ```
    #[doc(alias = "read_to_string")]
    pub fn load_text(&self, name: impl AsRef<Path>) -> Result<String, AssetError> {
        let path = name.as_ref();
        let bytes = self.assets.read(path)?;
        let (text, _encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed {
            let cause =
                io::Error::new(io::ErrorKind::InvalidData, "it is not Unicode text; save it as UTF-8");
            return Err(AssetError { path: path.to_owned(), cause });
        }
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }
}

fn lifetime_of(picture: &Arc<Picture>) -> Lifetime {
    let picture = Arc::downgrade(picture);
    Lifetime::While(Box::new(move || picture.strong_count() > 0))
}
