//! Things that happen one after another, over many ticks.

mod running;
mod stock;

use runegrid_core::Ease;

use crate::context::Context;
use crate::time::SLACK;
pub(crate) use running::run;
pub use running::{ScriptId, Scripts};

/// Steps that a scene goes through by itself: a cut scene, a flourish, or just something to do later.
///
/// Build a script by chaining steps on [`Script::new`], and give it to [`cx.scripts.start`](Scripts::start).
///
/// - Scripts run after the scene's `update` and behaviours, stand still while it is paused, and end with it.
/// - A scene that [waits](Context::wait) is woken whenever a script needs a tick.
/// - Time that one step has left over goes to the next, so a long script does not drift.
/// - A step that changes a node does nothing once that node is gone.
/// - Scripts are not in a save.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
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
///
/// assert_eq!(game.advance(16).rows(), ["Knock"]);
/// assert_eq!(game.advance(60).rows(), ["Knock knock."]);
/// game.press(Key::Space).advance(31);
/// assert!(game.game().is_over());
/// ```
#[doc(alias = "Sequence", alias = "Coroutine", alias = "Timeline")]
#[derive(Default)]
#[must_use = "a script does nothing until `cx.scripts.start` is given it"]
pub struct Script {
    steps: Vec<Step>,
    /// The index of the step under way.
    current: usize,
    /// The seconds since the current step began.
    step_age: f64,
    repeat: Repeat,
    /// How many times the script has gone back to its first step.
    repeats_done: u64,
    priority: i32,
}

/// How often a script goes back to its first step.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Repeat {
    #[default]
    Never,
    Times(u64),
    Forever,
}

enum Step {
    Wait {
        seconds: f64,
    },
    WaitUntil {
        is_ready: Box<dyn FnMut(&mut Context) -> bool>,
        /// Whether the step was reached in an earlier tick.
        has_begun: bool,
    },
    Timed {
        seconds: f64,
        has_begun: bool,
        action: Box<TimedAction>,
    },
    Together(Vec<Branch>),
}

/// What a timed step does in each of its ticks.
type TimedAction = dyn FnMut(&mut Context, StepTick);

/// One tick of a timed step.
#[derive(Clone, Copy)]
struct StepTick {
    /// How far the step has got, from 0 to 1. This is exactly 1 in the last tick.
    progress: f32,
    is_first: bool,
}

/// One of several scripts that run side by side.
struct Branch {
    script: Script,
    has_ended: bool,
}

/// The result of advancing a script or a step.
enum Outcome {
    /// The script or step ended, with this many seconds left over.
    Ended { leftover: f64 },
    /// The script or step needs another tick within this many seconds.
    Running { wake_in: f64 },
}

impl Script {
    /// A script with no steps.
    pub fn new() -> Self {
        Self::default()
    }

    fn with_step(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    /// Adds a step that waits for `seconds`.
    #[doc(alias = "delay", alias = "sleep")]
    pub fn wait(self, seconds: f32) -> Self {
        self.with_step(Step::Wait { seconds: seconds.max(0.0).into() })
    }

    /// Adds a step that waits until `is_ready` returns `true`. The condition is first checked in the tick after the step is
    /// reached, so one key press cannot end two waits in a row.
    pub fn wait_until(self, is_ready: impl FnMut(&mut Context) -> bool + 'static) -> Self {
        self.with_step(Step::WaitUntil { is_ready: Box::new(is_ready), has_begun: false })
    }

    /// Adds a step that runs `action`, and takes no time.
    pub fn call(self, mut action: impl FnMut(&mut Context) + 'static) -> Self {
        self.timed(0.0, move |cx, _| action(cx))
    }

    /// Adds a step that calls `change` in each tick with an amount that goes from 0 to 1 over `seconds`. The last amount is
    /// exactly 1.
    pub fn tween(
        self,
        seconds: f32,
        ease: Ease,
        mut change: impl FnMut(&mut Context, f32) + 'static,
    ) -> Self {
        self.timed(seconds, move |cx, tick| change(cx, ease.at(tick.progress)))
    }

    fn timed(self, seconds: f32, action: impl FnMut(&mut Context, StepTick) + 'static) -> Self {
        let seconds = seconds.max(0.0).into();
        self.with_step(Step::Timed { seconds, has_begun: false, action: Box::new(action) })
    }

    /// Adds a step that runs `scripts` side by side, until all have ended.
    #[doc(alias = "parallel")]
    pub fn together(self, scripts: impl IntoIterator<Item = Self>) -> Self {
        let branches = scripts.into_iter().map(|script| Branch { script, has_ended: false });
        self.with_step(Step::Together(branches.collect()))
    }

    /// Adds a step that runs `script`, with its own repeats.
    pub fn then(self, script: Self) -> Self {
        self.together([script])
    }

    /// Runs the steps so far `count` times in all. Steps that are added afterwards run once, after the repeats.
    #[doc(alias = "repeat")]
    pub fn times(self, count: u32) -> Self {
        match count {
            0 => Self::new().together([]).priority(self.priority),
            _ => self.repeated(Repeat::Times(u64::from(count) - 1)),
        }
    }

    /// Runs the steps so far again and again.
    #[doc(alias = "loop")]
    pub fn forever(self) -> Self {
        self.repeated(Repeat::Forever)
    }

    /// Makes this script the first step of a new one, so that later steps do not repeat with it.
    fn repeated(self, repeat: Repeat) -> Self {
        let priority = self.priority;
        Self::new().then(Self { repeat, ..self }).priority(priority)
    }

    /// Sets the script's priority, which is 0 by default. Within a tick, scripts with a higher priority run first.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Advances the script by `seconds`, which may span several rounds of its steps.
    fn advance(&mut self, mut seconds: f64, cx: &mut Context) -> Outcome {
        // This is `None` for the round that was under way already.
        let mut seconds_at_round_start = None;
        loop {
            match self.advance_round(seconds, cx) {
                Outcome::Ended { leftover } => seconds = leftover,
                running @ Outcome::Running { .. } => return running,
            }

            self.current = 0;
            if !self.has_repeats_left() {
                self.repeats_done = 0;
                return Outcome::Ended { leftover: seconds };
            }
            self.repeats_done += 1;

            // An endless script whose rounds take no time would hang the game, so it runs only one round a tick.
            if self.repeat == Repeat::Forever {
                let was_instant = match seconds_at_round_start {
                    Some(at_start) => at_start - seconds < SLACK,
                    None => self.takes_no_time(),
                };
                if was_instant {
                    return Outcome::Running { wake_in: 0.0 };
                }
            }
            seconds_at_round_start = Some(seconds);
        }
    }

    /// Advances the script by `seconds`, at most to the end of the last step. What one step leaves over goes to the next.
    fn advance_round(&mut self, mut seconds: f64, cx: &mut Context) -> Outcome {
        while let Some(step) = self.steps.get_mut(self.current) {
            if cx.scripts.is_current_cancelled() {
                return Outcome::Running { wake_in: f64::INFINITY };
            }
            self.step_age += seconds;
            match step.advance(self.step_age, seconds, cx) {
                Outcome::Ended { leftover } => seconds = leftover.max(0.0),
                running @ Outcome::Running { .. } => return running,
            }
            self.current += 1;
            self.step_age = 0.0;
        }
        Outcome::Ended { leftover: seconds }
    }

    fn has_repeats_left(&self) -> bool {
        match self.repeat {
            Repeat::Never => false,
            Repeat::Times(repeats) => self.repeats_done < repeats,
            Repeat::Forever => true,
        }
    }

    fn takes_no_time(&self) -> bool {
        self.steps.iter().all(|step| match step {
            Step::Wait { seconds } | Step::Timed { seconds, .. } => *seconds == 0.0,
            Step::WaitUntil { .. } => false,
            Step::Together(branches) => branches.iter().all(|branch| branch.script.takes_no_time()),
        })
    }
}

impl Step {
    /// Advances the step by `passed` seconds. `age` is the time since the step began, including `passed`.
    fn advance(&mut self, age: f64, passed: f64, cx: &mut Context) -> Outcome {
        match self {
            Self::Wait { seconds } => {
                if age + SLACK >= *seconds {
                    Outcome::Ended { leftover: age - *seconds }
                } else {
                    Outcome::Running { wake_in: *seconds - age }
                }
            }
            Self::WaitUntil { is_ready, has_begun } => {
                if *has_begun && is_ready(cx) {
                    *has_begun = false;
                    Outcome::Ended { leftover: 0.0 }
                } else {
                    *has_begun = true;
                    Outcome::Running { wake_in: 0.0 }
                }
            }
            Self::Timed { seconds, has_begun, action } => {
                let is_first = !*has_begun;
                if age + SLACK >= *seconds {
                    *has_begun = false;
                    action(cx, StepTick { progress: 1.0, is_first });
                    Outcome::Ended { leftover: age - *seconds }
                } else {
                    *has_begun = true;
                    action(cx, StepTick { progress: (age / *seconds) as f32, is_first });
                    Outcome::Running { wake_in: 0.0 }
                }
            }
            Self::Together(branches) => advance_together(branches, passed, cx),
        }
    }
}

fn advance_together(branches: &mut [Branch], seconds: f64, cx: &mut Context) -> Outcome {
    let mut min_leftover = seconds;
    let mut soonest = f64::INFINITY;
    for branch in branches.iter_mut().filter(|branch| !branch.has_ended) {
        match branch.script.advance(seconds, cx) {
            Outcome::Ended { leftover } => {
                branch.has_ended = true;
                min_leftover = min_leftover.min(leftover);
            }
            Outcome::Running { wake_in } => soonest = soonest.min(wake_in),
        }
    }
    if branches.iter().any(|branch| !branch.has_ended) {
        return Outcome::Running { wake_in: soonest };
    }

    // Reset the branches, since the script may repeat.
    for branch in branches {
        branch.has_ended = false;
    }
    Outcome::Ended { leftover: min_leftover }
}
