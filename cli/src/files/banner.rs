//! Fonts of large letters.

use std::path::Path;

use runegrid::Result;
use runegrid::art::{ArtErrorKind, BannerKind};
use runegrid::prelude::*;
use runegrid::text::Printable;
use serde_json::{Value, json};

use super::Describe;
use crate::output::error_in;

/// How many fonts of a file are shown.
const MAX_SAMPLES: usize = 64;
/// A font that lacks these letters shows the first of its own.
const SAMPLE: &str = "Abcdefg";

pub fn load(path: &Path) -> Result<Vec<Banner>> {
    Ok(Banner::load_all(&Folder::default(), path)?)
}

/// Draws a page with a sample of each font in the file at `path`.
pub fn cells(path: &Path) -> Result<Surface> {
    sample_page(&load(path)?).map_err(|error| error_in(path, error))
}

/// Draws a page that has, for each font, a caption, an empty row, a sample and another empty row.
fn sample_page(banners: &[Banner]) -> Result<Surface, ArtErrorKind> {
    let mut page = Surface::new((1, 0));
    for (index, banner) in banners.iter().enumerate().take(MAX_SAMPLES) {
        let caption = caption(index, banner);
        let sample = banner.draw(&sample_text(banner), Color::WHITE)?;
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

fn sample_text(banner: &Banner) -> String {
    for text in [SAMPLE.to_owned(), SAMPLE.to_uppercase()] {
        if text.chars().all(|letter| banner.has(letter)) {
            return text;
        }
    }
    ('!'..='~').filter(|&character| banner.has(character)).take(SAMPLE.len()).collect()
}

fn caption(index: usize, banner: &Banner) -> String {
    format!("{index}: {}, {}", Printable(&banner.name), kind_name(banner.kind))
}

fn kind_name(kind: BannerKind) -> &'static str {
    match kind {
        BannerKind::Outline => "outline",
        BannerKind::Block => "block",
        BannerKind::Color => "colour",
        BannerKind::Figlet => "figlet",
    }
}

impl Describe for Vec<Banner> {
    fn lines(&self) -> Vec<String> {
        let is_figlet = self.iter().all(|banner| banner.kind == BannerKind::Figlet);
        let heading = if is_figlet { "FIGlet font:" } else { "TheDraw fonts:" };
        let mut lines = vec![heading.to_owned()];
        for (index, banner) in self.iter().enumerate() {
            lines.push(format!("  {}", caption(index, banner)));
        }
        lines
    }

    fn json(&self) -> Value {
        let describe = |banner: &Banner| json!({"name": banner.name, "type": kind_name(banner.kind)});
        let fonts: Vec<Value> = self.iter().map(describe).collect();
        json!({"kind": "banner", "fonts": fonts})
    }
}
