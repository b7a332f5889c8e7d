//! 3D models.

use std::path::Path;

use runegrid::Result;
use runegrid::prelude::*;
use runegrid::ray::Tracer;
use runegrid_raster::shrink;
use serde_json::{Value, json};

use super::Describe;
use crate::output::warn;
use crate::studio::Studio;

const DEFAULT_CELLS: Size = Size::new(80, 30);
const PICTURE_SIZE: Size = Size::new(960, 720);
/// A picture is traced this many times as large and then shrunk, which smooths its edges.
const SUPERSAMPLING: i32 = 2;

/// Loads a model, and prints its warnings.
pub fn load(path: &Path) -> Result<Model> {
    let model = Model::load(&Folder::default(), path)?;
    for warning in &model.warnings {
        warn(warning);
    }
    Ok(model)
}

/// The model as the viewer first shows it, in cells.
pub fn cells(path: &Path, size: Option<Size>, glyphs: Option<GlyphMode>) -> Result<Surface> {
    let size = size.unwrap_or(DEFAULT_CELLS);
    let mut studio = Studio::new(&load(path)?.mesh());
    studio.view.glyphs = glyphs;
    studio.arrange(size);

    let mut cells = Surface::new(size);
    studio.view.draw(&studio.space, &mut cells, Abilities::default());
    Ok(cells)
}

/// The model as the viewer first shows it, in pixels.
pub fn picture(path: &Path) -> Result<Picture> {
    let Size { width, height } = PICTURE_SIZE;
    let mut studio = Studio::new(&load(path)?.mesh());
    // A cell is twice as high as it is wide, so these cells have the picture's shape.
    studio.arrange(Size::new(width, height / 2));

    let mut large = Picture::new((SUPERSAMPLING * width, SUPERSAMPLING * height));
    let aspect = width as f32 / height as f32;
    Tracer::default().render(&studio.space, &studio.view.eye, aspect, &mut large);
    Ok(shrink(&large, large.area(), PICTURE_SIZE))
}

impl Describe for Model {
    fn lines(&self) -> Vec<String> {
        let geometry = &self.geometry;
        let (min, max) = geometry.bounds().unwrap_or_default();
        // One material is the default, which the file does not define.
        let material_count = geometry.materials.len().saturating_sub(1);
        let textured_count = geometry.materials.iter().filter(|material| material.texture.is_some()).count();
        vec![
            "OBJ model".to_owned(),
            format!("Triangles: {}", geometry.triangles.len()),
            format!("Vertices: {}", geometry.positions.len()),
            format!("Materials: {material_count}, {textured_count} with a texture"),
            format!("Bounds: {min} to {max}"),
            format!("Area: {:.6}", geometry.area()),
        ]
    }

    fn json(&self) -> Value {
        let (min, max) = self.geometry.bounds().unwrap_or_default();
        let warnings: Vec<String> = self.warnings.iter().map(ToString::to_string).collect();
        json!({
            "kind": "model",
            "triangles": self.geometry.triangles.len(),
            "bbox_min": min.to_array(),
            "bbox_max": max.to_array(),
            "area": self.geometry.area(),
            "warnings": warnings,
        })
    }
}
