//! Things that happen one after another, over many ticks.

mod stock;

use runegrid_core::Ease;

use crate::context::Context;
use crate::time::SLACK;

/// Steps that a scene goes through by itself: a cut scene, a flourish, or just something to do later.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// let mut game = Harness::with_size(Context::wait, (20, 1));
/// let cx = game.context();
/// let sign = cx.stage.add(Node::new((20, 1)));
/// cx.scripts.start(
///     Script::new()
///         .typewrite(sign, "Knock knock.", 20.0)
///         .wait_until(|cx| cx.input.any_pressed())
///         .fade_out(sign, 0.5)
///         .call(|cx| cx.quit()),
/// );
/// assert_eq!(game.press(Key::Space).advance(15).rows(), ["Knock"]);
/// assert!(game.advance(60).press(Key::Space).advance(31).game().is_over());
/// ```
#[derive(Default)]
#[must_use = "a script does nothing until `cx.scripts.start` is given it"]
pub struct Script {
    steps: Vec<Step>,
    /// The step under way, and the seconds that it has had.
    next: usize,
    age: f64,
    /// How many rounds there are after the first, and how many of those are done. `u64::MAX` has no end.
    repeats: u64,
    repeated: u64,
    priority: i32,
}

/// It is given its progress, and whether this is its first tick.
type Change = Box<dyn FnMut(&mut Context, f32, bool)>;

enum Step {
    Wait(f64),
    /// With whether it was reached in an earlier tick.
    Until(Box<dyn FnMut(&mut Context) -> bool>, bool),
    Timed {
        seconds: f64,
        begun: bool,
        change: Change,
    },
    /// Each with whether it has ended.
    Together(Vec<(Script, bool)>),
}

/// What came of giving a script some time.
enum Outcome {
    /// It ended, with these seconds to spare.
    Ended(f64),
    /// It needs a tick again within these seconds.
    Needs(f64),
}

impl Script {
    /// A script with no steps.
    pub fn new() -> Self {
        Self::default()
    }

    fn step(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    /// Waits for `seconds`.
    pub fn wait(self, seconds: f32) -> Self {
        self.step(Step::Wait(seconds.max(0.0).into()))
    }

    /// Waits until `is_ready` says so. It is asked in every tick from the next on, so one press passes one wait.
    pub fn wait_until(self, is_ready: impl FnMut(&mut Context) -> bool + 'static) -> Self {
        self.step(Step::Until(Box::new(is_ready), false))
    }

    /// Runs `action`, which takes no time.
    pub fn call(self, mut action: impl FnMut(&mut Context) + 'static) -> Self {
        self.timed(0.0, move |cx, _, _| action(cx))
    }

    /// Gives `change` an amount that goes from 0 to 1 in `seconds`. The last is exactly 1.
    pub fn tween(
        self,
        seconds: f32,
        ease: Ease,
        mut change: impl FnMut(&mut Context, f32) + 'static,
    ) -> Self {
        self.timed(seconds, move |cx, progress, _| change(cx, ease.at(progress)))
    }

    fn timed(self, seconds: f32, change: impl FnMut(&mut Context, f32, bool) + 'static) -> Self {
        self.step(Step::Timed { seconds: seconds.max(0.0).into(), begun: false, change: Box::new(change) })
    }

    /// Runs `scripts` side by side, until all have ended.
    pub fn together(self, scripts: impl IntoIterator<Item = Self>) -> Self {
        self.step(Step::Together(scripts.into_iter().map(|script| (script, false)).collect()))
    }

    /// Runs `script`, with its own repeats, as one step.
    pub fn then(self, script: Self) -> Self {
        self.together([script])
    }

    /// The steps so far, `count` times in all.
    pub fn times(self, count: u32) -> Self {
        let priority = self.priority;
        let rounds = count.checked_sub(1).map(|repeats| Self { repeats: repeats.into(), ..self });
        Self::new().together(rounds).priority(priority)
    }

    /// The steps so far, again and again.
    pub fn forever(self) -> Self {
        let priority = self.priority;
        Self::new().then(Self { repeats: u64::MAX, ..self }).priority(priority)
    }

    /// Within a tick, scripts with a higher priority run first. It is 0 otherwise.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Time that one step has to spare goes to the next, so a long script does not drift.
    fn advance(&mut self, mut seconds: f64, cx: &mut Context) -> Outcome {
        let mut round_began_with = None;
        loop {
            while let Some(step) = self.steps.get_mut(self.next) {
                if !cx.scripts.current.is_some_and(|id| cx.scripts.is_running(id)) {
                    return Outcome::Needs(f64::INFINITY);
                }
                self.age += seconds;
                match step.advance(self.age, seconds, cx) {
                    Outcome::Ended(spare) => {
                        (seconds, self.next, self.age) = (spare.max(0.0), self.next + 1, 0.0)
                    }
                    needs => return needs,
                }
            }
            self.next = 0;
            if self.repeated == self.repeats {
                self.repeated = 0;
                return Outcome::Ended(seconds);
            }
            self.repeated += 1;
            // Rounds that take no time come one a tick, or an endless script of them would hang the game.
            let is_instant = |began: f64| began - seconds < SLACK;
            if self.repeats == u64::MAX && round_began_with.map_or(self.takes_no_time(), is_instant) {
                return Outcome::Needs(0.0);
            }
            round_began_with = Some(seconds);
        }
    }

    fn takes_no_time(&self) -> bool {
        self.steps.iter().all(|step| match step {
            Step::Wait(seconds) | Step::Timed { seconds, .. } => *seconds == 0.0,
            Step::Until(..) => false,
            Step::Together(scripts) => scripts.iter().all(|(script, _)| script.takes_no_time()),
        })
    }
}

impl Step {
    /// It is now `age` seconds old, of which `seconds` are new.
    fn advance(&mut self, age: f64, seconds: f64, cx: &mut Context) -> Outcome {
        match self {
            Self::Wait(length) if age + SLACK >= *length => Outcome::Ended(age - *length),
            Self::Wait(length) => Outcome::Needs(*length - age),
            Self::Until(is_ready, reached) => {
                *reached = !(*reached && is_ready(cx));
                if *reached { Outcome::Needs(0.0) } else { Outcome::Ended(0.0) }
            }
            Self::Timed { seconds: length, begun, change } => {
                let ended = age + SLACK >= *length;
                change(
                    cx,
                    if ended { 1.0 } else { (age / *length) as f32 },
                    !std::mem::replace(begun, !ended),
                );
                if ended { Outcome::Ended(age - *length) } else { Outcome::Needs(0.0) }
            }
            Self::Together(scripts) => {
                let (mut spare, mut needs) = (seconds, None::<f64>);
                for (script, ended) in scripts.iter_mut().filter(|(_, ended)| !*ended) {
                    match script.advance(seconds, cx) {
                        Outcome::Ended(left) => (spare, *ended) = (spare.min(left), true),
                        Outcome::Needs(soon) => needs = Some(needs.map_or(soon, |other| other.min(soon))),
                    }
                }
                if needs.is_none() {
                    scripts.iter_mut().for_each(|(_, ended)| *ended = false);
                }
                needs.map_or(Outcome::Ended(spare), Outcome::Needs)
            }
        }
    }
}

/// Names a running script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScriptId(u64);

/// A scene's running scripts. They run after its `update` and behaviours, and end with it.
#[derive(Default)]
pub struct Scripts {
    /// Those that have not ended or been cancelled.
    live: std::collections::BTreeSet<ScriptId>,
    running: Vec<(ScriptId, Script)>,
    current: Option<ScriptId>,
    /// Those that are yet to have their first tick.
    new: Vec<(ScriptId, Script)>,
}

impl Scripts {
    /// Starts `script`.
    pub fn start(&mut self, script: Script) -> ScriptId {
        let id = ScriptId(crate::context::stage::next_serial());
        self.live.insert(id);
        self.new.push((id, script));
        id
    }

    /// Runs `action` once, after `seconds`.
    pub fn after(&mut self, seconds: f32, action: impl FnOnce(&mut Context) + 'static) -> ScriptId {
        let mut action = Some(action);
        self.start(
            Script::new()
                .wait(seconds)
                .call(move |cx| action.take().into_iter().for_each(|action| action(cx))),
        )
    }

    /// Runs `action` every `seconds`.
    pub fn every(&mut self, seconds: f32, action: impl FnMut(&mut Context) + 'static) -> ScriptId {
        self.start(Script::new().wait(seconds).call(action).forever())
    }

    /// Stops a script where it is.
    pub fn cancel(&mut self, id: ScriptId) {
        self.live.remove(&id);
    }

    /// Whether a script has neither ended nor been cancelled.
    pub fn is_running(&self, id: ScriptId) -> bool {
        self.live.contains(&id)
    }
}

/// Gives the scripts their tick, and gives the seconds until one needs another.
pub(crate) fn run(cx: &mut Context) -> f64 {
    let (mut running, mut soonest) = (std::mem::take(&mut cx.scripts.running), f64::INFINITY);
    let first_new = cx.scripts.new.first().map(|(id, _)| *id);
    if first_new.is_some() {
        running.append(&mut cx.scripts.new);
        running.sort_by_key(|(_, script)| std::cmp::Reverse(script.priority));
    }
    running.retain_mut(|(id, script)| {
        if !cx.scripts.is_running(*id) {
            return false;
        }
        cx.scripts.current = Some(*id);
        let is_new = first_new.is_some_and(|first| *id >= first);
        match script.advance(if is_new { 0.0 } else { cx.time.passed }, cx) {
            Outcome::Needs(soon) => soonest = soonest.min(soon),
            Outcome::Ended(_) => cx.scripts.cancel(*id),
        }
        cx.scripts.is_running(*id)
    });
    cx.scripts.running = running;
    if cx.scripts.new.is_empty() { soonest } else { 0.0 }
}
