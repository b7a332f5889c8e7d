//! Keeping NaNs and absurd sizes out of a step.

use std::ops::RangeInclusive;

use runegrid_core::Vec2;
use runegrid_ecs::Entity;

use crate::body::{Body, Refused};
use crate::terrain::SKIN;

/// The valid widths and heights of a body. The maximum bounds a step's work, and the minimum keeps a body from being lost in
/// rounding error.
const SIZES: RangeInclusive<f32> = 4.0 * SKIN..=1024.0;

/// [`Physics::step`](crate::Physics::step) was given a NaN, an infinity, or a number that is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PhysicsError {
    /// The time, the gravity or the fall limit is not usable, so nothing has moved.
    #[error("the time, the gravity or the fall limit of a physics step is not a usable number")]
    Parameters,
    /// A body has or was given an unusable number. The other bodies have moved. This one stays where it last was. It is also
    /// brought to rest, unless the number was only in a force or impulse that it refused.
    #[error("the {field} of the body of entity {} is not a usable number", entity.id())]
    Body {
        /// The entity of the first such body.
        entity: Entity,
        /// The name of what is wrong, such as "velocity".
        field: &'static str,
    },
}

pub(crate) struct Validity {
    /// The first thing that was wrong, for [`PhysicsError::Body`].
    pub(crate) bad_field: Option<&'static str>,
    pub(crate) can_move: bool,
}

/// Checks the numbers of `body`, and repairs any that can be repaired.
#[inline]
pub(crate) fn validate(body: &mut Body) -> Validity {
    let bad_setting = bad_setting(body);
    let bad_field = bad_motion(body).or(bad_setting);
    if bad_field.is_some() {
        body.velocity = Vec2::ZERO;
        body.force = Vec2::ZERO;
        if !body.position.is_finite()
            && let Some(settled) = body.settled
        {
            body.position = settled;
        }
    }

    let refused = body.refused.take().map(name_of);
    Validity {
        bad_field: refused.or(bad_field),
        can_move: body.position.is_finite() && bad_setting.is_none(),
    }
}

#[inline]
fn bad_motion(body: &Body) -> Option<&'static str> {
    if !body.position.is_finite() {
        Some("position")
    } else if !body.velocity.is_finite() {
        Some("velocity")
    } else if !body.force.is_finite() {
        Some("force")
    } else {
        None
    }
}

/// The name of the first invalid setting. Only the game knows what a setting should be, so it cannot be repaired.
#[inline]
fn bad_setting(body: &Body) -> Option<&'static str> {
    let other_settings = [body.gravity_scale, body.friction, body.step_height, body.corner_nudge];
    if !SIZES.contains(&body.size.x) || !SIZES.contains(&body.size.y) {
        Some("size")
    } else if !body.weight.is_finite() || body.weight <= 0.0 {
        Some("weight")
    } else if !other_settings.iter().all(|setting| setting.is_finite()) {
        Some("gravity scale, friction, step height or corner nudge")
    } else {
        None
    }
}

fn name_of(refused: Refused) -> &'static str {
    match refused {
        Refused::Force => "force",
        Refused::Impulse => "impulse",
        Refused::Controller => "controller",
        Refused::Route => "route",
    }
}
