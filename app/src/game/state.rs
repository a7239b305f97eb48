use crate::{Context, Result};
use bluetick_input::Input;
use bluetick_scene::{Checksum, Event, Frame, Scene};
use std::any::Any;

/// One screen of a game: a title, a match, a pause menu. States form a stack, and the top one runs.
///
/// Every method is optional. An error from any of them ends the program with its message.
///
/// ```
/// # use bluetick::prelude::*;
/// struct Play;
///
/// impl State for Play {
///     fn update(&mut self, ctx: &mut Context) -> Result {
///         if ctx.input().pressed(Key::Escape) {
///             ctx.push(Menu);
///         }
///         Ok(())
///     }
/// }
///
/// struct Menu;
///
/// impl State for Menu {
///     fn covers_screen(&self) -> bool {
///         false
///     }
/// }
///
/// let mut game = Harness::new(|| Play);
/// assert!(game.tap(Key::Escape).step(1).is_top::<Menu>());
/// ```
#[expect(unused_variables, reason = "the names document the hooks")]
pub trait State: Any {
    /// Called once, as the state joins the stack. Load things and fill scenes here.
    fn init(&mut self, ctx: &mut Context) -> Result {
        Ok(())
    }

    /// Advances the state by one fixed step.
    fn update(&mut self, ctx: &mut Context) -> Result {
        Ok(())
    }

    /// Draws a frame. This runs any number of times between steps, or never, so it changes nothing.
    fn draw(&self, frame: &mut Frame) {}

    /// Receives the game's own events and each [`WindowEvent`](crate::WindowEvent): those that
    /// were pending before `update`, and those raised during the step after it.
    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        Ok(())
    }

    /// Called when another state is pushed over this one.
    fn on_suspend(&mut self, ctx: &mut Context) -> Result {
        Ok(())
    }

    /// Called when this state is on top again, with what the state above was
    /// [popped with](Context::pop_with).
    fn on_resume(&mut self, ctx: &mut Context, answer: Answer) -> Result {
        Ok(())
    }

    /// Called when the window gains or loses the keyboard.
    fn on_focus(&mut self, ctx: &mut Context, focused: bool) -> Result {
        Ok(())
    }

    /// Called on the top state when the player closes the window. It quits, unless you override it
    /// to save or ask first.
    fn on_close(&mut self, ctx: &mut Context) -> Result {
        ctx.quit();
        Ok(())
    }

    /// Called on the top state, in place of steps, while the [clock is paused](Context::pause_clock).
    /// It cannot change the game, so a pause leaves no mark on a replay.
    fn on_clock_paused(&self, clock: &mut PausedClock) {}

    /// Whether this state hides those under it. With `false` they are drawn first, and show through.
    fn covers_screen(&self) -> bool {
        true
    }

    /// Whether this state goes on stepping and receiving events under others. It then sees no
    /// input. Online, the state with the [shared scene](Self::shared_scene) does so anyway.
    fn steps_when_covered(&self) -> bool {
        false
    }

    /// The scene that is the same on every machine when the game is online. The topmost state that
    /// gives one counts. Fill it in `init` or later.
    fn shared_scene(&mut self) -> Option<&mut Scene> {
        None
    }

    /// Called on a client that has been refused or has lost its host: on the state with the shared
    /// scene, or else the top one. The game is offline from the next step. Unless you override
    /// this, it quits if the host ended the game, and otherwise fails with the reason.
    #[cfg(feature = "net")]
    fn on_disconnect(
        &mut self,
        ctx: &mut Context,
        reason: &bluetick_sync::DisconnectReason,
    ) -> Result {
        if *reason != bluetick_sync::DisconnectReason::Ended {
            return Err(reason.clone().into());
        }
        ctx.effects.warnings.push(reason.to_string());
        ctx.quit();
        Ok(())
    }

    /// Adds the state's own fields to the run's checksum. Its scenes add themselves.
    fn checksum(&self, sum: &mut Checksum) {}

    /// What the debugger shows of it. For a state that is `Debug`, the body is `Some(self)`.
    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        None
    }

    /// Lets the whole game be saved and restored. For a state that is `Clone`, the body is
    /// `Some(Box::new(self.clone()))`.
    fn save(&self) -> Option<Box<dyn State>> {
        None
    }
}

/// What a state was [popped with](Context::pop_with), if anything.
#[derive(Debug, Default)]
pub struct Answer(pub(crate) Option<Box<dyn Any>>);

impl Answer {
    /// The value, if there is one and it is a `T`.
    pub fn get<T: 'static>(&self) -> Option<&T> {
        self.0.as_ref()?.downcast_ref()
    }

    /// The same, by value.
    pub fn take<T: 'static>(self) -> Option<T> {
        self.0?.downcast().ok().map(|value| *value)
    }
}

/// What a state can see and do while the clock is paused.
///
/// ```
/// # use bluetick::prelude::*;
/// # struct Play;
/// impl State for Play {
///     fn on_clock_paused(&self, clock: &mut PausedClock) {
///         if clock.input().pressed(Key::P) {
///             clock.resume();
///         } else if clock.input().pressed(Key::N) {
///             clock.single_step();
///         }
///     }
/// }
/// ```
#[derive(Debug)]
pub struct PausedClock<'a> {
    pub(super) input: &'a Input,
    pub(super) control: Option<Control>,
}

/// What is asked of the loop between steps.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Control {
    Pause,
    Resume,
    SingleStep,
    Quit,
}

impl<'a> PausedClock<'a> {
    /// The devices. What is pressed as a pause ends is not passed on to the next step.
    pub fn input(&self) -> &'a Input {
        self.input
    }

    /// Lets steps go on.
    pub fn resume(&mut self) {
        self.control = Some(Control::Resume);
    }

    /// Runs one step, and stays paused.
    pub fn single_step(&mut self) {
        self.control = Some(Control::SingleStep);
    }

    /// Ends the program.
    pub fn quit(&mut self) {
        self.control = Some(Control::Quit);
    }
}
