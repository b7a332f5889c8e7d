//! Aseprite's files, and the sheets that it exports.

use std::path::Path;

use runegrid::Result;
use runegrid::art::{ArtFrame, ArtLayer, Fitting, Sheet, Slice, Tag, TagDirection};
use runegrid::prelude::*;
use runegrid::text::Printable;
use serde_json::{Value, json};

use super::Describe;
use crate::output::{counted, error_in};

pub fn load(path: &Path) -> Result<Sheet> {
    Ok(Sheet::load(&Folder::default(), path)?)
}

/// The index of each frame of the tag called `tag`, in the order that they play. With no tag, that is all the frames.
pub fn play_order(sheet: &Sheet, tag: Option<&str>) -> Result<Vec<usize>> {
    let Some(tag) = tag else { return Ok((0..sheet.frame_count()).collect()) };
    let mut order = Vec::new();
    for (art, _) in sheet.reel(tag)?.timeline() {
        let still = Image::new(Reel::new([(art.clone(), 1.0)]), Vec2::ONE);
        order.extend(sheet.frame_of(&still));
    }
    Ok(order)
}

/// The pixels of the frame at `index`.
pub fn picture(sheet: &Sheet, index: usize) -> Result<Picture> {
    let no_such_frame =
        || error_in(sheet.path(), format!("it has {}", counted(sheet.frame_count(), "frame")));
    sheet.picture(index).ok_or_else(no_such_frame)
}

pub fn seconds_of(sheet: &Sheet, index: usize) -> f32 {
    sheet.frame_milliseconds()[index] as f32 / 1000.0
}

/// The frames of `tag`, or else all of them, in cells.
pub fn cells(sheet: &Sheet, tag: Option<&str>, fitting: Fitting) -> Result<Artwork> {
    let mut art = Artwork::default();
    let mut cell_count = 0;
    for index in play_order(sheet, tag)? {
        let cells = fitting.fit(&picture(sheet, index)?);
        cell_count += cells.size().area();
        if cell_count > Artwork::MAX_CELLS {
            let cause = format!("its frames would have more than the limit of {} cells", Artwork::MAX_CELLS);
            return Err(error_in(sheet.path(), cause));
        }
        art.frames.push(ArtFrame { layers: vec![ArtLayer::from(cells)], seconds: seconds_of(sheet, index) });
    }
    Ok(art)
}

impl Describe for Sheet {
    fn lines(&self) -> Vec<String> {
        let frames = counted(self.frame_count(), "frame");
        let milliseconds: u64 = self.frame_milliseconds().iter().copied().map(u64::from).sum();
        let mut lines = vec![format!("Sprite sheet, {} pixels, {frames} in {milliseconds} ms", self.size())];

        let sections: [(&str, Vec<String>); 3] = [
            ("Tags:", self.tags().iter().map(describe_tag).collect()),
            ("Slices:", self.slices().iter().map(describe_slice).collect()),
            ("Layers:", self.layers().to_vec()),
        ];
        for (heading, items) in sections {
            if !items.is_empty() {
                lines.push(heading.to_owned());
                lines.extend(items.iter().map(|item| format!("  {}", Printable(item))));
            }
        }
        lines
    }

    fn json(&self) -> Value {
        let tags: Vec<Value> = self.tags().iter().map(tag_json).collect();
        let slices: Vec<&str> = self.slices().iter().map(|slice| slice.name.as_str()).collect();
        json!({
            "kind": "image",
            "width": self.size().width,
            "height": self.size().height,
            "frame_count": self.frame_count(),
            "frame_ms": self.frame_milliseconds(),
            "tags": tags,
            "slices": slices,
            "layers": self.layers(),
        })
    }
}

/// Frames are counted from 1 here, as Aseprite and `--frame` count them.
fn describe_tag(tag: &Tag) -> String {
    let first = tag.from.saturating_add(1);
    let last = tag.to.saturating_add(1);
    let repeats = tag.repeat.map(|count| format!(", {}", counted(count.into(), "time"))).unwrap_or_default();
    format!("{}: frames {first} to {last}, {}{repeats}", tag.name, direction_name(tag.direction))
}

fn describe_slice(slice: &Slice) -> String {
    let Some(key) = slice.keys.first() else { return slice.name.clone() };
    let mut parts = vec![format!("{} pixels at {}, {}", key.bounds.size(), key.bounds.x, key.bounds.y)];
    if let Some(pivot) = key.pivot {
        parts.push(format!("pivot at {}, {}", pivot.x, pivot.y));
    }
    if key.center.is_some() {
        parts.push("nine-patch".to_owned());
    }
    if slice.keys.len() > 1 {
        parts.push(counted(slice.keys.len() - 1, "later change"));
    }
    format!("{}: {}", slice.name, parts.join("; "))
}

fn tag_json(tag: &Tag) -> Value {
    json!({
        "name": tag.name,
        "from": tag.from,
        "to": tag.to,
        "direction": direction_name(tag.direction),
        "repeat": tag.repeat,
    })
}

/// These are the names in Aseprite's own JSON.
fn direction_name(direction: TagDirection) -> &'static str {
    match direction {
        TagDirection::Forward => "forward",
        TagDirection::Reverse => "reverse",
        TagDirection::PingPong => "pingpong",
        TagDirection::PingPongReverse => "pingpong_reverse",
    }
}
