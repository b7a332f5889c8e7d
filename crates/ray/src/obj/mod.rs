//! Reading Wavefront OBJ files.

mod lines;
mod materials;
mod polygon;

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3};
use runegrid_core::text::Printable;
use runegrid_core::{Assets, Color};

use crate::geometry::Geometry;
use crate::material::Material;
use crate::mesh::Mesh;
use lines::quoted;
use materials::Library;

const MAX_CORNERS: usize = 1 << 14;
const MAX_WARNINGS: usize = 100;
/// Where a file gives no normals, edges that bend by less than this are rounded off.
const CREASE: f32 = 50.0_f32.to_radians();
/// In place of an index that a corner does not give.
const NONE: u32 = u32::MAX;

/// A fault in a model's files, or a warning about them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ModelError {
    /// The OBJ or MTL file.
    pub file: PathBuf,
    /// The line, from 1, if the fault has one.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl ModelError {
    fn new(file: &Path, line: impl Into<Option<usize>>, cause: String) -> Self {
        Self { file: file.to_owned(), line: line.into(), cause }
    }
}

impl fmt::Display for ModelError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(formatter, "{}{line}: {}", Printable(self.file.display()), Printable(&self.cause))
    }
}

#[derive(Default)]
struct Warnings(Vec<ModelError>);

impl Warnings {
    fn add(&mut self, file: &Path, line: usize, cause: String) {
        if self.0.len() < MAX_WARNINGS {
            self.0.push(ModelError::new(file, line, cause));
        }
    }
}

/// An OBJ file with its materials and textures.
///
/// ```
/// # use runegrid_core::Embedded;
/// # use runegrid_ray::*;
/// let assets = Embedded::new().with("roof.obj", b"v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nf 1 2 3 4");
/// let model = Model::load(&assets, "roof.obj")?;
/// assert_eq!(model.geometry.area(), 2.0);
///
/// let roof = Solid::mesh(&model.mesh());
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    /// Its triangles, in the file's own units.
    pub geometry: Geometry,
    /// What is missing or doubtful.
    pub warnings: Vec<ModelError>,
}

impl Model {
    /// Reads the OBJ file at `path`.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self, ModelError> {
        Self::load_with_progress(assets, path, |_| {})
    }

    /// As [`load`](Self::load), telling `progress` now and then what share is done.
    pub fn load_with_progress(
        assets: &dyn Assets,
        path: impl AsRef<Path>,
        progress: impl Fn(f32),
    ) -> Result<Self, ModelError> {
        let path = path.as_ref();
        let bytes = assets.read(path).map_err(|error| {
            ModelError::new(&error.path, None, format!("cannot read it: {}", error.cause))
        })?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let (mut reader, mut library) = (Reader::default(), Library::default());
        for (count, statement) in lines::statements(&text).enumerate() {
            match statement.parts() {
                ("mtllib", names) => {
                    library.read(assets, (path, statement.line), names, &mut reader.warnings)
                }
                parts => reader
                    .read(parts, statement.line)
                    .map_err(|cause| ModelError::new(path, statement.line, cause))?,
            }
            if count % 4096 == 0 {
                progress(0.6 * (1.0 - statement.remaining as f32 / text.len() as f32));
            }
        }
        if reader.positions.is_empty() && reader.faces.is_empty() && reader.has_other_lines {
            return Err(ModelError::new(
                path,
                None,
                "this is not an OBJ file: it has no vertices".to_owned(),
            ));
        }
        let mut geometry =
            reader.triangulate().map_err(|(line, cause)| ModelError::new(path, line, cause))?;
        progress(0.7);
        if geometry.triangles.is_empty() {
            reader.warnings.add(path, 1, "the file has no faces".to_owned());
        }
        for (kind, name, count) in
            [(1, "texture vertices", reader.places.len()), (2, "normals", reader.normals.len())]
        {
            if let Some(corner) = reader.corners.iter().position(|corner| count == 0 && corner[kind] != NONE)
            {
                let line =
                    reader.faces[reader.faces.partition_point(|face| face.end as usize <= corner)].line;
                reader.warnings.add(path, line as usize, format!("faces use {name}, and the file has none"));
            }
        }

        let Reader { mut warnings, materials, doubtful_number, .. } = reader;
        doubtful_number.into_iter().for_each(|(line, cause)| warnings.add(path, line, cause));
        let mut materials: Vec<_> = materials.into_iter().collect();
        materials.sort_by_key(|(_, (index, _))| *index);
        geometry.materials.extend(materials.first().map(|_| Material::default()));
        for (name, (_, line)) in materials {
            geometry.materials.push(library.material(assets, &name, &mut warnings).unwrap_or_else(|| {
                warnings.add(path, line, format!("there is no material {}", quoted(&name)));
                Material::default()
            }));
        }
        if geometry.normals.is_empty() || geometry.normals.as_flattened().contains(&Vec3::ZERO) {
            geometry = geometry.smoothed(CREASE);
        }
        progress(1.0);
        Ok(Self { geometry, warnings: warnings.0 })
    }

    /// Its triangles, made ready for tracing. It is empty if `geometry` has since been spoilt.
    pub fn mesh(&self) -> Mesh {
        Mesh::new(&self.geometry)
            .or_else(|_| Mesh::new(&Geometry::default()))
            .expect("no triangles make a mesh")
    }
}

struct Face {
    line: u32,
    /// Where its corners end.
    end: u32,
    material: u16,
    is_flat: bool,
}

#[derive(Default)]
struct Reader {
    positions: Vec<Vec3>,
    colors: Vec<Color>,
    places: Vec<Vec2>,
    normals: Vec<Vec3>,
    /// Indices of a position, a place on the texture and a normal. They are checked at the end, since some files
    /// give faces before their vertices.
    corners: Vec<[u32; 3]>,
    faces: Vec<Face>,
    /// Each name's index from 1, and the line of its first use.
    materials: HashMap<String, (u16, usize)>,
    material: u16,
    is_flat: bool,
    has_other_lines: bool,
    doubtful_number: Option<(usize, String)>,
    warnings: Warnings,
}

impl Reader {
    fn read(&mut self, (keyword, rest): (&str, &str), line: usize) -> Result<(), String> {
        match keyword {
            "v" => {
                let ([x, y, z, red, green, blue], count) = self.numbers(rest, 3, line)?;
                if count == 6 {
                    let scale = if red.max(green).max(blue) > 1.0 { 1.0 } else { 255.0 };
                    let [red, green, blue] = [red, green, blue].map(|part| (part * scale).round() as u8);
                    self.colors.resize(self.positions.len(), Color::WHITE);
                    self.colors.push(Color::rgb(red, green, blue));
                }
                self.positions.push(Vec3::new(x, y, z));
            }
            "vt" => {
                let place = self.numbers(rest, 1, line)?.0;
                self.places.push(Vec2::from_array(place));
            }
            "vn" => {
                let normal = self.numbers(rest, 3, line)?.0;
                self.normals.push(Vec3::from_array(normal));
            }
            "f" | "fo" => self.face(rest, line)?,
            "s" => self.is_flat = matches!(lines::words(rest).next(), Some("off" | "0")),
            "usemtl" if lines::uncommented(rest).is_empty() => self.material = 0,
            "usemtl" => {
                let next = u16::try_from(self.materials.len() + 1)
                    .map_err(|_| "the model has more than the limit of 65535 materials")?;
                self.material = self.materials.entry(rest.to_owned()).or_insert((next, line)).0;
            }
            "" | "o" | "g" => {}
            _ if keyword.contains(|letter: char| letter.is_ascii_uppercase()) => {
                self.read((&keyword.to_ascii_lowercase(), rest), line)?
            }
            _ => self.has_other_lines |= !keyword.starts_with('#'),
        }
        Ok(())
    }

    /// Up to `N` numbers, of which there must be `least`, and how many there are.
    fn numbers<const N: usize>(
        &mut self,
        text: &str,
        least: usize,
        line: usize,
    ) -> Result<([f32; N], usize), String> {
        let (mut numbers, mut count) = ([0.0; N], 0);
        for (number, word) in numbers.iter_mut().zip(lines::words(text)) {
            let is_tidy;
            (*number, is_tidy) = lines::number(word)?;
            if !is_tidy && self.doubtful_number.is_none() {
                self.doubtful_number = Some((
                    line,
                    format!("{} is read as {number}, and later ones like it in the same way", quoted(word)),
                ));
            }
            count += 1;
        }
        if count < least {
            Err(format!("this line needs {least} numbers, and has {count}"))
        } else {
            Ok((numbers, count))
        }
    }

    fn face(&mut self, text: &str, line: usize) -> Result<(), String> {
        let (start, counts) =
            (self.corners.len(), [self.positions.len(), self.places.len(), self.normals.len()]);
        for word in lines::words(text) {
            let mut corner = [NONE; 3];
            for (kind, part) in
                word.split('/').take(3).enumerate().filter(|(kind, part)| *kind == 0 || !part.is_empty())
            {
                let index =
                    part.parse::<i64>().map_err(|_| format!("{} is not a corner of a face", quoted(word)))?;
                // Some exporters write 0 for a texture place or normal that is not there.
                if index != 0 || kind == 0 {
                    let from_zero = if index < 0 { counts[kind] as i64 + index } else { index - 1 };
                    corner[kind] = u32::try_from(from_zero)
                        .ok()
                        .filter(|&index| index != NONE)
                        .ok_or_else(|| missing(kind, index, counts[kind]))?;
                }
            }
            self.corners.push(corner);
            if self.corners.len() - start > MAX_CORNERS {
                return Err(format!("the face has more than the limit of {MAX_CORNERS} corners"));
            }
        }
        self.faces.push(Face {
            line: line as u32,
            end: self.corners.len() as u32,
            material: self.material,
            is_flat: self.is_flat,
        });
        let triangles = self.corners.len().saturating_sub(2 * self.faces.len());
        if triangles > Geometry::MAX_TRIANGLES {
            Err(format!("the model has more than the limit of {} triangles", Geometry::MAX_TRIANGLES))
        } else {
            Ok(())
        }
    }

    fn triangulate(&mut self) -> Result<Geometry, (usize, String)> {
        let mut geometry = Geometry { positions: std::mem::take(&mut self.positions), ..Geometry::default() };
        if !self.colors.is_empty() {
            self.colors.resize(geometry.positions.len(), Color::WHITE);
            geometry.colors = std::mem::take(&mut self.colors);
        }
        let counts = [geometry.positions.len(), self.places.len(), self.normals.len()];
        let has_normals = counts[2] > 0 || self.faces.iter().any(|face| face.is_flat);
        let (mut start, mut points, mut triangles) = (0, Vec::new(), Vec::new());
        for face in &self.faces {
            let corners = &self.corners[std::mem::replace(&mut start, face.end as usize)..face.end as usize];
            for (kind, &index) in corners.iter().flat_map(|corner| corner.iter().enumerate()) {
                // Some files give indices of normals or texture vertices, and have none at all.
                if index != NONE && index as usize >= counts[kind] && (kind == 0 || counts[kind] > 0) {
                    return Err((face.line as usize, missing(kind, i64::from(index) + 1, counts[kind])));
                }
            }
            if corners.len() < 3 {
                continue;
            }
            points.clear();
            points.extend(corners.iter().map(|corner| geometry.positions[corner[0] as usize].as_dvec3()));
            polygon::triangulate(&points, &mut triangles);
            for triangle in triangles.as_chunks::<3>().0 {
                let ([a, b, c], corners) = (
                    triangle.map(|corner| points[corner as usize]),
                    triangle.map(|corner| corners[corner as usize]),
                );
                geometry.triangles.push(corners.map(|corner| corner[0]));
                if counts[1] > 0 {
                    geometry.texture_places.push(
                        corners
                            .map(|corner| self.places.get(corner[1] as usize).copied().unwrap_or_default()),
                    );
                }
                if has_normals {
                    let own = if face.is_flat {
                        (b - a).cross(c - a).normalize_or_zero().as_vec3()
                    } else {
                        Vec3::ZERO
                    };
                    geometry.normals.push(
                        corners.map(|corner| self.normals.get(corner[2] as usize).copied().unwrap_or(own)),
                    );
                }
                geometry.triangle_materials.extend((!self.materials.is_empty()).then_some(face.material));
            }
        }
        Ok(geometry)
    }
}

fn missing(kind: usize, index: i64, count: usize) -> String {
    format!(
        "the face uses {} {index}, and the file has {count}",
        ["vertex", "texture vertex", "normal"][kind]
    )
}
