//! An orrery that other scenes pause, cover and restart.

use runegrid::prelude::*;

use crate::theme::*;

const SKY: Rect = Rect::new(2, 1, 34, 18);

/// A service: how often the page has started, which outlives it.
#[derive(Default)]
struct Starts(u32);

pub fn register(scenes: &mut Scenes, name: &str) {
    scenes.register(name, Orrery::default);
    scenes.register("choose a sun", || Choice);
    scenes.register("stopwatch", Stopwatch::default);
    let name = name.to_owned();
    scenes.register("splash", move || Splash::new(logo(), 2.0, &name));
}

fn logo() -> Surface {
    let letters =
        "█▀▄ █ █ █▄ █ █▀▀ █▀▀ █▀▄ █ █▀▄\n█▀▄ █ █ █ ▀█ █▀  █ ▄ █▀▄ █ █ █\n▀ ▀ ▀▀▀ ▀  ▀ ▀▀▀ ▀▀▀ ▀ ▀ ▀ ▀▀";
    let mut logo = Surface::from_text(letters);
    logo.fill_gradient(logo.area(), [GOLD, ROSE, VIOLET], 0.0);
    logo
}

#[derive(Default)]
struct Orrery {
    seconds: f32,
    sun: Option<Color>,
}

impl Scene for Orrery {
    fn start(&mut self, cx: &mut Context) {
        cx.services.get_or_default::<Starts>().0 += 1;
    }

    fn update(&mut self, cx: &mut Context) {
        self.seconds += cx.time.delta;
        self.sun = cx.scenes.result().or(self.sun);
        let name = cx.scenes.current();
        match cx.input.text().to_lowercase().as_str() {
            "p" => _ = cx.scenes.push("choose a sun"),
            "t" => _ = cx.scenes.toggle("stopwatch"),
            "f" => _ = cx.scenes.restart(&name).through(Transition::fade(0.8)),
            "w" => _ = cx.scenes.restart(&name).through(Transition::wipe((1, 1), 1.0).color(VIOLET)),
            "s" => _ = cx.scenes.replace("splash").through(Transition::fade(0.4)),
            _ => {}
        }

        let area = PAGE.moved(card(cx).corner());
        let mut page = cx.screen.region(area);
        page.fill(PAGE.size(), ' ', TEXT.on(PANEL));
        self.paint_sky(&mut page.region(SKY));
        heading(&mut page, (38, 1), 24, "Try");
        let hints = [
            "P push, for a result",
            "T toggle, state kept",
            "F restart in a fade",
            "W restart in a wipe",
            "S splash screen",
        ];
        (2..).zip(hints).for_each(|(y, hint)| _ = page.print_text((38, y), &keys(hint)));
        heading(&mut page, (38, 8), 24, "This scene");
        let starts = cx.services.get_or_default::<Starts>().0;
        page.print((38, 9), format!("Start {starts}, {:.1} s old", self.seconds), TEXT);
    }
}

impl Orrery {
    fn paint_sky(&self, sky: &mut Canvas) {
        sky.fill(SKY.size(), ' ', TEXT.on(NIGHT));
        let middle = SKY.size().to_vec2() / 2.0;
        for (radius, color) in [(4, TEAL), (6, ROSE), (8, BLUE)] {
            let reach = vec2(2.0 * radius as f32 - 0.5, radius as f32 - 0.5);
            sky.ellipse(sky.area().centered((4 * radius, 2 * radius)), '·', FAINT.mix(color, 0.25));
            let angle = self.seconds * 12.0 / (radius as f32).powf(1.5) + radius as f32;
            sky.put(Point::containing(middle + Vec2::from_angle(angle) * reach), '●', color);
        }
        let sun = self.sun.unwrap_or(GOLD);
        let light =
            Gradient::with_stops([(0.0, Color::WHITE), (2.2, sun), (3.2, sun.mix(NIGHT, 0.7)), (5.5, NIGHT)]);
        sky.update(sky.area().centered((10, 6)), |at, cell| {
            let half = |down| light.at(((at.to_vec2() + vec2(0.5, down) - middle) * vec2(1.0, 2.0)).length());
            *cell = Cell::new('▄', half(0.75).on(half(0.25)));
        });
    }
}

/// Pushed: it pauses the orrery, and passes a colour back.
struct Choice;

impl Choice {
    const SUNS: [(char, &str, Color); 3] =
        [('1', "Yellow dwarf", GOLD), ('2', "Red giant", ROSE), ('3', "Blue star", BLUE)];
}

impl Scene for Choice {
    fn start(&mut self, cx: &mut Context) {
        let mut dialog = window((26, 7), "Choose a sun", GOLD);
        for (y, (key, name, color)) in (2..).zip(Self::SUNS) {
            dialog.print_text((4, y), &markup!("{}  [c:r f:{}]● {}", key, color, name));
        }
        let dialog = pin(cx, dialog, (19, 6));
        cx.stage[dialog].shade = Some(NIGHT.faded(0.6));
        cx.scripts.start(Script::new().fade_in(dialog, 0.15));
    }

    fn update(&mut self, cx: &mut Context) {
        if let Some((.., color)) = Self::SUNS.into_iter().find(|(key, ..)| cx.input.pressed(*key)) {
            cx.scenes.pop().with(color);
        } else if cx.input.pressed(Key::Escape) {
            cx.scenes.pop();
        }
        cx.wait();
    }
}

/// Toggled: it counts only while it shows, and forgets nothing while it does not.
#[derive(Default)]
struct Stopwatch(f32);

impl Scene for Stopwatch {
    fn start(&mut self, cx: &mut Context) {
        if let Some(switches) = cx.scenes.switches("stopwatch") {
            (switches.blocks_input, switches.pauses_others) = (false, false);
        }
    }

    fn update(&mut self, cx: &mut Context) {
        self.0 += cx.time.delta;
        let mut face = window((24, 5), "Stopwatch", TEAL);
        face.print_centered(2, format!("{:.1} s on show", self.0), TEXT);
        cx.screen.copy_from(&face, face.area(), card(cx).corner() + PAGE.corner() + (38, 14));
    }
}
