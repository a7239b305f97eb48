use super::net::Net;
use super::post::Posts;
use super::stack::{Caller, Change, Entry};
use super::transition::{Before, Running};
use super::{Answer, Effects, MatchState, Outside, State, WindowControl};
use crate::config::{Flags, RunConfig};
use crate::{Error, Result};
use bluetick_clock::{CatchUp, Clock};
use bluetick_input::Input;
use bluetick_render::Resolution;
use bluetick_scene::{Services, Step};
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
    pub(super) step: Step,
    pub(super) outside: Box<dyn Outside>,
    /// How many values this step has asked the outside for.
    pub(super) questions: u32,
    pub(super) effects: Effects,
    pub(super) net: Net,
    pub(super) match_state: MatchState,
    /// Only holds the game's settings. The loop has the clock that runs.
    pub(super) clock: Clock,
    pub(super) posts: Posts,
    pub(super) is_local: bool,
    pub(super) caller: Caller,
    pub(super) changes: VecDeque<(Caller, Change)>,
    /// The local states that shared ones have asked for in this step.
    pub(super) opened: Vec<Entry>,
    /// From a method that has no way to return it.
    pub(super) failure: Option<Error>,
    /// What a state that steps under another sees: no devices, only bots and remote players. It is
    /// apart from the step's so that the state's bots do not work the menu above it.
    pub(super) covered_input: Input,
    pub(super) transition: Option<Running>,
    /// The one that this step has asked for.
    pub(super) next_transition: Option<Box<Before>>,
    pub(super) save_version: u32,
    pub(super) restart: Option<std::sync::Arc<dyn std::any::Any + Send + Sync>>,
    #[cfg(feature = "ui")]
    pub(super) menus: super::menus::MenuRequests,
    flags: Flags,
}

impl Context {
    pub(super) fn new(
        config: &RunConfig,
        step: Step,
        outside: Box<dyn Outside>,
        match_state: MatchState,
    ) -> Self {
        let (clock, flags) = (config.clock.clone(), config.arguments.flags.clone());
        Self {
            net: Net::new(config),
            match_state,
            save_version: config.app.save_version,
            restart: config.app.restart.clone(),
            ..Self::offline(step, outside, clock, flags)
        }
    }

    /// It borrows the shared context's outside whenever it runs.
    pub(super) fn new_local(&self) -> Self {
        let (step, outside) = (self.step.new_local(), Box::new(VecDeque::new()));
        let local = Self::offline(step, outside, self.clock.clone(), self.flags.clone());
        Self {
            is_local: true,
            match_state: self.match_state.for_local_part(),
            posts: self.posts.new_local(),
            save_version: self.save_version,
            ..local
        }
    }

    fn offline(step: Step, outside: Box<dyn Outside>, clock: Clock, flags: Flags) -> Self {
        Self {
            step,
            outside,
            questions: 0,
            effects: Effects::default(),
            net: Net::default(),
            match_state: MatchState::default(),
            clock,
            posts: Posts::default(),
            is_local: false,
            caller: Caller::default(),
            changes: VecDeque::new(),
            opened: Vec::new(),
            failure: None,
            covered_input: Input::default(),
            transition: None,
            next_transition: None,
            save_version: 0,
            restart: None,
            #[cfg(feature = "ui")]
            menus: Default::default(),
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

    /// Puts a *local* state over the game, such as an options menu that belongs to this machine
    /// alone. It and the states that it pushes have their own input, generator, events and voices.
    /// They are stepped once, are never rolled back, and are in no checksum.
    ///
    /// The states under it are covered as by [`push`](Self::push), but get no `on_suspend` or
    /// `on_resume`. It reads a copy of their game-wide data, and can reach them only through a
    /// [`Poster`](crate::Poster) that they gave it. Its last [`pop`](Self::pop) closes it and no more.
    ///
    /// ```
    /// # use bluetick::prelude::*;
    /// struct Options;
    ///
    /// impl State for Options {
    ///     fn update(&mut self, ctx: &mut Context) -> Result {
    ///         if ctx.input().pressed(Key::M) {
    ///             ctx.audio_mut().set_bus_volume(Bus::MUSIC, 0.0); // heard, and seen by no other step
    ///             ctx.pop();
    ///         }
    ///         Ok(())
    ///     }
    /// }
    /// # fn update(ctx: &mut Context) {
    /// ctx.push_local(Options);
    /// # }
    /// ```
    pub fn push_local(&mut self, state: impl State) {
        let is_replayed_match = self.match_state.is_shared() && self.match_state.devices.is_none();
        if self.is_local {
            self.push(state);
        } else if !is_replayed_match {
            self.opened.push(Entry::new(state));
        }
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
        self.effects.quit = true;
    }

    /// Whether the state being called is the top one.
    pub fn is_top(&self) -> bool {
        self.caller.on_top
    }

    /// Forgets the steps that are owed and the time that this one takes. Call it after slow work,
    /// such as loading a level, so that the game does not race to catch up.
    pub fn reset_elapsed_time(&mut self) {
        self.effects.reset_elapsed_time = true;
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
        self.effects.pause_clock = true;
    }

    /// The window, to change.
    pub fn window_mut(&mut self) -> &mut WindowControl {
        &mut self.effects.window
    }

    /// Gives the game a fixed logical size in any window, or with `None` the window's own.
    pub fn set_resolution(&mut self, resolution: impl Into<Option<Resolution>>) {
        self.step.set_screen(self.screen().with_resolution(resolution));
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
