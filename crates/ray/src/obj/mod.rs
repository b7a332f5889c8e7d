//! Reading Wavefront OBJ files.

mod error;
mod mtl;
mod polygon;
mod reader;
mod syntax;

use std::path::Path;

use glam::Vec3;
use runegrid_core::Assets;

use crate::geometry::Geometry;
use crate::material::Material;
use crate::mesh::Mesh;
pub use error::ModelError;
use error::{Location, Warnings, quoted};
use mtl::MaterialLibrary;
use reader::ObjReader;
use syntax::Statements;

/// Where a file gives no normals, edges that bend by less than this are rounded off.
const CREASE_ANGLE: f32 = 50.0_f32.to_radians();

const STATEMENTS_PER_PROGRESS_REPORT: usize = 4096;
/// Roughly how much of the work is done by the end of each step.
const PROGRESS_WHEN_READ: f32 = 0.6;
const PROGRESS_WHEN_TRIANGULATED: f32 = 0.7;

/// A 3D model from a Wavefront OBJ file, with the materials and textures of its MTL files.
///
/// Read a model with [`load`](Self::load), make its [`mesh`](Self::mesh), and show the mesh with any number of solids.
/// Both steps take a while for a large model, so do them once, and in a task if the game must go on meanwhile.
///
/// The model keeps the file's own units and origin, which may be anything. Use [`Mesh::bounds`] to work out how to
/// scale and place it.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::ray::ModelError;
///
/// // In a game, the assets are `&*cx.assets`.
/// let assets = Embedded::new()
///     .with("roof.obj", b"mtllib roof.mtl\nusemtl tile\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nf 1 2 3 4")
///     .with("roof.mtl", b"newmtl tile\nKd 1 0 0");
/// let model = Model::load(&assets, "roof.obj")?;
/// assert_eq!(model.warnings, []);
///
/// let mesh = model.mesh();
/// assert_eq!(mesh.triangle_count(), 2);
/// assert_eq!(mesh.bounds(), (Vec3::ZERO, vec3(2.0, 1.0, 0.0)));
///
/// let mut space = Space::default();
/// space.add(Solid::mesh(&mesh));
/// # Ok::<(), ModelError>(())
/// ```
///
/// A missing MTL file, material or texture is not an error: the model loads without it, and has a warning. So
/// if a model comes out grey, look at its [`warnings`](Self::warnings).
#[derive(Clone, Debug)]
#[doc(alias = "obj", alias = "wavefront")]
pub struct Model {
    /// The model's triangles and materials, in the file's own units.
    pub geometry: Geometry,
    /// What is missing or doubtful in the model's files. Only the first 100 are kept.
    pub warnings: Vec<ModelError>,
}

impl Model {
    /// Reads the OBJ file at `path` in `assets`, and the MTL files and textures that it names.
    ///
    /// # Errors
    ///
    /// A [`ModelError`] with the file and the line, if:
    ///
    /// - the OBJ file cannot be read, or is some other kind of file;
    /// - a vertex has too few numbers, or one that is not finite;
    /// - a corner of a face is malformed, or has an index that is out of range;
    /// - there are too many triangles, materials, or corners of one face.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self, ModelError> {
        Self::load_with_progress(assets, path, |_| {})
    }

    /// Reads an OBJ file as [`load`](Self::load) does, and now and then calls `progress` with the fraction that is
    /// done, from 0 to 1.
    ///
    /// # Errors
    ///
    /// The errors are the same as for [`load`](Self::load).
    pub fn load_with_progress(
        assets: &dyn Assets,
        path: impl AsRef<Path>,
        progress: impl Fn(f32),
    ) -> Result<Self, ModelError> {
        let file = path.as_ref();
        let mut library = MaterialLibrary::new(assets);
        let mut warnings = Warnings::default();
        let mut reader = read_statements(assets, file, &mut library, &mut warnings, &progress)?;

        let mut geometry = reader.triangulate(file)?;
        progress(PROGRESS_WHEN_TRIANGULATED);
        if geometry.triangles.is_empty() {
            warnings.add(Location { file, line: 1 }, "the file has no faces".to_owned());
        }
        reader.report_flaws(file, &mut warnings);

        geometry.materials = find_materials(file, &reader, &mut library, &mut warnings);
        // A scan's faces take hundreds of megabytes, and smoothing needs as much again.
        drop(reader);

        let lacks_normals =
            geometry.normals.is_empty() || geometry.normals.as_flattened().contains(&Vec3::ZERO);
        if lacks_normals {
            geometry = geometry.smoothed(CREASE_ANGLE);
        }
        progress(1.0);
        Ok(Self { geometry, warnings: warnings.into_vec() })
    }

    /// Makes a mesh of the model's triangles, using all cores.
    ///
    /// The geometry of a freshly loaded model is always valid. If you have made `geometry` invalid, the mesh is empty,
    /// and [`Mesh::new`] returns the reason.
    pub fn mesh(&self) -> Mesh {
        Mesh::new(&self.geometry).unwrap_or_else(|_| Mesh::from_valid(&Geometry::default()))
    }
}

/// Reads the statements of `file`. Its text, which for a scan may be a gigabyte, is in memory only during this call.
fn read_statements(
    assets: &dyn Assets,
    file: &Path,
    library: &mut MaterialLibrary,
    warnings: &mut Warnings,
    progress: &dyn Fn(f32),
) -> Result<ObjReader, ModelError> {
    let bytes = assets
        .read(file)
        .map_err(|error| ModelError::in_file(&error.path, format!("cannot read it: {}", error.cause)))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);

    let mut reader = ObjReader::default();
    for (index, statement) in Statements::new(&text).enumerate() {
        let location = Location { file, line: statement.line };
        let (keyword, rest) = statement.keyword_and_rest();
        if keyword == "mtllib" {
            library.read_files(rest, location, warnings);
        } else {
            reader.read(keyword, rest, statement.line).map_err(|cause| location.error(cause))?;
        }

        if index % STATEMENTS_PER_PROGRESS_REPORT == 0 {
            let fraction_read = 1.0 - statement.bytes_remaining as f32 / text.len() as f32;
            progress(PROGRESS_WHEN_READ * fraction_read);
        }
    }

    if reader.is_other_format() {
        return Err(ModelError::in_file(file, "this is not an OBJ file: it has no vertices".to_owned()));
    }
    Ok(reader)
}

/// The materials that the faces use, by index. A material that the library lacks is grey, with a warning.
fn find_materials(
    file: &Path,
    reader: &ObjReader,
    library: &mut MaterialLibrary,
    warnings: &mut Warnings,
) -> Vec<Material> {
    let used = reader.used_materials();
    if used.is_empty() {
        return Vec::new();
    }

    // The first material is for faces that name no material.
    let mut materials = vec![Material::default()];
    for (name, first_use) in used {
        let material = library.material(name, warnings);
        if material.is_none() {
            let location = Location { file, line: first_use.line };
            warnings.add(location, format!("there is no material {}", quoted(name)));
        }
        materials.push(material.unwrap_or_default());
    }
    materials
}
