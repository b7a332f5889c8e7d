//! All that is round and over the map: the side panel, the log, tooltips and windows.

use runegrid::entities_at;
use runegrid::prelude::*;

use crate::generate::DEEPEST;
use crate::rules::{Deed, kind_of};
use crate::run::{MAX_MANA, Run};
use crate::things::{Fighter, Kind};

const PANEL: Color = Color::hex(0x14162a);
const MUTED: Color = Color::hex(0x8790bd);
const TEXT: Color = Color::hex(0xdde1f5);
const GOLD: Color = Color::hex(0xf5c463);
const SIDE: i32 = 22;
const LOG_ROWS: i32 = 4;
const HELP: &str = "\
Arrows, hjklyubn   Move, or attack. So do the digits
Space              Wait a turn
Enter              Take the stairs
F, or right click  Cast a firebolt
I                  Open your pack
Click              Walk there";

pub fn map_room(screen: Size) -> Size {
    Size::new(screen.width - SIDE, screen.height - LOG_ROWS - 1)
}

fn bar(canvas: &mut Canvas, area: Rect, label: &str, [value, most]: [i32; 2], color: Color) {
    let (filled, figures) = ((area.width * value + most - 1) / most.max(1), format!("{value}/{most} "));
    canvas.fill(area, ' ', Color::WHITE.on(PANEL.mix(color, 0.25)));
    canvas.fill(Rect { width: filled, ..area }, ' ', Color::WHITE.on(color));
    canvas.print(area.corner() + (1, 0), label, Color::WHITE);
    canvas.print((area.right() - figures.len() as i32, area.y), figures, Color::WHITE);
}

fn side_panel(run: &Run, world: &World, canvas: &mut Canvas) {
    let (row, health) = (|y| Rect::new(1, y, SIDE - 2, 1), Color::hex(0xa83448));
    canvas.fill(canvas.area(), ' ', TEXT.on(PANEL));
    canvas.print((1, 1), format!("Floor {} of {DEEPEST}", run.depth), Style::from(GOLD).bold());
    if let Ok(hero) = world.get::<&Fighter>(run.hero) {
        bar(canvas, row(3), "Health", [hero.health, hero.most], health);
        canvas.print_text(
            (1, 6),
            &markup!(
                "[c:r f:{}]Attack[c:u] {:<2}  [c:r f:{}]Armour[c:u] {}",
                MUTED,
                hero.attack,
                MUTED,
                hero.armour
            ),
        );
    }
    bar(canvas, row(4), "Mana", [run.mana, MAX_MANA].map(|mana| mana as i32), Color::hex(0x3860b8));
    let pack = run
        .pack(world)
        .into_iter()
        .map(|(_, kind)| Text::new(kind.facts().glyph.to_string(), kind.facts().color));
    canvas.print_text((1, 7), &pack.fold(Text::new("Pack   ", MUTED), |all, item| all + item));
    for (y, (foe, _)) in (9..).zip(run.foes(world)) {
        let (Ok(fighter), facts) = (world.get::<&Fighter>(foe), kind_of(world, foe).facts()) else {
            continue;
        };
        canvas.put((1, y), facts.glyph, facts.color);
        bar(
            canvas,
            Rect { x: 3, width: SIDE - 4, ..row(y) },
            facts.name,
            [fighter.health, fighter.most],
            PANEL.mix(health, 0.6),
        );
    }
}

pub fn show(run: &Run, cx: &mut Context, is_aiming: bool) {
    let (room, screen) = (map_room(cx.screen.size()), cx.screen.area());
    side_panel(run, &cx.world, &mut cx.screen.region((room.width, 0, SIDE, room.height)));
    let keys: &[_] = if is_aiming {
        &[("Arrows", "aim"), ("Tab", "next foe"), ("F", "cast"), ("Esc", "cancel")]
    } else {
        &[("Arrows", "move"), ("F", "firebolt"), ("I", "pack"), ("Space", "wait"), ("Esc", "menu")]
    };
    cx.screen.fill((0, room.height, screen.width, LOG_ROWS + 1), ' ', TEXT.on(PANEL));
    let line = keys.iter().fold(Text::default(), |all, (key, meaning)| {
        all + Text::new(key, GOLD) + Text::new(format!(" {meaning}  "), MUTED)
    });
    cx.screen.print_text((1, screen.height - 1), &line);
}

pub fn tooltip(run: &Run, cx: &mut Context, at: Point) {
    let (Some(mouse), Some(true)) = (cx.input.mouse(), run.floor.known.get(at)) else { return };
    let seen = entities_at(&cx.world, at)
        .into_iter()
        .find(|&entity| cx.world.get::<&Look>(entity).is_ok_and(|look| look.visible));
    let text = seen.map_or(Text::from(run.floor.tiles[at].look().2), |entity| {
        let health = cx
            .world
            .get::<&Fighter>(entity)
            .map(|fighter| format!("  {}/{}", fighter.health, fighter.most))
            .unwrap_or_default();
        let kind = kind_of(&cx.world, entity);
        kind.label() + health + Text::new(format!("\n{}", kind.facts().about), MUTED)
    });
    let size = Size::new(text.size().width + 2, text.size().height);
    let area = Rect::at(mouse + (2, 1), size).kept_within(map_room(cx.screen.size()).into());
    cx.screen.fill(area, ' ', TEXT.on(Color::hex(0x262b4a)));
    cx.screen.print_wrapped(Rect { x: area.x + 1, ..area }, text, Align::Left);
}

#[derive(Default)]
pub struct Windows {
    pub shows_pack: bool,
    pub shows_menu: bool,
    /// The player has chosen to leave although the run could not be saved.
    pub gives_up_saving: bool,
    selected: Option<usize>,
    fault: Option<String>,
}

impl Windows {
    /// Gives what the player has chosen to do in them.
    pub fn show(&mut self, ui: &mut Ui, run: &Run, cx: &mut Context) -> Option<Deed> {
        let room = map_room(cx.screen.size());
        ui.at((1, room.height))
            .width(cx.screen.width() - 2)
            .height(LOG_ROWS)
            .plain()
            .passive()
            .log("Log", &run.log);
        self.menu(ui, run, cx);
        if let Some(is_won) = run.outcome {
            Window::new(if is_won { "Victory" } else { "Death" }).modal().show(ui, |ui| {
                ui.heading(if is_won { "The Ember is yours." } else { "The deep keeps you." });
                ui.label(format!("Floor {}, {} turns, {} slain.", run.depth, run.turn, run.kills));
                ui.row(|ui| {
                    ui.button("Play again")
                        .clicked()
                        .then(|| _ = cx.scenes.switch("play").through(Transition::fade(0.4)));
                    ui.button("Title")
                        .clicked()
                        .then(|| _ = cx.scenes.switch("title").through(Transition::fade(0.4)));
                });
            });
        }
        self.pack(ui, &run.pack(&cx.world))
    }

    fn pack(&mut self, ui: &mut Ui, items: &[(Entity, Kind)]) -> Option<Deed> {
        self.selected = self.selected.or(Some(0));
        let shown = Window::new("Pack").open(&mut self.shows_pack).modal().show(ui.width(46), |ui| {
            ui.shortcut('i').then(|| ui.close());
            if items.is_empty() {
                ui.hint("It is empty. Walk over things to pick them up.");
                return None;
            }
            let row = |row: usize| format!("{} {}", items[row].1.facts().glyph, items[row].1.facts().name);
            let is_entered = List::new("Items", items.len(), &mut self.selected)
                .show_text(ui.plain().height(items.len().min(8) as i32), row)
                .submitted();
            let &(item, kind) = items.get(self.selected?)?;
            ui.hint(kind.facts().about);
            let deed = ui.align(Align::Right).row(|ui| {
                let [uses, drops] = ["Use", "Drop"].map(|verb| ui.button(verb).clicked());
                (uses || is_entered).then_some(Deed::Use(item)).or(drops.then_some(Deed::Drop(item)))
            });
            deed.inspect(|_| ui.close())
        });
        shown.flatten()
    }

    fn menu(&mut self, ui: &mut Ui, run: &Run, cx: &mut Context) {
        Window::new("Ember Deep").open(&mut self.shows_menu).modal().show(ui, |ui| {
            ui.label(HELP);
            if !cx.abilities.keeps_saves {
                ui.hint("Nothing is saved here once you leave.");
            }
            ui.align(Align::Right).row(|ui| {
                ui.button("Resume").clicked().then(|| ui.close());
                let label = if cx.abilities.keeps_saves { "Save and quit" } else { "Title" };
                if ui.button(label).clicked() {
                    match run.save(cx) {
                        Ok(()) => _ = cx.scenes.switch("title").through(Transition::fade(0.4)),
                        Err(error) => self.fault = Some(format!("The run is not saved: {error}.")),
                    }
                }
            });
        });
        let Some(fault) = &self.fault else { return };
        let mut is_open = true;
        let question = Dialog::new("Not saved", fault, &mut is_open).buttons(&["Quit anyway", "Stay"]);
        if let Some(button) = question.default_button(1).show(ui) {
            self.fault = None;
            self.gives_up_saving = button == 0;
            if self.gives_up_saving {
                cx.scenes.switch("title");
            }
        }
    }
}
