//! Cell art, images and banner fonts.

use std::path::Path;

use runegrid::Result;
use runegrid::art::{
    ArtErrorKind, ArtFormat, ArtOptions, BannerKind, ImageFrame, Sauce, SauceDate, decode_frames,
};
use runegrid::prelude::*;
use serde_json::{Value, json};

use super::Describe;
use crate::output::{counted, error_in};

/// How many fonts of a banner file are shown.
const MAX_BANNER_SAMPLES: usize = 64;

/// Loads art. For a file of banner fonts, returns a page with a sample of each font.
pub fn load(path: &Path, options: &ArtOptions) -> Result<Artwork> {
    let folder = Folder::default();
    if ArtFormat::of(path) != Some(ArtFormat::TheDraw) {
        return Ok(Artwork::load_with(&folder, path, options)?);
    }
    let banners = Banner::load_all(&folder, path)?;
    let page = sample_page(&banners).map_err(|error| error_in(path, error))?;
    Ok(Artwork::from(page))
}

/// Draws a page that has, for each font, a caption, an empty row, a sample and another empty row.
fn sample_page(banners: &[Banner]) -> Result<Surface, ArtErrorKind> {
    let mut page = Surface::new((1, 0));
    for (index, banner) in banners.iter().enumerate().take(MAX_BANNER_SAMPLES) {
        let caption = caption(index, banner);
        let sample = banner.draw("Abcdefg", Color::WHITE)?;
        let caption_row = page.height();
        let sample_row = caption_row + 2;

        let width = page.width().max(sample.width()).max(runegrid::text::width(&caption));
        let size = Size::new(width, sample_row + sample.height() + 1);
        if size.area() > Artwork::MAX_CELLS {
            return Err(ArtErrorKind::TooLarge(size));
        }
        page.resize(size);
        page.print((0, caption_row), caption, Color::GRAY);
        page.copy_from(&sample, sample.area(), (0, sample_row));
    }
    Ok(page)
}

fn caption(index: usize, banner: &Banner) -> String {
    format!("{index}: {}, {}", banner.name, kind_name(banner.kind))
}

fn kind_name(kind: BannerKind) -> &'static str {
    match kind {
        BannerKind::Outline => "outline",
        BannerKind::Block => "block",
        BannerKind::Color => "colour",
        BannerKind::Figlet => "figlet",
    }
}

/// Whether `path` is an image, and `options` ask for nothing that only cells can do.
pub fn can_stay_in_pixels(path: &Path, options: &ArtOptions) -> bool {
    ArtFormat::of(path) == Some(ArtFormat::Image)
        && options.fitting.colors == ColorDepth::TrueColor
        && options.sheet.is_none()
}

/// Calls `on_frame` with each frame of an image in turn, so that they need not all be in memory.
pub fn read_image_frames(path: &Path, mut on_frame: impl FnMut(ImageFrame)) -> Result<()> {
    let folder = Folder::default();
    let bytes = folder.read(path)?;
    ArtFormat::Image.check(&bytes).map_err(|error| error_in(path, error))?;
    let frames = decode_frames(&bytes).map_err(|error| error_in(path, error))?;
    for frame in frames {
        let frame = frame.map_err(|error| error_in(path, error))?;
        on_frame(frame);
    }
    Ok(())
}

/// A line for each field of `sauce` that is filled in, and then its comments.
pub fn credits(sauce: &Sauce) -> Vec<String> {
    let mut lines = Vec::new();
    for (label, text) in [("Title", &sauce.title), ("Author", &sauce.author), ("Group", &sauce.group)] {
        if !text.is_empty() {
            lines.push(format!("{label}: {text}"));
        }
    }
    let SauceDate { year, month, day } = sauce.date;
    if year > 0 {
        lines.push(format!("Date: {year}-{month:02}-{day:02}"));
    }
    lines.extend_from_slice(&sauce.comments);
    lines
}

/// An art file, loaded as far as is needed to describe it.
pub enum ArtFile {
    Image { size: Size, frame_count: usize },
    Banners(Vec<Banner>),
    Cells { format: ArtFormat, art: Box<Artwork> },
}

impl ArtFile {
    pub fn load(path: &Path, options: &ArtOptions) -> Result<Self> {
        let folder = Folder::default();
        match ArtFormat::of(path).unwrap_or(ArtFormat::Ansi) {
            ArtFormat::Image => {
                let mut size = Size::default();
                let mut frame_count = 0;
                read_image_frames(path, |frame| {
                    size = frame.picture.size();
                    frame_count += 1;
                })?;
                Ok(Self::Image { size, frame_count })
            }
            ArtFormat::TheDraw => Ok(Self::Banners(Banner::load_all(&folder, path)?)),
            format => {
                let art = Artwork::load_with(&folder, path, options)?;
                Ok(Self::Cells { format, art: Box::new(art) })
            }
        }
    }
}

impl Describe for ArtFile {
    fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        match self {
            Self::Image { size, frame_count } => {
                lines.push(format!("Image, {size} pixels, {}", counted(*frame_count, "frame")));
            }
            Self::Banners(banners) => {
                lines.push("TheDraw fonts:".to_owned());
                for (index, banner) in banners.iter().enumerate() {
                    lines.push(format!("  {}", caption(index, banner)));
                }
            }
            Self::Cells { format, art } => {
                let layers = counted(layer_count(art), "layer");
                let frames = counted(art.frames.len(), "frame");
                lines.push(format!("{}, {} cells, {layers}, {frames}", format.name(), art.size()));
                if let Some(font) = &art.font {
                    lines.push(format!("Font: its own, of {} pixels", font.cell_size()));
                }
                if let Some(sauce) = &art.sauce {
                    lines.extend(credits(sauce));
                }
            }
        }
        lines
    }

    fn json(&self) -> Value {
        match self {
            Self::Image { size, frame_count } => {
                json!({"kind": "image", "width": size.width, "height": size.height, "frame_count": frame_count})
            }
            Self::Banners(banners) => {
                let fonts: Vec<Value> = banners.iter().map(banner_json).collect();
                json!({"kind": "banner", "fonts": fonts})
            }
            Self::Cells { art, .. } => json!({
                "kind": "art",
                "width": art.size().width,
                "height": art.size().height,
                "layer_count": layer_count(art),
                "frame_count": art.frames.len(),
                "sauce": art.sauce.as_ref().map(sauce_json),
            }),
        }
    }
}

fn layer_count(art: &Artwork) -> usize {
    art.frames.first().map_or(0, |frame| frame.layers.len())
}

fn banner_json(banner: &Banner) -> Value {
    json!({"name": banner.name, "type": kind_name(banner.kind)})
}

fn sauce_json(sauce: &Sauce) -> Value {
    json!({"title": sauce.title, "author": sauce.author, "group": sauce.group, "comments": sauce.comments})
}
