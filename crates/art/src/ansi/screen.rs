//! A screen that grows as it is drawn on.

use runegrid_core::{Cell, Effect, Glyph, Point, Rect, Size, Surface, text};

use super::pen::Pen;
use crate::artwork::Artwork;
use crate::error::Fault;
use crate::palette;

const DOS_COLUMNS: i32 = 80;
/// Where a line wraps when nothing says.
const MAX_COLUMNS: i32 = 4096;
/// A move takes the cursor no further below the art.
const LONGEST_DROP: i32 = 255;
/// The cells that may be written, erased or copied: so many, and so many more for each byte.
const WORK: (u64, u64) = (6 * Artwork::MAX_CELLS, 256);

pub(super) struct Screen {
    /// It is larger than the art, so that growing is seldom.
    pub(super) cells: Surface,
    used: Size,
    columns: Option<i32>,
    is_dos: bool,
    pub(super) cursor: Point,
    saved: Point,
    pub(super) pen: Pen,
    /// The last glyph, and where it went.
    last: Option<(Point, Glyph)>,
    /// It is made when the art first blinks.
    blink: Option<Effect>,
    /// Whether the notes of a tune are coming, which `♫` ends.
    is_in_music: bool,
    /// Whether lines end in a carriage return alone, as on an old Mac.
    pub(super) returns_end_lines: bool,
    work_left: u64,
    pub(super) fault: Option<Fault>,
}

impl Screen {
    pub(super) fn new(is_dos: bool, columns: Option<i32>) -> Self {
        let (pen, columns) = (
            Pen::new(is_dos),
            columns.or(is_dos.then_some(DOS_COLUMNS)).map(|columns| columns.clamp(1, u16::MAX.into())),
        );
        Self {
            cells: Surface::filled((columns.unwrap_or(1), 1), pen.cell(Glyph::SPACE)),
            used: Size::default(),
            columns,
            is_dos,
            cursor: Point::ZERO,
            saved: Point::ZERO,
            pen,
            last: None,
            blink: None,
            is_in_music: false,
            returns_end_lines: false,
            work_left: WORK.0,
            fault: None,
        }
    }

    pub(super) fn size(&self) -> Size {
        Size::new(self.columns.unwrap_or(self.used.width.max(1)), self.used.height.max(1))
    }

    fn edge(&self) -> i32 {
        self.columns.unwrap_or(MAX_COLUMNS)
    }

    pub(super) fn allow_for(&mut self, bytes: usize) {
        self.work_left = (self.work_left + WORK.1 * bytes as u64).min(WORK.0);
    }

    /// Says whether it may go on.
    fn spend(&mut self, cells: u64) -> bool {
        match self.work_left.checked_sub(cells) {
            Some(left) => self.work_left = left,
            None => {
                _ = self.fault.get_or_insert_with(|| {
                    Fault::other("it repeats and erases far more than a file of its length needs to")
                })
            }
        }
        self.fault.is_none()
    }

    fn make_room(&mut self, corner: Point) -> bool {
        let used = Size::new(self.used.width.max(corner.x), self.used.height.max(corner.y));
        let (needed, room) = (Size::new(self.columns.unwrap_or(used.width), used.height), self.cells.size());
        if needed.area() > Artwork::MAX_CELLS || needed.height > Surface::MAX_SIDE {
            self.fault.get_or_insert(Fault::TooLarge(needed));
            return false;
        } else if needed.width > room.width || needed.height > room.height {
            let grown = |needed: i32, room: i32| {
                if needed > room { needed.max(room + room / 2) } else { room.min(needed + needed / 2) }
            };
            let width = grown(needed.width, room.width)
                .min(self.edge())
                .min((Artwork::MAX_CELLS / needed.height as u64) as i32);
            let size = Size::new(
                width,
                grown(needed.height, room.height).min((Artwork::MAX_CELLS / width as u64) as i32),
            );
            if !self.spend(size.area()) {
                return false;
            }
            self.cells.resize(size);
        }
        self.used = used;
        true
    }

    fn put(&mut self, glyph: Glyph) {
        if self.cursor.x + glyph.width() > self.edge() {
            self.new_line();
        }
        let at = self.cursor;
        if !(self.spend(1) && self.make_room(at + (glyph.width(), 1))) {
            return;
        }
        self.cells.set(at, self.pen.cell(glyph));
        let area = Rect::at(at, (glyph.width(), 1));
        if self.pen.blinks() && glyph != Glyph::SPACE {
            self.cells.add_effect(area, self.blink.get_or_insert_with(palette::blink).clone());
        } else if self.blink.is_some() {
            self.cells.remove_effects(area);
        }
        self.last = Some((at, glyph));
        self.forward(glyph.width());
    }

    fn forward(&mut self, columns: i32) {
        self.cursor.x = (self.cursor.x + columns).min(self.edge());
        if self.is_dos && self.cursor.x == self.edge() {
            self.new_line();
        }
    }

    fn new_line(&mut self) {
        self.cursor = Point::new(0, (self.cursor.y + 1).min(Surface::MAX_SIDE));
    }

    fn move_to(&mut self, x: i32, y: i32) {
        let lowest = self.cursor.y.max(self.used.height + LONGEST_DROP);
        self.cursor = Point::new(x.clamp(0, self.edge() - 1), y.clamp(0, lowest));
    }

    fn erase(&mut self, area: impl Into<Rect>, blank: Cell) {
        let area = area.into().intersection(self.size().into());
        if self.spend(area.size().area()) {
            self.cells.fill(area, ' ', blank.foreground.on(blank.background));
            self.cells.remove_effects(area);
        }
    }

    /// `CSI K`, which keeps the pen's background.
    fn erase_in_line(&mut self, part: u16) {
        let Point { x, y } = self.cursor;
        let (from, to) = [(x, self.edge()), (0, x + 1), (0, self.edge())]
            .get(usize::from(part))
            .copied()
            .unwrap_or_default();
        self.erase_run(from, to - from, y);
    }

    /// A bar of colour is part of the art, though nothing is written on it yet.
    fn erase_run(&mut self, x: i32, length: i32, y: i32) {
        let blank = self.pen.cell(Glyph::SPACE);
        if blank.background == self.cells.blank().background || self.make_room(Point::new(0, y + 1)) {
            self.erase((x, y, length, 1), blank);
        }
    }

    /// `CSI J`.
    fn erase_in_display(&mut self, part: u16) {
        let (blank, y) = (self.cells.blank(), self.cursor.y);
        match part {
            0 => self.erase((0, y + 1, self.edge(), self.used.height), blank),
            1 => self.erase((0, 0, self.edge(), y), blank),
            2 => {
                let paper = self.pen.cell(Glyph::SPACE);
                if paper.background != blank.background {
                    self.used = self.cells.size();
                    self.cells.set_blank(paper);
                }
                self.erase(self.size(), self.cells.blank());
                (self.used, self.cursor) = Default::default();
                return;
            }
            _ => return,
        }
        self.erase_in_line(part);
    }

    /// The last glyph with `character` added, if they are one grapheme.
    fn joined(&self, character: char) -> Option<(Point, Glyph)> {
        let may_join = !self.is_dos && !matches!(character, ..'\u{300}' | '\u{2500}'..='\u{28ff}')
            || character == '\u{2640}'
            || character == '\u{2642}';
        let (at, glyph) =
            self.last.filter(|&(at, glyph)| may_join && at + (glyph.width(), 0) == self.cursor)?;
        let both = format!("{glyph}{character}");
        let mut glyphs = text::glyphs(&both);
        Some((at, glyphs.next().filter(|_| glyphs.next().is_none())?))
    }
}

impl vte::Perform for Screen {
    fn print(&mut self, character: char) {
        if self.is_in_music {
            self.is_in_music = matches!(character, ' '..='~');
        } else if let Some((at, glyph)) = self.joined(character) {
            self.cursor = at;
            self.put(glyph);
        } else if self.is_dos || text::width(character.encode_utf8(&mut [0; 4])) > 0 {
            self.put(character.into());
        }
    }

    fn execute(&mut self, byte: u8) {
        self.is_in_music = false;
        match byte {
            b'\r' if self.returns_end_lines => self.new_line(),
            b'\n' => self.new_line(),
            b'\r' => self.cursor.x = 0,
            b'\t' => self.forward(if self.is_dos { 8 } else { 8 - self.cursor.x % 8 }),
            0x08 => self.move_to(self.cursor.x - 1, self.cursor.y),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, intermediates: &[u8], _: bool, byte: u8) {
        match (intermediates, byte) {
            ([], b'7') => self.saved = self.cursor,
            ([], b'8') => self.cursor = self.saved,
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, parameters: &vte::Params, intermediates: &[u8], _: bool, action: char) {
        let mut numbers = [0; 4];
        numbers.iter_mut().zip(parameters).for_each(|(number, parameter)| *number = parameter[0]);
        let ([count, second, ..], Point { x, y }) =
            (numbers.map(|number| i32::from(number.max(1))), self.cursor);
        match (intermediates, action) {
            ([], 'm') => self.pen.select(parameters),
            ([], 't') if parameters.len() == 4 => self.pen.set_exact(&numbers),
            ([], 'A') => self.move_to(x, y - count),
            ([], 'B') => self.move_to(x, y + count),
            ([], 'C') if self.is_dos => self.forward(count),
            ([], 'C') => self.move_to(x + count, y),
            ([], 'D') => self.move_to(x - count, y),
            ([], 'E') => self.move_to(0, y + count),
            ([], 'F') => self.move_to(0, y - count),
            ([], 'G') => self.move_to(count - 1, y),
            ([], 'd') => self.move_to(x, count - 1),
            ([], 'H' | 'f') => self.move_to(second - 1, count - 1),
            ([], 's') => self.saved = self.cursor,
            ([], 'u') => self.cursor = self.saved,
            ([], 'J') => self.erase_in_display(numbers[0]),
            ([], 'K') => self.erase_in_line(numbers[0]),
            ([], 'X') => self.erase_run(x, count, y),
            ([], 'M' | 'N') if self.is_dos && numbers[0] == 0 => self.is_in_music = true,
            ([], 'b') => {
                let times = if self.fault.is_none() { count.min(self.edge()) } else { 0 };
                self.last.into_iter().for_each(|(_, glyph)| (0..times).for_each(|_| self.put(glyph)));
            }
            ([b'?'], 'h' | 'l') if numbers[0] == 33 => self.pen.is_ice = action == 'h',
            _ => {}
        }
    }
}
