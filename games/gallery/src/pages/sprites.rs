//! A walk through a wood at night.

use runegrid::Result;
use runegrid::prelude::*;

use crate::theme::*;

const WOOD: Rect = Rect::new(0, 0, 120, 44);
const CAMP: Point = Point::new(60, 22);

/// A component: it drifts about.
struct Firefly;

pub fn set(cx: &mut Context) -> Result<()> {
    let page = page(cx);
    let walker = cx.world.spawn((Position::at(CAMP + (-5, 1)), Look::new('@', Color::WHITE).z(1)));
    populate(cx);

    let mut map = Node::from(ground(&mut cx.random)).at((2, 1));
    map.shows_entities = true;
    map.attach(behaviours::on_update(move |_, cx| {
        let way = |back: Key, forth: Key| cx.input.presses(forth) as i32 - cx.input.presses(back) as i32;
        let step = (way(Key::Left, Key::Right), way(Key::Up, Key::Down));
        if let Ok(position) = cx.world.query_one_mut::<&mut Position>(walker) {
            *position = Position::at(Rect::from(position.cell() + step).kept_within(WOOD).corner());
        }
    }));
    // The view follows last, so that it is never a step behind.
    map.attach(behaviours::Follow::with_view(walker));
    cx.stage.add_to(page, map)?;

    cx.stage[page].surface.print((2, 18), "Somewhere here are a pond and a ring of stones.", MUTED);
    cx.stage[page].attach(behaviours::on_update(move |page, cx| {
        for zone in cx.world.query::<&Zone>().iter() {
            let (verb, color) = match (zone.entered().contains(&walker), zone.left().contains(&walker)) {
                (true, _) => ("come to", GOLD),
                (_, true) => ("leave", MUTED),
                _ => continue,
            };
            let news = Text::new(format!("You {verb} {}.", zone.name), color)
                .with_effect(Effect::fade_from(TEXT, 0.6));
            cx.stage[page].surface.erase((2, 18, 60, 1));
            cx.stage[page].surface.print_text((2, 18), &news);
        }
    }));
    cx.scripts.every(0.15, |cx| {
        for Position(position) in cx.world.query_mut::<&mut Position>().with::<&Firefly>() {
            *position += vec2(cx.random.fraction() - 0.5, (cx.random.fraction() - 0.5) / 2.0);
        }
    });
    Ok(())
}

fn ground(random: &mut Random) -> Surface {
    let mut map = Surface::new(WOOD.size());
    let light = Gradient::new([0x6b4424, 0x2c3020, 0x12201c, 0x0e181a].map(Color::hex));
    map.update(WOOD, |at, cell| {
        let earth = light.at(((at - CAMP).to_vec2() * vec2(0.5, 1.0)).length() / 14.0);
        let grass =
            if random.chance(0.2) { *random.pick(&[',', '.', '"', '\'']).unwrap_or(&' ') } else { ' ' };
        *cell = Cell::new(grass, earth.mix(GREEN, 0.25).on(earth));
    });
    map.fill_ellipse((70, 23, 24, 8), '~', Color::hex(0x3f78b5).on(Color::hex(0x14305c)));
    map.ellipse((33, 14, 15, 7), '■', MUTED);
    map.set_view((0, 0, 60, 16));
    map
}

fn populate(cx: &mut Context) {
    let places = [
        ("the pond", Rect::new(72, 24, 20, 6)),
        ("the ring of stones", Rect::new(35, 15, 11, 5)),
        ("the fire", Rect::at(CAMP - (3, 2), (7, 4))),
    ];
    cx.world.spawn_batch(places.map(|(name, area)| (Zone::new(name, area),))).for_each(drop);

    let mut flames = Surface::from_text(" ) ( ,  ) \n(() ))((( \n═╪══╪══╪═");
    flames.fill_gradient(flames.area(), [GOLD, Color::hex(0xff8a3d), Color::hex(0x8a5a34)], 90.0);
    let fire = Animation::from_sheet(&flames, (3, 3), 0.5).centered_on((1, 2));
    cx.world.spawn((Position::at(CAMP), Look::animated(fire)));

    for _ in 0..110 {
        let at = Point::new(cx.random.range(WOOD.columns()), cx.random.range(WOOD.rows()));
        let is_clear = |(_, area): &(&str, Rect)| !area.inset(-4).contains(at);
        if places.iter().all(is_clear) {
            let leaves = Color::hex(0x1f5238).mix(Color::hex(0x3f8a50), cx.random.fraction());
            let tree = Text::new(" ▄█▄\n▄███▄\n", leaves) + Text::new("  █", Color::hex(0x4d3626));
            // In front of the walker, who can hide behind it.
            let tree =
                Look::animated(Animation::from(Surface::from_text(tree)).centered_on((2, 2))).z(2 + at.y);
            cx.world.spawn((Position::at(at), tree));
        }
        let glow = Effect::fade([FAINT, GREEN, GOLD], 0.6 + cx.random.fraction()).there_and_back().forever();
        let at = Position::at((cx.random.range(WOOD.columns()), cx.random.range(WOOD.rows())));
        cx.world.spawn((at, Look::new('•', GOLD).z(100).with_effect(glow), Firefly));
    }
}
