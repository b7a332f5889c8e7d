//! Art that is made of cells.

use std::path::Path;

use runegrid::Result;
use runegrid::art::{ArtFormat, ArtOptions, Sauce, SauceDate};
use runegrid::prelude::*;
use serde_json::{Value, json};

use super::Describe;
use crate::output::counted;

pub fn load(path: &Path, options: &ArtOptions) -> Result<Artwork> {
    Ok(Artwork::load_with(&Folder::default(), path, options)?)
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

/// Art, with the format that it was read from.
pub struct ArtFile {
    pub format: ArtFormat,
    pub art: Artwork,
}

impl ArtFile {
    fn layer_count(&self) -> usize {
        self.art.frames.first().map_or(0, |frame| frame.layers.len())
    }
}

impl Describe for ArtFile {
    fn lines(&self) -> Vec<String> {
        let Self { format, art } = self;
        let layers = counted(self.layer_count(), "layer");
        let frames = counted(art.frames.len(), "frame");
        let mut lines = vec![format!("{}, {} cells, {layers}, {frames}", format.name(), art.size())];
        if let Some(font) = &art.font {
            lines.push(format!("Font: its own, of {} pixels", font.cell_size()));
        }
        if let Some(sauce) = &art.sauce {
            lines.extend(credits(sauce));
        }
        lines
    }

    fn json(&self) -> Value {
        json!({
            "kind": "art",
            "width": self.art.size().width,
            "height": self.art.size().height,
            "layer_count": self.layer_count(),
            "frame_count": self.art.frames.len(),
            "sauce": self.art.sauce.as_ref().map(sauce_json),
        })
    }
}

fn sauce_json(sauce: &Sauce) -> Value {
    json!({"title": sauce.title, "author": sauce.author, "group": sauce.group, "comments": sauce.comments})
}
