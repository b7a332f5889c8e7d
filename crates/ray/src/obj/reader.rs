//! The statements of an OBJ file, gathered into lists and then turned into triangles.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use glam::{DVec3, Vec2, Vec3};
use runegrid_core::Color;

use super::error::{Location, ModelError, Warnings, quoted};
use super::{polygon, syntax};
use crate::geometry::Geometry;

const MAX_FACE_CORNERS: usize = 1 << 14;
/// Stands for an index that a corner leaves out.
const NO_INDEX: u32 = u32::MAX;
/// The index of the material of faces that name none.
const NO_MATERIAL: u16 = 0;

/// The three lists that a corner of a face has indices into.
#[derive(Clone, Copy, PartialEq, Eq)]
enum List {
    Positions,
    Uvs,
    Normals,
}

/// One corner of a face, as indices from 0. The indices are checked at the end, since some files give faces before
/// their vertices.
#[derive(Clone, Copy)]
struct Corner {
    position: u32,
    uv: u32,
    normal: u32,
}

struct Face {
    line: u32,
    /// The range of [`ObjReader::corners`] that holds this face's corners.
    corners: Range<u32>,
    material: u16,
    is_flat: bool,
}

/// The first `usemtl` statement that names a material.
pub(super) struct MaterialUse {
    /// The material's index, counted from 1 since 0 is [`NO_MATERIAL`].
    index: u16,
    pub(super) line: usize,
}

/// The first number that is not written as it should be.
struct MalformedNumber {
    line: usize,
    warning: String,
}

#[derive(Default)]
pub(super) struct ObjReader {
    positions: Vec<Vec3>,
    /// The colour of each position. Until the faces are triangulated, the list stops at the last position that has a colour.
    colors: Vec<Color>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    corners: Vec<Corner>,
    faces: Vec<Face>,
    /// The triangles that the faces will make. A face with too few corners takes memory too, and counts as one.
    triangle_count: usize,
    materials: HashMap<String, MaterialUse>,
    current_material: u16,
    is_smoothing_off: bool,
    has_unknown_statements: bool,
    malformed_number: Option<MalformedNumber>,
}

impl ObjReader {
    /// Reads one statement. An error is the cause alone, without the file and the line.
    pub(super) fn read(&mut self, keyword: &str, rest: &str, line: usize) -> Result<(), String> {
        match keyword {
            "v" => self.read_position(rest, line)?,
            "vt" => {
                let mut uv = [0.0; 2];
                self.read_numbers(rest, 1, line, &mut uv)?;
                self.uvs.push(uv.into());
            }
            "vn" => {
                let mut normal = [0.0; 3];
                self.read_numbers(rest, 3, line, &mut normal)?;
                self.normals.push(normal.into());
            }
            "f" | "fo" => self.read_face(rest, line)?,
            "s" => self.is_smoothing_off = matches!(syntax::words(rest).next(), Some("off" | "0")),
            "usemtl" => self.use_material(rest, line)?,
            "" | "o" | "g" => {}
            _ if keyword.starts_with('#') => {}
            _ if keyword.contains(|letter: char| letter.is_ascii_uppercase()) => {
                self.read(&keyword.to_ascii_lowercase(), rest, line)?;
            }
            _ => self.has_unknown_statements = true,
        }
        Ok(())
    }

    /// Reads x, y and z, and perhaps red, green and blue.
    fn read_position(&mut self, text: &str, line: usize) -> Result<(), String> {
        let mut numbers = [0.0; 6];
        let count = self.read_numbers(text, 3, line, &mut numbers)?;
        let [x, y, z, red, green, blue] = numbers;
        if count == numbers.len() {
            self.colors.resize(self.positions.len(), Color::WHITE);
            self.colors.push(vertex_color(red, green, blue));
        }
        self.positions.push(Vec3::new(x, y, z));
        Ok(())
    }

    /// Fills the start of `numbers` from `text`, and returns how many were read. Fewer than `min_count` is an error.
    fn read_numbers(
        &mut self,
        text: &str,
        min_count: usize,
        line: usize,
        numbers: &mut [f32],
    ) -> Result<usize, String> {
        let mut count = 0;
        for word in syntax::words(text).take(numbers.len()) {
            let syntax::Number { value, is_well_formed } = syntax::number(word)?;
            if !is_well_formed && self.malformed_number.is_none() {
                let warning =
                    format!("{} is read as {value}, and later ones like it in the same way", quoted(word));
                self.malformed_number = Some(MalformedNumber { line, warning });
            }
            numbers[count] = value;
            count += 1;
        }
        if count < min_count {
            return Err(format!("this line needs {min_count} numbers, and has {count}"));
        }
        Ok(count)
    }

    fn use_material(&mut self, name: &str, line: usize) -> Result<(), String> {
        if syntax::name_without_comment(name).is_empty() {
            self.current_material = NO_MATERIAL;
            return Ok(());
        }
        let Ok(index) = u16::try_from(self.materials.len() + 1) else {
            return Err(format!("the model has more than the limit of {} materials", u16::MAX));
        };
        let first_use = self.materials.entry(name.to_owned()).or_insert(MaterialUse { index, line });
        self.current_material = first_use.index;
        Ok(())
    }

    fn read_face(&mut self, text: &str, line: usize) -> Result<(), String> {
        let start = self.corners.len();
        for word in syntax::words(text) {
            self.corners.push(self.parse_corner(word)?);
            if self.corners.len() - start > MAX_FACE_CORNERS {
                return Err(format!("the face has more than the limit of {MAX_FACE_CORNERS} corners"));
            }
        }
        self.faces.push(Face {
            line: line as u32,
            corners: start as u32..self.corners.len() as u32,
            material: self.current_material,
            is_flat: self.is_smoothing_off,
        });

        // A face has two triangles fewer than it has corners.
        self.triangle_count += (self.corners.len() - start).saturating_sub(2).max(1);
        if self.triangle_count > Geometry::MAX_TRIANGLES {
            return Err(format!(
                "the model has more than the limit of {} triangles",
                Geometry::MAX_TRIANGLES
            ));
        }
        Ok(())
    }

    /// Reads `position/uv/normal`, of which the last two are optional.
    fn parse_corner(&self, word: &str) -> Result<Corner, String> {
        let mut fields = word.split('/');
        let position = self.parse_index(List::Positions, fields.next().unwrap_or(""), word)?;
        let uv = self.parse_index(List::Uvs, fields.next().unwrap_or(""), word)?;
        let normal = self.parse_index(List::Normals, fields.next().unwrap_or(""), word)?;
        Ok(Corner { position, uv, normal })
    }

    /// Reads one `field` of the corner `word`. A positive index counts from 1, and a negative index counts back from
    /// the end of the list so far.
    #[inline]
    fn parse_index(&self, list: List, field: &str, word: &str) -> Result<u32, String> {
        let is_optional = list != List::Positions;
        if is_optional && field.is_empty() {
            return Ok(NO_INDEX);
        }
        let Ok(written) = field.parse::<i64>() else {
            return Err(format!("{} is not a corner of a face", quoted(word)));
        };
        // Some exporters write 0 for a texture vertex or a normal that is not there.
        if is_optional && written == 0 {
            return Ok(NO_INDEX);
        }

        let from_zero = if written < 0 { self.length(list) as i64 + written } else { written - 1 };
        match u32::try_from(from_zero) {
            Ok(index) if index != NO_INDEX => Ok(index),
            _ => Err(self.out_of_range(list, written)),
        }
    }

    fn length(&self, list: List) -> usize {
        match list {
            List::Positions => self.positions.len(),
            List::Uvs => self.uvs.len(),
            List::Normals => self.normals.len(),
        }
    }

    fn out_of_range(&self, list: List, written_index: i64) -> String {
        let item = match list {
            List::Positions => "vertex",
            List::Uvs => "texture vertex",
            List::Normals => "normal",
        };
        format!("the face uses {item} {written_index}, and the file has {}", self.length(list))
    }

    /// Whether what has been read is some other kind of file. A file with nothing but comments is an empty model.
    pub(super) fn is_other_format(&self) -> bool {
        self.positions.is_empty() && self.faces.is_empty() && self.has_unknown_statements
    }

    /// The triangles of all faces, without their materials. The reader's positions and colours are moved into the result.
    pub(super) fn triangulate(&mut self, file: &Path) -> Result<Geometry, ModelError> {
        let needs_normals = !self.normals.is_empty() || self.faces.iter().any(|face| face.is_flat);
        let mut geometry =
            Geometry { triangles: Vec::with_capacity(self.triangle_count), ..Geometry::default() };
        let mut points: Vec<DVec3> = Vec::new();
        let mut indices = Vec::new();

        for face in &self.faces {
            let corners = self.corners_of(face);
            let location = Location { file, line: face.line as usize };
            self.check_indices(corners).map_err(|cause| location.error(cause))?;
            if corners.len() < 3 {
                continue;
            }

            points.clear();
            points.extend(corners.iter().map(|corner| self.positions[corner.position as usize].as_dvec3()));
            polygon::triangulate(&points, &mut indices);
            let (triangles, _) = indices.as_chunks::<3>();
            for triangle in triangles {
                let triangle = triangle.map(|index| corners[index as usize]);
                geometry.triangles.push(triangle.map(|corner| corner.position));
                if !self.uvs.is_empty() {
                    geometry.uvs.push(self.uvs_of(triangle));
                }
                if needs_normals {
                    geometry.normals.push(self.normals_of(triangle, face));
                }
                if !self.materials.is_empty() {
                    geometry.triangle_materials.push(face.material);
                }
            }
        }

        if !self.colors.is_empty() {
            self.colors.resize(self.positions.len(), Color::WHITE);
        }
        geometry.colors = std::mem::take(&mut self.colors);
        geometry.positions = std::mem::take(&mut self.positions);
        Ok(geometry)
    }

    fn corners_of(&self, face: &Face) -> &[Corner] {
        &self.corners[face.corners.start as usize..face.corners.end as usize]
    }

    fn check_indices(&self, corners: &[Corner]) -> Result<(), String> {
        for corner in corners {
            self.check_index(List::Positions, corner.position)?;
            // Some files give indices of texture vertices or normals, and have none at all. That is only a warning.
            if !self.uvs.is_empty() {
                self.check_index(List::Uvs, corner.uv)?;
            }
            if !self.normals.is_empty() {
                self.check_index(List::Normals, corner.normal)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn check_index(&self, list: List, index: u32) -> Result<(), String> {
        if index != NO_INDEX && index as usize >= self.length(list) {
            return Err(self.out_of_range(list, i64::from(index) + 1));
        }
        Ok(())
    }

    fn uvs_of(&self, triangle: [Corner; 3]) -> [Vec2; 3] {
        triangle.map(|corner| self.uvs.get(corner.uv as usize).copied().unwrap_or(Vec2::ZERO))
    }

    /// A corner with no normal gets the triangle's own if the face is flat. Otherwise it gets zero, to be
    /// smoothed later.
    fn normals_of(&self, triangle: [Corner; 3], face: &Face) -> [Vec3; 3] {
        let fallback = if face.is_flat {
            let [a, b, c] = triangle.map(|corner| self.positions[corner.position as usize].as_dvec3());
            polygon::normal_of(a, b, c).normalize_or_zero().as_vec3()
        } else {
            Vec3::ZERO
        };
        triangle.map(|corner| self.normals.get(corner.normal as usize).copied().unwrap_or(fallback))
    }

    /// Adds a warning for each kind of flaw that the reader has tolerated.
    pub(super) fn report_flaws(&self, file: &Path, warnings: &mut Warnings) {
        let mut warn = |line: usize, cause: &str| warnings.add(Location { file, line }, cause.to_owned());
        if self.uvs.is_empty()
            && let Some(line) = self.first_line_with(|corner| corner.uv != NO_INDEX)
        {
            warn(line, "faces use texture vertices, and the file has none");
        }
        if self.normals.is_empty()
            && let Some(line) = self.first_line_with(|corner| corner.normal != NO_INDEX)
        {
            warn(line, "faces use normals, and the file has none");
        }
        if let Some(number) = &self.malformed_number {
            warn(number.line, &number.warning);
        }
    }

    /// The line of the first face that has a corner that passes `test`.
    fn first_line_with(&self, test: impl Fn(&Corner) -> bool) -> Option<usize> {
        let face = self.faces.iter().find(|face| self.corners_of(face).iter().any(&test))?;
        Some(face.line as usize)
    }

    /// The names of the materials that the faces use, in the order of their indices.
    pub(super) fn used_materials(&self) -> Vec<(&String, &MaterialUse)> {
        let mut materials: Vec<_> = self.materials.iter().collect();
        materials.sort_by_key(|(_, first_use)| first_use.index);
        materials
    }
}

/// The colour of a vertex. Files write its channels either from 0 to 1 or from 0 to 255.
fn vertex_color(red: f32, green: f32, blue: f32) -> Color {
    let scale = if red.max(green).max(blue) > 1.0 { 1.0 } else { 255.0 };
    let level = |channel: f32| (channel * scale).round() as u8;
    Color::rgb(level(red), level(green), level(blue))
}
