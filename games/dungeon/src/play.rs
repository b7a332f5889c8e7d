//! The scene in which a run is played: keys and the mouse become commands.

use runegrid::prelude::*;
use runegrid::{Result, entities_at};

use crate::floor::{KnownFloor, Tile};
use crate::generate::MAX_DEPTH;
use crate::rules::{BOLT_COST, Command, TOO_LITTLE_MANA};
use crate::run::{Ending, Run};
use crate::things::{Fighter, fighter_at, registry};
use crate::view::{self, FIRE};
use crate::windows::Windows;
use crate::{hud, keys, sounds};

/// The ticks between the hero's steps on the way to a clicked cell.
const TICKS_PER_STEP: u64 = 3;

/// The scene in which the dungeon is played. If it is opened with a [`Save`] as its data it continues that run, and otherwise
/// it begins a new one. The [`Run`] is kept in the scene's resources.
#[derive(Default)]
pub struct Play {
    /// The cell at which the firebolt is aimed, or `None` if the player is not aiming.
    aim: Option<Point>,
    /// The remaining path of a run or to a clicked cell, in reverse, so that `pop` returns the next step.
    path: Vec<Point>,
    /// The map cell under the mouse. A key clears this until the mouse is used again.
    hovered: Option<Point>,
    windows: Windows,
    /// The error of the last save, kept so that the same error is not logged again at each attempt.
    save_error: Option<String>,
}

impl Scene for Play {
    fn try_start(&mut self, cx: &mut Context) -> Result<()> {
        let run = match cx.scenes.data::<Save>().cloned() {
            Some(save) => {
                let mut run = Run::resume(cx, &save)?;
                view::look_around(&mut run, cx);
                run
            }
            None => self.begin_run(cx)?,
        };
        play_music(&run, cx);
        cx.resources.insert(run);
        // The debug inspector needs the registry in order to show the game's own components.
        cx.resources.insert(registry());
        Ok(())
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        let hints =
            if self.aim.is_some() { keys::aiming_hints(&cx.input) } else { keys::walking_hints(&cx.input) };
        hud::show_hints(ui, cx.screen.size(), &hints);

        let result = with_run(cx, |run, cx| match self.windows.show(ui, run, cx) {
            Some(command) => self.act(run, cx, command),
            None => Ok(()),
        });
        if let Err(error) = result {
            cx.fail(error);
        }
    }

    fn try_update(&mut self, cx: &mut Context) -> Result<()> {
        with_run(cx, |run, cx| {
            self.handle_input(run, cx)?;
            self.show(run, cx);
            Ok(())
        })?;
        if self.path.is_empty() {
            cx.wait();
        }
        Ok(())
    }

    /// The engine calls this at intervals, and whenever the scene closes.
    fn autosave(&mut self, cx: &mut Context) -> Result<()> {
        if self.windows.quits_without_saving {
            return Ok(());
        }
        with_run(cx, |run, cx| self.save(run, cx))
    }
}

/// Takes the run out of the resources while `work` runs, so that it can change both the run and the context.
fn with_run(cx: &mut Context, work: impl FnOnce(&mut Run, &mut Context) -> Result<()>) -> Result<()> {
    let mut run = cx.resources.remove::<Run>().expect("the scene has a run from its start");
    let result = work(&mut run, cx);
    cx.resources.insert(run);
    result
}

impl Play {
    fn begin_run(&mut self, cx: &mut Context) -> Result<Run> {
        let map = cx.stage.add(view::map_node(cx));
        let marks = cx.stage.add_layer(map)?;
        cx.stage[marks].name = view::MARKS.into();

        let mut run = Run::begin(cx);
        view::look_around(&mut run, cx);
        self.save_and_go_on(&mut run, cx);
        Ok(run)
    }

    fn handle_input(&mut self, run: &mut Run, cx: &mut Context) -> Result<()> {
        if cx.input.any_pressed() {
            self.path.clear();
        }
        for action in cx.input.actions() {
            self.hovered = None;
            match self.aim {
                Some(aim) => self.handle_action_while_aiming(run, cx, &action, aim)?,
                None => self.handle_action(run, cx, &action)?,
            }
        }
        if cx.input.events().iter().any(|event| matches!(event, Event::Mouse(_))) {
            self.handle_mouse(run, cx)?;
        }
        if cx.time.tick.is_multiple_of(TICKS_PER_STEP) {
            self.walk(run, cx)?;
        }
        Ok(())
    }

    fn handle_action(&mut self, run: &mut Run, cx: &mut Context, action: &str) -> Result<()> {
        if let Some(step) = keys::step_of(action) {
            return self.act(run, cx, Command::Step(step));
        }
        if let Some(step) = keys::run_of(action) {
            return self.start_running(run, cx, step);
        }
        match action {
            "save" => self.save_and_say_so(run, cx),
            "fire" if run.mana < BOLT_COST => run.refuse(cx, TOO_LITTLE_MANA),
            "fire" => {
                let nearest = monster_cells(run, &cx.world).first().copied();
                self.aim = Some(nearest.unwrap_or(run.hero_cell(&cx.world)));
            }
            "confirm" => self.act(run, cx, Command::Descend)?,
            "wait" => self.act(run, cx, Command::Wait)?,
            "pack" => self.windows.shows_pack = true,
            "menu" => self.windows.shows_menu = true,
            _ => {}
        }
        Ok(())
    }

    fn handle_action_while_aiming(
        &mut self,
        run: &mut Run,
        cx: &mut Context,
        action: &str,
        aim: Point,
    ) -> Result<()> {
        if let Some(step) = keys::step_of(action).or_else(|| keys::run_of(action)) {
            if run.floor.tiles.area().contains(aim + step) {
                self.aim = Some(aim + step);
            }
            return Ok(());
        }
        match action {
            "fire" | "confirm" => self.act(run, cx, Command::Bolt(aim))?,
            "next" => self.aim = Some(next_target(&monster_cells(run, &cx.world), aim)),
            "menu" => self.aim = None,
            _ => self.handle_action(run, cx, action)?,
        }
        Ok(())
    }

    fn handle_mouse(&mut self, run: &mut Run, cx: &mut Context) -> Result<()> {
        self.hovered = cx.stage.find(view::MAP).and_then(|map| cx.mouse_over(map));
        let Some(at) = self.hovered else { return Ok(()) };
        let is_left_click = cx.input.pressed(MouseButton::Left);
        let is_right_click = cx.input.pressed(MouseButton::Right);

        if self.aim.is_some() {
            if is_right_click {
                self.aim = None;
            } else if is_left_click {
                self.act(run, cx, Command::Bolt(at))?;
            } else {
                self.aim = Some(at);
            }
        } else if is_right_click {
            self.act(run, cx, Command::Bolt(at))?;
        } else if is_left_click {
            self.go_to(run, cx, at)?;
        }
        Ok(())
    }

    /// Starts to walk to a cell that was clicked. A click on the hero takes the stairs, or waits.
    fn go_to(&mut self, run: &mut Run, cx: &mut Context, goal: Point) -> Result<()> {
        let here = run.hero_cell(&cx.world);
        if goal == here {
            let command =
                if run.floor.tiles[here] == Tile::Stairs { Command::Descend } else { Command::Wait };
            return self.act(run, cx, command);
        }
        self.path = find_path(&KnownFloor(&run.floor), here, goal).unwrap_or_default();
        self.path.reverse();
        self.walk(run, cx)
    }

    /// Starts to walk in a straight line. Against a wall or a foe, this is one ordinary step.
    fn start_running(&mut self, run: &mut Run, cx: &mut Context, step: Point) -> Result<()> {
        self.path = straight_path(run, &cx.world, step);
        self.path.reverse();
        self.walk(run, cx)
    }

    /// Takes the next step of the path, and stops there if a monster is in sight.
    fn walk(&mut self, run: &mut Run, cx: &mut Context) -> Result<()> {
        let Some(next) = self.path.pop() else { return Ok(()) };
        let is_blocked = fighter_at(&cx.world, next).is_some();
        let step = next - run.hero_cell(&cx.world);
        self.act(run, cx, Command::Step(step))?;
        if is_blocked || !run.monsters_in_sight(&cx.world).is_empty() {
            self.path.clear();
        }
        Ok(())
    }

    fn act(&mut self, run: &mut Run, cx: &mut Context, command: Command) -> Result<()> {
        let depth_before = run.depth;
        let ending_before = run.ending;
        let health_before = hero_health(run, &cx.world);
        run.act(cx, command)?;
        if hero_health(run, &cx.world) < health_before {
            cx.input.rumble(0.5, 0.15);
        }
        view::look_around(run, cx);
        sounds::listen_from(cx, run.hero_cell(&cx.world));
        self.aim = None;
        if run.depth != depth_before || run.ending != ending_before {
            play_music(run, cx);
            self.save_and_go_on(run, cx);
        }
        Ok(())
    }

    fn save_and_say_so(&mut self, run: &mut Run, cx: &mut Context) {
        // `save` shows any error in the log.
        if self.save(run, cx).is_ok() {
            run.say(Text::from("The run is saved."));
        }
    }

    fn save_and_go_on(&mut self, run: &mut Run, cx: &mut Context) {
        // `save` shows any error in the log, and the next autosave tries again.
        _ = self.save(run, cx);
    }

    /// Saves the run. An error is shown in the log as well as returned.
    fn save(&mut self, run: &mut Run, cx: &mut Context) -> Result<()> {
        let Err(error) = run.save(cx) else {
            self.save_error = None;
            return Ok(());
        };
        let message = format!("Not saved: {error}.");
        if self.save_error.as_ref() != Some(&message) {
            run.say(Text::new(&message, Color::PINK));
            self.save_error = Some(message);
            // An autosave comes between ticks, and the game must wake to show this.
            cx.wake_in(0);
        }
        Err(error.into())
    }

    fn show(&self, run: &Run, cx: &mut Context) {
        // The map follows an aim that is moved with the keys, but must not scroll away beneath the mouse.
        let focus = match self.aim {
            Some(aim) if self.hovered.is_none() => aim,
            _ => run.hero_cell(&cx.world),
        };
        view::scroll_map(cx, hud::map_room(cx), focus);
        self.show_aim(run, cx);

        hud::show(run, cx);
        if let Some(at) = self.hovered
            && self.path.is_empty()
        {
            hud::tooltip(run, cx, at);
        }
    }

    fn show_aim(&self, run: &Run, cx: &mut Context) {
        let Ok(node) = cx.stage.named(view::MARKS) else { return };
        let marks = &mut node.surface;
        marks.resize(run.floor.size());
        marks.clear();
        let Some(aim) = self.aim else { return };

        let tint = |color: Color, alpha| Style::new().background(color.with_alpha(alpha));
        if let Ok(path) = run.bolt_path(&cx.world, aim) {
            for at in path {
                marks.fill(at, Keep, tint(FIRE, 70));
            }
            marks.fill(aim, Keep, tint(FIRE, 110));
        } else {
            marks.fill(aim, Keep, tint(Color::GRAY, 110));
        }
        if cx.abilities.colors == ColorDepth::None {
            marks.put(aim, 'X', Color::WHITE);
        }
    }
}

/// Plays the music of the run's floor, or the jingle of its ending.
fn play_music(run: &Run, cx: &mut Context) {
    match run.ending {
        Some(Ending::Victory) => cx.sound.music("victory").once(),
        Some(Ending::Death) => cx.sound.music("death").once(),
        None if run.depth == MAX_DEPTH => cx.sound.music("dragon"),
        None => cx.sound.music("floors"),
    };
}

fn hero_health(run: &Run, world: &World) -> i32 {
    world.get::<&Fighter>(run.hero).map_or(0, |hero| hero.health)
}

/// The cells from the hero on by `step`, up to a wall, the stairs, a thing on the floor, or a way that opens to one side.
fn straight_path(run: &Run, world: &World, step: Point) -> Vec<Point> {
    let is_open = |at: Point| run.floor.tiles.get(at).is_some_and(|tile| *tile != Tile::Wall);
    let sides = [Point::new(-step.y, step.x), Point::new(step.y, -step.x)];
    let mut at = run.hero_cell(world) + step;
    let mut path = vec![at];
    while is_open(at) && is_open(at + step) {
        let has_opening = sides.iter().any(|&side| is_open(at + side) && !is_open(at + side - step));
        let has_thing = !entities_at(world, at).is_empty();
        if has_opening || has_thing || run.floor.tiles[at] == Tile::Stairs {
            break;
        }
        at += step;
        path.push(at);
    }
    path
}

/// The cells of the monsters in sight, nearest first.
fn monster_cells(run: &Run, world: &World) -> Vec<Point> {
    run.monsters_in_sight(world).into_iter().map(|(_, at)| at).collect()
}

/// Returns the target after `aim`, wrapping round at the end. Returns `aim` if there are no targets.
fn next_target(targets: &[Point], aim: Point) -> Point {
    match targets.iter().position(|&target| target == aim) {
        Some(index) => targets[(index + 1) % targets.len()],
        None => targets.first().copied().unwrap_or(aim),
    }
}
