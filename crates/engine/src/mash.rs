//! Random input, to find what no test thought of.

use runegrid_core::{Event, Key, Modifiers, MouseAction, MouseButton, Point, Random};

use crate::harness::Harness;

const TEXTS: [&str; 4] = ["勇者", "e\u{301}👩‍🚀", "two\nlines", "\x1b[2J[c:b]"];

impl Harness {
    /// Gives one tick of random input, or of none: any key but those `spared`, the mouse, a paste, or a new size of up to
    /// 120x40. The same `random` gives the same input.
    ///
    /// ```
    /// # use runegrid_core::*;
    /// # use runegrid_engine::*;
    /// let mut game = Harness::new(|cx: &mut Context| if cx.input.pressed('q') { cx.quit() });
    /// let mut random = Random::new(1);
    /// (0..1000).for_each(|_| _ = game.mash(&mut random, &['q'.into()]));
    /// assert!(!game.game().is_over());
    /// ```
    pub fn mash(&mut self, random: &mut Random, spared: &[Key]) -> &mut Self {
        use Key::*;
        let steering = [Left, Right, Right, Up, Down, Space, Enter];
        let rare = [Escape, Tab, Backspace, Delete, Home, End, PageUp, PageDown, Function(1)];
        let key = match random.range(0..4) {
            0 => Key::from(char::from(random.range(b'!'..=b'~'))),
            1 => *random.pick(&rare).unwrap_or(&Tab),
            _ => *random.pick(&steering).unwrap_or(&Space),
        };
        let size = self.screen().size();
        let at = Point::new(random.range(-1..size.width + 1), random.range(-1..size.height + 1));
        let button = if random.chance(0.8) { MouseButton::Left } else { MouseButton::Right };
        let is_spared = spared
            .iter()
            .any(|&spared| key == if let Char(letter) = spared { letter.into() } else { spared });
        match random.range(0..200) {
            0..70 if is_spared => self.advance(1),
            0..35 => self.press(key),
            35..45 => self.hold(key),
            45..55 => self.release(key),
            55..70 => self.press_with(Modifiers::from_bits_truncate(random.bits() as _), key),
            70..76 => self.click(at),
            76..80 => self.send([Event::mouse(MouseAction::Press(button), at)]),
            80..84 => self.send([Event::mouse(MouseAction::Release(button), at)]),
            84..94 => self.hover(at),
            94..98 => self.scroll(at, random.range(-3..4)),
            98 => self.send(random.pick(&TEXTS).map(|&text| Event::Paste(text.into()))),
            99 => self.send([Event::Focus(random.chance(0.5))]),
            100 => self.resize((random.range(1..121), random.range(1..41))),
            _ => self.advance(1),
        }
    }
}
