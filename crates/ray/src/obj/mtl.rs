//! Reading MTL files, which hold the materials of a model.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use glam::Vec3A;
use runegrid_art::{decode_image, image_size};
use runegrid_core::{Assets, Color, resolve_reference};

use super::error::{Location, Warnings, quoted};
use super::syntax::{self, Statements, name_without_comment, split_first_word};
use crate::linear;
use crate::material::Material;
use crate::texture::{Texture, halve};

/// The maximum number of pixels that are kept of all a model's textures together: sixteen of 4096 x 4096.
const MAX_TEXTURE_PIXELS: u64 = 1 << 28;
/// A texture with more pixels is kept at half its width and height. One of 8192 x 8192 would take a third of a gigabyte, for
/// more detail than a view has pixels to show.
const MAX_FULL_SIZE_PIXELS: u64 = 1 << 25;
/// Below this shininess a highlight is dimmed, since so broad a highlight would only wash the colour out.
const MIN_FULL_SHININESS: f32 = 20.0;

/// The materials of all the MTL files of one model.
pub(super) struct MaterialLibrary<'a> {
    assets: &'a dyn Assets,
    definitions: Vec<Definition>,
    /// Each name's index in `definitions`.
    indices: HashMap<String, usize>,
    /// The arguments of each `mtllib` so far. Some files repeat the statement for every object.
    seen_statements: HashSet<String>,
    seen_files: HashSet<PathBuf>,
    /// The textures, by path. A texture that could not be read is `None`, so that it causes only one warning.
    textures: HashMap<PathBuf, Option<Texture>>,
    texture_pixels: u64,
}

/// A material as its file gives it. Its texture is read only if the model uses it.
#[derive(Clone, Default)]
struct Definition {
    material: Material,
    has_color: bool,
    /// The number after `illum`.
    illumination_model: Option<f32>,
    texture: Option<TextureReference>,
}

/// A `map_Kd` statement.
#[derive(Clone)]
struct TextureReference {
    name: String,
    mtl_file: PathBuf,
    line: usize,
}

impl<'a> MaterialLibrary<'a> {
    pub(super) fn new(assets: &'a dyn Assets) -> Self {
        Self {
            assets,
            definitions: Vec::new(),
            indices: HashMap::new(),
            seen_statements: HashSet::new(),
            seen_files: HashSet::new(),
            textures: HashMap::new(),
            texture_pixels: 0,
        }
    }

    /// Reads the files that a `mtllib` statement names. `names` is what follows the keyword.
    pub(super) fn read_files(&mut self, names: &str, location: Location, warnings: &mut Warnings) {
        let is_new_statement = self.seen_statements.insert(names.to_owned());
        if !is_new_statement {
            return;
        }
        for name in split_file_names(names) {
            let path = resolve_reference(location.file, name);
            let is_new_file = self.seen_files.insert(path.clone());
            if !is_new_file {
                continue;
            }
            match self.assets.read(&path) {
                Ok(bytes) => {
                    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
                    self.parse(&path, &text, warnings);
                }
                Err(error) => {
                    warnings.add(
                        location,
                        format!("cannot read the materials {}: {}", quoted(name), error.cause),
                    );
                }
            }
        }
    }

    fn parse(&mut self, file: &Path, text: &str, warnings: &mut Warnings) {
        let first_in_file = self.definitions.len();
        for statement in Statements::new(text) {
            let (keyword, rest) = statement.keyword_and_rest();
            let keyword = keyword.to_ascii_lowercase();
            if keyword == "newmtl" {
                self.start_definition(rest);
            } else if let Some(definition) = self.definitions[first_in_file..].last_mut() {
                definition.set(&keyword, rest, Location { file, line: statement.line }, warnings);
            }
        }
    }

    /// Starts the material called `name`. A `#` may start a comment or be part of the name, so the material is
    /// registered both with and without it. If two names clash, the whole name wins.
    fn start_definition(&mut self, name: &str) {
        let index = self.definitions.len();
        self.indices.entry(name_without_comment(name).to_owned()).or_insert(index);
        self.indices.insert(name.to_owned(), index);
        self.definitions.push(Definition::default());
    }

    /// The material called `name`, with its texture read.
    pub(super) fn material(&mut self, name: &str, warnings: &mut Warnings) -> Option<Material> {
        let index = *self.indices.get(name).or_else(|| self.indices.get(name_without_comment(name)))?;
        let Definition { mut material, has_color, illumination_model, texture } =
            self.definitions[index].clone();

        // Models 0 and 1 are matte, and models 3 and 5 have ray-traced reflections.
        match illumination_model {
            Some(..2.0) => material.highlight = 0.0,
            Some(3.0 | 5.0) => material.mirror = material.highlight,
            _ => {}
        }
        material.highlight *= (material.shininess / MIN_FULL_SHININESS).clamp(0.0, 1.0);

        if let Some(reference) = texture {
            material.texture = self.texture(&reference, warnings);
            // Some exporters write black, or nothing, where all the colour comes from the texture.
            if !has_color || material.color == Color::BLACK {
                material.color =
                    if material.texture.is_some() { Color::WHITE } else { Material::default().color };
            }
        }
        Some(material)
    }

    fn texture(&mut self, reference: &TextureReference, warnings: &mut Warnings) -> Option<Texture> {
        let path = resolve_reference(&reference.mtl_file, &reference.name);
        if let Some(known) = self.textures.get(&path) {
            return known.clone();
        }
        let texture = match self.read_texture(&path, reference) {
            Ok(texture) => Some(texture),
            Err(cause) => {
                let location = Location { file: &reference.mtl_file, line: reference.line };
                warnings
                    .add(location, format!("cannot read the texture {}: {cause}", quoted(&reference.name)));
                None
            }
        };
        self.textures.insert(path, texture.clone());
        texture
    }

    fn read_texture(&mut self, path: &Path, reference: &TextureReference) -> Result<Texture, String> {
        let bytes = match self.assets.read(path) {
            Ok(bytes) => bytes,
            Err(error) => {
                // The path is often one on the artist's own disk, and the image has been put beside the model.
                let file_name = reference.name.rsplit(['/', '\\']).next().unwrap_or(&reference.name);
                let beside = resolve_reference(&reference.mtl_file, file_name);
                // If that guess fails too, report the error for the path that the MTL file names.
                self.assets.read(&beside).map_err(|_| error.cause.to_string())?
            }
        };

        let size = image_size(&bytes).map_err(|error| error.to_string())?;
        let is_halved = size.area() > MAX_FULL_SIZE_PIXELS;
        let kept_pixels = if is_halved { size.area() / 4 } else { size.area() };
        if self.texture_pixels + kept_pixels > MAX_TEXTURE_PIXELS {
            return Err(format!(
                "the model's textures have more than the limit of {MAX_TEXTURE_PIXELS} pixels"
            ));
        }
        self.texture_pixels += kept_pixels;

        let mut picture = decode_image(&bytes).map_err(|error| error.to_string())?;
        if is_halved {
            picture = halve(&picture);
        }
        Ok(Texture::new(picture))
    }
}

impl Definition {
    /// Applies one statement, whose `keyword` is in lower case.
    fn set(&mut self, keyword: &str, rest: &str, location: Location, warnings: &mut Warnings) {
        let mut read_values = || parse_values(rest, location, warnings);
        match keyword {
            "kd" => {
                if let Some(diffuse) = read_values() {
                    self.material.color = linear::to_color(diffuse);
                    self.has_color = true;
                }
            }
            "ke" => self.material.glow = read_values().map_or(Color::BLACK, linear::to_color),
            "ks" => self.material.highlight = read_values().map_or(0.0, Vec3A::max_element).min(1.0),
            "ns" => self.material.shininess = read_values().map_or(0.0, |values| values.x),
            "illum" => self.illumination_model = read_values().map(|values| values.x),
            "map_kd" => {
                let name = texture_name(rest).to_owned();
                self.texture =
                    Some(TextureReference { name, mtl_file: location.file.to_owned(), line: location.line });
            }
            _ => {}
        }
    }
}

/// The files that follow `mtllib`: one, whose name may have spaces in it, or several.
fn split_file_names(text: &str) -> Vec<&str> {
    let names = name_without_comment(text).trim_matches('"');
    let has_several = names.to_lowercase().matches(".mtl").count() > 1;
    if has_several {
        names.split_whitespace().map(|name| name.trim_matches('"')).collect()
    } else {
        vec![names]
    }
}

/// Parses three numbers, or one number that stands for all three.
///
/// Returns `None` for a spectrum, which is not supported. Also returns `None`, with a warning, if a word is not a number.
fn parse_values(text: &str, location: Location, warnings: &mut Warnings) -> Option<Vec3A> {
    let words = syntax::words(text).take_while(|&word| word != "spectral").filter(|&word| word != "xyz");
    let mut values = Vec::new();
    for word in words.take(3) {
        let number = match syntax::number(word) {
            Ok(number) => number,
            Err(cause) => {
                warnings.add(location, cause);
                return None;
            }
        };
        if !number.is_well_formed {
            warnings.add(location, format!("{} is read as {}", quoted(word), number.value));
        }
        values.push(number.value);
    }

    match values[..] {
        [] => None,
        [x, y, z] => Some(Vec3A::new(x, y, z)),
        [first, ..] => Some(Vec3A::splat(first)),
    }
}

/// The file's name in what follows `map_Kd`, after any options such as `-s 1 1 1`.
fn texture_name(text: &str) -> &str {
    let mut rest = name_without_comment(text);
    loop {
        let (option, after_option) = split_first_word(rest);
        // The last word is the name, even if it looks like an option or a number.
        if !option.starts_with('-') || after_option.is_empty() {
            return rest.trim_matches('"');
        }

        // Each option has one argument, and some have up to two more numbers.
        let (_, after_argument) = split_first_word(after_option);
        rest = after_argument;
        let optional_numbers = match option {
            "-o" | "-s" | "-t" => 2,
            "-mm" => 1,
            _ => 0,
        };
        for _ in 0..optional_numbers {
            let (word, after_word) = split_first_word(rest);
            if word.parse::<f32>().is_ok() && !after_word.is_empty() {
                rest = after_word;
            }
        }
    }
}
