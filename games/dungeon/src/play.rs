//! The scene in which a run is played: keys and the mouse become deeds.

use runegrid::prelude::*;

use crate::floor::Known;
use crate::hud::{self, Windows};
use crate::rules::{BOLT_COST, Deed, FIRE, fighter_at};
use crate::run::Run;
use crate::{MOVES, view};

/// A click walks a step in this many ticks.
const TICKS_A_STEP: u64 = 3;

/// It may be opened with a [`Save`] to go on from. Between its turns, its [`Run`] is among the scene's resources.
#[derive(Default)]
pub struct Play {
    /// Where the firebolt is aimed, while it is.
    aim: Option<Point>,
    /// The cells that a click has left to walk, last first.
    way: Vec<Point>,
    /// The cell of the map that the mouse has come to since the last key.
    hovered: Option<Point>,
    windows: Windows,
    /// Why the last save failed. The player is told once, and not at each try.
    save_fault: Option<String>,
}

/// Lends the run beside the context.
fn with_run(cx: &mut Context, work: impl FnOnce(&mut Run, &mut Context)) {
    if let Some(mut run) = cx.resources.remove::<Run>() {
        work(&mut run, cx);
        cx.resources.insert(run);
    }
}

impl Play {
    fn act(&mut self, run: &mut Run, cx: &mut Context, deed: Deed) {
        let before = (run.depth, run.outcome);
        run.act(cx, deed);
        view::look_around(run, cx);
        self.aim = None;
        if (run.depth, run.outcome) != before {
            // The player has been told of a failure, and the next autosave tries again.
            _ = self.save(run, cx);
        }
    }

    /// Saves the run, and says in its log if that fails.
    fn save(&mut self, run: &mut Run, cx: &mut Context) -> Result<(), SaveError> {
        let saved = run.save(cx);
        let fault = saved.as_ref().err().map(|error| format!("Not saved: {error}."));
        if let Some(fault) = &fault
            && self.save_fault.as_ref() != Some(fault)
        {
            run.say(Text::new(fault, Color::PINK));
            cx.wake_in(0);
        }
        self.save_fault = fault;
        saved
    }

    fn obey(&mut self, run: &mut Run, cx: &mut Context, action: &str) {
        let step = MOVES.iter().find(|(name, ..)| *name == action).map(|&(_, step, ..)| step);
        let foes: Vec<_> = run.foes(&cx.world).into_iter().map(|(_, at)| at).collect();
        match (action, step, self.aim) {
            (_, Some(step), Some(aim)) => {
                self.aim = Some(aim + step).filter(|&at| run.floor.tiles.area().contains(at)).or(self.aim)
            }
            (_, Some(step), None) => self.act(run, cx, Deed::Step(step)),
            ("fire" | "confirm", _, Some(aim)) => self.act(run, cx, Deed::Bolt(aim)),
            ("next", _, Some(aim)) => {
                self.aim =
                    foes.iter().skip_while(|&&at| at != aim).nth(1).or(foes.first()).copied().or(self.aim)
            }
            ("back", _, Some(_)) => self.aim = None,
            ("fire", ..) if run.mana < BOLT_COST => {
                run.say(Text::new("You have too little mana.", Color::GRAY))
            }
            ("fire", ..) => self.aim = Some(foes.first().copied().unwrap_or(run.place(&cx.world))),
            ("confirm", ..) => self.act(run, cx, Deed::Descend),
            ("wait", ..) => self.act(run, cx, Deed::Wait),
            ("pack", ..) => self.windows.shows_pack = true,
            ("back", ..) => self.windows.shows_menu = true,
            _ => {}
        }
    }

    fn point(&mut self, run: &mut Run, cx: &mut Context) {
        if !cx.input.events().iter().any(|event| matches!(event, Event::Mouse(_))) {
            return;
        }
        self.hovered = cx.stage.find(view::MAP).and_then(|map| cx.mouse_over(map));
        let (Some(at), here) = (self.hovered, run.place(&cx.world)) else { return };
        self.aim = self.aim.map(|_| at);
        match (cx.input.pressed(MouseButton::Left), cx.input.pressed(MouseButton::Right), self.aim.is_some())
        {
            (_, true, true) => self.aim = None,
            (true, _, true) | (_, true, false) => self.act(run, cx, Deed::Bolt(at)),
            (true, ..) if at == here => self.act(
                run,
                cx,
                if run.floor.tiles[at] == crate::Tile::Stairs { Deed::Descend } else { Deed::Wait },
            ),
            (true, ..) => {
                self.way = find_path(&Known(&run.floor), here, at).unwrap_or_default();
                self.way.reverse();
                self.walk(run, cx);
            }
            _ => {}
        }
    }

    /// Takes the next step of a click's way, and stops there if a monster is in sight.
    fn walk(&mut self, run: &mut Run, cx: &mut Context) {
        if let Some(next) = self.way.pop() {
            let is_blocked = fighter_at(&cx.world, next).is_some();
            self.act(run, cx, Deed::Step(next - run.place(&cx.world)));
            if is_blocked || !run.foes(&cx.world).is_empty() {
                self.way.clear();
            }
        }
    }

    fn mark_aim(&self, run: &Run, cx: &mut Context) {
        let Ok(Node { surface: marks, .. }) = cx.stage.named("marks") else { return };
        marks.resize(run.floor.size());
        marks.clear();
        let Some(aim) = self.aim else { return };
        let path = run.bolt_path(&cx.world, aim);
        path.iter()
            .flatten()
            .for_each(|&at| marks.fill(at, Keep, Style::new().background(FIRE.with_alpha(70))));
        marks.fill(
            aim,
            Keep,
            Style::new().background(if path.is_ok() { FIRE } else { Color::GRAY }.with_alpha(110)),
        );
        if cx.abilities.colors == ColorDepth::None {
            marks.put(aim, 'X', Color::WHITE);
        }
    }
}

impl Scene for Play {
    fn start(&mut self, cx: &mut Context) {
        let save = cx.scenes.data::<Save>().cloned();
        let mut run = match &save {
            Some(save) => match Run::resume(cx, save) {
                Ok(run) => run,
                Err(error) => return cx.fail(error),
            },
            None => {
                let map = cx.stage.add(view::map_node(cx));
                if let Ok(marks) = cx.stage.add_layer(map) {
                    cx.stage[marks].name = "marks".to_owned();
                }
                Run::begin(cx)
            }
        };
        view::look_around(&mut run, cx);
        if save.is_none() {
            // The player has been told of a failure, and the next autosave tries again.
            _ = self.save(&mut run, cx);
        }
        cx.resources.insert(run);
        // For the inspector.
        cx.resources.insert(crate::things::registry());
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        with_run(cx, |run, cx| {
            self.windows.show(ui, run, cx).into_iter().for_each(|deed| self.act(run, cx, deed))
        });
    }

    fn update(&mut self, cx: &mut Context) {
        with_run(cx, |run, cx| {
            if cx.input.any_pressed() {
                self.way.clear();
            }
            for action in cx.input.actions() {
                self.hovered = None;
                self.obey(run, cx, &action);
            }
            self.point(run, cx);
            if cx.time.tick.is_multiple_of(TICKS_A_STEP) {
                self.walk(run, cx);
            }
            let middle = self.aim.filter(|_| self.hovered.is_none()).unwrap_or(run.place(&cx.world));
            view::frame(cx, hud::map_room(cx.screen.size()), middle);
            self.mark_aim(run, cx);
            hud::show(run, cx, self.aim.is_some());
            self.hovered.filter(|_| self.way.is_empty()).into_iter().for_each(|at| hud::tooltip(run, cx, at));
        });
        if self.way.is_empty() {
            cx.wait();
        }
    }

    /// Now and then, and however the game ends.
    fn autosave(&mut self, cx: &mut Context) -> runegrid::Result<()> {
        let mut saved = Ok(());
        if !self.windows.gives_up_saving {
            with_run(cx, |run, cx| saved = self.save(run, cx));
        }
        Ok(saved?)
    }
}
