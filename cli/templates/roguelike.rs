//! A roguelike to start from. `cargo run` plays it, and `cargo test` tests it.

use runegrid::prelude::*;

const DIRECTIONS: [Point; 4] = [Point::LEFT, Point::DOWN, Point::UP, Point::RIGHT];
const SIGHT: i32 = 10;
const DIGGING_STEPS: usize = 1400;
const STEPS_BETWEEN_RATS: usize = 150;

struct Cave {
    walls: Field<bool>,
    known: Field<bool>,
    hero: Point,
    health: u32,
    rats: Vec<Point>,
}

impl GridMap for Cave {
    fn size(&self) -> Size {
        self.walls.size()
    }

    fn is_opaque(&self, at: Point) -> bool {
        self.walls[at]
    }

    // The hero takes no diagonal steps, so neither do the rats.
    fn cost(&self, from: Point, to: Point) -> Option<u32> {
        let is_diagonal = from.x != to.x && from.y != to.y;
        if is_diagonal || self.walls[to] { None } else { Some(1) }
    }
}

impl Cave {
    /// Digs a new cave with a random walk, so that all of it is connected.
    fn dig(random: &mut Random) -> Self {
        let mut walls = Field::new((78, 22), true);
        let inside = walls.area().inset(1);
        let hero = walls.area().center();
        let mut rats = Vec::new();

        let mut digger = hero;
        let mut direction = Point::RIGHT;
        for step in 0..DIGGING_STEPS {
            let is_rat_due = rats.len() < step / STEPS_BETWEEN_RATS;
            if is_rat_due && walls[digger] && digger.steps_to(hero) > SIGHT {
                rats.push(digger);
            }
            walls[digger] = false;
            if random.chance(0.4) {
                direction = DIRECTIONS[random.range(0..DIRECTIONS.len())];
            }
            if inside.contains(digger + direction) {
                digger += direction;
            }
        }
        Self { known: Field::new(walls.size(), false), walls, hero, health: 5, rats }
    }

    fn take_turn(&mut self, step: Point, random: &mut Random) {
        if self.health == 0 {
            return;
        }
        let to = self.hero + step;
        if self.rats.contains(&to) {
            self.rats.retain(|&rat| rat != to);
        } else if !self.walls[to] {
            self.hero = to;
        }
        self.move_rats(random);
    }

    /// Each rat that is near enough to smell the hero comes a step closer, or bites.
    fn move_rats(&mut self, random: &mut Random) {
        let scent = Distances::new(self, [self.hero], SIGHT as u32);
        for index in 0..self.rats.len() {
            let steps = scent.steps_from(self, self.rats[index]);
            let Some(to) = steps.into_iter().find(|to| !self.rats.contains(to)) else { continue };
            if to != self.hero {
                self.rats[index] = to;
            } else if random.chance(0.3) {
                self.health = self.health.saturating_sub(1);
            }
        }
    }

    fn show_map(&mut self, screen: &mut Canvas) {
        let sight = Sight::new(self, self.hero, SIGHT);
        let torch = Lamp { at: self.hero, radius: SIGHT, color: Color::hex(0xffc070) };
        let light = light_up(self, Color::hex(0x505068), [torch]);

        // The hero stays in the middle of the screen.
        let offset = screen.area().center() - self.hero;
        for (at, &is_wall) in self.walls.iter() {
            let glyph = if is_wall { '▒' } else { '·' };
            if sight.contains(at) {
                self.known[at] = true;
                screen.put(at + offset, glyph, light[at]);
            } else if self.known[at] {
                screen.put(at + offset, glyph, Color::hex(0x3a3a52));
            }
        }
        for &rat in &self.rats {
            if sight.contains(rat) {
                screen.put(rat + offset, 'r', Color::TOMATO);
            }
        }
        screen.put(self.hero + offset, '@', Color::WHITE.bold());
    }

    fn show_status(&self, screen: &mut Canvas) {
        let message = if self.health == 0 {
            "The rats win. Enter digs again".to_owned()
        } else if self.rats.is_empty() {
            "The cave is clear! Enter digs again".to_owned()
        } else {
            format!("Rats: {}. Arrows move and hit, Esc quits", self.rats.len())
        };
        let hearts = "♥".repeat(self.health as usize);
        let after_hearts = screen.print((1, 0), format!("{hearts:5} "), Color::CRIMSON);
        screen.print(after_hearts, message, Color::SILVER);
    }
}

impl Scene for Cave {
    fn update(&mut self, cx: &mut Context) {
        // Each key is a turn, even if several come in one tick.
        for action in cx.input.actions() {
            match action.as_str() {
                "west" => self.take_turn(Point::LEFT, &mut cx.random),
                "south" => self.take_turn(Point::DOWN, &mut cx.random),
                "north" => self.take_turn(Point::UP, &mut cx.random),
                "east" => self.take_turn(Point::RIGHT, &mut cx.random),
                _ => {}
            }
        }
        let is_over = self.health == 0 || self.rats.is_empty();
        if is_over && cx.input.pressed(Key::Enter) {
            *self = Self::dig(&mut cx.random);
        }
        if cx.input.pressed(Key::Escape) {
            cx.quit();
        }

        self.show_map(&mut cx.screen);
        self.show_status(&mut cx.screen);
        cx.wait();
    }
}

fn start(cx: &mut Context) -> runegrid::Result<Cave> {
    cx.input.bind("west", [Key::Left, 'h'.into()]);
    cx.input.bind("south", [Key::Down, 'j'.into()]);
    cx.input.bind("north", [Key::Up, 'k'.into()]);
    cx.input.bind("east", [Key::Right, 'l'.into()]);
    Ok(Cave::dig(&mut cx.random))
}

fn main() -> runegrid::Result<()> {
    // The files in `assets` are built into a release. A debug build reads them from disk.
    runegrid::run_with_assets(with_start(start), runegrid::assets!("assets"))
}

#[test]
fn walking_uncovers_the_cave() {
    let mut game = Harness::new(with_start(start));
    let known = |game: &Harness| game.rows().concat().matches(['▒', '·']).count();
    let before = known(&game);
    assert!(known(game.type_text("hhhhkkklllllljjjjjj")) > before);
}
