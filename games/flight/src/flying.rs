//! The scene in which the player flies.

use runegrid::prelude::*;
use runegrid::text::rationed;

use crate::garden::{Garden, KNOT_PLACE, LAMP_PLACE, LAMP_POWER};
use crate::hud::{self, Company, FrameRate, Hud};
use crate::lobby::Arrival;
use crate::pilot::Pilot;
use crate::session::{Session, color_of};
use crate::sounds::{self, Wind};

/// The lamp's power is multiplied by this at each press.
const POWER_STEP: f32 = 1.25;
const MIN_POWER: f32 = 1.0;
const MAX_POWER: f32 = 500.0;
/// The pitch of the effect for a change of power is the lamp's relative power, raised to this. A press is then about a semitone.
const POWER_PITCH_EXPONENT: f32 = 0.26;
const MUSIC_FADE_SECONDS: f32 = 2.0;
const START: Vec3 = vec3(3.0, 3.2, 10.0);
const MIDDLE: Vec3 = vec3(0.0, 1.4, 0.0);
/// The angle round the garden between one player's start and the next, in radians. It puts them nearly opposite each other.
const ANGLE_BETWEEN_PLAYERS: f32 = 2.9;
/// The offset from a player to their name tag.
const NAME_OFFSET: Vec3 = vec3(0.0, 1.2, 0.0);

/// The flying scene. It is multiplayer if a [`Session`] is among the services when it starts.
pub struct Flight {
    view: View,
    player: Pilot,
    lamp: Pilot,
    power: f32,
    /// Whether the controls move the lamp instead of the player. The view is then from the lamp.
    moves_lamp: bool,
    /// Whether the player has clicked the view, and so wants to look round with the mouse.
    looks_with_mouse: bool,
    frame_rate: FrameRate,
    status: String,
    wind: Wind,
    session: Option<Session>,
    name_tags: Vec<NameTag>,
}

/// Another player's name, and where it floats.
struct NameTag {
    text: Text,
    position: Vec3,
}

impl Default for Flight {
    fn default() -> Self {
        Self {
            view: View::default(),
            player: Pilot::new(START, MIDDLE),
            lamp: Pilot::new(LAMP_PLACE, Vec3::Y),
            power: LAMP_POWER,
            moves_lamp: false,
            looks_with_mouse: false,
            frame_rate: FrameRate::default(),
            status: String::new(),
            wind: Wind::default(),
            session: None,
            name_tags: Vec::new(),
        }
    }
}

impl Flight {
    /// Locks the pointer from a click on the view until the player wants it back.
    fn hold_pointer(&mut self, cx: &mut Context) {
        let is_chatting = self.session.as_ref().is_some_and(|session| session.chat.is_open());
        let has_lost_lock = cx.input.events().contains(&Event::PointerLock(false));
        let is_touched = cx.input.events().iter().any(|event| matches!(event, Event::Touch(_)));
        let is_in_menu = cx.scenes.is_open(sounds::MENU);
        if is_chatting || is_in_menu || has_lost_lock || is_touched || cx.input.pressed("leave") {
            self.looks_with_mouse = false;
        } else if cx.input.pressed(MouseButton::Left) {
            self.looks_with_mouse = true;
        }
        if self.looks_with_mouse {
            cx.lock_pointer();
        }
    }

    fn steer(&mut self, cx: &mut Context) {
        if cx.input.pressed("lamp") {
            self.moves_lamp = !self.moves_lamp;
            cx.sound.play(sounds::LAMP).pitch(if self.moves_lamp { 1.5 } else { 1.0 });
        }
        let steps = cx.input.presses("brighter") as i32 - cx.input.presses("dimmer") as i32;
        let power = (self.power * POWER_STEP.powi(steps)).clamp(MIN_POWER, MAX_POWER);
        if power != self.power {
            self.power = power;
            cx.sound.play(sounds::POWER).pitch((power / LAMP_POWER).powf(POWER_PITCH_EXPONENT));
        }

        let pilot = if self.moves_lamp { &mut self.lamp } else { &mut self.player };
        pilot.fly(cx);
        self.view.eye = pilot.eye;
        cx.sound.listen(pilot.eye);
        self.wind.follow(pilot.relative_speed(), cx);
    }

    /// Switches to the next glyph mode if the player asks for it, and returns the mode in use.
    fn choose_glyphs(&mut self, cx: &mut Context) -> GlyphMode {
        let mut glyphs = self.view.glyphs.unwrap_or(GlyphMode::best_for(cx.abilities));
        if cx.input.pressed("glyphs") {
            glyphs = glyphs.next();
            cx.sound.play(sounds::GLYPHS);
        }
        self.view.glyphs = Some(glyphs);
        glyphs
    }

    fn exchange_with_others(&mut self, cx: &mut Context) -> runegrid::Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        if let Some(reason) = session.receive(cx.time.seconds()) {
            let message = format!("The flight has ended: {reason}.");
            cx.scenes.switch("lobby").with(Arrival::Disconnected(message));
        }
        session.play_effects(cx);
        session.send_eye(self.player.eye)?;
        if cx.input.pressed("chat") {
            session.chat.open();
        }
        if session.chat.is_open() {
            cx.input.release_all();
        }
        Ok(())
    }

    fn update_garden(&mut self, cx: &mut Context) {
        let Some(garden) = cx.services.get_mut::<Garden>() else { return };
        garden.animate(cx.time.seconds() as f32);
        garden.place_lamp(self.lamp.eye.position, self.power);
        // Seen from the lamp, the bulb would fill the view.
        garden.set_bulb_visible(!self.moves_lamp);

        garden.remove_players();
        self.name_tags.clear();
        let Some(session) = &self.session else { return };
        for (peer, eye) in session.others() {
            let color = color_of(peer.id);
            garden.add_player(color, eye, self.view.eye.position);
            let text = Text::new(format!(" {} ", rationed(&peer.name)), Color::BLACK.on(color));
            self.name_tags.push(NameTag { text, position: eye.position + NAME_OFFSET });
        }
    }

    fn describe(&mut self, glyphs: GlyphMode, seconds: f64) -> String {
        let frame_rate = self.frame_rate.measure(self.view.frames_traced(), seconds);
        let mut parts =
            vec![format!("{frame_rate:.0} fps"), glyphs.name().to_owned(), format!("lamp {:.0}", self.power)];
        if let Some(session) = &self.session {
            parts.push(format!("{} flying", session.client.peers().count() + 1));
            if let Some(time) = session.client.round_trip() {
                parts.push(format!("{} ms", time.as_millis()));
            }
            if let Some(address) = &session.shared_address {
                parts.push(format!("join at {address}"));
            }
        }
        parts.join("  ")
    }
}

impl Scene for Flight {
    fn start(&mut self, cx: &mut Context) {
        self.session = cx.services.remove();
        if let Some(me) = self.session.as_ref().and_then(|session| session.client.me()) {
            let angle = ANGLE_BETWEEN_PLAYERS * (me.id.0 % 1000) as f32;
            self.player = Pilot::new(Quat::from_rotation_y(angle) * START, MIDDLE);
        }
        cx.sound.music(sounds::GARDEN_MUSIC).fade_in(MUSIC_FADE_SECONDS);
        cx.sound.listen(self.player.eye);
        cx.sound.play(sounds::CHIMES).looping().at(KNOT_PLACE);
        self.wind = Wind::start(cx);
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        let company = if self.session.is_some() { Company::Others } else { Company::Alone };
        hud::show_hints(ui, cx, company);
        hud::show_sound_hint(ui, cx, &self.status);

        let Some(session) = &mut self.session else { return };
        let room = Rect::new(1, 2, cx.screen.width() - 2, cx.screen.height() - 3);
        let Some(line) = session.chat.show(ui, room, cx.time.seconds()) else { return };
        if let Err(error) = session.say(&line, cx.time.seconds()) {
            cx.fail(error);
        }
    }

    fn try_update(&mut self, cx: &mut Context) -> runegrid::Result<()> {
        // The key that leaves first frees the pointer.
        if cx.input.pressed("leave") && !cx.input.is_pointer_locked() {
            cx.scenes.switch("lobby");
        }
        if cx.input.pressed("sound") {
            cx.input.release_all();
            // Pushing the menu would pause this scene, and the connection would time out. Its window takes all input.
            cx.scenes.open(sounds::MENU);
        }
        self.hold_pointer(cx);
        self.steer(cx);
        let glyphs = self.choose_glyphs(cx);
        self.exchange_with_others(cx)?;
        self.update_garden(cx);

        self.status = self.describe(glyphs, cx.time.seconds());
        let hud = Hud { status: &self.status, moves_lamp: self.moves_lamp };
        hud.draw(&mut cx.screen);
        Ok(())
    }

    fn draw(&self, cx: &mut DrawContext) {
        let Some(garden) = cx.services.get::<Garden>() else { return };
        let above_keys = Size::new(cx.size().width, cx.size().height - 1);
        self.view.draw(&garden.space, &mut cx.canvas.region(above_keys), cx.abilities);
        for tag in &self.name_tags {
            if let Some(middle) = self.view.locate(tag.position, above_keys) {
                cx.canvas.print_text(middle - (tag.text.size().width / 2, 0), &tag.text);
            }
        }
    }
}
