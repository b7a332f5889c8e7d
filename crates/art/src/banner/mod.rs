//! Fonts of large letters.

mod figlet;
mod thedraw;

use std::path::Path;

use runegrid_core::{Assets, Style, Surface};

use crate::error::{ArtError, ArtErrorKind, parse_file};
use crate::format::ArtFormat;

const MAX_SPACING: i32 = 255;

/// What a [`Banner`]'s letters are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BannerKind {
    /// TheDraw's lines, in any colour.
    Outline,
    /// TheDraw's glyphs, in any colour.
    Block,
    /// TheDraw's glyphs, in colours of their own.
    Color,
    /// The characters of a FIGlet or TOIlet font, whose letters may overlap. A TOIlet font may have colours of its own.
    Figlet,
}

/// A font whose letters are many cells large, for titles. It comes from a FIGlet `.flf`, TOIlet `.tlf` or TheDraw `.tdf` file.
///
/// [`load`](Self::load) the font, and [`draw`](Self::draw) some text to get a `Surface` of just that text's size, with a
/// transparent background. Keep the surface, and show it in a `Node` or with `Canvas::blend_from`. A TheDraw file may hold
/// many fonts, and [`load_all`](Self::load_all) returns them all. It needs the feature `art` of `runegrid`.
///
/// # Traps
///
/// - Many fonts have only capitals, and no digits or punctuation. [`has`](Self::has) checks for a character. A TheDraw font
///   takes a missing letter from the other case, and leaves a gap for any other. A FIGlet font leaves it out, as `figlet` does.
/// - Where a font has its own colours, it ignores the foreground that `draw` is given.
/// - Text is not wrapped. Begin another line with `\n`.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// # let mut file = b"\x13TheDraw FONTS file\x1a\x55\xaa\0\xff\x04Tiny\0\0\0\0\0\0\0\0\0\0\0\0\x01\x01\x10\0".to_vec();
/// # for letter in b'!'..=b'~' {
/// #     file.extend(match letter { b'H' => [0, 0], b'I' => [10, 0], _ => [255, 255] });
/// # }
/// # file.extend(b"\x03\x02\xdb\xdc\xdb\r\xdb \xdb\0\x01\x02\xdb\r\xdb\0");
/// # let assets = Embedded::new().with("tiny.tdf", file);
/// // In a scene, the assets are `&*cx.assets`. This font has only an H and an I.
/// let banner = Banner::load(&assets, "tiny.tdf")?;
/// assert!(!banner.has('?'));
///
/// let title = banner.draw("Hi", Color::GOLD)?;
/// assert_eq!(title.text_rows(), [
///     "█▄█ █",
///     "█ █ █",
/// ]);
/// # Ok::<(), runegrid::Error>(())
/// ```
#[doc(alias("TheDraw", "tdf", "FIGlet", "TOIlet", "flf", "tlf", "BigText"))]
#[derive(Clone, Debug)]
pub struct Banner {
    /// What the font's maker called it. A FIGlet font has the name of its file, without the extension.
    pub name: String,
    /// What the font's letters are made of.
    pub kind: BannerKind,
    /// The number of empty columns between two letters.
    ///
    /// A FIGlet font has 0, which leaves the fit of its letters to its own rules. With more, they keep their full widths.
    pub spacing: i32,
    font: Font,
}

#[derive(Clone, Debug)]
enum Font {
    TheDraw(thedraw::Font),
    Figlet(figlet::Font),
}

impl Banner {
    /// Loads a FIGlet or TOIlet font, which may be zipped, or the first font of a TheDraw file.
    ///
    /// The format is detected from the file's content.
    ///
    /// # Errors
    ///
    /// An [`ArtError`] if the file cannot be read, is in none of these formats, or has a font that is damaged, cut short or
    /// too large.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self, ArtError> {
        let mut fonts = Self::load_all(assets, path)?;
        Ok(fonts.swap_remove(0))
    }

    /// Loads all the fonts of a file. A FIGlet or TOIlet file has one, and a TheDraw file has at least one.
    ///
    /// # Errors
    ///
    /// Those of [`load`](Self::load).
    pub fn load_all(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Vec<Self>, ArtError> {
        let path = path.as_ref();
        parse_file(assets, path, |bytes| read(path, bytes))
    }

    /// Whether the font can draw `character`, which in a TheDraw font may be of either case. White space counts.
    pub fn has(&self, character: char) -> bool {
        let has_letter = match &self.font {
            Font::TheDraw(font) => font.has(character),
            Font::Figlet(font) => font.has(character),
        };
        has_letter || character.is_whitespace()
    }

    /// Draws `text` in the font's letters, on a new transparent surface that just holds it.
    ///
    /// `style` gives the colours that the font does not. Each line is flush left, also in a font that runs from right to left.
    ///
    /// # Errors
    ///
    /// [`ArtErrorKind::TooLarge`] if the surface would pass [`Artwork::MAX_CELLS`](crate::Artwork::MAX_CELLS), or
    /// 65,535 cells on a side.
    pub fn draw(&self, text: &str, style: impl Into<Style>) -> Result<Surface, ArtErrorKind> {
        let spacing = self.spacing.clamp(0, MAX_SPACING);
        match &self.font {
            Font::TheDraw(font) => font.draw(text, spacing, style.into()),
            Font::Figlet(font) => font.draw(text, spacing as usize, style.into()),
        }
    }

    fn from_thedraw(font: thedraw::Font) -> Self {
        Self { name: font.name.clone(), kind: font.kind, spacing: font.spacing, font: Font::TheDraw(font) }
    }

    fn from_figlet(font: figlet::Font, path: &Path) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, kind: BannerKind::Figlet, spacing: 0, font: Font::Figlet(font) }
    }
}

fn read(path: &Path, bytes: &[u8]) -> Result<Vec<Banner>, ArtErrorKind> {
    if bytes.starts_with(thedraw::FILE_MAGIC) {
        return Ok(thedraw::read(bytes)?.into_iter().map(Banner::from_thedraw).collect());
    }
    if let Some(font) = figlet::read(bytes)? {
        return Ok(vec![Banner::from_figlet(font, path)]);
    }

    let wanted = match ArtFormat::of(path) {
        Some(ArtFormat::TheDraw) => ArtFormat::TheDraw,
        _ => ArtFormat::Figlet,
    };
    wanted.check(bytes)?;
    Err(ArtErrorKind::Other(format!("it does not begin as {} does", wanted.name())))
}
