//! The game of docs/tutorial.md.

use runegrid::prelude::*;

const FIELD: Rect = Rect::new(0, 0, 24, 16);
const FIRST_LENGTH: usize = 3;

struct Play {
    /// The worm's cells, head first.
    worm: Vec<Point>,
    /// The worm's current heading, followed by the turns that are queued.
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
        self.worm.len() - FIRST_LENGTH
    }

    /// Queues a turn. Only a quarter turn is allowed, so the worm cannot reverse into itself.
    fn turn(&mut self, heading: Point) {
        let last = self.headings[self.headings.len() - 1];
        if heading != last && heading + last != Point::ZERO {
            self.headings.push(heading);
        }
    }

    fn crawl(&mut self, random: &mut Random) {
        if self.headings.len() > 1 {
            self.headings.remove(0);
        }
        let head = self.worm[0] + self.headings[0];
        self.worm.insert(0, head);
        if head == self.spark {
            let free: Vec<Point> = FIELD.points().filter(|at| !self.worm.contains(at)).collect();
            self.spark = random.pick(&free).copied().unwrap_or(head);
            self.pace.interval *= 0.98;
        } else {
            self.worm.pop();
        }
    }

    fn has_crashed(&self) -> bool {
        let head = self.worm[0];
        !FIELD.contains(head) || self.worm[1..].contains(&head)
    }
}

impl Scene for Play {
    fn start(&mut self, cx: &mut Context) {
        cx.input.bind("left", [Key::Left, 'a'.into()]);
        cx.input.bind("right", [Key::Right, 'd'.into()]);
        cx.input.bind("up", [Key::Up, 'w'.into()]);
        cx.input.bind("down", [Key::Down, 's'.into()]);
    }

    fn update(&mut self, cx: &mut Context) {
        for action in cx.input.actions() {
            match action.as_str() {
                "left" => self.turn(Point::LEFT),
                "right" => self.turn(Point::RIGHT),
                "up" => self.turn(Point::UP),
                "down" => self.turn(Point::DOWN),
                _ => {}
            }
        }
        if self.pace.advance(cx.time) > 0 {
            self.crawl(&mut cx.random);
        }
        if self.has_crashed() || cx.input.pressed(Key::Escape) {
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

struct Title {
    /// The score of the game that has just ended, if any.
    last: Option<usize>,
    best: usize,
}

impl Title {
    /// Reads the best score, and saves the last one if that is better.
    fn new(cx: &mut Context) -> runegrid::Result<Self> {
        let last = cx.scenes.data::<usize>().copied();
        // The arguments are the name of the game, and the version of its saves.
        let slots = cx.slots("glowworm", 1);
        let mut best = match slots.read("scores")? {
            Some(save) => save.get("best")?,
            None => 0,
        };
        if let Some(score) = last
            && score > best
        {
            best = score;
            slots.write("scores", Save::default().put("best", &best)?)?;
        }
        Ok(Self { last, best })
    }
}

impl Scene for Title {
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
    Scenes::new().with("title", || with_start(Title::new)).with("play", Play::new)
}

fn main() -> runegrid::Result<()> {
    runegrid::run(game())
}

#[test]
fn going_straight_on_eats_a_spark_and_then_meets_the_wall() {
    let mut game = Harness::new(game());
    assert!(game.click_on("Play").advance(70).shows("Score 1"));
    assert!(game.advance(200).shows("You scored 1"));
    assert!(game.shows("Best: 1"));
}
