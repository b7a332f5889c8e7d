//! One effect to a line, a log whose effects scroll with it, and a pond.

use runegrid::Result;
use runegrid::prelude::*;

use crate::theme::{
    BLUE, FAINT, GOLD, GREEN, MUTED, NIGHT, PANEL, ROSE, TEAL, TEXT, VIOLET, add_page, heading, sheet,
};

const FOES: [&str; 5] = ["bat", "orc", "wisp", "slime", "ghoul"];
/// The glyphs of a wave, from its trough to its crest.
const WAVE_GLYPHS: [char; 4] = ['·', '∙', '•', '●'];

pub fn set_stage(cx: &mut Context) -> Result<()> {
    let page = add_page(cx);
    let canvas = &mut cx.stage[page].surface;
    heading(canvas, (2, 1), 30, "Effects");
    paint_samples(&mut canvas.region((2, 2, 30, 8)));
    heading(canvas, (35, 1), 27, "They scroll along");
    heading(canvas, (2, 11), 60, "Custom");

    let log = cx.stage.add_to(page, Node::from(sheet((27, 8), PANEL)).at((35, 2)))?;
    for _ in 0..7 {
        log_hit(log, cx);
    }
    cx.scripts.every(0.9, move |cx| log_hit(log, cx));

    let mut pond = Node::from(sheet((60, 7), NIGHT)).at((2, 12));
    pond.surface.fill(pond.surface.area(), '·', FAINT);
    ripple(&mut pond.surface, Point::new(30, 3));
    pond.attach(behaviours::on_mouse(|pond, mouse, cx| {
        if let Gesture::Press(_) = mouse.gesture {
            ripple(&mut cx.stage[pond].surface, mouse.at);
        }
        // The gesture is not consumed.
        false
    }));
    cx.stage.add_to(page, pond)?;
    Ok(())
}

fn paint_samples(canvas: &mut Canvas) {
    let pulse = Effect::fade_to(ROSE, 0.8).eased(Ease::InOut(Curve::Sine)).there_and_back();
    let alarm = Effect::blink_to(NIGHT.on(GOLD), 0.1).times(3).then(Effect::fade_from(GOLD, 1.0)).after(1.0);
    let glow = Effect::fade_to(Gradient::from(VIOLET).behind(), 1.2).there_and_back().forever();
    let samples = [
        ("Blink", "Insert coin", Effect::blink(0.5)),
        ("Blink to", " Select me ", Effect::blink_to(NIGHT.on(TEAL), 0.7)),
        ("Glyph", "o o o o o o", Effect::blink_glyph('~', 0.6)),
        ("Recolour", "Poisoned", Effect::recolor(GREEN)),
        ("Fade", "████████████", Effect::fade([ROSE, GOLD, GREEN, BLUE, VIOLET, ROSE], 4.0).forever()),
        ("Pulse", "♥ ♥ ♥ ♥ ♥ ♥", pulse.forever()),
        ("Sequence", " Level up! ", alarm.forever()),
        ("Parallel", " Enchanted ", Effect::parallel([glow, Effect::blink_to(GOLD, 0.3)])),
    ];
    for (row, (name, sample, effect)) in samples.into_iter().enumerate() {
        canvas.print((0, row as i32), name, MUTED);
        canvas.print_text((12, row as i32), Text::from(sample).with_effect(effect));
    }
}

fn log_hit(log: NodeId, cx: &mut Context) {
    let foe = FOES[cx.random.range(0..FOES.len())];
    let damage = cx.random.range(2..20);
    let result = if damage >= 15 {
        Text::new("Critical!", GOLD).with_effect(Effect::blink_to(ROSE, 0.25))
    } else {
        Text::from(format!(" {damage} ")).with_effect(Effect::fade_from(NIGHT.on(ROSE), 2.5))
    };
    let line = Text::new(format!("\nThe {foe} hits: "), MUTED) + result;
    cx.stage[log].writer().write_text(&line);
}

fn ripple(pond: &mut Surface, source: Point) {
    let colors = Gradient::new([FAINT, BLUE, TEAL, TEXT]);
    let rings = Effect::custom(f32::INFINITY, move |cell, moment| {
        // The distance is measured in rows. A column is half as wide as a row is high.
        let distance = ((moment.at - source).to_vec2() * vec2(0.5, 1.0)).length();
        let height = wave_height(distance, moment.seconds as f32);
        let glyph = WAVE_GLYPHS[(height * 3.9) as usize];
        *cell = Cell::new(glyph, colors.at(height).on(NIGHT.mix(BLUE, height / 5.0)));
    });
    pond.add_effect(pond.area(), rings);
}

/// Returns the height of the water, from 0 to 1. The waves spread by 7 rows a second, and grow weaker as they go.
fn wave_height(distance: f32, seconds: f32) -> f32 {
    let behind_front = 7.0 * seconds + 3.0 - distance;
    if behind_front < 0.0 {
        return 0.0;
    }
    (behind_front * 0.5).sin().powi(4) / (1.0 + distance / 14.0)
}
