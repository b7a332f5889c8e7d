//! Noticing what sensors overlap, or have passed through within a step.

use runegrid_core::{Side, Vec2};
use runegrid_ecs::Entity;

use crate::axis::Axis;
use crate::bodies::{Bodies, Member};
use crate::collision::{Collision, Party, Report};

/// The overlaps between sensors and other bodies. They are kept from step to step, to tell a new overlap from one that goes on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overlaps {
    /// Sorted by pair.
    last_step: Vec<Overlap>,
    this_step: Vec<Overlap>,
}

#[derive(Clone, Copy, Debug)]
struct Overlap {
    pair: Pair,
    /// The side of the sensor on which the overlap began.
    side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Pair {
    sensor: Entity,
    other: Entity,
}

impl Overlaps {
    /// Reports what each sensor has met, once all the bodies have moved.
    pub(crate) fn detect(&mut self, bodies: &mut Bodies, seconds: f32, report: &mut Report) {
        std::mem::swap(&mut self.last_step, &mut self.this_step);
        self.this_step.clear();
        let Bodies { members, broad_phase, stack: nearby, .. } = bodies;
        if broad_phase.is_empty() {
            return;
        }

        for (index, sensor) in members.iter().enumerate() {
            if !sensor.body.is_sensor() {
                continue;
            }
            let kind = sensor.body.kind();
            let is_candidate = |other_index: usize| {
                let other = &members[other_index];
                // Of two sensors, the first reports for both.
                let is_reported =
                    if other.body.is_sensor() { other_index <= index } else { is_stopped_by(sensor, other) };
                !is_reported && kind.meets(other.body.kind())
            };
            let path = sensor.body.bounds().union(sensor.bounds_at_start());
            broad_phase.find_near(path, nearby, |other| kind.meets(other), is_candidate);

            for &other in nearby.iter() {
                self.test_pair(sensor, &members[other], seconds, report);
            }
            nearby.clear();
        }
        self.this_step.sort_unstable_by_key(|overlap| overlap.pair);
    }

    #[inline]
    fn test_pair(&mut self, sensor: &Member, other: &Member, seconds: f32, report: &mut Report) {
        let pair = Pair { sensor: sensor.entity, other: other.entity };
        let overlaps = sensor.body.bounds().overlaps(other.body.bounds());
        let side_before = self.side_in_last_step(pair);
        let side = match side_before {
            Some(side) if overlaps => Some(side),
            Some(_) => None,
            None => side_of_meeting(sensor, other),
        };
        let Some(side) = side else { return };

        if overlaps {
            self.this_step.push(Overlap { pair, side });
        }
        let approach = sensor.displacement() - other.displacement();
        report.add_for_both(Collision {
            entity: sensor.entity,
            other: Party::Body(other.entity),
            side,
            speed: approach[Axis::towards(side)].abs() / seconds.max(f32::MIN_POSITIVE),
            is_new: side_before.is_none(),
        });
    }

    #[inline]
    fn side_in_last_step(&self, pair: Pair) -> Option<Side> {
        match self.last_step.binary_search_by_key(&pair, |overlap| overlap.pair) {
            Ok(index) => Some(self.last_step[index].side),
            Err(_) => None,
        }
    }
}

/// Whether `other` is a platform that stops `sensor`. The solver reports that collision itself, so it does not count as an
/// overlap.
#[inline]
fn is_stopped_by(sensor: &Member, other: &Member) -> bool {
    let can_stop = other.body.is_driven && !sensor.body.is_driven;
    can_stop && (other.body.is_solid() || sensor.body.anchor() == Some(Party::Body(other.entity)))
}

/// The side of `sensor` that first met `other` as both went straight from their starts, if they met.
fn side_of_meeting(sensor: &Member, other: &Member) -> Option<Side> {
    let own = sensor.bounds_at_start();
    let theirs = other.bounds_at_start();
    if own.overlaps(theirs) {
        let depth = own.max.min(theirs.max) - own.min.max(theirs.min);
        let shallow_axis = if depth.y < depth.x { Axis::Y } else { Axis::X };
        let towards_other = theirs.center() - own.center();
        return Some(shallow_axis.leading_side(towards_other[shallow_axis]));
    }

    // On each axis, the shares of the step after which the two begin and cease to overlap.
    let approach = sensor.displacement() - other.displacement();
    let mut entry = Vec2::NEG_INFINITY;
    let mut exit = Vec2::INFINITY;
    for axis in Axis::BOTH {
        let to_min_edge = theirs.min[axis] - own.max[axis];
        let to_max_edge = theirs.max[axis] - own.min[axis];
        if approach[axis] != 0.0 {
            let at_min_edge = to_min_edge / approach[axis];
            let at_max_edge = to_max_edge / approach[axis];
            entry[axis] = at_min_edge.min(at_max_edge);
            exit[axis] = at_min_edge.max(at_max_edge);
        } else if to_min_edge >= 0.0 || to_max_edge <= 0.0 {
            // They stay apart on this axis.
            return None;
        }
    }

    // They meet when they overlap on both axes.
    let last_axis = if entry.y >= entry.x { Axis::Y } else { Axis::X };
    let have_met = (0.0..1.0).contains(&entry[last_axis]) && entry[last_axis] < exit.min_element();
    have_met.then_some(last_axis.leading_side(approach[last_axis]))
}
