//! The `read` suite: loading other people's LDtk projects, Aseprite files and FIGlet fonts, beside the crates that do the same.
//!
//! Each figure is the geometric mean over the files of its kind that all sides can read.

use std::path::{Path, PathBuf};

use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use runegrid::art::{Sheet, decode_image};
use runegrid::prelude::*;
use runegrid::{Error, Result};

use crate::corpus::files_with_extension;
use crate::report::Report;
use crate::timing::{consume, race};

const BANNER_TEXT: &str = "The quick brown fox";

pub fn run(report: &Report, corpus: Option<&Path>) -> Result<()> {
    let corpus =
        corpus.ok_or_else(|| Error::new("this suite reads real files: name their folder with --corpus"))?;
    if report.wants("ldtk") {
        ldtk(report, corpus)?;
    }
    if report.wants("aseprite") {
        aseprite(report, corpus)?;
    }
    if report.wants("figlet") {
        figlet(report, corpus)?;
    }
    if report.wants("level") {
        level(report, corpus)?;
    }
    Ok(())
}

/// A file that is in memory, so that no side waits for the disk.
struct Input {
    path: PathBuf,
    bytes: Vec<u8>,
    /// The file itself, and those that it names.
    assets: Embedded,
}

/// The files with this extension for which `load` returns `true`.
fn inputs(
    corpus: &Path,
    extension: &str,
    load: impl Fn(&Folder, &Path, &[u8]) -> bool,
) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for path in files_with_extension(corpus, extension) {
        let folder = Folder::default();
        let bytes = std::fs::read(&path)?;
        if !load(&folder, &path, &bytes) {
            continue;
        }
        let mut assets = Embedded::new();
        for file in folder.files_read().into_iter().filter(|file| file.is_file()) {
            assets = assets.with(&file, std::fs::read(&file)?);
        }
        inputs.push(Input { path, bytes, assets });
    }
    if inputs.is_empty() {
        return Err(Error::new(format!("there is no .{extension} file that both sides can read")));
    }
    eprintln!("{} .{extension} files", inputs.len());
    Ok(inputs)
}

/// The geometric mean over `inputs` of each of the times that `measure` gives.
fn mean_over<T, const N: usize>(inputs: &[T], measure: impl Fn(&T) -> Result<[f64; N]>) -> Result<[f64; N]> {
    let mut sums = [0.0; N];
    for input in inputs {
        for (sum, time) in sums.iter_mut().zip(measure(input)?) {
            *sum += time.ln();
        }
    }
    Ok(sums.map(|sum| (sum / inputs.len() as f64).exp()))
}

/// From a project's bytes to its first level, with the images of its tilesets. The peer only parses, so it is given our decoder.
fn ldtk(report: &Report, corpus: &Path) -> Result<()> {
    let parse = |bytes: &[u8]| serde_json::from_slice::<ldtk2::Ldtk>(bytes);
    let projects = inputs(corpus, "ldtk", |folder, path, bytes| {
        Map::load(folder, path).is_ok() && parse(bytes).is_ok_and(|project| !project.external_levels)
    })?;
    let [ours, theirs, decoding] = mean_over(&projects, |project| {
        let folder = Folder::default();
        Map::load(&folder, &project.path)?;
        let files = folder.files_read().into_iter().filter_map(|file| std::fs::read(file).ok());
        let images: Vec<_> = files.filter(|bytes| decode_image(bytes).is_ok()).collect();
        let decode = || {
            for image in &images {
                consume(decode_image(image));
            }
        };
        let mut peer = || {
            consume(parse(&project.bytes));
            decode();
        };
        Ok(race(9, [&mut || consume(Map::load(&project.assets, &project.path)), &mut peer, &mut || decode()]))
    })?;
    report.row("ldtk", "load_us", ours, &[("ldtk2", theirs)])?;
    report.row("ldtk", "load_us", ours, &[("the images alone", decoding)])?;
    Ok(())
}

/// From a file's bytes to all its frames, flattened.
fn aseprite(report: &Report, corpus: &Path) -> Result<()> {
    let sprites = inputs(corpus, "aseprite", |folder, path, bytes| {
        let frame_count = Sheet::load(folder, path).map(|sheet| sheet.frame_count()).ok();
        frame_count.is_some() && frame_count == with_loader(bytes) && frame_count == with_asefile(bytes)
    })?;
    let [ours, loader, asefile] = mean_over(&sprites, |sprite| {
        let mut ours = || consume(Sheet::load(&sprite.assets, &sprite.path));
        let mut loader = || consume(with_loader(&sprite.bytes));
        let mut asefile = || consume(with_asefile(&sprite.bytes));
        Ok(race(19, [&mut ours, &mut loader, &mut asefile]))
    })?;
    report.row("aseprite", "load_us", ours, &[("aseprite-loader", loader), ("asefile", asefile)])?;
    Ok(())
}

/// Flattens each frame, and returns how many there are.
fn with_loader(bytes: &[u8]) -> Option<usize> {
    let file = AsepriteFile::load(bytes).ok()?;
    let (width, height) = file.size();
    for frame in 0..file.frames().len() {
        let mut pixels = vec![0; 4 * usize::from(width) * usize::from(height)];
        file.render_frame(frame, &mut pixels, &LayerSelection::Visible).ok()?;
        consume(pixels);
    }
    Some(file.frames().len())
}

/// Flattens each frame, and returns how many there are.
fn with_asefile(bytes: &[u8]) -> Option<usize> {
    let file = asefile::AsepriteFile::read(bytes).ok()?;
    for frame in 0..file.num_frames() {
        consume(file.frame(frame).image());
    }
    Some(file.num_frames() as usize)
}

fn figlet(report: &Report, corpus: &Path) -> Result<()> {
    let parse = |bytes: &[u8]| figlet_rs::FIGlet::from_content(str::from_utf8(bytes).ok()?).ok();
    let fonts = inputs(corpus, "flf", |folder, path, bytes| {
        Banner::load(folder, path).is_ok() && parse(bytes).is_some()
    })?;
    let load = |font: &Input| Banner::load(&font.assets, &font.path);
    let [ours, theirs] = mean_over(&fonts, |font| {
        Ok(race(19, [&mut || consume(load(font)), &mut || consume(parse(&font.bytes))]))
    })?;
    report.row("figlet", "load_us", ours, &[("figlet-rs", theirs)])?;

    let [ours, theirs] = mean_over(&fonts, |font| {
        let banner = load(font)?;
        let peer_font = parse(&font.bytes).ok_or_else(|| Error::new("figlet-rs no longer reads a font"))?;
        let mut peer = || consume(peer_font.convert(BANNER_TEXT).map(|figure| figure.as_str()));
        Ok(race(29, [&mut || consume(banner.draw(BANNER_TEXT, Color::WHITE)), &mut peer]))
    })?;
    report.row("figlet", "draw_us", ours, &[("figlet-rs", theirs)])?;
    Ok(())
}

/// Finding the ground and the start, which no peer does, beside loading the map.
fn level(report: &Report, corpus: &Path) -> Result<()> {
    let is_level = |folder: &Folder, path: &Path, _: &[u8]| {
        Map::load(folder, path).is_ok_and(|map| Level::new(map).is_ok())
    };
    let [ours, loading] = mean_over(&inputs(corpus, "tmx", is_level)?, |file| {
        let load = || Map::load(&file.assets, &file.path);
        let map = load()?;
        Ok(race(3, [&mut || consume(Level::new(map.clone())), &mut || consume(load())]))
    })?;
    report.row("level", "find_us", ours, &[("loading the map", loading)])?;
    Ok(())
}
