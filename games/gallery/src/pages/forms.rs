//! Text boxes and number boxes, and a grid layout.

use runegrid::prelude::*;

use crate::theme::form;

pub struct Forms {
    name: String,
    password: String,
    seed: String,
    lives: u8,
    speed: f32,
    story: String,
}

impl Default for Forms {
    fn default() -> Self {
        let story = "Raised by lighthouse keepers, she left at low tide with a lantern and no plan.\nTags such as [c:r f:red] are only text here.";
        Self {
            name: "Isolde".into(),
            password: String::new(),
            seed: "4x2".into(),
            lives: 3,
            speed: 1.5,
            story: story.into(),
        }
    }
}

impl Scene for Forms {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        form(ui, cx, |ui, _| {
            TextBox::new("Name", &mut self.name).limit(24).show(ui);
            TextBox::new("Password", &mut self.password).mask('•').hint("Nobody is looking").show(ui);
            TextBox::new("Seed", &mut self.seed).validate(check_seed).show(ui);
            TextBox::new("Story", &mut self.story).multiline().show(ui);
            ui.grid(&[Length::Fixed(9), Length::Share(1), Length::Share(1)], |ui| {
                ui.hint("Numbers");
                ui.number_box("Lives", &mut self.lives, 1..=9);
                NumberBox::new("Speed", &mut self.speed, 0.0..=10.0).step(0.25).show(ui.align(Align::Right));
            });
        });
    }
}

fn check_seed(text: &str) -> Result<(), &'static str> {
    if text.parse::<u64>().is_ok() { Ok(()) } else { Err("Give a whole number") }
}
