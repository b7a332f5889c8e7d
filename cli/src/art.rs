//! What the commands do with cell art, images and banner fonts.

use std::fmt::Write;
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use runegrid::Result;
use runegrid::art::{ArtFormat, ArtOptions, BannerKind, CellFormat, Encoding, Fitting, Sauce, decode_frames};
use runegrid::prelude::*;
use serde_json::{Value, json};

use crate::output::{counted, fault_in, save, save_picture, warn};

/// How to read art.
#[derive(Clone, Copy, clap::Args)]
pub struct ArtFlags {
    /// Read text art in this way; otherwise as UTF-8 if it can be
    #[arg(long, value_parser = PossibleValuesParser::new(["cp437", "utf8"]).map(|name| if name == "utf8" { Encoding::Utf8 } else { Encoding::Cp437 }))]
    encoding: Option<Encoding>,
    /// The width of text art, whatever it says
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    columns: Option<u16>,
}

/// How a picture becomes cells.
#[derive(Clone, Copy, clap::Args)]
pub struct FittingFlags {
    /// Draw an image or a model in cells in this way
    #[arg(long, value_name = "MODE", value_parser = glyph_modes())]
    pub glyphs: Option<GlyphMode>,
    /// Give an image's cells only so many colours
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["256", "16", "2"]).map(|count| match &*count {
        "256" => ColorDepth::Palette256,
        "16" => ColorDepth::Palette16,
        _ => ColorDepth::None,
    }))]
    colors: Option<ColorDepth>,
    /// Scatter those colours, 16 unless --colors says, so that they blend
    #[arg(long)]
    dither: bool,
    /// Take an image for a sprite sheet, with frames of this many pixels
    #[arg(long, value_name = "WxH", value_parser = runegrid::parse_size)]
    sheet: Option<Size>,
}

fn glyph_modes() -> impl TypedValueParser<Value = GlyphMode> {
    let named =
        |name: String| GlyphMode::ALL.into_iter().find(|mode| mode.name() == name).ok_or("no such mode");
    PossibleValuesParser::new(GlyphMode::ALL.map(GlyphMode::name)).try_map(named)
}

impl ArtFlags {
    pub fn options(self) -> ArtOptions {
        ArtOptions { encoding: self.encoding, columns: self.columns.map(i32::from), ..ArtOptions::default() }
    }
}

impl FittingFlags {
    pub fn options(self, art: ArtFlags, room: Option<Size>) -> ArtOptions {
        let colors =
            self.colors.unwrap_or(if self.dither { ColorDepth::Palette16 } else { ColorDepth::TrueColor });
        let fitting = Fitting { room, glyphs: self.glyphs.unwrap_or_default(), colors, dither: self.dither };
        ArtOptions { fitting, sheet: self.sheet.map(|size| (size, 0.1)), ..art.options() }
    }
}

/// Whether an image can stay in pixels.
pub fn keeps_pixels(path: &Path, options: &ArtOptions) -> bool {
    ArtFormat::of(path) == Some(ArtFormat::Image)
        && options.fitting.colors == ColorDepth::TrueColor
        && options.sheet.is_none()
}

/// Calls `each` with every frame of an image, and its seconds.
pub fn read_image(folder: &Folder, path: &Path, mut each: impl FnMut(Picture, f32)) -> Result<()> {
    let bytes = folder.read(path)?;
    ArtFormat::Image.check(&bytes).map_err(|error| fault_in(path, error))?;
    let read = decode_frames(&bytes).and_then(|mut frames| {
        frames.try_for_each(|frame| frame.map(|(picture, seconds)| each(picture, seconds)))
    });
    read.map_err(|error| fault_in(path, error))
}

/// Art; or a line in each font of a banner file.
pub fn load(folder: &Folder, path: &Path, options: &ArtOptions) -> Result<Artwork> {
    if ArtFormat::of(path) != Some(ArtFormat::TheDraw) {
        return Ok(Artwork::load_with(folder, path, options)?);
    }
    let mut page = Surface::new((1, 0));
    for (index, banner) in Banner::load_all(folder, path)?.iter().enumerate().take(64) {
        let sample = banner.draw("Abcdefg", Color::WHITE).map_err(|error| fault_in(path, error))?;
        let (top, caption) = (page.height(), format!("{index}: {}, {}", banner.name, kind_name(banner.kind)));
        let size = Size::new(
            page.width().max(sample.width()).max(runegrid::text::width(&caption)),
            top + sample.height() + 3,
        );
        if size.area() > Artwork::MAX_CELLS {
            return Err(fault_in(path, runegrid::art::Fault::TooLarge(size)));
        }
        page.resize(size);
        page.print((0, top), caption, Color::GRAY);
        page.copy_from(&sample, sample.area(), (0, top + 2));
    }
    Ok(page.into())
}

fn kind_name(kind: BannerKind) -> &'static str {
    match kind {
        BannerKind::Outline => "outline",
        BannerKind::Block => "block",
        BannerKind::Color => "colour",
    }
}

pub fn credits(Sauce { title, author, group, date: (year, month, day), comments }: &Sauce) -> Vec<String> {
    let date = if *year > 0 { format!("{year}-{month:02}-{day:02}") } else { String::new() };
    let fields = [("Title", title), ("Author", author), ("Group", group), ("Date", &date)].into_iter();
    fields
        .filter(|(_, text)| !text.is_empty())
        .map(|(name, text)| format!("{name}: {text}"))
        .chain(comments.iter().cloned())
        .collect()
}

/// For scripts, and for people.
pub fn describe(path: &Path, flags: ArtFlags) -> Result<(Value, String)> {
    let (folder, format) = (Folder::default(), ArtFormat::of(path).unwrap_or(ArtFormat::Ansi));
    if format == ArtFormat::Image {
        let (mut size, mut frames) = (Size::default(), 0);
        read_image(&folder, path, |picture, _| (size, frames) = (picture.size(), frames + 1))?;
        let info =
            json!({"kind": "image", "width": size.width, "height": size.height, "frame_count": frames});
        return Ok((info, format!("Image, {size} pixels, {}\n", counted(frames, "frame"))));
    } else if format == ArtFormat::TheDraw {
        let (banners, mut text) = (Banner::load_all(&folder, path)?, "TheDraw fonts:\n".to_owned());
        banners.iter().enumerate().try_for_each(|(index, font)| {
            writeln!(text, "  {index}: {}, {}", font.name, kind_name(font.kind))
        })?;
        let fonts: Vec<_> =
            banners.iter().map(|font| json!({"name": font.name, "type": kind_name(font.kind)})).collect();
        return Ok((json!({"kind": "banner", "fonts": fonts}), text));
    }
    let art = Artwork::load_with(&folder, path, &flags.options())?;
    let (size, layers, frames) =
        (art.size(), art.frames.first().map_or(0, |frame| frame.layers.len()), art.frames.len());
    let sauce = art.sauce.as_ref().map(|sauce| json!({"title": sauce.title, "author": sauce.author, "group": sauce.group, "comments": sauce.comments}));
    let info = json!({"kind": "art", "width": size.width, "height": size.height, "layer_count": layers, "frame_count": frames, "sauce": sauce});
    let mut text = format!(
        "{}, {size} cells, {}, {}\n",
        format.name(),
        counted(layers, "layer"),
        counted(frames, "frame")
    );
    art.font.iter().try_for_each(|font| writeln!(text, "Font: its own, of {} pixels", font.cell_size()))?;
    art.sauce.iter().flat_map(credits).try_for_each(|line| writeln!(text, "{line}"))?;
    Ok((info, text))
}

/// `frame` counts from 1. With `as_cells`, even a picture of an image is drawn in cells.
pub fn convert(
    path: &Path,
    output: &Path,
    options: &ArtOptions,
    frame: Option<usize>,
    as_cells: bool,
    font: &Font,
) -> Result<()> {
    let (folder, index) = (Folder::default(), frame.map_or(0, |number| number - 1));
    let check = |count: usize| {
        if index >= count {
            return Err(fault_in(path, format!("it has {}", counted(count, "frame"))));
        } else if count > 1 && frame.is_none() {
            warn(format!("only the first of {count} frames is written; --frame N chooses another"));
        }
        Ok(())
    };
    if keeps_pixels(path, options) && !as_cells && CellFormat::of(output)? == CellFormat::Png {
        let (mut chosen, mut count) = (Picture::default(), 0);
        read_image(&folder, path, |picture, _| {
            (count == index).then(|| chosen = picture);
            count += 1;
        })?;
        check(count)?;
        return save_picture(&chosen, output);
    }
    let mut art = load(&folder, path, options)?;
    check(art.frames.len())?;
    art.frames.swap(0, index);
    save(art, font, output)
}
