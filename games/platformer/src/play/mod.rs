//! A level while it is played: its entities, and a system for each rule.

mod blocks;
mod ending;
mod enemies;
mod hero;
mod hud;
mod items;
mod layers;
mod motion;
mod objects;
mod particles;
mod view;
mod visit;

use runegrid::prelude::*;

use crate::campaign::Campaign;
use crate::progress::{self, LevelState, Progress};
use crate::{graphics, sounds};
use hero::Entry;
pub use visit::{LevelFile, Visit};

/// While nothing moves but animated tiles, ten frames a second are enough.
const IDLE_SECONDS: f32 = 0.1;
/// `platforming::install` adds a system that moves the camera. These orders put a system before or after that one.
const BEFORE_CAMERA: i32 = -1;
const AFTER_CAMERA: i32 = 101;
/// This order puts a system before the step of physics.
const BEFORE_PHYSICS: i32 = -1;

/// The scene in which a level is played. If it is opened with an [`Entry`] as its data, the hero comes in that way.
pub struct Play;

impl Scene for Play {
    fn try_start(&mut self, cx: &mut Context) -> runegrid::Result<()> {
        progress::save_and_go_on(cx);
        let progress = *Progress::of(cx);
        let (name, mut level) = Campaign::of(cx).levels[progress.level].clone();

        let usual_entry = Entry::at_rest(progress.checkpoint.unwrap_or(level.spawn()));
        let entry = cx.scenes.data::<Entry>().copied().unwrap_or(usual_entry);
        hero::spawn(cx, entry);
        level.populate(&objects::registry(), &mut cx.world)?;
        items::remove_taken(cx)?;
        for &at in &LevelState::of(cx).used_blocks {
            blocks::use_up(&mut level, at)?;
        }

        cx.resources.insert(view::framing(&level));
        cx.resources.insert(hud::Status::new(name));
        platforming::install(cx, level);
        add_systems(cx);
        if Visit::is_under_way(cx) {
            visit::install(cx, entry);
        }
        sounds::play_level_music(cx, progress.level);
        Ok(())
    }

    /// The engine calls this at intervals and whenever the level closes, so the score and the checkpoint are never lost.
    fn autosave(&mut self, cx: &mut Context) -> runegrid::Result<()> {
        progress::save(cx)?;
        Ok(())
    }
}

fn add_systems(cx: &mut Context) {
    let systems = &mut cx.systems;
    systems.add("note motion", motion::note);
    systems.update.set_order("note motion", BEFORE_PHYSICS);
    systems.add("hero's sounds", motion::play_hero);
    systems.add("presses' sounds", motion::play_presses);
    systems.add("walk", enemies::walk);
    systems.add("crush", enemies::knock_out_crushed);
    systems.add("fight", enemies::fight);
    systems.add("hit blocks", blocks::hit_from_below);
    systems.add("pick up", items::pick_up);
    systems.add("win or die", hero::win_or_die);
    systems.add("ending", ending::open_next_scene);
    systems.add("hero's pose", hero::choose_pose);
    systems.add("particles", particles::fly);
    systems.add("pause or quit", pause_or_quit);
    systems.add("zoom", view::zoom);
    systems.add("framing", view::update_framing);
    systems.add("status", hud::update);
    systems.add("hints", hud::press_clicked_hint);
    systems.add("sleep", sleep_when_still);
    systems.add("poses", graphics::show_poses);
    systems.update.set_order("poses", AFTER_CAMERA);
    systems.add_draw("status", hud::draw);

    // These run while the level is paused, so that it still fits if the screen is resized behind the pause menu.
    systems.add_paused_resize("framing", view::update_framing);
    systems.paused_resize.set_order("framing", BEFORE_CAMERA);
    systems.add_paused_resize("poses", graphics::show_poses);
    systems.paused_resize.set_order("poses", AFTER_CAMERA);
}

fn pause_or_quit(cx: &mut Context) {
    if cx.input.pressed("quit") {
        cx.quit();
    } else if cx.input.pressed("pause") && hero::find(&cx.world).is_some() {
        cx.scenes.push("pause");
    }
}

/// Lets the game sleep while nothing in it would move.
fn sleep_when_still(cx: &mut Context) {
    let is_busy = cx.input.axis("run") != 0.0
        || cx.resources.get::<ending::Ending>().is_some()
        || has_any::<particles::Particle>(&cx.world)
        || has_any::<enemies::Walker>(&cx.world)
        || has_any::<Route>(&cx.world);
    let is_still = |body: &Body| body.velocity == Vec2::ZERO && (body.is_driven || body.is_grounded());
    if !is_busy && cx.world.query::<&Body>().iter().all(is_still) {
        cx.wait_for(IDLE_SECONDS);
    }
}

fn has_any<T: runegrid::hecs::Component>(world: &World) -> bool {
    world.query::<&T>().iter().next().is_some()
}
