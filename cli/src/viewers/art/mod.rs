//! Looking at art, images and maps, and going through a folder of them.

mod document;
mod frames;
mod levels;
mod modem;
mod playlist;
mod tags;
mod viewport;
mod zoom;

use std::path::Path;

use runegrid::Result;
use runegrid::art::{ArtFormat, ArtOptions};
use runegrid::prelude::*;

use super::{press_difference, show_status_bar, wants_to_quit};
use crate::files::{FileKind, file_name};
pub use document::Choice;
use document::Document;
use modem::Modem;
use playlist::Playlist;
use viewport::Viewport;

const BACKDROP: Color = Color::hex(0x0b0c16);
/// The maximum size of the message that appears when a file cannot be shown.
const ERROR_SIZE: Size = Size::new(60, 5);

const LAYER_KEYS: [char; 9] = ['1', '2', '3', '4', '5', '6', '7', '8', '9'];
const HELP: &str = "\
Arrows, PgUp, PgDn  Scroll. So do Home, End and the mouse
+ -  0              Zoom; back to the start
N P                 The next and the previous file
[ ]                 The previous and the next tag or level
1 to 9              Show or hide a layer
Space  , .          Pause; step through the frames
M                   Draw ANSI art at a modem's speed
G                   Other glyphs for a picture
I                   Credits, tags, levels and warnings";

struct Dialog {
    title: &'static str,
    text: String,
}

/// How the command's flags ask for each file to be shown.
#[derive(Clone, Copy)]
pub struct ArtSettings {
    pub options: ArtOptions,
    pub glyphs: Option<GlyphMode>,
    /// If this is set, each file of ANSI art is drawn as if it arrived over a modem of this speed.
    pub baud: Option<u32>,
}

pub struct ArtViewer {
    playlist: Playlist,
    settings: ArtSettings,

    document: Document,
    modem: Option<Modem>,
    /// Screen pixels per picture pixel, or `None` to show cell art as cells.
    zoom: Option<f32>,
    /// What shows of the current frame in pixels. It is set whenever `zoom` is, unless the frame is broken.
    sprite: Option<Sprite>,
    viewport: Viewport,
    dialog: Option<Dialog>,
    /// The game's time at the last update. The viewer sleeps between frames, so that may be many ticks ago.
    last_update_seconds: f64,
}

/// Opening files.
impl ArtViewer {
    /// Opens a file, which is of `kind`. It is an error if that one is bad, but not if another in its folder is.
    pub fn of_file(path: &Path, kind: FileKind, choice: Choice, settings: ArtSettings) -> Result<Self> {
        let document = Document::load(path, kind, choice, &settings.options)?;
        Ok(Self::new(Playlist::starting_at(path), document, settings))
    }

    /// Opens the first file of a folder.
    pub fn of_folder(folder: &Path, settings: ArtSettings) -> Result<Self> {
        let playlist = Playlist::of_folder(folder)?;
        let document = Document::load_or_explain(playlist.current(), &settings.options);
        Ok(Self::new(playlist, document, settings))
    }

    fn new(playlist: Playlist, document: Document, settings: ArtSettings) -> Self {
        Self {
            playlist,
            settings,
            document,
            modem: None,
            zoom: None,
            sprite: None,
            viewport: Viewport::default(),
            dialog: None,
            last_update_seconds: 0.0,
        }
    }

    fn show_from_start(&mut self, cx: &mut Context) {
        cx.set_title(&file_name(self.playlist.current()));
        self.modem = if self.settings.baud.is_some() { self.open_modem() } else { None };
        self.reset_view(cx);
    }

    /// Only ANSI art can be drawn a byte at a time.
    fn open_modem(&self) -> Option<Modem> {
        if self.document.kind != Some(FileKind::Art(ArtFormat::Ansi)) {
            return None;
        }
        Modem::open(self.playlist.current(), &self.settings.options, self.settings.baud)
    }
}

/// Zooming and scrolling.
impl ArtViewer {
    fn reset_view(&mut self, cx: &Context) {
        self.zoom = zoom::initial(&self.document, cx);
        self.viewport = Viewport::default();
    }

    /// Scrolls by the player's input, and finds what then shows.
    fn update_view(&mut self, cx: &Context) {
        let font = zoom::screen_font(cx);
        // Cells are shown while a modem is drawing, and if the art is too large for a picture.
        let pixels = if self.modem.is_none() { self.document.pixel_size(font) } else { None };
        let (Some(pixels), Some(zoom)) = (pixels, self.zoom) else {
            let cursor_row = self.modem.as_ref().map(|modem| modem.ansi.cursor().y);
            self.viewport.update(cx, self.document.size.to_vec2(), cursor_row);
            self.zoom = None;
            self.sprite = None;
            return;
        };

        self.viewport.update(cx, pixels.to_vec2() * zoom / cx.abilities.pixels_per_cell(), None);
        let part = self.viewport.visible_part(pixels, cx.screen.size());
        // Some glyphs show more pixels in a cell than half blocks do.
        let pixels_per_cell = cx.abilities.pixels_per_cell().max(cx.sprite_glyphs.resolution().to_vec2());
        let shown_pixels = Bounds::at(Vec2::ZERO, part.cells.size() * pixels_per_cell).covered().size();
        let art = self.document.part(part.pixels, shown_pixels, font);
        self.sprite = art.map(|art| Sprite::new(art, part.cells));
    }
}

/// Handling keys.
impl ArtViewer {
    fn handle_keys(&mut self, cx: &mut Context) {
        let file_steps = press_difference(cx, 'p', 'n');
        if file_steps != 0 {
            self.playlist.step(file_steps);
            self.document = Document::load_or_explain(self.playlist.current(), &self.settings.options);
            self.show_from_start(cx);
        }
        let choice_steps = press_difference(cx, '[', ']');
        if choice_steps != 0 {
            let old_size = self.document.size;
            self.document.step_choice(choice_steps);
            if self.document.size != old_size {
                self.reset_view(cx);
            }
        }

        // `=` is `+` without Shift.
        let zoom_steps = press_difference(cx, '-', '+') + cx.input.presses('=') as i32;
        if zoom_steps != 0 {
            self.zoom = zoom::stepped(self.zoom, zoom_steps, &self.document, cx);
        }

        for (layer, key) in LAYER_KEYS.into_iter().enumerate() {
            if cx.input.pressed(key) {
                self.document.toggle_layer(layer);
            }
        }
        if let Some(animation) = &mut self.document.animation {
            handle_playback_keys(animation, cx);
        }

        if cx.input.pressed('0') {
            self.reset_view(cx);
        } else if cx.input.pressed('m') {
            self.toggle_modem();
        } else if cx.input.pressed('g') {
            cx.sprite_glyphs = cx.sprite_glyphs.next();
        } else if cx.input.pressed('i') {
            self.dialog = Some(Dialog { title: "About", text: self.about_text() });
        } else if cx.input.pressed('?') || cx.input.pressed('h') {
            self.dialog = Some(Dialog { title: "Keys", text: HELP.to_owned() });
        } else if wants_to_quit(cx) {
            cx.quit();
        }
    }

    fn toggle_modem(&mut self) {
        self.modem = if self.modem.is_some() { None } else { self.open_modem() };
        if self.document.has_cells() {
            self.zoom = None;
        }
    }
}

fn handle_playback_keys(animation: &mut Animation, cx: &Context) {
    if cx.input.pressed(Key::Space) {
        animation.playing = !animation.playing;
    }
    let steps = press_difference(cx, ',', '.');
    if steps != 0 {
        animation.playing = false;
        let frame_count = animation.frames().len() as i32;
        let index = (animation.index() as i32 + steps).rem_euclid(frame_count);
        animation.go_to(index as usize);
    }
}

/// What is said of the file.
impl ArtViewer {
    fn hints(&self) -> &'static [(&'static str, &'static str)] {
        if self.document.has_choices() {
            &[("]", "next"), ("?", "keys"), ("Q", "quit")]
        } else {
            &[("?", "keys"), ("Q", "quit")]
        }
    }

    fn about_text(&self) -> String {
        let lines = self.document.about();
        if lines.is_empty() { "The file has no credits.".to_owned() } else { lines.join("\n") }
    }

    /// Returns the status line, such as "logo.xp  80x25  layers 1 · 3  file 2/7".
    fn status(&self) -> String {
        let mut parts = vec![file_name(self.playlist.current())];
        if self.document.error.is_none() {
            parts.push(self.document.size.to_string());
            parts.extend(self.zoom.map(zoom::label));
        }
        parts.extend(self.document.choice_status());
        if let Some(frame) = self.document.art.frames.first()
            && frame.layers.len() > 1
        {
            let mut layers = "layers".to_owned();
            for (layer, key) in frame.layers.iter().zip(LAYER_KEYS) {
                layers.push(' ');
                layers.push(if layer.visible { key } else { '·' });
            }
            parts.push(layers);
        }
        parts.extend(self.document.frame_status());
        if let Some(position) = self.playlist.status() {
            parts.push(position);
        }
        parts.join("  ")
    }
}

/// Advancing time, and sleeping.
impl ArtViewer {
    fn advance_to(&mut self, now_seconds: f64) {
        let elapsed = now_seconds - self.last_update_seconds;
        self.last_update_seconds = now_seconds;

        self.document.advance(elapsed);
        if let Some(modem) = &mut self.modem {
            modem.advance(elapsed);
            if modem.is_finished() {
                self.modem = None;
            }
        }
    }

    fn sleep_until_next_change(&self, cx: &mut Context) {
        // A modem draws in every tick.
        if self.modem.is_some() {
            return;
        }
        match self.document.animation.as_ref().map(Animation::next_change) {
            Some(seconds) if seconds.is_finite() => cx.wait_for(seconds as f32),
            _ => cx.wait(),
        }
    }
}

impl Scene for ArtViewer {
    fn start(&mut self, cx: &mut Context) {
        if let Some(glyphs) = self.settings.glyphs {
            cx.sprite_glyphs = glyphs;
        }
        self.show_from_start(cx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Context) {
        let Some(dialog) = &self.dialog else { return };
        let mut is_open = true;
        Window::new(dialog.title).open(&mut is_open).modal().show(ui, |ui| {
            ui.label(&dialog.text);
            if ui.align(Align::Right).button("OK").clicked() {
                ui.close();
            }
        });
        if !is_open {
            self.dialog = None;
        }
    }

    fn update(&mut self, cx: &mut Context) {
        self.advance_to(cx.time.seconds());
        self.handle_keys(cx);
        self.update_view(cx);

        if let Some(error) = &self.document.error {
            let size = Size::new(ERROR_SIZE.width.min(cx.screen.width()), ERROR_SIZE.height);
            let area = cx.screen.area().centered(size);
            cx.screen.print_wrapped(area, Text::new(error, Color::PINK), Align::Center);
        }
        show_status_bar(cx, self.hints(), &self.status());
        self.sleep_until_next_change(cx);
    }

    fn draw(&self, cx: &mut DrawContext) {
        let screen = cx.canvas.area();
        if let Some(sprite) = &self.sprite {
            cx.sprites.push(Sprite::new(BACKDROP, screen));
            cx.sprites.push(sprite.clone());
            return;
        }

        cx.canvas.fill(screen, ' ', Color::WHITE.on(BACKDROP));
        if let Some(modem) = &self.modem {
            modem.ansi.draw(cx.canvas, self.viewport.corner());
        } else if let Some(animation) = &self.document.animation {
            let frame = animation.frame();
            cx.canvas.blend_from(frame, frame.area(), self.viewport.corner());
        }
    }
}
