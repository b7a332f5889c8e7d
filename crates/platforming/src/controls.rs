//! Passing input to the players' controllers.

use runegrid_core::{Key, Pad};
use runegrid_engine::{Axis, Context, Input};
use runegrid_physics::{Body, Controller, Controls};

use crate::{LocalPlayer, Player};

/// Binds the default keys. They have A, D, W and S by their letters, since by place they would take the keys of a game's own Q
/// and Z on a French keyboard.
pub(crate) fn bind_default_keys(input: &mut Input) {
    let run = Axis::new(
        (Key::Left, 'a', Pad::Left, Pad::LeftStickLeft),
        (Key::Right, 'd', Pad::Right, Pad::LeftStickRight),
    );
    let climb =
        Axis::new((Key::Up, 'w', Pad::Up, Pad::LeftStickUp), (Key::Down, 's', Pad::Down, Pad::LeftStickDown));
    bind_keys(input, &run, &climb);
}

/// Binds the axes `run` and `climb` to these directions, and the actions `jump` and `dash` to their usual keys. Any that is bound
/// already stays as it is.
///
/// Call this before [`install`](crate::install) with [`Axis::horizontal`] and [`Axis::vertical`], to have WASD by place, or so that
/// a [`KeyMenu`](runegrid_engine::KeyMenu) can be opened before the first level.
pub fn bind_keys(input: &mut Input, run: &Axis, climb: &Axis) {
    // In a terminal that does not report key releases, an axis stays active for a while unless another key stops it.
    if !input.is_bound("run") {
        let stops = [climb.negative.as_slice(), &climb.positive].concat();
        input.bind_axis("run", run.clone().stopped_by(stops).carried_by("jump"));
    }
    if !input.is_bound("climb") {
        let stops = [run.negative.as_slice(), &run.positive, &[Key::Space.into()]].concat();
        input.bind_axis("climb", climb.clone().stopped_by(stops));
    }

    if !input.is_bound("jump") {
        input.bind("jump", (Key::Space, Pad::South));
    }
    if !input.is_bound("dash") {
        input.bind("dash", ('x', Pad::West));
    }
}

pub(crate) fn steer_players(cx: &mut Context) {
    let players = cx.world.query_mut::<(&mut Controller, &Body, Option<&LocalPlayer>)>().with::<&Player>();
    for (controller, body, local_player) in players {
        let number = local_player.map_or(0, |player| player.0);
        // The number may come from a file, and nobody can be a player past the limit.
        if number >= Input::MAX_PLAYERS {
            continue;
        }
        let input = cx.input.player_mut(number);
        // Where releases are only guessed, a run that another key has cut off must not outlast the jump or the dash.
        let is_taking_off = input.pressed("jump") || input.pressed("dash");
        if body.is_grounded() && !controller.is_dashing() && !is_taking_off {
            input.unlatch("run");
        }
        // A release that has only been guessed would cut every jump short.
        let knows_releases = cx.abilities.key_releases || input.uses_pad();
        controller.controls = controls_of(input, knows_releases);
    }
}

fn controls_of(input: &Input, knows_releases: bool) -> Controls {
    let run = input.axis("run");
    let climb = input.axis("climb");
    Controls {
        run,
        // A stick that is pushed mostly sideways must not catch a ladder.
        climb: if input.uses_pad() && climb.abs() < run.abs() { 0.0 } else { climb },
        jump: input.pressed("jump"),
        jump_released: knows_releases && input.released("jump"),
        dash: input.pressed("dash"),
    }
}
