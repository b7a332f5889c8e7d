//! An orrery that other scenes pause, cover and restart.

use runegrid::input::Pad;
use runegrid::prelude::*;

use crate::actions::{FADE, Keys, PUSH, QUIT, SPLASH, TOGGLE, WIPE, labelled};
use crate::theme::{
    BLUE, FAINT, GOLD, NIGHT, PAGE, PANEL, ROSE, TEAL, TEXT, VIOLET, card, heading, key_hints, pin, window,
};

pub const NAME: &str = "Scenes";
const SKY: Rect = Rect::new(2, 1, 34, 18);
const KEYS: [(Keys, &str); 5] = [
    (Keys::Of(&[PUSH]), "push, for a result"),
    (Keys::Of(&[TOGGLE]), "toggle, state kept"),
    (Keys::Of(&[FADE]), "restart in a fade"),
    (Keys::Of(&[WIPE]), "restart in a wipe"),
    (Keys::Of(&[SPLASH]), "splash screen"),
];
/// The corner of the list of keys on the page.
const KEYS_CORNER: Point = Point::new(38, 2);
const LOGO: &str = "\
█▀▄ █ █ █▄ █ █▀▀ █▀▀ █▀▄ █ █▀▄
█▀▄ █ █ █ ▀█ █▀  █ ▄ █▀▄ █ █ █
▀ ▀ ▀▀▀ ▀  ▀ ▀▀▀ ▀▀▀ ▀ ▀ ▀ ▀▀";

/// A service: how many times the page has started. A service survives when the scene restarts.
#[derive(Default)]
struct Starts(u32);

/// Registers the scenes that the page opens.
pub fn register_others(scenes: &mut Scenes) {
    scenes.register("choose a sun", || Choice);
    scenes.register("stopwatch", Stopwatch::default);
    scenes.register("splash", || Splash::new(logo(), 2.0, NAME));
}

fn logo() -> Surface {
    let mut logo = Surface::from_text(LOGO);
    logo.fill_gradient(logo.area(), [GOLD, ROSE, VIOLET], 0.0);
    logo
}

#[derive(Default)]
pub struct Orrery {
    seconds: f32,
    sun: Option<Color>,
}

impl Scene for Orrery {
    fn start(&mut self, cx: &mut Context) {
        cx.services.get_or_default::<Starts>().0 += 1;
    }

    fn update(&mut self, cx: &mut Context) {
        self.seconds += cx.time.delta;
        if let Some(sun) = cx.scenes.result::<Color>() {
            self.sun = Some(sun);
        }
        if cx.input.pressed(PUSH) {
            cx.scenes.push("choose a sun");
        } else if cx.input.pressed(TOGGLE) {
            cx.scenes.toggle("stopwatch");
        } else if cx.input.pressed(FADE) {
            cx.scenes.restart(NAME).through(Transition::fade(0.8));
        } else if cx.input.pressed(WIPE) {
            cx.scenes.restart(NAME).through(Transition::wipe((1, 1), 1.0).color(VIOLET));
        } else if cx.input.pressed(SPLASH) {
            cx.scenes.replace("splash").through(Transition::fade(0.4));
        }
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        let corner = card(cx.screen.size()).corner() + PAGE.corner() + KEYS_CORNER;
        for (row, hint) in (0..).zip(labelled(&KEYS, &cx.input)) {
            key_hints(&[hint]).show_at(ui, corner + (0, row), PAGE.width - KEYS_CORNER.x);
        }
    }

    // Painting belongs here, so that the page follows the screen's size even while it is paused.
    fn draw(&self, cx: &mut DrawContext) {
        let area = PAGE.moved(card(cx.size()).corner());
        let mut page = cx.canvas.region(area);
        page.fill(PAGE.size(), ' ', TEXT.on(PANEL));
        self.paint_sky(&mut page.region(SKY));

        heading(&mut page, (38, 1), 24, "Try");
        heading(&mut page, (38, 8), 24, "This scene");
        if let Some(Starts(starts)) = cx.services.get() {
            page.print((38, 9), format!("Start {starts}, {:.1} s old", self.seconds), TEXT);
        }
    }
}

impl Orrery {
    fn paint_sky(&self, sky: &mut Canvas) {
        sky.fill(SKY.size(), ' ', TEXT.on(NIGHT));
        let middle = SKY.size().to_vec2() / 2.0;
        for (radius, color) in [(4, TEAL), (6, ROSE), (8, BLUE)] {
            // A round orbit has twice as many columns as rows.
            let orbit = sky.area().centered((4 * radius, 2 * radius));
            sky.ellipse(orbit, '·', FAINT.mix(color, 0.25));

            // By Kepler's third law, the outer planets are slower.
            let angle = self.seconds * 12.0 / (radius as f32).powf(1.5) + radius as f32;
            let half_axes = orbit.size().to_vec2() / 2.0 - 0.5;
            sky.put(Point::containing(middle + Vec2::from_angle(angle) * half_axes), '●', color);
        }

        let sun = self.sun.unwrap_or(GOLD);
        let glow =
            Gradient::with_stops([(0.0, Color::WHITE), (2.2, sun), (3.2, sun.mix(NIGHT, 0.7)), (5.5, NIGHT)]);
        let color_at = |position: Vec2| glow.at(((position - middle) * vec2(1.0, 2.0)).length());
        sky.update(sky.area().centered((10, 6)), |at, cell| {
            let upper_half = color_at(at.to_vec2() + vec2(0.5, 0.25));
            let lower_half = color_at(at.to_vec2() + vec2(0.5, 0.75));
            *cell = Cell::new('▄', lower_half.on(upper_half));
        });
    }
}

/// A scene that is pushed. It pauses the orrery, and returns a colour to it.
struct Choice;

const CHOICE: Rect = Rect::new(19, 6, 26, 7);
const FIRST_SUN_ROW: i32 = 2;

struct Sun {
    key: char,
    button: Pad,
    name: &'static str,
    color: Color,
}

const SUNS: [Sun; 3] = [
    Sun { key: '1', button: Pad::South, name: "Yellow dwarf", color: GOLD },
    Sun { key: '2', button: Pad::West, name: "Red giant", color: ROSE },
    Sun { key: '3', button: Pad::North, name: "Blue star", color: BLUE },
];

impl Scene for Choice {
    fn start(&mut self, cx: &mut Context) {
        let mut dialog = window(CHOICE.size(), "Choose a sun", GOLD);
        for (index, sun) in SUNS.iter().enumerate() {
            let key = if cx.input.uses_pad() { sun.button.to_string() } else { sun.key.to_string() };
            let line = markup!("{}  [c:r f:{}]● {}", key, sun.color, sun.name);
            dialog.print_text((3, FIRST_SUN_ROW + index as i32), &line);
        }
        let dialog = pin(cx, dialog, CHOICE.corner());
        cx.stage[dialog].shade = Some(NIGHT.faded(0.6));
        cx.scripts.start(Script::new().fade_in(dialog, 0.15));
    }

    fn update(&mut self, cx: &mut Context) {
        let dialog = card(cx.screen.size()).corner() + PAGE.corner() + CHOICE.corner();
        let clicked = cx.input.mouse().filter(|_| cx.input.pressed(MouseButton::Left));
        let is_clicked =
            |row: i32| clicked.is_some_and(|at| Rect::new(0, row, CHOICE.width, 1).contains(at - dialog));
        let mut suns = (FIRST_SUN_ROW..).zip(&SUNS);
        if let Some((_, sun)) = suns
            .find(|(row, sun)| cx.input.pressed(sun.key) || cx.input.pressed(sun.button) || is_clicked(*row))
        {
            cx.scenes.pop().with(sun.color);
        } else if cx.input.pressed(QUIT) {
            cx.scenes.pop();
        }
        cx.wait();
    }
}

/// A scene that is toggled. It counts only while it is shown, and keeps its count while it is hidden.
#[derive(Default)]
struct Stopwatch {
    seconds: f32,
}

impl Scene for Stopwatch {
    fn start(&mut self, cx: &mut Context) {
        if let Some(switches) = cx.scenes.switches("stopwatch") {
            switches.blocks_input = false;
            switches.pauses_others = false;
        }
    }

    fn update(&mut self, cx: &mut Context) {
        self.seconds += cx.time.delta;
    }

    fn draw(&self, cx: &mut DrawContext) {
        let mut face = window((24, 5), "Stopwatch", TEAL);
        face.print_centered(2, format!("{:.1} s on show", self.seconds), TEXT);
        let corner = card(cx.size()).corner() + PAGE.corner() + (38, 14);
        cx.canvas.copy_from(&face, face.area(), corner);
    }
}
