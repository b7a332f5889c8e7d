//! TheDraw's fonts of large letters.

use std::path::Path;

use runegrid_core::{Assets, Cell, Point, Size, Style, Surface, cp437};

use crate::error::{ArtError, Budget, Fault, reading, take, take_array};
use crate::palette;
use crate::read::ArtFormat;

const FILE_START: &[u8] = b"\x13TheDraw FONTS file\x1a";
const FONT_START: &[u8] = b"\x55\xaa\x00\xff";
/// What the letters `A` to `N` stand for in an outline font.
const OUTLINE: [char; 14] = ['═', '─', '│', '║', '╒', '╗', '╓', '┐', '╚', '╛', '└', '╜', '╡', '╟'];

/// What a [`Banner`]'s letters are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BannerKind {
    /// Lines, in any colour.
    Outline,
    /// Any glyphs, in any colour.
    Block,
    /// Any glyphs, in colours of their own.
    Color,
}

/// A font whose letters are many cells large, from a TheDraw `.tdf` file.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_art::*;
/// fn title(assets: &dyn Assets) -> Result<Surface, Box<dyn std::error::Error>> {
///     Ok(Banner::load(assets, "fire.tdf")?.draw("Hello", Color::GOLD)?)
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Banner {
    /// What its maker called it.
    pub name: String,
    /// What its letters are made of.
    pub kind: BannerKind,
    /// The columns between two letters.
    pub spacing: i32,
    /// Where in `data` each letter from `!` to `~` begins.
    starts: Vec<Option<usize>>,
    data: Vec<u8>,
}

impl Banner {
    /// The first font of a file.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self, ArtError> {
        Ok(Self::load_all(assets, path)?.swap_remove(0))
    }

    /// All the fonts of a file. There is one at least.
    pub fn load_all(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Vec<Self>, ArtError> {
        reading(assets, path.as_ref(), |bytes| {
            ArtFormat::TheDraw.check(bytes)?;
            let mut rest = bytes
                .strip_prefix(FILE_START)
                .ok_or_else(|| Fault::other("it does not begin as a TheDraw font does"))?;
            let mut fonts = vec![Self::read(&mut rest)?];
            // After the last there may be padding, or a SAUCE record.
            while rest.first() == FONT_START.first() {
                fonts.push(Self::read(&mut rest)?);
            }
            Ok(fonts)
        })
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, Fault> {
        if take(bytes, FONT_START.len())? != FONT_START {
            return Err(Fault::other("a font in it is damaged"));
        }
        let [length, name @ .., _, _, _, _, kind, spacing] = take_array::<19>(bytes)?;
        let name: String = name
            .iter()
            .take(length.into())
            .take_while(|&&byte| byte != 0)
            .map(|&byte| cp437::to_char(byte))
            .collect();
        let kinds = [BannerKind::Outline, BannerKind::Block, BannerKind::Color];
        let kind = *kinds.get(usize::from(kind)).ok_or_else(|| {
            Fault::Other(format!("the font \"{name}\" is of type {kind}, which TheDraw does not have"))
        })?;
        let length = usize::from(u16::from_le_bytes(take_array(bytes)?));
        let start = |&start: &[u8; 2]| {
            Some(usize::from(u16::from_le_bytes(start))).filter(|start| start + 2 <= length)
        };
        let starts = take(bytes, 2 * 94)?.as_chunks().0.iter().map(start).collect();
        Ok(Self {
            name: name.trim().to_owned(),
            kind,
            spacing: spacing.into(),
            starts,
            data: take(bytes, length)?.to_vec(),
        })
    }

    /// The width of a letter, and its bytes. One that is missing is taken from the other case.
    fn letter(&self, character: char) -> Option<(i32, &[u8])> {
        let start = |character: char| *self.starts.get((character as usize).checked_sub('!' as usize)?)?;
        let start = [character, character.to_ascii_uppercase(), character.to_ascii_lowercase()]
            .into_iter()
            .find_map(start)?;
        Some((self.data[start].into(), &self.data[start + 2..]))
    }

    /// Whether it can draw `character`.
    pub fn has(&self, character: char) -> bool {
        character.is_whitespace() || self.letter(character).is_some()
    }

    /// Calls `put` with each cell of a letter, and gives its size. The rows are counted, as some fonts state too few.
    fn trace(&self, (width, bytes): (i32, &[u8]), style: Style, put: &mut impl FnMut(Point, Cell)) -> Size {
        let (mut bytes, mut at, mut size, colors) =
            (bytes.iter().copied(), Point::ZERO, Size::new(width, 1), palette::vga());
        while let Some(code @ 1..) = bytes.next() {
            let cell = match (code, self.kind) {
                (b'\r', _) => {
                    at = Point::new(0, at.y + 1);
                    continue;
                }
                // It marks a row that hangs below the line.
                (b'&', _) => continue,
                (_, BannerKind::Outline) => {
                    Cell::new(*OUTLINE.get(usize::from(code.wrapping_sub(b'A'))).unwrap_or(&' '), style)
                }
                (_, BannerKind::Block) => Cell::new(cp437::to_char(code), style),
                (_, BannerKind::Color) => {
                    let attribute = usize::from(bytes.next().unwrap_or(0));
                    let back = if attribute < 16 { style.background } else { Some(colors[attribute >> 4]) };
                    Cell::new(
                        cp437::to_char(code),
                        Style { foreground: Some(colors[attribute & 15]), background: back, ..style },
                    )
                }
            };
            if !cell.is_blank() || cell.background != Cell::EMPTY.background {
                put(at, cell);
            }
            at.x += 1;
            size = Size::new(size.width.max(at.x), at.y + 1);
        }
        size
    }

    fn lay_out(&self, text: &str, style: Style, mut put: impl FnMut(Point, Cell)) -> Result<Size, Fault> {
        let gap = ['a', 'i', '1']
            .into_iter()
            .find_map(|character| self.letter(character))
            .map_or(2, |(width, _)| (width + 1) / 2);
        let mut all = Size::new(1, 0);
        for line in text.lines() {
            let mut corner = Point::new(0, all.height + i32::from(all.height > 0));
            all.height = corner.y + 1;
            for letter in line.chars().map(|character| self.letter(character)) {
                let size = letter.map_or(Size::new(gap, 1), |letter| {
                    self.trace(letter, style, &mut |at, cell| put(corner + at, cell))
                });
                all = Budget::new().spend(Size::new(
                    all.width.max(corner.x + size.width),
                    all.height.max(corner.y + size.height),
                ))?;
                corner.x += size.width + self.spacing.clamp(0, 255);
            }
        }
        Ok(Size::new(all.width, all.height.max(1)))
    }

    /// `text` in its letters, on transparency. `style` gives the colours that the font does not. A character that it
    /// [lacks](Self::has) leaves a gap.
    pub fn draw(&self, text: &str, style: impl Into<Style>) -> Result<Surface, Fault> {
        let style = style.into();
        let size = self.lay_out(text, style, |_, _| ())?;
        let mut cells =
            Surface::filled(size, Cell::new(' ', Style { background: style.background, ..Style::new() }));
        self.lay_out(text, style, |at, cell| cells.set(at, cell))?;
        Ok(cells)
    }
}
