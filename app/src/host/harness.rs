use super::headless::Headless;
use crate::config::Arguments;
use crate::game::{Entry, HostEvent, Mode};
use crate::runner::{Outcome, Runner, Setup};
use crate::{App, Context, Result, SavedGame, State};
use bluetick_audio::{Mixer, Playback, Sound};
use bluetick_input::{Button, InputEvent, Side};
use bluetick_render::{Item, Screen};
use bluetick_scene::Services;
use glam::Vec2;
use std::any::{Any, type_name};
use std::{fmt, path::Path};

/// A whole game in a test: the real loop, with no window, GPU or sound device.
///
/// Input waits for the next [`step`](Self::step). Harnesses share nothing, so tests run side by
/// side. A failure of the game panics with its message, unless a method says otherwise.
///
/// ```
/// # use bluetick::prelude::*;
/// #[derive(Default)]
/// struct Counter(u32);
///
/// impl State for Counter {
///     fn update(&mut self, ctx: &mut Context) -> Result {
///         self.0 += u32::from(ctx.input().pressed(Key::Space));
///         Ok(())
///     }
/// }
///
/// let mut game = Harness::new(Counter::default);
/// game.tap(Key::Space).tap(Key::Space).step(10);
/// assert_eq!(game.state::<Counter>().0, 2);
/// ```
pub struct Harness {
    pub(super) runner: Runner,
    pub(super) host: Headless,
    sounds: Vec<Playback>,
    #[cfg(feature = "window")]
    renderer: Option<bluetick_render::Renderer>,
}

/// Starting and stepping.
impl Harness {
    /// Starts a game with the default settings and seed 0. The first state's `init` has run.
    #[track_caller]
    pub fn new<S: State>(first: impl FnOnce() -> S) -> Self {
        expect(Self::start(App::new("test"), first))
    }

    /// Starts a game with its own settings. The test program's arguments are never read, but any
    /// from [`App::arguments`] are, so a test can follow a `--script` or set a flag of the game's.
    /// The seed is 0 unless `app` gives one.
    pub fn start<S: State>(app: App, first: impl FnOnce() -> S) -> Result<Self> {
        let arguments = Arguments::parse(app.arguments.clone().unwrap_or_default(), &app.flags)?;
        Self::start_with(app, arguments, || Entry::new(first()))
    }

    pub(super) fn start_with(
        app: App,
        arguments: Arguments,
        first: impl FnOnce() -> Entry,
    ) -> Result<Self> {
        let setup = Setup::new(app, Arguments { in_harness: true, ..arguments })?;
        let mut host = Headless::new();
        let runner = setup.start(first(), &mut host)?;
        Ok(Self {
            runner,
            host,
            sounds: Vec::new(),
            #[cfg(feature = "window")]
            renderer: None,
        })
    }

    /// [`start`](Self::start), writing a recording, which [`finish`](Self::finish) completes.
    pub fn record<S: State>(
        app: App,
        first: impl FnOnce() -> S,
        file: impl AsRef<Path>,
    ) -> Result<Self> {
        Self::start(app.with_file("--record", file.as_ref()), first)
    }

    /// Plays a recording to its end, and fails at the first tick that differs.
    pub fn replay<S: State>(
        app: App,
        first: impl FnOnce() -> S,
        file: impl AsRef<Path>,
    ) -> Result<Self> {
        let mut harness = Self::start(app.with_file("--replay", file.as_ref()), first)?;
        harness.try_step(u64::MAX)?;
        Ok(harness)
    }

    /// From now on, goes back 8 steps after each and runs them again, as `--check-rollback` does.
    /// It fails at the first tick that differs, and names the object and the part. Every state but
    /// the [local](Context::push_local) ones must implement [`State::save`].
    pub fn check_rollback(&mut self) -> &mut Self {
        self.runner.check_rollback();
        self
    }

    /// Takes this many steps, or fewer if the game quits. While the game has paused its clock,
    /// each is a call of [`State::on_clock_paused`].
    #[track_caller]
    pub fn step(&mut self, steps: u64) -> &mut Self {
        expect(self.try_step(steps));
        self
    }

    /// [`step`](Self::step), giving back a failure of the game, which ends it.
    pub fn try_step(&mut self, steps: u64) -> Result {
        for _ in 0..steps {
            if self.is_over() {
                break;
            }
            if self.runner.pass_without_time(&mut self.host)? == Some(Mode::Live) {
                self.sounds.extend(self.runner.game.played());
            }
        }
        Ok(())
    }

    /// Steps until `done` holds.
    ///
    /// # Panics
    /// If it does not within `limit` steps.
    #[track_caller]
    pub fn step_until(&mut self, limit: u64, mut done: impl FnMut(&Self) -> bool) -> &mut Self {
        let happened = done(self) || (0..limit).any(|_| done(self.step(1)));
        assert!(happened, "what was waited for did not happen within {limit} steps");
        self
    }

    /// Copies the whole game. Fails if a state does not implement [`State::save`].
    pub fn save(&self) -> Result<SavedGame> {
        self.runner.save()
    }

    /// Puts a saved game back, with the buttons that were held then. A recording or a replay goes
    /// back with it.
    ///
    /// For as long as the steps that follow get the input that they got before, they are a rerun.
    /// They are given the same posts and outside values, and their sounds and
    /// [effects](Context::effect) are not repeated. Any other input starts a new future.
    ///
    /// # Panics
    /// If the game is online.
    #[track_caller]
    pub fn restore(&mut self, saved: &SavedGame) -> &mut Self {
        expect(self.runner.restore(saved));
        self
    }

    /// Ends the run, and completes any recording or trace.
    pub fn finish(mut self) -> Result<Outcome> {
        self.runner.finish()
    }
}

/// Playing.
impl Harness {
    /// Presses a key or button and holds it. A pad's button is on the first pad.
    pub fn press(&mut self, button: impl Into<Button>) -> &mut Self {
        self.send(InputEvent::down(button))
    }

    /// Lets go of it.
    pub fn release(&mut self, button: impl Into<Button>) -> &mut Self {
        self.send(InputEvent::up(button))
    }

    /// Presses and lets go: the next step sees the press, and the one after it the release. Taps of
    /// different buttons with no step between them are pressed together.
    pub fn tap(&mut self, button: impl Into<Button>) -> &mut Self {
        let button = button.into();
        self.press(button).release(button)
    }

    /// Tilts a stick of the pad in `slot`, from -1 to 1 with y down. The dead zone applies.
    pub fn move_stick(&mut self, slot: usize, side: Side, value: Vec2) -> &mut Self {
        self.send(InputEvent::Stick { slot, side, value })
    }

    /// Puts the cursor at a place in the game's logical pixels.
    pub fn move_mouse(&mut self, position: Vec2) -> &mut Self {
        self.send(InputEvent::CursorMoved(position))
    }

    /// Puts a finger, counted from 0, on a place in the game's logical pixels, or moves it there.
    pub fn touch(&mut self, finger: usize, position: Vec2) -> &mut Self {
        self.send(InputEvent::TouchDown { finger, position })
    }

    /// Takes it off the screen.
    pub fn lift(&mut self, finger: usize) -> &mut Self {
        self.send(InputEvent::TouchUp(finger))
    }

    /// Types text, without pressing any key.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.send(InputEvent::Text(text.into()))
    }

    /// Clicks the topmost text that is exactly `label`, and takes the two steps that a click needs.
    ///
    /// # Panics
    /// If there is none on the screen.
    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        let items = self.draw(1.0);
        let Some(item) = items.iter().rfind(|item| item.text() == Some(label)) else {
            let shown = Vec::from_iter(items.iter().filter_map(Item::text));
            panic!("there is no {label:?} to click; the screen has {shown:?}");
        };
        let place = item.bounds().center();
        self.move_mouse(place).tap(bluetick_input::MouseButton::Left).step(2)
    }

    /// Does anything else that a device can.
    pub fn send(&mut self, event: InputEvent) -> &mut Self {
        self.runner.push_input(event);
        self
    }

    /// Gives the window another size and scale factor.
    pub fn resize(&mut self, window: Screen) -> &mut Self {
        self.push_event(HostEvent::Screen(window.with_resolution(None)))
    }

    /// Gives the window the keyboard, or takes it away, which releases every button.
    pub fn set_focus(&mut self, focused: bool) -> &mut Self {
        if !focused {
            self.send(InputEvent::FocusLost);
        }
        self.push_event(HostEvent::Focused(focused))
    }

    /// Asks to close the window.
    pub fn close(&mut self) -> &mut Self {
        self.push_event(HostEvent::Close)
    }

    fn push_event(&mut self, event: HostEvent) -> &mut Self {
        self.runner.push_event(event);
        self
    }
}

/// Looking.
impl Harness {
    /// The topmost state of a type, if there is one on the stack.
    pub fn try_state<S: State>(&self) -> Option<&S> {
        let entries = self.runner.game.entries();
        entries.filter_map(|entry| (&*entry.state as &dyn Any).downcast_ref()).last()
    }

    /// The topmost state of a type.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn state<S: State>(&self) -> &S {
        let Some(state) = self.try_state() else { self.no_such_state::<S>() };
        state
    }

    /// The same, to set up a case. Such a change is in no recording, and no step from before it is
    /// run again.
    #[track_caller]
    pub fn state_mut<S: State>(&mut self) -> &mut S {
        self.state::<S>();
        self.runner.note_edit();
        let entries = self.runner.game.entries_mut();
        let states = entries.filter_map(|entry| (&mut *entry.state as &mut dyn Any).downcast_mut());
        states.last().expect("it was just found")
    }

    #[track_caller]
    fn no_such_state<S>(&self) -> ! {
        panic!("there is no {} on the stack, which holds {:?}", type_name::<S>(), self.names())
    }

    fn names(&self) -> Vec<&str> {
        self.runner.game.entries().map(|entry| entry.name).collect()
    }

    /// Whether the top state is an `S`.
    pub fn is_top<S: State>(&self) -> bool {
        self.runner.game.entries().last().is_some_and(|top| (&*top.state as &dyn Any).is::<S>())
    }

    /// Whether the game has quit, failed, or reached the end of its `--ticks` or its replay.
    pub fn is_over(&self) -> bool {
        self.runner.is_over()
    }

    /// How many steps have been taken.
    pub fn ticks(&self) -> u64 {
        self.runner.game.ticks()
    }

    /// The checksum of the run so far.
    pub fn checksum(&self) -> u64 {
        self.runner.game.checksum().unwrap_or_default()
    }

    /// The context as the last step left it, for game-wide data, input and what is playing.
    pub fn context(&self) -> &Context {
        self.runner.game.context()
    }

    /// Every sound that has been played, oldest first.
    pub fn sounds(&self) -> &[Playback] {
        &self.sounds
    }

    /// How many times a sound has been played.
    pub fn times_played(&self, sound: Sound) -> usize {
        let same = [sound, self.context().audio().resolve(sound)];
        self.sounds.iter().filter(|played| same.contains(&played.sound())).count()
    }

    /// A stereo mixer at this sample rate that hears the game from the next step on. Fill from it
    /// as you step.
    pub fn mixer(&mut self, rate: u32) -> Result<Mixer> {
        Ok(Mixer::new(self.runner.game.audio_mut(), rate, 2)?)
    }

    /// What a frame shows, from the bottom up, `alpha` of the way through the last step.
    pub fn draw(&mut self, alpha: f32) -> Vec<Item<'_>> {
        self.runner.draw(self.context().screen(), alpha);
        self.runner.list.items(self.runner.game.assets())
    }

    /// The label of the widget that has the focus in the topmost menu.
    pub fn focus(&mut self) -> Option<&str> {
        self.runner.draw(self.context().screen(), 1.0);
        self.runner.list.focus()
    }

    /// Whether any text on screen contains `words`.
    pub fn shows(&mut self, words: &str) -> bool {
        self.draw(1.0).iter().any(|item| item.text().is_some_and(|text| text.contains(words)))
    }

    /// Renders the game as the last step left it. This alone needs a graphics adapter; a software
    /// one will do. It fails before the first step, when nothing is drawn.
    #[cfg(feature = "window")]
    pub fn screenshot(&mut self) -> Result<bluetick_render::Image> {
        let renderer = match &mut self.renderer {
            Some(renderer) => renderer,
            none => none.insert(bluetick_render::Renderer::offscreen()?),
        };
        self.runner.screenshot(renderer, self.runner.game.screen())
    }
}

impl fmt::Debug for Harness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Harness")
            .field("ticks", &self.ticks())
            .field("states", &self.names())
            .finish_non_exhaustive()
    }
}

#[track_caller]
pub(super) fn expect<T>(outcome: Result<T>) -> T {
    match outcome {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
