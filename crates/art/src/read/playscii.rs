//! Playscii's `.psci`, with the character set and the palette that it names.

use std::collections::HashSet;
use std::iter;
use std::path::{Path, PathBuf};

use runegrid_core::{Assets, Attributes, Cell, Color, Flip, Glyph, Picture, Size, Style, Surface};
use runegrid_raster::{Font, SheetGrid, SheetLayout};
use serde::Deserialize;

use crate::artwork::{ArtFrame, ArtLayer, Artwork};
use crate::budget::CellBudget;
use crate::bytes::{decode_text, with_unix_newlines};
use crate::error::ArtErrorKind;
use crate::images::decode_image;

const CHARSETS_FOLDER: &str = "charsets";
const PALETTES_FOLDER: &str = "palettes";
/// How many folders up a character set or a palette is looked for.
const MAX_LEVELS_UP: usize = 8;
const MAX_COLORS: usize = 1024;
/// The most columns, and the most rows, of tiles in a character set.
const MAX_CHARSET_SIDE: i32 = 256;
const DEFAULT_FRAME_SECONDS: f32 = 0.1;

#[derive(Deserialize)]
struct File {
    width: i32,
    height: i32,
    charset: String,
    palette: String,
    frames: Vec<Frame>,
}

#[derive(Deserialize)]
struct Frame {
    delay: Option<f32>,
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
struct Layer {
    #[serde(default)]
    name: String,
    visible: Option<Switch>,
    #[serde(default)]
    z: f32,
    tiles: Vec<Tile>,
}

/// A Boolean, which some files write as `true` or `false`, and others as 1 or 0.
#[derive(Deserialize)]
#[serde(untagged)]
enum Switch {
    Bool(bool),
    Number(u8),
}

#[derive(Deserialize)]
struct Tile {
    /// An index into the character set.
    char: u16,
    /// An index into the palette, as is `bg`.
    fg: u16,
    bg: u16,
    #[serde(default)]
    xform: u8,
}

impl Tile {
    fn flip(&self) -> Flip {
        match self.xform {
            // One, two and three quarter turns clockwise.
            1 => Flip::DIAGONAL | Flip::HORIZONTAL,
            2 => Flip::HORIZONTAL | Flip::VERTICAL,
            3 => Flip::DIAGONAL | Flip::VERTICAL,
            // Mirrors: along the two axes, and then along the two diagonals.
            4 => Flip::HORIZONTAL,
            5 => Flip::VERTICAL,
            6 => Flip::DIAGONAL,
            7 => Flip::all(),
            _ => Flip::empty(),
        }
    }
}

pub(super) fn read(assets: &dyn Assets, path: &Path, bytes: &[u8]) -> Result<Artwork, ArtErrorKind> {
    let file = File::parse(bytes)?;
    file.check_sizes()?;

    let charset = Charset::load(assets, path, &file.charset)?;
    let painter = Painter {
        size: file.size(),
        palette: load_palette(assets, path, &file.palette)?,
        tile_has_pixels: charset
            .font
            .glyphs()
            .into_iter()
            .map(|tile| has_pixels(&charset.font, tile))
            .collect(),
    };
    Ok(Artwork {
        named_font: None,
        frames: file.frames.into_iter().map(|frame| painter.frame(frame)).collect(),
        font: Some(charset.font),
        sauce: None,
        tile_characters: Some(charset.characters),
    })
}

impl File {
    fn parse(bytes: &[u8]) -> Result<Self, ArtErrorKind> {
        match serde_json::from_str(&decode_text(bytes)) {
            Ok(file) => Ok(file),
            Err(error) if error.is_eof() => Err(ArtErrorKind::Truncated),
            Err(error) => Err(ArtErrorKind::Other(format!("not Playscii art: {error}"))),
        }
    }

    fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }

    fn check_sizes(&self) -> Result<(), ArtErrorKind> {
        if self.frames.is_empty() || self.frames.iter().any(|frame| frame.layers.is_empty()) {
            return Err(ArtErrorKind::other("it has no frames, or a frame with no layers"));
        }
        let size = self.size();
        let mut budget = CellBudget::new();
        for layer in self.frames.iter().flat_map(|frame| &frame.layers) {
            budget.spend(size)?;
            let count = layer.tiles.len();
            if count as u64 != size.area() {
                let message =
                    format!("the layer \"{}\" has {count} tiles, and the art is {size}", layer.name);
                return Err(ArtErrorKind::Other(message));
            }
        }
        Ok(())
    }
}

/// Turns the file's tiles into cells.
struct Painter {
    size: Size,
    palette: Vec<Color>,
    /// For each tile of the character set, whether it draws anything.
    tile_has_pixels: Vec<bool>,
}

impl Painter {
    fn frame(&self, mut frame: Frame) -> ArtFrame {
        frame.layers.sort_by(|one, other| one.z.total_cmp(&other.z));
        ArtFrame {
            layers: frame.layers.into_iter().map(|layer| self.layer(layer)).collect(),
            seconds: frame.delay.unwrap_or(DEFAULT_FRAME_SECONDS),
        }
    }

    fn layer(&self, layer: Layer) -> ArtLayer {
        let mut cells = Surface::new(self.size);
        for (at, tile) in cells.area().points().zip(&layer.tiles) {
            cells.set(at, self.cell(tile));
        }
        let is_hidden = matches!(layer.visible, Some(Switch::Bool(false) | Switch::Number(0)));
        ArtLayer { name: layer.name, visible: !is_hidden, cells }
    }

    fn cell(&self, tile: &Tile) -> Cell {
        let foreground = self.color(tile.fg);
        let background = self.color(tile.bg);
        let has_pixels = self.tile_has_pixels.get(usize::from(tile.char)).copied().unwrap_or(false);
        if has_pixels && foreground != Color::TRANSPARENT {
            Cell::new(Glyph::tile(tile.char), foreground.on(background).with(tile.flip().into()))
        } else {
            Cell::new(' ', Style::new().background(background))
        }
    }

    fn color(&self, index: u16) -> Color {
        self.palette.get(usize::from(index)).copied().unwrap_or(Color::TRANSPARENT)
    }
}

fn has_pixels(font: &Font, tile: Glyph) -> bool {
    let picture = font.picture(tile, Attributes::empty(), font.cell_size());
    picture.pixels().iter().any(|&[.., alpha]| alpha > 0)
}

struct Charset {
    font: Font,
    /// The character of each tile, or a space.
    characters: Vec<char>,
}

impl Charset {
    /// Loads a character set. Its `.char` file has the name of an image, its columns and rows, and then the characters of
    /// each row.
    fn load(assets: &dyn Assets, art: &Path, name: &str) -> Result<Self, ArtErrorKind> {
        let name = format!("{name}.char");
        let file = find_file(assets, art, CHARSETS_FOLDER, &name)?;
        let text = with_unix_newlines(&decode_text(&file.bytes));
        let mut lines = text.lines().filter(|line| !line.starts_with("//"));

        let image_name = lines.next().unwrap_or_default().trim();
        let mut picture = load_image(assets, &file.path, CHARSETS_FOLDER, image_name)?;
        make_black_transparent(&mut picture);

        let Some(count) = lines.next().and_then(parse_columns_and_rows) else {
            let message = format!("{name} does not give its columns and rows, from 1 to {MAX_CHARSET_SIDE}");
            return Err(ArtErrorKind::Other(message));
        };
        let mut characters = Vec::new();
        for line in lines.take(count.height as usize) {
            let padded = line.chars().chain(iter::repeat(' '));
            characters.extend(padded.take(count.width as usize));
        }

        let tile = Size::new(picture.size().width / count.width, picture.size().height / count.height);
        let grid = SheetGrid { layout: SheetLayout::Tiles, tile: Some(tile), count, ..SheetGrid::default() };
        let font = Font::from_sheet(picture, grid).map_err(|error| ArtErrorKind::in_file(&name, error))?;
        Ok(Self { font, characters })
    }
}

fn make_black_transparent(picture: &mut Picture) {
    for pixel in picture.pixels_mut() {
        if let [0, 0, 0, alpha] = pixel {
            *alpha = 0;
        }
    }
}

fn parse_columns_and_rows(line: &str) -> Option<Size> {
    let parse_side = |text: &str| match text.trim().parse() {
        Ok(side @ 1..=MAX_CHARSET_SIDE) => Some(side),
        _ => None,
    };
    let (columns, rows) = line.split_once(',')?;
    Some(Size::new(parse_side(columns)?, parse_side(rows)?))
}

/// Loads a palette: transparent at index 0, and then each distinct colour of an image, in order of appearance.
fn load_palette(assets: &dyn Assets, art: &Path, name: &str) -> Result<Vec<Color>, ArtErrorKind> {
    let picture = load_image(assets, art, PALETTES_FOLDER, name)?;
    let transparent = [0; 4];
    let mut seen = HashSet::from([transparent]);
    let mut colors = vec![Color::from(transparent)];
    for &pixel in picture.pixels() {
        let is_new = seen.insert(pixel);
        if is_new {
            colors.push(pixel.into());
        }
        if colors.len() > MAX_COLORS {
            break;
        }
    }
    Ok(colors)
}

/// Finds and decodes a PNG, whose `name` may lack the extension.
fn load_image(
    assets: &dyn Assets,
    referrer: &Path,
    folder: &str,
    name: &str,
) -> Result<Picture, ArtErrorKind> {
    let stem = name.strip_suffix(".png").unwrap_or(name);
    let name = format!("{stem}.png");
    let file = find_file(assets, referrer, folder, &name)?;
    decode_image(&file.bytes).map_err(|error| ArtErrorKind::in_file(&name, error))
}

struct FoundFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

/// Looks for `name` beside `referrer`, and then in a folder called `folder` there or further up.
fn find_file(
    assets: &dyn Assets,
    referrer: &Path,
    folder: &str,
    name: &str,
) -> Result<FoundFile, ArtErrorKind> {
    // Any folders in the name are those of the artist's computer.
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);

    let mut ancestor = referrer.parent().unwrap_or(referrer).to_owned();
    let mut candidates = vec![ancestor.join(name)];
    for _ in 0..=MAX_LEVELS_UP {
        candidates.push(ancestor.join(folder).join(name));
        ancestor.push("..");
    }

    for path in candidates {
        // Most candidates do not exist, so a failure only means that the next is tried.
        if let Ok(bytes) = assets.read(&path) {
            return Ok(FoundFile { bytes: bytes.into_owned(), path });
        }
    }
    Err(ArtErrorKind::Other(format!("{name} is not beside it, nor in a folder `{folder}` there or above")))
}
