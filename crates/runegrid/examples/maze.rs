//! A maze that is read from `assets/maze.txt`. Edit that file while you play: `cargo run --example maze --features art,watch`.

use runegrid::Live;
use runegrid::prelude::*;

const ARROWS: [(Key, Point); 4] =
    [(Key::Left, Point::LEFT), (Key::Right, Point::RIGHT), (Key::Up, Point::UP), (Key::Down, Point::DOWN)];
const START: Point = Point::new(1, 1);

struct Game {
    maze: Live<Surface>,
    hero: Point,
}

impl Game {
    fn new(cx: &mut Context) -> runegrid::Result<Self> {
        Ok(Self { maze: cx.live(load_maze)?, hero: START })
    }
}

fn load_maze(cx: &mut Context) -> runegrid::Result<Surface> {
    let maze = Surface::from_text(cx.load_text("maze.txt")?);
    if !is_open(&maze, START) {
        return Err(runegrid::Error::new("maze.txt: the start, in row 2 and column 2, is blocked"));
    }
    Ok(maze)
}

fn is_open(maze: &Surface, at: Point) -> bool {
    maze.get(at).is_some_and(|cell| cell.glyph != '#'.into())
}

impl Scene for Game {
    fn update(&mut self, cx: &mut Context) {
        if let Some(maze) = self.maze.take_change()
            && !is_open(&maze, self.hero)
        {
            self.hero = START;
        }
        let maze = self.maze.get();
        for (key, step) in ARROWS {
            if cx.input.pressed(key) && is_open(&maze, self.hero + step) {
                self.hero += step;
            }
        }
        if cx.input.pressed(Key::Escape) {
            cx.quit();
        }

        let corner = Point::new(2, 2);
        cx.screen.copy_from(&maze, maze.area(), corner);
        cx.screen.put(corner + self.hero, '@', Color::GOLD);
        cx.wait();
    }
}

fn main() -> runegrid::Result<()> {
    runegrid::run_with_assets(with_start(Game::new), runegrid::assets!("assets"))
}
