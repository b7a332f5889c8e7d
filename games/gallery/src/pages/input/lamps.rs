//! Labels that light up while their key or button is down.

use runegrid::Input;
use runegrid::input::Binding;
use runegrid::prelude::*;

use crate::theme::{FAINT, MUTED, NIGHT, RAISED};

/// The ticks that a lamp takes to go out, so that even a tap shows.
const FADE_TICKS: u8 = 8;

struct Lamp {
    binding: Binding,
    at: Point,
    label: String,
    /// The ticks until it is out.
    glow: u8,
}

pub struct Lamps {
    color: Color,
    lamps: Vec<Lamp>,
}

impl Lamps {
    pub fn new(color: Color) -> Self {
        Self { color, lamps: Vec::new() }
    }

    pub fn add(&mut self, binding: impl Into<Binding>, at: impl Into<Point>, label: &str) {
        self.lamps.push(Lamp {
            binding: binding.into(),
            at: at.into(),
            label: format!(" {label} "),
            glow: 0,
        });
    }

    pub fn update(&mut self, input: &Input) {
        for lamp in &mut self.lamps {
            let is_down = input.held(lamp.binding) || input.pressed(lamp.binding);
            lamp.glow = if is_down { FADE_TICKS } else { lamp.glow.saturating_sub(1) };
        }
    }

    pub fn any_lit(&self) -> bool {
        self.lamps.iter().any(|lamp| lamp.glow > 0)
    }

    pub fn paint(&self, canvas: &mut Canvas) {
        // Neighbours take turns at two shades, so that they can be told apart.
        let shades = [RAISED, RAISED.mix(FAINT, 0.4)].into_iter().cycle();
        for (lamp, unlit) in self.lamps.iter().zip(shades) {
            let background = unlit.mix(self.color, f32::from(lamp.glow) / f32::from(FADE_TICKS));
            let style =
                if lamp.glow > FADE_TICKS / 2 { NIGHT.on(background).bold() } else { MUTED.on(background) };
            canvas.print(lamp.at, &lamp.label, style);
        }
    }
}
