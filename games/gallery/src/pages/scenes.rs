//! An orrery that other scenes pause, cover and restart.

use runegrid::prelude::*;

use crate::theme::{
    BLUE, FAINT, GOLD, NIGHT, PAGE, PANEL, ROSE, TEAL, TEXT, VIOLET, card, heading, key_hints, pin, window,
};

pub const NAME: &str = "Scenes";
const SKY: Rect = Rect::new(2, 1, 34, 18);
const KEYS: [(&str, &str); 5] = [
    ("P", "push, for a result"),
    ("T", "toggle, state kept"),
    ("F", "restart in a fade"),
    ("W", "restart in a wipe"),
    ("S", "splash screen"),
];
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
        // This reads typed text rather than keys, so that the gallery's Ctrl-P does not count as P.
        let typed = cx.input.text().to_lowercase();
        if typed == "p" {
            cx.scenes.push("choose a sun");
        } else if typed == "t" {
            cx.scenes.toggle("stopwatch");
        } else if typed == "f" {
            cx.scenes.restart(NAME).through(Transition::fade(0.8));
        } else if typed == "w" {
            cx.scenes.restart(NAME).through(Transition::wipe((1, 1), 1.0).color(VIOLET));
        } else if typed == "s" {
            cx.scenes.replace("splash").through(Transition::fade(0.4));
        }
    }

    // Painting belongs here, so that the page follows the screen's size even while it is paused.
    fn draw(&self, cx: &mut DrawContext) {
        let area = PAGE.moved(card(cx.size()).corner());
        let mut page = cx.canvas.region(area);
        page.fill(PAGE.size(), ' ', TEXT.on(PANEL));
        self.paint_sky(&mut page.region(SKY));

        heading(&mut page, (38, 1), 24, "Try");
        for (index, key) in KEYS.into_iter().enumerate() {
            key_hints(&[key]).draw(&mut page, (38, 2 + index as i32), 24);
        }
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

struct Sun {
    key: char,
    name: &'static str,
    color: Color,
}

const SUNS: [Sun; 3] = [
    Sun { key: '1', name: "Yellow dwarf", color: GOLD },
    Sun { key: '2', name: "Red giant", color: ROSE },
    Sun { key: '3', name: "Blue star", color: BLUE },
];

impl Scene for Choice {
    fn start(&mut self, cx: &mut Context) {
        let mut dialog = window((26, 7), "Choose a sun", GOLD);
        for (index, sun) in SUNS.iter().enumerate() {
            let line = markup!("{}  [c:r f:{}]● {}", sun.key, sun.color, sun.name);
            dialog.print_text((4, 2 + index as i32), &line);
        }
        let dialog = pin(cx, dialog, (19, 6));
        cx.stage[dialog].shade = Some(NIGHT.faded(0.6));
        cx.scripts.start(Script::new().fade_in(dialog, 0.15));
    }

    fn update(&mut self, cx: &mut Context) {
        if let Some(sun) = SUNS.iter().find(|sun| cx.input.pressed(sun.key)) {
            cx.scenes.pop().with(sun.color);
        } else if cx.input.pressed(Key::Escape) {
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
