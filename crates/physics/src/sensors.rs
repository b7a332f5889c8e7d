//! Noticing what sensors overlap, or have passed through within a step.

use runegrid_core::{Side, Vec2};
use runegrid_ecs::Entity;

use crate::body::{CollisionLayers, Solidity, side_of};
use crate::contact::{Collision, Party};
use crate::crowd::{Bodies, Member};

/// The pairs that overlap, each with the side on which that began: after the last step, and after this one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overlaps([Vec<([Entity; 2], Side)>; 2]);

impl Overlaps {
    pub(crate) fn notice(&mut self, all: &mut Bodies, seconds: f32, collisions: &mut Vec<Collision>) {
        self.0.swap(0, 1);
        let [before, now] = &mut self.0;
        now.clear();
        if all.index.is_closed() {
            return;
        }
        let members = &all.members;
        let layers =
            members.iter().fold(CollisionLayers::default(), |layers, member| layers | member.body.layers);
        let is_sensor = |member: &Member| member.body.solidity == Solidity::Sensor;
        for (index, one) in
            members.iter().enumerate().filter(|(_, one)| is_sensor(one) && one.body.mask.intersects(layers))
        {
            let is_partner = |place: usize| {
                let other = &members[place];
                // A platform stops a sensor, and that has been told.
                let is_told = if is_sensor(other) {
                    place <= index
                } else {
                    other.body.is_driven
                        && !one.body.is_driven
                        && (other.body.solidity == Solidity::Solid
                            || one.body.anchor() == Some(Party::Body(other.entity)))
                };
                !is_told && one.body.meets(&other.body)
            };
            let bounds = one.body.bounds();
            all.stack.clear();
            all.index.collect(
                bounds.union(bounds.moved(one.start - one.body.position)),
                &mut all.stack,
                is_partner,
            );
            for other in all.stack.iter().map(|&place| &members[place]) {
                let (pair, overlaps) = ([one.entity, other.entity], bounds.overlaps(other.body.bounds()));
                let known =
                    before.binary_search_by_key(&pair, |(pair, _)| *pair).ok().map(|place| before[place].1);
                let Some(side) =
                    (if known.is_some() { known.filter(|_| overlaps) } else { meeting(one, other) })
                else {
                    continue;
                };
                now.extend(overlaps.then_some((pair, side)));
                let closing = (one.body.position - one.start) - (other.body.position - other.start);
                let speed = closing[usize::from(matches!(side, Side::Top | Side::Bottom))].abs()
                    / seconds.max(f32::MIN_POSITIVE);
                collisions.extend(
                    Collision {
                        entity: one.entity,
                        other: Party::Body(other.entity),
                        side,
                        speed,
                        is_new: known.is_none(),
                    }
                    .both(),
                );
            }
        }
        all.stack.clear();
        now.sort_unstable_by_key(|(pair, _)| *pair);
    }
}

/// The side of `one` that first met `other` as both went straight from their starts, if they met.
fn meeting(one: &Member, other: &Member) -> Option<Side> {
    let [own, theirs] =
        [one, other].map(|member| member.body.bounds().moved(member.start - member.body.position));
    let moved = (one.body.position - one.start) - (other.body.position - other.start);
    if own.overlaps(theirs) {
        let depth = own.max.min(theirs.max) - own.min.max(theirs.min);
        let axis = usize::from(depth.y < depth.x);
        return Some(side_of(axis, (theirs.center() - own.center())[axis]));
    }
    let (mut enters, mut leaves) = (Vec2::NEG_INFINITY, Vec2::INFINITY);
    for axis in 0..2 {
        let edges = [theirs.min[axis] - own.max[axis], theirs.max[axis] - own.min[axis]];
        if moved[axis] != 0.0 {
            let [first, second] = edges.map(|edge| edge / moved[axis]);
            (enters[axis], leaves[axis]) = (first.min(second), first.max(second));
        } else if edges[0] >= 0.0 || edges[1] <= 0.0 {
            return None;
        }
    }
    let axis = usize::from(enters.y >= enters.x);
    ((0.0..1.0).contains(&enters[axis]) && enters[axis] < leaves.min_element())
        .then(|| side_of(axis, moved[axis]))
}
