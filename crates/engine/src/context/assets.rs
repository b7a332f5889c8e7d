//! Loading the game's own files by name.

use std::io;
use std::path::Path;
use std::sync::Arc;

use runegrid_art::{ArtError, Sheet};
use runegrid_core::{AssetError, Picture, PictureSource};

use super::Context;

impl Context {
    /// Loads a PNG, JPEG, GIF, BMP, TGA or WebP image from the game's [`assets`](Self::assets), ready for an `Image`, a `Reel` or a `Sprite`.
    /// This needs the feature `art`.
    ///
    /// Each call reads the file, so load a picture once and keep it. When the file is saved, the images and sprites that show
    /// the picture are drawn from the new one, wherever [`live`](Self::live) would reload. To paint on the picture, use
    /// `Arc::make_mut`, which makes it your own, so that no save replaces it.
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
        self.load_live_picture(PictureSource { path: name.as_ref().to_owned(), color_key: None })
    }

    /// Loads an Aseprite file, or a sheet that was exported as JSON, from the game's [`assets`](Self::assets). This needs the
    /// feature `art`.
    ///
    /// Each call reads the file, so load a sheet once and keep it. When the file is saved, the images that play its tags get the
    /// new frames and times, wherever [`live`](Self::live) would reload. What the `Sheet` itself says, such as where its slices
    /// are, stays as it was unless it is loaded inside `live`.
    ///
    /// # Errors
    ///
    /// An [`ArtError`] that names the file, if it cannot be read, is damaged, or is too large.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// fn start(cx: &mut Context) -> runegrid::Result<()> {
    ///     let hero = cx.load_sheet("hero.aseprite")?;
    ///     cx.world.spawn((Position::at((4, 9)), hero.image("run", vec2(8.0, 4.0))?));
    ///     Ok(())
    /// }
    /// ```
    #[doc(alias = "load_aseprite", alias = "load_animation")]
    pub fn load_sheet(&self, name: impl AsRef<Path>) -> Result<Sheet, ArtError> {
        self.load_live_sheet(name.as_ref())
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
