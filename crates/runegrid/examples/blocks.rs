//! Falling blocks: fill rows to clear them. It uses only the default features.

use runegrid::prelude::*;

const WELL: Rect = Rect::new(0, 0, 10, 20);
/// The seven shapes. Each is drawn in a square box, within which it turns.
const SHAPES: [Shape; 7] = [
    Shape { rows: &["....", "####", "....", "...."], color: Color::TURQUOISE },
    Shape { rows: &["##", "##"], color: Color::GOLD },
    Shape { rows: &[".#.", "###", "..."], color: Color::ORCHID },
    Shape { rows: &[".##", "##.", "..."], color: Color::YELLOW_GREEN },
    Shape { rows: &["##.", ".##", "..."], color: Color::TOMATO },
    Shape { rows: &["#..", "###", "..."], color: Color::CORNFLOWER_BLUE },
    Shape { rows: &["..#", "###", "..."], color: Color::DARK_ORANGE },
];
/// The nudges that a turned piece tries, in order, so that it can turn beside a wall or on the floor.
const KICKS: [(i32, i32); 7] = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (-2, 0), (2, 0)];
/// The points for clearing rows, indexed by how many are cleared at once.
const ROW_SCORES: [u32; 5] = [0, 100, 300, 500, 800];
/// The points for each row that a piece moves down by the "lower" action.
const LOWER_SCORE: u32 = 1;
/// The points for each row that a piece moves down by the "drop" action.
const DROP_SCORE: u32 = 2;
const FLASH_SECONDS: f32 = 0.3;
/// The time that the player has to slide a landed piece under a ledge, whatever the speed.
const LANDING_SECONDS: f32 = 0.5;
/// The size of the screen: the well in its border, with a panel on each side. A square is two columns wide.
const LAYOUT: Size = Size::new(56, 22);
const HELP: &str = "← →    Move\n↑, Z   Turn\n↓      Lower\nSpace  Drop\nP      Pause\nEsc    Quit";

type Row = [Option<Color>; WELL.width as usize];

struct Shape {
    rows: &'static [&'static str],
    color: Color,
}

#[derive(Clone, Copy, Default)]
struct Piece {
    /// An index into [`SHAPES`].
    shape: usize,
    corner: Point,
    quarter_turns: u32,
}

impl Piece {
    fn new(shape: usize) -> Self {
        let side = SHAPES[shape].rows.len() as i32;
        Self { shape, corner: Point::new((WELL.width - side) / 2, 0), quarter_turns: 0 }
    }

    fn color(self) -> Color {
        SHAPES[self.shape].color
    }

    fn moved(self, step: (i32, i32)) -> Self {
        Self { corner: self.corner + step, ..self }
    }

    fn turned_clockwise(self) -> Self {
        Self { quarter_turns: (self.quarter_turns + 1) % 4, ..self }
    }

    fn turned_anticlockwise(self) -> Self {
        Self { quarter_turns: (self.quarter_turns + 3) % 4, ..self }
    }

    /// The squares of the well that the piece occupies.
    fn squares(self) -> Vec<Point> {
        let rows = SHAPES[self.shape].rows;
        let side = rows.len() as i32;
        let mut squares = Vec::new();
        for mut at in Rect::new(0, 0, side, side).points() {
            if rows[at.y as usize].as_bytes()[at.x as usize] == b'#' {
                for _ in 0..self.quarter_turns {
                    at = Point::new(side - 1 - at.y, at.x);
                }
                squares.push(self.corner + at);
            }
        }
        squares
    }
}

#[derive(Default)]
enum Phase {
    #[default]
    Falling,
    Paused,
    /// Full rows flash until the timer ends.
    Clearing(Timer),
    Over,
}

#[derive(Default)]
struct Blocks {
    /// The rows of the well, top row first.
    rows: [Row; WELL.height as usize],
    piece: Piece,
    /// The shapes to come. Each is dealt once before any is dealt again.
    bag: Vec<usize>,
    phase: Phase,
    /// The seconds since the piece last moved down.
    seconds_in_row: f32,
    score: u32,
    lines: u32,
}

impl Blocks {
    fn level(&self) -> u32 {
        1 + self.lines / 10
    }

    fn fits(&self, piece: Piece) -> bool {
        let is_free = |at: Point| WELL.contains(at) && self.rows[at.y as usize][at.x as usize].is_none();
        piece.squares().into_iter().all(is_free)
    }

    /// Replaces the falling piece with `piece`, moved by the first of `steps` at which it fits. If none fits, nothing changes.
    fn try_place(&mut self, piece: Piece, steps: &[(i32, i32)]) {
        for &step in steps {
            if self.fits(piece.moved(step)) {
                self.piece = piece.moved(step);
                return;
            }
        }
    }

    fn room_below(&self) -> i32 {
        let mut rows = 0;
        while self.fits(self.piece.moved((0, rows + 1))) {
            rows += 1;
        }
        rows
    }

    /// Moves the piece down by up to `rows`, and adds `score_per_row` for each row that it moves.
    fn lower(&mut self, rows: i32, score_per_row: u32) {
        for _ in 0..rows.min(self.room_below()) {
            self.piece.corner.y += 1;
            self.score += score_per_row;
            self.seconds_in_row = 0.0;
        }
    }

    fn deal(&mut self, random: &mut Random) {
        // Refilling early leaves a shape for the preview.
        if self.bag.len() < 2 {
            let mut shapes: Vec<usize> = (0..SHAPES.len()).collect();
            random.shuffle(&mut shapes);
            self.bag.extend(shapes);
        }
        self.piece = Piece::new(self.bag.remove(0));
        self.seconds_in_row = 0.0;
        self.phase = if self.fits(self.piece) { Phase::Falling } else { Phase::Over };
    }

    fn land(&mut self, random: &mut Random) {
        for at in self.piece.squares() {
            self.rows[at.y as usize][at.x as usize] = Some(self.piece.color());
        }
        if self.rows.iter().any(is_full) {
            self.phase = Phase::Clearing(Timer::once(FLASH_SECONDS));
        } else {
            self.deal(random);
        }
    }

    fn clear_rows(&mut self) {
        let count = self.rows.iter().filter(|row| is_full(row)).count();
        // The sort is stable, so the full rows rise to the top and the rest keep their order.
        self.rows.sort_by_key(|row| !is_full(row));
        self.rows[..count].fill(Row::default());
        self.score += ROW_SCORES[count] * self.level();
        self.lines += count as u32;
    }

    fn fall(&mut self, cx: &mut Context) {
        // Each press or repeat is one step. With `held`, a tap would last too long on a host that reports no releases.
        for action in cx.input.actions() {
            match action.as_str() {
                "left" => self.try_place(self.piece, &[(-1, 0)]),
                "right" => self.try_place(self.piece, &[(1, 0)]),
                "turn" => self.try_place(self.piece.turned_clockwise(), &KICKS),
                "turn back" => self.try_place(self.piece.turned_anticlockwise(), &KICKS),
                "lower" => self.lower(1, LOWER_SCORE),
                _ => {}
            }
        }
        // A key that is held must not drop piece after piece.
        if cx.input.pressed_anew("drop") {
            self.lower(WELL.height, DROP_SCORE);
            self.land(&mut cx.random);
            return;
        }
        self.seconds_in_row += cx.time.delta;
        let seconds_per_row = 0.8_f32.powi(self.level() as i32);
        if self.seconds_in_row > seconds_per_row {
            // Falling by itself scores nothing.
            self.lower(1, 0);
        }
        if self.room_below() == 0 && self.seconds_in_row > LANDING_SECONDS {
            self.land(&mut cx.random);
        }
    }
}

fn is_full(row: &Row) -> bool {
    row.iter().all(Option::is_some)
}

impl Scene for Blocks {
    fn start(&mut self, cx: &mut Context) {
        cx.input.bind("left", [Key::Left]);
        cx.input.bind("right", [Key::Right]);
        cx.input.bind("turn", [Key::Up]);
        cx.input.bind("turn back", ['z']);
        cx.input.bind("lower", [Key::Down]);
        cx.input.bind("drop", [Key::Space]);
        self.deal(&mut cx.random);
    }

    fn update(&mut self, cx: &mut Context) {
        match &mut self.phase {
            Phase::Falling if cx.input.pressed_anew('p') => self.phase = Phase::Paused,
            Phase::Paused if cx.input.pressed_anew('p') => self.phase = Phase::Falling,
            Phase::Over if cx.input.pressed(Key::Enter) => {
                *self = Self::default();
                self.deal(&mut cx.random);
            }
            Phase::Falling => self.fall(cx),
            Phase::Clearing(flash) => {
                if flash.advance(cx.time) > 0 {
                    self.clear_rows();
                    self.deal(&mut cx.random);
                }
            }
            Phase::Paused | Phase::Over => cx.wait(),
        }
        if cx.input.pressed(Key::Escape) {
            cx.quit();
        }
    }

    fn draw(&self, cx: &mut DrawContext) {
        if cx.canvas.width() < LAYOUT.width || cx.canvas.height() < LAYOUT.height {
            let message = format!("This needs {} columns and {} rows", LAYOUT.width, LAYOUT.height);
            cx.canvas.print_wrapped(cx.canvas.area(), message, Align::Center);
            return;
        }
        let mut canvas = cx.canvas.region(cx.canvas.area().centered(LAYOUT));
        self.draw_panels(&mut canvas);

        let frame = canvas.area().centered((WELL.width * 2 + 2, WELL.height + 2));
        canvas.border(frame, LineStyle::Rounded, Color::SLATE_GRAY);
        let mut well = canvas.region(frame.inset(1));
        self.draw_rows(&mut well);
        match self.phase {
            Phase::Falling => self.draw_piece(&mut well),
            Phase::Paused => {
                self.draw_piece(&mut well);
                draw_notice(&mut well, "Paused\nP resumes");
            }
            Phase::Clearing(_) => {}
            Phase::Over => draw_notice(&mut well, "Game over\nEnter plays again"),
        }
    }
}

impl Blocks {
    fn draw_panels(&self, canvas: &mut Canvas) {
        draw_statistic(canvas, 1, "Score", self.score);
        draw_statistic(canvas, 4, "Lines", self.lines);
        draw_statistic(canvas, 7, "Level", self.level());
        canvas.print((41, 15), HELP, Color::SLATE_GRAY);

        canvas.border((40, 0, 12, 6), LineStyle::Rounded, Color::SLATE_GRAY);
        canvas.print((42, 0), " Next ", Color::SILVER);
        let next = Piece::new(self.bag[0]).moved((18, 2));
        for at in next.squares() {
            draw_square(canvas, at, next.color());
        }
    }

    fn draw_rows(&self, well: &mut Canvas) {
        let flash = match &self.phase {
            Phase::Clearing(timer) => 1.0 - timer.progress(),
            _ => 0.0,
        };
        for at in WELL.points() {
            let row = &self.rows[at.y as usize];
            let whiteness = if is_full(row) { flash } else { 0.0 };
            match row[at.x as usize] {
                Some(color) => draw_square(well, at, color.mix(Color::WHITE, whiteness)),
                None => well.put((at.x * 2, at.y), '·', Color::DARK_SLATE_GRAY),
            }
        }
    }

    /// Draws the falling piece, and its shadow where it would land.
    fn draw_piece(&self, well: &mut Canvas) {
        let shadow = self.piece.moved((0, self.room_below()));
        for at in shadow.squares() {
            well.print((at.x * 2, at.y), "░░", self.piece.color());
        }
        for at in self.piece.squares() {
            draw_square(well, at, self.piece.color());
        }
    }
}

/// Draws one square. Its glyphs leave a darker edge, which keeps neighbouring squares apart.
fn draw_square(canvas: &mut Canvas, at: Point, color: Color) {
    canvas.print((at.x * 2, at.y), "▇▊", color.on(color.mix(Color::BLACK, 0.35)));
}

fn draw_statistic(canvas: &mut Canvas, row: i32, name: &str, value: u32) {
    canvas.print((0, row), format!("{name:>15}"), Color::SLATE_GRAY);
    canvas.print((0, row + 1), format!("{value:>15}"), Color::GOLD.bold());
}

fn draw_notice(well: &mut Canvas, notice: &str) {
    well.fill((0, 8, 20, 4), ' ', Color::WHITE.on(Color::MIDNIGHT_BLUE));
    well.print_wrapped((0, 9, 20, 2), Text::new(notice, Color::WHITE.bold()), Align::Center);
}

fn main() -> runegrid::Result<()> {
    runegrid::run(Blocks::default())
}

#[test]
fn a_full_row_flashes_and_then_scores() {
    // The first piece lands on a row that is full already, whatever its shape.
    let mut blocks = Blocks::default();
    blocks.rows[19] = [Some(Color::GRAY); 10];
    let mut game = Harness::new(blocks);
    // This cell is in the bottom row of the well.
    let color = |game: &Harness| game.screen().get((30, 21)).unwrap().foreground;
    assert_eq!(color(game.press(Key::Space)), Color::WHITE);
    // The score is 100 for the row, and 34 for the drop.
    assert!(game.advance(20).shows("134  │"));
    assert!(!game.shows(&"▇▊".repeat(10)));
}

#[test]
fn nothing_moves_in_a_pause() {
    let mut game = Harness::new(Blocks::default());
    let paused = game.press('p').rows();
    assert!(game.shows("Paused"));
    assert_eq!(game.advance(600).rows(), paused);
}

#[test]
fn enter_starts_again_once_the_well_is_full() {
    let mut game = Harness::new(Blocks::default());
    assert!(game.advance(10_000).shows("Game over"));
    assert!(!game.press(Key::Enter).shows("Game over"));
    assert!(game.shows("░░"), "a piece is falling");
}
