//! Tiled's maps and worlds, in XML and in JSON.

use runegrid::prelude::*;
use runegrid::tiles::MapWorld;

use crate::support::InputFiles;

pub fn read(input: &[u8]) -> runegrid::Result<()> {
    let files = InputFiles::new(input);
    let world = MapWorld::load(&files, "main")?;
    let map = world.load_level(&files, 0)?;
    if let Some(arrival) = world.arrival(0, vec2(map.extent().max.x, 0.5)) {
        play(world.load_level(&files, arrival.level)?)?;
    }
    play(map)
}

fn play(map: Map) -> runegrid::Result<()> {
    let mut camera = map.camera(Size::new(20, 8));
    camera.center = map.extent().center();
    let mut sprites = Vec::new();
    map.draw(&camera, 1.5, &mut sprites);

    // A map may be valid, and yet not be a platformer's level.
    let Ok(mut level) = Level::new(map) else { return Ok(()) };
    let mut registry = Registry::default();
    registry.prefab("coin", |_, _| ());
    let mut world = World::new();
    level.populate(&registry, &mut world)?;
    world.spawn((Body::new(level.spawn(), Vec2::ONE),));
    Physics::default().step(&mut world, &level, 0.1)?;
    Ok(())
}

const XML: &str = r##"<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" backgroundcolor="#102030">
<tileset firstgid="1" tilewidth="8" tileheight="8" margin="0" spacing="0"><tileoffset x="0" y="1"/><image source="a.png" trans="ff00ff"/>
<tile id="0" type="solid"><animation><frame tileid="0" duration="90"/><frame tileid="1" duration="10"/></animation></tile>
<tile id="1" class="slope"><objectgroup><object x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup></tile></tileset>
<group offsetx="1" opacity="0.5"><layer name="Ground" width="2" height="2"><data encoding="csv">0,0,1,2147483650</data></layer></group>
<imagelayer parallaxx="0.5" repeatx="1" tintcolor="#80ff0000"><image source="a.png"/></imagelayer>
<objectgroup name="Things"><object id="1" type="player" x="1" y="2" width="3" height="4" rotation="0"/><object gid="2" type="coin" x="0" y="8"/>
<object template="other" x="4" y="4"><properties><property name="n" type="int" value="3"/></properties></object></objectgroup></map>"##;

const JSON: &str = r#"{"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd", "hexsidelength": 4, "infinite": true,
"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "renderorder": "left-up", "tilesets": [{"firstgid": 1, "source": "other"}],
"layers": [{"type": "tilelayer", "name": "a", "encoding": "base64", "chunks": [{"x": -16, "y": 0, "width": 1, "height": 1, "data": "AQAAAA=="}]},
{"type": "objectgroup", "objects": [{"x": 1, "y": 1, "polyline": [{"x": 0, "y": 0}, {"x": 5, "y": 5}]}]}],
"properties": [{"name": "a", "type": "class", "value": {"b": 1.5}}]}"#;

const XML_TEMPLATE: &str =
    r#"<template><object type="solid"><polygon points="0,0 9,9 0,9"/></object></template>"#;

const JSON_TILESET: &str = r#"{"tilewidth": 8, "tileheight": 8, "tiles": [{"id": 0, "image": "a.png", "x": 0, "y": 0, "width": 8, "height": 8}]}"#;

const WORLD: &str = r#"{"maps": [{"fileName": "other", "x": 0, "y": 0}, {"fileName": "other", "x": 16, "y": 0}], "type": "world"}"#;

pub fn seeds() -> Vec<Vec<u8>> {
    let compressed =
        XML.replace(r#""csv">0,0,1,2147483650"#, r#""base64" compression="zlib">eJxjYIAARigNAAAYAAI="#);
    let isometric = XML.replace("orthogonal", "isometric");
    let staggered = XML.replace("orthogonal", "staggered");
    let oblique = XML.replace(r#""orthogonal""#, r#""oblique" skewx="3" skewy="-1""#);
    let latin = format!(r#"<?xml version="1.0" encoding="ISO-8859-1"?>{XML}"#);
    let without_template = XML.replace(r#"template="other""#, r#"opacity="0.5""#);
    vec![
        InputFiles::join(XML, XML_TEMPLATE),
        InputFiles::join(JSON, JSON_TILESET),
        InputFiles::join(&compressed, XML_TEMPLATE),
        InputFiles::join(&isometric, XML_TEMPLATE),
        InputFiles::join(&staggered, XML_TEMPLATE),
        InputFiles::join(&oblique, XML_TEMPLATE),
        InputFiles::join(&latin, XML_TEMPLATE),
        InputFiles::join(WORLD, &without_template),
    ]
}
