//! The small controls, and one that is not built in.

use runegrid::prelude::*;
use runegrid::ui::ScrollBar;

use crate::theme::form;

pub struct Controls {
    presses: u32,
    music: bool,
    hints: bool,
    god_mode: bool,
    class: usize,
    land: usize,
    volume: i32,
    rating: i32,
    offset: usize,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            presses: 0,
            music: true,
            hints: true,
            god_mode: false,
            class: 0,
            land: 0,
            volume: 65,
            rating: 3,
            offset: 20,
        }
    }
}

/// A control of the gallery's own.
fn hearts(ui: &mut Ui, label: &str, rating: &mut i32) -> Response {
    let mut control = ui.control(Shape::new(label, (11, 1)).captioned());
    let keyed = control.keys([(Key::Left, *rating - 1), (Key::Right, *rating + 1)]);
    let new = keyed.or(control.dragged_to().map(|at| (at.x + 1) / 2)).unwrap_or(*rating);
    control.set(rating, new.clamp(0, 5));
    let state = control.state();
    control.paint(|canvas, theme| {
        canvas.fill(canvas.area(), ' ', theme.item.of(state));
        (0..5).for_each(|heart| {
            canvas.put((1 + 2 * heart, 0), if heart < *rating { '♥' } else { '·' }, theme.item.of(state))
        });
    });
    control.response()
}

impl Scene for Controls {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        form(ui, cx, |ui, _| {
            ui.row(|ui| {
                let middle = VerticalAlign::Middle;
                let pressed = [
                    ui.align_vertically(middle).tooltip("Enter, Space or a click").button("Plain"),
                    Button::new("Framed").framed().show(ui),
                    Button::new("Shadow").shadowed().show(ui.align_vertically(VerticalAlign::Bottom)),
                    ui.align_vertically(middle).enabled(false).tooltip("Not today").button("Off"),
                ];
                self.presses += u32::from(pressed.iter().any(|response| response.clicked()));
                ui.spring();
                ui.align_vertically(middle).hint(format!("Pressed {}", self.presses));
            });
            ui.gap(3).row(|ui| {
                ui.gap(0).column(|ui| {
                    ui.check_box("Show hints", &mut self.hints);
                    ui.themed(|theme| theme.item.normal = theme.error)
                        .check_box("God mode", &mut self.god_mode);
                    ui.toggle("Music", &mut self.music);
                });
                ui.radio_group("Class", &mut self.class, &["Knight", "Witch", "Thief"]);
                ui.plain().combo_box("Land", &mut self.land, &["Meadow", "Caverns", "Sky keep", "Marsh"]);
            });
            ui.separator();
            ui.gap(3).row(|ui| {
                ui.column(|ui| {
                    ui.slider("Volume", &mut self.volume, 0..=100);
                    ui.progress("Loading", self.volume as f32 / 100.0);
                    hearts(ui, "Rating", &mut self.rating);
                    ScrollBar::new("Scroll", &mut self.offset, 20, 100).horizontal().show(ui);
                });
                ProgressBar::new("", self.offset as f32 / 80.0).from(Side::Bottom).show(ui.width(6));
            });
        });
    }
}
