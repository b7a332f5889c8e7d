//! What the commands do with a 3D model.

use std::fmt::Write;
use std::path::Path;

use runegrid::prelude::*;
use runegrid::ray::{ModelError, Tracer};
use runegrid::{Result, RunOptions};
use serde_json::json;

use crate::output::save_picture;
use crate::viewers::model::{ModelViewer, Studio};

pub const CELLS: Size = Size::new(80, 30);
const PICTURE: Size = Size::new(960, 720);

fn load(path: &Path) -> Result<Model> {
    let model = Model::load(&Folder::default(), path)?;
    warn(&model.warnings);
    Ok(model)
}

pub fn warn(warnings: &[ModelError]) {
    warnings.iter().for_each(crate::output::warn);
}

pub fn view(path: &Path, glyphs: Option<GlyphMode>, run: &RunOptions) -> Result<()> {
    let mut viewer = ModelViewer::new(path, glyphs);
    if !run.outputs().is_empty() {
        // Only the model can tell which files are its own, and no output may be one of those.
        viewer.show(Model::load(&Folder::default(), path)?);
    }
    run.run(viewer)
}

/// The model as the viewer first shows it, in cells.
pub fn cells(path: &Path, size: Size, glyphs: Option<GlyphMode>) -> Result<Surface> {
    let mut studio = Studio::new(&load(path)?.mesh());
    studio.view.glyphs = glyphs;
    studio.aim(size);
    let mut cells = Surface::new(size);
    studio.view.draw(&studio.space, &mut cells, Abilities::default());
    Ok(cells)
}

pub fn convert(path: &Path, output: &Path) -> Result<()> {
    let mut studio = Studio::new(&load(path)?.mesh());
    studio.aim(Size::new(PICTURE.width, PICTURE.height / 2));
    let mut picture = Picture::new((2 * PICTURE.width, 2 * PICTURE.height));
    Tracer::default().render(
        &studio.space,
        &studio.view.eye,
        PICTURE.width as f32 / PICTURE.height as f32,
        &mut picture,
    );
    save_picture(&runegrid::raster::shrink(&picture, picture.area(), PICTURE), output)
}

pub fn describe(path: &Path, as_json: bool) -> Result<String> {
    let Model { geometry, warnings } = load(path)?;
    let ((min, max), triangles, area) =
        (geometry.bounds().unwrap_or_default(), geometry.triangles.len(), geometry.area());
    if as_json {
        let warnings: Vec<_> = warnings.iter().map(ToString::to_string).collect();
        let (min, max) = (min.to_array(), max.to_array());
        let info = json!({"kind": "model", "triangles": triangles, "bbox_min": min, "bbox_max": max, "area": area, "warnings": warnings});
        return Ok(format!("{info:#}\n"));
    }
    let mut text = format!("OBJ model\nTriangles: {triangles}\nVertices: {}\n", geometry.positions.len());
    let textures = geometry.materials.iter().filter(|material| material.texture.is_some()).count();
    writeln!(text, "Materials: {}, {textures} with a texture", geometry.materials.len().saturating_sub(1))?;
    writeln!(text, "Bounds: {min} to {max}\nArea: {area:.6}")?;
    Ok(text)
}
