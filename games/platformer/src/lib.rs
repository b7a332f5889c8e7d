//! A platformer that plays any Tiled level: run, jump, pick up coins and reach the goal.

mod hud;
mod looks;

use runegrid::prelude::*;
use runegrid::tiles::Tile;

use hud::Hud;
use looks::Looks;

/// Narrower and lower than a tile, so that it fits through any gap.
const PLAYER_SIZE: Vec2 = vec2(0.7, 0.9);
/// How far the player may get from the middle of the screen before the camera follows, in tiles.
const CAMERA_SLACK: Vec2 = vec2(1.5, 1.5);
/// How far below the level a fall ends, in tiles.
const PIT_DEPTH: f32 = 3.0;
/// While nothing moves but animations, ten frames a second are enough.
const IDLE_SECONDS: f32 = 0.1;
const MOST_ZOOM: i32 = 64;

/// The level that is built in.
pub fn meadow() -> runegrid::Result<Level> {
    let assets = Embedded::new()
        .with("meadow.tmx", include_bytes!("../assets/meadow.tmx"))
        .with("tiles.png", include_bytes!("../assets/tiles.png"))
        .with("sky.png", include_bytes!("../assets/sky.png"))
        .with("hills.png", include_bytes!("../assets/hills.png"));
    Ok(Level::new(Map::load(&assets, "meadow.tmx")?)?)
}

/// A component: something to pick up.
#[derive(Clone, Copy)]
struct Coin {
    bounds: Bounds,
    /// Its art, if the map gives it any.
    tile: Option<Tile>,
}

/// A component: which way the player looks.
struct Facing(Flip);

/// The game, as one scene.
pub struct Platformer {
    level: Level,
    coins: Vec<Coin>,
    physics: Physics,
    camera: Camera,
    /// Columns to a tile, once the player has chosen.
    zoom: Option<i32>,
    started: f64,
    looks: Looks,
    hud: Hud,
}

impl Platformer {
    /// A game of `level`, with `name` in its status line.
    pub fn new(mut level: Level, name: &str) -> runegrid::Result<Self> {
        let coins = level.take(Role::Coin).into_iter().map(|(bounds, tile)| Coin {
            bounds: if tile.is_some() { bounds } else { Bounds::at(bounds.center() - 0.5, Vec2::ONE) },
            tile,
        });
        let looks = Looks::load(level.map())?;
        Ok(Self {
            coins: coins.collect(),
            level,
            physics: Physics::default(),
            camera: Camera::new((0, 0), 1.0),
            zoom: None,
            started: 0.0,
            looks,
            hud: Hud::new(name),
        })
    }

    fn restart(&mut self, cx: &mut Context) {
        cx.world.clear();
        cx.world.spawn((self.new_body(), Controller::default(), Facing(Flip::empty())));
        self.coins.iter().for_each(|&coin| _ = cx.world.spawn((coin,)));
        self.camera.center = self.level.spawn() - vec2(0.0, 2.0);
        self.started = cx.time.seconds();
        self.hud.restart(self.coins.len());
    }

    fn new_body(&self) -> Body {
        Body::new(self.level.spawn(), PLAYER_SIZE)
    }

    /// Moves the player, and gives the body as it then is.
    fn move_player(&mut self, cx: &mut Context) -> Option<Body> {
        let controls = Controls {
            run: cx.input.axis("run"),
            jump: cx.input.pressed("jump"),
            jump_released: cx.abilities.key_releases && cx.input.released("jump"),
        };
        for (body, controller, facing) in cx.world.query_mut::<(&mut Body, &mut Controller, &mut Facing)>() {
            controller.steer(body, controls, &self.physics, cx.time.delta);
            if controls.run != 0.0 {
                facing.0.set(Flip::HORIZONTAL, controls.run < 0.0);
            }
        }
        self.physics.step(&mut cx.world, &self.level, cx.time.delta);

        let body = cx.world.query_mut::<&mut Body>().into_iter().next()?;
        // A graze is forgiven.
        let hurt = self.level.touches(body.bounds().grown(Vec2::splat(-0.2)), Role::Hazard);
        if hurt || body.position.y > self.level.bounds().max.y + PIT_DEPTH {
            *body = self.new_body();
            if cx.input.is_latched("run") {
                cx.input.release_all();
            }
        }
        Some(*body)
    }

    fn collect_coins(&mut self, world: &mut World, player: Bounds) {
        let touched = |(entity, coin): (Entity, &Coin)| coin.bounds.overlaps(player).then_some(entity);
        while let Some(coin) = world.query_mut::<(Entity, &Coin)>().into_iter().find_map(touched) {
            _ = world.despawn(coin);
            self.hud.add_coin();
        }
    }

    fn aim_camera(&mut self, cx: &Context) {
        let step = i32::from(cx.input.pressed("zoom in")) - i32::from(cx.input.pressed("zoom out"));
        if step != 0 {
            self.zoom = Some((self.camera.scale.x as i32 + step).clamp(1, MOST_ZOOM));
        }
        let (map, screen) = (self.level.map(), Hud::play_area(cx.screen.size()));
        let fitted = self.zoom.map_or_else(|| map.camera(screen), |zoom| map.camera_at_zoom(screen, zoom));
        self.camera = Camera { center: self.camera.center, ..fitted.for_host(cx.abilities) };
        for body in cx.world.query::<&Body>().iter() {
            let slack = CAMERA_SLACK.min(self.camera.view().size() / 8.0);
            self.camera.follow(body.position - vec2(0.0, 0.5), slack);
            // The top of the level is open, so the view may follow a jump above it.
            let mut world = self.level.bounds();
            world.min.y = world.min.y.min(body.position.y - 2.0);
            self.camera.keep_within(world);
        }
    }
}

impl Scene for Platformer {
    fn start(&mut self, cx: &mut Context) {
        let run = Axis::new([Key::Left, 'a'.into()], [Key::Right, 'd'.into()]);
        cx.input.bind_axis("run", run.stopped_by([Key::Down, 's'.into()]).carried_by("jump"));
        cx.input.bind("jump", [Key::Space, Key::Up, 'w'.into()]);
        cx.input.bind("zoom in", ['+', '=']);
        cx.input.bind("zoom out", ['-']);
        cx.input.bind("restart", ['r']);
        cx.input.bind("quit", [Key::Escape, 'q'.into()]);
        cx.set_title("Runegrid");
        self.restart(cx);
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed("quit") {
            cx.quit();
        }
        if cx.input.pressed("restart") {
            cx.input.release_all();
            self.restart(cx);
        }
        if self.hud.has_won() {
            cx.wait();
        } else if let Some(player) = self.move_player(cx) {
            self.collect_coins(&mut cx.world, player.bounds());
            if self.level.touches(player.bounds(), Role::Goal) {
                self.hud.win(cx.time.seconds() - self.started);
            } else if player.grounded && player.velocity == Vec2::ZERO && cx.input.axis("run") == 0.0 {
                cx.wait_for(IDLE_SECONDS);
            }
        }
        self.aim_camera(cx);
        self.hud.show(&mut cx.screen, cx.input.is_latched("run"));
    }

    fn draw(&self, cx: &mut DrawContext) {
        self.looks.draw_level(cx, self.level.map(), &self.camera);
        for coin in cx.world.query::<&Coin>().iter() {
            let own_art = coin.tile.and_then(|tile| self.level.map().tile_art(tile, cx.time.seconds()));
            let art = own_art.unwrap_or_else(|| self.looks.coin(cx, &self.camera));
            cx.sprites.push(Sprite::new(art, self.camera.project(coin.bounds)));
        }
        for (body, facing) in cx.world.query::<(&Body, &Facing)>().iter() {
            let tile = Bounds::at(self.camera.snap(body.position) - vec2(0.5, 1.0), Vec2::ONE);
            let art = self.looks.player(cx, &self.camera, body);
            cx.sprites.push(Sprite { flip: facing.0, ..Sprite::new(art, self.camera.project(tile)) });
        }
    }
}
