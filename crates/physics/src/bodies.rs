//! The bodies of one step, copied out of the world.

use std::collections::HashSet;

use runegrid_core::{Bounds, Vec2};
use runegrid_ecs::{Entity, Inactive, World};

use crate::body::Body;
use crate::broad_phase::BroadPhase;
use crate::collision::Party;
use crate::layers::CollisionLayers;
use crate::validate::{PhysicsError, validate};

/// A body that takes part in a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub(crate) entity: Entity,
    pub(crate) body: Body,
    /// Where the body was when the step began.
    pub(crate) start: Vec2,
    /// Whether another body stood on this one when the step began.
    pub(crate) has_riders: bool,
}

impl Member {
    /// How far the body has moved in this step.
    pub(crate) fn displacement(&self) -> Vec2 {
        self.body.position - self.start
    }

    pub(crate) fn bounds_at_start(&self) -> Bounds {
        self.body.bounds().moved(self.start - self.body.position)
    }
}

/// The members of a step. Elsewhere in the crate, a `usize` that stands for a body is an index into `members`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    /// Sorted by their entities' ids, so that the order of the world does not matter.
    pub(crate) members: Vec<Member>,
    /// The index in `members` for each entity's id. It is stale for an entity that is not a member.
    index_by_id: Vec<u32>,
    /// It is left empty if no two bodies can meet.
    pub(crate) broad_phase: BroadPhase,
    /// Scratch space for lists of members, so that a step allocates nothing. A nested call pushes its list above its caller's,
    /// and truncates the stack afterwards.
    pub(crate) stack: Vec<usize>,
    pub(crate) pushes: Pushes,
}

impl Bodies {
    pub(crate) fn index_of(&self, entity: Entity) -> Option<usize> {
        let index = *self.index_by_id.get(entity.id() as usize)? as usize;
        let member = self.members.get(index)?;
        (member.entity == entity).then_some(index)
    }

    /// The copy of the body of `entity`, if the entity is a member.
    pub(crate) fn body_of(&self, entity: Entity) -> Option<&Body> {
        self.index_of(entity).map(|index| &self.members[index].body)
    }

    /// Begins a step with the active bodies of `world`. The error names the first body that had a bad number, and does not stop
    /// the rest from being gathered.
    pub(crate) fn gather(&mut self, world: &mut World) -> Result<(), PhysicsError> {
        self.pushes.begin_step();
        let result = self.copy_members(world);

        let id_count = self.members.last().map_or(0, |member| member.entity.id() as usize + 1);
        self.index_by_id.resize(id_count, 0);
        let mut all_layers = CollisionLayers::default();
        let mut all_masks = CollisionLayers::default();
        for (index, Member { entity, body, .. }) in self.members.iter().enumerate() {
            self.index_by_id[entity.id() as usize] = index as u32;
            all_layers |= body.layers;
            all_masks |= body.mask;
        }

        let can_any_meet = all_layers.intersects(all_masks);
        if can_any_meet {
            self.broad_phase.fill(self.members.len(), |index| &self.members[index].body);
            self.mark_carriers();
        } else {
            self.broad_phase.clear();
        }
        result
    }

    fn copy_members(&mut self, world: &mut World) -> Result<(), PhysicsError> {
        let mut result = Ok(());
        self.members.clear();
        for (entity, body) in world.query_mut::<(Entity, &mut Body)>().without::<&Inactive>() {
            let validity = validate(body);
            if let Some(field) = validity.bad_field
                && result.is_ok()
            {
                result = Err(PhysicsError::Body { entity, field });
            }
            if validity.can_move {
                self.members.push(Member { entity, body: *body, start: body.position, has_riders: false });
            }
        }
        self.members.sort_unstable_by_key(|member| member.entity.id());
        result
    }

    fn mark_carriers(&mut self) {
        for rider in 0..self.members.len() {
            let body = &self.members[rider].body;
            if !body.is_driven
                && let Some(Party::Body(anchor)) = body.anchor()
                && let Some(carrier) = self.index_of(anchor)
            {
                self.members[carrier].has_riders = true;
            }
        }
    }
}

/// Which bodies have pushed which in this step and the last, so that a push is reported only once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pushes {
    last_step: HashSet<Push>,
    this_step: HashSet<Push>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Push {
    pusher: Entity,
    pushed: Entity,
}

impl Pushes {
    fn begin_step(&mut self) {
        std::mem::swap(&mut self.last_step, &mut self.this_step);
        self.this_step.clear();
    }

    pub(crate) fn record(&mut self, pusher: Entity, pushed: Entity) {
        self.this_step.insert(Push { pusher, pushed });
    }

    /// Whether either of the two has pushed the other, in this step or the last.
    pub(crate) fn is_between(&self, one: Entity, other: Entity) -> bool {
        self.contains(Push { pusher: one, pushed: other })
            || self.contains(Push { pusher: other, pushed: one })
    }

    fn contains(&self, push: Push) -> bool {
        self.last_step.contains(&push) || self.this_step.contains(&push)
    }
}
