//! A gamepad's sticks, triggers and buttons.

use runegrid::Input;
use runegrid::input::{Pad, Stick};
use runegrid::prelude::*;

use super::lamps::Lamps;
use crate::theme::{FAINT, MUTED, NIGHT, RAISED, VIOLET, heading};

const WIDTH: i32 = 33;
const BUTTONS: [(Pad, (i32, i32), &str); 14] = [
    (Pad::LeftBumper, (5, 1), "LB"),
    (Pad::RightBumper, (24, 1), "RB"),
    (Pad::Select, (13, 1), "◄"),
    (Pad::Start, (17, 1), "►"),
    (Pad::Up, (3, 3), "↑"),
    (Pad::Left, (0, 4), "←"),
    (Pad::Right, (6, 4), "→"),
    (Pad::Down, (3, 5), "↓"),
    (Pad::North, (27, 3), "Y"),
    (Pad::West, (24, 4), "X"),
    (Pad::East, (30, 4), "B"),
    (Pad::South, (27, 5), "A"),
    (Pad::LeftStick, (4, 8), "LS"),
    (Pad::RightStick, (25, 8), "RS"),
];
const LEFT_TRIGGER: Rect = Rect::new(0, 1, 4, 1);
const RIGHT_TRIGGER: Rect = Rect::new(29, 1, 4, 1);
const LEFT_STICK: Rect = Rect::new(9, 6, 7, 3);
const RIGHT_STICK: Rect = Rect::new(17, 6, 7, 3);

pub struct Gamepad {
    pub lamps: Lamps,
    name: Option<String>,
    left_stick: Vec2,
    right_stick: Vec2,
    left_trigger: f32,
    right_trigger: f32,
}

impl Gamepad {
    pub fn new() -> Self {
        let mut lamps = Lamps::new(VIOLET);
        for (control, at, label) in BUTTONS {
            lamps.add(control, at, label);
        }
        Self {
            lamps,
            name: None,
            left_stick: Vec2::ZERO,
            right_stick: Vec2::ZERO,
            left_trigger: 0.0,
            right_trigger: 0.0,
        }
    }

    pub fn update(&mut self, input: &mut Input) {
        self.lamps.update(input);
        self.name = input.pads().next().map(|(_, name)| name.to_owned());
        self.left_stick = input.stick(Stick::Left);
        self.right_stick = input.stick(Stick::Right);
        self.left_trigger = input.strength(Pad::LeftTrigger);
        self.right_trigger = input.strength(Pad::RightTrigger);
        if input.pressed(Pad::South) {
            input.rumble(0.6, 0.2);
        }
    }

    pub fn paint(&self, canvas: &mut Canvas) {
        heading(canvas, (0, 0), WIDTH, self.name.as_deref().unwrap_or("No gamepad is plugged in"));
        self.lamps.paint(canvas);
        paint_trigger(&mut canvas.region(LEFT_TRIGGER), "LT", self.left_trigger);
        paint_trigger(&mut canvas.region(RIGHT_TRIGGER), "RT", self.right_trigger);
        paint_stick(&mut canvas.region(LEFT_STICK), self.left_stick);
        paint_stick(&mut canvas.region(RIGHT_STICK), self.right_stick);
    }
}

fn paint_trigger(canvas: &mut Canvas, label: &str, pressure: f32) {
    canvas.print((0, 0), format!(" {label} "), MUTED.on(RAISED));
    let filled = (pressure * canvas.width() as f32).ceil() as i32;
    canvas.fill((0, 0, filled, 1), Keep, NIGHT.on(VIOLET));
}

fn paint_stick(canvas: &mut Canvas, position: Vec2) {
    canvas.fill(canvas.area(), ' ', FAINT.on(NIGHT));
    let middle = canvas.size().to_vec2() / 2.0;
    canvas.put(Point::containing(middle), '·', FAINT);
    canvas.put(Point::containing(middle + position * (middle - 0.5)), '●', VIOLET);
}
