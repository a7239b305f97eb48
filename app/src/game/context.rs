use super::post::{PostOffice, Poster};
use super::stack::{Caller, Change, Entry};
use super::{Answer, Net, State, WindowControl};
use crate::command_line::Flags;
use crate::record::{Journal, Kind};
use crate::{Error, Result};
use bluetick_clock::{CatchUp, Clock};
use bluetick_input::{Actions, BindingTable, Input};
use bluetick_render::Resolution;
use bluetick_scene::{Services, Step};
use serde::{Serialize, de::DeserializeOwned};
use std::{collections::VecDeque, fmt};

/// A state's way to the engine.
///
/// Input, the tick, random numbers, sound, assets, events and game-wide data are in [`Services`],
/// which objects have too. The methods here are for states alone: the stack, the clock, the window
/// and the world outside the game.
///
/// ```
/// # use bluetick::prelude::*;
/// struct Splash;
///
/// impl State for Splash {
///     fn update(&mut self, ctx: &mut Context) -> Result {
///         if ctx.input().any_pressed() || ctx.tick().time() >= 2.0 {
///             ctx.quit();
///         }
///         Ok(())
///     }
/// }
///
/// assert!(Harness::new(|| Splash).tap(Key::Space).step(1).is_over());
/// ```
pub struct Context {
    pub(crate) step: Step,
    pub(crate) journal: Journal,
    pub(crate) net: Net,
    pub(crate) window: WindowControl,
    /// Only holds the game's settings. The loop has the clock that runs.
    pub(crate) clock: Clock,
    pub(crate) reset_elapsed_time: bool,
    pub(crate) quit: bool,
    pub(super) post: PostOffice,
    pub(super) caller: Caller,
    pub(super) changes: VecDeque<(Caller, Change)>,
    /// From a method that has no way to return it.
    pub(super) failure: Option<Error>,
    /// What a state that steps under another sees: no devices, only bots and remote players. It is
    /// apart from the step's so that the state's bots do not work the menu above it.
    pub(super) covered_input: Input,
    flags: Flags,
}

impl Context {
    pub(crate) fn new(step: Step, clock: Clock, journal: Journal, flags: Flags) -> Self {
        Self {
            step,
            journal,
            net: Net::default(),
            window: WindowControl::default(),
            clock,
            reset_elapsed_time: false,
            quit: false,
            post: PostOffice::default(),
            caller: Caller::default(),
            changes: VecDeque::new(),
            failure: None,
            covered_input: Input::default(),
            flags,
        }
    }

    /// Runs `work` with the input that a state on top, or under another, sees.
    pub(super) fn with_input_for<R>(
        &mut self,
        on_top: bool,
        work: impl FnOnce(&mut Self) -> R,
    ) -> R {
        if on_top {
            return work(self);
        }
        std::mem::swap(self.step.input_mut(), &mut self.covered_input);
        let outcome = work(self);
        std::mem::swap(self.step.input_mut(), &mut self.covered_input);
        outcome
    }

    /// Puts a state on top of the stack. Like every change to the stack, this happens at the end
    /// of the step, in the order asked.
    pub fn push(&mut self, state: impl State) {
        self.changes.push_back((self.caller, Change::Push(Entry::new(state))));
    }

    /// Takes this state, and any above it, off the stack. A second call takes the next one too.
    /// When none would be left, the game quits.
    pub fn pop(&mut self) {
        self.changes.push_back((self.caller, Change::Pop(Answer(None))));
    }

    /// [`pop`](Self::pop), with a value for the [`on_resume`](State::on_resume) of the state below.
    pub fn pop_with(&mut self, answer: impl std::any::Any) {
        self.changes.push_back((self.caller, Change::Pop(Answer(Some(Box::new(answer))))));
    }

    /// Puts a state in place of this one and any above it.
    pub fn replace(&mut self, state: impl State) {
        self.changes.push_back((self.caller, Change::Replace(Entry::new(state))));
    }

    /// Ends the program after this step.
    pub fn quit(&mut self) {
        self.quit = true;
    }

    /// Whether the state being called is the top one.
    pub fn is_top(&self) -> bool {
        self.caller.on_top
    }

    /// Forgets the steps that are owed and the time that this one takes. Call it after slow work,
    /// such as loading a level, so that the game does not race to catch up.
    pub fn reset_elapsed_time(&mut self) {
        self.reset_elapsed_time = true;
    }

    /// The time scale that the game has set.
    pub fn time_scale(&self) -> f64 {
        self.clock.time_scale()
    }

    /// Makes steps come this many times as often, from 0.001 to 1,000. `dt` does not change.
    /// Online, it has no effect.
    pub fn set_time_scale(&mut self, scale: f64) -> Result {
        Ok(self.clock.set_time_scale(scale)?)
    }

    /// Sets what happens to time lost in a stall.
    pub fn set_catch_up(&mut self, policy: CatchUp) -> Result {
        Ok(self.clock.set_catch_up(policy)?)
    }

    /// Stops steps and holds all sound, until [`State::on_clock_paused`] resumes them. A pause
    /// menu needs none of this: push a state. Only a player could end the pause, so a headless,
    /// scripted or replayed run does not stop. Nor does an online one.
    pub fn pause_clock(&mut self) {
        self.clock.pause();
    }

    /// The window, to change.
    pub fn window_mut(&mut self) -> &mut WindowControl {
        &mut self.window
    }

    /// Gives the game a fixed logical size in any window, or with `None` the window's own.
    pub fn set_resolution(&mut self, resolution: impl Into<Option<Resolution>>) {
        self.step.set_screen(self.screen().with_resolution(resolution));
    }

    /// Sets the [`Bindings`](bluetick_input::Bindings) behind `input().player(n)`, at once. They
    /// are recorded, so a replay uses those of the player who made it.
    pub fn set_bindings(&mut self, bindings: impl Into<BindingTable>) {
        match self.journal.exchange::<BindingTable>(Kind::Bindings, || bindings.into()) {
            Ok(table) => self.set_up_input(|input| input.set_bindings(table.clone())),
            Err(error) => _ = self.failure.get_or_insert(error),
        }
    }

    /// Gives a player the pad in `slot`, or none, in place of the one in the slot of their own
    /// number. Like a change of bindings, it takes effect at once.
    ///
    /// # Panics
    /// If `player` is [`MAX_PLAYERS`](bluetick_input::MAX_PLAYERS) or more.
    pub fn set_pad_of(&mut self, player: usize, slot: Option<usize>) {
        self.set_up_input(|input| input.set_pad_of(player, slot));
    }

    /// Counts every key and button that is down as up, until it is pressed again. Call it in `init`
    /// or `on_resume`, so that one still held from a menu does nothing to the game. A covered state
    /// holds none, so there it does nothing.
    pub fn ignore_held(&mut self) {
        self.step.input_mut().ignore_held();
    }

    /// Makes a change for the states on top and under it alike.
    fn set_up_input(&mut self, change: impl Fn(&mut Input)) {
        change(self.step.input_mut());
        change(&mut self.covered_input);
    }

    /// Puts a bot's `actions` in place of a player's bindings for the rest of this step. Presses
    /// and releases are worked out from what that player did in the last one.
    ///
    /// # Panics
    /// If `player` is [`MAX_PLAYERS`](bluetick_input::MAX_PLAYERS) or more.
    pub fn set_player(&mut self, player: usize, actions: Actions) {
        self.step.input_mut().set_player(player, actions);
    }

    /// Brings a value from outside the game into a step: a save file, the date, anything that
    /// could differ on another run. It is recorded, and a replay hands it back without calling
    /// `read`. It can be up to 8 MiB.
    ///
    /// ```
    /// # use bluetick::prelude::*;
    /// # fn init(ctx: &mut Context) -> Result {
    /// let best: Option<String> = ctx.outside(|| std::fs::read_to_string("best.txt").ok())?;
    /// # Ok(()) }
    /// ```
    pub fn outside<T: Serialize + DeserializeOwned>(
        &mut self,
        read: impl FnOnce() -> T,
    ) -> Result<T> {
        self.journal.exchange(Kind::Outside, read)
    }

    /// A way for other threads to send events of one type into the game. They wait while the state
    /// that last asked for this is covered and not stepping, so that it misses none.
    pub fn poster<T>(&mut self) -> Poster<T>
    where
        T: Serialize + DeserializeOwned + Clone + Send + Sync + 'static,
    {
        self.post.poster(self.caller.serial)
    }

    /// The value given for a flag that the game [declared](crate::App::flag), if there was one.
    ///
    /// # Panics
    /// If no such flag was declared, or it was declared with a type that `T` cannot read.
    #[track_caller]
    pub fn flag<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        let text = self.flags.get(name)?;
        let Ok(value) = text.parse() else { panic!("--{name} was declared with another type") };
        Some(value)
    }

    /// Whether a [switch](crate::App::switch) that the game declared was given.
    ///
    /// # Panics
    /// If no such switch was declared.
    #[track_caller]
    pub fn switch(&self, name: &str) -> bool {
        self.flags.get(name).is_some()
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("tick", &self.tick().count()).finish_non_exhaustive()
    }
}

impl Services for Context {
    #[inline]
    fn as_step(&self) -> &Step {
        &self.step
    }

    #[inline]
    fn as_step_mut(&mut self) -> &mut Step {
        &mut self.step
    }
}
