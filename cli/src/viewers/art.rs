//! Looking at art, images and maps, and going through a folder of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use runegrid::Result;
use runegrid::art::{Ansi, ArtFormat, ArtOptions};
use runegrid::prelude::*;

use super::piece::Piece;
use super::{Dragging, stage_area, status_line};
use crate::output::fault_in;

const BACKDROP: Color = Color::hex(0x0b0c16);
const USUAL_BAUD: u32 = 14_400;
const HELP: &str = "\
Arrows, PgUp, PgDn  Scroll. So do Home, End and the mouse
+ -  0              Zoom; back to the start
N P                 The next and the previous file
1 to 9              Show or hide a layer
Space  , .          Pause; step through the frames
M                   Draw ANSI art at a modem's speed
G                   Other glyphs for a picture
I                   Credits";

/// ANSI art on its way in.
struct Modem {
    ansi: Ansi,
    bytes: Vec<u8>,
    /// With the fraction of a byte.
    fed: f64,
}

pub struct ArtViewer {
    files: Vec<PathBuf>,
    index: usize,
    options: ArtOptions,
    glyphs: Option<GlyphMode>,
    baud: Option<u32>,
    piece: Piece,
    fault: Option<String>,
    modem: Option<Modem>,
    /// The screen's pixels for each of the picture's. With none, cells are shown as cells.
    zoom: Option<f32>,
    picture: Option<Arc<Picture>>,
    /// In cells of the screen: how large the piece is, and where its corner lies.
    extent: Vec2,
    corner: Vec2,
    dragging: Dragging,
    dialog: Option<(&'static str, String)>,
    /// The game's time at the last update.
    then: f64,
}

/// The art in `folder`, and `file`, by name.
fn neighbours(folder: &Path, file: Option<&Path>) -> Vec<PathBuf> {
    let entries =
        Folder::default().list(folder).unwrap_or_default().into_iter().filter(|entry| !entry.is_folder);
    let is_shown = |path: &PathBuf| {
        ArtFormat::of(path).is_some() || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("tmx"))
    };
    let mut files: Vec<_> = entries
        .map(|entry| folder.join(entry.name))
        .filter(is_shown)
        .chain(file.map(Path::to_owned))
        .collect();
    files.sort_by_cached_key(|path| (path.file_name().map(|name| name.to_ascii_lowercase()), path.clone()));
    files.dedup();
    files
}

impl ArtViewer {
    pub fn open(
        path: &Path,
        options: ArtOptions,
        glyphs: Option<GlyphMode>,
        baud: Option<u32>,
    ) -> Result<Self> {
        let files = if path.is_dir() {
            neighbours(path, None)
        } else {
            neighbours(path.parent().unwrap_or(path), Some(path))
        };
        let (index, folder) = (files.iter().position(|file| file == path).unwrap_or(0), Folder::default());
        if path.is_dir() {
            for file in &files {
                folder.protect(file);
            }
        }
        let piece = Piece::load(
            &folder,
            files.get(index).ok_or_else(|| fault_in(path, "there is no art in this folder"))?,
            &options,
        );
        let (piece, fault) = match piece {
            Err(error) if path.is_dir() => (Piece::default(), Some(error.to_string())),
            piece => (piece?, None),
        };
        let (extent, corner, dragging) = Default::default();
        Ok(Self {
            files,
            index,
            options,
            glyphs,
            baud,
            piece,
            fault,
            modem: None,
            zoom: None,
            picture: None,
            extent,
            corner,
            dragging,
            dialog: None,
            then: 0.0,
        })
    }

    fn begin(&mut self, cx: &mut Context) {
        cx.set_title(&self.name());
        self.modem = self.baud.and_then(|_| self.dial());
        self.go_home(cx);
    }

    fn name(&self) -> String {
        self.files[self.index].file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn dial(&self) -> Option<Modem> {
        let path = &self.files[self.index];
        let is_ansi =
            self.piece.has_cells() && ArtFormat::of(path).is_none_or(|format| format == ArtFormat::Ansi);
        let file = is_ansi.then(|| Folder::default().read(path).map(|bytes| bytes.into_owned()))?.ok()?;
        let (ansi, bytes) = Ansi::for_file(&file, &self.options);
        Some(Modem { ansi, bytes: bytes.to_vec(), fed: 0.0 })
    }

    /// Pixels begin as large as fits, and cells as they are. A font of the art's own shows where the host has pixels.
    fn go_home(&mut self, cx: &Context) {
        let in_pixels =
            !self.piece.has_cells() || (self.piece.art.font.is_some() && cx.abilities.cell_size.is_some());
        let room = stage_area(cx.screen.size()).to_vec2() * cx.abilities.pixels_per_cell();
        let picture = in_pixels.then(|| self.piece.picture(cx.fonts.get(cx.fonts.screen()))).flatten();
        self.zoom =
            picture.map(|picture| match (room / picture.size().to_vec2().max(Vec2::ONE)).min_element() {
                whole @ 1.0.. => whole.floor().min(8.0),
                _ if self.piece.has_cells() => 1.0,
                part => part.max(1e-3),
            });
        (self.corner, self.extent) = Default::default();
    }

    fn zoom_by(&mut self, steps: i32, cx: &Context) {
        let font = self.piece.art.font.as_ref().unwrap_or(cx.fonts.get(cx.fonts.screen()));
        let as_cells = cx.abilities.pixels_per_cell().x / font.cell_size().width as f32;
        let zoom = (self.zoom.unwrap_or(as_cells) * 2f32.powi(steps.clamp(-8, 8))).clamp(1e-3, 32.0);
        self.zoom = Some(zoom)
            .filter(|&zoom| zoom != as_cells || !self.piece.has_cells() || self.piece.art.font.is_some());
    }

    fn keys(&mut self, cx: &mut Context) {
        let presses = |cx: &Context, less: char, more: char| {
            cx.input.presses(more) as i32 - cx.input.presses(less) as i32
        };
        if let step @ (..=-1 | 1..) = presses(cx, 'p', 'n') {
            self.index = (self.index as i32 + step).rem_euclid(self.files.len() as i32) as usize;
            (self.piece, self.fault) =
                match Piece::load(&Folder::default(), &self.files[self.index], &self.options) {
                    Ok(piece) => (piece, None),
                    Err(error) => (Piece::default(), Some(error.to_string())),
                };
            self.begin(cx);
        }
        if let steps @ (..=-1 | 1..) = presses(cx, '-', '+') + cx.input.presses('=') as i32 {
            self.zoom_by(steps, cx);
        }
        ('1'..='9')
            .enumerate()
            .filter(|&(_, key)| cx.input.pressed(key))
            .for_each(|(layer, _)| self.piece.toggle_layer(layer));
        if let Some(animation) = &mut self.piece.animation {
            let step = presses(cx, ',', '.');
            animation.playing = (animation.playing ^ cx.input.pressed(Key::Space)) && step == 0;
            let count = animation.frames().len() as i32;
            if step != 0 {
                animation.go_to((animation.index() as i32 + step).rem_euclid(count) as usize);
            }
        }
        if cx.input.pressed('0') {
            self.go_home(cx);
        } else if cx.input.pressed('m') {
            (self.modem, self.zoom) = (
                if self.modem.is_none() { self.dial() } else { None },
                self.zoom.filter(|_| !self.piece.has_cells()),
            );
        } else if cx.input.pressed('g') {
            cx.sprite_glyphs = cx.sprite_glyphs.next();
        } else if cx.input.pressed('i') {
            let credits =
                self.piece.art.sauce.iter().flat_map(crate::art::credits).collect::<Vec<_>>().join("\n");
            self.dialog =
                Some(("Credits", if credits.is_empty() { "The file has none.".to_owned() } else { credits }));
        } else if cx.input.pressed('?') || cx.input.pressed('h') {
            self.dialog = Some(("Keys", HELP.to_owned()));
        } else if cx.input.pressed('q') || cx.input.pressed(Key::Escape) {
            cx.quit();
        }
    }

    fn scroll(&mut self, cx: &Context, extent: Vec2) {
        let room = stage_area(cx.screen.size()).to_vec2();
        // What is in the middle stays there through a zoom.
        if self.extent != extent && self.extent.min_element() > 0.0 {
            self.corner = room / 2.0 - (room / 2.0 - self.corner) * extent / self.extent;
        }
        let presses = |less: Key, more: Key| cx.input.presses(more) as f32 - cx.input.presses(less) as f32;
        let rows = presses(Key::Up, Key::Down)
            + (room.y - 1.0) * presses(Key::PageUp, Key::PageDown)
            + extent.y * presses(Key::Home, Key::End);
        let (dragged, wheel) = self.dragging.follow(cx);
        self.corner +=
            (dragged - wheel - wheel - wheel).to_vec2() - vec2(4.0 * presses(Key::Left, Key::Right), rows);
        if let Some(modem) = &self.modem {
            self.corner.y = (room.y - 1.0 - modem.ansi.cursor().y as f32).min(0.0);
        }
        let spare = room - extent;
        let within = self.corner.max(spare).min(Vec2::ZERO);
        (self.corner, self.extent) =
            (Vec2::select(spare.cmpge(Vec2::ZERO), spare / 2.0, within).floor(), extent);
    }

    fn about(&self) -> String {
        let mut parts = vec![self.name()];
        parts.extend(self.fault.is_none().then(|| self.piece.size.to_string()));
        let layers =
            self.piece.art.frames.first().map(|frame| &frame.layers).filter(|layers| layers.len() > 1);
        parts.extend(layers.map(|layers| {
            layers
                .iter()
                .zip('1'..='9')
                .map(|(layer, key)| if layer.visible { key } else { '·' })
                .fold("layers".to_owned(), |all, mark| format!("{all} {mark}"))
        }));
        let frames = self.piece.animation.as_ref().filter(|animation| animation.frames().len() > 1);
        parts.extend(
            frames.map(|animation| format!("frame {}/{}", animation.index() + 1, animation.frames().len())),
        );
        parts.extend((self.files.len() > 1).then(|| format!("file {}/{}", self.index + 1, self.files.len())));
        parts.join("  ")
    }
}

impl Scene for ArtViewer {
    fn start(&mut self, cx: &mut Context) {
        cx.sprite_glyphs = self.glyphs.unwrap_or(cx.sprite_glyphs);
        self.begin(cx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Context) {
        let Some((title, text)) = &self.dialog else { return };
        let mut is_open = true;
        Window::new(title).open(&mut is_open).modal().show(ui, |ui| {
            ui.label(text);
            ui.align(Align::Right).button("OK").clicked().then(|| ui.close());
        });
        self.dialog.take_if(|_| !is_open);
    }

    fn update(&mut self, cx: &mut Context) {
        let passed = cx.time.seconds() - std::mem::replace(&mut self.then, cx.time.seconds());
        self.piece.animation.iter_mut().for_each(|animation| animation.advance(passed));
        if let Some(Modem { ansi, bytes, fed }) = &mut self.modem {
            // A byte takes ten bits on the line.
            let from = std::mem::replace(
                fed,
                (*fed + passed * f64::from(self.baud.unwrap_or(USUAL_BAUD)) / 10.0).min(bytes.len() as f64),
            );
            if ansi.feed(&bytes[from as usize..*fed as usize]).is_err() || *fed as usize == bytes.len() {
                self.modem = None;
            }
        }
        self.keys(cx);
        self.picture = self
            .zoom
            .filter(|_| self.modem.is_none())
            .and_then(|_| self.piece.picture(cx.fonts.get(cx.fonts.screen())));
        self.zoom = self.zoom.filter(|_| self.picture.is_some());
        let in_pixels = self
            .picture
            .as_ref()
            .zip(self.zoom)
            .map(|(picture, zoom)| picture.size().to_vec2() * zoom / cx.abilities.pixels_per_cell());
        self.scroll(cx, in_pixels.unwrap_or(self.piece.size.to_vec2()));

        if let Some(fault) = &self.fault {
            cx.screen.print_wrapped(
                cx.screen.area().centered((60.min(cx.screen.width()), 5)),
                Text::new(fault, Color::PINK),
                Align::Center,
            );
        }
        status_line(&mut cx.screen, &[("?", "keys"), ("Q", "quit")], &self.about());
        match (&self.modem, self.piece.animation.as_ref().map(Animation::next_change)) {
            (Some(_), _) => {}
            (_, Some(seconds)) if seconds.is_finite() => cx.wait_for(seconds as f32),
            _ => cx.wait(),
        }
    }

    fn draw(&self, cx: &mut DrawContext) {
        let (corner, screen) = (Point::containing(self.corner), cx.canvas.area());
        if let Some(picture) = &self.picture {
            // Only what shows, since the whole may be far larger than a window can hold.
            let scale = self.extent / picture.size().to_vec2();
            let (from, to) = (-self.corner / scale, (screen.size().to_vec2() - self.corner) / scale);
            let part = Rect::from_min_max(Point::containing(from), Point::containing(to) + (1, 1))
                .intersection(picture.area());
            let bounds =
                Bounds::at(self.corner + part.corner().to_vec2() * scale, part.size().to_vec2() * scale);
            cx.sprites.extend([Sprite::new(BACKDROP, screen), Sprite::new(Art::part(picture, part), bounds)]);
            return;
        }
        cx.canvas.fill(screen, ' ', Color::WHITE.on(BACKDROP));
        match (&self.modem, &self.piece.animation) {
            (Some(modem), _) => modem.ansi.draw(cx.canvas, corner),
            (_, Some(animation)) => cx.canvas.blend_from(animation.frame(), animation.frame().area(), corner),
            _ => {}
        }
    }
}
