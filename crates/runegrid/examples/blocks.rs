//! Falling blocks: fill rows to clear them. It uses only the default features.

use runegrid::prelude::*;

const WELL: Rect = Rect::new(0, 0, 10, 20);
const SHAPES: [(&[&str], Color); 7] = [
    (&["....", "####", "....", "...."], Color::TURQUOISE),
    (&["##", "##"], Color::GOLD),
    (&[".#.", "###", "..."], Color::ORCHID),
    (&[".##", "##.", "..."], Color::YELLOW_GREEN),
    (&["##.", ".##", "..."], Color::TOMATO),
    (&["#..", "###", "..."], Color::CORNFLOWER_BLUE),
    (&["..#", "###", "..."], Color::DARK_ORANGE),
];
/// The nudges that a turned piece tries, in order, so that it can turn beside a wall or on the floor.
const KICKS: [(i32, i32); 7] = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (-2, 0), (2, 0)];
const ROW_SCORES: [u32; 5] = [0, 100, 300, 500, 800];
const FLASH_SECONDS: f32 = 0.3;
const HELP: &str = "← →    Move\n↑, Z   Turn\n↓      Lower\nSpace  Drop\nP      Pause\nEsc    Quit";

type Row = [Option<Color>; WELL.width as usize];

#[derive(Clone, Copy, Default)]
struct Piece {
    shape: usize,
    corner: Point,
    quarter_turns: u32,
}

impl Piece {
    fn new(shape: usize) -> Self {
        Self {
            shape,
            corner: Point::new((WELL.width - SHAPES[shape].0.len() as i32) / 2, 0),
            quarter_turns: 0,
        }
    }

    fn moved(self, step: (i32, i32)) -> Self {
        Self { corner: self.corner + step, ..self }
    }

    fn turned(self, quarters: u32) -> Self {
        Self { quarter_turns: (self.quarter_turns + quarters) % 4, ..self }
    }

    /// A shape turns within its box, so four turns bring it back to where it was.
    fn squares(self) -> impl Iterator<Item = Point> {
        let rows = SHAPES[self.shape].0;
        let side = rows.len() as i32;
        let filled = Rect::new(0, 0, side, side)
            .points()
            .filter(|at| rows[at.y as usize].as_bytes()[at.x as usize] == b'#');
        filled.map(move |at| {
            self.corner + (0..self.quarter_turns).fold(at, |at, _| Point::new(side - 1 - at.y, at.x))
        })
    }
}

#[derive(Default)]
enum Phase {
    #[default]
    Falling,
    Paused,
    /// Full rows flash until the timer rings.
    Clearing(Timer),
    Over,
}

#[derive(Default)]
struct Blocks {
    /// Top row first.
    rows: [Row; WELL.height as usize],
    piece: Piece,
    /// The shapes to come. Each is dealt once before any is dealt again.
    bag: Vec<usize>,
    phase: Phase,
    seconds_in_row: f32,
    score: u32,
    lines: u32,
}

impl Blocks {
    fn level(&self) -> u32 {
        1 + self.lines / 10
    }

    fn fits(&self, piece: Piece) -> bool {
        piece.squares().all(|at| WELL.contains(at) && self.rows[at.y as usize][at.x as usize].is_none())
    }

    /// Moves the piece by the first of the steps that leaves it in free space.
    fn place(&mut self, piece: Piece, steps: &[(i32, i32)]) {
        let free = steps.iter().map(|&step| piece.moved(step)).find(|&piece| self.fits(piece));
        self.piece = free.unwrap_or(self.piece);
    }

    fn room_below(&self) -> i32 {
        (1..).take_while(|&rows| self.fits(self.piece.moved((0, rows)))).count() as i32
    }

    fn lower(&mut self, rows: i32, score_for_each: u32) {
        for _ in 0..rows.min(self.room_below()) {
            self.piece.corner.y += 1;
            self.score += score_for_each;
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
            self.rows[at.y as usize][at.x as usize] = Some(SHAPES[self.piece.shape].1);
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
        // Each press or repeat is one step. `held` would carry a tap on where releases are not reported.
        for action in cx.input.actions() {
            match action.as_str() {
                "left" => self.place(self.piece, &[(-1, 0)]),
                "right" => self.place(self.piece, &[(1, 0)]),
                "turn" => self.place(self.piece.turned(1), &KICKS),
                "turn back" => self.place(self.piece.turned(3), &KICKS),
                "lower" => self.lower(1, 1),
                _ => {}
            }
        }
        // A key that is held must not drop piece after piece.
        if cx.input.pressed_anew("drop") {
            self.lower(WELL.height, 2);
            return self.land(&mut cx.random);
        }
        self.seconds_in_row += cx.time.delta;
        if self.seconds_in_row > 0.8_f32.powi(self.level() as i32) {
            self.lower(1, 0);
        }
        // At any speed there is time to slide a piece under a ledge.
        if self.room_below() == 0 && self.seconds_in_row > 0.5 {
            self.land(&mut cx.random);
        }
    }
}

fn is_full(row: &Row) -> bool {
    row.iter().all(Option::is_some)
}

/// The glyphs leave a darker edge, which keeps neighbouring squares apart.
fn draw_square(canvas: &mut Canvas, at: Point, color: Color) {
    canvas.print((at.x * 2, at.y), "▇▊", color.on(color.mix(Color::BLACK, 0.35)));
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
        if cx.canvas.width() < 56 || cx.canvas.height() < 22 {
            cx.canvas.print_wrapped(cx.canvas.area(), "This needs 56 columns and 22 rows", Align::Center);
            return;
        }
        // The well in its border, with a panel on each side. A square is two columns wide.
        let mut canvas = cx.canvas.region(cx.canvas.area().centered((56, 22)));
        for (row, name, value) in
            [(1, "Score", self.score), (4, "Lines", self.lines), (7, "Level", self.level())]
        {
            canvas.print((0, row), format!("{name:>15}"), Color::SLATE_GRAY);
            canvas.print((0, row + 1), format!("{value:>15}"), Color::GOLD.bold());
        }
        canvas.print((41, 15), HELP, Color::SLATE_GRAY);
        canvas.border((40, 0, 12, 6), LineStyle::Rounded, Color::SLATE_GRAY);
        canvas.print((42, 0), " Next ", Color::SILVER);
        let next = Piece::new(self.bag[0]).moved((18, 2));
        next.squares().for_each(|at| draw_square(&mut canvas, at, SHAPES[next.shape].1));

        let frame = canvas.area().centered((WELL.width * 2 + 2, WELL.height + 2));
        canvas.border(frame, LineStyle::Rounded, Color::SLATE_GRAY);
        let mut well = canvas.region(frame.inset(1));
        let flash = if let Phase::Clearing(timer) = &self.phase { 1.0 - timer.progress() } else { 0.0 };
        for at in WELL.points() {
            let row = &self.rows[at.y as usize];
            let white = if is_full(row) { flash } else { 0.0 };
            match row[at.x as usize] {
                Some(color) => draw_square(&mut well, at, color.mix(Color::WHITE, white)),
                None => well.put((at.x * 2, at.y), '·', Color::DARK_SLATE_GRAY),
            }
        }
        if let Phase::Falling | Phase::Paused = self.phase {
            let color = SHAPES[self.piece.shape].1;
            for at in self.piece.moved((0, self.room_below())).squares() {
                well.print((at.x * 2, at.y), "░░", color);
            }
            self.piece.squares().for_each(|at| draw_square(&mut well, at, color));
        }
        let notice = match self.phase {
            Phase::Paused => "Paused\nP goes on",
            Phase::Over => "Game over\nEnter plays again",
            _ => return,
        };
        well.fill((0, 8, 20, 4), ' ', Color::WHITE.on(Color::MIDNIGHT_BLUE));
        well.print_wrapped((0, 9, 20, 2), Text::new(notice, Color::WHITE.bold()), Align::Center);
    }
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
    let color = |game: &Harness| game.screen().get((30, 21)).unwrap().foreground;
    assert_eq!(color(game.press(Key::Space)), Color::WHITE);
    assert!(game.advance(20).shows("134  │") && !game.shows(&"▇▊".repeat(10)));
}

#[test]
fn a_pause_holds_off_the_end_and_enter_starts_again() {
    let mut game = Harness::new(Blocks::default());
    let paused = game.press('p').rows();
    assert!(game.shows("Paused") && game.advance(600).rows() == paused);
    assert!(game.press('p').advance(10_000).shows("Game over"));
    assert!(!game.press(Key::Enter).shows("Game over") && game.shows("░░"));
}
