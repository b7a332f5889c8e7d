//! Choosing a colour.

use runegrid_core::{Canvas, Color, ColorDepth, Gradient, Key, Side, Size, Vec2, vec2};

use super::paint::{fill_with_caps, readable_on};
use super::quoted;
use super::slider::Slider;
use super::text_box::TextBox;
use crate::{Flow, Layout, Response, Shape, Ui};

const LAYOUT: Layout = Layout { flow: Flow::Column, gap: 0, padding: Size::new(1, 0) };
/// How far an arrow key moves the hue, the saturation or the value.
const KEY_STEP: i32 = 5;
/// The limit of the text box, which fits the longest colour name.
const MAX_TEXT_GRAPHEMES: usize = 32;
/// The glyphs that show brightness on a host with no colours, darkest first.
const SHADING: [char; 4] = [' ', '░', '▒', '▓'];

impl Ui {
    /// Adds a square of shades, a bar of hues, and a box that takes any colour's name or numbers, which together edit
    /// `color`. Its alpha stays as it is, unless one is typed.
    pub fn color_picker(&mut self, label: &str, color: &mut Color) -> Response {
        let mut control = self.control(Shape::container(label).framed());
        let mut picker: Picker = control.recall();
        if picker.last_color != Some(*color) {
            picker.hsv = Hsv::from_color(*color, picker.hsv.hue);
            picker.text = color.to_string();
            picker.old_color = None;
        }

        let picked = control.contain(LAYOUT, |ui| picker.show(ui, *color));
        control.set(color, picked);
        picker.last_color = Some(*color);
        control.keep(picker);
        control.response()
    }

    /// Adds a swatch of `color` that opens a [`color_picker`](Self::color_picker).
    pub fn color_button(&mut self, label: &str, color: &mut Color) -> Response {
        let mut control = self.control(Shape::new(label, (14, 1)).captioned());
        if control.activated() {
            control.open_popup();
        }
        let picker = control.popup(Side::Bottom, |ui| ui.plain().color_picker(label, color));
        if picker.is_some_and(Response::changed) {
            control.mark_changed();
        }

        let state = control.state();
        control.paint(|canvas, theme| {
            let style = theme.button.of(state);
            fill_with_caps(canvas, theme.marks.caps(state), style);
            let mut between_caps = canvas.region((1, 0, canvas.width() - 2, 1));
            let swatch_end = between_caps.print((0, 0), "██", *color);
            between_caps.print(swatch_end + (1, 0), color.to_string(), style);
        });
        control.response()
    }
}

/// What a colour picker keeps between passes.
#[derive(Default)]
struct Picker {
    /// The HSV values are kept separately from the colour, since a grey has no hue and black has no saturation.
    hsv: Hsv,
    text: String,
    /// The colour as it was last seen, to tell when the game has changed it.
    last_color: Option<Color>,
    /// The colour before the player began to type, while they do.
    old_color: Option<Color>,
}

impl Picker {
    /// Adds the picker's controls, and returns `color` as they have edited it.
    fn show(&mut self, ui: &mut Ui, color: Color) -> Color {
        let square = show_square(ui, &mut self.hsv);
        let hue = Slider::new("Hue", &mut self.hsv.hue, 0..=359).step(KEY_STEP).gradient(rainbow()).show(ui);
        let text_box = ui.row(|ui| {
            let response = TextBox::new("Hex", &mut self.text).limit(MAX_TEXT_GRAPHEMES).show(ui);
            ui.drawing("", (4, 1), |canvas, _| canvas.fill(canvas.area(), '█', color));
            response
        });

        if square.changed() || hue.changed() {
            // A fully transparent colour becomes opaque, or the choice would be invisible.
            let [.., alpha] = color.to_rgba();
            let picked = self.hsv.to_color().with_alpha(if alpha > 0 { alpha } else { u8::MAX });
            self.text = picked.to_string();
            self.old_color = None;
            return picked;
        }

        self.follow_text(ui, text_box, color)
    }

    /// Returns `color` as the text box has edited it.
    fn follow_text(&mut self, ui: &mut Ui, text_box: Response, color: Color) -> Color {
        let mut picked = color;
        if text_box.changed() {
            // The start of a text may be a colour too, which must not stay if the whole is none.
            let old_color = *self.old_color.get_or_insert(color);
            picked = self.text.parse().unwrap_or(old_color);
            self.hsv = Hsv::from_color(picked, self.hsv.hue);
        }

        // Text that is not a colour may be the start of one, so it stays until the player has finished typing.
        let is_typing = text_box.focused() || ui.has_popup_of(text_box);
        if !is_typing || text_box.submitted() {
            if !self.text.is_empty() && self.text.parse::<Color>().is_err() {
                ui.show_note(text_box, &format!("{} is not a colour", quoted(&self.text)));
            }
            self.text = picked.to_string();
            self.old_color = None;
        }
        picked
    }
}

/// A colour as its hue in degrees, and its saturation and value in percent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Hsv {
    hue: i32,
    saturation: i32,
    value: i32,
}

impl Hsv {
    fn to_color(self) -> Color {
        // Each channel follows the same ramp round the six sectors of the hue circle, from a start of its own.
        let channel = |start_sector: f32| {
            let sector = (start_sector + self.hue as f32 / 60.0) % 6.0;
            let ramp = sector.min(4.0 - sector).clamp(0.0, 1.0);
            let level = 1.0 - self.saturation as f32 / 100.0 * ramp;
            (self.value as f32 * 2.55 * level).round() as u8
        };
        Color::rgb(channel(5.0), channel(3.0), channel(1.0))
    }

    /// The hue, saturation and value of `color`. A grey has no hue, so it gets `hue_for_grey`.
    fn from_color(color: Color, hue_for_grey: i32) -> Self {
        let [red, green, blue, _] = color.to_rgba().map(f32::from);
        let max = red.max(green).max(blue);
        let chroma = max - red.min(green).min(blue);

        let mut hue = hue_for_grey;
        if chroma > 0.0 {
            let sector = if max == red {
                (green - blue) / chroma
            } else if max == green {
                2.0 + (blue - red) / chroma
            } else {
                4.0 + (red - green) / chroma
            };
            hue = ((sector * 60.0).round() as i32).rem_euclid(360);
        }
        Self {
            hue,
            saturation: (100.0 * chroma / max.max(1.0)).round() as i32,
            value: (max / 2.55).round() as i32,
        }
    }

    fn adjusted(self, saturation: i32, value: i32) -> Self {
        Self {
            hue: self.hue,
            saturation: (self.saturation + saturation).clamp(0, 100),
            value: (self.value + value).clamp(0, 100),
        }
    }
}

/// All the hues, from red round to red.
fn rainbow() -> Gradient {
    Gradient::new((0..=6).map(|sector| Hsv { hue: 60 * sector, saturation: 100, value: 100 }.to_color()))
}

/// The shades of one hue, with the saturation rising to the right and the value upwards.
struct Square {
    hue: i32,
    /// The cell at the bottom right.
    last_cell: Vec2,
}

impl Square {
    fn new(hue: i32, size: Size) -> Self {
        // The size counts as at least 2x2, so that nothing is divided by zero.
        Self { hue, last_cell: size.to_vec2().max(vec2(2.0, 2.0)) - 1.0 }
    }

    fn hsv_at(&self, position: Vec2) -> Hsv {
        let saturation = 100.0 * position.x / self.last_cell.x;
        let value = 100.0 - 100.0 * position.y / self.last_cell.y;
        let percent = |number: f32| number.round().clamp(0.0, 100.0) as i32;
        Hsv { hue: self.hue, saturation: percent(saturation), value: percent(value) }
    }

    fn paint(&self, canvas: &mut Canvas, colors: ColorDepth) {
        for cell in canvas.area().points() {
            let position = vec2(cell.x as f32, cell.y as f32);
            let upper_half = self.hsv_at(position - vec2(0.0, 0.25)).to_color();
            let lower_half = self.hsv_at(position + vec2(0.0, 0.25)).to_color();
            let glyph = match colors {
                ColorDepth::None => SHADING[usize::from(upper_half.brightness()) * SHADING.len() / 256],
                _ => '▀',
            };
            canvas.put(cell, glyph, upper_half.on(lower_half));
        }
    }

    fn paint_marker(&self, canvas: &mut Canvas, hsv: Hsv, marker: char) {
        let x = (hsv.saturation as f32 / 100.0 * self.last_cell.x).round() as i32;
        let y = ((100 - hsv.value) as f32 / 100.0 * self.last_cell.y).round() as i32;
        canvas.put((x, y), marker, readable_on(hsv.to_color()));
    }
}

/// Adds the square that edits the saturation and the value.
fn show_square(ui: &mut Ui, hsv: &mut Hsv) -> Response {
    let mut control = ui.control(Shape::new("Shade", (28, 5)).wide().tall());
    let square = Square::new(hsv.hue, control.area().size());

    let keyed = control.keys([
        (Key::Left, hsv.adjusted(-KEY_STEP, 0)),
        (Key::Right, hsv.adjusted(KEY_STEP, 0)),
        (Key::Up, hsv.adjusted(0, KEY_STEP)),
        (Key::Down, hsv.adjusted(0, -KEY_STEP)),
    ]);
    let dragged = control.dragged_to().map(|at| square.hsv_at(vec2(at.x as f32, at.y as f32)));
    if let Some(new) = keyed.or(dragged) {
        control.set(hsv, new);
    }

    let marker = if control.state().focused { '◆' } else { '○' };
    let colors = control.colors();
    control.paint(|canvas, _| {
        square.paint(canvas, colors);
        square.paint_marker(canvas, *hsv, marker);
    });
    control.response()
}
