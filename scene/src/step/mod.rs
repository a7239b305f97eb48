mod checksums;
pub(crate) mod data;
mod events;
mod format1;
mod local;
mod save;
mod services;
mod smoothing;

pub use events::Event;
pub use save::SavedStep;
pub use services::Services;

use crate::erased::clone_reusing_memory;
use crate::{Checksum, ChecksumDetails, Rng, SceneError, Tuning};
use bluetick_audio::{Audio, SoundBank};
use bluetick_clock::Tick;
use bluetick_input::{Input, Rumble};
use bluetick_render::{Assets, Screen};
use data::Data;
use events::Queue;
use format1::Rules;
use std::cell::RefCell;
use std::time::Duration;

/// The most times in one step that handling events may raise more.
const MAX_EVENT_ROUNDS: usize = 10_000;
/// The most events that handlers may raise in one step.
const MAX_CHAINED_EVENTS: usize = 1_000_000;

/// All that a step can see and do outside its scenes.
///
/// Game code uses it through [`Services`]. The methods here are for whoever runs the loop: the
/// `bluetick` crate, or you, when you use a scene alone.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// let (mut scene, mut step) = (Scene::new(), Step::new(42));
/// let mut clock = bluetick_clock::Clock::default();
///
/// clock.advance(std::time::Duration::from_millis(50));
/// while let Some(tick) = clock.next_tick() {
///     step.begin(tick);
///     scene.tick(&mut step)?;
///     step.finish();
/// }
/// assert_eq!(step.tick().count(), 2);
/// # Ok::<(), SceneError>(())
/// ```
#[derive(Default)]
pub struct Step {
    pub(crate) state: StepState,
    /// In a cell so that `me.move_by(me.random(..))` compiles. During a scene's phases this is
    /// the scene's generator.
    pub(crate) rng: RefCell<Rng>,
    pub(crate) assets: Assets,
    audio: Audio,
    rumbles: Vec<Rumble>,
    /// The queue whose turn it is not. Two take turns, so that a handler can raise events.
    spare_events: Queue,
    details: Option<Box<ChecksumDetails>>,
    rules: Rules,
    pub(crate) smoothing: smoothing::Smoothing,
    pub(crate) probe: crate::probe::Slot,
}

/// The plain part of a [`Step`], which saving copies as it is.
#[derive(Default)]
pub(crate) struct StepState {
    pub tick: Tick,
    pub screen: Screen,
    pub data: Data,
    pub has_left_session: bool,
    checksum: Option<Checksum>,
    state_checksum: Option<Checksum>,
    /// What `add_to_checksum` has been given in this step.
    added: Checksum,
    input: Input,
    events: Queue,
    /// In a local step, what the shared one had loaded when it was last followed.
    followed: Option<(Assets, SoundBank)>,
    tunings: Vec<Tuning>,
}
clone_reusing_memory!(StepState {
    tick,
    screen,
    data,
    has_left_session,
    checksum,
    state_checksum,
    added,
    input,
    events,
    followed,
    tunings
});

impl Step {
    /// A step whose generator starts from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { rng: RefCell::new(Rng::new(seed)), ..Self::default() }
    }

    /// Starts the step for `tick`.
    pub fn begin(&mut self, tick: Tick) {
        self.state.tick = tick;
        self.rumbles.clear();
        self.probe.begin_step();
        if self.smoothing.is_on {
            self.smoothing.begin(tick);
        }
        self.assets.set_format_1_rules(self.has_format_1_rules());
        bluetick_collision::set_format_1_rules(self.has_format_1_rules());
    }

    /// Ends the step: its sounds go to the mixer together.
    pub fn finish(&mut self) {
        self.finish_checksums();
        self.audio.update(self.length());
        self.probe.end_step();
    }

    /// Ends a step that has been run before, so that its sounds are not heard twice. The next
    /// [`finish`](Self::finish) sends only what came out differently.
    pub fn finish_rerun(&mut self) {
        self.finish_checksums();
        self.audio.skip(self.length());
        self.probe.end_step();
    }

    fn length(&self) -> Duration {
        let tick = self.state.tick;
        let [from, to] = [0, 1].map(|steps| tick.rate().duration_of(tick.count() + steps));
        to - from
    }

    /// The snapshot, to apply a step's changes to.
    pub fn input_mut(&mut self) -> &mut Input {
        &mut self.state.input
    }

    /// Sets the screen that the game sees.
    pub fn set_screen(&mut self, screen: Screen) {
        self.state.screen = screen;
    }

    /// Gives a tunable a new value.
    #[doc(hidden)]
    pub fn tune(&mut self, tuning: Tuning) {
        tuning.put_in(&mut self.state.tunings);
    }

    /// The rumble that this step asked for.
    pub fn rumbles(&self) -> &[Rumble] {
        &self.rumbles
    }

    /// Hands the events that are pending to `handle`, in order. Any that it raises stay pending.
    pub fn deliver_pending<S: Services, E>(
        services: &mut S,
        mut handle: impl FnMut(&mut S, Event<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let step = services.as_step_mut();
        if step.state.events.len() == 0 {
            return Ok(());
        }
        let spare = std::mem::take(&mut step.spare_events);
        let mut pending = std::mem::replace(&mut step.state.events, spare);
        let outcome = pending.iter().try_for_each(|event| handle(services, event));
        pending.clear();
        services.as_step_mut().spare_events = pending;
        outcome
    }

    /// Hands events to `handle`, in order, until none is left. A chain over 10,000 events deep,
    /// or handlers that raise over a million, fail with [`SceneError::EndlessEvents`].
    pub fn deliver_all<S: Services, E: From<SceneError>>(
        services: &mut S,
        mut handle: impl FnMut(&mut S, Event<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut rounds, mut chained) = (0, 0);
        while services.as_step().state.events.len() > 0 {
            if rounds == MAX_EVENT_ROUNDS {
                return Err(services.as_step_mut().stop_events().into());
            }
            Self::deliver_pending(services, |services, event| {
                handle(services, event)?;
                match chained + services.as_step().state.events.len() {
                    ..=MAX_CHAINED_EVENTS => Ok(()),
                    _ => Err(E::from(services.as_step_mut().stop_events())),
                }
            })?;
            rounds += 1;
            chained += services.as_step().state.events.len();
        }
        Ok(())
    }

    fn stop_events(&mut self) -> SceneError {
        let error = SceneError::EndlessEvents(self.state.events.commonest());
        self.state.events.clear();
        error
    }
}

impl Services for Step {
    #[inline]
    fn as_step(&self) -> &Step {
        self
    }

    #[inline]
    fn as_step_mut(&mut self) -> &mut Step {
        self
    }
}

impl std::fmt::Debug for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Step").field("tick", &self.state.tick).finish_non_exhaustive()
    }
}
