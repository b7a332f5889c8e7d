//! A level while it is played: its entities, and a system for each rule.

mod blocks;
mod foes;
mod hero;
mod hud;
mod particles;
mod reload;
mod things;

use runegrid::platforming::Framing;
use runegrid::prelude::*;

use crate::campaign::{Campaign, LevelSoFar, Progress};

const HERO: CollisionLayers = CollisionLayers::number(0);
const FOES: CollisionLayers = CollisionLayers::number(1);
const ITEMS: CollisionLayers = CollisionLayers::number(2);
const MACHINES: CollisionLayers = CollisionLayers::number(3);

/// Behind a map that has no background colour.
const SKY: Color = Color::hex(0x8ac9f5);
/// The same for a map of glyphs, whose colours are chosen for a dark terminal.
const NIGHT: Color = Color::hex(0x10121c);
/// While nothing moves but animated tiles, ten frames a second are enough.
const IDLE_SECONDS: f32 = 0.1;
const MAX_ZOOM: i32 = 64;

/// A service: the columns to a tile, once the player has chosen.
struct Zoom(i32);

/// The scene of a level. Its systems do all but the saving.
pub struct Play;

impl Scene for Play {
    fn start(&mut self, cx: &mut Context) {
        if let Err(error) = start(cx) {
            cx.fail(error);
        }
    }

    /// Now and then, and however the level is left, so that its score and its checkpoint are kept.
    fn autosave(&mut self, cx: &mut Context) -> runegrid::Result<()> {
        Ok(Progress::save(cx)?)
    }
}

fn start(cx: &mut Context) -> runegrid::Result<()> {
    // The status line tells of a failure, and the next autosave tries again.
    _ = Progress::save(cx);
    let progress = *Progress::of(cx);
    let Some((name, mut level)) =
        cx.services.get::<Campaign>().map(|campaign| campaign.levels[progress.level].clone())
    else {
        return Ok(());
    };
    hero::spawn(cx, cx.scenes.data::<Vec2>().copied().or(progress.checkpoint).unwrap_or(level.spawn()));
    level.populate(&things::registry(), &mut cx.world)?;
    things::remove_taken(cx);
    for &at in &LevelSoFar::of(cx).used_blocks {
        blocks::use_up(&mut level, at)?;
    }

    let has_glyphs = level
        .map()
        .tilesets
        .iter()
        .flat_map(|tileset| tileset.tiles.values())
        .any(|tile| tile.properties.text("glyph").is_some());
    cx.resources
        .insert(Framing { backdrop: Some(if has_glyphs { NIGHT } else { SKY }), ..Framing::default() });
    platforming::install(cx, level);
    cx.systems
        .add("walk", foes::walk)
        .add("fight", foes::fight)
        .add("bump", blocks::bump)
        .add("pick up", things::pick_up);
    cx.systems
        .add("fate", hero::meet_fate)
        .add("ending", hero::end)
        .add("pose", hero::pose)
        .add("particles", particles::fly);
    cx.systems
        .add("keys", keys)
        .add("reload", reload::watch)
        .add("hud", hud::show(name))
        .add("rest", rest)
        .add("dress", crate::looks::dress);
    // It needs the camera of this tick.
    cx.systems.update.set_order("dress", 101);
    Ok(())
}

fn keys(cx: &mut Context) {
    if cx.input.pressed('q') {
        cx.quit();
    } else if cx.input.pressed("pause") && cx.world.query_mut::<&Player>().into_iter().next().is_some() {
        cx.scenes.push("pause");
    }
    let step = i32::from(cx.input.pressed("zoom in")) - i32::from(cx.input.pressed("zoom out"));
    if let Some(camera) = cx.resources.get::<Camera>().filter(|_| step != 0) {
        cx.services.insert(Zoom((camera.scale.x as i32 + step).clamp(1, MAX_ZOOM)));
    }
    let framing = cx.resources.get_or_default::<Framing>();
    (framing.zoom, framing.status_rows) =
        (cx.services.get::<Zoom>().map(|zoom| zoom.0), hud::rows(cx.screen.size()));
}

/// Lets the game sleep while nothing in it would move.
fn rest(cx: &mut Context) {
    let is_still = |(body, route): (&Body, Option<&Route>)| {
        route.is_none() && body.velocity == Vec2::ZERO && (body.is_driven || body.is_grounded())
    };
    let is_busy = cx.input.axis("run") != 0.0
        || cx.resources.get::<hero::Ending>().is_some()
        || cx.world.query_mut::<&particles::Particle>().into_iter().next().is_some();
    if !is_busy
        && cx.world.query_mut::<(&Body, Option<&Route>)>().into_iter().all(is_still)
        && cx.world.query_mut::<&foes::Walker>().into_iter().next().is_none()
    {
        cx.wait_for(IDLE_SECONDS);
    }
}

/// What the hero has met in this tick.
fn met(cx: &Context) -> impl Iterator<Item = Collision> + use<> {
    let hero = cx.world.query::<Entity>().with::<&Player>().iter().next();
    cx.events.read::<Collision>().filter(move |collision| Some(collision.entity) == hero)
}
