//! Looking at art, images and maps, and going through a folder of them.

mod document;
mod modem;
mod playlist;
mod viewport;

use std::path::Path;
use std::sync::Arc;

use runegrid::Result;
use runegrid::art::{ArtFormat, ArtOptions};
use runegrid::prelude::*;

use super::{content_size, press_difference, show_status_bar, wants_to_quit};
use crate::files::art::credits;
use crate::files::file_name;
use document::Document;
use modem::Modem;
use playlist::Playlist;
use viewport::Viewport;

const BACKDROP: Color = Color::hex(0x0b0c16);
/// The maximum size of the message that appears when a file cannot be shown.
const ERROR_SIZE: Size = Size::new(60, 5);

const MIN_ZOOM: f32 = 1e-3;
const MAX_ZOOM: f32 = 32.0;
const MAX_INITIAL_ZOOM: f32 = 8.0;
const MAX_ZOOM_STEPS_PER_TICK: i32 = 8;

const LAYER_KEYS: [char; 9] = ['1', '2', '3', '4', '5', '6', '7', '8', '9'];
const HINTS: &[(&str, &str)] = &[("?", "keys"), ("Q", "quit")];
const HELP: &str = "\
Arrows, PgUp, PgDn  Scroll. So do Home, End and the mouse
+ -  0              Zoom; back to the start
N P                 The next and the previous file
1 to 9              Show or hide a layer
Space  , .          Pause; step through the frames
M                   Draw ANSI art at a modem's speed
G                   Other glyphs for a picture
I                   Credits";

struct Dialog {
    title: &'static str,
    text: String,
}

pub struct ArtViewer {
    playlist: Playlist,
    options: ArtOptions,
    glyphs: Option<GlyphMode>,
    /// The speed from `--baud`. If it is set, each file of ANSI art is drawn as if it arrived over a modem.
    baud: Option<u32>,

    document: Document,
    /// Why the current file could not be loaded. The document is then empty.
    load_error: Option<String>,
    modem: Option<Modem>,
    /// Screen pixels per picture pixel, or `None` to show cell art as cells.
    zoom: Option<f32>,
    /// The current frame in pixels. It is set whenever `zoom` is.
    picture: Option<Arc<Picture>>,
    viewport: Viewport,
    dialog: Option<Dialog>,
    /// The game's time at the last update. The viewer sleeps between frames, so that may be many ticks ago.
    last_update_seconds: f64,
}

/// Opening files.
impl ArtViewer {
    /// Opens a file, or the first of a folder. A bad file is an error only if it is the one that `path` names.
    pub fn open(
        path: &Path,
        options: ArtOptions,
        glyphs: Option<GlyphMode>,
        baud: Option<u32>,
    ) -> Result<Self> {
        let is_folder = path.is_dir();
        let mut viewer = Self {
            playlist: if is_folder { Playlist::of_folder(path)? } else { Playlist::starting_at(path) },
            options,
            glyphs,
            baud,
            document: Document::default(),
            load_error: None,
            modem: None,
            zoom: None,
            picture: None,
            viewport: Viewport::default(),
            dialog: None,
            last_update_seconds: 0.0,
        };
        if is_folder {
            viewer.load_current_file();
        } else {
            viewer.document = Document::load(viewer.playlist.current(), &options)?;
        }
        Ok(viewer)
    }

    fn load_current_file(&mut self) {
        match Document::load(self.playlist.current(), &self.options) {
            Ok(document) => {
                self.document = document;
                self.load_error = None;
            }
            Err(error) => {
                self.document = Document::default();
                self.load_error = Some(error.to_string());
            }
        }
    }

    fn show_from_start(&mut self, cx: &mut Context) {
        cx.set_title(&file_name(self.playlist.current()));
        self.modem = if self.baud.is_some() { self.open_modem() } else { None };
        self.reset_view(cx);
    }

    /// Only ANSI art can be drawn a byte at a time.
    fn open_modem(&self) -> Option<Modem> {
        let path = self.playlist.current();
        let is_ansi =
            self.document.has_cells() && matches!(ArtFormat::of(path), None | Some(ArtFormat::Ansi));
        if is_ansi { Modem::open(path, &self.options, self.baud) } else { None }
    }
}

/// Zooming.
impl ArtViewer {
    fn reset_view(&mut self, cx: &Context) {
        self.zoom = self.initial_zoom(cx);
        self.viewport = Viewport::default();
    }

    /// Returns the zoom at which a file opens. A picture is made as large as fits. Cell art is shown as cells, unless it has
    /// its own font and the host can draw pixels.
    fn initial_zoom(&mut self, cx: &Context) -> Option<f32> {
        let can_show_own_font = self.document.art.font.is_some() && cx.abilities.cell_size.is_some();
        if self.document.has_cells() && !can_show_own_font {
            return None;
        }

        let picture_size = self.document.picture(screen_font(cx))?.size().to_vec2().max(Vec2::ONE);
        let screen_pixels = content_size(cx.screen.size()).to_vec2() * cx.abilities.pixels_per_cell();
        let fitting_zoom = (screen_pixels / picture_size).min_element();
        if fitting_zoom >= 1.0 {
            // A whole number keeps the pixels even.
            Some(fitting_zoom.floor().min(MAX_INITIAL_ZOOM))
        } else if self.document.has_cells() {
            // Cell art is scrolled, and not shrunk.
            Some(1.0)
        } else {
            Some(fitting_zoom.max(MIN_ZOOM))
        }
    }

    /// Each step doubles the zoom, or halves it if `steps` is negative.
    fn zoom_by(&mut self, steps: i32, cx: &Context) {
        let own_font = self.document.art.font.as_ref();
        let font = own_font.unwrap_or(screen_font(cx));
        // At this zoom, each cell of the art covers one of the screen.
        let natural_zoom = cx.abilities.pixels_per_cell().x / font.cell_size().width as f32;

        let factor = 2_f32.powi(steps.clamp(-MAX_ZOOM_STEPS_PER_TICK, MAX_ZOOM_STEPS_PER_TICK));
        let zoom = (self.zoom.unwrap_or(natural_zoom) * factor).clamp(MIN_ZOOM, MAX_ZOOM);
        let can_be_cells = zoom == natural_zoom && self.document.has_cells() && own_font.is_none();
        self.zoom = if can_be_cells { None } else { Some(zoom) };
    }

    /// Updates `picture` to match the zoom. Falls back to cells while a modem is drawing, or if the art is too large for a
    /// picture.
    fn refresh_picture(&mut self, cx: &Context) {
        let wants_picture = self.zoom.is_some() && self.modem.is_none();
        self.picture = if wants_picture { self.document.picture(screen_font(cx)) } else { None };
        if self.picture.is_none() {
            self.zoom = None;
        }
    }

    /// Returns the size of the whole art at the current zoom, in screen cells.
    fn shown_size(&self, cx: &Context) -> Vec2 {
        match (&self.picture, self.zoom) {
            (Some(picture), Some(zoom)) => picture.size().to_vec2() * zoom / cx.abilities.pixels_per_cell(),
            _ => self.document.size.to_vec2(),
        }
    }
}

fn screen_font(cx: &Context) -> &Font {
    cx.fonts.get(cx.fonts.screen())
}

/// Handling keys.
impl ArtViewer {
    fn handle_keys(&mut self, cx: &mut Context) {
        let file_steps = press_difference(cx, 'p', 'n');
        if file_steps != 0 {
            self.playlist.step(file_steps);
            self.load_current_file();
            self.show_from_start(cx);
        }

        // `=` is `+` without Shift.
        let zoom_steps = press_difference(cx, '-', '+') + cx.input.presses('=') as i32;
        if zoom_steps != 0 {
            self.zoom_by(zoom_steps, cx);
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
            self.dialog = Some(Dialog { title: "Credits", text: self.credits_text() });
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

/// The credits and the status line.
impl ArtViewer {
    fn credits_text(&self) -> String {
        let lines = self.document.art.sauce.as_ref().map(credits).unwrap_or_default();
        let text = lines.join("\n");
        if text.is_empty() { "The file has none.".to_owned() } else { text }
    }

    /// Returns the status line, such as "logo.xp  80x25  layers 1 · 3  file 2/7".
    fn status(&self) -> String {
        let mut parts = vec![file_name(self.playlist.current())];
        if self.load_error.is_none() {
            parts.push(self.document.size.to_string());
        }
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
        if let Some(animation) = &self.document.animation
            && animation.frames().len() > 1
        {
            parts.push(format!("frame {}/{}", animation.index() + 1, animation.frames().len()));
        }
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

        if let Some(animation) = &mut self.document.animation {
            animation.advance(elapsed);
        }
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
        if let Some(glyphs) = self.glyphs {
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
        self.refresh_picture(cx);
        let cursor_row = self.modem.as_ref().map(|modem| modem.ansi.cursor().y);
        self.viewport.update(cx, self.shown_size(cx), cursor_row);

        if let Some(error) = &self.load_error {
            let size = Size::new(ERROR_SIZE.width.min(cx.screen.width()), ERROR_SIZE.height);
            let area = cx.screen.area().centered(size);
            cx.screen.print_wrapped(area, Text::new(error, Color::PINK), Align::Center);
        }
        show_status_bar(cx, HINTS, &self.status());
        self.sleep_until_next_change(cx);
    }

    fn draw(&self, cx: &mut DrawContext) {
        let screen = cx.canvas.area();
        if let Some(picture) = &self.picture {
            cx.sprites.push(Sprite::new(BACKDROP, screen));
            cx.sprites.push(self.viewport.visible_part(picture, screen.size()));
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
