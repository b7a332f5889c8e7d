//! The character controller: its settings and its state. Its logic is in `steer`.

mod steer;

/// What a player, or an enemy's AI, asks of a [`Controller`] for the next step.
///
/// A step clears `jump`, `jump_released` and `dash`, so each happens once. `run` and `climb` stay as they were set.
///
/// ```
/// use runegrid::prelude::*;
///
/// struct Hopper;
///
/// fn hop_to_the_left(cx: &mut Context) {
///     for (body, controller) in cx.world.query_mut::<(&Body, &mut Controller)>().with::<&Hopper>() {
///         controller.controls = Controls { run: -1.0, jump: body.is_grounded(), ..Controls::default() };
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Controls {
    /// Which way to run, from -1 (left) to 1 (right).
    pub run: f32,
    /// Which way to go on a ladder, from -1 (up) to 1 (down). A jump while it is 1 drops through a one-way platform.
    pub climb: f32,
    /// Whether the jump key went down in this tick.
    pub jump: bool,
    /// Whether the jump key came up in this tick, which cuts a jump short. Leave it false where the host reports
    /// no releases.
    pub jump_released: bool,
    /// Whether the dash key went down in this tick.
    pub dash: bool,
}

/// How a [`Controller`] slides down a wall, and jumps off it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct WallJump {
    /// The fastest fall while pressing against a wall, in tiles a second.
    pub slide_speed: f32,
    /// How fast a jump goes away from the wall, in tiles a second.
    pub push: f32,
    /// The seconds after such a jump for which running is ignored.
    pub lock: f32,
}

impl Default for WallJump {
    fn default() -> Self {
        Self { slide_speed: 5.0, push: 13.0, lock: 0.16 }
    }
}

/// How a [`Controller`] dashes: a burst of speed, straight ahead. A character in the air can dash only once before landing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Dash {
    /// How fast a dash goes, in tiles a second.
    pub speed: f32,
    /// How long a dash lasts.
    pub seconds: f32,
    /// The seconds from the end of a dash until there can be another.
    pub cooldown: f32,
}

impl Default for Dash {
    fn default() -> Self {
        Self { speed: 26.0, seconds: 0.15, cooldown: 0.25 }
    }
}

/// A component that makes a [`Body`](crate::Body) run, jump and climb, and if asked, dash and jump off walls.
///
/// Set its [`controls`](Self::controls) before each step. In a platformer that is done from the keys for each entity that is a
/// `Player`, and an enemy can have a controller too. Every number that tunes the movement is a public field.
///
/// In each step the controller overwrites the body's `gravity_scale`, `corner_nudge` and `drops_through`, so tune a jump by the
/// fields here and by [`Physics::gravity`](crate::Physics::gravity). It brakes any horizontal speed that the controls did not ask
/// for, but leaves an upward speed alone: to bounce a character, set its body's `velocity.y`.
///
/// ```
/// use runegrid::physics::{Dash, Footing};
/// use runegrid::prelude::*;
///
/// let floor = |tile: Point| if tile.y >= 0 { Footing::BLOCK } else { Footing::Open };
/// let controller = Controller { jump_height: 4.5, dash: Some(Dash::default()), ..Controller::default() };
/// let mut world = World::new();
/// let hero = world.spawn((Body::new(Vec2::ZERO, vec2(0.7, 0.9)), controller));
///
/// world.get::<&mut Controller>(hero)?.controls = Controls { run: 1.0, jump: true, ..Controls::default() };
/// let mut physics = Physics::default();
/// for _ in 0..20 {
///     physics.step(&mut world, &floor, 1.0 / 60.0)?;
/// }
///
/// let body = world.get::<&Body>(hero)?;
/// assert_eq!(body.velocity.x, controller.run_speed);
/// assert!(body.position.y < -4.0);
/// # Ok::<(), runegrid::Error>(())
/// ```
#[doc(alias = "CharacterController")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Controller {
    /// What the character is asked to do in the next step.
    pub controls: Controls,
    /// The top speed of a run, in tiles a second.
    pub run_speed: f32,
    /// How fast a run speeds up, in tiles a second, each second.
    pub acceleration: f32,
    /// How fast a run slows down. The default is high, since in most terminals a key release is already noticed late.
    #[doc(alias = "deceleration")]
    pub braking: f32,
    /// The share of `acceleration` and `braking` that works in the air.
    pub air_control: f32,
    /// How high a full jump goes, in tiles.
    pub jump_height: f32,
    /// The share of its speed that a jump keeps when the key is let go.
    pub jump_cut: f32,
    /// The speed, in tiles a second, below which a full jump is near its top and hangs.
    pub hang_speed: f32,
    /// The share of gravity that pulls near the top of a full jump.
    pub hang_gravity: f32,
    /// For this many seconds after leaving a ledge or a wall, a jump still works.
    #[doc(alias = "coyote_time")]
    pub ledge_grace: f32,
    /// A jump pressed this many seconds before landing still happens.
    pub jump_buffer: f32,
    /// How far a jump slips sideways to pass the corner of a ceiling, in tiles.
    #[doc(alias = "corner_correction")]
    pub corner_nudge: f32,
    /// The speed on a ladder, in tiles a second.
    pub climb_speed: f32,
    /// How the character jumps off walls, if it can.
    pub wall_jump: Option<WallJump>,
    /// How the character dashes, if it can.
    pub dash: Option<Dash>,
    /// What the controller remembers between ticks.
    pub state: ControllerState,
}

impl Default for Controller {
    fn default() -> Self {
        Self {
            controls: Controls::default(),
            run_speed: 11.0,
            acceleration: 125.0,
            braking: 250.0,
            air_control: 0.65,
            jump_height: 3.5,
            jump_cut: 0.5,
            hang_speed: 5.0,
            hang_gravity: 0.5,
            ledge_grace: 0.1,
            jump_buffer: 0.1,
            corner_nudge: 0.3,
            climb_speed: 7.0,
            wall_jump: None,
            dash: None,
            state: ControllerState::default(),
        }
    }
}

impl Controller {
    /// Whether the character is on a ladder.
    pub fn is_climbing(&self) -> bool {
        self.state.is_climbing
    }

    /// Whether the character began a jump in the last step, off the ground, a ladder or a wall. This is the time for its sound.
    pub fn has_jumped(&self) -> bool {
        self.state.has_jumped
    }

    /// Whether the character is in a dash.
    pub fn is_dashing(&self) -> bool {
        self.state.dash.is_some_and(|seconds_left| seconds_left > 0.0)
    }

    /// Whether the character last ran to the left.
    pub fn faces_left(&self) -> bool {
        self.state.faces_left
    }
}

/// What a [`Controller`] remembers between ticks. Set it to its default to make the controller forget, as after a respawn.
// Saves contain the names of these fields, so they must not be renamed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct ControllerState {
    /// The seconds left in which a jump still works, after leaving the ground.
    grace: f32,
    /// The seconds left in which a jump that was pressed may still happen.
    buffer: f32,
    wall_grace: WallGrace,
    /// The seconds left for which running is ignored, after a jump off a wall.
    lock: f32,
    /// The seconds left of a dash. It goes on below zero through the cooldown.
    dash: Option<f32>,
    /// Whether the one dash in the air has been used.
    has_dashed: bool,
    /// Whether the jump key is held.
    key_down: bool,
    /// Whether the character is in a jump that has not been cut short.
    in_full_jump: bool,
    /// Whether the last step began a jump. It is not saved, so a loaded game does not hear that jump again.
    #[cfg_attr(feature = "serde", serde(skip))]
    has_jumped: bool,
    is_climbing: bool,
    faces_left: bool,
}

/// The chance to jump off a wall that was touched a moment ago. It is serialised as a pair.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "(f32, f32)", into = "(f32, f32)")
)]
struct WallGrace {
    seconds_left: f32,
    /// The direction away from the wall: -1 or 1.
    away: f32,
}

impl From<(f32, f32)> for WallGrace {
    fn from((seconds_left, away): (f32, f32)) -> Self {
        Self { seconds_left, away }
    }
}

impl From<WallGrace> for (f32, f32) {
    fn from(grace: WallGrace) -> Self {
        (grace.seconds_left, grace.away)
    }
}
