//! A level that moves evenly to its target.

#[derive(Clone, Copy)]
pub(super) struct Ramp {
    pub(super) value: f32,
    pub(super) target: f32,
    seconds_left: f64,
}

impl Ramp {
    pub(super) fn at(value: f32) -> Self {
        Self { value, target: value, seconds_left: 0.0 }
    }

    pub(super) fn move_to(&mut self, target: f32, seconds: f32) {
        self.target = target;
        self.seconds_left = f64::from(seconds);
        self.advance(0.0);
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        if seconds < self.seconds_left {
            self.value += (self.target - self.value) * (seconds / self.seconds_left) as f32;
            self.seconds_left -= seconds;
        } else {
            self.value = self.target;
            self.seconds_left = 0.0;
        }
    }

    /// Whether the level is 0, and stays so.
    pub(super) fn is_off(self) -> bool {
        self.value == 0.0 && self.target == 0.0
    }
}
