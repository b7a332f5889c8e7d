//! The seven screens, as formulas of the frame number. Each draws every cell in every frame.
//!
//! The formulas must stay as they are, since other programs reproduce them. The last argument of each call of [`hash`] only
//! keeps its numbers apart from those of other calls.

pub const WIDTH: u32 = 240;
pub const HEIGHT: u32 = 67;
pub const FRAMES: u32 = 200;

/// A cell that is independent of any library. Its colours are `0xRRGGBB`.
#[derive(Clone, Copy, Default)]
pub struct PlainCell {
    pub character: char,
    pub foreground: u32,
    pub background: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Workload {
    /// Nothing changes.
    Idle,
    /// 200 sprites move over a still map.
    Sparse,
    /// Coloured text scrolls up.
    Log,
    /// A map scrolls sideways.
    Pan,
    /// A map scrolls sideways, with sprites on it, while a top bar and a side panel stay still.
    PanHud,
    /// Both colours of every cell change smoothly.
    Plasma,
    /// Everything changes at random.
    Noise,
}

impl Workload {
    pub const ALL: [Self; 7] =
        [Self::Idle, Self::Sparse, Self::Log, Self::Pan, Self::PanHud, Self::Plasma, Self::Noise];

    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Sparse => "sparse",
            Self::Log => "log",
            Self::Pan => "pan",
            Self::PanHud => "panhud",
            Self::Plasma => "plasma",
            Self::Noise => "noise",
        }
    }

    /// The [`checksum`](Self::checksum) that independent programs compute.
    pub fn published_checksum(self) -> u32 {
        match self {
            Self::Idle => 0x0a88_bc77,
            Self::Sparse => 0x842a_5767,
            Self::Log => 0xc934_82f9,
            Self::Pan => 0x8655_99a3,
            Self::PanHud => 0x3772_7b84,
            Self::Plasma => 0xd1ce_9f70,
            Self::Noise => 0xe328_d771,
        }
    }

    /// A hash of the last frame.
    pub fn checksum(self) -> u32 {
        let mut checksum = 0;
        for cell in self.last_frame() {
            checksum = hash(checksum ^ u32::from(cell.character), cell.foreground, cell.background);
        }
        checksum
    }

    /// The cells of the last frame, row by row.
    pub fn last_frame(self) -> Vec<PlainCell> {
        let mut cells = vec![PlainCell::default(); (WIDTH * HEIGHT) as usize];
        self.draw(FRAMES, |x, y, cell| cells[(y * WIDTH + x) as usize] = cell);
        cells
    }

    /// Draws frame `time`, with one call of `put(x, y, cell)` a cell.
    pub fn draw(self, time: u32, mut put: impl FnMut(u32, u32, PlainCell)) {
        let put = &mut put;
        match self {
            Self::Idle => fill(put, tile),
            Self::Sparse => {
                fill(put, tile);
                for index in 0..200 {
                    let x = (hash(index, 0, 4) % WIDTH + time) % WIDTH;
                    let y = hash(index, 0, 5) % HEIGHT;
                    put(x, y, sprite(index, tile(x, y)));
                }
            }
            Self::Log => fill(put, |x, y| log(x, y + time)),
            Self::Pan => fill(put, |x, y| tile(x + time, y)),
            Self::PanHud => {
                fill(put, |x, y| if y < BAR_ROWS || x >= PANEL_LEFT { hud(x, y) } else { tile(x + time, y) });
                for index in 0..50 {
                    let x = hash(index, 0, 4) % PANEL_LEFT;
                    let y = BAR_ROWS + hash(index, 0, 5) % (HEIGHT - BAR_ROWS);
                    put(x, y, sprite(index, tile(x + time, y)));
                }
            }
            Self::Plasma => fill(put, |x, y| plasma(x, y, time)),
            Self::Noise => fill(put, |x, y| noise(WIDTH * y + x, time)),
        }
    }
}

/// The top bar and the side panel of [`Workload::PanHud`].
const BAR_ROWS: u32 = 2;
const PANEL_LEFT: u32 = 210;

const TILE_GLYPHS: &[u8; 16] = b" .,:;~\"^#%&*+=oT";

/// The colours are computed at compile time, so that the timings measure the libraries and not this formula.
const PALETTE: [u32; 16] = {
    let mut colors = [0; 16];
    let mut index = 0;
    while index < colors.len() {
        colors[index] = random_color(index as u32, 0, 1);
        index += 1;
    }
    colors
};

#[inline]
fn fill(put: &mut impl FnMut(u32, u32, PlainCell), cell_at: impl Fn(u32, u32) -> PlainCell) {
    for y in 0..HEIGHT {
        for x in 0..WIDTH {
            put(x, y, cell_at(x, y));
        }
    }
}

/// Mixes three numbers into one that looks random.
#[inline]
const fn hash(a: u32, b: u32, c: u32) -> u32 {
    let mut mixed = a.wrapping_mul(0x9e37_79b1) ^ b.wrapping_mul(0x85eb_ca77) ^ c.wrapping_mul(0xc2b2_ae3d);
    mixed = (mixed ^ (mixed >> 16)).wrapping_mul(0x7feb_352d);
    mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x846c_a68b);
    mixed ^ (mixed >> 16)
}

#[inline]
const fn random_color(a: u32, b: u32, c: u32) -> u32 {
    hash(a, b, c) & 0xff_ffff
}

#[inline]
fn palette(index: u32) -> u32 {
    PALETTE[index as usize % PALETTE.len()]
}

#[inline]
fn ascii_after(first: u8, offset: u32) -> char {
    char::from(first + offset as u8)
}

/// A map of runs of six like tiles, which start at another column in each row.
#[inline]
fn tile(x: u32, y: u32) -> PlainCell {
    let row_shift = hash(y, 0, 2) % 8;
    let run = (x + row_shift) / 6;
    let kind = hash(run, y, 3) % 16;
    let character = char::from(TILE_GLYPHS[kind as usize]);
    PlainCell { character, foreground: palette(kind), background: palette(kind + 5) }
}

#[inline]
fn sprite(index: u32, beneath: PlainCell) -> PlainCell {
    PlainCell { character: '@', foreground: random_color(index, 0, 6), background: beneath.background }
}

#[inline]
fn hud(x: u32, y: u32) -> PlainCell {
    PlainCell {
        character: ascii_after(b'A', hash(x, y, 13) % 26),
        foreground: 0xffffff,
        background: 0x202040,
    }
}

/// Lines of different lengths, of words of seven letters that each have their own colour.
#[inline]
fn log(x: u32, line: u32) -> PlainCell {
    let line_length = 40 + hash(line, 0, 7) % 200;
    if x >= line_length {
        return PlainCell { character: ' ', foreground: 0xc0c0c0, background: 0 };
    }
    let word = x / 8;
    let character = if x % 8 == 7 { ' ' } else { ascii_after(b'a', hash(x, line, 8) % 26) };
    PlainCell { character, foreground: palette(hash(word, line, 9)), background: 0 }
}

/// A cell of the plasma, which shows two pixels, one above the other.
#[inline]
fn plasma(x: u32, y: u32, time: u32) -> PlainCell {
    let foreground = plasma_pixel(x, 2 * y, time);
    let background = plasma_pixel(x, 2 * y + 1, time);
    PlainCell { character: '▀', foreground, background }
}

#[inline]
fn plasma_pixel(x: u32, y: u32, time: u32) -> u32 {
    let red = triangle_wave(3 * x + 5 * time);
    let green = triangle_wave(4 * y + 3 * time);
    let blue = triangle_wave(2 * x + 2 * y + 7 * time);
    (red << 16) | (green << 8) | blue
}

/// Goes from 0 up to 255 and back, in 512 steps.
#[inline]
fn triangle_wave(step: u32) -> u32 {
    let phase = step % 512;
    phase.min(511 - phase)
}

#[inline]
fn noise(index: u32, time: u32) -> PlainCell {
    PlainCell {
        character: ascii_after(b'!', hash(index, time, 10) % 94),
        foreground: random_color(index, time, 11),
        background: random_color(index, time, 12),
    }
}
