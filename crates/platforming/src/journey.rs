//! Playing the levels of a file: going from one to the next, and following the file as it is saved.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use runegrid_core::Vec2;
use runegrid_core::text::Printable;
use runegrid_ecs::{Registry, World, WorldExt};
use runegrid_engine::{CameraRig, Context, Entity, Error, Live, Result};
use runegrid_physics::{Body, Terrain};
use runegrid_tiles::{Level, LevelError, MapWorld, WorldLevel};

use crate::Player;
use crate::crossing::Crossing;

/// A resource: which level of its world a scene is in. [`install_world`] adds it.
pub struct Journey {
    source: Source,
    current: Stop,
    /// The other levels that have been opened, by their indices.
    others: HashMap<usize, Stop>,
    /// The level to go to in the next tick, at its start.
    wanted: Option<usize>,
}

/// An event: the players have come into another level, or theirs has been reloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelEntered {
    /// The index of the level among those of [`Journey::world`].
    pub index: usize,
}

/// A component of the entities that a level has made, which stay with that level.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct OfLevel;

/// Where levels come from.
#[derive(Clone)]
struct Source {
    path: PathBuf,
    registry: Rc<Registry>,
}

/// A level as its file has it.
struct Loaded {
    world: MapWorld,
    level: Level,
}

/// A level that has been opened.
struct Stop {
    index: usize,
    live: Live<Loaded>,
    /// What it was like when the players left it.
    left_as: Option<Contents>,
}

struct Contents {
    level: Level,
    entities: World,
}

/// Makes the scene play the LDtk project, Tiled world or single map at `path` among its assets, from the first level on. Returns
/// where the player's feet start.
///
/// It does what [`install`](crate::install) does, and fills each level from `registry` as [`Level::populate`] does. It adds a
/// [`Journey`] to `cx.resources`, and the system `journey`, which does two things:
///
/// - It takes the players on to a neighbouring level when one of them leaves at an edge. The entities that have an [`OfLevel`] stay
///   with their level, and are there again when the players come back. Those that the registry makes have one.
/// - With the feature `watch`, it starts a level afresh when its files are saved. A save that does not load, or whose objects the
///   registry refuses, keeps the last good level.
///
/// Either way it sends a [`LevelEntered`].
///
/// # Errors
///
/// An error that names the file and the level, if that cannot be loaded or the registry refuses one of its objects. For a later
/// level, the system gives that error as the players come to it.
///
/// ```no_run
/// use runegrid::prelude::*;
///
/// fn start(cx: &mut Context) -> runegrid::Result<()> {
///     let feet = platforming::install_world(cx, "game.ldtk", Registry::default())?;
///     let size = vec2(0.7, 0.9);
///     cx.world.spawn((Player, Body::new(feet, size), Controller::default(), Image::new(Color::RED, size)));
///     Ok(())
/// }
/// ```
pub fn install_world(cx: &mut Context, path: impl AsRef<Path>, registry: Registry) -> Result<Vec2> {
    let source = Source { path: path.as_ref().to_owned(), registry: Rc::new(registry) };
    let mut current = source.open(cx, 0)?;
    let Contents { level, mut entities } = current.take_contents(&source)?;
    let feet = level.spawn();
    move_entities(&mut entities, &mut cx.world);
    crate::install(cx, level);
    cx.resources.insert(Journey { source, current, others: HashMap::new(), wanted: None });
    cx.systems.add("journey", go_on);
    Ok(feet)
}

impl Journey {
    /// The world's levels, as the file has them now.
    pub fn world(&self) -> MapWorld {
        self.current.live.get().world.clone()
    }

    /// The name and place of the level that the players are in.
    pub fn level(&self) -> WorldLevel {
        self.current.live.get().world.levels()[self.current.index].clone()
    }

    /// Takes the players to the start of the level with this name or iid in the next tick, as a door does.
    ///
    /// # Errors
    ///
    /// An error that lists the levels, if there is none of that name.
    pub fn go_to(&mut self, name: &str) -> Result<()> {
        self.wanted = Some(self.current.live.get().world.index_of(name)?);
        Ok(())
    }

    fn advance(&mut self, cx: &mut Context) -> Result<()> {
        if let Some(index) = self.wanted.take() {
            self.change_to(cx, index)?;
            place_players(cx, |level, body| {
                body.position = level.spawn();
                body.velocity = Vec2::ZERO;
            });
            return Ok(());
        }
        if self.current.live.take_change().is_some() {
            move_entities(&mut cx.world, &mut World::new());
            self.enter(cx)?;
            place_players(cx, |level, body| {
                if level.blocks(body.bounds()) {
                    body.position = level.spawn();
                }
            });
            return Ok(());
        }

        let Some(crossing) = Crossing::find(cx, &self.current.live.get().world, self.current.index) else {
            return Ok(());
        };
        let next = self.open(cx, crossing.level())?;
        let loaded = next.live.get();
        let level = next.left_as.as_ref().map_or(&loaded.level, |contents| &contents.level);
        let Some(arriving) = crossing.body_in(level) else { return Ok(()) };
        self.change_to(cx, crossing.level())?;
        place_players(cx, |_, body| {
            body.position = arriving.position;
            body.velocity = arriving.velocity;
        });
        Ok(())
    }

    /// Opens another level than the current one, unless it is open already.
    fn open(&mut self, cx: &mut Context, index: usize) -> Result<&mut Stop> {
        let stop = match self.others.entry(index) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(self.source.open(cx, index)?),
        };
        if stop.live.take_change().is_some() {
            stop.left_as = None;
        }
        Ok(stop)
    }

    fn change_to(&mut self, cx: &mut Context, index: usize) -> Result<()> {
        if index == self.current.index {
            return Ok(());
        }
        self.open(cx, index)?;
        let Some(next) = self.others.remove(&index) else { return Ok(()) };
        let mut left = std::mem::replace(&mut self.current, next);

        let mut entities = World::new();
        move_entities(&mut cx.world, &mut entities);
        left.left_as = cx.resources.remove::<Level>().map(|level| Contents { level, entities });
        self.others.insert(left.index, left);
        cx.resources.get_or_default::<CameraRig>().cut();
        self.enter(cx)
    }

    /// Puts the current level and its entities into the scene.
    fn enter(&mut self, cx: &mut Context) -> Result<()> {
        let Contents { level, mut entities } = self.current.take_contents(&self.source)?;
        move_entities(&mut entities, &mut cx.world);
        cx.resources.insert(level);
        cx.events.send(LevelEntered { index: self.current.index });
        Ok(())
    }
}

impl Source {
    fn open(&self, cx: &mut Context, index: usize) -> Result<Stop> {
        let source = self.clone();
        let live = cx.live(move |cx| {
            let world = MapWorld::load(&*cx.assets, &source.path)?;
            let map = world.load_level(&*cx.assets, index)?;
            let level = match Level::new(map.clone()) {
                // One level of many may be a shaft, or the sky.
                Err(LevelError::NothingSolid { .. }) if index > 0 => Level::without_ground(map),
                found => found,
            };
            let loaded =
                Loaded { level: level.map_err(|error| source.error_in(&world, index, error))?, world };
            // What the registry refuses must be found here, where a failure keeps the last good level.
            source.populate(&loaded, index)?;
            Ok(loaded)
        })?;
        Ok(Stop { index, live, left_as: None })
    }

    fn populate(&self, loaded: &Loaded, index: usize) -> Result<Contents> {
        let mut level = loaded.level.clone();
        let mut entities = World::new();
        level
            .populate(&self.registry, &mut entities)
            .map_err(|error| self.error_in(&loaded.world, index, error))?;
        let spawned: Vec<Entity> = entities.query_mut::<Entity>().into_iter().collect();
        for entity in spawned {
            entities.insert_one(entity, OfLevel)?;
        }
        Ok(Contents { level, entities })
    }

    fn error_in(&self, world: &MapWorld, index: usize, cause: impl std::fmt::Display) -> Error {
        let name = Printable(&world.levels()[index].name);
        Error::new(format!("{}, level \"{name}\": {cause}", Printable(self.path.display())))
    }
}

impl Stop {
    fn take_contents(&mut self, source: &Source) -> Result<Contents> {
        match self.left_as.take() {
            Some(contents) => Ok(contents),
            None => source.populate(&self.live.get(), self.index),
        }
    }
}

fn go_on(cx: &mut Context) -> Result<()> {
    // The journey changes the context that holds it, so it is taken out meanwhile.
    let Some(mut journey) = cx.resources.remove::<Journey>() else { return Ok(()) };
    let outcome = journey.advance(cx);
    cx.resources.insert(journey);
    outcome
}

/// Moves the entities that belong to a level, in the order of their ids, so that every run gives them the same new ones.
fn move_entities(from: &mut World, to: &mut World) {
    for entity in from.in_order::<&OfLevel>() {
        if let Ok(components) = from.take(entity) {
            to.spawn(components);
        }
    }
}

fn place_players(cx: &mut Context, place: impl Fn(&Level, &mut Body)) {
    let Some(level) = cx.resources.get::<Level>() else { return };
    for body in cx.world.query_mut::<&mut Body>().with::<&Player>() {
        place(level, body);
    }
}
