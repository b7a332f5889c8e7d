//! Choosing a colour.

use runegrid_core::{Color, Gradient, Key, Size};

use super::slider::contrast;
use super::{Side, Slider, TextBox, paint_capped};
use crate::{Flow, Layout, Response, Shape, Ui};

/// Hue in degrees, and saturation and value in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Shade {
    hue: i32,
    saturation: i32,
    value: i32,
}

impl Shade {
    fn color(self) -> Color {
        let channel = |turn: f32| {
            let place = (turn + self.hue as f32 / 60.0) % 6.0;
            (self.value as f32
                * 2.55
                * (1.0 - self.saturation as f32 / 100.0 * place.min(4.0 - place).clamp(0.0, 1.0)))
            .round() as u8
        };
        Color::rgb(channel(5.0), channel(3.0), channel(1.0))
    }

    /// The shade of `color`. A grey has no hue, so it keeps this one's.
    fn of(self, color: Color) -> Self {
        let [red, green, blue, _] = color.to_rgba().map(f32::from);
        let most = red.max(green).max(blue);
        let range = most - red.min(green).min(blue);
        let sixths = if most == red {
            (green - blue) / range
        } else if most == green {
            2.0 + (blue - red) / range
        } else {
            4.0 + (red - green) / range
        };
        let hue = if range > 0.0 { ((sixths * 60.0).round() as i32).rem_euclid(360) } else { self.hue };
        Self {
            hue,
            saturation: (100.0 * range / most.max(1.0)).round() as i32,
            value: (most / 2.55).round() as i32,
        }
    }
}

/// Saturation across and value up.
fn square(ui: &mut Ui, shade: &mut Shade) -> bool {
    let mut control = ui.control(Shape::new("Shade", (28, 5)).wide().tall());
    let last = control.area().size().to_vec2().max((2.0, 2.0).into()) - 1.0;
    let at = |x: f32, y: f32| Shade {
        saturation: (100.0 * x / last.x).round().clamp(0.0, 100.0) as i32,
        value: (100.0 - 100.0 * y / last.y).round().clamp(0.0, 100.0) as i32,
        hue: shade.hue,
    };
    let keyed =
        control.keys([(Key::Left, (-5, 0)), (Key::Right, (5, 0)), (Key::Up, (0, 5)), (Key::Down, (0, -5))]);
    let keyed = keyed.map(|(across, up)| Shade {
        saturation: (shade.saturation + across).clamp(0, 100),
        value: (shade.value + up).clamp(0, 100),
        ..*shade
    });
    let new = keyed.or(control.dragged_to().map(|to| at(to.x as f32, to.y as f32))).unwrap_or(*shade);
    let (is_focused, has_color) =
        (control.state().focused, control.colors() != runegrid_core::ColorDepth::None);
    control.paint(|canvas, _| {
        for cell in canvas.area().points() {
            let [above, below] = [-0.25, 0.25].map(|half| at(cell.x as f32, cell.y as f32 + half).color());
            canvas.put(
                cell,
                if has_color {
                    '▀'
                } else {
                    [' ', '░', '▒', '▓'][usize::from(above.brightness() / 64)]
                },
                above.on(below),
            );
        }
        let mark = (
            (new.saturation as f32 / 100.0 * last.x).round() as i32,
            ((100 - new.value) as f32 / 100.0 * last.y).round() as i32,
        );
        canvas.put(mark, if is_focused { '◆' } else { '○' }, contrast(new.color()).on(new.color()));
    });
    control.set(shade, new);
    control.response().changed()
}

impl Ui {
    /// A square of shades, a bar of hues, and a box that takes any colour's name or numbers. The alpha stays, unless it
    /// is typed.
    pub fn color_picker(&mut self, label: &str, color: &mut Color) -> Response {
        let mut control = self.control(Shape::container(label).framed());
        let (mut shade, mut text, seen): (Shade, String, Option<Color>) = control.recall();
        if seen != Some(*color) {
            (shade, text) = (shade.of(*color), color.to_string());
        }
        let inside = control.inside(
            control.area(),
            control.area(),
            Layout { gap: 0, padding: Size::new(1, 0), flow: Flow::Column },
            |ui| {
                let hues = Gradient::new(
                    (0..=6).map(|sixth| Shade { hue: 60 * sixth, saturation: 100, value: 100 }.color()),
                );
                let is_moved = square(ui, &mut shade)
                    | Slider::new("Hue", &mut shade.hue, 0..=359).step(5).gradient(hues).show(ui).changed();
                let typed = ui.row(|ui| {
                    let typed = TextBox::new("Hex", &mut text).limit(32).show(ui);
                    ui.drawing("", (4, 1), |canvas, _| canvas.fill(canvas.area(), '█', *color));
                    typed
                });
                if is_moved {
                    let new = shade
                        .color()
                        .with_alpha(Some(color.to_rgba()[3]).filter(|&alpha| alpha > 0).unwrap_or(255));
                    text = new.to_string();
                    return Some(new);
                }
                let new = text.parse().ok().filter(|_| typed.changed()).inspect(|&new| shade = shade.of(new));
                if !typed.focused() || typed.submitted() {
                    text = new.unwrap_or(*color).to_string();
                }
                new
            },
        );
        control.want(inside.tracks);
        control.set(color, inside.value.unwrap_or(*color));
        control.keep((shade, text, Some(*color)));
        control.response()
    }

    /// A swatch that opens a [`color_picker`](Self::color_picker).
    pub fn color_button(&mut self, label: &str, color: &mut Color) -> Response {
        let mut control = self.control(Shape::new(label, (14, 1)).captioned());
        if control.activated() {
            control.open_popup();
        }
        if control.popup(Side::Bottom, |ui| ui.plain().color_picker(label, color).changed()) == Some(true) {
            control.note_change();
        }
        let state = control.state();
        control.paint(|canvas, theme| {
            paint_capped(canvas, theme.marks.caps(state), theme.button.of(state));
            let mut inner = canvas.region((1, 0, canvas.width() - 2, 1));
            inner.print((0, 0), "██", *color);
            inner.print((3, 0), color.to_string(), theme.button.of(state));
        });
        control.response()
    }
}
