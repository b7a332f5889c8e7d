//! Stock systems that make a [`Level`] playable: keys, physics, a camera, and drawing.
//!
//! Spawn a [`Player`], and call [`install`], or [`install_world`] to play a file's levels. Then add systems for the rules of your game, which can ask [`touches`] and
//! [`contacts`] who has met whom.

mod camera;
mod controls;
mod crossing;
mod draw;
mod journey;
mod physics;
mod touch;

use runegrid_core::Camera;
use runegrid_engine::{CameraRig, Context};
use runegrid_physics::Physics;
use runegrid_tiles::Level;

pub use camera::Framing;
pub use controls::bind_keys;
pub use crossing::Crossing;
pub use journey::{Journey, LevelEntered, OfLevel, install_world};
pub use touch::{contacts, touches};

/// The order of a system that must come after the game's own, whose order is 0.
const LAST: i32 = 100;
/// The entities' images are drawn after the draw systems of order 0, and before those of this order.
const IN_FRONT_OF_ENTITIES: i32 = 1;

/// A component that marks the player of a platformer: the keys drive its `Controller`, and the camera follows its `Body`.
///
/// `Player` does nothing until [`install`] has been called. The entity also needs a `Controller` and a `Body`, and an `Image` to
/// be seen. If there are several players, the same keys drive all but those with a [`LocalPlayer`], and the camera follows one. If there is none, as after a
/// death, the camera stays where it is. `Player` needs the `tiles` feature of `runegrid`.
///
/// ```
/// use runegrid::prelude::*;
///
/// fn start(cx: &mut Context) -> runegrid::Result<()> {
///     let legend = [Legend::tile('#', "solid", Color::GREEN), Legend::object('@', "player")];
///     let level = Level::new(Map::from_text("@\n########", legend))?;
///     let size = vec2(0.7, 0.9);
///     cx.world.spawn((Player, Body::new(level.spawn(), size), Controller::default(), Image::new(Color::RED, size)));
///     platforming::install(cx, level);
///     Ok(())
/// }
///
/// let mut game = Harness::new(with_start(start));
/// game.hold(Key::Right).advance(30);
/// let player = game.world().in_order::<&Player>()[0];
/// assert!(game.world().get::<&Body>(player)?.position.x > 5.0);
/// # Ok::<(), runegrid::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Player;

/// A component that makes a [`Player`] obey the [local player](runegrid_engine::Input::player) with this number, and not
/// player 0. That player has the gamepad with the same number, and any keys that the game binds for them.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct LocalPlayer(pub usize);

/// Makes the scene play `level`, with keys, physics, a camera and drawing. Call it when the scene starts.
///
/// It adds these systems, which can be switched off or replaced by name. Add your own afterwards, so that they run after
/// `physics` and see the collisions of the same tick.
///
/// | System | Does |
/// |---|---|
/// | `controls` | Gives the keys to the `Controller` of each [`Player`] |
/// | `physics` | Steps the bodies, and sends each `Collision`, `Crushed` and `Stuck` as an event. A NaN ends the game with an error |
/// | `camera` | Follows the player. Its order is 100, so that it comes after your own. It also follows a resize while the scene is paused |
/// | `level`, `foreground` | Draw the map, behind the entities' images and in front of them |
/// | `boxes` | Outlines the bodies, while the inspector is open |
///
/// It binds the axes `run` and `climb` (the arrows, WASD, and a pad's left side), and the actions `jump` (Space, or a pad's
/// South) and `dash` (X, or West), unless they are bound already.
///
/// It puts the [`Level`] and a new [`Camera`] in `cx.resources`. It also puts a [`Physics`], a [`CameraRig`] and a [`Framing`]
/// there, unless you have inserted your own. The camera is refitted in each tick, so adjust it through the `CameraRig` and the
/// `Framing`.
///
/// ```
/// use runegrid::prelude::*;
///
/// fn start(cx: &mut Context) -> runegrid::Result<()> {
///     let legend = [Legend::tile('#', "solid", Cell::new('#', Color::GREEN))];
///     let level = Level::new(Map::from_text("####", legend))?;
///     cx.world.spawn((Player, Body::new(level.spawn(), vec2(0.7, 0.9)), Controller::default()));
///
///     // Weak gravity, large tiles, and another key to jump.
///     cx.resources.insert(Physics::new(30.0, 10.0));
///     cx.resources.insert(platforming::Framing { zoom: Some(6), ..Default::default() });
///     cx.input.bind("jump", ['z']);
///     platforming::install(cx, level);
///     Ok(())
/// }
///
/// let game = Harness::new(with_start(start));
/// assert!(game.shows(&"#".repeat(4 * 6)));
/// ```
pub fn install(cx: &mut Context, level: Level) {
    controls::bind_default_keys(&mut cx.input);

    cx.resources.insert(level);
    cx.resources.insert(Camera::new(cx.screen.size(), 1.0));
    cx.resources.get_or_default::<Physics>();
    cx.resources.get_or_default::<CameraRig>();
    cx.resources.get_or_default::<Framing>();

    cx.systems.add("controls", controls::steer_players);
    cx.systems.add("physics", physics::step);
    cx.systems.add("camera", camera::follow_player);
    cx.systems.update.set_order("camera", LAST);
    cx.systems.add_paused_resize("camera", camera::follow_player);

    cx.systems.add_draw("level", draw::level);
    cx.systems.add_draw("foreground", draw::foreground);
    cx.systems.add_draw("boxes", draw::body_outlines);
    cx.systems.draw.set_order("foreground", IN_FRONT_OF_ENTITIES);
    cx.systems.draw.set_order("boxes", LAST);
}
