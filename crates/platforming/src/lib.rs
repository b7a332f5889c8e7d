//! Stock systems that make a [`Level`] playable: keys, physics, a camera, and drawing.
//!
//! [`install`] adds these, which can be switched off or replaced by name:
//!
//! | System | Does |
//! |---|---|
//! | `controls` | Gives the keys to the [`Controller`] of each [`Player`] |
//! | `physics` | Steps the bodies, and sends each [`Collision`](runegrid_physics::Collision), `Crushed` and `Stuck` as an event |
//! | `camera` | Follows the player. Its order is 100, so that it comes after your own |
//! | `level`, `foreground` | Draw the map, behind the entities' images and in front of them |
//! | `boxes` | Outlines the bodies, while the inspector is open |

mod touch;
mod view;

use runegrid_core::{Camera, Key};
use runegrid_ecs::{Entity, Position};
use runegrid_engine::{Axis, CameraRig, Context};
use runegrid_physics::{Body, Controller, Controls, Physics};
use runegrid_tiles::Level;

pub use touch::{contacts, touches};
pub use view::Framing;

/// A component: the keys work this entity's [`Controller`], and the camera follows its [`Body`].
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Player;

/// Makes the scene play `level`.
///
/// It binds the actions `jump` and `dash` and the axes `run` and `climb`, unless they are bound already. The scene's
/// resources get the [`Level`] and a [`Camera`], and unless they have them, a [`Physics`], a [`CameraRig`] and a
/// [`Framing`].
pub fn install(cx: &mut Context, level: Level) {
    let [left, right, up, down] = [(Key::Left, 'a'), (Key::Right, 'd'), (Key::Up, 'w'), (Key::Down, 's')]
        .map(|(arrow, letter)| [arrow, letter.into()]);
    let axes = [
        ("run", Axis::new(left, right).stopped_by([up, down].concat()).carried_by("jump")),
        ("climb", Axis::new(up, down).stopped_by([&left[..], &right, &[Key::Space]].concat())),
    ];
    for (name, axis) in axes {
        if cx.input.axis_binding(name).is_none() {
            cx.input.bind_axis(name, axis);
        }
    }
    for (action, key) in [("jump", Key::Space), ("dash", 'x'.into())] {
        if cx.input.binding(action).is_empty() {
            cx.input.bind(action, [key]);
        }
    }
    cx.resources.insert(level);
    cx.resources.insert(Camera::new(cx.screen.size(), 1.0));
    cx.resources.get_or_default::<Physics>();
    cx.resources.get_or_default::<CameraRig>();
    cx.resources.get_or_default::<Framing>();
    cx.systems.add("controls", controls).add("physics", physics).add("camera", view::follow);
    cx.systems
        .add_draw("level", |cx| view::draw(cx, false))
        .add_draw("foreground", |cx| view::draw(cx, true));
    cx.systems.add_draw("boxes", view::boxes).draw.set_order("boxes", 100);
    cx.systems.update.set_order("camera", 100);
    cx.systems.draw.set_order("foreground", 1);
}

fn controls(cx: &mut Context) {
    let controls = Controls {
        run: cx.input.axis("run"),
        climb: cx.input.axis("climb"),
        jump: cx.input.pressed("jump"),
        jump_released: cx.abilities.key_releases && cx.input.released("jump"),
        dash: cx.input.pressed("dash"),
    };
    cx.world
        .query_mut::<&mut Controller>()
        .with::<&Player>()
        .into_iter()
        .for_each(|controller| controller.controls = controls);
}

fn physics(cx: &mut Context) {
    for (entity, body) in cx.world.query_mut::<(Entity, &Body)>().without::<&Position>() {
        cx.commands.insert_one(entity, Position(body.position));
    }
    let Some((physics, level)) = cx.resources.both_mut::<Physics, Level>() else { return };
    let result = physics.step(&mut cx.world, level, cx.time.delta);
    physics.collisions().iter().for_each(|&event| cx.events.send(event));
    physics.crushed().iter().for_each(|&event| cx.events.send(event));
    physics.stuck().iter().for_each(|&event| cx.events.send(event));
    if let Err(error) = result {
        cx.fail(error);
    }
}
