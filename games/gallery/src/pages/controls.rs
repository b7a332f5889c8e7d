//! The small controls, and one that is not built in.

use runegrid::prelude::*;
use runegrid::ui::ScrollBar;

use crate::theme::form;

const MAX_RATING: i32 = 5;
const SCROLL_SHOWN: usize = 20;
const SCROLL_TOTAL: usize = 100;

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

/// A custom control: a rating, shown as a row of hearts.
fn hearts(ui: &mut Ui, label: &str, rating: &mut i32) -> Response {
    let mut control = ui.control(Shape::new(label, (11, 1)).captioned());
    let from_keys = control.keys([(Key::Left, *rating - 1), (Key::Right, *rating + 1)]);
    // The hearts are two columns apart.
    let from_mouse = control.dragged_to().map(|at| (at.x + 1) / 2);
    let wanted = from_keys.or(from_mouse).unwrap_or(*rating);
    control.set(rating, wanted.clamp(0, MAX_RATING));

    let state = control.state();
    control.paint(|canvas, theme| {
        let style = theme.item.of(state);
        canvas.fill(canvas.area(), ' ', style);
        for heart in 0..MAX_RATING {
            let glyph = if heart < *rating { '♥' } else { '·' };
            canvas.put((1 + 2 * heart, 0), glyph, style);
        }
    });
    control.response()
}

impl Controls {
    fn buttons(&mut self, ui: &mut Ui) {
        let middle = VerticalAlign::Middle;
        let plain = ui.align_vertically(middle).tooltip("Enter, Space or a click").button("Plain");
        let framed = Button::new("Framed").framed().show(ui);
        let shadowed = Button::new("Shadow").shadowed().show(ui.align_vertically(VerticalAlign::Bottom));
        ui.align_vertically(middle).enabled(false).tooltip("Not today").button("Off");
        if plain.clicked() || framed.clicked() || shadowed.clicked() {
            self.presses += 1;
        }
        ui.spring();
        ui.align_vertically(middle).hint(format!("Pressed {}", self.presses));
    }

    fn choices(&mut self, ui: &mut Ui) {
        ui.gap(0).column(|ui| {
            ui.check_box("Show hints", &mut self.hints);
            ui.themed(|theme| theme.item.normal = theme.error).check_box("God mode", &mut self.god_mode);
            ui.toggle("Music", &mut self.music);
        });
        ui.radio_group("Class", &mut self.class, &["Knight", "Witch", "Thief"]);
        ui.plain().combo_box("Land", &mut self.land, &["Meadow", "Caverns", "Sky keep", "Marsh"]);
    }

    fn bars(&mut self, ui: &mut Ui) {
        ui.column(|ui| {
            ui.slider("Volume", &mut self.volume, 0..=100);
            ui.progress("Loading", self.volume as f32 / 100.0);
            hearts(ui, "Rating", &mut self.rating);
            ScrollBar::new("Scroll", &mut self.offset, SCROLL_SHOWN, SCROLL_TOTAL).horizontal().show(ui);
        });
        let scrolled = self.offset as f32 / (SCROLL_TOTAL - SCROLL_SHOWN) as f32;
        ProgressBar::new("", scrolled).from(Side::Bottom).show(ui.width(6));
    }
}

impl Scene for Controls {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        form(ui, cx, |ui, _| {
            ui.row(|ui| self.buttons(ui));
            ui.gap(3).row(|ui| self.choices(ui));
            ui.separator();
            ui.gap(3).row(|ui| self.bars(ui));
        });
    }
}
