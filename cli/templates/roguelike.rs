//! A roguelike to start from. `cargo run` plays it, and `cargo test` tests it.

use runegrid::prelude::*;

const STEPS: [(&str, Key, char, Point); 4] = [
    ("west", Key::Left, 'h', Point::LEFT),
    ("south", Key::Down, 'j', Point::DOWN),
    ("north", Key::Up, 'k', Point::UP),
    ("east", Key::Right, 'l', Point::RIGHT),
];
const SIGHT: i32 = 10;

#[derive(Default)]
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
        (!self.walls[to] && (from.x == to.x || from.y == to.y)).then_some(1)
    }
}

impl Cave {
    /// Digs a new cave by wandering, so that all of it is joined.
    fn dig(random: &mut Random) -> Self {
        let mut walls = Field::new((78, 22), true);
        let (hero, room) = (walls.area().center(), walls.area().inset(1));
        let (mut at, mut way, mut rats) = (hero, Point::RIGHT, Vec::new());
        for count in 0..1400 {
            if walls[at] && count / 150 > rats.len() && at.steps_to(hero) > SIGHT {
                rats.push(at);
            }
            walls[at] = false;
            if random.chance(0.4) {
                way = STEPS[random.range(0..STEPS.len())].3;
            }
            if room.contains(at + way) {
                at += way;
            }
        }
        Self { known: Field::new(walls.size(), false), walls, hero, health: 5, rats }
    }

    fn take_turn(&mut self, step: Point, random: &mut Random) {
        let to = self.hero + step;
        if self.rats.contains(&to) {
            self.rats.retain(|&rat| rat != to);
        } else if !self.walls[to] {
            self.hero = to;
        }
        let scent = Distances::new(self, [self.hero], SIGHT as u32);
        for index in 0..self.rats.len() {
            match scent.steps_from(self, self.rats[index]).into_iter().find(|at| !self.rats.contains(at)) {
                Some(at) if at == self.hero => {
                    self.health = self.health.saturating_sub(random.chance(0.3).into())
                }
                Some(at) => self.rats[index] = at,
                None => {}
            }
        }
    }

    fn show(&mut self, screen: &mut Canvas) {
        let sight = Sight::new(self, self.hero, SIGHT);
        let torch = Lamp { at: self.hero, radius: SIGHT, color: Color::hex(0xffc070) };
        let light = light_up(self, Color::hex(0x505068), [torch]);
        let corner = screen.area().center() - self.hero;
        for at in self.walls.area().points() {
            self.known[at] |= sight.contains(at);
            if sight.contains(at) && self.rats.contains(&at) {
                screen.put(corner + at, 'r', Color::TOMATO);
            } else if self.known[at] {
                let color = if sight.contains(at) { light[at] } else { Color::hex(0x3a3a52) };
                screen.put(corner + at, if self.walls[at] { '▒' } else { '·' }, color);
            }
        }
        screen.put(corner + self.hero, '@', Color::WHITE.bold());
        let news = match (self.health, self.rats.len()) {
            (0, _) => "The rats win. Enter digs again".to_owned(),
            (_, 0) => "The cave is clear! Enter digs again".to_owned(),
            (_, rats) => format!("Rats: {rats}. Arrows move and hit, Esc quits"),
        };
        let after = screen.print((1, 0), format!("{:5} ", "♥".repeat(self.health as usize)), Color::CRIMSON);
        screen.print(after, news, Color::SILVER);
    }
}

impl Scene for Cave {
    fn start(&mut self, cx: &mut Context) {
        for (name, arrow, letter, _) in STEPS {
            cx.input.bind(name, [arrow, letter.into()]);
        }
        *self = Self::dig(&mut cx.random);
    }

    fn update(&mut self, cx: &mut Context) {
        // Each key is a turn, even if several come in one tick.
        for action in cx.input.actions() {
            if let Some(&(.., step)) = STEPS.iter().find(|(name, ..)| *name == action && self.health > 0) {
                self.take_turn(step, &mut cx.random);
            }
        }
        if cx.input.pressed(Key::Escape) {
            cx.quit();
        } else if cx.input.pressed(Key::Enter) && (self.health == 0 || self.rats.is_empty()) {
            *self = Self::dig(&mut cx.random);
        }
        self.show(&mut cx.screen);
        cx.wait();
    }
}

fn main() -> runegrid::Result<()> {
    runegrid::run(Cave::default())
}

#[test]
fn walking_uncovers_the_cave() {
    let mut game = Harness::new(Cave::default());
    let known = |game: &Harness| game.rows().concat().matches(['▒', '·']).count();
    let before = known(&game);
    assert!(known(game.type_text("hhhhkkklllllljjjjjj")) > before);
}
