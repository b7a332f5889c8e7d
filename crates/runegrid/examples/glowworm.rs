//! The game of docs/tutorial.md.

use runegrid::prelude::*;

const FIELD: Rect = Rect::new(0, 0, 24, 16);
const TURNS: [(&str, Key, char, Point); 4] = [
    ("left", Key::Left, 'a', Point::LEFT),
    ("right", Key::Right, 'd', Point::RIGHT),
    ("up", Key::Up, 'w', Point::UP),
    ("down", Key::Down, 's', Point::DOWN),
];

struct Play {
    /// Head first.
    worm: Vec<Point>,
    /// The way that it goes, and then the turns that are still to come.
    headings: Vec<Point>,
    spark: Point,
    pace: Timer,
}

impl Play {
    fn new() -> Self {
        let worm = vec![Point::new(4, 8), Point::new(3, 8), Point::new(2, 8)];
        Self { worm, headings: vec![Point::RIGHT], spark: Point::new(12, 8), pace: Timer::every(0.12) }
    }

    fn score(&self) -> usize {
        self.worm.len() - 3
    }

    /// Says whether it lives.
    fn crawl(&mut self, random: &mut Random) -> bool {
        if self.headings.len() > 1 {
            self.headings.remove(0);
        }
        let head = self.worm[0] + self.headings[0];
        if head == self.spark {
            let free: Vec<Point> =
                FIELD.points().filter(|at| *at != head && !self.worm.contains(at)).collect();
            self.spark = random.pick(&free).copied().unwrap_or(head);
            self.pace.interval *= 0.98;
        } else {
            self.worm.pop();
        }
        let lives = FIELD.contains(head) && !self.worm.contains(&head);
        self.worm.insert(0, head);
        lives
    }
}

impl Scene for Play {
    fn start(&mut self, cx: &mut Context) {
        for (name, arrow, letter, _) in TURNS {
            cx.input.bind(name, [arrow, letter.into()]);
        }
    }

    fn update(&mut self, cx: &mut Context) {
        for action in cx.input.actions() {
            let Some(&(.., way)) = TURNS.iter().find(|turn| turn.0 == action) else { continue };
            // Only a quarter turn is a turn.
            if self.headings.last().is_some_and(|last| (last.x == 0) != (way.x == 0)) {
                self.headings.push(way);
            }
        }
        let has_died = self.pace.advance(cx.time) > 0 && !self.crawl(&mut cx.random);
        if has_died || cx.input.pressed(Key::Escape) {
            cx.scenes.switch("title").with(self.score()).through(Transition::fade(0.6));
        }
    }

    fn draw(&self, cx: &mut DrawContext) {
        let frame = cx.canvas.area().centered((FIELD.width * 2 + 2, FIELD.height + 2));
        cx.canvas.border(frame, LineStyle::Rounded, Color::SLATE_GRAY);
        cx.canvas.print(frame.corner() + (2, 0), format!(" Score {} ", self.score()), Color::GOLD);

        let mut field = cx.canvas.region(frame.inset(1));
        field.print((self.spark.x * 2, self.spark.y), "<>", Color::ORANGE.bold());
        let glow = Gradient::new([Color::GREEN_YELLOW, Color::TEAL]);
        for (index, at) in self.worm.iter().enumerate() {
            field.print((at.x * 2, at.y), "██", glow.at(index as f32 / self.worm.len() as f32));
        }
    }
}

#[derive(Default)]
struct Title {
    last: Option<usize>,
    best: usize,
}

impl Title {
    fn keep_best(&mut self, cx: &Context) -> Result<(), SaveError> {
        let slots = cx.slots("glowworm", 1);
        self.best = slots.read("scores")?.map_or(Ok(0), |save| save.get("best"))?;
        if let Some(score) = self.last.filter(|&score| score > self.best) {
            self.best = score;
            slots.write("scores", Save::default().put("best", &score)?)?;
        }
        Ok(())
    }
}

impl Scene for Title {
    fn start(&mut self, cx: &mut Context) {
        self.last = cx.scenes.data::<usize>().copied();
        self.keep_best(cx).unwrap_or_else(|error| cx.fail(error));
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.align(Align::Center).centered(|ui| {
            ui.label(markup!("[c:bold][c:g f:greenyellow:teal:15]G L O W W O R M"));
            if let Some(score) = self.last {
                ui.label(format!("You scored {score}"));
            }
            ui.hint(format!("Best: {}", self.best));
            if ui.button("Play").clicked() {
                cx.scenes.switch("play");
            }
            if ui.button("Quit").clicked() || ui.shortcut(Key::Escape) {
                cx.quit();
            }
        });
    }
}

fn game() -> Scenes {
    Scenes::new().with("title", Title::default).with("play", Play::new)
}

fn main() -> runegrid::Result<()> {
    runegrid::run(game())
}

#[test]
fn going_straight_on_eats_a_spark_and_then_meets_the_wall() {
    let mut game = Harness::new(game());
    assert!(game.click_on("Play").advance(70).shows("Score 1"));
    assert!(game.advance(200).shows("You scored 1") && game.shows("Best: 1"));
}
