//! Passing keyboard input to the players' controllers.

use runegrid_core::Key;
use runegrid_engine::{Axis, Context, Input};
use runegrid_physics::{Controller, Controls};

use crate::Player;

/// Binds each axis and action that the game has not bound itself.
pub(crate) fn bind_default_keys(input: &mut Input) {
    let left = [Key::Left, Key::from('a')];
    let right = [Key::Right, Key::from('d')];
    let up = [Key::Up, Key::from('w')];
    let down = [Key::Down, Key::from('s')];

    // In a terminal that does not report key releases, an axis stays active until another key stops it.
    if input.axis_binding("run").is_none() {
        let stops = [up, down].concat();
        input.bind_axis("run", Axis::new(left, right).stopped_by(stops).carried_by("jump"));
    }
    if input.axis_binding("climb").is_none() {
        let mut stops = [left, right].concat();
        stops.push(Key::Space);
        input.bind_axis("climb", Axis::new(up, down).stopped_by(stops));
    }

    if input.binding("jump").is_empty() {
        input.bind("jump", [Key::Space]);
    }
    if input.binding("dash").is_empty() {
        input.bind("dash", [Key::from('x')]);
    }
}

pub(crate) fn steer_players(cx: &mut Context) {
    let controls = Controls {
        run: cx.input.axis("run"),
        climb: cx.input.axis("climb"),
        jump: cx.input.pressed("jump"),
        // A release that has only been guessed would cut every jump short.
        jump_released: cx.abilities.key_releases && cx.input.released("jump"),
        dash: cx.input.pressed("dash"),
    };
    for controller in cx.world.query_mut::<&mut Controller>().with::<&Player>() {
        controller.controls = controls;
    }
}
