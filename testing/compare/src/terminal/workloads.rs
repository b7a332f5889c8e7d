//! The seven screens, as formulas of the frame number. Each draws every cell in every frame.

pub const WIDTH: u32 = 240;
pub const HEIGHT: u32 = 67;
pub const FRAMES: u32 = 200;

/// A character, and its foreground and background as `0xRRGGBB`.
pub type Look = (char, u32, u32);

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
    /// The same under a top bar, beside a panel, with sprites.
    PanHud,
    /// Both colours of every cell change smoothly.
    Plasma,
    /// Everything changes at random.
    Noise,
}

/// Each with its name, and the checksum of its last frame as independent programs give it.
pub const WORKLOADS: [(Workload, &str, u32); 7] = [
    (Workload::Idle, "idle", 0x0a88_bc77),
    (Workload::Sparse, "sparse", 0x842a_5767),
    (Workload::Log, "log", 0xc934_82f9),
    (Workload::Pan, "pan", 0x8655_99a3),
    (Workload::PanHud, "panhud", 0x3772_7b84),
    (Workload::Plasma, "plasma", 0xd1ce_9f70),
    (Workload::Noise, "noise", 0xe328_d771),
];

#[inline]
pub const fn hash(a: u32, b: u32, c: u32) -> u32 {
    let mixed = a.wrapping_mul(0x9e37_79b1) ^ b.wrapping_mul(0x85eb_ca77) ^ c.wrapping_mul(0xc2b2_ae3d);
    let mixed = (mixed ^ mixed >> 16).wrapping_mul(0x7feb_352d);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x846c_a68b);
    mixed ^ mixed >> 16
}

#[inline]
const fn color(a: u32, b: u32, c: u32) -> u32 {
    hash(a, b, c) & 0xff_ffff
}

#[inline]
fn palette(index: u32) -> u32 {
    // Worked out once, so that the figures are more of the libraries and less of this formula.
    const COLORS: [u32; 16] = {
        let (mut colors, mut index) = ([0; 16], 0);
        while index < 16 {
            colors[index] = color(index as u32, 0, 1);
            index += 1;
        }
        colors
    };
    COLORS[index as usize & 15]
}

#[inline]
fn letter(first: u8, offset: u32) -> char {
    char::from(first + offset as u8)
}

#[inline]
fn tile(x: u32, y: u32) -> Look {
    let kind = hash((x + hash(y, 0, 2) % 8) / 6, y, 3) & 15;
    (char::from(b" .,:;~\"^#%&*+=oT"[kind as usize]), palette(kind), palette(kind + 5))
}

#[inline]
fn wave(x: u32, pixel_row: u32, time: u32) -> u32 {
    let triangle = |value: u32| (value & 511).min(511 - (value & 511));
    triangle(3 * x + 5 * time) << 16
        | triangle(4 * pixel_row + 3 * time) << 8
        | triangle(2 * x + 2 * pixel_row + 7 * time)
}

#[inline]
fn log(x: u32, line: u32) -> Look {
    if x >= 40 + hash(line, 0, 7) % 200 {
        return (' ', 0xc0c0c0, 0);
    }
    (if x % 8 == 7 { ' ' } else { letter(b'a', hash(x, line, 8) % 26) }, palette(hash(x / 8, line, 9)), 0)
}

#[inline]
fn everywhere(put: &mut impl FnMut(u32, u32, Look), look: impl Fn(u32, u32) -> Look) {
    for y in 0..HEIGHT {
        for x in 0..WIDTH {
            put(x, y, look(x, y));
        }
    }
}

impl Workload {
    /// Draws frame `time`, one call of `put` a cell.
    pub fn draw(self, time: u32, mut put: impl FnMut(u32, u32, Look)) {
        let put = &mut put;
        match self {
            Self::Idle => everywhere(put, tile),
            Self::Sparse => {
                everywhere(put, tile);
                for sprite in 0..200 {
                    let (x, y) = ((hash(sprite, 0, 4) % WIDTH + time) % WIDTH, hash(sprite, 0, 5) % HEIGHT);
                    put(x, y, ('@', color(sprite, 0, 6), tile(x, y).2));
                }
            }
            Self::Log => everywhere(put, |x, y| log(x, y + time)),
            Self::Pan => everywhere(put, |x, y| tile(x + time, y)),
            Self::PanHud => {
                everywhere(put, |x, y| match y < 2 || x >= 210 {
                    true => (letter(b'A', hash(x, y, 13) % 26), 0xffffff, 0x202040),
                    false => tile(x + time, y),
                });
                for sprite in 0..50 {
                    let (x, y) = (hash(sprite, 0, 4) % 210, 2 + hash(sprite, 0, 5) % 65);
                    put(x, y, ('@', color(sprite, 0, 6), tile(x + time, y).2));
                }
            }
            Self::Plasma => everywhere(put, |x, y| ('▀', wave(x, 2 * y, time), wave(x, 2 * y + 1, time))),
            Self::Noise => everywhere(put, |x, y| {
                let index = WIDTH * y + x;
                (letter(33, hash(index, time, 10) % 94), color(index, time, 11), color(index, time, 12))
            }),
        }
    }
}
