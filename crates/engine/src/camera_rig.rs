//! Moving a camera after a target.

use runegrid_core::{Bounds, Camera, Vec2, vec2};

/// Moves a [`Camera`] after a target, with a dead zone, a look ahead, bounds and shaking. Lengths are in tiles.
///
/// Call [`aim`](Self::aim) once a tick. `platforming::install` does that for the rig that is in `cx.resources`.
///
/// ```
/// use runegrid::prelude::*;
///
/// // The camera shows 20 tiles across.
/// let mut camera = Camera::new((80, 24), 4.0);
/// let mut rig = CameraRig { flips: true, ..CameraRig::default() };
/// rig.aim(&mut camera, vec2(21.0, 5.0), 1.0 / 60.0);
/// assert_eq!(camera.view().min, vec2(20.0, 0.0));
/// ```
#[doc(alias = "CameraFollow", alias = "ScreenShake")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraRig {
    /// How far the target may go from the middle before the camera follows. This is limited to an eighth of the view.
    pub dead_zone: Vec2,
    /// How far ahead the camera looks once the target has kept going one way. This is limited to a quarter of the view.
    pub look_ahead: Vec2,
    /// Whether the camera jumps a whole screen when the target crosses the edge, instead of following smoothly.
    pub flips: bool,
    /// The part of the world that the view stays within.
    pub bounds: Option<Bounds>,
    /// What the rig remembers between calls. It is public only so that `..CameraRig::default()` can be written.
    pub state: RigState,
}

/// What a [`CameraRig`] remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RigState {
    last: Option<LastAim>,
    /// How far the camera looks ahead of the target just now.
    lead: Vec2,
    shake: Shake,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct LastAim {
    target: Vec2,
    /// The middle of the view, without any shake.
    center: Vec2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Shake {
    tiles: f32,
    seconds: f32,
    age: f32,
}

impl Shake {
    /// The horizontal and vertical frequencies, in radians a second. They have no common factor, so the shaking looks
    /// irregular.
    const FREQUENCIES: Vec2 = vec2(71.0, 93.0);

    fn offset(self) -> Vec2 {
        let phase = self.age * Self::FREQUENCIES;
        vec2(phase.x.sin(), phase.y.cos()) * self.tiles * (1.0 - self.age / self.seconds)
    }
}

impl Default for CameraRig {
    fn default() -> Self {
        Self {
            dead_zone: vec2(1.0, 1.5),
            look_ahead: vec2(3.5, 0.0),
            flips: false,
            bounds: None,
            state: RigState::default(),
        }
    }
}

impl CameraRig {
    /// Shakes the view by up to `tiles`, dying down over `seconds`.
    pub fn shake(&mut self, tiles: f32, seconds: f32) {
        self.state.shake = Shake { tiles, seconds, age: 0.0 };
    }

    /// Whether the view is still shaking.
    pub fn is_shaking(&self) -> bool {
        self.state.shake.age < self.state.shake.seconds
    }

    /// The target that the rig was last aimed at.
    pub fn target(&self) -> Option<Vec2> {
        self.state.last.map(|last| last.target)
    }

    /// Makes the next [`aim`](Self::aim) go straight to its target, as after a teleport.
    pub fn cut(&mut self) {
        self.state = RigState::default();
    }

    /// Moves `camera` for a target that is now at `target`, `seconds` after the last call.
    pub fn aim(&mut self, camera: &mut Camera, target: Vec2, seconds: f32) {
        if !target.is_finite() {
            return;
        }
        if self.flips {
            self.flip_to(camera, target);
        } else {
            self.follow(camera, target);
        }
        self.keep_within_bounds(camera);
        self.state.last = Some(LastAim { target, center: camera.center });

        self.state.shake.age += seconds;
        if self.is_shaking() {
            camera.center += self.state.shake.offset();
            self.keep_within_bounds(camera);
        }
    }

    fn flip_to(&self, camera: &mut Camera, target: Vec2) {
        let view = camera.view().size();
        let origin = self.bounds.map_or(Vec2::ZERO, |bounds| bounds.min);
        let screens_from_origin = ((target - origin) / view).floor();
        camera.center = origin + (screens_from_origin + 0.5) * view;
    }

    fn follow(&mut self, camera: &mut Camera, target: Vec2) {
        let view = camera.view().size();
        let last = self.state.last.unwrap_or(LastAim { target, center: target });

        // The lead grows by distance and not by time, so that the view stops when the target does.
        let max_lead = self.look_ahead.abs().min(view / 4.0);
        let lead = self.state.lead + (target - last.target) * 0.5;
        self.state.lead = lead.clamp(-max_lead, max_lead);

        let dead_zone = self.dead_zone.min(view / 8.0);
        camera.center = last.center;
        camera.follow(camera.snap(target) + camera.snap(self.state.lead), dead_zone);
    }

    fn keep_within_bounds(&self, camera: &mut Camera) {
        if let Some(bounds) = self.bounds {
            camera.keep_within(bounds);
        }
    }
}
