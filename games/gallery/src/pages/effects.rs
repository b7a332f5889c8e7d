//! One effect to a line, a log whose effects scroll with it, and a pond.

use runegrid::Result;
use runegrid::prelude::*;

use crate::theme::*;

pub fn set(cx: &mut Context) -> Result<()> {
    let page = page(cx);
    let canvas = &mut cx.stage[page].surface;
    heading(canvas, (2, 1), 30, "Effects");
    for (y, (name, sample, effect)) in (2..).zip(samples()) {
        canvas.print((2, y), name, MUTED);
        canvas.print_text((14, y), &Text::from(sample).with_effect(effect));
    }
    heading(canvas, (35, 1), 27, "They scroll along");
    heading(canvas, (2, 11), 60, "Custom");

    let log = cx.stage.add_to(page, Node::from(sheet((27, 8), PANEL)).at((35, 2)))?;
    (0..7).for_each(|_| report(log, cx));
    cx.scripts.every(0.9, move |cx| report(log, cx));

    let mut pond = Node::from(sheet((60, 7), NIGHT)).at((2, 12));
    pond.surface.fill(pond.surface.area(), '·', FAINT);
    ripple(&mut pond.surface, Point::new(30, 3));
    pond.attach(behaviours::on_mouse(|pond, mouse, cx| {
        if let Gesture::Press(_) = mouse.gesture {
            ripple(&mut cx.stage[pond].surface, mouse.at);
        }
        false
    }));
    cx.stage.add_to(page, pond)?;
    Ok(())
}

fn samples() -> [(&'static str, &'static str, Effect); 8] {
    let pulse = Effect::fade_to(ROSE, 0.8).eased(Ease::InOut(Curve::Sine)).there_and_back();
    let alarm = Effect::blink_to(NIGHT.on(GOLD), 0.1).times(3).then(Effect::fade_from(GOLD, 1.0)).after(1.0);
    let glow = Effect::fade_to(Gradient::from(VIOLET).behind(), 1.2).there_and_back().forever();
    [
        ("Blink", "Insert coin", Effect::blink(0.5)),
        ("Blink to", " Select me ", Effect::blink_to(NIGHT.on(TEAL), 0.7)),
        ("Glyph", "o o o o o o", Effect::blink_glyph('~', 0.6)),
        ("Recolour", "Poisoned", Effect::recolor(GREEN)),
        ("Fade", "████████████", Effect::fade([ROSE, GOLD, GREEN, BLUE, VIOLET, ROSE], 4.0).forever()),
        ("Pulse", "♥ ♥ ♥ ♥ ♥ ♥", pulse.forever()),
        ("Sequence", " Level up! ", alarm.forever()),
        ("Parallel", " Enchanted ", Effect::parallel([glow, Effect::blink_to(GOLD, 0.3)])),
    ]
}

fn report(log: NodeId, cx: &mut Context) {
    let foe = *cx.random.pick(&["bat", "orc", "wisp", "slime", "ghoul"]).unwrap_or(&"rat");
    let (damage, flash) = (cx.random.range(2..20), Effect::fade_from(NIGHT.on(ROSE), 2.5));
    let news = match damage {
        15.. => Text::new("Critical!", GOLD).with_effect(Effect::blink_to(ROSE, 0.25)),
        _ => Text::from(format!(" {damage} ")).with_effect(flash),
    };
    cx.stage[log].writer().write_text(&(Text::new(format!("\nThe {foe} hits: "), MUTED) + news));
}

fn ripple(pond: &mut Surface, source: Point) {
    let colors = Gradient::new([FAINT, BLUE, TEAL, TEXT]);
    let rings = Effect::custom(f32::INFINITY, move |cell, moment| {
        let distance = ((moment.at - source).to_vec2() * vec2(0.5, 1.0)).length();
        let phase = 7.0 * moment.seconds as f32 + 3.0 - distance;
        let height = if phase < 0.0 { 0.0 } else { (phase * 0.5).sin().powi(4) / (1.0 + distance / 14.0) };
        *cell = Cell::new(
            ['·', '∙', '•', '●'][(height * 3.9) as usize],
            colors.at(height).on(NIGHT.mix(BLUE, height / 5.0)),
        );
    });
    pond.add_effect(pond.area(), rings);
}
