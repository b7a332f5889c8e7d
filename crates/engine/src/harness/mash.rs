//! Random input, to find what no test thought of.

use runegrid_core::{Event, Key, Modifiers, MouseAction, MouseButton, Point, Random};

use super::Harness;

/// Right is there twice, so that a player makes headway through a level.
const COMMON_KEYS: [Key; 7] = [Key::Left, Key::Right, Key::Right, Key::Up, Key::Down, Key::Space, Key::Enter];
const RARE_KEYS: [Key; 9] = [
    Key::Escape,
    Key::Tab,
    Key::Backspace,
    Key::Delete,
    Key::Home,
    Key::End,
    Key::PageUp,
    Key::PageDown,
    Key::Function(1),
];
/// Wide characters, graphemes of several characters, a newline, and an escape sequence with markup.
const AWKWARD_TEXTS: [&str; 4] = ["勇者", "e\u{301}👩‍🚀", "two\nlines", "\x1b[2J[c:b]"];

fn random_key(random: &mut Random) -> Key {
    match random.range(0..4) {
        0 => Key::from(char::from(random.range(b'!'..=b'~'))),
        1 => *random.pick(&RARE_KEYS).unwrap_or(&Key::Tab),
        _ => *random.pick(&COMMON_KEYS).unwrap_or(&Key::Space),
    }
}

/// The key as it would be reported: `Key::Char('Q')` comes as `Key::Char('q')`.
fn normalised(key: Key) -> Key {
    match key {
        Key::Char(character) => Key::from(character),
        other => other,
    }
}

impl Harness {
    /// Runs one tick with random input: a key that is not in `spared`, a mouse action, a paste, a change of focus, a new size
    /// of up to 120x40, or nothing. The same state of `random` produces the same input.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut game = Harness::new(|cx: &mut Context| {
    ///     if cx.input.pressed('q') {
    ///         cx.quit();
    ///     }
    /// });
    /// let mut random = Random::new(1);
    /// for _ in 0..1000 {
    ///     game.mash(&mut random, &[Key::Char('q')]);
    /// }
    /// assert!(!game.game().is_over());
    /// ```
    #[doc(alias = "fuzz", alias = "monkey")]
    pub fn mash(&mut self, random: &mut Random, spared: &[Key]) -> &mut Self {
        let key = random_key(random);
        let is_spared = spared.iter().any(|&spared| normalised(spared) == key);
        // The mouse also goes one cell beyond each edge.
        let size = self.screen().size();
        let at = Point::new(random.range(-1..size.width + 1), random.range(-1..size.height + 1));
        let button = if random.chance(0.8) { MouseButton::Left } else { MouseButton::Right };

        // The width of each range is that input's weight.
        match random.range(0..200) {
            0..70 if is_spared => self.advance(1),
            0..35 => self.press(key),
            35..45 => self.hold(key),
            45..55 => self.release(key),
            55..70 => self.press_with(Modifiers::from_bits_truncate(random.bits() as u8), key),
            70..76 => self.click(at),
            76..80 => self.send([Event::mouse(MouseAction::Press(button), at)]),
            80..84 => self.send([Event::mouse(MouseAction::Release(button), at)]),
            84..94 => self.hover(at),
            94..98 => self.scroll(at, random.range(-3..4)),
            98 => {
                let text = *random.pick(&AWKWARD_TEXTS).unwrap_or(&"");
                self.send([Event::Paste(text.to_owned())])
            }
            99 => self.send([Event::Focus(random.chance(0.5))]),
            100 => self.resize((random.range(1..121), random.range(1..41))),
            _ => self.advance(1),
        }
    }
}
