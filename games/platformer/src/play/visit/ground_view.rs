//! In an author's level, telling what has been taken as the ground.

use runegrid::prelude::*;

use super::{Visit, overlay};
use crate::play::hero;

/// For how long after a level starts its notice shows.
const NOTICE_SECONDS: f64 = 10.0;

/// A resource: what the player should know about the level's ground.
pub struct Notice(pub String);

/// Says so if the ground is a guess, or how to keep ground that the player has just chosen, or else what the map lacks.
pub fn add_notice(cx: &mut Context) {
    let Some(level) = cx.resources.get::<Level>() else { return };
    let Some(visit) = cx.services.get::<Visit>() else { return };
    let chosen = &visit.current.file.solid_layers;
    if level.ground_is_guessed() {
        let layers: Vec<_> = level.ground_layers().map(|layer| format!("\"{}\"", layer.name)).collect();
        let key = cx.input.label("ground");
        let text =
            format!("Nothing names the ground, so {} is taken for it. {key} chooses.", layers.join(", "));
        cx.resources.insert(Notice(text));
    } else if *chosen != visit.first.solid_layers && !chosen.is_empty() {
        let flags: Vec<_> = chosen.iter().map(|name| format!("--solid \"{name}\"")).collect();
        cx.resources.insert(Notice(format!("For this ground next time, add {}", flags.join(" "))));
    } else if let Some(warning) = level.map().warnings.first() {
        cx.resources.insert(Notice(warning.to_string()));
    }
}

/// A system: takes the notice away after a while, and opens the menu of layers when its key is pressed.
pub fn update(cx: &mut Context) {
    let is_asked_for = cx.input.pressed("ground") && hero::find(&cx.world).is_some();
    if is_asked_for || cx.time.seconds() > NOTICE_SECONDS {
        cx.resources.remove::<Notice>();
    }
    if is_asked_for && let Some(&camera) = cx.resources.get::<Camera>() {
        cx.scenes.push("ground").with(camera);
    }
}

/// A draw system: shows what is solid during play, if the player has asked for that.
pub fn draw(cx: &mut DrawContext) {
    let is_wanted =
        cx.services.get::<Visit>().is_some_and(|visit| visit.shows_ground && !visit.is_choosing_ground);
    if is_wanted
        && let Some(level) = cx.resources.get::<Level>()
        && let Some(camera) = cx.resources.get::<Camera>()
    {
        overlay::draw(cx, level, camera);
    }
}
