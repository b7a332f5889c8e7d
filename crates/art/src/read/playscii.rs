//! Playscii's `.psci`, with the character set and the palette that it names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use runegrid_core::{Assets, Cell, Color, Flip, Glyph, Picture, Size, Style, Surface};
use runegrid_raster::{Font, SheetGrid, SheetLayout};
use serde::Deserialize;

use crate::artwork::{ArtFrame, ArtLayer, Artwork};
use crate::error::{Budget, Fault};
use crate::images::decode_image;

/// How many folders up a character set or a palette is looked for.
const MAX_LEVELS: usize = 8;
const MAX_COLORS: usize = 1024;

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

#[derive(Deserialize)]
#[serde(untagged)]
enum Switch {
    Flag(bool),
    Number(u8),
}

#[derive(Deserialize)]
struct Tile {
    char: u16,
    fg: u16,
    bg: u16,
    #[serde(default)]
    xform: u8,
}

/// None; three turns clockwise; two mirrors; and the two diagonals.
fn flip_of(transform: u8) -> Flip {
    let (across, down, diagonal) = (Flip::HORIZONTAL, Flip::VERTICAL, Flip::DIAGONAL);
    let flips = [
        Flip::empty(),
        diagonal | across,
        across | down,
        diagonal | down,
        across,
        down,
        diagonal,
        Flip::all(),
    ];
    flips.get(usize::from(transform)).copied().unwrap_or_default()
}

/// The file `name`, from beside the art, or from `folder` there or further up.
fn find(assets: &dyn Assets, art: &Path, folder: &str, name: &str) -> Result<(PathBuf, Vec<u8>), Fault> {
    let (home, name) = (art.parent().unwrap_or(art), name.rsplit(['/', '\\']).next().unwrap_or(name));
    let above =
        std::iter::successors(Some(home.to_owned()), |path| Some(path.join(".."))).take(MAX_LEVELS + 1);
    let mut paths =
        [home.to_owned()].into_iter().chain(above.map(|path| path.join(folder))).map(|path| path.join(name));
    let found = paths.find_map(|path| assets.read(&path).ok().map(|bytes| (path, bytes.into_owned())));
    found.ok_or_else(|| {
        Fault::Other(format!("{name} is not beside it, nor in a folder `{folder}` there or above"))
    })
}

fn image(assets: &dyn Assets, art: &Path, folder: &str, name: &str) -> Result<Picture, Fault> {
    let name = format!("{}.png", name.strip_suffix(".png").unwrap_or(name));
    decode_image(&find(assets, art, folder, &name)?.1)
        .map_err(|error| Fault::Other(format!("{name}: {error}")))
}

/// A `.char` file has the name of an image, its columns and rows, and then the characters of each row.
fn charset(assets: &dyn Assets, art: &Path, name: &str) -> Result<(Font, Vec<char>), Fault> {
    let (path, bytes) = find(assets, art, "charsets", &format!("{name}.char"))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = text.lines().filter(|line| !line.starts_with("//"));
    let mut picture = image(assets, &path, "charsets", lines.next().unwrap_or_default().trim())?;
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=256).contains(side));
    let count = lines
        .next()
        .and_then(|line| line.split_once(','))
        .and_then(|(across, down)| Some(Size::new(side(across)?, side(down)?)));
    let count = count.ok_or_else(|| {
        Fault::Other(format!("{name}.char does not give its columns and rows, from 1 to 256"))
    })?;
    let characters = lines
        .take(count.height as usize)
        .flat_map(|line| line.chars().chain(std::iter::repeat(' ')).take(count.width as usize))
        .collect();

    picture.pixels_mut().iter_mut().filter(|pixel| pixel[..3] == [0; 3]).for_each(|pixel| pixel[3] = 0);
    let tile = Some(Size::new(picture.size().width / count.width, picture.size().height / count.height));
    let font = Font::from_sheet(
        picture,
        SheetGrid { layout: SheetLayout::Tiles, tile, count, ..SheetGrid::default() },
    );
    Ok((font.map_err(|error| Fault::Other(format!("{name}.char: {error}")))?, characters))
}

pub(super) fn read(assets: &dyn Assets, path: &Path, bytes: &[u8]) -> Result<Artwork, Fault> {
    let file: File = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0).map_err(|error| {
        if error.is_eof() { Fault::CutShort } else { Fault::Other(format!("not Playscii art: {error}")) }
    })?;
    let (size, mut budget) = (Size::new(file.width, file.height), Budget::new());
    if file.frames.is_empty() || file.frames.iter().any(|frame| frame.layers.is_empty()) {
        return Err(Fault::other("it has no frames, or a frame with no layers"));
    }
    for layer in file.frames.iter().flat_map(|frame| &frame.layers) {
        if layer.tiles.len() as u64 != budget.spend(size)?.area() {
            return Err(Fault::Other(format!(
                "the layer \"{}\" has {} tiles, and the art is {size}",
                layer.name,
                layer.tiles.len()
            )));
        }
    }
    let (font, characters) = charset(assets, path, &file.charset)?;
    let (swatches, mut seen) = (image(assets, path, "palettes", &file.palette)?, HashSet::new());
    let colors = [[0; 4]].iter().chain(swatches.pixels()).filter(|&&pixel| seen.insert(pixel));
    let colors: Vec<Color> = colors.take(MAX_COLORS + 1).map(|&pixel| pixel.into()).collect();

    let has_ink = |glyph| {
        font.picture(glyph, Default::default(), font.cell_size()).pixels().iter().any(|pixel| pixel[3] > 0)
    };
    let inked: Vec<bool> = font.glyphs().into_iter().map(has_ink).collect();
    let cell = |tile: &Tile| {
        let [front, back] = [tile.fg, tile.bg]
            .map(|index| colors.get(usize::from(index)).copied().unwrap_or(Color::TRANSPARENT));
        if inked.get(usize::from(tile.char)) == Some(&true) && front != Color::TRANSPARENT {
            Cell::new(Glyph::tile(tile.char), front.on(back).with(flip_of(tile.xform).into()))
        } else {
            Cell::new(' ', Style::new().background(back))
        }
    };
    let layer = |Layer { name, visible, tiles, .. }| {
        let mut cells = Surface::new(size);
        cells.area().points().zip(&tiles).for_each(|(at, tile)| cells.set(at, cell(tile)));
        ArtLayer { name, visible: !matches!(visible, Some(Switch::Flag(false) | Switch::Number(0))), cells }
    };
    let frame = |Frame { delay, mut layers }| {
        layers.sort_by(|one, other| one.z.total_cmp(&other.z));
        ArtFrame { layers: layers.into_iter().map(layer).collect(), seconds: delay.unwrap_or(0.1) }
    };
    Ok(Artwork {
        frames: file.frames.into_iter().map(frame).collect(),
        font: Some(font),
        sauce: None,
        characters: Some(characters),
    })
}
