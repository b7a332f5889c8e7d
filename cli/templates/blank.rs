//! A game to start from. `cargo run` plays it, and `cargo test` tests it.

use runegrid::prelude::*;

const ARROWS: [(Key, Point); 4] =
    [(Key::Left, Point::LEFT), (Key::Right, Point::RIGHT), (Key::Up, Point::UP), (Key::Down, Point::DOWN)];

#[derive(Default)]
struct Game {
    hero: Point,
}

impl Scene for Game {
    fn start(&mut self, cx: &mut Context) {
        self.hero = cx.screen.area().center();
    }

    // This runs 60 times a second. The screen is cleared before each call.
    fn update(&mut self, cx: &mut Context) {
        for (key, step) in ARROWS {
            // Over a slow link, several presses can come in one tick.
            for _ in 0..cx.input.presses(key) {
                self.hero += step;
            }
        }
        if cx.input.pressed(Key::Escape) {
            cx.quit();
        }

        let room = cx.screen.area();
        let floor = room.inset(1);
        self.hero = Rect::from(self.hero).kept_within(floor).corner();
        cx.screen.border(room, LineStyle::Rounded, Color::SLATE_GRAY);
        cx.screen.print((2, 0), " Arrows move, Esc quits ", Color::SILVER);
        cx.screen.put(self.hero, '@', Color::GOLD);
    }
}

fn main() -> runegrid::Result<()> {
    // The files in `assets` are built into a release. A debug build reads them from disk.
    runegrid::run_with_assets(Game::default(), runegrid::assets!("assets"))
}

#[test]
fn the_hero_walks_as_far_as_the_wall() {
    let mut game = Harness::with_size(Game::default(), (7, 3));
    assert_eq!(game.rows()[1], "│  @  │");
    assert_eq!(game.hold(Key::Right).advance(60).rows()[1], "│    @│");
}
