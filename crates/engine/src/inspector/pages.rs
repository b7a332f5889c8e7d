//! The text of each page of the inspector.

use hecs::{Entity, EntityRef};
use log::Level;
use runegrid_core::{Color, Text};
use runegrid_ecs::{Inactive, Name, Position, Tags};

use super::gauges::Gauges;
use super::style::{ACCENT, ERROR, MUTED, TEXT};
use crate::context::Context;
use crate::context::scenes::Activity;
use crate::context::stage::{NodeId, Stage};
use crate::logging;

/// Nodes that lie deeper than this are indented no further.
const MAX_INDENT: usize = 12;

/// The cost of the latest frames, and the open scenes.
pub(super) fn frames(cx: &Context, gauges: &Gauges) -> Vec<Text> {
    let heading = format!("Tick {}, screen {}", cx.time.tick, cx.screen.size());
    let mut lines = vec![Text::new(heading, TEXT), Text::default()];
    lines.extend(gauges.lines());
    lines.push(Text::default());
    lines.push(Text::new("Scenes, front first", ACCENT));
    for index in (0..cx.scenes.open.len()).rev() {
        lines.push(scene_line(cx, index));
    }
    lines
}

fn scene_line(cx: &Context, index: usize) -> Text {
    let scene = &cx.scenes.open[index];
    let mut states = String::new();
    if !scene.switches.visible {
        states.push_str(" hidden");
    }
    match cx.scenes.activity(index) {
        Activity::Paused => states.push_str(" paused"),
        Activity::RunsWithoutInput => states.push_str(" no input"),
        Activity::RunsWithInput => {}
    }
    Text::from(&scene.name) + Text::new(states, MUTED)
}

/// The tree of nodes, as far as the first `max_nodes`.
pub(super) fn stage(stage: &Stage, max_nodes: usize) -> Vec<Text> {
    let mut lines = Vec::new();
    let mut to_visit = vec![(stage.root(), 0)];
    while lines.len() < max_nodes
        && let Some((id, depth)) = to_visit.pop()
    {
        lines.push(node_line(stage, id, depth));
        for &child in stage[id].children().iter().rev() {
            to_visit.push((child, depth + 1));
        }
    }
    lines
}

fn node_line(stage: &Stage, id: NodeId, depth: usize) -> Text {
    let node = &stage[id];
    let indent = " ".repeat(depth.min(MAX_INDENT));
    let name = match node.name.as_str() {
        "" if id == stage.root() => "root",
        "" => "node",
        name => name,
    };

    let mut details = format!(" {} at {},{}", node.picture().size(), node.position.x, node.position.y);
    if !node.visible {
        details.push_str(" hidden");
    }
    if !node.enabled {
        details.push_str(" disabled");
    }
    if stage.focused() == Some(id) {
        details.push_str(" focused");
    }
    Text::from(indent + name) + Text::new(details, MUTED)
}

/// The first `max_entities` entities, by id.
pub(super) fn entities(cx: &Context, max_entities: usize) -> Vec<Text> {
    let mut entities: Vec<Entity> = cx.world.query::<Entity>().iter().collect();
    entities.sort_unstable_by_key(|entity| entity.id());

    let mut lines = vec![Text::new(format!("{} entities", entities.len()), TEXT)];
    for entity in entities.into_iter().take(max_entities) {
        if let Ok(components) = cx.world.entity(entity) {
            lines.push(entity_line(components));
        }
        #[cfg(feature = "serde")]
        lines.extend(component_lines(cx, entity));
    }
    lines
}

fn entity_line(entity: EntityRef) -> Text {
    let mut words = Vec::new();
    if let Some(name) = entity.get::<&Name>() {
        words.push(name.0.clone());
    }
    if let Some(position) = entity.get::<&Position>() {
        words.push(format!("at {:.1},{:.1}", position.0.x, position.0.y));
    }
    if let Some(tags) = entity.get::<&Tags>() {
        words.extend(tags.0.iter().map(|tag| format!("#{tag}")));
    }
    if entity.has::<Inactive>() {
        words.push("inactive".to_owned());
    }
    Text::new(format!("{} ", entity.entity().id()), ACCENT) + words.join(" ")
}

/// A line for each of an entity's components that is known to the `Registry` among the scene's resources.
#[cfg(feature = "serde")]
fn component_lines(cx: &Context, entity: Entity) -> Vec<Text> {
    let Some(registry) = cx.resources.get::<runegrid_ecs::Registry>() else { return Vec::new() };
    let mut lines = Vec::new();
    for name in registry.names() {
        if let Some(value) = registry.get(&cx.world, entity, name) {
            lines.push(Text::new(format!("  {name} {value}"), MUTED));
        }
    }
    lines
}

/// The last `max_lines` lines of the log.
pub(super) fn log(max_lines: usize) -> Vec<Text> {
    let lines = logging::lines();
    let too_old = lines.len().saturating_sub(max_lines);
    lines.into_iter().skip(too_old).map(|line| Text::new(line.text, color_of(line.level))).collect()
}

fn color_of(level: Level) -> Color {
    match level {
        Level::Error => ERROR,
        Level::Warn => ACCENT,
        Level::Info => TEXT,
        Level::Debug | Level::Trace => MUTED,
    }
}
