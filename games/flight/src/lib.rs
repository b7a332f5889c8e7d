//! Flying through a ray-traced garden.

mod garden;
mod hud;
mod pilot;

use runegrid::prelude::*;

use garden::Garden;
use hud::FrameRate;
use pilot::Pilot;

/// The lamp's power is multiplied by this at each press.
const POWER_STEP: f32 = 1.25;
const POWERS: std::ops::RangeInclusive<f32> = 1.0..=500.0;

/// The game, as one scene.
pub struct Flight {
    garden: Garden,
    view: View,
    player: Pilot,
    lamp: Pilot,
    power: f32,
    /// Whether the controls move the lamp, and the view is from there.
    moves_lamp: bool,
    rate: FrameRate,
}

impl Flight {
    /// A player at the edge of the garden.
    pub fn new() -> runegrid::Result<Self> {
        Ok(Self {
            garden: Garden::new()?,
            view: View::default(),
            player: Pilot::new(vec3(3.0, 3.2, 10.0), vec3(0.0, 1.4, 0.0)),
            lamp: Pilot::new(vec3(-2.8, 2.5, 3.4), vec3(0.0, 1.0, 0.0)),
            power: 20.0,
            moves_lamp: false,
            rate: FrameRate::default(),
        })
    }
}

impl Scene for Flight {
    fn start(&mut self, cx: &mut Context) {
        Pilot::bind(cx);
        cx.input.bind("lamp", ['l']);
        cx.input.bind("brighter", ['+', '=']);
        cx.input.bind("dimmer", ['-']);
        cx.input.bind("glyphs", ['g']);
        cx.input.bind("quit", [Key::Escape]);
        cx.set_title("Runegrid flight");
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed("quit") {
            cx.quit();
        }
        self.moves_lamp ^= cx.input.pressed("lamp");
        let steps = cx.input.presses("brighter") as i32 - cx.input.presses("dimmer") as i32;
        self.power = (self.power * POWER_STEP.powi(steps)).clamp(*POWERS.start(), *POWERS.end());
        let glyphs = self.view.glyphs.unwrap_or(GlyphMode::best_for(cx.abilities));
        let glyphs =
            *self.view.glyphs.insert(if cx.input.pressed("glyphs") { glyphs.next() } else { glyphs });

        let pilot = if self.moves_lamp { &mut self.lamp } else { &mut self.player };
        pilot.fly(cx);
        self.view.eye = pilot.eye;
        self.garden.turn(cx.time.seconds() as f32);
        self.garden.place_lamp(self.lamp.eye.position, self.power, !self.moves_lamp);

        let rate = self.rate.measure(self.view.frames_traced(), cx.time.seconds());
        let status = format!("{rate:.0} fps  {}  lamp {:.0}", glyphs.name(), self.power);
        hud::show(&mut cx.screen, &status, self.moves_lamp, Pilot::is_latched(&cx.input));
    }

    fn draw(&self, cx: &mut DrawContext) {
        let above_hud = Size::new(cx.size().width, cx.size().height - 1);
        self.view.draw(&self.garden.space, &mut cx.canvas.region(above_hud), cx.abilities);
    }
}
