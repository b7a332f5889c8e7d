//! Moving a camera after a target.

use runegrid_core::{Bounds, Camera, Vec2, vec2};

/// How a [`Camera`] keeps up with a target. Lengths are in tiles.
///
/// ```
/// use runegrid::prelude::*;
///
/// let (mut camera, mut rig) = (Camera::new((80, 24), 4.0), CameraRig { flips: true, ..CameraRig::default() });
/// rig.aim(&mut camera, vec2(21.0, 5.0), 1.0 / 60.0);
/// assert_eq!(camera.view().min, vec2(20.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraRig {
    /// How far the target may go from the middle before the camera follows. It is at most an eighth of the view.
    pub dead_zone: Vec2,
    /// How far the camera comes to look ahead of a target that keeps going one way. It is at most a quarter of the view.
    pub look_ahead: Vec2,
    /// Whether it goes a whole screen at a time, when the target crosses the edge, in place of following.
    pub flips: bool,
    /// What it shows nothing outside of.
    pub bounds: Option<Bounds>,
    /// What it remembers.
    pub state: RigState,
}

/// What a [`CameraRig`] remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RigState {
    /// The last target, and the middle of the view without a shake.
    last: Option<(Vec2, Vec2)>,
    lead: Vec2,
    /// How far it swings, for how long in all, and for how long it has.
    shake: [f32; 3],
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
        self.state.shake = [tiles, seconds, 0.0];
    }

    /// Whether it is still shaking.
    pub fn is_shaking(&self) -> bool {
        self.state.shake[2] < self.state.shake[1]
    }

    /// What it was last aimed at.
    pub fn target(&self) -> Option<Vec2> {
        self.state.last.map(|(target, _)| target)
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
        let (view, state) = (camera.view().size(), &mut self.state);
        let (before, center) = state.last.unwrap_or((target, target));
        if self.flips {
            let origin = self.bounds.map_or(Vec2::ZERO, |bounds| bounds.min);
            camera.center = origin + (((target - origin) / view).floor() + 0.5) * view;
        } else {
            // By distance and not by time, so that the view stops when the target does.
            let most = self.look_ahead.abs().min(view / 4.0);
            state.lead = (state.lead + (target - before) * 0.5).clamp(-most, most);
            camera.center = center;
            camera.follow(camera.snap(target) + camera.snap(state.lead), self.dead_zone.min(view / 8.0));
        }
        self.bounds.into_iter().for_each(|bounds| camera.keep_within(bounds));
        state.last = Some((target, camera.center));
        state.shake[2] += seconds;
        if let [tiles, length, age] = state.shake
            && age < length
        {
            camera.center += vec2((age * 71.0).sin(), (age * 93.0).cos()) * tiles * (1.0 - age / length);
            self.bounds.into_iter().for_each(|bounds| camera.keep_within(bounds));
        }
    }
}
