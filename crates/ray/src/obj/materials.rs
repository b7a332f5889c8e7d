//! Reading MTL files.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use glam::Vec3A;
use runegrid_art::{decode_image, image_size};
use runegrid_core::{Assets, Color, resolve_reference};

use super::Warnings;
use super::lines::{self, quoted, uncommented};
use crate::linear;
use crate::material::{Material, Texture};

/// The most pixels of all a model's textures together.
const MAX_PIXELS: u64 = 1 << 27;

/// The materials of a model's MTL files.
#[derive(Default)]
pub(super) struct Library {
    entries: Vec<Entry>,
    names: HashMap<String, usize>,
    statements: HashSet<String>,
    files: HashSet<PathBuf>,
    textures: HashMap<PathBuf, Option<Texture>>,
    pixels: u64,
}

#[derive(Clone, Default)]
struct Entry {
    material: Material,
    has_color: bool,
    /// The number of its illumination model.
    model: Option<f32>,
    /// The MTL file and the line that name its texture, and that name.
    texture: Option<(PathBuf, usize, String)>,
}

impl Library {
    /// Reads the files that a `mtllib` on `line` of `model` names.
    pub(super) fn read(
        &mut self,
        assets: &dyn Assets,
        (model, line): (&Path, usize),
        names: &str,
        warnings: &mut Warnings,
    ) {
        if !self.statements.insert(names.to_owned()) {
            return;
        }
        // One name with spaces in it, or several.
        let whole = uncommented(names).trim_matches('"');
        let is_one = whole.to_lowercase().matches(".mtl").count() < 2;
        for name in if is_one {
            vec![whole]
        } else {
            whole.split_whitespace().map(|name| name.trim_matches('"')).collect()
        } {
            let path = resolve_reference(model, name);
            if self.files.insert(path.clone()) {
                match assets.read(&path) {
                    Ok(bytes) => self.parse(&path, &encoding_rs::UTF_8.decode(&bytes).0, warnings),
                    Err(error) => warnings.add(
                        model,
                        line,
                        format!("cannot read the materials {}: {}", quoted(name), error.cause),
                    ),
                }
            }
        }
    }

    fn parse(&mut self, path: &Path, text: &str, warnings: &mut Warnings) {
        let first = self.entries.len();
        for statement in lines::statements(text) {
            let (keyword, rest) = statement.parts();
            let keyword = keyword.to_ascii_lowercase();
            if keyword == "newmtl" {
                self.names.entry(uncommented(rest).to_owned()).or_insert(self.entries.len());
                self.names.insert(rest.to_owned(), self.entries.len());
                self.entries.push(Entry::default());
            } else if let Some(entry) = self.entries[first..].last_mut() {
                let mut light = || light(rest, |cause| warnings.add(path, statement.line, cause));
                match keyword.as_str() {
                    "kd" => light().into_iter().for_each(|light| {
                        (entry.material.color, entry.has_color) = (linear::to_color(light), true)
                    }),
                    "ke" => entry.material.glow = light().map_or(Color::BLACK, linear::to_color),
                    "ks" => entry.material.highlight = light().map_or(0.0, Vec3A::max_element).min(1.0),
                    "ns" => entry.material.shininess = light().map_or(0.0, |light| light.x),
                    "illum" => entry.model = light().map(|light| light.x),
                    "map_kd" => {
                        entry.texture =
                            Some((path.to_owned(), statement.line, without_options(rest).to_owned()))
                    }
                    _ => {}
                }
            }
        }
    }

    /// The material called `name`, with its texture read.
    pub(super) fn material(
        &mut self,
        assets: &dyn Assets,
        name: &str,
        warnings: &mut Warnings,
    ) -> Option<Material> {
        let index = self.names.get(name).or_else(|| self.names.get(uncommented(name)))?;
        let Entry { mut material, has_color, model, texture } = self.entries[*index].clone();
        match model {
            Some(..2.0) => material.highlight = 0.0,
            Some(3.0 | 5.0) => material.mirror = material.highlight,
            _ => {}
        }
        // So broad a highlight would only wash the colour out.
        material.highlight *= (material.shininess / 20.0).clamp(0.0, 1.0);
        if let Some((file, line, name)) = texture {
            material.texture = self.texture(assets, (&file, line), &name, warnings);
            // Some exporters write black, or nothing, where the texture is all the colour.
            if !has_color || material.color == Color::BLACK {
                material.color =
                    if material.texture.is_some() { Color::WHITE } else { Material::default().color };
            }
        }
        Some(material)
    }

    fn texture(
        &mut self,
        assets: &dyn Assets,
        (file, line): (&Path, usize),
        name: &str,
        warnings: &mut Warnings,
    ) -> Option<Texture> {
        let path = resolve_reference(file, name);
        let mut read = || {
            // The path is often one on the artist's own disk, with the image now beside the model.
            let beside = resolve_reference(file, name.rsplit(['/', '\\']).next().unwrap_or(name));
            let bytes = assets
                .read(&path)
                .or_else(|error| assets.read(&beside).map_err(|_| error.cause.to_string()))?;
            self.pixels += image_size(&bytes).map_err(|error| error.to_string())?.area();
            if self.pixels > MAX_PIXELS {
                return Err(format!("the model's textures have more than the limit of {MAX_PIXELS} pixels"));
            }
            decode_image(&bytes).map(Texture::new).map_err(|error| error.to_string())
        };
        let warn =
            |cause| warnings.add(file, line, format!("cannot read the texture {}: {cause}", quoted(name)));
        self.textures.entry(path.clone()).or_insert_with(|| read().map_err(warn).ok()).clone()
    }
}

/// Three numbers, or one for all. A spectrum, which is not read, gives none; and so does what is no number.
fn light(text: &str, mut warn: impl FnMut(String)) -> Option<Vec3A> {
    let words =
        lines::words(text).take_while(|&word| word != "spectral").filter(|&word| word != "xyz").take(3);
    let number = |word| {
        let (value, is_tidy) = lines::number(word).map_err(&mut warn).ok()?;
        (!is_tidy).then(|| warn(format!("{} is read as {value}", quoted(word))));
        Some(value)
    };
    let numbers: Vec<_> = words.map(number).collect::<Option<_>>()?;
    numbers.first().map(|&first| Vec3A::from_array(numbers[..].try_into().unwrap_or([first; 3])))
}

/// The file's name in a texture's statement, after such options as `-s 1 1 1`.
fn without_options(text: &str) -> &str {
    fn split(text: &str) -> (&str, &str) {
        text.split_once([' ', '\t']).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
    }
    let mut rest = uncommented(text);
    while let (option, after) = split(rest)
        && option.starts_with('-')
        && !after.is_empty()
    {
        // Each has one argument, and some up to two more numbers.
        rest = split(after).1;
        let more = match option {
            "-o" | "-s" | "-t" => 2,
            "-mm" => 1,
            _ => 0,
        };
        for _ in 0..more {
            if let (word, after) = split(rest)
                && word.parse::<f32>().is_ok()
                && !after.is_empty()
            {
                rest = after;
            }
        }
    }
    rest.trim_matches('"')
}
