//! The flight itself.

use runegrid::prelude::*;
use runegrid::text::{self, rationed};

use crate::garden::{Garden, LAMP_PLACE, LAMP_POWER};
use crate::hud::{self, FrameRate};
use crate::pilot::Pilot;
use crate::session::{Session, color_of};

/// The lamp's power is multiplied by this at each press.
const POWER_STEP: f32 = 1.25;
const POWERS: std::ops::RangeInclusive<f32> = 1.0..=500.0;
const START: Vec3 = vec3(3.0, 3.2, 10.0);
const MIDDLE: Vec3 = vec3(0.0, 1.4, 0.0);

/// Flying, as one scene. It is together with others if there is a session among the services.
pub struct Flight {
    view: View,
    player: Pilot,
    lamp: Pilot,
    power: f32,
    /// Whether the controls move the lamp, and the view is from there.
    moves_lamp: bool,
    rate: FrameRate,
    session: Option<Session>,
    /// The others' names, and where they are.
    names: Vec<(Text, Vec3)>,
}

impl Default for Flight {
    fn default() -> Self {
        Self {
            view: View::default(),
            player: Pilot::new(START, MIDDLE),
            lamp: Pilot::new(LAMP_PLACE, Vec3::Y),
            power: LAMP_POWER,
            moves_lamp: false,
            rate: FrameRate::default(),
            session: None,
            names: Vec::new(),
        }
    }
}

impl Flight {
    fn fly(&mut self, cx: &mut Context) -> GlyphMode {
        self.moves_lamp ^= cx.input.pressed("lamp");
        let steps = cx.input.presses("brighter") as i32 - cx.input.presses("dimmer") as i32;
        self.power = (self.power * POWER_STEP.powi(steps)).clamp(*POWERS.start(), *POWERS.end());
        let pilot = if self.moves_lamp { &mut self.lamp } else { &mut self.player };
        pilot.fly(cx);
        self.view.eye = pilot.eye;
        let glyphs = self.view.glyphs.unwrap_or(GlyphMode::best_for(cx.abilities));
        *self.view.glyphs.insert(if cx.input.pressed("glyphs") { glyphs.next() } else { glyphs })
    }

    /// Hears from the others and tells them, and gives what to add to the status line.
    fn keep_in_touch(&mut self, cx: &mut Context) -> runegrid::Result<String> {
        let Some(session) = &mut self.session else { return Ok(String::new()) };
        if let Some(reason) = session.listen(cx.time.seconds()) {
            cx.scenes.switch("lobby").with(format!("The flight has ended: {reason}."));
        }
        session.tell(self.player.eye)?;
        if session.chat.is_open() {
            cx.input.release_all();
        }
        let delay =
            session.client.round_trip().map(|time| format!("  {} ms", time.as_millis())).unwrap_or_default();
        let address =
            session.shared_address.as_ref().map(|address| format!("  join at {address}")).unwrap_or_default();
        Ok(format!("  {} flying{delay}{address}", session.client.peers().count() + 1))
    }
}

impl Scene for Flight {
    fn start(&mut self, cx: &mut Context) {
        Pilot::bind(cx);
        cx.input.bind("lamp", ['l']);
        cx.input.bind("brighter", ['+', '=']);
        cx.input.bind("dimmer", ['-']);
        cx.input.bind("glyphs", ['g']);
        cx.input.bind("leave", [Key::Escape]);
        self.session = cx.services.remove();
        if let Some(me) = self.session.as_ref().and_then(|session| session.client.me()) {
            // Players who come one after another start nearly across from each other.
            self.player = Pilot::new(Quat::from_rotation_y(2.9 * (me.id.0 % 1000) as f32) * START, MIDDLE);
        }
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        let (room, now) = (Rect::new(1, 2, cx.screen.width() - 2, cx.screen.height() - 3), cx.time.seconds());
        if let Some(session) = &mut self.session
            && let Some(line) = session.chat.show(ui, room, now)
            && let Err(error) = session.say(&line, now)
        {
            cx.fail(error);
        }
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed("leave") {
            cx.scenes.switch("lobby");
        }
        let (glyphs, company) =
            (self.fly(cx), self.keep_in_touch(cx).map_err(|error| cx.fail(error)).unwrap_or_default());
        let others: Vec<_> = self.session.iter().flat_map(Session::others).collect();
        if let Some(garden) = cx.services.get_mut::<Garden>() {
            garden.turn(cx.time.seconds() as f32);
            garden.place_lamp(self.lamp.eye.position, self.power, !self.moves_lamp);
            garden.place_players(
                others.iter().map(|(peer, eye)| (color_of(peer.id), *eye)),
                self.view.eye.position,
            );
        }
        let label = |(peer, eye): &(&runegrid::net::Peer, Eye)| {
            (
                Text::new(format!(" {} ", rationed(&peer.name)), Color::BLACK.on(color_of(peer.id))),
                eye.position + Vec3::Y * 1.2,
            )
        };
        self.names = others.iter().map(label).collect();

        let rate = self.rate.measure(self.view.frames_traced(), cx.time.seconds());
        let status = format!("{rate:.0} fps  {}  lamp {:.0}{company}", glyphs.name(), self.power);
        hud::show(
            &mut cx.screen,
            &status,
            self.moves_lamp,
            Pilot::is_latched(&cx.input),
            self.session.is_some(),
        );
    }

    fn draw(&self, cx: &mut DrawContext) {
        let (Some(garden), above_hud) =
            (cx.services.get::<Garden>(), Size::new(cx.size().width, cx.size().height - 1))
        else {
            return;
        };
        self.view.draw(&garden.space, &mut cx.canvas.region(above_hud), cx.abilities);
        for (name, place) in &self.names {
            if let Some(at) = self.view.locate(*place, above_hud) {
                cx.canvas.print_text(at - (text::width(&name.to_string()) / 2, 0), name);
            }
        }
    }
}
