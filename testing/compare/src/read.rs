//! The `read` suite: loading other people's LDtk projects, Aseprite files and FIGlet fonts, beside the crates that do the same.
//!
//! Each case is the time for all the files of its kind that both sides can read.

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

/// Makes a contender that does `work` on each of `inputs`.
fn over<T, R>(inputs: &[T], work: impl Fn(&T) -> R) -> impl FnMut() {
    move || {
        for input in inputs {
            consume(work(input));
        }
    }
}

/// From a project's bytes to its first level, with the images of its tilesets. The peer only parses, so it is given our decoder.
fn ldtk(report: &Report, corpus: &Path) -> Result<()> {
    let parse = |bytes: &[u8]| serde_json::from_slice::<ldtk_rust::Project>(bytes);
    let projects = inputs(corpus, "ldtk", |folder, path, bytes| {
        Map::load(folder, path).is_ok() && parse(bytes).is_ok_and(|project| !project.external_levels)
    })?;
    let mut images = Vec::new();
    for project in &projects {
        let folder = Folder::default();
        Map::load(&folder, &project.path)?;
        let files = folder.files_read().into_iter().filter_map(|file| std::fs::read(file).ok());
        images.extend(files.filter(|bytes| decode_image(bytes).is_ok()));
    }

    let mut parse_all = over(&projects, |project| parse(&project.bytes));
    let mut decode_all = over(&images, |bytes| decode_image(bytes));
    let mut peer = || {
        parse_all();
        decode_all();
    };
    let [ours, theirs] =
        race(9, [&mut over(&projects, |project| Map::load(&project.assets, &project.path)), &mut peer]);
    report.row("ldtk", "load_us", ours, &[("ldtk_rust", theirs)])?;
    Ok(())
}

/// From a file's bytes to all its frames, flattened.
fn aseprite(report: &Report, corpus: &Path) -> Result<()> {
    let sprites = inputs(corpus, "aseprite", |folder, path, bytes| {
        let frame_count = Sheet::load(folder, path).map(|sheet| sheet.frame_count()).ok();
        frame_count.is_some() && frame_count == with_loader(bytes) && frame_count == with_asefile(bytes)
    })?;
    let [ours, loader, asefile] = race(
        9,
        [
            &mut over(&sprites, |sprite| Sheet::load(&sprite.assets, &sprite.path)),
            &mut over(&sprites, |sprite| with_loader(&sprite.bytes)),
            &mut over(&sprites, |sprite| with_asefile(&sprite.bytes)),
        ],
    );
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
    let [ours, theirs] = race(9, [&mut over(&fonts, load), &mut over(&fonts, |font| parse(&font.bytes))]);
    report.row("figlet", "load_us", ours, &[("figlet-rs", theirs)])?;

    let banners = fonts.iter().map(load).collect::<Result<Vec<_>, _>>()?;
    let peers: Vec<_> = fonts.iter().filter_map(|font| parse(&font.bytes)).collect();
    let [ours, theirs] = race(
        29,
        [
            &mut over(&banners, |banner| banner.draw(BANNER_TEXT, Color::WHITE)),
            &mut over(&peers, |font| font.convert(BANNER_TEXT).map(|figure| figure.as_str())),
        ],
    );
    report.row("figlet", "draw_us", ours, &[("figlet-rs", theirs)])?;
    Ok(())
}

/// Finding the ground and the start, which no peer does, beside loading the map.
fn level(report: &Report, corpus: &Path) -> Result<()> {
    let files = inputs(corpus, "tmx", |folder, path, _| {
        Map::load(folder, path).is_ok_and(|map| Level::new(map).is_ok())
    })?;
    let load = |file: &Input| Map::load(&file.assets, &file.path);
    let maps = files.iter().map(load).collect::<Result<Vec<_>, _>>()?;
    let [ours, loading] = race(3, [&mut over(&maps, |map| Level::new(map.clone())), &mut over(&files, load)]);
    report.row("level", "find_us", ours, &[("loading the maps", loading)])?;
    Ok(())
}
